//! What the table costs as it is set up now, where imported files say how that is.

use super::bill::{Bill, Provisioned, on_demand_bill};
use crate::calc::lane::Lane;
use crate::calc::quantity::PerSecond;
use crate::calc::simulate::run::{CapacityChange, Trigger, Usage};
use crate::calc::table::definition::Current;
use crate::calc::table::scenario::Scenario;
use crate::calc::traffic::demand::Demand;
use crate::calc::traffic::trace::Metric;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TodayBasis {
    OnDemand,
    /// The capacity in a table description, taken to stand all month.
    Described,
    /// The capacity that the trace recorded.
    Recorded,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Today {
    pub basis: TodayBasis,
    pub bill: Bill,
}

/// A lane's capacity as the trace recorded it.
pub fn recorded_capacity(scenario: &Scenario, lane: Lane) -> Option<Vec<CapacityChange>> {
    let trace = scenario.workload.trace.as_ref()?;
    let values =
        &trace.find(scenario.table.gsi_name(lane.resource), lane.direction, Metric::Provisioned)?.values;
    let changed = (0..values.len()).filter(|&at| at == 0 || values[at] != values[at - 1]);
    let changes = changed.map(|at| CapacityChange {
        minute: at * trace.period,
        capacity: PerSecond(values[at]),
        trigger: Trigger::Start,
    });
    // An on-demand table reports a capacity of zero.
    values.iter().any(|&capacity| capacity > 0.0).then(|| changes.collect())
}

impl Today {
    /// `None` unless the capacity of every lane with traffic is known.
    pub fn of(scenario: &Scenario, demand: &Demand) -> Option<Self> {
        if scenario.table.current == Some(Current::OnDemand) {
            return Some(Self { basis: TodayBasis::OnDemand, bill: on_demand_bill(scenario, demand) });
        }
        let mut basis = scenario.table.current.map(|_| TodayBasis::Described);
        let mut usage = demand.loads.map(|_, _| Usage::default());
        let mut scaled = false;
        for lane in demand.lanes() {
            usage[lane].changes = if let Some(recorded) = recorded_capacity(scenario, lane) {
                basis = Some(TodayBasis::Recorded);
                scaled |= recorded.len() > 1;
                recorded
            } else {
                let idle = (demand.load(lane).total == 0.0).then_some(1);
                let capacity = PerSecond(scenario.policy_of(lane)?.live.capacity.or(idle)? as f64);
                vec![CapacityChange { minute: 0, capacity, trigger: Trigger::Start }]
            };
        }
        Some(Self {
            basis: basis?,
            bill: Provisioned::new(scenario, demand, &usage, scaled).bill(scenario, demand, None),
        })
    }
}
