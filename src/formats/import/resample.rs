//! One column's points, laid on the trace's even periods.

use super::cell::Mark;
use super::clock::Row;
use super::error::{Cause, Error};
use super::label::Basis;
use super::source::{Column, Source, Track};
use crate::calc::trace::Metric;

/// DynamoDB reports provisioned capacity every 5 minutes (DG/metrics-dimensions).
const PROVISIONED_EVERY: i64 = 300;

/// The trace's periods, in seconds.
#[derive(Clone, Copy)]
pub struct Grid {
    pub start: i64,
    pub width: i64,
    pub count: usize,
}

/// A column with everything about it decided.
pub struct Points<'a> {
    pub source: &'a Source,
    pub track: &'a Track,
    pub column: &'a Column,
    pub metric: Metric,
    /// Seconds that each value covers.
    pub period: i64,
}

impl Points<'_> {
    /// When a row's period begins. Rows that are a few seconds off the minute or their beat keep to it.
    pub fn begins(&self, first: Row, row: Row) -> i64 {
        let (first, since) = (first.seconds(), row.seconds() - first.seconds());
        let beat = if self.period % 60 == 0 { 60 } else { self.period };
        first - first % beat.min(60) + nearest(since, beat) * beat
    }

    /// A value for each period of the grid, or NaN where the column has none.
    pub fn lay_out(&self, rows: &[Row], grid: Grid) -> Result<Vec<f64>, Error> {
        let mut cells = vec![f64::NAN; grid.count];
        let mut covered = vec![0u32; grid.count];
        let mut last: Option<(Row, f64)> = None;
        for &row in rows {
            let value = self.value(row.position());
            match last {
                _ if value.is_nan() => continue,
                Some((before, earlier)) if before.seconds() == row.seconds() => {
                    if earlier == value {
                        continue;
                    }
                    let line = |row: Row| self.track.stamps[row.position()].line;
                    return Err(Cause::Repeated(line(before)).at(line(row)).within(&self.source.name));
                }
                _ => last = Some((row, value)),
            }
            let from = self.begins(rows[0], row) - grid.start;
            if self.metric == Metric::Provisioned {
                // Capacity that was set before the traffic begins still stands.
                if let Some(cell) = cells.get_mut((from.max(0) / grid.width) as usize) {
                    *cell = if from <= 0 { value } else { cell.max(value) };
                }
            } else {
                self.spread(value, from, grid, &mut cells, &mut covered);
            }
        }
        let is_rate = matches!(self.column.meaning.basis, Some(Basis::Second | Basis::Minute));
        for (cell, &seconds) in cells.iter_mut().zip(&covered) {
            // Rates that overlap are averaged. Totals add up.
            if is_rate && i64::from(seconds) > grid.width {
                *cell *= grid.width as f64 / f64::from(seconds);
            }
            // 1.23 * 60 is 73.8, as it would be in a file of totals.
            if cell.fract() > 0.0 {
                *cell = (*cell * 1e6).round() / 1e6;
            }
        }
        Ok(cells)
    }

    /// Shares a total among the periods that it overlaps.
    fn spread(&self, total: f64, from: i64, grid: Grid, cells: &mut [f64], covered: &mut [u32]) {
        // Queries that began at different minutes are lined up, since sharing would flatten their peaks.
        let from = if self.period % grid.width == 0 { nearest(from, grid.width) * grid.width } else { from };
        let end = (from + self.period).min(grid.width * grid.count as i64);
        let mut at = from.max(0);
        while at < end {
            let position = (at / grid.width) as usize;
            let seconds = end.min((position as i64 + 1) * grid.width) - at;
            let share =
                if seconds == self.period { total } else { total * seconds as f64 / self.period as f64 };
            cells[position] = cells[position].max(0.0) + share;
            covered[position] = covered[position].saturating_add(seconds as u32);
            at += seconds;
        }
    }

    /// The total of a row's period, or the capacity during it.
    fn value(&self, position: usize) -> f64 {
        let Column { values, doubts, meaning, .. } = self.column;
        let doubt = doubts.binary_search_by_key(&(position as u32), |doubt| doubt.0);
        let is_grouped = doubt.is_ok_and(|doubt| doubts[doubt].1 != self.source.mark.or(Mark::Point));
        let value = values[position] * if is_grouped { 1000.0 } else { 1.0 };
        match (self.metric, meaning.basis) {
            (Metric::Provisioned, Some(Basis::Period)) => {
                value / (self.period / PROVISIONED_EVERY).max(1) as f64
            }
            (Metric::Provisioned, _) | (_, Some(Basis::Period) | None) => value,
            (_, Some(Basis::Second)) => value * self.period as f64,
            (_, Some(Basis::Minute)) => value * self.period as f64 / 60.0,
        }
    }
}

/// How many steps make the nearest multiple of the step.
pub fn nearest(seconds: i64, step: i64) -> i64 {
    (seconds + step / 2).div_euclid(step)
}

/// Fills the blanks, and counts them. Capacity carries over a blank, and anything else is zero there.
pub fn fill(values: &mut [f64], metric: Metric) -> usize {
    let carries = metric == Metric::Provisioned;
    let mut filler = values.iter().copied().find(|value| carries && !value.is_nan()).unwrap_or(0.0);
    let mut blanks = 0;
    for value in values {
        if value.is_nan() {
            (*value, blanks) = (filler, blanks + 1);
        } else if carries {
            filler = *value;
        }
    }
    blanks
}
