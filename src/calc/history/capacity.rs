//! The capacity that a trace recorded.

use crate::calc::lane::Lane;
use crate::calc::simulate::run::CapacityChange;
use crate::calc::table::scenario::Scenario;
use crate::calc::traffic::trace::Metric;

/// A lane's capacity as the trace recorded it.
pub fn recorded_capacity(scenario: &Scenario, lane: Lane) -> Option<Vec<CapacityChange>> {
    let trace = scenario.workload.trace.as_ref()?;
    let values =
        &trace.find(scenario.table.gsi_name(lane.resource), lane.direction, Metric::Provisioned)?.values;
    let changed = (0..values.len()).filter(|&at| at == 0 || values[at] != values[at - 1]);
    let changes = changed.map(|at| CapacityChange::standing(at * trace.period, values[at]));
    // An on-demand table reports a capacity of zero.
    values.iter().any(|&capacity| capacity > 0.0).then(|| changes.collect())
}
