//! Units demanded in each minute. Patterns and traces both end here, and nothing later tells them apart.

use super::load::Load;
use super::shape::PATTERN_DAYS;
use super::trace::{Metric, Series, Trace};
use crate::calc::lane::{Direction, Lane, Pair, PerLane, Resource};
use crate::calc::pause::pause;
use crate::calc::quantity::{MINUTES_PER_DAY, MINUTES_PER_WEEK, PerSecond, Rate, Units};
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

/// A lane's traffic when every operation runs at its usual rate, and when every one runs at its peak.
#[derive(Default)]
struct Levels {
    usual: PerSecond,
    peak: PerSecond,
}

fn levels(scenario: &Scenario, lane: Lane) -> Levels {
    let mut levels = Levels::default();
    for operation in scenario.workload.operations_in(lane.direction) {
        let units = operation.units_in(&scenario.table, lane.resource);
        let traffic = |rate: Rate| PerSecond(rate.per_second() * units.0);
        levels.usual = levels.usual + traffic(operation.rate);
        levels.peak = levels.peak + traffic(operation.peak.unwrap_or(operation.rate));
    }
    levels
}

fn patterned(scenario: &Scenario, weights: &[f64], lane: Lane) -> Load {
    let Levels { usual, peak } = levels(scenario, lane);
    let mut cycle = if usual == peak { vec![0.0; MINUTES_PER_DAY] } else { weights.to_vec() };
    for slot in &mut cycle {
        *slot = (usual * (1.0 - *slot) + peak * *slot).per_minute().0;
    }
    Load::repeating(cycle, PATTERN_DAYS * MINUTES_PER_DAY)
}

impl Scenario {
    /// What each request in a trace consumes in the table or GSI that its series is of: as the form's first does.
    pub fn units_of_request(&self, index: Option<&str>, direction: Direction) -> Units {
        let operation = self.workload.first(direction);
        let resource = self.table.resource_named(index);
        match direction {
            Direction::Read => operation.working(&self.table.indexes).units,
            Direction::Write => operation.units_in(&self.table, resource.unwrap_or(Resource::Table)),
        }
    }
}

fn recorded(scenario: &Scenario, trace: &Trace, lane: Lane) -> Load {
    let index = scenario.table.gsi_name(lane.resource);
    let Some(Series { metric, values, .. }) = trace.traffic(index, lane.direction) else {
        return Load::repeating(vec![0.0], trace.minutes());
    };
    let units_each =
        if *metric == Metric::Requests { scenario.units_of_request(index, lane.direction).0 } else { 1.0 };
    let factor = units_each * scenario.workload.trace_scale / trace.period as f64;
    Load::stretched(values.iter().map(|value| value * factor).collect(), trace.period)
}

/// A GSI that the trace lacks has no reads. Its writes follow the table's, as the write operations' do.
fn share_of_table(scenario: &Scenario, trace: &Trace, lane: Lane) -> f64 {
    if lane.direction == Direction::Read {
        return 0.0;
    }
    let on_table = levels(scenario, Lane::table(lane.direction)).usual.0;
    if on_table > 0.0 && trace.find(None, lane.direction, Metric::Units).is_some() {
        return levels(scenario, lane).usual.0 / on_table;
    }
    let units =
        |resource: Resource| scenario.workload.first(Direction::Write).units_in(&scenario.table, resource).0;
    units(lane.resource) / units(Resource::Table)
}
