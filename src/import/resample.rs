//! One column's points, laid on the trace's even periods.

use std::ops::Range;

use super::basis::Basis;
use super::cell::DecimalMark;
use super::clock::Row;
use super::error::{FileFault, ImportError};
use super::grid::{Grid, overlap};
use super::progress::ROWS_AT_ONCE;
use super::source::{Column, ColumnPlace, Source, Track};
use super::stamp::MINUTE;
use crate::calc::{Metric, pause};

/// DynamoDB reports provisioned capacity every 5 minutes (DG/metrics-dimensions).
const PROVISIONED_EVERY: i64 = 5 * MINUTE;

/// A column's values in the periods that it reaches, from the grid's period `first`. NaN where it has none.
#[derive(Default)]
pub struct Patch {
    pub first: usize,
    pub values: Vec<f64>,
}

impl Patch {
    /// The grid's periods from its first value to its last.
    pub fn filled(&self) -> Range<usize> {
        let has_value = |value: &f64| !value.is_nan();
        let ends = self.values.iter().position(has_value).zip(self.values.iter().rposition(has_value));
        ends.map_or(0..0, |(first, last)| self.first + first..self.first + last + 1)
    }

    /// Both values, for each period in which both have one.
    pub fn shared_with<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (f64, f64)> + 'a {
        let from = self.first.max(other.first);
        let rest =
            |patch: &'a Self| patch.values.get(from - patch.first..).unwrap_or_default().iter().copied();
        rest(self).zip(rest(other)).filter(|(a, b)| !a.is_nan() && !b.is_nan())
    }
}

/// A column with everything about it decided.
pub struct Points<'a> {
    pub place: ColumnPlace,
    pub source: &'a Source,
    pub track: &'a Track,
    pub column: &'a Column,
    pub metric: Metric,
    /// Seconds that each value covers.
    pub period: i64,
}

impl Points<'_> {
    /// When a row's period begins. A row that is a few seconds off the minute or its period is moved onto it.
    fn begins(&self, first: Row, row: Row) -> i64 {
        let since = row.seconds() - first.seconds();
        let first = first.seconds();
        let beat = if self.period % MINUTE == 0 { MINUTE } else { self.period };
        first - first % beat.min(MINUTE) + nearest(since, beat) * beat
    }

    /// From the start of its first period to the end of its last.
    pub fn span(&self) -> Option<Range<i64>> {
        let (&first, &last) = self.track.rows.first().zip(self.track.rows.last())?;
        Some(self.begins(first, first)..self.begins(first, last) + self.period)
    }

    /// When the first period that has a value begins.
    pub fn first_value(&self) -> Option<i64> {
        let rows = &self.track.rows;
        let row = rows.iter().find(|row| !self.column.values[row.position()].is_nan())?;
        Some(self.begins(rows[0], *row))
    }

    pub async fn lay_out(&self, grid: &Grid) -> Result<Patch, ImportError> {
        let Some(span) = self.span() else { return Ok(Patch::default()) };
        let position =
            |seconds: i64| (seconds - grid.start).div_euclid(grid.width).clamp(0, grid.count as i64) as usize;
        // Lining up can move a row into the next period.
        let first = position(span.start);
        let end = position(span.end + 2 * grid.width).max(1);
        let mut patch = Patch { first, values: vec![f64::NAN; end - first] };
        let mut covered = vec![0u32; end - first];
        self.each_total(&mut |begins, total| {
            let from = begins - grid.start;
            if self.metric != Metric::Provisioned {
                self.spread(total, from, grid, &mut patch, &mut covered);
            } else if let Some(cell) = patch.values.get_mut((from.max(0) / grid.width) as usize - first) {
                // Capacity that was set before the traffic begins still stands.
                *cell = if from <= 0 { total } else { cell.max(total) };
            }
        })
        .await?;
        let is_rate = matches!(self.column.meaning.basis, Some(Basis::Every(_) | Basis::RunningTotal));
        for ((cell, &seconds), position) in patch.values.iter_mut().zip(&covered).zip(first as i64..) {
            if (position as usize).is_multiple_of(ROWS_AT_ONCE) {
                pause().await;
            }
            let begins = grid.start + position * grid.width;
            let recorded = overlap(&(begins..begins + grid.width), &grid.covered);
            // Rates that overlap are averaged, and totals add up. Where the rows end within a period, the rest is like them.
            let stands_for = if is_rate { recorded.max(seconds.into()) } else { recorded };
            if stands_for != grid.width && seconds > 0 {
                *cell *= grid.width as f64 / stands_for.max(1) as f64;
            }
            // Rounding makes 1.23 * 60 exactly 73.8, as it would be in a file of totals.
            if cell.fract() > 0.0 {
                *cell = (*cell * 1e6).round() / 1e6;
            }
        }
        Ok(patch)
    }

    /// Visits the start of each period that has a value, in order, with its total or the capacity during it.
    async fn each_total(&self, visit: &mut dyn FnMut(i64, f64)) -> Result<(), ImportError> {
        let is_counter =
            self.column.meaning.basis == Some(Basis::RunningTotal) && self.metric != Metric::Provisioned;
        let mut last: Option<(Row, f64)> = None;
        let mut is_first_rise = true;
        let rows = &self.track.rows[..];
        for (count, &row) in rows.iter().enumerate() {
            if count % ROWS_AT_ONCE == 0 {
                pause().await;
            }
            let value = self.value(row.position());
            match last {
                _ if value.is_nan() => continue,
                Some((before, earlier)) if before.seconds() == row.seconds() => {
                    if earlier == value {
                        continue;
                    }
                    let line = |row: Row| self.track.stamps[row.position()].line;
                    return Err(FileFault::Repeated(line(before)).at(line(row)).within(&self.source.name));
                }
                Some((before, earlier)) if is_counter => {
                    let rise = if value < earlier { value } else { value - earlier };
                    let total = rise * self.period as f64 / (row.seconds() - before.seconds()) as f64;
                    // The first row has none before it, so it is taken to be like the second.
                    if std::mem::take(&mut is_first_rise) {
                        visit(self.begins(rows[0], before), total);
                    }
                    // A counter goes on counting through rows that are missing.
                    let periods = nearest(row.seconds() - before.seconds(), self.period).max(1);
                    for back in (0..periods).rev() {
                        visit(self.begins(rows[0], row) - back * self.period, total);
                    }
                }
                None if is_counter => {}
                _ => visit(self.begins(rows[0], row), value),
            }
            last = Some((row, value));
        }
        Ok(())
    }

    /// Shares a total among the periods that it overlaps.
    fn spread(&self, total: f64, from: i64, grid: &Grid, patch: &mut Patch, covered: &mut [u32]) {
        // Queries that began at different minutes are lined up, since sharing would flatten their peaks.
        let from = if self.period % grid.width == 0 { nearest(from, grid.width) * grid.width } else { from };
        let end = (from + self.period).min(grid.width * grid.count as i64);
        let mut at = from.max(0);
        while at < end {
            let position = at / grid.width;
            let seconds = end.min((position + 1) * grid.width) - at;
            let share =
                if seconds == self.period { total } else { total * seconds as f64 / self.period as f64 };
            let cell = position as usize - patch.first;
            patch.values[cell] = patch.values[cell].max(0.0) + share;
            covered[cell] = covered[cell].saturating_add(seconds as u32);
            at += seconds;
        }
    }

    /// The total of a row's period, the capacity during it, or a counter's reading.
    fn value(&self, position: usize) -> f64 {
        let Column { values, doubts, meaning, .. } = self.column;
        let doubt = doubts.binary_search_by_key(&(position as u32), |&(row, _)| row).map(|at| doubts[at]);
        let is_grouped = doubt.is_ok_and(|(_, mark)| mark != self.source.mark.or(DecimalMark::Point));
        let value =
            values[position] * if is_grouped { 1000.0 } else { 1.0 } * meaning.counted_in.unwrap_or(1.0);
        match (self.metric, meaning.basis) {
            (Metric::Provisioned, Some(Basis::Period)) => {
                value / (self.period / PROVISIONED_EVERY).max(1) as f64
            }
            (Metric::Provisioned, _) | (_, Some(Basis::Period | Basis::RunningTotal) | None) => value,
            (_, Some(Basis::Every(seconds))) => value * self.period as f64 / seconds as f64,
        }
    }
}

/// How many of this length come nearest to so many seconds.
pub fn nearest(seconds: i64, length: i64) -> i64 {
    (seconds + length / 2).div_euclid(length)
}

/// Fills the blanks, and counts them. Capacity carries over a blank, and anything else is zero there.
pub fn fill(values: &mut [f64], metric: Metric) -> usize {
    let carries = metric == Metric::Provisioned;
    let mut filler = values.iter().copied().find(|value| carries && !value.is_nan()).unwrap_or(0.0);
    let mut blanks = 0;
    for value in values {
        if value.is_nan() {
            *value = filler;
            blanks += 1;
        } else if carries {
            filler = *value;
        }
    }
    blanks
}
