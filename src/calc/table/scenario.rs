//! Everything that the user says. Links, files and forms all edit this one model.

use super::definition::Table;
use super::policy::PolicySettings;
use super::workload::Workload;
use crate::calc::cost::prices::{PlanDiscounts, Region, Term};
use crate::calc::lane::{Lane, Pair};
use crate::calc::quantity::{Bytes, Percent};

#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    pub table: Table,
    pub workload: Workload,
    /// The table's own. A GSI holds its policy itself, and so keeps it when another GSI is removed.
    pub policy: Pair<PolicySettings>,
    pub assumptions: Assumptions,
    pub account: Account,
    pub cache: Cache,
}

/// A DAX cluster that the user is weighing. The verdict is for the table without it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cache {
    /// Of the reads that it can answer. With none, no cluster is priced.
    pub hits: Option<Percent>,
    /// `None` is the whole table.
    pub data: Option<Bytes>,
}

/// What the user takes to be true or acceptable, whatever the table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Assumptions {
    /// Minutes from asking for capacity to having it. AWS publishes no figure.
    pub delay: u64,
    pub burst: bool,
    /// Whether the peaks keep to the clock, so that a schedule can be there before them.
    pub schedule: bool,
    /// How much higher traffic may be than it was said to be.
    pub headroom: Percent,
    /// Of the units demanded.
    pub accepted_throttling: Percent,
    /// The longest reservation that the verdict may choose.
    pub commit: Option<Term>,
}

/// What the AWS account brings to this table's bill.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Account {
    /// Reserved units that are already paid for and free for this table.
    pub owned: Pair<u64>,
    pub free_tier: bool,
    pub plan_discounts: PlanDiscounts,
}

impl Scenario {
    /// A table with no traffic. These are the values of keys that a link leaves out.
    pub fn new(region: &'static Region) -> Self {
        Self {
            table: Table::new(region),
            workload: Workload::default(),
            policy: Pair::default(),
            assumptions: Assumptions {
                delay: 3,
                burst: true,
                schedule: true,
                headroom: Percent(20.0),
                accepted_throttling: Percent(0.0),
                commit: None,
            },
            account: Account::default(),
            cache: Cache::default(),
        }
    }

    /// Whether files gave its traffic, or how the table is set up today.
    pub fn is_imported(&self) -> bool {
        self.workload.trace.is_some() || self.table.current.is_some()
    }

    pub fn has_traffic(&self) -> bool {
        self.workload.trace.is_some()
            || self.workload.operations.iter().any(|operation| operation.has_traffic())
    }

    /// Whether there is a trace, and it has no traffic series for this lane.
    pub fn trace_lacks(&self, lane: Lane) -> bool {
        let index = self.table.gsi_name(lane.resource);
        self.workload.trace.as_ref().is_some_and(|trace| trace.traffic(index, lane.direction).is_none())
    }

    /// Whether a lane without traffic has none only because no file gave it any.
    /// In a workload that was only typed, none means none.
    pub fn may_be_unknown(&self, lane: Lane) -> bool {
        if self.workload.trace.is_some() { self.trace_lacks(lane) } else { self.table.current.is_some() }
    }

    /// `None` for a lane of a GSI that is not there.
    pub fn policy_of(&self, lane: Lane) -> Option<&PolicySettings> {
        Some(&self.policies().nth(lane.resource.position())?[lane.direction])
    }

    pub fn policy_mut(&mut self, lane: Lane) -> Option<&mut PolicySettings> {
        Some(&mut self.policies_mut().nth(lane.resource.position())?[lane.direction])
    }

    /// The table's, then each GSI's.
    pub fn policies(&self) -> impl Iterator<Item = &Pair<PolicySettings>> {
        std::iter::once(&self.policy).chain(self.table.gsis().map(|gsi| &gsi.policy))
    }

    pub fn policies_mut(&mut self) -> impl Iterator<Item = &mut Pair<PolicySettings>> {
        let gsis = self.table.indexes.iter_mut().filter(|index| index.is_global());
        std::iter::once(&mut self.policy).chain(gsis.map(|gsi| &mut gsi.policy))
    }

    /// Removes an index. Operations that read it read the table instead.
    pub fn remove_index(&mut self, position: usize) {
        self.table.indexes.remove(position);
        for operation in &mut self.workload.operations {
            operation.index = match operation.index {
                Some(index) if index == position => None,
                Some(index) if index > position => Some(index - 1),
                other => other,
            };
        }
    }
}
