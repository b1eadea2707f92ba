//! Units demanded in each minute. Patterns and traces both end here, and nothing later tells them apart.

use super::load::Load;
use super::operation::Operation;
use super::quantity::{Direction, MINUTES_PER_DAY, Pair, Units};
use super::scenario::Scenario;
use super::shape::PATTERN_DAYS;
use super::steps::pause;
use super::trace::{Metric, Series, Trace};

/// Patterns start on a Monday, and 5 January 1970 was one.
pub const FIRST_MONDAY: i64 = 4 * MINUTES_PER_DAY as i64;
pub const MINUTES_PER_WEEK: usize = 7 * MINUTES_PER_DAY;

/// The reads or the writes of something that has capacity: the table (0) or a GSI (from 1).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lane {
    pub resource: usize,
    pub direction: Direction,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Demand {
    /// Minutes from 1970-01-01 00:00 UTC to minute 0.
    pub start: i64,
    /// The table first, then its GSIs. All are as long, and none is empty.
    pub loads: Vec<Pair<Load>>,
}

impl Demand {
    pub async fn of(scenario: &Scenario) -> Self {
        let costs: Vec<Vec<Units>> =
            scenario.operations.iter().map(|operation| units_by_resource(scenario, operation)).collect();
        let weights = if scenario.trace.is_none() { scenario.shape.weights() } else { Vec::new() };
        let mut loads: Vec<Pair<Load>> = Vec::new();
        for resource in 0..scenario.scalings().count() {
            let load = Pair::from_fn(|direction| {
                let lane = Lane { resource, direction };
                match (&scenario.trace, loads.first()) {
                    (None, _) => patterned(scenario, &weights, &costs, lane),
                    (Some(trace), Some(table)) if scenario.trace_lacks(lane) => {
                        table[direction].times(share_of_table(scenario, trace, &costs, lane))
                    }
                    (Some(trace), _) => recorded(scenario, trace, lane),
                }
            });
            loads.push(load);
            pause().await;
        }
        Self { start: scenario.trace.as_ref().map_or(FIRST_MONDAY, |trace| trace.start), loads }
    }

    pub fn minutes(&self) -> usize {
        self.loads[0].read.per_minute().minutes()
    }

    pub fn load(&self, lane: Lane) -> &Load {
        &self.loads[lane.resource][lane.direction]
    }

    pub fn lanes(&self) -> impl Iterator<Item = Lane> + use<> {
        (0..self.loads.len())
            .flat_map(|resource| Direction::BOTH.map(|direction| Lane { resource, direction }))
    }

    pub fn total(&self) -> f64 {
        self.loads.iter().map(|load| load.read.total + load.write.total).sum()
    }

    /// The busiest minute of each lane, in units a second.
    pub fn peaks(&self) -> Vec<Pair<f64>> {
        self.loads.iter().map(|load| Pair::from_fn(|direction| load[direction].peak_per_second())).collect()
    }

    /// Minutes from the Monday 00:00 UTC before minute 0.
    pub fn week_offset(&self) -> usize {
        (self.start - FIRST_MONDAY).rem_euclid(MINUTES_PER_WEEK as i64) as usize
    }
}

/// What one request consumes in the table, LSIs included, and in each GSI.
pub fn units_by_resource(scenario: &Scenario, operation: &Operation) -> Vec<Units> {
    let own = operation.working(&scenario.indexes).units;
    let read_index = operation.reads_index(&scenario.indexes);
    let mut units = vec![if read_index.is_none() { own } else { Units(0.0) }];
    for index in &scenario.indexes {
        let here = match operation.direction() {
            Direction::Write => index.write_units(operation),
            Direction::Read if read_index.is_some_and(|read| std::ptr::eq(read, index)) => own,
            Direction::Read => Units(0.0),
        };
        if index.is_global() {
            units.push(here);
        } else {
            units[0] = units[0] + here;
        }
    }
    units
}

/// A lane's units a second at the usual rates and at the peak rates.
fn usual_and_peak(scenario: &Scenario, costs: &[Vec<Units>], lane: Lane) -> (f64, f64) {
    let operations = scenario.operations.iter().zip(costs);
    operations.filter(|(operation, _)| operation.direction() == lane.direction).fold(
        (0.0, 0.0),
        |(usual, peak), (operation, units)| {
            let units = units[lane.resource].0;
            let peak_rate = operation.peak.unwrap_or(operation.rate);
            (usual + operation.rate.per_second() * units, peak + peak_rate.per_second() * units)
        },
    )
}

fn patterned(scenario: &Scenario, weights: &[f64], costs: &[Vec<Units>], lane: Lane) -> Load {
    let (usual, peak) = usual_and_peak(scenario, costs, lane);
    let mut cycle = if usual == peak { vec![0.0; MINUTES_PER_DAY] } else { weights.to_vec() };
    for slot in &mut cycle {
        *slot = 60.0 * (usual * (1.0 - *slot) + peak * *slot);
    }
    Load::repeating(cycle, PATTERN_DAYS * MINUTES_PER_DAY)
}

/// What each request in a trace consumes in the table or GSI that its series is of: as the form's first does.
pub fn units_of_request(scenario: &Scenario, index: Option<&str>, direction: Direction) -> Units {
    let operation = scenario.first(direction);
    let resource = scenario.gsis().position(|gsi| Some(gsi.name.as_str()) == index).map_or(0, |gsi| gsi + 1);
    match direction {
        Direction::Read => operation.working(&scenario.indexes).units,
        Direction::Write => units_by_resource(scenario, operation)[resource],
    }
}

fn recorded(scenario: &Scenario, trace: &Trace, lane: Lane) -> Load {
    let index = scenario.index_name(lane.resource);
    let Some(Series { metric, values, .. }) = trace.traffic(index, lane.direction) else {
        return Load::repeating(vec![0.0], trace.minutes());
    };
    let units_each =
        if *metric == Metric::Requests { units_of_request(scenario, index, lane.direction).0 } else { 1.0 };
    let factor = units_each * scenario.trace_scale / trace.period as f64;
    Load::stretched(values.iter().map(|value| value * factor).collect(), trace.period)
}

/// A GSI that the trace lacks has no reads. Its writes follow the table's, as the write operations' do.
fn share_of_table(scenario: &Scenario, trace: &Trace, costs: &[Vec<Units>], lane: Lane) -> f64 {
    if lane.direction == Direction::Read {
        return 0.0;
    }
    let (here, _) = usual_and_peak(scenario, costs, lane);
    let (table, _) = usual_and_peak(scenario, costs, Lane { resource: 0, ..lane });
    let counts_units = trace.find(None, lane.direction, Metric::Units).is_some();
    let first_write = &costs[1];
    if counts_units && table > 0.0 { here / table } else { first_write[lane.resource].0 / first_write[0].0 }
}
