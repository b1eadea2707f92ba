//! The search for the cheapest safe policy, and the simulation's rules that it rests on.

use dynamodb_capacity::calc::{
    Days, Direction, IndexKind, Lane, Margin, Mode, Percent, Plan, Planner, Policy, RaisedMaximum, Resource,
    ThrottleCause, finish, plan,
};
use dynamodb_capacity::link::settings;
use dynamodb_capacity::text;

use super::traces::{recorded, trace};
use super::{BASE, planned, policies, tuned};
use crate::generate::{key, scenario};
use crate::import::{applied, fault};

const READS: Lane = Lane::table(Direction::Read);
const WRITES: Lane = Lane::table(Direction::Write);

/// The days and time of each scheduled action, and whether it raises the minimum.
fn timetable(policy: &Policy) -> Vec<(Days, usize, bool)> {
    policy.schedule.iter().map(|action| (action.days, action.minute, action.min > Some(policy.min))).collect()
}

fn write_timetable(link: &str) -> Vec<(Days, usize, bool)> {
    timetable(&policies(tuned(&planned(link)))[WRITES])
}

#[test]
fn schedules_keep_to_weekdays_across_midnight_and_allow_for_a_long_delay() {
    assert_eq!(write_timetable(BASE), [(Days::ALL, 710, true), (Days::ALL, 960, false)]);
    let office = format!("{BASE}&shape=office&peak-start=00:00");
    let sunday_to_thursday = Days(0b100_1111);
    assert_eq!(write_timetable(&office), [(sunday_to_thursday, 1430, true), (Days::WEEKDAYS, 240, false)]);
    assert_eq!(write_timetable(&format!("{office}&delay=20"))[0].1, 1440 - 25);
}

#[test]
fn capacity_comes_all_the_way_down_after_a_ramp() {
    // At a target of 80%, the three clock hours that the peak touches need 3,750 WCU and the other 21 need 1,500.
    let most = (3.0 * 3750.0 + 21.0 * 1500.0) / 24.0 * 730.0 * 0.00065;
    for peak in [2850, 2900, 2950, 3000] {
        let plan = planned(&format!("writes=1200&peak-writes={peak}&ramp=30&peak-start=04:00"));
        assert!(plan.winner().bill.throughput().0 < most + 1.0, "{peak}: {:?}", plan.winner().total());
    }
}

#[test]
fn a_weekly_job_is_scheduled_on_its_own_day() {
    let saturday_night = |minute: usize| minute / 1440 % 7 == 5 && (120..180).contains(&(minute % 1440));
    let rates: Vec<f64> =
        (0..21 * 1440).map(|minute| if saturday_night(minute) { 2e3 } else { 50.0 }).collect();
    let plan = plan(&recorded(&rates, &rates, 1));
    assert_eq!(
        timetable(&policies(tuned(&plan))[READS]),
        [(Days(1 << 5), 110, true), (Days(1 << 5), 180, false)]
    );
}

#[test]
fn the_target_is_at_most_80_or_70_on_coarse_data() {
    let rates = vec![630.0; 3 * 1440];
    let target = |period| policies(tuned(&plan(&recorded(&rates, &rates, period))))[READS].target;
    assert_eq!([1, 5, 60].map(target), [80, 70, 70]);
}

#[test]
fn it_is_no_dearer_than_the_users_own_safe_schedule() {
    let fridays = |lane: &str, high: u64, low: u64| {
        format!(
            "&{lane}-action1=11:45&{lane}-action1-days=fri&{lane}-action1-min={high}\
             &{lane}-action2=14:00&{lane}-action2-days=fri&{lane}-action2-min={low}"
        )
    };
    let sale = "reads=100&peak-reads=8000&read-size=4KB&writes=20&peak-writes=3000&shape=sale&peak-hours=2";
    let own = "&read-min=600&read-max=10000&read-action1=11:45&read-action1-min=6000&read-action1-max=10000\
               &read-action2=16:00&read-action2-min=600&read-action2-max=1500&write-min=2000";
    let weekly = [sale, &fridays("write", 3000, 29), &fridays("read", 4000, 72)].concat();
    for link in [format!("{weekly}&schedule=no"), weekly, format!("{BASE}{own}")] {
        let plan = planned(&link);
        let own = plan.offer(Mode::AutoScaling).unwrap();
        assert!(
            own.trial.is_safe() && tuned(&plan).trial.is_safe() && tuned(&plan).total() <= own.total(),
            "{link}"
        );
        assert_eq!(plan.tuning.raised, []);
        let rows = crate::words(&text::tuning::comparison(&plan, own, tuned(&plan)).concat()).concat();
        assert!(!rows.contains("minimum 0"), "{rows}");
    }
}

#[test]
fn a_maximum_is_kept_unless_it_is_what_throttles() {
    // The peak is 20 RCU, and 24 with headroom. At 80% it takes 25, and the default maximum is ten times that.
    let plan = planned("peak-reads=40&peak-hours=0.25&read-min=1&read-max=10");
    assert_eq!(plan.tuning.raised, [RaisedMaximum { lane: READS, from: 10, to: 250, needed: 24 }]);
    assert!(tuned(&plan).trial.is_safe());
    let enough = planned("peak-reads=40&peak-hours=0.25&read-max=24");
    assert_eq!((policies(tuned(&enough))[READS].max, enough.tuning.raised.len()), (24, 0));
}

#[test]
fn the_default_maximum_leaves_room_to_grow_within_the_quota() {
    let max = |writes: u64| {
        policies(planned(&format!("writes={writes}")).offer(Mode::AutoScaling).unwrap())[WRITES].max
    };
    assert_eq!([70, 7000, 35_000].map(max), [1000, 40_000, 50_000]);
}

#[test]
fn after_it_is_applied_a_higher_minimum_has_its_effect() {
    let first = planned(BASE);
    let mut edited = first.scenario.clone();
    tuned(&first).trial.setup.pin(&mut edited, &first.known_lanes());
    settings::set(&mut edited, key("write-min"), "900").unwrap();
    let second = plan(&edited);
    let changes = &second.offer(Mode::AutoScaling).unwrap().trial.run.lane(WRITES).changes;
    assert_eq!(changes.iter().map(|change| change.capacity.0).fold(f64::INFINITY, f64::min), 900.0);
}

#[test]
fn an_earlier_search_changes_only_the_speed() {
    let earlier = planned(&format!("{BASE}&gsi1=abc"));
    for change in [
        "read-max=9000",
        "headroom=50",
        "delay=9",
        "burst=no",
        "hot-key=80",
        "ramp=30",
        "schedule=no",
        "throttling=1",
    ] {
        let changed = scenario(&format!("{BASE}&gsi1=abc&{change}"));
        let after = finish(Plan::after(Planner::WHOLE, &earlier.tuning, changed.clone(), &|_| {}));
        assert_eq!(tuned(&after), tuned(&plan(&changed)), "{change}");
    }
}

#[test]
fn the_light_planner_takes_only_scenarios_that_it_plans_as_the_whole_one_does() {
    for keys in ["", "shape=sale", "gsi1=abc&shape=office", "read-current=900&write-current=900"] {
        let typed = scenario(&format!("{BASE}&{keys}"));
        let planner = Planner::light_for(&typed).unwrap();
        let light = finish(Plan::after(planner, &Default::default(), typed.clone(), &|_| {}));
        assert_eq!(format!("{light:?}"), format!("{:?}", plan(&typed)), "{keys}");
    }
    assert!(Planner::light_for(&scenario(&format!("{BASE}&current=on-demand"))).is_none());
    assert!(Planner::light_for(&trace("waves", 3, 3)).is_none());
}

#[test]
fn gsis_share_the_throttling_that_is_accepted() {
    for kind in ["spikes", "batch", "waves"] {
        let mut scenario = trace(kind, 3, 3);
        scenario.table.add_index(IndexKind::Global);
        let strict = plan(&scenario);
        scenario.assumptions.accepted_throttling = Percent(1.0);
        let lenient = plan(&scenario);
        assert!(tuned(&lenient).trial.is_safe() && tuned(&lenient).trial.throttled.0 <= 1.0, "{kind}");
        assert!(tuned(&lenient).is_cheaper_than(tuned(&strict)), "{kind}");
    }
}

#[test]
fn a_margin_costs_what_tuning_without_it_saves() {
    // Steady traffic at 80% holds with any of these margins, so none of them costs anything.
    assert!(finish(planned("writes=1000").margin_costs()).iter().all(|each| each.cost.0 == 0.0));
    let link = format!("{BASE}&schedule=no");
    let costs = finish(planned(&link).margin_costs());
    let saved = tuned(&planned(&link)).total() - tuned(&planned(&format!("{link}&headroom=0"))).total();
    assert_eq!((costs[0].margin, costs[0].cost), (Margin::Headroom, saved));
    assert!(saved.0 > 0.0 && costs.len() == 3);
}

#[test]
fn the_shortest_traces_have_a_safe_policy() {
    for minutes in [1, 2, 61] {
        let plan = plan(&recorded(&vec![1e-9; minutes], &vec![0.0; minutes], 1));
        assert!(tuned(&plan).trial.is_safe());
    }
}

fn with_policy(file: &str, lane: &str) -> Plan {
    let mut scenario = applied(&[&fault(file)], &[]).scenario;
    for (name, value) in [("target", "70"), ("min", "1")] {
        settings::set(&mut scenario, key(&format!("{lane}-{name}")), value).unwrap();
    }
    plan(&scenario)
}

#[test]
fn the_fifth_decrease_waits_an_hour_from_the_fourth() {
    let plan = with_policy("fifth-decrease.csv", "write");
    let changes = &plan.offer(Mode::AutoScaling).unwrap().trial.run.lane(WRITES).changes;
    // The fourth lands at 01:38, so the fifth does at 02:38.
    assert_eq!(changes.iter().map(|change| change.minute).collect::<Vec<_>>(), [0, 38, 58, 78, 98, 158]);
}

#[test]
fn throttling_that_the_earlier_capacity_would_have_carried_is_put_down_to_the_scale_in() {
    let plan = with_policy("throttled-after-scale-in.csv", "read");
    let spans = &plan.offer(Mode::AutoScaling).unwrap().trial.run.usage[Resource::Table].read.throttled_spans;
    assert!(!spans.is_empty() && spans.iter().all(|span| span.cause == ThrottleCause::ScaleIn), "{spans:?}");
}

#[test]
fn equal_bounds_are_told_to_raise_the_maximum_and_the_headline_names_both_directions() {
    let plan = planned(&format!("{BASE}&target=90&write-min=500&write-max=500"));
    let offer = plan.offer(Mode::AutoScaling).unwrap();
    assert_eq!(offer.trial.run.lane(WRITES).throttled_spans[0].cause, ThrottleCause::Maximum);
    assert!(text::log::headline(&plan, offer)[0].to_string().contains("reads and writes"));
}

#[test]
fn a_scheduled_minimum_may_use_the_maximum_in_force_at_its_hour() {
    let link = |max: u64| {
        format!(
            "{BASE}&read-max={max}&read-action1=09:00&read-action1-max=20000&read-action2=05:00&read-action2-max=900"
        )
    };
    // The actions move the maximum all week, so the policy's own makes no difference.
    assert_eq!(tuned(&planned(&link(900))).total(), tuned(&planned(&link(20_000))).total());
}

#[test]
fn reads_and_writes_that_fall_together_get_a_schedule_that_their_shared_decreases_can_follow() {
    let plan =
        planned("reads=200&peak-reads=2400&read-size=8KB&writes=200&peak-writes=2400&peak-hours=2&ramp=30");
    // The ramp ends at 14:30, and the low alarm looks back 15 minutes. Then 200 units need 250 at a target of 80%.
    for lane in [READS, WRITES] {
        assert_eq!(timetable(&policies(tuned(&plan))[lane])[1], (Days::ALL, 14 * 60 + 45, false));
        let mut changes = tuned(&plan).trial.run.lane(lane).changes.iter();
        assert_eq!(changes.rfind(|change| change.minute < 1440 + 15 * 60).unwrap().capacity.0, 250.0);
    }
}
