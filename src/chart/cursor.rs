//! The place in a chart that is being read.

use super::model::Chart;

/// It remembers its place on the x axis, since a zoom gives the chart other rows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cursor {
    pub x: f64,
    /// Tells apart two rows that have the same x.
    row: usize,
}

impl Cursor {
    /// `None` for a row that the chart lacks.
    pub fn on(chart: &Chart, row: usize) -> Option<Self> {
        Some(Self { x: chart.rows.get(row)?[0], row })
    }

    /// The row that holds its place now, or the nearest one.
    pub fn row(self, chart: &Chart) -> usize {
        if Self::on(chart, self.row) == Some(self) { self.row } else { chart.row_at(self.x) }
    }

    /// Itself, or the nearest row if the chart has moved away from it.
    pub fn in_view(self, chart: &Chart) -> Option<Self> {
        if (chart.x.from..chart.x.to).contains(&self.x) {
            Some(self)
        } else {
            Self::on(chart, self.row(chart))
        }
    }
}
