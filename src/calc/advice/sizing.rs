//! The capacity and policy that a demand gets where the user has set none.

use crate::calc::cost::offer::accepted_units;
use crate::calc::lane::{Pair, PerLane};
use crate::calc::limits::TABLE_QUOTA;
use crate::calc::pause::pause;
use crate::calc::quantity::{PerMinute, round_up};
use crate::calc::simulate::rules::{Rules, capacity_for};
use crate::calc::simulate::run::Run;
use crate::calc::simulate::simulate;
use crate::calc::table::policy::{OnDemand, Policy, PolicySettings, Setup};
use crate::calc::table::scenario::Scenario;
use crate::calc::traffic::demand::Demand;
use crate::calc::traffic::load::Load;

/// AWS advises 70 (DG/provisioned-capacity-mode). The others are tried in turn if that throttles.
pub const DEFAULT_TARGETS: [u64; 4] = [70, 60, 50, 40];

fn each_lane<T>(
    scenario: &Scenario,
    demand: &Demand,
    make: impl Fn(&PolicySettings, &Load) -> T,
) -> PerLane<T> {
    let resources = scenario.policies().zip(demand.loads.pairs());
    resources
        .map(|(scaling, load)| Pair::from_fn(|direction| make(&scaling[direction], &load[direction])))
        .collect()
}

pub fn on_demand(scenario: &Scenario) -> Setup {
    let limits = |scaling: &Pair<PolicySettings>| {
        Pair::from_fn(|direction| OnDemand {
            previous_peak: scenario.workload.previous_peak[direction],
            warm: scaling[direction].warm,
            max: scaling[direction].on_demand_max,
        })
    };
    Setup::OnDemand(scenario.policies().map(limits).collect())
}

pub fn fixed_capacity(scenario: &Scenario, demand: &Demand) -> PerLane<u64> {
    each_lane(scenario, demand, |scaling, load| {
        let sized = round_up(load.peak.per_second().0 * (1.0 + scenario.assumptions.headroom.fraction()));
        scaling.fixed.unwrap_or(sized as u64).max(1)
    })
}

/// The minimum suits a quiet minute, and the maximum twice the busiest. Each gives way to the user's.
pub fn policy(scaling: &PolicySettings, load: &Load, default_target: u64) -> Policy {
    let target = scaling.target.unwrap_or(default_target);
    let size = |units: PerMinute| (capacity_for(units, target).0 as u64).max(1);
    let maximums = scaling.schedule.iter().filter_map(|action| action.max).chain(scaling.max);
    let min = scaling.min.unwrap_or_else(|| maximums.fold(size(load.quiet), u64::min));
    // With no traffic to size on, a maximum of 1 would cap whatever came. AWS's console suggests the quota.
    let sized_max = if load.peak.0 > 0.0 { size(load.peak * 2.0) } else { TABLE_QUOTA as u64 };
    let minimums = scaling.schedule.iter().filter_map(|action| action.min);
    Policy {
        target,
        min,
        max: scaling.max.unwrap_or_else(|| minimums.fold(sized_max, u64::max)).max(min),
        scale_in_cooldown: scaling.scale_in_cooldown,
        scale_out_cooldown: scaling.scale_out_cooldown,
        schedule: scaling.schedule.iter().map(|action| action.under(min)).collect(),
    }
}

pub fn default_policies(scenario: &Scenario, demand: &Demand, default_target: u64) -> PerLane<Policy> {
    each_lane(scenario, demand, |scaling, load| policy(scaling, load, default_target))
}

/// Auto scaling at the first default target that throttles acceptably, else at the first.
pub async fn auto_scaling(scenario: &Scenario, demand: &Demand) -> (Setup, Run) {
    let accepted = accepted_units(scenario, demand);
    let rules = Rules::of(scenario);
    let setup = Setup::AutoScaling(default_policies(scenario, demand, DEFAULT_TARGETS[0]));
    let run = simulate(demand, &setup, &rules);
    for &target in &DEFAULT_TARGETS[1..] {
        let lower = Setup::AutoScaling(default_policies(scenario, demand, target));
        if run.throttled() <= accepted || lower == setup {
            break;
        }
        pause().await;
        let lower_run = simulate(demand, &lower, &Rules { give_up_above: accepted, ..rules });
        if lower_run.throttled() <= accepted {
            return (lower, lower_run);
        }
    }
    (setup, run)
}
