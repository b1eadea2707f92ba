//! A month's bill, line by line, so that every figure can show its working.

use super::hours::Hours;
use super::line::{Charge, Line};
use super::prices::{FreeTier, Region, TableClass, Term};
use super::reserve::{HourlyRate, Reservable};
use super::storage::Storage;
use crate::calc::lane::{Direction, Lane, Pair, PerLane, Resource};
use crate::calc::quantity::{Money, PerSecond};
use crate::calc::simulate::run::{CapacityChange, Usage};
use crate::calc::table::definition::Table;
use crate::calc::table::scenario::Scenario;
use crate::calc::traffic::demand::Demand;

/// CloudWatch bills the four alarms of each scaling policy. This is the us-east-1 price, used everywhere.
const ALARM_PRICE: Money = Money(0.10);
const ALARMS_PER_POLICY: f64 = 4.0;

/// A month, for this many scaling policies.
pub fn alarms_cost(policies: usize) -> Money {
    ALARM_PRICE * (policies as f64 * ALARMS_PER_POLICY)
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
        self.lines.iter().filter(|line| line.charge.is_throughput()).filter_map(Line::cost).sum()
    }

    pub fn total(&self) -> Money {
        self.lines.iter().filter_map(Line::cost).sum()
    }

    pub fn blocks(&self) -> f64 {
        self.lines
            .iter()
            .filter(|line| matches!(line.charge, Charge::Blocks(_)))
            .map(|line| line.quantity)
            .sum()
    }

    fn add(&mut self, line: Line) {
        if line.quantity > 0.0 {
            self.lines.push(line);
        }
    }
}

/// The billed hours of a provisioned run, by how they are priced.
#[derive(Clone, Debug, PartialEq)]
pub struct Provisioned {
    pub ordinary: Pair<Hours>,
    /// The part of those that will still be there next year, on which reservations are sized.
    pub lasting: Pair<Hours>,
    pub replicated: Hours,
    /// Auto scaling policies, each with its alarms.
    pub policies: usize,
}

impl Provisioned {
    pub fn new(scenario: &Scenario, demand: &Demand, usage: &PerLane<Usage>, scaled: bool) -> Self {
        let none = Hours::new(demand.of_lane(Lane::table(Direction::Read)));
        let mut hours = Self {
            ordinary: Pair::from_fn(|_| none.clone()),
            lasting: Pair::from_fn(|_| none.clone()),
            replicated: none,
            policies: if scaled { demand.lanes().count() } else { 0 },
        };
        let lasts = |lane: Lane| lasting_capacity(scenario, demand, lane);
        let all_lasts = demand.lanes().all(|lane| lasts(lane).0 == f64::INFINITY);
        for lane in demand.lanes() {
            let changes = &usage[lane].changes;
            if is_replicated(scenario, lane) {
                hours.replicated.add(changes);
                continue;
            }
            hours.ordinary[lane.direction].add(changes);
            if !all_lasts {
                let most = lasts(lane);
                let capped = |change: &CapacityChange| CapacityChange {
                    capacity: change.capacity.min(most),
                    ..*change
                };
                hours.lasting[lane.direction].add(&changes.iter().map(capped).collect::<Vec<_>>());
            }
        }
        if all_lasts {
            hours.lasting = hours.ordinary.clone();
        }
        hours
    }

    fn hourly_rate(scenario: &Scenario, region: &'static Region, direction: Direction) -> HourlyRate {
        let is_home =
            scenario.table.class == TableClass::Standard && region.code == scenario.table.region.code;
        HourlyRate {
            region,
            direction,
            unit_hour: region.class(scenario.table.class).unit_hour[direction],
            owned: if is_home { scenario.account.owned[direction] as f64 } else { 0.0 },
            free_hours: free_tier(scenario, region).unit_hours[direction],
        }
    }

    pub fn reservable(
        &self,
        scenario: &Scenario,
        region: &'static Region,
        direction: Direction,
        term: Term,
    ) -> Option<Reservable> {
        let block = region.reserved(term)?[direction];
        Some(Reservable {
            hours: self.ordinary[direction].clone(),
            lasting: self.lasting[direction].clone(),
            rate: Self::hourly_rate(scenario, region, direction),
            block,
            term,
        })
    }

    /// With a term, the bill holds the cheapest number of blocks, which may be none.
    pub fn bill(&self, scenario: &Scenario, demand: &Demand, term: Option<Term>) -> Bill {
        let mut bill = Bill::default();
        for region in scenario.table.billed_regions() {
            for direction in Direction::BOTH {
                let hours = &self.ordinary[direction];
                let rate = Self::hourly_rate(scenario, region, direction);
                if let Some(reservable) =
                    term.and_then(|term| self.reservable(scenario, region, direction, term))
                {
                    let blocks = reservable.best_blocks();
                    reservable.lines(blocks).into_iter().for_each(|line| bill.add(line));
                    bill.upfront = bill.upfront + reservable.upfront(blocks);
                } else {
                    bill.add(rate.line(hours, 0.0));
                }
                bill.at_hourly_mean = bill.at_hourly_mean + rate.unit_hour * hours.at_mean();
            }
            let price = region.class(scenario.table.class).replicated_unit_hour;
            let replicated =
                Line::new(Charge::ReplicatedUnitHours, region, self.replicated.above(0.0), Some(price));
            bill.add(replicated.with_free(free_tier(scenario, region).replicated_unit_hours));
            bill.at_hourly_mean = bill.at_hourly_mean + price * self.replicated.at_mean();
            bill.add(Line::new(
                Charge::Alarms,
                region,
                self.policies as f64 * ALARMS_PER_POLICY,
                Some(ALARM_PRICE),
            ));
        }
        add_the_rest(&mut bill, scenario, demand);
        bill
    }
}

/// No commitment counts on a sale, or on a GSI that nothing reads.
pub fn lasting_capacity(scenario: &Scenario, demand: &Demand, lane: Lane) -> PerSecond {
    if demand.is_unread(scenario, lane.resource) {
        PerSecond(0.0)
    } else if demand.sale.is_some() {
        demand.load(lane).before.per_second() * (1.0 + scenario.assumptions.headroom.fraction())
    } else {
        PerSecond(f64::INFINITY)
    }
}

/// Units demanded times the price. The free tier has no on-demand requests (DG/Introduction).
pub fn on_demand_bill(scenario: &Scenario, demand: &Demand) -> Bill {
    let mut bill = Bill::default();
    let millions = |direction: Direction, replicated: bool| {
        let lanes = demand.lanes().filter(|&lane| lane.direction == direction);
        let lanes = lanes.filter(|&lane| is_replicated(scenario, lane) == replicated);
        lanes.map(|lane| demand.load(lane).monthly() / 1e6).sum::<f64>()
    };
    for region in scenario.table.billed_regions() {
        let prices = region.class(scenario.table.class);
        for direction in Direction::BOTH {
            let price = Some(prices.per_million[direction]);
            bill.add(Line::new(Charge::Requests(direction), region, millions(direction, false), price));
        }
        let price = Some(prices.replicated_per_million);
        bill.add(Line::new(Charge::ReplicatedRequests, region, millions(Direction::Write, true), price));
    }
    add_the_rest(&mut bill, scenario, demand);
    bill
}

/// A lane's list prices, added up over the billed Regions.
#[derive(Default)]
pub struct ListPrices {
    pub on_demand_unit: Money,
    pub unit_hour: Money,
}

pub fn list_prices(scenario: &Scenario, lane: Lane) -> ListPrices {
    scenario.table.billed_regions().fold(ListPrices::default(), |sum, region| {
        let prices = region.class(scenario.table.class);
        let (per_million, unit_hour) = if is_replicated(scenario, lane) {
            (prices.replicated_per_million, prices.replicated_unit_hour)
        } else {
            (prices.per_million[lane.direction], prices.unit_hour[lane.direction])
        };
        ListPrices {
            on_demand_unit: sum.on_demand_unit + per_million * 1e-6,
            unit_hour: sum.unit_hour + unit_hour,
        }
    })
}

/// The share of the table's write units that Kinesis captures: it charges for a change's own size,
/// and not for transactions, LSIs or failed conditions.
fn captured_share(scenario: &Scenario) -> f64 {
    let weight = scenario.workload.shape.mean_weight();
    let mut captured = 0.0;
    let mut consumed = 0.0;
    let writes = || scenario.workload.operations_in(Direction::Write);
    let has_rates = writes().any(|write| write.mean_rate(weight) > 0.0);
    for write in writes() {
        let rate = if has_rates { write.mean_rate(weight) } else { 1.0 };
        let working = write.working(&scenario.table.indexes);
        captured += rate * working.steps * working.times * (1.0 - write.failing().fraction());
        consumed += rate * write.units_in(&scenario.table, Resource::Table).0;
    }
    captured / consumed
}

/// A global table's own writes are replicated units in every Region; its GSIs' are not (DG/global-tables-billing).
pub fn is_replicated(scenario: &Scenario, lane: Lane) -> bool {
    scenario.table.is_global() && lane == Lane::table(Direction::Write)
}

fn free_tier(scenario: &Scenario, region: &Region) -> FreeTier {
    match scenario.table.class {
        _ if !scenario.account.free_tier => FreeTier::default(),
        TableClass::Standard => region.free_tier,
        TableClass::InfrequentAccess => {
            FreeTier { stream_reads: region.free_tier.stream_reads, ..FreeTier::default() }
        }
    }
}

/// The lines that do not depend on the capacity mode.
fn add_the_rest(bill: &mut Bill, scenario: &Scenario, demand: &Demand) {
    let Table { extras, region: home, class, .. } = &scenario.table;
    let storage = Storage::of(scenario);
    let backed_up = storage.backed_up().in_gb();
    for region in scenario.table.billed_regions() {
        let stored = Line::new(
            Charge::Storage,
            region,
            storage.total().in_gb(),
            Some(region.class(*class).storage_gb_month),
        );
        bill.add(stored.with_free(free_tier(scenario, region).storage_gb));
        bill.add(Line::new(
            Charge::Pitr,
            region,
            if extras.pitr { backed_up } else { 0.0 },
            region.pitr_gb_month,
        ));
    }
    let writes = demand.load(Lane::table(Direction::Write)).monthly();
    let captured = if extras.kinesis { writes * captured_share(scenario) / 1e6 } else { 0.0 };
    let streams = Line::new(Charge::Streams, home, extras.stream_reads / 1e5, home.streams_100k);
    bill.add(Line::new(Charge::Backups, home, backed_up * extras.backups, home.backup_gb_month));
    bill.add(Line::new(Charge::Restore, home, extras.restored.in_gb(), home.restore_gb));
    bill.add(streams.with_free(free_tier(scenario, home).stream_reads / 1e5));
    bill.add(Line::new(Charge::Kinesis, home, captured, home.kinesis_million));
    bill.add(Line::new(Charge::Export, home, backed_up * extras.exports, home.export_gb));
    bill.add(Line::new(Charge::Import, home, extras.imported.in_gb(), home.import_gb));
}
