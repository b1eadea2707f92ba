//! Where the money goes, and what single changes would save.

use super::bill::list_prices;
use super::demand::{Lane, units_by_resource};
use super::plan::{Offer, Plan};
use super::prices::TableClass;
use super::quantity::{Bytes, Direction, HOURS_PER_MONTH, Money, percent};
use super::scenario::Scenario;
use super::units::{Access, STEP, steps};

/// An item counts as just over a step if it would have to lose no more than this share of itself.
const TRIMMABLE: f64 = 0.2;
const MOST_OF_A_KIND: usize = 2;

/// An operation's monthly cost at on-demand prices, the one mode that bills by request.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spending {
    pub operation: usize,
    pub cost: Money,
    /// Of all operations together.
    pub percent: f64,
    /// The part of the cost that falls on GSIs.
    pub in_gsis: Money,
}

/// Dearest first. A trace does not tell operations apart, so it has none.
pub fn spending(scenario: &Scenario) -> Vec<Spending> {
    let mut all: Vec<Spending> = Vec::new();
    if scenario.trace.is_some() {
        return all;
    }
    let weight = scenario.shape.mean_weight();
    for (position, operation) in scenario.operations.iter().enumerate() {
        let requests = operation.mean_rate(weight) * 3600.0 * HOURS_PER_MONTH;
        let costs: Vec<Money> = (units_by_resource(scenario, operation).iter().enumerate())
            .map(|(resource, units)| {
                list_prices(scenario, Lane { resource, direction: operation.direction() }).0
                    * (units.0 * requests)
            })
            .collect();
        let cost: Money = costs.iter().copied().sum();
        if cost.0 > 0.0 {
            let at = all.partition_point(|each| each.cost >= cost);
            all.insert(at, Spending { operation: position, cost, percent: 0.0, in_gsis: cost - costs[0] });
        }
    }
    let total: Money = all.iter().map(|each| each.cost).sum();
    all.iter_mut().for_each(|each| each.percent = percent(each.cost.0, total.0));
    all
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Idea {
    /// Shrink the item of the operation at this position to this size.
    Trim(usize, Bytes),
    /// Have the operation at this position examine only what it returns.
    Unfilter(usize),
    EventualReads,
    /// Project no more than one write unit into the index at this position.
    Narrow(usize),
    Class(TableClass),
}

impl Idea {
    pub fn apply(self, scenario: &mut Scenario) {
        match self {
            Self::Trim(at, size) => {
                let operation = &mut scenario.operations[at];
                (operation.size, operation.before) =
                    (size, operation.before.map(|before| Bytes(before.0.min(size.0))));
            }
            Self::Unfilter(at) => {
                let operation = &mut scenario.operations[at];
                operation.items = operation.returned.take().unwrap_or(operation.items).max(1);
            }
            Self::EventualReads => {
                scenario.operations.iter_mut().for_each(|operation| operation.strong = false)
            }
            Self::Narrow(at) => scenario.indexes[at].entry = Some(STEP.write),
            Self::Class(class) => scenario.table.class = class,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Finding {
    pub idea: Idea,
    /// Off the verdict's whole bill, each month.
    pub saving: Money,
}

fn ideas(scenario: &Scenario) -> Vec<Idea> {
    let dearest = spending(scenario);
    let operations = || dearest.iter().map(|each| (each.operation, &scenario.operations[each.operation]));
    let trims = operations().filter_map(|(at, operation)| {
        let direction = operation.direction();
        let below = STEP[direction] * (steps(direction, operation.size) - 1.0);
        let rounds_each = !operation.kind.pages() && operation.mean_steps.is_none();
        let is_between_steps = operation.size < below + STEP[direction];
        (rounds_each && is_between_steps && below >= operation.size * (1.0 - TRIMMABLE))
            .then_some(Idea::Trim(at, below))
    });
    let filters = operations()
        .filter(|(_, each)| each.kind.pages() && each.returned.is_some_and(|kept| kept < each.items));
    let strong = operations().any(|(_, operation)| operation.access(&scenario.indexes) == Access::StrongRead);
    let written =
        operations().map(|(_, operation)| operation).filter(|each| each.direction() == Direction::Write);
    let largest = written.fold(scenario.first(Direction::Write).size, |largest, each| largest.max(each.size));
    let wide =
        (0..scenario.indexes.len()).filter(|&at| scenario.indexes[at].entry_size(largest) > STEP.write);
    let mut ideas = vec![Idea::Class(scenario.table.class.other())];
    ideas.extend(trims.take(MOST_OF_A_KIND));
    ideas.extend(filters.map(|(at, _)| Idea::Unfilter(at)).take(MOST_OF_A_KIND));
    ideas.extend(strong.then_some(Idea::EventualReads));
    ideas.extend(wide.map(Idea::Narrow).take(MOST_OF_A_KIND));
    ideas
}

/// Runs the scenario again for each idea, and keeps those that save a cent, largest first.
pub async fn findings(plan: &Plan) -> Vec<Finding> {
    let now = plan.winner();
    let mut findings: Vec<Finding> = Vec::new();
    for idea in ideas(&plan.scenario) {
        let mut changed = plan.scenario.clone();
        idea.apply(&mut changed);
        let then = match idea {
            Idea::Class(_) => plan.repriced(&changed),
            _ => Plan::of(changed).await.winner().clone(),
        };
        let saving = now.total() - then.total();
        if saving >= Money(0.01) {
            findings.insert(findings.partition_point(|each| each.saving >= saving), Finding { idea, saving });
        }
    }
    findings
}

/// The winner under the other table class.
pub fn other_class(plan: &Plan) -> Offer {
    let mut changed = plan.scenario.clone();
    changed.table.class = changed.table.class.other();
    plan.repriced(&changed)
}

/// The winner with the free tier, where that is off and would change the verdict.
pub fn with_free_tier(plan: &Plan) -> Option<Offer> {
    let free = (!plan.scenario.free_tier)
        .then(|| plan.repriced(&Scenario { free_tier: true, ..plan.scenario.clone() }));
    free.filter(|offer| offer.mode != plan.verdict.winner)
}
