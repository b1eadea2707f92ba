//! A chart as data: what to draw, and the same numbers as a table.

use crate::calc::{Mode, Money, Percent, Term};
use crate::text::calendar::Calendar;
use crate::text::number;

pub type Point = (f64, f64);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum ValueFormat {
    #[default]
    Number,
    Money,
    Percent,
    Months,
    /// Minutes from the start of a calendar.
    Time(Calendar),
}

impl ValueFormat {
    pub fn cell(self, value: f64) -> String {
        match self {
            Self::Number | Self::Months => number::number(value),
            Self::Money => number::money(Money(value)),
            Self::Percent => number::percent(Percent(value)),
            Self::Time(calendar) => calendar.moment(value as usize),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Axis {
    pub from: f64,
    pub to: f64,
    pub format: ValueFormat,
    pub title: String,
}

impl Axis {
    /// From zero, and never empty.
    pub fn up_to(to: f64, format: ValueFormat, title: &str) -> Self {
        Self { from: 0.0, to: if to > 0.0 { to } else { 1.0 }, format, title: title.to_owned() }
    }
}

/// An option keeps its colour everywhere, and red means throttling.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ink {
    Mode(Mode),
    Throttled,
    Text,
    Muted,
}

impl Ink {
    pub fn class(self) -> &'static str {
        self.class_and_colour().0
    }

    /// The page's class for it, and its colour in a chart that stands alone.
    pub(super) fn class_and_colour(self) -> (&'static str, &'static str) {
        match self {
            Self::Mode(Mode::OnDemand | Mode::HigherMaximum | Mode::PreWarmed) => ("on-demand", "#a84e00"),
            Self::Mode(Mode::Fixed) => ("provisioned", "#0d7268"),
            Self::Mode(Mode::AutoScaling | Mode::Tuned) => ("auto-scaling", "#2456c9"),
            Self::Mode(Mode::Reserved(Term::OneYear | Term::ThreeYears)) => ("reserved", "#7649b8"),
            Self::Throttled => ("throttled", "#c22a21"),
            Self::Text => ("ink", "#1b2130"),
            Self::Muted => ("muted", "#586174"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    Line,
    Dashed,
    /// Filled down to zero.
    Area,
    Dots,
    /// Each pair of points gives opposite corners. However small, a box stays visible.
    Boxes,
    /// The same, as a pale background.
    Shade,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub style: Style,
    pub ink: Ink,
    pub points: Vec<Point>,
    /// Written beside the mark. Later marks get the better places.
    pub label: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Chart {
    /// The conclusion, where there is one.
    pub title: String,
    pub height: f64,
    pub x: Axis,
    /// With no title, the axis is not drawn.
    pub y: Axis,
    pub marks: Vec<Mark>,
    /// The first column is x.
    pub columns: Vec<(String, ValueFormat)>,
    pub rows: Vec<Vec<f64>>,
}

impl Chart {
    pub fn new(title: String, height: f64, x: Axis, y: Axis) -> Self {
        Self { title, height, x, y, ..Self::default() }
    }

    pub fn mark(&mut self, style: Style, ink: Ink, label: &str, points: Vec<Point>) {
        if !points.is_empty() {
            self.marks.push(Mark { style, ink, points, label: label.to_owned() });
        }
    }

    pub fn column(&mut self, name: &str, format: ValueFormat) {
        self.columns.push((name.to_owned(), format));
    }

    pub fn cells(&self, row: &[f64]) -> Vec<String> {
        self.columns.iter().zip(row).map(|((_, format), &value)| format.cell(value)).collect()
    }

    /// One row as a sentence.
    pub fn reading(&self, row: usize) -> Option<String> {
        let cells = self.cells(self.rows.get(row)?);
        let parts: Vec<String> =
            self.columns.iter().zip(cells).map(|((name, _), cell)| format!("{name} {cell}")).collect();
        Some(parts.join(" · "))
    }

    /// The row under a position. A stretch of time holds until the next begins.
    pub fn row_at(&self, x: f64) -> usize {
        let after = self.rows.partition_point(|row| row[0] <= x);
        match (after.checked_sub(1), self.rows.get(after)) {
            (Some(_), Some(_)) if matches!(self.x.format, ValueFormat::Time(_)) => after - 1,
            (Some(before), Some(next)) if next[0] - x < x - self.rows[before][0] => after,
            (before, _) => before.unwrap_or(0),
        }
    }
}
