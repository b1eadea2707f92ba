//! The simulator knows why it throttled. The diagnosis must find the same cause from what CloudWatch would show.

use dynamodb_capacity::calc::{
    Cause, Demand, Playback, Policy, Rules, Setup, ThrottleCause, finish, simulate,
};
use fastrand::Rng;

use super::*;

const DAYS: u64 = 300;

/// Steady traffic with one dip, or one spike, in units a second.
fn traffic(rng: &mut Rng, usual: f64) -> Vec<f64> {
    let at = rng.usize(300..900);
    let factor = match rng.u8(..3) {
        0 => during(at - rng.usize(20..40)..at, 0.1, 1.0),
        _ => during(at..at + rng.usize(3..60), 2.0 + 6.0 * rng.f64(), 1.0),
    };
    (0..DAY).map(|minute| usual * factor(minute) * (0.95 + 0.1 * rng.f64())).collect()
}

/// The metrics of a day that throttled, with the policy that it ran under and the true cause.
fn throttled_day(rng: &mut Rng) -> Option<(Metrics, Live, ThrottleCause)> {
    let usual = f64::from(rng.u32(20..500));
    let asked = traffic(rng, usual);
    let max = if rng.bool() { (usual * (1.6 + 2.0 * rng.f64())) as u64 } else { 40_000 };
    let live = auto_scaling(1, max);
    let scenario = Metrics::over(DAY).used("Write", |minute| asked[minute]).scenario();
    let demand = finish(Demand::of(&scenario));
    let policy = |lane: Lane| live.policy().filter(|_| lane == WRITES).unwrap_or(Policy::fixed(1));
    let setup = Setup::AutoScaling(demand.loads.map(|lane, _| policy(lane)));
    let rules = Rules::of(&scenario);
    let run = simulate(&demand, &setup, &rules);
    let minutes = Vec::from_iter(Playback::new(&demand, &setup, &rules, &run, WRITES));
    let truth = run.worst_span()?.1.cause;
    let served = |minute: usize| minutes[minute].served.per_second().0;
    let events = (0..DAY).map(|minute| (minute, (60.0 * (asked[minute] - served(minute))).round()));
    let late = rng.usize(..=5);
    let metrics = Metrics::over(DAY)
        .used("Write", served)
        .capacity("Write", |minute| minutes[minute.saturating_sub(late)].capacity.0)
        .add("WriteThrottleEvents Sum", events.filter(|&(_, events)| events > 0.0));
    Some((metrics, live, truth))
}

fn agrees(scenario: &Scenario, truth: ThrottleCause) -> bool {
    matches!(
        (History::of(scenario).map(|history| history.worst().cause), truth),
        (Some(Cause::Maximum(_)), ThrottleCause::Maximum)
            | (Some(Cause::StillRising(_)), ThrottleCause::Lag)
            | (Some(Cause::JustLowered { .. }), ThrottleCause::ScaleIn)
    )
}

#[test]
fn the_diagnosis_finds_the_simulators_cause() {
    let mut days = 0;
    let mut by_metrics_alone = 0;
    let mut with_policy = 0;
    for (metrics, live, truth) in (0..DAYS).filter_map(|seed| throttled_day(&mut Rng::with_seed(seed))) {
        let mut scenario = metrics.scenario();
        days += 1;
        by_metrics_alone += usize::from(agrees(&scenario, truth));
        scenario.policy.write.live = live;
        with_policy += usize::from(agrees(&scenario, truth));
    }
    println!("Of {days} days, {with_policy} agree with the policy known, and {by_metrics_alone} without it.");
    assert!(days > 200 && with_policy * 100 >= days * 95 && by_metrics_alone * 100 >= days * 85);
}
