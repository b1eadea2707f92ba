//! The columns of every file, joined into one trace.

use super::error::{FileFault, ImportError, short};
use super::grid::Grid;
use super::owners::Ruling;
use super::progress::Progress;
use super::resample::{Patch, Points, fill};
use super::source::ColumnPlace;
use super::stamp::MINUTE;
use super::summary::name;
use crate::calc::{Direction, Metric, Percent, Series, Trace, highest, pause, sorted_by};
use crate::link::trace_text;
use crate::text::{self, number};

/// Two exports of one metric may differ in this many periods at the ends of their overlap, which one of them cut short.
const UNFINISHED_PERIODS: usize = 2;

/// The trace, and how many periods of each of its series had no data.
pub async fn build(
    columns: &[Points<'_>],
    grid: &Grid,
    notes: &mut Vec<String>,
    progress: Progress<'_>,
) -> Result<(Trace, Vec<usize>), ImportError> {
    let mut groups = by_series(columns);
    groups.retain(|group| !is_needless_cause(group, columns));
    let by_cause = groups.iter().filter(|group| group[0].metric.is_by_cause()).count();
    trace_text::check_size(grid.count as f64 * (grid.width / MINUTE) as f64, groups.len() - by_cause)?;
    trace_text::check_causes(grid.count, by_cause)?;
    let mut trace =
        Trace { start: grid.start / MINUTE, period: (grid.width / MINUTE) as usize, series: Vec::new() };
    let mut all_blanks = Vec::new();
    for (position, group) in groups.iter().enumerate() {
        let mut series = Series { values: joined(group, grid, notes).await?, ..empty_series(group[0]) };
        let blanks = fill(&mut series.values, series.metric);
        // CloudWatch has no points where nothing was throttled, so a series of events with none is kept, as zeros.
        if blanks < grid.count || series.metric != Metric::Provisioned {
            all_blanks.push(if series.metric.is_traffic() { blanks } else { 0 });
            trace_text::push(&mut trace, series)?;
        }
        progress.reach(position + 1, groups.len()).await;
    }
    notes.extend(remarks(&trace, all_blanks.iter().copied().max().unwrap_or(0), grid));
    Ok((trace, all_blanks))
}

/// A cause with no events says nothing that the total does not.
fn is_needless_cause(group: &[&Points], columns: &[Points]) -> bool {
    let own = &group[0].column.meaning;
    let is_total = |points: &Points| {
        let other = &points.column.meaning;
        points.metric == Metric::Throttles && (other.direction, &other.index) == (own.direction, &own.index)
    };
    group[0].metric.is_by_cause()
        && group.iter().all(|points| highest(&points.column.values) == 0.0)
        && columns.iter().any(is_total)
}

fn remarks(trace: &Trace, most_blanks: usize, grid: &Grid) -> Vec<String> {
    let has_any = |test: fn(Metric) -> bool| {
        trace.series.iter().any(|series| test(series.metric) && highest(&series.values) > 0.0)
    };
    let mut notes = Vec::new();
    if !has_any(Metric::is_traffic) {
        notes.push(
            "The table was idle the whole time. If it was not, check the name and Region in the query."
                .to_owned(),
        );
    } else if most_blanks > 0 {
        let share = number::percent(Percent::share(most_blanks as f64, grid.count as f64));
        notes.push(format!("Periods with no data count as zero. The metric with the most gaps has no data for {share} of the time."));
    }
    if has_any(Metric::counts_throttles) {
        notes.push(
            "The table was throttled, so its real demand was higher than these metrics show.".to_owned(),
        );
    }
    for direction in Direction::BOTH.into_iter().filter(|&direction| trace.traffic(None, direction).is_none())
    {
        let requests = text::requests(direction);
        notes.push(format!("No series gives the table's {requests}, so the costs leave them out."));
    }
    notes
}

fn empty_series(points: &Points) -> Series {
    let meaning = &points.column.meaning;
    let direction = meaning.direction.unwrap_or(Direction::Read);
    Series { index: meaning.index.clone(), direction, metric: points.metric, values: Vec::new() }
}

/// The columns of each series, in one order whatever that of the files and columns.
pub fn by_series<'a>(columns: &'a [Points<'a>]) -> Vec<Vec<&'a Points<'a>>> {
    let mut groups: Vec<Vec<&Points>> = Vec::new();
    for points in columns {
        let series = points.column.meaning.series();
        match groups.binary_search_by_key(&series, |group| group[0].column.meaning.series()) {
            Ok(at) => groups[at].push(points),
            Err(at) => groups.insert(at, vec![points]),
        }
    }
    groups
}

/// The columns that claim the same reads or writes as another, and cannot be one series with it.
pub async fn disputed(columns: &[Points<'_>], grid: &Grid) -> Result<Vec<ColumnPlace>, ImportError> {
    let mut places = Vec::new();
    for group in by_series(columns).iter().filter(|group| group.len() > 1 && group[0].metric.is_traffic()) {
        let patches = lay_out(group, grid).await?;
        let mut is_disputed = vec![false; group.len()];
        for a in 0..group.len() {
            for b in 0..a {
                pause().await;
                if !(is_disputed[a] && is_disputed[b]) && clash(group[a], &patches[a], group[b], &patches[b])
                {
                    is_disputed[a] = true;
                    is_disputed[b] = true;
                }
            }
        }
        places.extend(group.iter().zip(is_disputed).filter_map(|(points, is)| is.then_some(points.place)));
    }
    Ok(places)
}

async fn lay_out(columns: &[&Points<'_>], grid: &Grid) -> Result<Vec<Patch>, ImportError> {
    let mut patches = Vec::new();
    for points in columns {
        patches.push(points.lay_out(grid).await?);
    }
    Ok(patches)
}

fn clash(a: &Points, a_patch: &Patch, b: &Points, b_patch: &Patch) -> bool {
    if a.metric != b.metric {
        return true;
    }
    if a_patch.shared_with(b_patch).next().is_none() {
        return false;
    }
    if a.place.file == b.place.file {
        return true;
    }
    if b.place.file < a.column.ownership.prevails_over() || a.place.file < b.column.ownership.prevails_over()
    {
        return false;
    }
    let one = &a.column.meaning;
    let other = &b.column.meaning;
    // Equal values do not make them one: a table and its GSI often have the same writes.
    let are_files = !a.source.is_trace && !b.source.is_trace;
    let regions_differ = one.region.is_some() && other.region.is_some() && one.region != other.region;
    if are_files && one.other_terms != other.other_terms || regions_differ {
        return true;
    }
    if a.period != b.period {
        // CloudWatch's own labels show that it is one metric, in finer and coarser periods.
        return ![one, other].iter().all(|meaning| meaning.is_aws_metric && meaning.table.is_some());
    }
    let shared = a_patch.shared_with(b_patch).count();
    let differing = a_patch.shared_with(b_patch).enumerate().filter(|(_, (a, b))| a != b);
    let differing: Vec<usize> = differing.map(|(at, _)| at).collect();
    let is_at_an_end = |&at: &usize| at == 0 || at + UNFINISHED_PERIODS >= shared;
    differing.len() > UNFINISHED_PERIODS || !differing.iter().all(is_at_an_end)
}

/// Files that cover different days of one metric make one series. Columns that the user put together add up.
async fn joined(
    group: &[&Points<'_>],
    grid: &Grid,
    notes: &mut Vec<String>,
) -> Result<Vec<f64>, ImportError> {
    // Where they overlap, the user's choice is right (the later file, of two), and otherwise the finer periods are.
    let rank = |points: &Points| {
        let period = if points.metric.is_traffic() { points.period.max(grid.width) } else { grid.width };
        let files = points.column.ownership.prevails_over();
        ((files > 0).then_some((files, points.place.file)), -period)
    };
    let ordered = sorted_by(group.iter().copied(), |points| (!adds_up(points), rank(points)));
    if let Some(other) = ordered.iter().find(|points| points.metric != group[0].metric) {
        let [first, second] = [group[0], other].map(|points| short(&points.column.label));
        return Err(FileFault::UnitsAndRequests { first, second }.into());
    }
    let mut values = vec![f64::NAN; grid.count];
    for equals in ordered.chunk_by(|before, next| adds_up(next) || rank(next) <= rank(before)) {
        let patches = lay_out(equals, grid).await?;
        // These files outrank those laid out so far. A blank in them means no traffic, so earlier values there go too.
        for patch in &patches {
            values[patch.filled()].fill(f64::NAN);
        }
        for (points, patch) in equals.iter().zip(&patches) {
            notes.extend(merge(&mut values, points, patch));
            pause().await;
        }
    }
    Ok(values)
}

fn adds_up(points: &Points) -> bool {
    points.column.ownership.ruling == Some(Ruling::Settled) && points.metric != Metric::Provisioned
}

/// Lays a column's patch over the values so far. Returns a note if that changes any of them.
fn merge(values: &mut [f64], points: &Points, patch: &Patch) -> Option<String> {
    let adds = adds_up(points);
    let mut overlaps = false;
    let mut differs = false;
    for (value, &other) in
        values[patch.first..].iter_mut().zip(&patch.values).filter(|(_, other)| !other.is_nan())
    {
        overlaps |= !value.is_nan();
        differs |= (*value - other).abs() > 0.0;
        *value = if adds { value.max(0.0) + other } else { value.max(other) };
    }
    if overlaps && adds {
        return Some(format!("Several series are added up to give the {}.", name(&empty_series(points))));
    }
    let file = &points.source.name;
    (differs && points.metric.is_traffic())
        .then(|| format!("{file} overlaps another file and differs from it. The larger values are kept."))
}
