//! Which of a table's findings are acted on: the user's choice, unless the rest of the account stands against it.

use std::collections::{BTreeMap, BTreeSet};

use super::finding::{Change, Finding, Group};
use super::free_tier::FreeTierUse;
use super::summary::{Outcome, TableSummary};
use super::terms::Terms;
use crate::calc::cost::offer::is_worthwhile;
use crate::calc::cost::prices::Region;
use crate::calc::quantity::{HOURS_PER_MONTH, Money};

/// One change to one table.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ChangeId {
    pub region: String,
    pub table: String,
    /// For scaling that a GSI left over.
    pub index: Option<String>,
    pub change: Change,
}

impl TableSummary {
    pub fn change_id(&self, finding: &Finding) -> Option<ChangeId> {
        let index = match finding {
            Finding::LeftOverScaling { index, .. } => index.clone(),
            _ => None,
        };
        Some(ChangeId {
            region: self.region.code.clone(),
            table: self.name.clone(),
            index,
            change: finding.change()?,
        })
    }

    /// Its findings, stacked. `decide` is given each with the outcomes before and after it.
    pub(super) fn actions(
        &self,
        decide: &mut dyn FnMut(&Finding, &Outcome, &Outcome) -> Status,
    ) -> Vec<Action> {
        let mut chosen = Vec::new();
        let action = |finding: &Finding| {
            let before = self.outcome(&chosen);
            let after = self.outcome(&Vec::from_iter(chosen.iter().copied().chain(finding.change())));
            let status = decide(finding, before, after);
            chosen.extend(finding.change().filter(|_| status == Status::Chosen));
            Action { finding: finding.clone(), status, saving: before.bill - after.bill }
        };
        self.findings.iter().map(action).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Chosen,
    LeftOut,
    /// The finding has no change to choose.
    ForAPerson,
    /// It saves too little without an earlier change, which is not chosen.
    NeedsEarlierChange,
    /// It would lose as much from the free tier and owned reservations as it saves.
    LosesCover,
    /// It would reach every replica of a global table, and another is unread, is left out or has no such finding.
    ReplicasDiffer,
}

impl Status {
    pub fn is_proposed(self) -> bool {
        matches!(self, Self::Chosen | Self::ForAPerson)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Action {
    pub finding: Finding,
    pub status: Status,
    /// A month, after the chosen actions before it. It is negative where ending throttling costs more.
    pub saving: Money,
}

/// Decides each action in turn, since what one does to the discounts depends on those before it.
pub struct Judge<'a> {
    left_out: &'a BTreeSet<ChangeId>,
    terms: &'a Terms,
    /// Each Region's use, after the actions so far.
    pooled: BTreeMap<&'static str, FreeTierUse>,
    /// Each replica of a global table, by its name and its Region's code.
    replicas: BTreeMap<(&'a str, &'static str), &'a TableSummary>,
}

impl<'a> Judge<'a> {
    pub fn new(
        tables: impl Iterator<Item = &'a TableSummary>,
        left_out: &'a BTreeSet<ChangeId>,
        terms: &'a Terms,
    ) -> Self {
        let mut judge = Self { left_out, terms, pooled: BTreeMap::new(), replicas: BTreeMap::new() };
        for table in tables {
            let region = &*table.region.code;
            if let Some(hourly) = &table.today().hourly {
                let pooled = judge.pooled.entry(region).or_default();
                *pooled = *pooled + hourly.free_tier_use();
            }
            if !table.replicas().is_empty() {
                judge.replicas.insert((&table.name, region), table);
            }
        }
        judge
    }

    pub fn actions(&mut self, table: &TableSummary) -> Vec<Action> {
        table.actions(&mut |finding, before, after| self.status(table, finding, before, after))
    }

    fn status(
        &mut self,
        table: &TableSummary,
        finding: &Finding,
        before: &Outcome,
        after: &Outcome,
    ) -> Status {
        if self.is_left_out(table, finding) {
            Status::LeftOut
        } else if !table.replicas().iter().all(|region| self.replica_agrees(table, region, finding)) {
            Status::ReplicasDiffer
        } else if finding.change().is_none() {
            Status::ForAPerson
        } else if finding.change() == Some(Change::Class) && !is_worthwhile(after.bill, before.bill) {
            Status::NeedsEarlierChange
        } else {
            self.weigh_cover(table.region, finding, before, after)
        }
    }

    fn is_left_out(&self, table: &TableSummary, finding: &Finding) -> bool {
        table.change_id(finding).is_some_and(|id| self.left_out.contains(&id))
    }

    /// A switch of mode, and deleting a GSI or the table, cannot be for one replica alone. Any other change of
    /// capacity reaches the others too, so each must be known, and must not have its own left out.
    fn replica_agrees(&self, table: &TableSummary, region: &'static Region, finding: &Finding) -> bool {
        let replica = self.replicas.get(&(&*table.name, &*region.code));
        let has = |is_wanted: &dyn Fn(&Finding) -> bool, is_left_out: bool| {
            replica.is_some_and(|replica| {
                replica
                    .findings
                    .iter()
                    .any(|own| is_wanted(own) && self.is_left_out(replica, own) == is_left_out)
            })
        };
        let changes_capacity = |finding: &Finding| finding.capacity_move().is_some();
        match finding {
            _ if finding.switches_mode() => has(&Finding::switches_mode, false),
            _ if changes_capacity(finding) => replica.is_some() && !has(&changes_capacity, true),
            Finding::UnreadGsis(_) | Finding::Idle(_) => has(&|own| own == finding, false),
            _ => true,
        }
    }

    /// Takes the change into the Region's use, if it is worth what it loses. Ending throttling always is.
    fn weigh_cover(
        &mut self,
        region: &'static Region,
        finding: &Finding,
        before: &Outcome,
        after: &Outcome,
    ) -> Status {
        let (Some(old), Some(new)) = (&before.hourly, &after.hourly) else { return Status::Chosen };
        let pooled = self.pooled[&*region.code];
        let changed = pooled - old.free_tier_use() + new.free_tier_use();
        let lost = self.cover(region, pooled) - self.cover(region, changed);
        if finding.group() != Group::Throttling && lost.0 > 0.0 && lost >= before.bill - after.bill {
            return Status::LosesCover;
        }
        self.pooled.insert(&region.code, changed);
        Status::Chosen
    }

    /// What owned reservations and the free tier take off a month's use. It takes the use to be even, which is
    /// quick enough to ask for every action. The totals go hour by hour.
    fn cover(&self, region: &Region, used: FreeTierUse) -> Money {
        used.covered(region, self.terms, &|_, owned| owned * HOURS_PER_MONTH)
    }
}
