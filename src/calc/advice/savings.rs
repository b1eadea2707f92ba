//! Where the money goes, and what single changes would save.

use super::class::ClassChoice;
use super::plan::Plan;
use crate::calc::cost::bill::list_prices;
use crate::calc::cost::prices::TableClass;
use crate::calc::lane::{Direction, Pair, Resource};
use crate::calc::quantity::{Bytes, Money, Percent, Period};
use crate::calc::sorted::sorted_by;
use crate::calc::table::operation::Operation;
use crate::calc::table::scenario::Scenario;
use crate::calc::table::units::{Access, STEP, steps};

/// An item counts as just over a step if it would have to lose no more than this share of itself.
const TRIMMABLE: f64 = 0.2;
const MOST_OF_A_KIND: usize = 2;

/// An operation's monthly cost at on-demand prices, the one mode that bills by request.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spending {
    pub operation: usize,
    pub cost: Money,
    /// Of all operations together.
    pub share: Percent,
    /// The part of the cost that falls on GSIs.
    pub in_gsis: Money,
}

/// The most costly first. A trace does not tell operations apart, so it has none.
pub fn spending(scenario: &Scenario) -> Vec<Spending> {
    let Scenario { table, workload, .. } = scenario;
    if workload.trace.is_some() {
        return Vec::new();
    }
    let weight = workload.shape.mean_weight();
    let spent = |(position, operation): (usize, &Operation)| {
        let requests = operation.mean_rate(weight) * scenario.growth_factor() * Period::Month.seconds();
        let cost_in = |resource: Resource| {
            let price = list_prices(scenario, resource.lane(operation.direction())).on_demand_unit;
            price * (operation.units_in(table, resource).0 * requests)
        };
        let cost: Money = table.resources().map(cost_in).sum();
        Spending { operation: position, cost, share: Percent(0.0), in_gsis: cost - cost_in(Resource::Table) }
    };
    let all = workload.operations.iter().enumerate().map(spent).filter(|each| each.cost.0 > 0.0);
    let mut all = sorted_by(all, |each| -each.cost.0);
    let total: Money = all.iter().map(|each| each.cost).sum();
    all.iter_mut().for_each(|each| each.share = Percent::share(each.cost.0, total.0));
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
    /// Delete the GSI at this position among the indexes, which nothing reads.
    DropIndex(usize),
    Class(TableClass),
}

impl Idea {
    pub fn apply(self, scenario: &mut Scenario) {
        match self {
            Self::Trim(at, size) => {
                let operation = &mut scenario.workload.operations[at];
                operation.size = size;
                operation.before = operation.before.map(|before| before.min(size));
            }
            Self::Unfilter(at) => {
                let operation = &mut scenario.workload.operations[at];
                operation.items = operation.returned.take().unwrap_or(operation.items).max(1);
            }
            Self::EventualReads => {
                scenario.workload.operations.iter_mut().for_each(|operation| operation.strong = false)
            }
            Self::Narrow(at) => scenario.table.indexes[at].entry = Some(STEP.write),
            Self::DropIndex(at) => scenario.remove_index(at),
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
    let costliest = spending(scenario);
    let operations =
        || costliest.iter().map(|each| (each.operation, &scenario.workload.operations[each.operation]));
    let trims = operations().filter_map(|(at, operation)| {
        let direction = operation.direction();
        let below = STEP[direction] * (steps(direction, operation.size) - 1.0);
        let rounds_each = !operation.kind.pages() && !operation.misses() && operation.mean_steps.is_none();
        let is_between_steps = operation.size < below + STEP[direction];
        (rounds_each && is_between_steps && below >= operation.size * (1.0 - TRIMMABLE))
            .then_some(Idea::Trim(at, below))
    });
    let filters = operations()
        .filter(|(_, each)| each.kind.pages() && each.returned.is_some_and(|kept| kept < each.items));
    let strong =
        operations().any(|(_, operation)| operation.access(&scenario.table.indexes) == Access::StrongRead);
    let written =
        operations().map(|(_, operation)| operation).filter(|each| each.direction() == Direction::Write);
    let largest =
        written.fold(scenario.workload.first(Direction::Write).size, |largest, each| largest.max(each.size));
    let wide = (0..scenario.table.indexes.len())
        .filter(|&at| scenario.table.indexes[at].entry_size(largest) > STEP.write);
    let mut ideas = vec![Idea::Class(scenario.table.class.other())];
    ideas.extend(trims.take(MOST_OF_A_KIND));
    ideas.extend(filters.map(|(at, _)| Idea::Unfilter(at)).take(MOST_OF_A_KIND));
    ideas.extend(strong.then_some(Idea::EventualReads));
    ideas.extend(wide.map(Idea::Narrow).take(MOST_OF_A_KIND));
    ideas
}

impl Plan {
    /// Runs the scenario again for each idea, and keeps those that save a cent, largest first.
    pub async fn findings(&self) -> Vec<Finding> {
        let mut findings = Vec::new();
        let table = &self.scenario.table;
        let unread_gsis = self.unread_gsis();
        let is_unread = |&at: &usize| {
            table.resource_named(Some(&table.indexes[at].name)).is_some_and(|gsi| unread_gsis.contains(&gsi))
        };
        let unread = (0..table.indexes.len()).filter(is_unread).map(Idea::DropIndex);
        for idea in unread.chain(ideas(&self.scenario)) {
            let mut changed = self.scenario.clone();
            idea.apply(&mut changed);
            let bill = match idea {
                Idea::Class(_) => self.class_choice().other_bill,
                _ => self.variant(changed).await.winner().total(),
            };
            findings.push(Finding { idea, saving: self.winner().total() - bill });
        }
        findings.retain(|finding| finding.saving >= Money(0.01));
        sorted_by(findings, |finding| -finding.saving.0)
    }

    pub fn unread_gsis(&self) -> Vec<Resource> {
        self.scenario
            .table
            .gsi_resources()
            .filter(|&gsi| self.demand.is_unread(&self.scenario, gsi))
            .collect()
    }

    /// Whether a table that exists would save by a change that is not to its capacity: of its class, or of its GSIs.
    pub fn saves_beyond_capacity(&self) -> bool {
        let table = &self.scenario.table;
        let is_in_own_class = table.current_class.is_none_or(|class| class == table.class);
        self.advice.saving.is_some()
            && is_in_own_class
            && (self.class_choice().is_worthwhile() || !self.unread_gsis().is_empty())
    }

    /// With no reservation and no free tier, as the rows of an account are priced.
    pub fn is_at_list_prices(&self) -> bool {
        let Scenario { account, assumptions, .. } = &self.scenario;
        !account.free_tier && account.owned == Pair::default() && assumptions.commit.is_none()
    }

    /// Standard against Standard-IA, each under its own best option.
    pub fn class_choice(&self) -> ClassChoice {
        *self.class_choice.get_or_init(|| {
            let own = self.scenario.table.class;
            let mut changed = self.scenario.clone();
            changed.table.class = own.other();
            let own_bill = self.winner().total();
            let mut best = self.repriced(&changed).offer;
            // Today's setup is no option among the others, but it can move to the other class as it is.
            if let Some(today) = self.today.as_ref().filter(|_| self.advice.keeps_today) {
                changed.table.current_class = Some(own.other());
                let moved = today.repriced(&changed).offer;
                best = if best.is_cheaper_than(&moved) { best } else { moved };
            }
            let is_the_same =
                best.mode == self.winner().mode && best.trial.setup == self.winner().trial.setup;
            let other_mode = (!is_the_same).then_some(best.mode);
            let other_bill = best.total();
            ClassChoice { own, own_bill, other_bill, other_mode, should_move: other_bill < own_bill }
        })
    }
}
