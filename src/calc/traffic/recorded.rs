//! The demand that a trace gives: what was served, and an estimate of what was throttled.

use super::load::Load;
use super::patterned::levels;
use super::trace::{Metric, Series, SharedTrace, Trace};
use crate::calc::history::lost::LostDemand;
use crate::calc::lane::{Direction, Lane, Resource};
use crate::calc::quantity::Units;
use crate::calc::table::scenario::Scenario;

impl Scenario {
    /// The units that each 1 in a series of traffic stands for.
    pub fn units_of_value(&self, series: &Series) -> f64 {
        match series.metric {
            Metric::Requests => self.units_of_request(series.index.as_deref(), series.direction).0,
            _ => 1.0,
        }
    }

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

pub fn recorded(scenario: &Scenario, trace: &SharedTrace, lane: Lane, lost: Option<&LostDemand>) -> Load {
    let index = scenario.table.gsi_name(lane.resource);
    let Some(series) = trace.traffic(index, lane.direction) else {
        return Load::repeating(&[0.0], trace.minutes(), None);
    };
    let factor = scenario.units_of_value(series) * scenario.lane_factor(lane);
    let lost = lost.map_or(&[][..], |lost| &lost.periods);
    if lost.is_empty() {
        return trace.load(series).times(factor);
    }
    let mut per_minute: Vec<f64> =
        series.values.iter().map(|value| value * factor / trace.period as f64).collect();
    for &(period, units) in lost {
        per_minute[period] += units.0;
    }
    let mut load = Load::stretched(per_minute, trace.period);
    // On-demand's limit grows from what was served, and not from what was refused.
    load.seen = trace.load(series).peak * factor;
    load
}

/// A GSI that the trace lacks has no reads. Its writes follow the table's, as the write operations' do.
pub fn share_of_table(scenario: &Scenario, trace: &Trace, lane: Lane) -> f64 {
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
