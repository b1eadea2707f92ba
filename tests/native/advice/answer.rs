//! What stands large in the verdict: the saving, and the picture of a day.

use dynamodb_capacity::calc::{Charge, Direction, Metric, Mode, Plan, Series, plan};
use dynamodb_capacity::chart::model::Ink;
use dynamodb_capacity::chart::sample_day::draw;
use dynamodb_capacity::text::calendar::Calendar;
use dynamodb_capacity::text::{answer, verdict};

use super::traces::recorded;
use super::{BASE, planned};
use crate::words;

const DAY: usize = 1440;

fn difference(plan: &Plan) -> Option<String> {
    answer::difference(plan).map(|difference| format!("{} {}", difference.amount, difference.than))
}

#[test]
fn the_saving_is_against_today_where_today_is_known() {
    // 100 writes a second need 120 WCU with headroom, or fewer with auto scaling, and the table has 1,000.
    let plan = planned("writes=100&current=provisioned&read-current=1&write-current=1000");
    let today = 730.0 * (1000.0 * 0.00065 + 0.00013);
    let share = 100.0 * (1.0 - plan.winner().total().0 / today);
    assert_eq!(difference(&plan), Some(format!("{share:.0}% less than today")));
    assert_eq!(plan.sample_day().unwrap().paid_instead, Some(vec![1000.0; DAY]));
}

#[test]
fn ending_throttling_can_cost_more_than_today() {
    // 1,200 WCU in place of 100 cost 1,100 × $0.00065 × 730 hours.
    let plan = planned("writes=1000&current=provisioned&read-current=1&write-current=100");
    assert_eq!(difference(&plan).as_deref(), Some("$522 more than today"));
}

#[test]
fn a_new_table_is_measured_against_the_option_that_it_beat() {
    // An hour of 120 WCU and 1 RCU costs $0.07813, and an hour of 100 writes a second on demand costs $0.225.
    assert_eq!(difference(&planned("writes=100")).as_deref(), Some("65% less than on-demand"));
}

#[test]
fn advice_that_is_not_about_price_claims_no_saving() {
    for link in
        ["v=1", "reads=1000000/day", "writes=700&current=provisioned&read-current=1&write-current=900"]
    {
        assert_eq!(difference(&planned(link)), None, "{link}");
    }
    assert_eq!(planned("v=1").sample_day(), None);
}

#[test]
fn fixed_capacity_is_a_level_line_over_the_table_and_its_gsis() {
    let plan = planned("reads=10&writes=100&gsi1=by-date");
    let day = plan.sample_day().unwrap();
    assert_eq!((plan.winner().mode, day.direction), (Mode::Fixed, Direction::Write));
    assert_eq!((day.used, day.paid), (vec![200.0; DAY], Some(vec![240.0; DAY])));
}

#[test]
fn the_area_under_a_schedule_is_what_the_bill_charges_for() {
    let plan = planned(BASE);
    let day = plan.sample_day().unwrap();
    assert_eq!([day.used[11 * 60], day.used[13 * 60]], [200.0, 2000.0]);
    let paid = day.paid.unwrap();
    assert!(paid.chunks(60).all(|hour| hour.iter().all(|&units| units == hour[0])));
    let unit_hours = paid.iter().sum::<f64>() / DAY as f64 * 730.0;
    let line =
        plan.winner().bill.lines.iter().find(|line| line.charge == Charge::UnitHours(Direction::Write));
    assert!((unit_hours / line.unwrap().quantity - 1.0).abs() < 0.01);
}

#[test]
fn a_sale_shows_its_own_day_and_on_demand_pays_for_no_capacity() {
    let plan = planned("writes=20&peak-writes=3000&shape=sale&sale-day=10&peak-hours=2&schedule=no");
    let day = plan.sample_day().unwrap();
    assert_eq!((plan.winner().mode, day.minutes, day.paid), (Mode::OnDemand, 9 * DAY..10 * DAY, None));
    assert_eq!(day.used.iter().filter(|&&units| units == 3000.0).count(), 120);
}

#[test]
fn reserved_blocks_are_paid_for_while_they_are_idle() {
    let plan = planned(&format!("{BASE}&commit=3y"));
    let day = plan.sample_day().unwrap();
    let blocks = plan.winner().bill.lines.iter().find(|line| line.charge == Charge::Blocks(day.direction));
    let reserved = 100.0 * blocks.unwrap().quantity;
    assert!(reserved > day.used[0] && day.paid.unwrap().iter().all(|&units| units >= reserved));
}

#[test]
fn throttling_that_no_option_cures_is_in_the_picture() {
    // One key takes half of 4,000 writes a second, and a partition serves 1,000.
    let day = planned("writes=100&peak-writes=4000&peak-hours=4&hot-key=50").sample_day().unwrap();
    let of_the_day = |minute: usize| minute - day.minutes.start;
    assert!(day.throttled.iter().any(|span| span.contains(&(day.minutes.start + 14 * 60))));
    assert!(
        day.throttled.iter().all(|span| of_the_day(span.start) >= 12 * 60 && of_the_day(span.end) <= 16 * 60)
    );
}

#[test]
fn a_table_that_stays_as_it_is_shows_its_recorded_capacity() {
    let busy = 9000..9020;
    let level = |inside: f64, outside: f64| {
        Vec::from_iter((0..14 * DAY).map(|minute| if busy.contains(&minute) { inside } else { outside }))
    };
    let mut scenario = recorded(&level(0.0, 0.0), &level(750.0, 700.0), 1);
    let mut trace = (*scenario.workload.trace.unwrap()).clone();
    let values = level(900.0, 800.0);
    trace.series.push(Series {
        index: None,
        direction: Direction::Write,
        metric: Metric::Provisioned,
        values,
    });
    scenario.workload.trace = Some(trace.into());
    let plan = plan(&scenario);
    let day = plan.sample_day().unwrap();
    assert!(plan.advice.keeps_today && day.minutes.contains(&busy.start));
    let paid = day.paid.unwrap();
    let minutes_at = |level: f64| paid.iter().filter(|&&units| units == level).count();
    assert_eq!([900.0, 800.0].map(minutes_at), [60, DAY - 60]);
}

#[test]
fn a_trace_of_any_length_is_drawn() {
    for minutes in [2, 7, 61, DAY - 1, DAY + 1] {
        let plan = plan(&recorded(&vec![0.0; minutes], &vec![5.0; minutes], 1));
        let day = plan.sample_day().unwrap();
        let drawing = draw(&day, Calendar::of(&plan.scenario), Ink::Text, Ink::Muted);
        assert!(drawing.contains(&format!(r#"viewBox="0 0 {} "#, minutes.min(DAY))), "{drawing}");
    }
}

#[test]
fn a_saving_that_is_a_sliver_of_the_bill_is_given_in_dollars() {
    // 100 writes a second cost $164.25 on demand, and $57.03 with 120 WCU and 1 RCU. Storage adds $12,800 to both.
    assert_eq!(difference(&planned("writes=100&storage=50TB")).as_deref(), Some("$107 less than on-demand"));
}

#[test]
fn the_picture_does_not_round_a_small_use_up() {
    // 8,640 strong reads a day are 0.1 a second.
    let plan = planned("reads=8640/day&consistency=strong");
    let [used, ..] = answer::day_key(&plan, &plan.sample_day().unwrap());
    assert_eq!(used.unwrap().1, "0.1 RCU");
}

#[test]
fn throttling_that_the_large_figures_hide_is_an_alarm() {
    let alarms = |link: &str| words(&verdict::alarms_and_notes(&planned(link)).alarms).concat();
    assert!(alarms("writes=3000&hot-key=80").starts_with("It throttles for 40,320 minutes"));
    let too_small = "writes=1000&current=provisioned&read-current=1&write-current=100";
    assert!(alarms(too_small).ends_with("the table throttles as it is."));
    assert_eq!(alarms(BASE), "");
}
