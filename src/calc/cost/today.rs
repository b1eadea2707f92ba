//! What the table costs as it is set up now, where imported files say how that is.

use std::sync::Arc;

use super::bill::Provisioned;
use super::mode::Mode;
use super::offer::{Offer, Trial};
use crate::calc::lane::{Lane, PerLane};
use crate::calc::quantity::PerSecond;
use crate::calc::simulate::run::{CapacityChange, Trigger};
use crate::calc::simulate::safety::{Replays, Safety};
use crate::calc::table::definition::Current;
use crate::calc::table::policy::{OnDemand, Policy, Setup};
use crate::calc::table::scenario::Scenario;
use crate::calc::traffic::demand::Demand;
use crate::calc::traffic::trace::Metric;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TodayBasis {
    OnDemand,
    /// The capacity in a table description, taken to stand all month.
    Described,
    /// The table's own auto scaling, simulated.
    Replayed,
    /// The capacity that the trace recorded.
    Recorded,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Today {
    pub basis: TodayBasis,
    /// Its bill is for the recorded capacity, where there is one, and its run is of today's settings.
    pub offer: Offer,
    /// False where the capacity moves, and no file gave the policy that moves it.
    pub is_setup_known: bool,
}

/// A lane's capacity as the trace recorded it.
pub fn recorded_capacity(scenario: &Scenario, lane: Lane) -> Option<Vec<CapacityChange>> {
    let trace = scenario.workload.trace.as_ref()?;
    let values =
        &trace.find(scenario.table.gsi_name(lane.resource), lane.direction, Metric::Provisioned)?.values;
    let changed = (0..values.len()).filter(|&at| at == 0 || values[at] != values[at - 1]);
    let changes = changed.map(|at| standing(at * trace.period, values[at]));
    // An on-demand table reports a capacity of zero.
    values.iter().any(|&capacity| capacity > 0.0).then(|| changes.collect())
}

impl Today {
    /// `None` unless the capacity of every lane with traffic is known.
    pub fn of(scenario: &Scenario, replays: &Replays) -> Option<Self> {
        let demand = &replays.plain.demand;
        let live =
            |lane: Lane| scenario.policy_of(lane).map(|policy| policy.live.clone()).unwrap_or_default();
        if scenario.table.current == Some(Current::OnDemand) {
            let setup = Setup::OnDemand(demand.loads.map(|lane, _| OnDemand {
                previous_peak: scenario.workload.previous_peak[lane.direction],
                warm: live(lane).warm,
                max: live(lane).on_demand_max,
            }));
            let trial = Arc::new(Trial::new(scenario, replays, Mode::OnDemand, setup));
            return Some(Self {
                basis: TodayBasis::OnDemand,
                offer: billed(scenario, demand, trial),
                is_setup_known: true,
            });
        }
        let recorded = demand.loads.map(|lane, _| recorded_capacity(scenario, lane));
        let is_scaled = demand.lanes().any(|lane| live(lane).policy().is_some());
        let basis = match scenario.table.current {
            _ if demand.lanes().any(|lane| recorded[lane].is_some()) => TodayBasis::Recorded,
            Some(_) if is_scaled && demand.total() > 0.0 => TodayBasis::Replayed,
            Some(_) => TodayBasis::Described,
            None => return None,
        };
        let mut capacity: PerLane<u64> = demand.loads.map(|_, _| 1);
        for lane in demand.lanes() {
            let latest = recorded[lane].as_ref().and_then(|changes| changes.last());
            let idle = (demand.load(lane).total == 0.0).then_some(1);
            capacity[lane] =
                live(lane).capacity.or(latest.map(|change| change.capacity.0 as u64)).or(idle)?;
        }
        let moves = |lane: Lane| recorded[lane].as_ref().is_some_and(|changes| changes.len() > 1);
        let mode = if is_scaled || demand.lanes().any(moves) { Mode::AutoScaling } else { Mode::Fixed };
        let setup = match mode {
            Mode::Fixed => Setup::Fixed(capacity.clone()),
            _ => Setup::AutoScaling(
                capacity.map(|lane, &units| live(lane).policy().unwrap_or(Policy::fixed(units))),
            ),
        };
        let mut trial = Trial::new(scenario, replays, mode, setup);
        let mut usage = trial.run.usage.clone();
        for lane in demand.lanes() {
            if let Some(changes) = &recorded[lane] {
                usage[lane].changes.clone_from(changes);
            } else if basis == TodayBasis::Described {
                usage[lane].changes = vec![standing(0, capacity[lane] as f64)];
            }
        }
        trial.hours = Some(Provisioned::new(scenario, demand, &usage, mode == Mode::AutoScaling));
        let is_setup_known = demand.lanes().all(|lane| !moves(lane) || live(lane).policy().is_some());
        Some(Self { basis, offer: billed(scenario, demand, Arc::new(trial)), is_setup_known })
    }

    /// The same run, billed for a scenario that differs only in its prices.
    pub fn repriced(&self, scenario: &Scenario, demand: &Demand) -> Self {
        Self { offer: billed(scenario, demand, self.offer.trial.clone()), ..*self }
    }

    /// Whether today's settings throttle this traffic when they are simulated.
    pub fn throttles_when_replayed(&self) -> bool {
        self.is_setup_known && self.offer.trial.safety == Safety::Throttles
    }
}

fn standing(minute: usize, capacity: f64) -> CapacityChange {
    CapacityChange { minute, capacity: PerSecond(capacity), trigger: Trigger::Start }
}

/// In the class that the table has today, whichever is being priced.
fn billed(scenario: &Scenario, demand: &Demand, trial: Arc<Trial>) -> Offer {
    let mut as_it_is = scenario.clone();
    as_it_is.table.class = scenario.table.current_class.unwrap_or(scenario.table.class);
    Offer::new(&as_it_is, demand, trial, None)
}
