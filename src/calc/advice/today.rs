//! What the table costs as it is set up now, where imported files say how that is.

use std::sync::Arc;

use crate::calc::cost::bill::Provisioned;
use crate::calc::cost::mode::Mode;
use crate::calc::cost::offer::{Offer, Trial};
use crate::calc::history::capacity::recorded_capacity;
use crate::calc::history::record::{History, recorded_throttling};
use crate::calc::lane::{Lane, PerLane};
use crate::calc::simulate::run::{CapacityChange, Usage};
use crate::calc::simulate::safety::{Replays, Safety};
use crate::calc::table::definition::Current;
use crate::calc::table::policy::{Live, OnDemand, Policy, Setup};
use crate::calc::table::scenario::Scenario;
use crate::calc::traffic::demand::Demand;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TodayBasis {
    OnDemand,
    /// The capacity in a table description, taken to stand all month.
    Described,
    /// The table's own auto scaling, simulated.
    Replayed,
    /// The capacity that the trace recorded.
    Recorded,
    /// The same, times the trace's scale.
    Scaled,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Today {
    pub basis: TodayBasis,
    /// Its bill is for the recorded capacity, where there is one, and its run is of today's settings.
    pub offer: Offer,
    /// False where the capacity moves, and no file gave the policy that moves it.
    pub is_setup_known: bool,
    /// Its setup is not known, and no record shows how it does on this traffic.
    pub is_untested: bool,
    /// It does not throttle, or only for a hot key, so leaving it alone is a choice.
    pub carries_the_traffic: bool,
    /// The capacity that is billed, where that is not the simulated one.
    pub(super) billed: PerLane<Option<Vec<CapacityChange>>>,
    /// The demand without what was throttled, which on-demand did not charge for.
    served: Demand,
}

/// Today's settings, and the capacity that is billed where that is not the simulated one.
struct Standing {
    basis: TodayBasis,
    mode: Mode,
    setup: Setup,
    billed: PerLane<Option<Vec<CapacityChange>>>,
    is_known: bool,
}

impl Today {
    /// `None` unless the capacity of every lane with traffic is known.
    pub async fn of(scenario: &Scenario, replays: &Replays, history: Option<&History>) -> Option<Self> {
        let demand = &replays.plain.demand;
        let standing = match scenario.table.current {
            Some(Current::OnDemand) => on_demand(scenario, demand),
            _ => provisioned(scenario, demand)?,
        };
        let Standing { basis, mode, setup, billed, is_known } = standing;
        let mut trial = Trial::new(scenario, replays, mode, setup).await;
        if trial.hours.is_some() {
            let usage = billed.map(|lane, changes| Usage {
                changes: changes.as_ref().unwrap_or(&trial.run.lane(lane).changes).clone(),
                ..Usage::default()
            });
            trial.hours = Some(Provisioned::new(scenario, demand, &usage, mode == Mode::AutoScaling));
        }
        let scale = scenario.trace_factor();
        // What was recorded counts for more than the model does, while the traffic is the one that was recorded.
        let is_as_recorded = scale == 1.0 && recorded_throttling(scenario).is_some();
        let was_short = history.is_some_and(History::is_curable);
        let carries_the_traffic = if was_short && scale >= 1.0 {
            false
        } else if is_known {
            is_as_recorded || trial.safety != Safety::Throttles
        } else {
            // Nothing says that an unknown policy could follow more traffic, or that less would end its throttling.
            !was_short && scale <= 1.0
        };
        let is_untested = !is_known && !is_as_recorded;
        let mut served = demand.clone();
        for lane in demand.lanes() {
            served.loads[lane].total -= history.map_or(0.0, |history| history.lost_units(lane).0);
        }
        let offer = bill(scenario, &served, Arc::new(trial));
        Some(Self {
            basis,
            offer,
            is_setup_known: is_known,
            is_untested,
            carries_the_traffic,
            billed,
            served,
        })
    }

    /// The same run, billed for a scenario that differs only in its prices.
    pub fn repriced(&self, scenario: &Scenario) -> Self {
        Self { offer: bill(scenario, &self.served, self.offer.trial.clone()), ..self.clone() }
    }
}

fn on_demand(scenario: &Scenario, demand: &Demand) -> Standing {
    let limits = demand.loads.map(|lane, _| {
        let Live { warm, on_demand_max: max, .. } = scenario.live(lane);
        OnDemand { previous_peak: scenario.previous_peak(lane.direction), warm, max }
    });
    let billed = demand.loads.map(|_, _| None);
    Standing {
        basis: TodayBasis::OnDemand,
        mode: Mode::OnDemand,
        setup: Setup::OnDemand(limits),
        billed,
        is_known: true,
    }
}

fn provisioned(scenario: &Scenario, demand: &Demand) -> Option<Standing> {
    let recorded = demand.loads.map(|lane, _| recorded_capacity(scenario, lane));
    let policy = |lane: Lane| scenario.live(lane).policy();
    let is_scaled = demand.lanes().any(|lane| policy(lane).is_some());
    let scale = scenario.trace_factor();
    let moves = |lane: Lane| recorded[lane].as_ref().is_some_and(|changes| changes.len() > 1);
    let basis = match scenario.table.current {
        _ if is_scaled && scale != 1.0 => TodayBasis::Replayed,
        _ if scale != 1.0 && demand.lanes().any(moves) => TodayBasis::Scaled,
        _ if demand.lanes().any(|lane| recorded[lane].is_some()) => TodayBasis::Recorded,
        Some(_) if is_scaled && demand.total() > 0.0 => TodayBasis::Replayed,
        Some(_) => TodayBasis::Described,
        None => return None,
    };
    let mut capacity: PerLane<u64> = demand.loads.map(|_, _| 1);
    for lane in demand.lanes() {
        let latest =
            recorded[lane].as_ref().and_then(|changes| changes.last()).map(|change| change.capacity.0 as u64);
        let idle = (demand.load(lane).total == 0.0).then_some(1);
        capacity[lane] = scenario.live(lane).capacity.or(latest).or(idle)?;
    }
    let is_known = demand.lanes().all(|lane| !moves(lane) || policy(lane).is_some());
    let (mode, setup) = if is_scaled || !is_known {
        (
            Mode::AutoScaling,
            Setup::AutoScaling(capacity.map(|lane, &units| policy(lane).unwrap_or(Policy::fixed(units)))),
        )
    } else {
        (Mode::Fixed, Setup::Fixed(capacity.clone()))
    };
    let billed = recorded.map(|lane, changes| match changes {
        // A policy cannot be replayed on traffic that nobody gave, so there the described capacity stands.
        None if !demand.has_evidence(scenario, lane) => {
            Some(vec![CapacityChange::standing(0, capacity[lane] as f64)])
        }
        Some(_) if scenario.lane_factor(lane) != 1.0 && policy(lane).is_some() => None,
        // Whatever moved this capacity would follow scaled traffic too.
        Some(changes) if moves(lane) => Some(
            changes
                .iter()
                .map(|change| {
                    CapacityChange::standing(change.minute, change.capacity.0 * scenario.lane_factor(lane))
                })
                .collect(),
        ),
        changes => changes.clone(),
    });
    Some(Standing { basis, mode, setup, billed, is_known })
}

/// In the class that the table has today, whichever is being priced.
fn bill(scenario: &Scenario, demand: &Demand, trial: Arc<Trial>) -> Offer {
    let mut as_it_is = scenario.clone();
    as_it_is.table.class = scenario.table.current_class.unwrap_or(scenario.table.class);
    Offer::new(&as_it_is, demand, trial, None)
}
