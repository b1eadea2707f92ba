//! The search against every cell of its grid, with no shortcut.

use dynamodb_capacity::calc::{
    Demand, Direction, Lane, Pair, PerLane, Percent, Plan, Playback, Policy, PolicySettings, Rules, Scenario,
    Setup, finish, plan, policy, simulate,
};

use super::study::pattern;
use super::traces::{KINDS, trace};
use super::{planned, tuned};
use crate::generate::rounds;

const WRITES: Lane = Lane::table(Direction::Write);

/// WCU-hours, with each hour at its highest capacity.
fn unit_hours(demand: &Demand, setup: &Setup, rules: Rules) -> f64 {
    let run = simulate(demand, setup, &rules);
    let minutes = Vec::from_iter(Playback::new(demand, setup, &rules, &run, WRITES));
    minutes.chunks(60).map(|hour| hour.iter().map(|minute| minute.capacity.0).fold(0.0, f64::max)).sum()
}

/// The tuned policy's cost over the cheapest safe one's, for a scenario with writes alone and no schedule.
fn ratio(plan: &Plan) -> f64 {
    let harder = finish(plan.demand.harder(Percent(20.0), plan.scenario.workload.trace.is_some()));
    let rules = Rules::of(&plan.scenario);
    let holds = |demand: &Demand, setup: &Setup, delay: usize| {
        let give_up_above = plan.scenario.assumptions.accepted_throttling.of(demand.total());
        simulate(demand, setup, &Rules { delay, give_up_above, ..rules }).throttled() <= give_up_above
    };
    let safe_cost = |setup: &Setup| {
        (holds(&harder, setup, 5) && holds(&plan.demand, setup, 3))
            .then(|| unit_hours(&plan.demand, setup, rules))
    };
    let grid = (20..=80).step_by(5).flat_map(|target| (0..70).map(move |row| (target, row)));
    let costs = grid.filter_map(|(target, row)| {
        let min = (harder.load(WRITES).peak.per_second().0 * 0.9f64.powi(row)).ceil() as u64;
        let write = policy(
            &PolicySettings { min: Some(min), ..Default::default() },
            plan.demand.load(WRITES),
            target,
        );
        safe_cost(&Setup::AutoScaling(PerLane::table_alone(Pair { read: Policy::fixed(1), write })))
    });
    safe_cost(&tuned(plan).trial.setup).expect("the tuned policy is safe")
        / costs.fold(f64::INFINITY, f64::min)
}

fn writes_alone(kind: &str, seed: u64) -> Scenario {
    let mut scenario = trace(kind, 6, seed);
    let mut recorded = (*scenario.workload.trace.take().unwrap()).clone();
    recorded.series.retain(|series| series.direction == Direction::Write);
    scenario.workload.trace = Some(recorded.into());
    scenario
}

#[test]
fn ten_kinds_of_trace_are_within_three_percent() {
    let ratios =
        rounds(1).flat_map(|seed| KINDS.map(|kind| (ratio(&plan(&writes_alone(kind, seed))), kind, seed)));
    let worst = ratios.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
    println!("traces: {worst:?}");
    assert!(worst.0 <= 1.03, "{worst:?}");
}

#[test]
fn so_are_patterns() {
    let link = |seed| {
        let link = pattern(40_000 + seed, 0, 1.0).replace("shape=sale", "shape=daily");
        format!("{}&schedule=no", &link[link.find("writes=").unwrap()..])
    };
    let worst = rounds(8)
        .map(|seed| (ratio(&planned(&link(seed))), link(seed)))
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .unwrap();
    println!("patterns: {worst:?}");
    assert!(worst.0 <= 1.03, "{worst:?}");
}

#[test]
fn so_it_is_with_some_throttling_accepted_or_no_burst() {
    for (kind, accepted, burst) in [("spikes", 1.0, true), ("waves", 0.1, true), ("wander", 0.0, false)] {
        let mut scenario = writes_alone(kind, 2);
        (scenario.assumptions.accepted_throttling, scenario.assumptions.burst) = (Percent(accepted), burst);
        let ratio = ratio(&plan(&scenario));
        assert!(ratio <= 1.03, "{kind}: {ratio}");
    }
}
