//! Charts over time.

mod recorded;
mod stretch;
mod title;

use std::ops::Range;

use self::recorded::{mark_lost_demand, mark_recorded_throttling, past};
pub use self::stretch::downsample;
use self::stretch::{Stretch, line, split, staircase, top};
use self::title::title;
use super::model::{Axis, Chart, Ink, Point, Style, ValueFormat};
use crate::calc::{
    CapacityChange, Lane, MINUTES_PER_DAY, MINUTES_PER_HOUR, Mode, PerSecond, Plan, Timeline, busier_lane,
    recorded_capacity,
};
use crate::text::calendar::Calendar;

const OVERVIEW_HEIGHT: f64 = 60.0;
/// The top of the main chart, over its highest line. Recorded throttling needs room for its dots and their label.
const HEADROOM: f64 = 1.08;
const HEADROOM_FOR_DOTS: f64 = 1.3;

fn time_axis(calendar: Calendar, window: &Range<usize>) -> Axis {
    Axis {
        from: window.start as f64,
        to: window.end as f64,
        format: ValueFormat::Time(calendar),
        title: String::new(),
    }
}

/// The highest capacity that stood in some minutes.
fn capacity_in(changes: &[CapacityChange], minutes: &Range<usize>) -> f64 {
    let first = changes.partition_point(|change| change.minute <= minutes.start).saturating_sub(1);
    changes[first..]
        .iter()
        .take_while(|change| change.minute < minutes.end)
        .map(|change| change.capacity.0)
        .fold(0.0, f64::max)
}

#[derive(Clone, PartialEq)]
pub struct TimelineCharts {
    pub main: Chart,
    pub burst: Chart,
}

pub fn charts(timeline: &Timeline, window: &Range<usize>) -> TimelineCharts {
    let Timeline { plan, mode, lane, .. } = timeline;
    let stretches = downsample(timeline, window);
    let calendar = Calendar::of(&plan.scenario);
    let ink = Ink::Mode(*mode);
    let demand = line(&stretches, |each| each.demand.0);
    let mut capacity = line(&stretches, |each| each.capacity.0);
    let capacity_name = if mode.is_on_demand() { "Limit" } else { "Provisioned" };
    if mode.is_on_demand() && top(&capacity) > 3.0 * top(&demand) {
        // A limit far above the traffic would flatten it. The table still has it.
        capacity.clear();
    }
    let changes = recorded_capacity(&plan.scenario, *lane).unwrap_or_default();
    let mut stood = stretches.iter().map(|each| (each.minutes.clone(), capacity_in(&changes, &each.minutes)));
    let recorded = if changes.is_empty() { Vec::new() } else { staircase(&mut stood) };
    let throttled = stretches.iter().filter(|each| each.throttled.0 > 0.0).flat_map(|each| {
        let PerSecond(served) = each.served_when_throttled;
        [(each.minutes.start as f64, served), (each.minutes.end as f64, served + each.throttled.0)]
    });
    let history = plan.history.as_ref();
    let past = past(timeline, history, window);
    let throttles = stretches.iter().any(|each| each.throttled.0 > 0.0);
    let mut main = Chart::new(
        title(timeline, history, window),
        280.0,
        time_axis(calendar, window),
        Axis::up_to(
            if past.is_empty() { HEADROOM } else { HEADROOM_FOR_DOTS }
                * top(&demand).max(top(&capacity)).max(top(&recorded)),
            ValueFormat::Number,
            "Units a second",
        ),
    );
    main.mark(Style::Area, ink, "Served", line(&stretches, |each| each.served.0));
    main.mark(Style::Dashed, Ink::Text, "Recorded capacity", recorded);
    main.mark(Style::Dashed, Ink::Muted, "Demand", if throttles { demand } else { Vec::new() });
    mark_lost_demand(&mut main, &past, &stretches);
    main.mark(Style::Line, ink, capacity_name, capacity);
    let throttled_name = if past.is_empty() { "Throttled" } else { "Simulated throttling" };
    main.mark(Style::Boxes, Ink::Throttled, throttled_name, throttled.collect());
    mark_recorded_throttling(&mut main, &past, "Recorded throttling");
    main.column("Time", ValueFormat::Time(calendar));
    ["Demand", "Served", throttled_name, capacity_name]
        .iter()
        .for_each(|name| main.column(name, ValueFormat::Number));
    let row = |each: &Stretch| {
        vec![each.minutes.start as f64, each.demand.0, each.served.0, each.throttled.0, each.capacity.0]
    };
    main.rows = stretches.iter().map(row).collect();
    if !changes.is_empty() {
        add_column(&mut main, "Recorded capacity", &|row| capacity_in(&changes, &stretches[row].minutes));
    }
    if !past.is_empty() {
        add_column(&mut main, "Recorded throttle events", &|row| past[row].events);
        add_column(&mut main, "Lost demand (estimate)", &|row| past[row].lost.0);
    }

    let balance = line(&stretches, |each| each.bucket);
    let empties = stretches.iter().any(|each| each.bucket == 0.0);
    let title = if empties { "Burst capacity runs out" } else { "Burst capacity does not run out" };
    let y = Axis::up_to(top(&balance), ValueFormat::Number, "Burst capacity left");
    let mut burst = Chart::new(title.to_owned(), 110.0, time_axis(calendar, window), y);
    burst.mark(Style::Area, Ink::Muted, "", balance);
    burst.columns = vec![main.columns[0].clone(), ("Burst capacity left".to_owned(), ValueFormat::Number)];
    burst.rows = stretches.iter().map(|each| vec![each.minutes.start as f64, each.bucket]).collect();
    TimelineCharts { main, burst }
}

fn add_column(chart: &mut Chart, name: &str, value_in_row: &dyn Fn(usize) -> f64) {
    chart.column(name, ValueFormat::Number);
    chart.rows.iter_mut().enumerate().for_each(|(position, row)| row.push(value_in_row(position)));
}

/// A lane's demand, small and without a scale.
fn sketch(plan: &Plan, lane: Lane, calendar: Calendar, window: &Range<usize>, height: f64) -> Chart {
    let load = plan.demand.load(lane);
    let peaks: Vec<_> = split(window)
        .map(|minutes| (minutes.clone(), load.minutes().during(minutes).highest().per_second().0))
        .collect();
    let y = Axis::up_to(load.peak.per_second().0, ValueFormat::Number, "");
    let mut chart = Chart::new(String::new(), height, time_axis(calendar, window), y);
    chart.column("Time", ValueFormat::Time(calendar));
    chart.column(lane.direction.pick("Read units/s", "Write units/s"), ValueFormat::Number);
    chart.rows = peaks.iter().map(|(minutes, units)| vec![minutes.start as f64, *units]).collect();
    chart.mark(Style::Area, Ink::Muted, "", staircase(&mut peaks.into_iter()));
    chart
}

/// The whole run, with its simulated and recorded throttling. `framed` adds the part in view.
pub fn overview(timeline: &Timeline) -> Chart {
    let Timeline { plan, lane, .. } = timeline;
    let all = 0..plan.demand.minutes();
    let mut chart = sketch(plan, *lane, Calendar::of(&plan.scenario), &all, OVERVIEW_HEIGHT);
    chart.title = "The whole simulation. Drag to move along it".to_owned();
    let throttled = timeline.throttled();
    let throttles = |minutes: &Range<usize>| {
        let next = throttled.partition_point(|each| each.end <= minutes.start);
        throttled.get(next).is_some_and(|each| each.start < minutes.end)
    };
    let boxes = split(&all)
        .filter(throttles)
        .flat_map(|minutes| [(minutes.start as f64, 0.0), (minutes.end as f64, chart.y.to / 4.0)]);
    chart.mark(Style::Boxes, Ink::Throttled, "", boxes.collect());
    let past = past(timeline, plan.history.as_ref(), &all);
    mark_recorded_throttling(&mut chart, &past, "");
    if !past.is_empty() {
        add_column(&mut chart, "Recorded throttle events", &|row| past[row].events);
    }
    chart
}

pub fn framed(overview: &Chart, window: &Range<usize>) -> Chart {
    let from = window.start as f64;
    let to = window.end as f64;
    let top = overview.y.to;
    let mut chart = overview.clone();
    chart.mark(Style::Line, Ink::Text, "", vec![(from, 0.0), (from, top), (to, top), (to, 0.0), (from, 0.0)]);
    chart
}

/// The traffic's shape, over as long as it takes to repeat.
pub fn shape(plan: &Plan) -> Chart {
    let Plan { scenario, demand, .. } = plan;
    let minutes = if scenario.workload.trace.is_some() {
        demand.minutes()
    } else {
        scenario.workload.shape.days() * MINUTES_PER_DAY
    };
    let calendar = if scenario.workload.trace.is_none() && minutes == MINUTES_PER_DAY {
        Calendar::Day
    } else {
        Calendar::of(scenario)
    };
    let mut chart = sketch(plan, busier_lane(demand), calendar, &(0..minutes), 76.0);
    chart.title = "Traffic over time".to_owned();
    chart.marks[0].ink = Ink::Mode(Mode::AutoScaling);
    chart.mark(Style::Line, Ink::Mode(Mode::AutoScaling), "", chart.marks[0].points.clone());
    chart
}

/// The 24 points of a custom curve, to drag.
pub fn curve(curve: &[f64; 24]) -> Chart {
    let y = Axis::up_to(100.0, ValueFormat::Percent, "From usual (0%) to peak (100%)");
    let mut chart = Chart::new(
        "Drag to draw the day".to_owned(),
        150.0,
        time_axis(Calendar::Day, &(0..MINUTES_PER_DAY)),
        y,
    );
    let points: Vec<Point> =
        (0..=24).map(|hour| ((hour * MINUTES_PER_HOUR) as f64, curve[hour % 24])).collect();
    chart.column("Time", ValueFormat::Time(Calendar::Day));
    chart.column("Level", ValueFormat::Percent);
    chart.rows = points[..24].iter().map(|&(minute, level)| vec![minute, level]).collect();
    chart.mark(Style::Area, Ink::Mode(Mode::AutoScaling), "", points.clone());
    chart.mark(Style::Line, Ink::Mode(Mode::AutoScaling), "", points);
    chart
}
