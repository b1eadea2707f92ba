//! What the table costs as it is set up now, where imported files say how that is.

use super::bill::{self, Bill, Provisioned};
use super::demand::Lane;
use super::plan::Plan;
use super::quantity::Pair;
use super::scenario::{Current, Scenario};
use super::simulate::{Change, Trigger, Usage};
use super::trace::Metric;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    OnDemand,
    /// The capacity in a table description, taken to stand all month.
    Described,
    /// The capacity that the trace recorded.
    Recorded,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Today {
    pub basis: Basis,
    pub bill: Bill,
}

/// A lane's capacity as the trace recorded it.
pub fn recorded(scenario: &Scenario, lane: Lane) -> Option<Vec<Change>> {
    let trace = scenario.trace.as_ref()?;
    let values = &trace.find(scenario.index_name(lane.resource), lane.direction, Metric::Provisioned)?.values;
    let changed = (0..values.len()).filter(|&at| at == 0 || values[at] != values[at - 1]);
    let changes =
        changed.map(|at| Change { minute: at * trace.period, capacity: values[at], trigger: Trigger::Start });
    // An on-demand table reports a capacity of zero.
    values.iter().any(|&capacity| capacity > 0.0).then(|| changes.collect())
}

/// `None` unless the capacity of every lane with traffic is known.
pub fn today(plan: &Plan) -> Option<Today> {
    let Plan { scenario, demand, .. } = plan;
    if scenario.table.current == Some(Current::OnDemand) {
        return Some(Today { basis: Basis::OnDemand, bill: bill::on_demand(scenario, demand) });
    }
    let mut basis = scenario.table.current.map(|_| Basis::Described);
    let mut usage = vec![Pair::<Usage>::default(); demand.loads.len()];
    let mut scaled = false;
    for (resource, scaling) in scenario.scalings().enumerate() {
        for lane in demand.lanes().filter(|lane| lane.resource == resource) {
            let changes = &mut usage[resource][lane.direction].changes;
            if let Some(recorded) = recorded(scenario, lane) {
                (basis, scaled, *changes) = (Some(Basis::Recorded), scaled || recorded.len() > 1, recorded);
            } else {
                let idle = (demand.load(lane).total == 0.0).then_some(1);
                let capacity = scaling[lane.direction].live.capacity.or(idle)? as f64;
                changes.push(Change { minute: 0, capacity, trigger: Trigger::Start });
            }
        }
    }
    Some(Today {
        basis: basis?,
        bill: Provisioned::new(scenario, demand, &usage, scaled).bill(scenario, demand, None),
    })
}
