//! How DynamoDB and auto scaling behave, and the assumptions that a run is made under.

use crate::calc::lane::{Pair, Resource};
use crate::calc::quantity::{PerMinute, PerSecond, Percent, SECONDS_PER_MINUTE, round_up};
use crate::calc::table::scenario::Scenario;

/// Seconds of unused capacity that a table keeps (DG/burst-adaptive-capacity).
pub const BURST_SECONDS: f64 = 300.0;
/// Minutes above the target before scaling out, and below the low mark before scaling in (DG/AutoScaling).
pub const HIGH_MINUTES: usize = 2;
pub const LOW_MINUTES: usize = 15;
/// The low mark is this many percentage points under the target, as observed on real alarms.
pub const LOW_MARGIN: u64 = 20;
/// The decreases of a UTC day that need no wait. Each further one waits this long after the last, as measured on AWS.
pub const DECREASES: u32 = 4;
pub const DECREASE_WAIT: usize = 60;
/// On one partition (DG/bp-partition-key-design).
pub const PARTITION: Pair<PerSecond> = Pair { read: PerSecond(3000.0), write: PerSecond(1000.0) };
/// On a new on-demand table (DG/on-demand-capacity-mode).
pub const NEW_TABLE: Pair<PerSecond> = Pair { read: PerSecond(12_000.0), write: PerSecond(4000.0) };
/// Minutes until a new peak raises on-demand's limit to twice that peak.
pub const ON_DEMAND_MINUTES: usize = 30;
/// A safe setup must also hold when scaling takes this many minutes longer.
pub const EXTRA_DELAY: usize = 2;

/// The capacity that puts a minute's units at the target (DG/AutoScaling.CLI).
#[inline(always)]
pub fn capacity_for(units: PerMinute, target: u64) -> PerSecond {
    PerSecond(round_up(units.0 * 100.0 / (SECONDS_PER_MINUTE * target as f64)))
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rules {
    pub delay: usize,
    pub burst: bool,
    /// The hottest key's share of the table's demand.
    pub hot_key: Percent,
    /// A search stops a run once more units than this have been throttled.
    pub give_up_above: f64,
    /// A lane skips the minutes in which nothing can happen to it, and at most this many at once.
    /// It changes the speed, and never the result.
    pub longest_skip: usize,
}

impl Rules {
    pub fn of(scenario: &Scenario) -> Self {
        Self {
            delay: scenario.assumptions.delay as usize,
            burst: scenario.assumptions.burst,
            hot_key: scenario.workload.hot_key,
            give_up_above: f64::INFINITY,
            // Another lane's shortfall can cut a skip short, so looking further ahead could be wasted.
            longest_skip: 256,
        }
    }

    /// As they apply to one resource. Only the table has a hot key.
    pub fn on(self, resource: Resource) -> Self {
        if resource == Resource::Table { self } else { Self { hot_key: Percent(0.0), ..self } }
    }
}
