//! Today's policy, replayed against the recorded capacity.

use dynamodb_capacity::calc::{Demand, finish, model_fit, plan};

use super::*;

fn fit(scenario: &Scenario) -> Option<f64> {
    let replayed = finish(model_fit(scenario, &finish(Demand::of(scenario)), None));
    assert_eq!(plan(scenario).model_fit, replayed);
    replayed.map(|apart| apart.0)
}

/// At a target of 70%, the model holds 100 units for these 70 a second.
fn steady(reads: f64, writes: f64) -> Scenario {
    let traffic = Metrics::over(DAY).used("Read", |_| 70.0).used("Write", |_| 70.0);
    let mut scenario = traffic.capacity("Read", |_| reads).capacity("Write", |_| writes).scenario();
    scenario.policy.read.live = auto_scaling(1, 1000);
    scenario.policy.write.live = auto_scaling(1, 1000);
    scenario
}

#[test]
fn the_fit_is_the_share_of_the_recorded_capacity_hours_that_the_model_misses() {
    assert_eq!(fit(&steady(100.0, 100.0)), Some(0.0));
    assert_eq!(fit(&steady(125.0, 125.0)), Some(20.0));
    assert_eq!(fit(&steady(80.0, 120.0)), Some(20.0), "errors do not cancel");
    // The incident adds 100 units for under an hour to 336 hours of 100.
    assert!(fit(&fortnight()).unwrap() < 0.3);
}

#[test]
fn only_lanes_with_a_policy_and_a_record_are_compared() {
    let mut scenario = steady(500.0, 80.0);
    scenario.policy.read.live = Live::default();
    assert_eq!(fit(&scenario), Some(25.0));
    scenario.policy.write.live = Live::default();
    assert_eq!(fit(&scenario), None);
    let mut unrecorded = Metrics::over(60).used("Write", |_| 70.0).scenario();
    unrecorded.policy.write.live = auto_scaling(1, 1000);
    assert_eq!(fit(&unrecorded), None);
}

#[test]
fn scaled_traffic_has_no_record_to_compare_with() {
    let mut scenario = steady(100.0, 100.0);
    scenario.workload.trace_scale = 2.0;
    assert_eq!(fit(&scenario), None);
}
