//! The columns of every file, joined into one trace.

use super::clock;
use super::error::{Cause, Error};
use super::resample::{Grid, Points, fill, nearest};
use super::stamp;
use crate::calc::quantity::{Direction, MINUTES_PER_DAY, percent};
use crate::calc::trace::{Metric, Series, Trace};
use crate::formats::number::{self, counted, number};
use crate::formats::trace_text;

/// Data coarser than this many seconds cannot show a peak, so it must not pass for finer data.
const COARSE: i64 = 300;

pub(super) fn build(
    columns: &[Points],
    summary: &mut Vec<String>,
    notes: &mut Vec<String>,
) -> Result<Trace, Error> {
    let grid = grid(columns, notes)?;
    let groups = groups(columns)?;
    trace_text::check_size(grid.count as f64 * (grid.width / 60) as f64, groups.len())?;
    let mut trace = Trace { start: grid.start / 60, period: (grid.width / 60) as usize, series: Vec::new() };
    let (mut lines, mut most_blanks) = (Vec::new(), 0);
    for group in groups {
        let mut series = empty_series(group[0]);
        series.values = joined(&group, grid, notes)?;
        let blanks = fill(&mut series.values, series.metric);
        if blanks < grid.count || is_traffic(series.metric) {
            lines.push(describe(&series, grid, blanks));
            most_blanks = most_blanks.max(if is_traffic(series.metric) { blanks } else { 0 });
            trace_text::push(&mut trace, series)?;
        }
    }
    summary.push(span(&trace));
    summary.append(&mut lines);
    if most_blanks > 0 {
        let share = number::percent(percent(most_blanks as f64, grid.count as f64));
        notes.push(format!("Periods with no data count as zero. They are up to {share} of a series."));
    }
    if trace
        .series
        .iter()
        .any(|one| one.metric == Metric::Throttles && one.values.iter().any(|&value| value > 0.0))
    {
        notes.push("The table was throttled, so this history understates its demand.".to_owned());
    }
    for direction in Direction::BOTH {
        if !trace
            .series
            .iter()
            .any(|one| is_traffic(one.metric) && one.direction == direction && one.index.is_none())
        {
            notes.push(format!(
                "No series gives the table's {}, so it has none.",
                direction.pick("reads", "writes")
            ));
        }
    }
    Ok(trace)
}

pub fn span(trace: &Trace) -> String {
    format!(
        "{} in periods of {}, from {} to {} UTC.",
        duration(trace.minutes() as i64 * 60),
        duration(trace.period as i64 * 60),
        stamp::text(trace.start, ' '),
        stamp::text(trace.start + trace.minutes() as i64, ' '),
    )
}

fn is_traffic(metric: Metric) -> bool {
    matches!(metric, Metric::Units | Metric::Requests)
}

/// The periods that cover all the reads and writes.
fn grid(columns: &[Points], notes: &mut Vec<String>) -> Result<Grid, Error> {
    let mut spans = Vec::new();
    let mut track = None;
    for points in columns.iter().filter(|points| is_traffic(points.metric)) {
        // Neighbouring columns mostly share their times.
        if track.replace((std::ptr::from_ref(points.track), points.period))
            == Some((points.track, points.period))
        {
            continue;
        }
        let (rows, changes) = clock::rows(points.source, points.track);
        if let (Some(&first), Some(&last)) = (rows.first(), rows.last()) {
            spans.push((points.begins(first, first), points.begins(first, last), points.period));
        }
        notes.extend(changes.first().map(|line| {
            let file = &points.source.name;
            format!("{file}: the clock goes back an hour at line {line}, so later rows are moved an hour on.")
        }));
    }
    if columns.iter().all(|points| !is_traffic(points.metric) || points.column.is_blank()) {
        return Err(if track.is_some() { Cause::NoPoints } else { Cause::NoTraffic }.into());
    }
    let (start, finest, coarsest) =
        spans.iter().fold((i64::MAX, i64::MAX, 0), |(start, finest, coarsest), span| {
            (start.min(span.0 - span.0 % 60), finest.min(span.2), coarsest.max(span.2))
        });
    let width = nearest(if coarsest > COARSE { coarsest } else { finest }, 60).max(1) * 60;
    if finest != width || coarsest != width {
        let period = duration(if finest == width { coarsest } else { finest });
        notes
            .push(format!("Values for periods of {period} are converted to periods of {}.", duration(width)));
    }
    let reach = |&(_, last, period): &(i64, i64, i64)| match period % width {
        0 => nearest(last - start, width) + period / width,
        _ => (last - start + period + width - 1) / width,
    };
    let count = spans.iter().map(reach).max().unwrap_or(1);
    trace_text::check_size((count * width / 60) as f64, 1)?;
    Ok(Grid { start, width, count: count as usize })
}

fn empty_series(points: &Points) -> Series {
    let meaning = &points.column.meaning;
    let direction = meaning.direction.unwrap_or(Direction::Read);
    Series { index: meaning.index.clone(), direction, metric: points.metric, values: Vec::new() }
}

/// The columns of each series. Files that cover different days of one metric make one series.
fn groups<'a>(columns: &'a [Points<'a>]) -> Result<Vec<Vec<&'a Points<'a>>>, Error> {
    let mut groups: Vec<Vec<&Points>> = Vec::new();
    for points in columns {
        let place = |points: &Points| Series {
            metric: if is_traffic(points.metric) { Metric::Units } else { points.metric },
            ..empty_series(points)
        };
        match groups.iter_mut().find(|group| place(group[0]) == place(points)) {
            Some(group) if group[0].metric != points.metric => return Err(clash(group[0], points)),
            Some(group) => group.push(points),
            None => {
                let at = groups.partition_point(|group| rank(group[0]) < rank(points));
                groups.insert(at, vec![points]);
            }
        }
    }
    Ok(groups)
}

/// The order of a trace's series, whatever the order of the files and columns.
fn rank<'a>(points: &Points<'a>) -> (Option<&'a str>, u8, bool) {
    let meaning = &points.column.meaning;
    (meaning.index.as_deref(), points.metric as u8, meaning.direction == Some(Direction::Write))
}

fn clash(first: &Points, second: &Points) -> Error {
    let title = |points: &Points| format!("{}: {}", points.source.name, points.column.label);
    Cause::Clash { first: title(first), second: title(second), series: name(&empty_series(first)) }.into()
}

fn joined(group: &[&Points], grid: Grid, notes: &mut Vec<String>) -> Result<Vec<f64>, Error> {
    let lay_out = |points: &Points| points.lay_out(&clock::rows(points.source, points.track).0, grid);
    let mut values = lay_out(group[0])?;
    for points in &group[1..] {
        let mut differences = 0;
        for (value, other) in values.iter_mut().zip(lay_out(points)?) {
            differences += usize::from((*value - other).abs() > 0.0);
            *value = value.max(other);
        }
        // Two exports of one metric differ where the first ended part of the way through a period.
        if is_traffic(points.metric) && differences > 0 {
            if differences > 2 || points.column.label != group[0].column.label {
                return Err(clash(group[0], points));
            }
            notes.push(format!(
                "{} overlaps another file and differs from it. The larger values are kept.",
                points.source.name
            ));
        }
    }
    Ok(values)
}

pub fn name(series: &Series) -> String {
    let side = series.direction.pick("read", "write");
    let what = match series.metric {
        Metric::Units => format!("{side} units"),
        Metric::Requests => format!("{side} requests"),
        Metric::Provisioned => format!("provisioned {side} capacity"),
        Metric::Throttles => format!("{side} throttle events"),
    };
    match &series.index {
        Some(index) => format!("{what} of GSI {index}"),
        None => format!("{what} of the table"),
    }
}

fn describe(series: &Series, grid: Grid, blanks: usize) -> String {
    let (total, peak) =
        series.values.iter().fold((0.0, 0.0), |(total, peak), &value| (total + value, value.max(peak)));
    let (mean, seconds) = (total / grid.count as f64, grid.width as f64);
    let mut text = name(series);
    text[..1].make_ascii_uppercase();
    text += &match series.metric {
        Metric::Provisioned => format!(": mean {}, peak {}.", number(mean), number(peak)),
        Metric::Throttles => format!(": {} in all.", number(total)),
        _ => format!(": mean {} a second, peak {}.", number(mean / seconds), number(peak / seconds)),
    };
    if blanks > 0 && is_traffic(series.metric) {
        let share = number::percent(percent(blanks as f64, grid.count as f64));
        text += &format!(" No data in {} ({share}), counted as zero.", counted(blanks as f64, "period"));
    }
    text
}

/// `30 seconds`, `5 minutes`, `1.5 hours`, `14 days`.
pub fn duration(seconds: i64) -> String {
    let units = [(60 * MINUTES_PER_DAY as i64, "day"), (3600, "hour"), (60, "minute")];
    let (unit, noun) = units.into_iter().find(|unit| seconds >= unit.0).unwrap_or((1, "second"));
    counted(seconds as f64 / unit as f64, noun)
}
