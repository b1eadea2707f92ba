//! A bill's lines, and how an option was sized.

use super::{capacity, class, phrase, resource};
use crate::calc::bill::{Item, Line};
use crate::calc::plan::{Mode, Offer, Plan};
use crate::calc::policy::Setup;
use crate::calc::quantity::Direction;
use crate::calc::reserve::{NotSold, Reservable};
use crate::calc::savings::{self, Idea};
use crate::calc::scenario::Scenario;
use crate::calc::sizing::DEFAULT_TARGETS;
use crate::formats::number::{counted, money, number, percent, price, size};

/// What a line is for, and what its quantity counts.
fn names(item: Item) -> (&'static str, &'static str) {
    match item {
        Item::Requests(direction) => (direction.pick("Reads", "Writes"), "million units"),
        Item::ReplicatedRequests => ("Replicated writes", "million units"),
        Item::UnitHours(direction) => {
            direction.pick(("Read capacity", "RCU-hours"), ("Write capacity", "WCU-hours"))
        }
        Item::ReplicatedUnitHours => ("Replicated write capacity", "WCU-hours"),
        Item::Blocks(direction) => {
            direction.pick(("Reserved reads", "× 100 RCU"), ("Reserved writes", "× 100 WCU"))
        }
        Item::Alarms => ("Scaling alarms", "CloudWatch alarms"),
        Item::Storage => ("Storage", "GB"),
        Item::Pitr => ("Point-in-time recovery", "GB"),
        Item::Backups => ("Backups", "GB"),
        Item::Restore => ("Restores", "GB"),
        Item::Streams => ("Streams", "× 100,000 calls"),
        Item::Kinesis => ("Kinesis capture", "million units"),
        Item::Export => ("Exports to S3", "GB"),
        Item::Import => ("Imports from S3", "GB"),
    }
}

/// A line as its name, its sum and its cost.
pub fn line(scenario: &Scenario, line: &Line) -> [String; 3] {
    let (name, counts) = names(line.item);
    let name =
        if scenario.table.is_global() { format!("{name}, {}", line.region.code) } else { name.to_owned() };
    let free = if line.free > 0.0 { format!(", {} of them free,", number(line.free)) } else { String::new() };
    let each = |amount| if matches!(line.item, Item::Blocks(_)) { money(amount) } else { price(amount) };
    let at = line.price.map_or("with no listed price".to_owned(), |amount| format!("at {}", each(amount)));
    [
        name,
        format!("{} {counts}{free} {at}", number(line.quantity)),
        line.cost().map_or("not included".to_owned(), money),
    ]
}

pub fn unpriced(offer: &Offer) -> impl Iterator<Item = String> {
    offer.bill.lines.iter().filter(|line| line.price.is_none()).map(|line| {
        format!(
            "{}: AWS lists no price in {}, so the bill leaves it out.",
            names(line.item).0,
            line.region.code
        )
    })
}

pub fn not_sold(scenario: &Scenario, why: NotSold) -> String {
    match why {
        NotSold::InfrequentAccess => "Not sold for Standard-IA tables".to_owned(),
        NotSold::VectorIndex => "Not for a table with a vector index".to_owned(),
        NotSold::InRegion => format!("Not sold in {}", scenario.table.region.code),
    }
}

/// The capacity that an option has, and what its cost assumes.
pub fn sizing(plan: &Plan, offer: &Offer) -> Vec<String> {
    let scenario = &plan.scenario;
    let each = |count: usize, describe: &dyn Fn(usize, Direction) -> String| -> Vec<String> {
        let both = |at| Direction::BOTH.map(|direction| describe(at, direction)).join(", and ");
        (0..count).map(|at| format!("For {}: {}.", resource(scenario, at), both(at))).collect()
    };
    let mut lines = match &offer.trial.setup {
        Setup::OnDemand(_) => {
            vec!["You pay for each unit used, and nothing while the table is idle.".to_owned()]
        }
        Setup::Fixed(units) => {
            let mut lines =
                each(units.len(), &|at, direction| capacity(units[at][direction] as f64, direction));
            let headroom = percent(scenario.headroom);
            lines.push(format!("That is the peak plus {headroom} headroom, unless you set it. It is billed for 730 hours, used or not."));
            lines
        }
        Setup::AutoScaling(policies) => {
            let mut lines = each(policies.len(), &|at, direction| {
                let policy = &policies[at][direction];
                format!(
                    "{} to {} at a {}% target",
                    number(policy.min as f64),
                    capacity(policy.max as f64, direction),
                    policy.target
                )
            });
            if scenario.scaling.read.target.is_none() && policies[0].read.target != DEFAULT_TARGETS[0] {
                lines.push(format!(
                    "The usual target of {}% would throttle this traffic.",
                    DEFAULT_TARGETS[0]
                ));
            }
            lines.push(format!(
                "Simulated minute by minute, with changes taking {}. Each hour is billed at its highest capacity, \
                 which is an assumption: at each hour's mean, the list price would be {}.",
                counted(scenario.delay as f64, "minute"),
                money(offer.bill.at_hourly_mean)
            ));
            lines
        }
    };
    if let Mode::Reserved(_) = offer.mode {
        let base = phrase(offer.base());
        lines.insert(0, match offer.bill.blocks() {
            0.0 => format!("No block of 100 units would pay for itself, so this is plain {base}."),
            _ => format!(
                "The cheapest number of blocks, on top of {base}. You pay {} upfront, which is spread over the term below.",
                money(offer.bill.upfront)
            ),
        });
    }
    lines
}

pub fn idea(scenario: &Scenario, idea: Idea) -> String {
    let name = |at: usize| super::operation(scenario, at);
    match idea {
        Idea::Trim(at, below) => {
            let over = size(scenario.operations[at].size - below);
            format!("Trim the item of “{}” by {over}, to {}: it is just over a step.", name(at), size(below))
        }
        Idea::Unfilter(at) => {
            format!("Give “{}” a key that finds only what it returns: a filter saves no units.", name(at))
        }
        Idea::EventualReads => {
            "Use eventually consistent reads for the strong ones, where a moment's lag does no harm."
                .to_owned()
        }
        Idea::Narrow(at) => format!(
            "Project 1 KB or less into {}, if its queries can do with that.",
            scenario.indexes[at].name
        ),
        Idea::Class(other) => format!("Move the table to the {} class.", class(other)),
    }
}

/// Standard against Standard-IA, each under its own best option.
pub fn class_advice(plan: &Plan) -> String {
    let (own, now, other) =
        (plan.scenario.table.class, plan.winner().total(), savings::other_class(plan).total());
    let advice =
        if other < now { format!("Move to {}", class(own.other())) } else { format!("Keep {}", class(own)) };
    format!(
        "{advice}: the bill is {} in {}, and {} in {}. Standard-IA has cheaper storage and dearer throughput.",
        money(now),
        class(own),
        money(other),
        class(own.other())
    )
}

/// The upfront payment for the cheapest number of blocks, and when it has paid off.
pub fn payback(offer: &Reservable) -> String {
    let blocks = offer.best_blocks();
    match offer.pays_off_in(blocks) {
        Some(month) => format!(
            "You pay {} upfront, and it pays off in month {month}.",
            money(offer.block.upfront * blocks)
        ),
        None => String::new(),
    }
}
