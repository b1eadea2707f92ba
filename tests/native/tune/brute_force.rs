//! The tuner against every even target by 48 minimums, with no shortcut.

use dynamodb_capacity::calc::{
    Demand, IndexKind, Load, Pair, PerLane, Percent, Plan, Policy, PolicySettings, Rules, Setup, Trial,
    accepted_units, plan, policy, simulate,
};

use super::traces::{KINDS, trace};
use super::tuned;

/// `None` unless the policies hold, with scaling two minutes slower too.
fn safe_cost(plan: &Plan, seen: &Demand, policies: PerLane<Policy>) -> Option<f64> {
    let setup = Setup::AutoScaling(policies);
    let give_up_above = accepted_units(&plan.scenario, seen);
    let run = |delay| {
        let run = simulate(seen, &setup, &Rules { delay, give_up_above, ..Rules::of(&plan.scenario) });
        (run.throttled() <= give_up_above).then_some(run)
    };
    let usual = run(5).and_then(|_| run(3))?;
    Some(Trial::new(&plan.scenario, seen, setup, usual).bill(&plan.scenario, seen, None).throughput().0)
}

fn brute_force(plan: &Plan, seen: &Demand) -> f64 {
    let grid = (20..=90).step_by(2).flat_map(|target| (0..48).map(move |row| (target, row)));
    let costs = grid.filter_map(|(target, row)| {
        let policy = |seen: &Load, whole: &Load| {
            let min = (seen.peak.per_second().0 * 0.9f64.powi(row)).ceil().max(1.0) as u64;
            policy(&PolicySettings { min: Some(min), ..PolicySettings::default() }, whole, target)
        };
        let loads = seen.loads.pairs().zip(plan.demand.loads.pairs());
        safe_cost(
            plan,
            seen,
            loads.map(|(seen, whole)| Pair::from_fn(|to| policy(&seen[to], &whole[to]))).collect(),
        )
    });
    costs.fold(f64::INFINITY, f64::min)
}

/// The tuner's cost over brute force's, on the minutes that its answer was tuned on.
fn ratio(plan: &Plan) -> f64 {
    let tuning = tuned(plan);
    let hold_out = tuning.hold_out.unwrap();
    let minutes = if hold_out.passed { hold_out.from } else { plan.demand.minutes() };
    let cut = |whole: &Pair<Load>| Pair::from_fn(|direction| whole[direction].first(minutes));
    let seen = Demand { start: plan.demand.start, loads: plan.demand.loads.pairs().map(cut).collect() };
    safe_cost(plan, &seen, tuning.best.unwrap().candidate.policies).unwrap() / brute_force(plan, &seen)
}

#[test]
fn ten_varied_traces_are_repeatable_and_within_one_percent() {
    for kind in KINDS {
        let plan = plan(&trace(kind, 6, 1));
        assert_eq!(tuned(&plan), tuned(&plan), "{kind}");
        let ratio = ratio(&plan);
        assert!(ratio <= 1.01, "{kind}: {ratio}");
    }
}

#[test]
fn so_it_is_with_some_throttling_accepted_or_no_burst() {
    for (kind, accepted, burst) in [("spikes", 1.0, true), ("waves", 0.1, true), ("wander", 0.0, false)] {
        let mut scenario = trace(kind, 3, 2);
        (scenario.assumptions.accepted_throttling, scenario.assumptions.burst) = (Percent(accepted), burst);
        let ratio = ratio(&plan(&scenario));
        assert!(ratio <= 1.01, "{kind}: {ratio}");
    }
}

#[test]
fn so_it_is_when_a_gsi_shares_the_accepted_throttling() {
    for (kind, accepted) in [("spikes", 1.0), ("batch", 5.0), ("waves", 0.5)] {
        let mut scenario = trace(kind, 2, 3);
        (scenario.assumptions.accepted_throttling, scenario.assumptions.burst) = (Percent(accepted), false);
        scenario.table.add_index(IndexKind::Global);
        let ratio = ratio(&plan(&scenario));
        assert!(ratio <= 1.01, "{kind}: {ratio}");
    }
}
