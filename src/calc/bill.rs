//! A month's bill, line by line, so that every figure can show its working.

use super::demand::{Demand, Lane, units_by_resource};
use super::hours::Hours;
use super::prices::{BLOCK, FreeTier, Region, TableClass, Term};
use super::quantity::{Direction, Money, Pair};
use super::reserve::Reservable;
use super::scenario::Scenario;
use super::simulate::Usage;
use super::storage::Storage;

/// CloudWatch bills the four alarms of each scaling policy. This is the us-east-1 price, used everywhere.
pub const ALARM_PRICE: Money = Money(0.10);
const ALARMS_PER_POLICY: f64 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    /// In millions of units.
    Requests(Direction),
    ReplicatedRequests,
    UnitHours(Direction),
    ReplicatedUnitHours,
    Blocks(Direction),
    Alarms,
    Storage,
    Pitr,
    Backups,
    Restore,
    /// In hundreds of thousands of calls.
    Streams,
    /// In millions of units.
    Kinesis,
    Export,
    Import,
}

impl Item {
    pub fn is_throughput(self) -> bool {
        use Item::*;
        matches!(self, Requests(_) | ReplicatedRequests | UnitHours(_) | ReplicatedUnitHours | Blocks(_))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Line {
    pub item: Item,
    pub region: &'static Region,
    pub quantity: f64,
    /// How much of the quantity the free tier covers.
    pub free: f64,
    /// `None` where AWS lists no price. The line then has no cost, and the page says so.
    pub price: Option<Money>,
}

impl Line {
    pub fn cost(&self) -> Option<Money> {
        Some(self.price? * (self.quantity - self.free))
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bill {
    pub lines: Vec<Line>,
    /// Paid once for new reservations. The lines already spread it over the term.
    pub upfront: Money,
    /// Provisioned capacity at list price if each hour were billed at its mean.
    pub at_hourly_mean: Money,
}

impl Bill {
    pub fn throughput(&self) -> Money {
        self.lines.iter().filter(|line| line.item.is_throughput()).filter_map(Line::cost).sum()
    }

    pub fn total(&self) -> Money {
        self.lines.iter().filter_map(Line::cost).sum()
    }

    pub fn blocks(&self) -> f64 {
        self.lines.iter().filter(|line| matches!(line.item, Item::Blocks(_))).map(|line| line.quantity).sum()
    }

    fn add(&mut self, item: Item, region: &'static Region, quantity: f64, free: f64, price: Option<Money>) {
        if quantity > 0.0 {
            self.lines.push(Line { item, region, quantity, free: free.min(quantity), price });
        }
    }
}

/// The billed hours of a provisioned run, by how they are priced.
#[derive(Clone, Debug, PartialEq)]
pub struct Provisioned {
    pub ordinary: Pair<Hours>,
    pub replicated: Hours,
    /// Auto scaling policies, each with its alarms.
    pub policies: usize,
}

impl Provisioned {
    pub fn new(scenario: &Scenario, demand: &Demand, usage: &[Pair<Usage>], scaled: bool) -> Self {
        let mut hours = Self {
            ordinary: Pair::from_fn(|_| Hours::new(demand)),
            replicated: Hours::new(demand),
            policies: if scaled { demand.lanes().count() } else { 0 },
        };
        for lane in demand.lanes() {
            let replicated = is_replicated(scenario, lane);
            let into = if replicated { &mut hours.replicated } else { &mut hours.ordinary[lane.direction] };
            into.add(&usage[lane.resource][lane.direction].changes);
        }
        hours
    }

    pub fn reservable(
        &self,
        scenario: &Scenario,
        region: &Region,
        direction: Direction,
        term: Term,
    ) -> Option<Reservable> {
        Some(Reservable {
            block: region.reserved(term)?[direction],
            hours: self.ordinary[direction].clone(),
            unit_hour: region.standard.unit_hour[direction],
            owned: owned(scenario, region, direction),
            free_hours: free_tier(scenario, region).unit_hours[direction],
            term,
        })
    }

    /// With a term, the bill holds the cheapest number of blocks, which may be none.
    pub fn bill(&self, scenario: &Scenario, demand: &Demand, term: Option<Term>) -> Bill {
        let mut bill = Bill::default();
        for region in scenario.table.regions() {
            let (prices, free) = (region.class(scenario.table.class), free_tier(scenario, region));
            for direction in Direction::BOTH {
                let mut reserved = owned(scenario, region, direction);
                if let Some(offer) = term.and_then(|term| self.reservable(scenario, region, direction, term))
                {
                    let blocks = offer.best_blocks();
                    bill.add(
                        Item::Blocks(direction),
                        region,
                        blocks,
                        0.0,
                        Some(offer.block.monthly(offer.term)),
                    );
                    bill.upfront = bill.upfront + offer.block.upfront * blocks;
                    reserved += blocks * BLOCK;
                }
                let (hours, price) = (&self.ordinary[direction], prices.unit_hour[direction]);
                let free = free.unit_hours[direction];
                bill.add(Item::UnitHours(direction), region, hours.above(reserved), free, Some(price));
                bill.at_hourly_mean = bill.at_hourly_mean + price * hours.at_mean();
            }
            let (hours, price) = (&self.replicated, prices.replicated_unit_hour);
            bill.add(
                Item::ReplicatedUnitHours,
                region,
                hours.above(0.0),
                free.replicated_unit_hours,
                Some(price),
            );
            bill.at_hourly_mean = bill.at_hourly_mean + price * hours.at_mean();
            bill.add(Item::Alarms, region, self.policies as f64 * ALARMS_PER_POLICY, 0.0, Some(ALARM_PRICE));
        }
        add_the_rest(&mut bill, scenario, demand);
        bill
    }
}

/// Units demanded times the price. The free tier has no on-demand requests (DG/Introduction).
pub fn on_demand(scenario: &Scenario, demand: &Demand) -> Bill {
    let mut bill = Bill::default();
    let millions = |direction: Direction, replicated: bool| {
        let lanes = demand.lanes().filter(|&lane| lane.direction == direction);
        let lanes = lanes.filter(|&lane| is_replicated(scenario, lane) == replicated);
        lanes.map(|lane| demand.load(lane).monthly() / 1e6).sum::<f64>()
    };
    for region in scenario.table.regions() {
        let prices = region.class(scenario.table.class);
        for direction in Direction::BOTH {
            let price = Some(prices.per_million[direction]);
            bill.add(Item::Requests(direction), region, millions(direction, false), 0.0, price);
        }
        let price = Some(prices.replicated_per_million);
        bill.add(Item::ReplicatedRequests, region, millions(Direction::Write, true), 0.0, price);
    }
    add_the_rest(&mut bill, scenario, demand);
    bill
}

/// A lane's list prices over all Regions: for one on-demand unit, and for one provisioned unit-hour.
pub fn list_prices(scenario: &Scenario, lane: Lane) -> (Money, Money) {
    scenario.table.regions().fold(Default::default(), |(unit, hour), region| {
        let prices = region.class(scenario.table.class);
        let (per_million, unit_hour) = if is_replicated(scenario, lane) {
            (prices.replicated_per_million, prices.replicated_unit_hour)
        } else {
            (prices.per_million[lane.direction], prices.unit_hour[lane.direction])
        };
        (unit + per_million * 1e-6, hour + unit_hour)
    })
}

/// The share of the table's write units that Kinesis captures: it charges for a change's own size,
/// and not for transactions, LSIs or failed conditions.
fn captured_share(scenario: &Scenario) -> f64 {
    let weight = scenario.shape.mean_weight();
    let (mut captured, mut consumed) = (0.0, 0.0);
    let writes = || scenario.operations.iter().filter(|operation| operation.direction() == Direction::Write);
    let has_rates = writes().any(|write| write.mean_rate(weight) > 0.0);
    for write in writes() {
        let (rate, working) =
            (if has_rates { write.mean_rate(weight) } else { 1.0 }, write.working(&scenario.indexes));
        captured += rate * working.steps * working.times * (1.0 - write.failed_share());
        consumed += rate * units_by_resource(scenario, write)[0].0;
    }
    captured / consumed
}

/// A global table's own writes are replicated units in every Region; its GSIs' are not (DG/global-tables-billing).
fn is_replicated(scenario: &Scenario, lane: Lane) -> bool {
    scenario.table.is_global() && lane == Lane { resource: 0, direction: Direction::Write }
}

fn owned(scenario: &Scenario, region: &Region, direction: Direction) -> f64 {
    let applies = scenario.table.class == TableClass::Standard && region.code == scenario.table.region.code;
    if applies { scenario.owned[direction] as f64 } else { 0.0 }
}

fn free_tier(scenario: &Scenario, region: &Region) -> FreeTier {
    match scenario.table.class {
        _ if !scenario.free_tier => FreeTier::default(),
        TableClass::Standard => region.free_tier,
        TableClass::InfrequentAccess => {
            FreeTier { stream_reads: region.free_tier.stream_reads, ..FreeTier::default() }
        }
    }
}

/// The lines that do not depend on the capacity mode.
fn add_the_rest(bill: &mut Bill, scenario: &Scenario, demand: &Demand) {
    let (storage, extras, home) = (Storage::of(scenario), &scenario.extras, scenario.table.region);
    let backed_up = storage.backed_up().in_gb();
    for region in scenario.table.regions() {
        let price = Some(region.class(scenario.table.class).storage_gb_month);
        bill.add(
            Item::Storage,
            region,
            storage.total().in_gb(),
            free_tier(scenario, region).storage_gb,
            price,
        );
        bill.add(Item::Pitr, region, if extras.pitr { backed_up } else { 0.0 }, 0.0, region.pitr_gb_month);
    }
    let changes =
        if extras.kinesis { demand.loads[0].write.monthly() * captured_share(scenario) / 1e6 } else { 0.0 };
    let free_streams = free_tier(scenario, home).stream_reads / 1e5;
    bill.add(Item::Backups, home, backed_up * extras.backups, 0.0, home.backup_gb_month);
    bill.add(Item::Restore, home, extras.restored.in_gb(), 0.0, home.restore_gb);
    bill.add(Item::Streams, home, extras.stream_reads / 1e5, free_streams, home.streams_100k);
    bill.add(Item::Kinesis, home, changes, 0.0, home.kinesis_million);
    bill.add(Item::Export, home, backed_up * extras.exports, 0.0, home.export_gb);
    bill.add(Item::Import, home, extras.imported.in_gb(), 0.0, home.import_gb);
}
