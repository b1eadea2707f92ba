//! Charts over time. Many minutes share a pixel, so each stretch shows its worst, never its mean.

use std::ops::Range;

use super::figure::{Axis, Figure, Format, Ink, Point, Style};
use crate::calc::demand::Lane;
use crate::calc::plan::{Mode, Plan};
use crate::calc::quantity::MINUTES_PER_DAY;
use crate::calc::simulate::Change;
use crate::calc::timeline::Timeline;
use crate::calc::{log, today};
use crate::formats::calendar::Calendar;
use crate::formats::words;

const MOST_STRETCHES: usize = 360;

/// Units a second over some minutes.
#[derive(Clone, Debug, PartialEq)]
pub struct Stretch {
    pub minutes: Range<usize>,
    /// The highest of each.
    pub demand: f64,
    pub served: f64,
    pub capacity: f64,
    /// The most throttled in one minute, and what was served in that minute.
    pub throttled: (f64, f64),
    /// The lowest burst balance, in units.
    pub bucket: f64,
}

fn split(window: &Range<usize>) -> impl Iterator<Item = Range<usize>> + use<> {
    let (each, end) = (window.len().div_ceil(MOST_STRETCHES).max(1), window.end);
    window.clone().step_by(each).map(move |start| start..(start + each).min(end))
}

pub fn downsample(timeline: &Timeline, window: &Range<usize>) -> Vec<Stretch> {
    let stretch = |minutes: Range<usize>| {
        let demand = timeline.demand().during(minutes.clone());
        let (mut served, mut capacity, mut throttled, mut bucket) = (0.0, 0.0, (0.0, 0.0), f64::INFINITY);
        for (minute, demand) in timeline.minutes[minutes.clone()].iter().zip(demand.iter()) {
            served = if minute.served > served { minute.served } else { served };
            capacity = if minute.capacity > capacity { minute.capacity } else { capacity };
            bucket = if minute.bucket < bucket { minute.bucket } else { bucket };
            if demand - minute.served > throttled.0 {
                throttled = (demand - minute.served, minute.served);
            }
        }
        let throttled = (throttled.0 / 60.0, throttled.1 / 60.0);
        Stretch {
            minutes,
            demand: demand.highest() / 60.0,
            served: served / 60.0,
            capacity,
            throttled,
            bucket,
        }
    };
    split(window).map(stretch).collect()
}

/// A line that holds each value for its minutes.
fn steps(values: &mut dyn Iterator<Item = (Range<usize>, f64)>) -> Vec<Point> {
    let mut points: Vec<Point> = Vec::new();
    for (minutes, value) in values {
        match points.last_mut() {
            Some(last) if last.1 == value => last.0 = minutes.end as f64,
            _ => points.extend([(minutes.start as f64, value), (minutes.end as f64, value)]),
        }
    }
    points
}

fn line(stretches: &[Stretch], value: fn(&Stretch) -> f64) -> Vec<Point> {
    steps(&mut stretches.iter().map(|stretch| (stretch.minutes.clone(), value(stretch))))
}

fn top(points: &[Point]) -> f64 {
    points.iter().map(|point| point.1).fold(0.0, f64::max)
}

fn time_axis(calendar: Calendar, window: &Range<usize>) -> Axis {
    Axis {
        from: window.start as f64,
        to: window.end as f64,
        format: Format::Time(calendar),
        title: String::new(),
    }
}

/// The highest capacity that stood in some minutes.
fn capacity_in(changes: &[Change], minutes: &Range<usize>) -> f64 {
    let first = changes.partition_point(|change| change.minute <= minutes.start).saturating_sub(1);
    changes[first..]
        .iter()
        .take_while(|change| change.minute < minutes.end)
        .map(|change| change.capacity)
        .fold(0.0, f64::max)
}

/// The main chart, and the burst balance under it.
pub fn figures(timeline: &Timeline, window: &Range<usize>) -> [Figure; 2] {
    let Timeline { plan, mode, lane, .. } = timeline;
    let (stretches, calendar, ink) =
        (downsample(timeline, window), Calendar::of(&plan.scenario), Ink::Mode(*mode));
    let (demand, mut capacity) =
        (line(&stretches, |each| each.demand), line(&stretches, |each| each.capacity));
    let capacity_name = if *mode == Mode::OnDemand { "Limit" } else { "Provisioned" };
    if *mode == Mode::OnDemand && top(&capacity) > 3.0 * top(&demand) {
        // A limit far above the traffic would flatten it. The table still has it.
        capacity.clear();
    }
    let changes = today::recorded(&plan.scenario, *lane).unwrap_or_default();
    let mut stood = stretches.iter().map(|each| (each.minutes.clone(), capacity_in(&changes, &each.minutes)));
    let recorded = if changes.is_empty() { Vec::new() } else { steps(&mut stood) };
    let throttled = stretches.iter().filter(|each| each.throttled.0 > 0.0).flat_map(|each| {
        let (lost, served) = each.throttled;
        [(each.minutes.start as f64, served), (each.minutes.end as f64, served + lost)]
    });
    let name = words::capitalised(&words::lane(&plan.scenario, *lane));
    let span = format!("from {} to {} UTC", calendar.moment(window.start), calendar.moment(window.end - 1));
    let throttles = stretches.iter().any(|each| each.throttled.0 > 0.0);
    let mut main = Figure::new(
        format!("{name} {} {span}", if throttles { "throttle at times" } else { "are all served" }),
        280.0,
        time_axis(calendar, window),
        Axis::up_to(
            1.08 * top(&demand).max(top(&capacity)).max(top(&recorded)),
            Format::Number,
            "Units a second",
        ),
    );
    main.mark(Style::Area, ink, "Served", line(&stretches, |each| each.served));
    main.mark(Style::Dashed, Ink::Text, "Recorded capacity", recorded);
    main.mark(Style::Dashed, Ink::Muted, "Demand", if throttles { demand } else { Vec::new() });
    main.mark(Style::Line, ink, capacity_name, capacity);
    main.mark(Style::Boxes, Ink::Throttled, "Throttled", throttled.collect());
    main.column("At", Format::Time(calendar));
    ["Demand", "Served", "Throttled", capacity_name]
        .iter()
        .for_each(|name| main.column(name, Format::Number));
    if !changes.is_empty() {
        main.column("Recorded", Format::Number);
    }
    let row = |each: &Stretch| {
        vec![
            each.minutes.start as f64,
            each.demand,
            each.served,
            each.throttled.0,
            each.capacity,
            capacity_in(&changes, &each.minutes),
        ]
    };
    main.rows = stretches.iter().map(row).collect();

    let balance = line(&stretches, |each| each.bucket);
    let empties = stretches.iter().any(|each| each.bucket == 0.0);
    let title = if empties { "Burst capacity runs out" } else { "Burst capacity lasts" };
    let y = Axis::up_to(top(&balance), Format::Number, "Units in hand");
    let mut burst = Figure::new(title.to_owned(), 110.0, time_axis(calendar, window), y);
    burst.mark(Style::Area, Ink::Muted, "", balance);
    burst.columns = vec![main.columns[0].clone(), ("Burst balance".to_owned(), Format::Number)];
    burst.rows = stretches.iter().map(|each| vec![each.minutes.start as f64, each.bucket]).collect();
    [main, burst]
}

/// A lane's demand, small and without a scale.
fn sketch(plan: &Plan, lane: Lane, calendar: Calendar, window: &Range<usize>, height: f64) -> Figure {
    let load = plan.demand.load(lane);
    let peaks: Vec<_> = split(window)
        .map(|minutes| (minutes.clone(), load.per_minute().during(minutes).highest() / 60.0))
        .collect();
    let y = Axis::up_to(load.peak_per_second(), Format::Number, "");
    let mut figure = Figure::new(String::new(), height, time_axis(calendar, window), y);
    figure.column("At", Format::Time(calendar));
    figure.column(lane.direction.pick("Read units/s", "Write units/s"), Format::Number);
    figure.rows = peaks.iter().map(|(minutes, units)| vec![minutes.start as f64, *units]).collect();
    figure.mark(Style::Area, Ink::Muted, "", steps(&mut peaks.into_iter()));
    figure
}

/// The whole run, with its throttling. `framed` adds the part in view.
pub fn overview(timeline: &Timeline) -> Figure {
    let Timeline { plan, lane, .. } = timeline;
    let all = 0..plan.demand.minutes();
    let mut figure = sketch(plan, *lane, Calendar::of(&plan.scenario), &all, 60.0);
    figure.title = "The whole run. Drag to move along it".to_owned();
    let throttled = downsample(timeline, &all).into_iter().filter(|each| each.throttled.0 > 0.0);
    let boxes = throttled
        .flat_map(|each| [(each.minutes.start as f64, 0.0), (each.minutes.end as f64, figure.y.to / 4.0)]);
    figure.mark(Style::Boxes, Ink::Throttled, "", boxes.collect());
    figure
}

pub fn framed(overview: &Figure, window: &Range<usize>) -> Figure {
    let (from, to, top, mut figure) =
        (window.start as f64, window.end as f64, overview.y.to, overview.clone());
    figure.mark(
        Style::Line,
        Ink::Text,
        "",
        vec![(from, 0.0), (from, top), (to, top), (to, 0.0), (from, 0.0)],
    );
    figure
}

/// The traffic's shape, over as long as it takes to repeat.
pub fn shape(plan: &Plan) -> Figure {
    let Plan { scenario, demand, .. } = plan;
    let minutes =
        if scenario.trace.is_some() { demand.minutes() } else { scenario.shape.days() * MINUTES_PER_DAY };
    let calendar = if scenario.trace.is_none() && minutes == MINUTES_PER_DAY {
        Calendar::Day
    } else {
        Calendar::of(scenario)
    };
    let mut figure = sketch(plan, log::busier_lane(demand), calendar, &(0..minutes), 76.0);
    figure.title = "Traffic over time".to_owned();
    figure.marks[0].ink = Ink::Mode(Mode::AutoScaling);
    figure.mark(Style::Line, Ink::Mode(Mode::AutoScaling), "", figure.marks[0].points.clone());
    figure
}

/// The 24 points of a custom curve, to drag.
pub fn curve(curve: &[f64; 24]) -> Figure {
    let y = Axis::up_to(100.0, Format::Percent, "From usual (0%) to peak (100%)");
    let mut figure = Figure::new(
        "Drag to draw the day".to_owned(),
        150.0,
        time_axis(Calendar::Day, &(0..MINUTES_PER_DAY)),
        y,
    );
    let points: Vec<Point> = (0..=24).map(|hour| (60.0 * hour as f64, curve[hour % 24])).collect();
    figure.column("At", Format::Time(Calendar::Day));
    figure.column("Level", Format::Percent);
    figure.rows = points[..24].iter().map(|&(minute, level)| vec![minute, level]).collect();
    figure.mark(Style::Area, Ink::Mode(Mode::AutoScaling), "", points.clone());
    figure.mark(Style::Line, Ink::Mode(Mode::AutoScaling), "", points);
    figure
}
