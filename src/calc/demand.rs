//! Units demanded in each minute. Patterns and traces both end here, and nothing later tells them apart.

use super::operation::Operation;
use super::quantity::{Direction, HOURS_PER_MONTH, MINUTES_PER_DAY, Pair, Units};
use super::scenario::Scenario;
use super::shape::PATTERN_DAYS;
use super::steps::pause;
use super::trace::{Metric, Trace};

/// Patterns start on a Monday, and 5 January 1970 was one.
pub const FIRST_MONDAY: i64 = 4 * MINUTES_PER_DAY as i64;
pub const MINUTES_PER_WEEK: usize = 7 * MINUTES_PER_DAY;

/// The reads or the writes of something that has capacity: the table (0) or a GSI (from 1).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lane {
    pub resource: usize,
    pub direction: Direction,
}

/// One lane's demand, in units a minute.
#[derive(Clone, Debug, PartialEq)]
pub struct Load {
    pub per_minute: Vec<f64>,
    pub total: f64,
    pub peak: f64,
    /// The 5th-percentile minute.
    pub quiet: f64,
}

impl Load {
    pub fn new(per_minute: Vec<f64>) -> Self {
        let (mut total, mut peak, mut least, mut at_least) = (0.0, 0.0, f64::INFINITY, 0);
        for &units in &per_minute {
            total += units;
            peak = if units > peak { units } else { peak };
            if units <= least {
                (least, at_least) = (units, if units < least { 1 } else { at_least + 1 });
            }
        }
        // Most patterns rest at their lowest level for long enough to need no ranking.
        let rank = per_minute.len() / 20;
        let quiet = if at_least > rank {
            least
        } else {
            // Floats that are not negative rank as their bits do, which compare faster.
            let mut bits: Vec<u64> = per_minute.iter().map(|units| units.to_bits()).collect();
            f64::from_bits(*bits.select_nth_unstable(rank).1)
        };
        Self { per_minute, total, peak, quiet }
    }

    /// Repeats a cycle. Where it fits a whole number of times, one cycle gives the statistics.
    fn repeating(cycle: Vec<f64>, minutes: usize) -> Self {
        let times = minutes.div_ceil(cycle.len());
        let mut per_minute = cycle.repeat(times);
        if times == 1 || per_minute.len() > minutes {
            per_minute.truncate(minutes);
            return Self::new(per_minute);
        }
        let once = Self::new(cycle);
        Self { per_minute, total: once.total * times as f64, ..once }
    }

    /// Holds each value for `period` minutes.
    fn stretched(values: Vec<f64>, period: usize) -> Self {
        let coarse = Self::new(values);
        if period == 1 {
            return coarse;
        }
        let mut per_minute = Vec::with_capacity(coarse.per_minute.len() * period);
        coarse.per_minute.iter().for_each(|&units| per_minute.resize(per_minute.len() + period, units));
        Self { per_minute, total: coarse.total * period as f64, ..coarse }
    }

    pub fn peak_per_second(&self) -> f64 {
        self.peak / 60.0
    }

    pub fn monthly(&self) -> f64 {
        self.total / self.per_minute.len() as f64 * 60.0 * HOURS_PER_MONTH
    }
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
        let mut loads = Vec::new();
        for resource in 0..scenario.scalings().count() {
            loads.push(Pair::from_fn(|direction| {
                let lane = Lane { resource, direction };
                match &scenario.trace {
                    Some(trace) => recorded(scenario, trace, &costs, lane),
                    None => patterned(scenario, &weights, &costs, lane),
                }
            }));
            pause().await;
        }
        Self { start: scenario.trace.as_ref().map_or(FIRST_MONDAY, |trace| trace.start), loads }
    }

    pub fn minutes(&self) -> usize {
        self.loads[0].read.per_minute.len()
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

fn recorded(scenario: &Scenario, trace: &Trace, costs: &[Vec<Units>], lane: Lane) -> Load {
    let Lane { resource, direction } = lane;
    let first = &costs[direction.pick(0, 1)];
    let name = scenario.index_name(resource);
    let find = |name: Option<&str>, metric: Metric| trace.find(name, direction, metric);
    let own_requests = scenario.first(direction).working(&scenario.indexes).units;
    let mut source = find(name, Metric::Units).map(|series| (series, 1.0)).or_else(|| {
        let each = if direction == Direction::Write { first[resource] } else { own_requests };
        find(name, Metric::Requests).map(|series| (series, each.0))
    });
    if source.is_none() && direction == Direction::Write {
        // The trace lacks this GSI: its writes follow the table's, as the write operations' do.
        let (here, _) = usual_and_peak(scenario, costs, lane);
        let (table, _) = usual_and_peak(scenario, costs, Lane { resource: 0, direction });
        let ratio = if table > 0.0 { here / table } else { first[resource].0 / first[0].0 };
        let by_units = find(None, Metric::Units).map(|series| (series, ratio));
        source = by_units.or_else(|| find(None, Metric::Requests).map(|series| (series, first[resource].0)));
    }
    match source {
        Some((series, each)) => {
            let factor = each * scenario.trace_scale / trace.period as f64;
            let mut values = series.values.clone();
            for value in &mut values {
                *value *= factor;
            }
            Load::stretched(values, trace.period)
        }
        None => Load::repeating(vec![0.0], trace.minutes()),
    }
}
