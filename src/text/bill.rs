//! A bill's lines, and how an option was sized.

use super::figure::Figure;
use super::number::{counted, money, number, percent, price, round_money, size};
use super::prose::{Prose, prose};
use super::{class, phrase, throttling};
use crate::calc::{
    BLOCK, Bill, BreakEven, Charge, DEFAULT_TARGETS, HOURS_PER_MONTH, Idea, Line, Mode, Money, NotSold,
    Offer, Plan, STEP, Scenario, Setup,
};

/// What a line is for, and what its quantity counts.
fn names(charge: Charge) -> (&'static str, &'static str) {
    match charge {
        Charge::Requests(direction) => (direction.pick("Reads", "Writes"), "million units"),
        Charge::ReplicatedRequests => ("Replicated writes", "million units"),
        Charge::UnitHours(direction) => {
            direction.pick(("Read capacity", "RCU-hours"), ("Write capacity", "WCU-hours"))
        }
        Charge::ReplicatedUnitHours => ("Replicated write capacity", "WCU-hours"),
        Charge::Blocks(direction) => direction.pick(("Reserved reads", "RCU"), ("Reserved writes", "WCU")),
        Charge::Alarms => ("Scaling alarms", "CloudWatch alarms"),
        Charge::Storage => ("Storage", "GB"),
        Charge::Pitr => ("Point-in-time recovery", "GB"),
        Charge::Backups => ("Backups", "GB"),
        Charge::Restore => ("Restores", "GB"),
        Charge::Streams => ("Streams", "× 100,000 calls"),
        Charge::Kinesis => ("Kinesis capture", "million units"),
        Charge::Export => ("Exports to S3", "GB"),
        Charge::Import => ("Imports from S3", "GB"),
    }
}

/// A line as its name, its sum and its cost.
pub fn line(scenario: &Scenario, line: &Line) -> [Prose; 3] {
    let (name, counts) = names(line.charge);
    let name =
        if scenario.table.is_global() { format!("{name}, {}", line.region.code) } else { name.to_owned() };
    let free = if line.free > 0.0 { format!(", {} of them free,", number(line.free)) } else { String::new() };
    let is_blocks = matches!(line.charge, Charge::Blocks(_));
    let block = if is_blocks { format!("× {} ", number(BLOCK)) } else { String::new() };
    // A block's price holds a twelfth of its upfront part, and so needs more than cents for the sum to come out.
    let shown = |amount: Money| if is_blocks { Money((amount.0 * 1e6).round() / 1e6) } else { amount };
    let at =
        line.price.map_or("with no listed price".to_owned(), |amount| format!("at {}", price(shown(amount))));
    let sum = prose!("{} {}{}{} {}", number(line.quantity), block, counts, free, at);
    [name.into(), sum, line.cost().map_or("not included".to_owned(), money).into()]
}

/// The throughput and the whole bill of the table as it is today.
pub fn cells_of_today(today: &Offer) -> [Prose; 2] {
    [money(today.bill.throughput()).into(), Prose::figure(Figure::Today(today.total()))]
}

/// An option's throughput and whole bill.
pub fn costs(mode: Mode, bill: &Bill) -> [Prose; 2] {
    Figure::of_bill(mode, bill).map(Prose::figure)
}

/// An option's throughput, whole bill and throttling, for its row in a table of costs.
pub fn cells(offer: &Offer) -> [Prose; 3] {
    let [throughput, total] = costs(offer.mode, &offer.bill);
    [throughput, total, throttling(offer)]
}

pub(super) fn unpriced(line: &Line) -> String {
    let (name, _) = names(line.charge);
    format!("{name}: AWS lists no price in {}, so the bill leaves it out.", line.region.code)
}

pub fn not_sold(scenario: &Scenario, why: NotSold) -> Prose {
    match why {
        NotSold::InfrequentAccess => "Not sold for Standard-IA tables".into(),
        NotSold::VectorIndex => "Not for a table with a vector index".into(),
        NotSold::InRegion => prose!("Not sold in {}", scenario.table.region.code),
    }
}

/// For the cell of an option that a plan lacks.
pub fn absence(mode: Mode) -> &'static str {
    if mode.raises_a_limit() { "not needed" } else { "not sold" }
}

/// The capacity that an option has, and what its cost assumes.
pub fn sizing(plan: &Plan, offer: &Offer) -> Vec<Prose> {
    let scenario = &plan.scenario;
    let mut lines = super::tuning::settings(plan, offer, &Vec::from_iter(plan.demand.lanes()));
    match &offer.trial.setup {
        Setup::OnDemand(_) => {
            lines.push("You pay for each unit used, and nothing while the table is idle.".into())
        }
        Setup::Fixed(_) => {
            let headroom = percent(scenario.assumptions.headroom);
            let spikes = if scenario.workload.trace.is_some() {
                ", or enough for unusual spikes of twice the size if that is more"
            } else {
                ""
            };
            let size = format!("That is the peak plus {headroom} headroom{spikes}, unless you set it");
            lines.push(prose!("{}. It is billed for {} hours, used or not.", size, number(HOURS_PER_MONTH)));
        }
        Setup::AutoScaling(_) => {
            if offer.base() == Mode::AutoScaling && plan.has_lowered_target() {
                let usual = number(DEFAULT_TARGETS[0] as f64);
                lines.push(prose!(
                    "Where the target is below the usual {}%, that is because the usual one would throttle.",
                    usual
                ));
            }
            lines.push(prose!(
                "This is simulated minute by minute, and each change of capacity takes {}. The calculator assumes that AWS bills each hour at its highest capacity. At each hour's average, the capacity would cost {} before discounts.",
                counted(scenario.assumptions.delay as f64, "minute"),
                money(offer.bill.at_hourly_mean)
            ));
        }
    }
    if !offer.trial.is_safe() {
        lines.push(prose!("It {}.", super::verdict::danger(plan, offer)));
    }
    if let Mode::Reserved(_) = offer.mode {
        let base = phrase(offer.base());
        let upfront = money(offer.bill.upfront);
        lines.insert(0, match offer.bill.blocks() {
            0.0 => prose!("No block of {} units would pay for itself, so this is {} with nothing reserved.", number(BLOCK), base),
            _ => prose!("This is {}, with the number of reserved blocks that gives the lowest bill. You pay {} upfront, and the bill below includes one month's part of that.", base, upfront),
        });
    }
    lines
}

/// What the bill comes to once an option's code has run.
pub fn after_export(offer: &Offer) -> Prose {
    let reservation = offer.mode.term().map(|_| prose!(", once you have bought {}", phrase(offer.mode)));
    prose!(
        "Nothing else changes. The bill comes to {} a month{}. Reservations, backups and streams are not part of the code.",
        round_money(offer.total()),
        reservation.unwrap_or_default()
    )
}

pub fn idea(scenario: &Scenario, idea: Idea) -> Prose {
    let name = |at: usize| super::operation(scenario, at);
    match idea {
        Idea::Trim(at, below) => {
            let over = size(scenario.workload.operations[at].size - below);
            prose!("Make the item of “{}” {} smaller, so that it is {}. Sizes are rounded up, so those last bytes use extra units.", name(at), over, size(below))
        }
        Idea::Unfilter(at) => {
            prose!("Give “{}” a key that finds only the items that it needs. You pay for every item that it reads, even those that a filter removes.", name(at))
        }
        Idea::EventualReads => {
            "Use eventually consistent reads in place of strongly consistent ones, where slightly old data does no harm.".into()
        }
        Idea::Narrow(at) => prose!(
            "Use a smaller projection, of {} or less for each item, in the index {}, if its queries need no more.",
            size(STEP.write),
            scenario.table.indexes[at].name
        ),
        Idea::DropIndex(at) => prose!(
            "Delete the GSI {}, if nothing needs it. The metrics show no reads of it, but they could miss a monthly job. “Export” never deletes an index.",
            scenario.table.indexes[at].name
        ),
        Idea::Class(other) => prose!("Move the table to the {} class.", class(other)),
    }
}

/// Standard against Standard-IA, each under its own best option.
pub fn class_advice(plan: &Plan) -> Prose {
    let choice = plan.class_choice();
    let own = class(choice.own);
    let other = class(choice.own.other());
    let advice = if choice.should_move {
        format!("Move to the {other} table class")
    } else {
        format!("Keep the {own} table class")
    };
    let bills = format!("{} in {own}, and {} in {other}", money(choice.own_bill), money(choice.other_bill));
    prose!(
        "{}: the bill is {}. Standard-IA charges less for storage, and more for reads and writes.",
        advice,
        bills
    )
}

pub fn break_even(costs: &BreakEven) -> Prose {
    prose!(
        "{} costs {}. If you used all of it, the same requests would cost {} with on-demand. So the break-even is at {} use. Your traffic uses {}, counting reads and writes by their prices. The free tier is left out.",
        phrase(Mode::Fixed).capitalised(),
        money(costs.fixed),
        money(costs.on_demand_full),
        Prose::figure(Figure::BreakEven(costs.percent())),
        Prose::figure(Figure::Utilization(costs.utilization()))
    )
}
