//! Units demanded in each minute. Patterns and traces both end here, and nothing later tells them apart.

use super::load::Load;
use super::patterned::patterned;
use super::recorded::{recorded, share_of_table};
use crate::calc::lane::{Lane, Pair, PerLane, Resource};
use crate::calc::pause::pause;
use crate::calc::quantity::{MINUTES_PER_DAY, MINUTES_PER_WEEK, PerSecond};
use crate::calc::table::scenario::Scenario;
use crate::calc::table::workload::Workload;

/// Patterns start on a Monday, and 5 January 1970 was one.
pub const FIRST_MONDAY: i64 = 4 * MINUTES_PER_DAY as i64;

#[derive(Clone, Debug, PartialEq)]
pub struct Demand {
    /// Minutes from 1970-01-01 00:00 UTC to minute 0.
    pub start: i64,
    /// All are as long, and none is empty.
    pub loads: PerLane<Load>,
}

impl Demand {
    pub async fn of(scenario: &Scenario) -> Self {
        let Workload { trace, shape, .. } = &scenario.workload;
        let weights = if trace.is_none() { shape.weights() } else { Vec::new() };
        let own_load = |lane: Lane| match trace {
            Some(trace) => recorded(scenario, trace, lane),
            None => patterned(scenario, &weights, lane),
        };
        let mut loads = PerLane::table_alone(Pair::from_fn(|direction| own_load(Lane::table(direction))));
        for gsi in scenario.table.gsi_resources() {
            pause().await;
            loads.add_gsi(Pair::from_fn(|direction| match (trace, gsi.lane(direction)) {
                (Some(trace), lane) if scenario.trace_lacks(lane) => {
                    loads[Lane::table(direction)].times(share_of_table(scenario, trace, lane))
                }
                (_, lane) => own_load(lane),
            }));
        }
        pause().await;
        Self { start: trace.as_ref().map_or(FIRST_MONDAY, |trace| trace.start), loads }
    }

    pub fn minutes(&self) -> usize {
        self.loads[Resource::Table].read.minutes().count()
    }

    pub fn load(&self, lane: Lane) -> &Load {
        &self.loads[lane]
    }

    pub fn lanes(&self) -> impl Iterator<Item = Lane> + use<> {
        self.loads.lanes()
    }

    pub fn total(&self) -> f64 {
        self.loads.pairs().map(|load| load.read.total + load.write.total).sum()
    }

    /// The busiest minute of each lane.
    pub fn peaks(&self) -> PerLane<PerSecond> {
        self.loads.map(|_, load| load.peak.per_second())
    }

    /// Minutes from the Monday 00:00 UTC before minute 0.
    pub fn week_offset(&self) -> usize {
        (self.start - FIRST_MONDAY).rem_euclid(MINUTES_PER_WEEK as i64) as usize
    }
}
