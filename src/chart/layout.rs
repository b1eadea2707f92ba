//! Scales and ticks for a chart at a given width.

use super::model::{Axis, Chart, Point, ValueFormat};
use crate::calc::Money;
use crate::text::number::{compact, number, price};

/// A cautious mean width for the charts' 12 px text.
pub const LETTER: f64 = 7.3;

#[derive(Clone, Debug, PartialEq)]
pub struct Scale {
    values: (f64, f64),
    pub pixels: (f64, f64),
    pub ticks: Vec<(f64, String)>,
}

impl Scale {
    pub fn pixel(&self, value: f64) -> f64 {
        self.pixels.0
            + (value - self.values.0) / (self.values.1 - self.values.0) * (self.pixels.1 - self.pixels.0)
    }

    /// How far along the axis a pixel is: 0 at its start, 1 at its end.
    pub fn share(&self, pixel: f64) -> f64 {
        (pixel - self.pixels.0) / (self.pixels.1 - self.pixels.0)
    }

    pub fn value(&self, pixel: f64) -> f64 {
        self.values.0 + self.share(pixel).clamp(0.0, 1.0) * (self.values.1 - self.values.0)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    pub width: f64,
    pub x: Scale,
    pub y: Scale,
}

impl Layout {
    pub fn new(chart: &Chart, width: f64) -> Self {
        let has_y = !chart.y.title.is_empty();
        let top = if has_y { 26.0 } else { 3.0 };
        let bottom = chart.height - if chart.x.title.is_empty() { 20.0 } else { 38.0 };
        let y_ticks = if has_y { ticks(&chart.y, (bottom - top) / 36.0) } else { Vec::new() };
        let widest = y_ticks.iter().map(|(_, label)| label.len()).max();
        // At least five letters wide, so that charts above each other line up.
        let left = widest.map_or(1.0, |letters| letters.max(5) as f64 * LETTER + 11.0);
        let right = (width - if has_y { 6.0 } else { 1.0 }).max(left + 1.0);
        let x_ticks = ticks(&chart.x, (right - left) / 62.0);
        Self {
            width,
            x: Scale { values: (chart.x.from, chart.x.to), pixels: (left, right), ticks: x_ticks },
            y: Scale { values: (chart.y.from, chart.y.to), pixels: (bottom, top), ticks: y_ticks },
        }
    }

    pub fn place(&self, (x, y): Point) -> Point {
        (self.x.pixel(x), self.y.pixel(y))
    }
}

/// The smallest spacing of 1, 2, 2.5 or 5 times a power of ten that gives no more than `most` ticks.
pub fn round_spacing(span: f64, most: f64) -> f64 {
    let least = span / most.max(2.0);
    let power = 10f64.powi(least.log10().floor() as i32);
    [1.0, 2.0, 2.5, 5.0]
        .into_iter()
        .map(|factor| factor * power)
        .find(|&spacing| spacing >= least)
        .unwrap_or(10.0 * power)
}

fn ticks(axis: &Axis, most: f64) -> Vec<(f64, String)> {
    if let ValueFormat::Time(calendar) = axis.format {
        return calendar.ticks(axis.from, axis.to, most.max(2.0));
    }
    let span = axis.to - axis.from;
    let spacing = match axis.format {
        ValueFormat::Months => [3.0, 6.0].into_iter().find(|months| span / months <= most).unwrap_or(12.0),
        _ => round_spacing(span, most),
    };
    let label = |value: f64| match axis.format {
        ValueFormat::Money if spacing < 1.0 => price(Money(value)),
        ValueFormat::Money => format!("${}", compact(value)),
        ValueFormat::Percent => format!("{}%", number(value)),
        _ => compact(value),
    };
    ((axis.from / spacing).ceil() as usize..=(axis.to / spacing + 1e-9) as usize)
        .map(|count| count as f64 * spacing)
        .map(|value| (value, label(value)))
        .collect()
}
