//! The capacity and policy that a demand gets where the user has set none.

use super::verdict::hidden_peak;
use crate::calc::cost::mode::Mode;
use crate::calc::lane::{Lane, Pair, PerLane};
use crate::calc::limits::TABLE_QUOTA;
use crate::calc::pause::pause;
use crate::calc::quantity::PerMinute;
use crate::calc::simulate::floor::Floor;
use crate::calc::simulate::rules::capacity_for;
use crate::calc::simulate::run::{Run, ThrottleCause};
use crate::calc::simulate::safety::Replays;
use crate::calc::table::policy::{OnDemand, Policy, PolicySettings, Setup};
use crate::calc::table::scenario::Scenario;
use crate::calc::traffic::demand::Demand;
use crate::calc::traffic::load::Load;

/// AWS advises 70 (DG/provisioned-capacity-mode). The others are tried in turn if that throttles.
pub const DEFAULT_TARGETS: [u64; 4] = [70, 60, 50, 40];

/// The default maximum is this many times the peak's capacity: it guards against a runaway, and must not stop growth.
const ROOM_TO_GROW: u64 = 10;

fn each_lane<T>(scenario: &Scenario, make: impl Fn(Lane, &PolicySettings) -> T) -> PerLane<T> {
    let resources = scenario.table.resources().zip(scenario.policies());
    resources
        .map(|(resource, settings)| {
            Pair::from_fn(|direction| make(resource.lane(direction), &settings[direction]))
        })
        .collect()
}

pub fn on_demand(scenario: &Scenario) -> PerLane<OnDemand> {
    each_lane(scenario, |lane, settings| OnDemand {
        previous_peak: scenario.previous_peak(lane.direction),
        warm: settings.warm,
        max: settings.on_demand_max,
    })
}

/// On-demand with each limit that throttles raised to the harder replay's peak. `None` if none throttles.
pub async fn with_limits_raised(scenario: &Scenario, replays: &Replays) -> Option<(Mode, PerLane<OnDemand>)> {
    let as_it_is = on_demand(scenario);
    let harder = &replays.harder.demand;
    let mut raised = as_it_is.clone();
    let mut mode = Mode::HigherMaximum;
    // One limit hides the next, on its own lane and on those whose writes it holds back.
    loop {
        let before = raised.clone();
        let setup = Setup::OnDemand(before.clone());
        let runs = [replays.plain.run(&setup).await, replays.harder.run(&setup).await];
        for lane in harder.lanes() {
            let spans = || runs.iter().flat_map(|run| &run.lane(lane).throttled_spans);
            let peak = Some(harder.peak_units(lane) as u64);
            if spans().any(|span| span.cause == ThrottleCause::OnDemandCeiling) {
                raised[lane].warm = peak;
                mode = Mode::PreWarmed;
            }
            let floor = Floor::on(&replays.floors, lane);
            let is_under_floor = before[lane].max.is_some_and(|max| Some(max) < floor);
            if is_under_floor || spans().any(|span| span.cause == ThrottleCause::OnDemandMaximum) {
                // Where the peak is hidden, no figure is known to be high enough.
                raised[lane].max = peak.max(floor).filter(|_| hidden_peak(scenario).is_none());
            }
        }
        if raised == before {
            return (raised != as_it_is).then_some((mode, raised));
        }
    }
}

/// The user's, or else enough for the highest minute of the harder replay.
pub fn fixed_capacity(scenario: &Scenario, harder: &Demand) -> PerLane<u64> {
    each_lane(scenario, |lane, settings| settings.fixed.unwrap_or(harder.peak_units(lane) as u64).max(1))
}

/// The default minimum suits a quiet minute. Each default gives way to the user's bounds.
pub fn policy(settings: &PolicySettings, load: &Load, default_target: u64) -> Policy {
    let target = settings.target.unwrap_or(default_target);
    let size = |units: PerMinute| (capacity_for(units, target).0 as u64).max(1);
    let maximums = settings.schedule.iter().filter_map(|action| action.max).chain(settings.max);
    let min = settings.min.unwrap_or_else(|| maximums.fold(size(load.quiet), u64::min));
    let quota = TABLE_QUOTA as u64;
    // With no traffic to size on, a maximum of 10 would cap whatever came. AWS's console suggests the quota.
    let roomy =
        if load.peak.0 > 0.0 { size(load.peak).saturating_mul(ROOM_TO_GROW).min(quota) } else { quota };
    let minimums = settings.schedule.iter().filter_map(|action| action.min);
    Policy {
        target,
        min,
        max: settings.max.unwrap_or_else(|| minimums.fold(roomy.max(size(load.peak)), u64::max)).max(min),
        scale_in_cooldown: settings.scale_in_cooldown,
        scale_out_cooldown: settings.scale_out_cooldown,
        schedule: settings.schedule.iter().map(|action| action.under(min)).collect(),
    }
}

pub fn default_policies(scenario: &Scenario, demand: &Demand, default_target: u64) -> PerLane<Policy> {
    each_lane(scenario, |lane, settings| policy(settings, demand.load(lane), default_target))
}

/// The user's auto scaling. A lane with no target gets the first default at which it holds, or else the first.
pub async fn auto_scaling(scenario: &Scenario, replays: &Replays) -> (Setup, Run) {
    let plain = &replays.plain;
    let mut policies = default_policies(scenario, &plain.demand, DEFAULT_TARGETS[0]);
    let usual = Setup::AutoScaling(policies.clone());
    let run = plain.run_while_tolerated(&usual).await;
    if plain.accepts(&run) {
        return (usual, run);
    }
    // That run stopped early, and a lane that holds others back would hide their shortfall. So each is tried alone.
    for lane in plain.demand.lanes() {
        let Some(settings) = scenario.policy_of(lane).filter(|own| own.target.is_none()) else { continue };
        pause().await;
        let alone = plain.alone(lane, scenario.assumptions.accepted_throttling);
        let at = |target: u64| policy(settings, plain.demand.load(lane), target);
        if let Some(holding) = DEFAULT_TARGETS.into_iter().map(at).find(|policy| alone.run(policy).is_ok()) {
            policies[lane] = holding;
        }
    }
    let setup = Setup::AutoScaling(policies);
    let run = plain.run(&setup).await;
    (setup, run)
}
