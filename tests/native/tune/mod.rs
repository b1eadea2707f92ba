//! The search for the cheapest safe policy.

mod brute_force;
mod traces;

use std::cell::RefCell;

use dynamodb_capacity::calc::{
    Best, Bytes, Days, Direction, HiddenPeak, IndexKind, Percent, Period, Plan, Policy, Rate, Resource,
    Scenario, ShapeKind, Standing, ThrottleCause, Tuning, default_region, finish, plan, tune,
};
use traces::{recorded, trace};

fn tuned(plan: &Plan) -> Tuning {
    finish(tune(plan, &|_| {}))
}

fn best(scenario: &Scenario) -> Best {
    tuned(&plan(scenario)).best.unwrap()
}

/// The opening example with no ramp: ten times the traffic from 12:00 to 16:00.
fn sudden_peak() -> Scenario {
    let mut scenario = Scenario::new(default_region());
    for (direction, rate, kb) in [(Direction::Read, 500.0, 8.0), (Direction::Write, 100.0, 2.0)] {
        let operation = scenario.workload.first_mut(direction);
        operation.rate = Rate::new(rate, Period::Second);
        operation.peak = Some(Rate::new(10.0 * rate, Period::Second));
        operation.size = Bytes::kb(kb);
    }
    scenario.workload.shape.peak_hours = 4.0;
    scenario
}

/// The days and time of each scheduled action, and whether it raises the minimum.
fn timetable(policy: &Policy) -> Vec<(Days, usize, bool)> {
    policy.schedule.iter().map(|action| (action.days, action.minute, action.min > Some(policy.min))).collect()
}

#[test]
fn a_sudden_daily_peak_is_met_by_a_schedule_for_under_600_dollars() {
    let tuning = tuned(&plan(&sudden_peak()));
    assert_eq!((tuning.on_demand.0.round(), tuning.on_demand_wins, tuning.hold_out), (1232.0, false, None));
    let Best { candidate: point, standing, .. } = tuning.best.unwrap();
    assert_eq!((standing, point.throttled.0), (Standing::Safe, 0.0));
    assert!(point.cost.0 < 600.0, "{:?}", point.cost);
    assert_eq!(
        timetable(&point.policies[Resource::Table].write),
        [(Days::ALL, 710, true), (Days::ALL, 960, false)]
    );
}

#[test]
fn every_point_costs_in_the_plan_what_it_showed() {
    let mut indexed = sudden_peak();
    indexed.table.add_index(IndexKind::Global);
    indexed.policy.read.max = Some(5200);
    let mut tolerant = trace("spikes", 3, 1);
    tolerant.table.add_index(IndexKind::Global);
    tolerant.assumptions.accepted_throttling = Percent(0.5);
    for scenario in [indexed, tolerant] {
        let tuning = tuned(&plan(&scenario));
        let best = tuning.best.unwrap().candidate;
        assert!(
            best.holds
                && tuning.candidates.len() > 3
                && tuning.candidates.is_sorted_by_key(|point| point.cost)
        );
        assert_eq!(tuning.candidates.iter().find(|point| point.holds), Some(&best));
        for point in tuning.candidates {
            let mut applied = scenario.clone();
            point.apply(&mut applied);
            assert_eq!(applied.policy.read.max, scenario.policy.read.max);
            let offer = plan(&applied).offers.auto_scaling.clone();
            assert_eq!((offer.bill.throughput(), offer.total()), (point.cost, point.total));
            assert_eq!(offer.trial.throttled, point.throttled);
            applied.assumptions.delay += 2;
            assert_eq!(
                offer.trial.acceptable && plan(&applied).offers.auto_scaling.trial.acceptable,
                point.holds
            );
        }
    }
}

#[test]
fn schedules_keep_to_weekdays_across_midnight_and_allow_for_a_long_delay() {
    let mut scenario = sudden_peak();
    (scenario.workload.shape.kind, scenario.workload.shape.peak_start) = (ShapeKind::Office, 0);
    let sunday_to_thursday = Days(0b100_1111);
    assert_eq!(
        timetable(&best(&scenario).candidate.policies[Resource::Table].write),
        [(sunday_to_thursday, 1430, true), (Days::WEEKDAYS, 240, false)]
    );
    scenario.assumptions.delay = 20;
    assert_eq!(timetable(&best(&scenario).candidate.policies[Resource::Table].write)[0].1, 1440 - 25);
}

#[test]
fn a_weekly_job_is_scheduled_on_its_own_day() {
    let saturday_night = |minute: usize| minute / 1440 % 7 == 5 && (120..180).contains(&(minute % 1440));
    let rates: Vec<f64> =
        (0..21 * 1440).map(|minute| if saturday_night(minute) { 2e3 } else { 50.0 }).collect();
    let best = best(&recorded(&rates, &rates, 1));
    assert_eq!(best.standing, Standing::Safe);
    assert_eq!(
        timetable(&best.candidate.policies[Resource::Table].read),
        [(Days(1 << 5), 110, true), (Days(1 << 5), 180, false)]
    );
}

#[test]
fn on_demand_wins_a_one_off_sale() {
    let mut scenario = sudden_peak();
    scenario.workload.shape.kind = ShapeKind::Sale;
    scenario.workload.first_mut(Direction::Write).rate.count = 1.0;
    let tuning = tuned(&plan(&scenario));
    assert!(tuning.on_demand_wins);
    assert_eq!(tuning.best.unwrap().candidate.policies[Resource::Table].write.schedule, []);
}

#[test]
fn a_policy_that_fails_on_the_last_third_is_not_called_safe() {
    let mut rates = vec![100.0; 3 * 1440];
    rates[4000..4060].fill(1000.0);
    let tuning = tuned(&plan(&recorded(&rates, &rates, 1)));
    let (hold_out, best) = (tuning.hold_out.unwrap(), tuning.best.unwrap());
    assert!(hold_out.from == 2 * 1440 && !hold_out.passed && hold_out.throttled.0 > 1.0);
    assert_eq!((best.standing, best.candidate.holds), (Standing::Refitted, true));
}

#[test]
fn coarse_data_keeps_the_target_at_70() {
    let rates = vec![630.0; 3 * 1440];
    let cases = [
        (1, 90, Standing::Safe),
        (5, 70, Standing::Safe),
        (60, 70, Standing::Unproven(HiddenPeak::CoarseTrace)),
    ];
    for (period, target, standing) in cases {
        let tuning = tuned(&plan(&recorded(&rates, &rates, period)));
        assert_eq!(tuning.coarse, period > 1);
        assert_eq!(
            tuning.candidates.iter().map(|point| point.policies[Resource::Table].read.target).max(),
            Some(target)
        );
        assert_eq!(tuning.best.unwrap().standing, standing);
    }
}

#[test]
fn a_low_maximum_or_a_hot_key_is_named_as_the_obstacle() {
    let mut capped = sudden_peak();
    capped.policy.write.max = Some(1500);
    let mut hot = sudden_peak();
    hot.workload.hot_key = Percent(55.0);
    for (scenario, cause, on_demand_wins) in
        [(capped, ThrottleCause::Maximum, true), (hot, ThrottleCause::HotKey, false)]
    {
        let tuning = tuned(&plan(&scenario));
        let obstacle = tuning.best.unwrap_err();
        assert_eq!((obstacle.lane.direction, obstacle.cause), (Direction::Write, cause));
        assert_eq!(tuning.on_demand_wins, on_demand_wins);
    }
}

#[test]
fn the_largest_jump_is_what_capacity_and_burst_can_carry() {
    let rates = vec![900.0; 3 * 1440];
    let mut scenario = recorded(&rates, &vec![0.0; rates.len()], 1);
    scenario.policy.read.max = Some(10_000);
    let [jump] = best(&scenario).jumps[..] else { panic!("only reads have traffic") };
    // 1,000 units at a target of 90. New capacity takes 5 minutes, and the bucket doubles those.
    assert_eq!((jump.from.0, jump.without_burst, jump.with_burst), (900.0, 1.11, 2.22));
}

#[test]
fn progress_rises_to_one_even_with_next_to_no_traffic() {
    let brief = |minutes: usize| recorded(&vec![1e-9; minutes], &vec![0.0; minutes], 1);
    for scenario in [Scenario::new(default_region()), brief(1), brief(2), brief(61), trace("growth", 3, 1)] {
        let shares = RefCell::new(Vec::new());
        let tuning = finish(tune(&plan(&scenario), &|share| shares.borrow_mut().push(share)));
        assert!(tuning.best.unwrap().candidate.holds);
        assert!(shares.borrow().is_sorted() && shares.borrow().last() == Some(&1.0));
    }
}
