//! How near the model comes to what a real table's auto scaling did.

use super::capacity::recorded_capacity;
use crate::calc::lane::Lane;
use crate::calc::quantity::{Percent, round_up};
use crate::calc::simulate::rules::Rules;
use crate::calc::simulate::run::{CapacityChange, Run};
use crate::calc::simulate::simulate_in_slices;
use crate::calc::table::policy::{Policy, Setup};
use crate::calc::table::scenario::Scenario;
use crate::calc::traffic::demand::Demand;

/// Further apart than this, the model does not fit the table.
pub const POOR_FIT: Percent = Percent(15.0);

/// How far today's policy, replayed, is from the recorded capacity-hours, over the lanes that have both.
/// The lanes' differences are added without their signs, so that too many reads cannot hide too few writes.
/// `known` is a replay that has been made already, and is used if it is of the same policies.
pub async fn model_fit(
    scenario: &Scenario,
    demand: &Demand,
    known: Option<(&Setup, &Run)>,
) -> Option<Percent> {
    if scenario.trace_factor() != 1.0 {
        return None;
    }
    let today = |lane: Lane| scenario.policy_of(lane)?.live.policy();
    let comparable = demand.lanes().filter(|&lane| today(lane).is_some() && !scenario.trace_lacks(lane));
    let recorded: Vec<(Lane, f64)> = comparable
        .filter_map(|lane| Some((lane, unit_minutes(&recorded_capacity(scenario, lane)?, demand))))
        .collect();
    if recorded.is_empty() {
        return None;
    }
    // A lane with no known policy gets all that it needs, so that it holds no other back.
    let policies = demand.loads.map(|lane, load| {
        today(lane).unwrap_or_else(|| Policy::fixed(round_up(load.peak.per_second().0) as u64 + 1))
    });
    let setup = Setup::AutoScaling(policies);
    let run = match known {
        Some((known, run)) if *known == setup => run,
        _ => &simulate_in_slices(demand, &setup, &Rules::of(scenario)).await,
    };
    let apart =
        recorded.iter().map(|&(lane, real)| (unit_minutes(&run.lane(lane).changes, demand) - real).abs());
    Some(Percent::share(apart.sum(), recorded.iter().map(|(_, real)| real).sum()))
}

fn unit_minutes(changes: &[CapacityChange], demand: &Demand) -> f64 {
    let ends = changes.iter().skip(1).map(|next| next.minute).chain([demand.minutes()]);
    changes.iter().zip(ends).map(|(change, end)| change.capacity.0 * (end - change.minute) as f64).sum()
}
