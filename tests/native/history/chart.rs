//! Recorded throttling in the timeline.

use std::sync::Arc;

use dynamodb_capacity::calc::{Mode, Timeline, plan};
use dynamodb_capacity::chart::model::{Chart, Ink, Style};
use dynamodb_capacity::chart::timeline::{charts, overview};

use super::*;

fn fixed_at(mut scenario: Scenario, units: u64) -> Timeline {
    scenario.policy.write.fixed = Some(units);
    scenario.assumptions.burst = false;
    Timeline::new(Arc::new(plan(&scenario)), Mode::Fixed, Some(WRITES))
}

fn column(chart: &Chart, name: &str) -> Vec<f64> {
    let position = chart.columns.iter().position(|(own, _)| own == name).expect(name);
    chart.rows.iter().map(|row| row[position]).collect()
}

#[test]
fn recorded_events_are_plotted_and_listed_at_any_zoom() {
    let timeline = fixed_at(fortnight(), 600);
    let near = charts(&timeline, &(INCIDENT.start - 30..INCIDENT.end + 30)).main;
    let far = charts(&timeline, &(0..14 * DAY)).main;
    for chart in [&near, &far, &overview(&timeline)] {
        assert_eq!(column(chart, "Recorded throttle events").iter().sum::<f64>(), 450_000.0);
        let red: Vec<Style> =
            chart.marks.iter().filter(|mark| mark.ink == Ink::Throttled).map(|mark| mark.style).collect();
        assert_eq!(red, [Style::Shade, Style::Dots]);
    }
    assert_eq!(column(&near, "Lost demand (estimate)")[29..31], [0.0, 300.0]);
    let lost = near.marks.iter().find(|mark| mark.label == "Lost demand (estimate)").unwrap();
    let start = INCIDENT.start as f64;
    assert_eq!(lost.points[..2], [(start, 200.0), (start + 1.0, 500.0)]);
    assert_eq!(
        near.title,
        "Writes were throttled on 10 Jun from 14:00 to 14:25 UTC. In the simulation, they are all served in the time shown"
    );
}

#[test]
fn the_title_gives_the_throttlings_own_times() {
    let rate = |minute: usize| if (600..620).contains(&(minute % DAY)) { 50.0 } else { 5.0 };
    let timeline = fixed_at(Metrics::over(2 * DAY).used("Write", rate).scenario(), 10);
    let title = |window: Range<usize>| charts(&timeline, &window).main.title;
    assert_eq!(title(0..DAY), "Writes throttle on 1 Jun from 10:00 to 10:20 UTC");
    assert_eq!(title(605..615), "Writes throttle on 1 Jun from 10:00 to 10:20 UTC");
    assert_eq!(title(0..2 * DAY), "Writes throttle at times from 1 Jun, 10:00 to 2 Jun, 10:20 UTC");
    assert_eq!(title(0..600), "Writes are all served in the time shown");
}
