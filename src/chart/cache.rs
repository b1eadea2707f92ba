//! The whole bill with and without DAX, against the hit rate.

use super::model::{Axis, Chart, Ink, Style, ValueFormat};
use crate::calc::{CacheCurve, Money, Percent};
use crate::text;
use crate::text::number::percent;

/// `own` is the user's hit rate.
pub fn break_even(curve: &CacheCurve, own: Percent) -> Chart {
    let Money(without) = curve.without;
    let line = Vec::from_iter(curve.points.iter().map(|point| (point.hits.0, point.bill().0)));
    let top = 1.15 * line.iter().map(|&(_, bill)| bill).fold(without, f64::max);
    let mut chart = Chart::new(
        text::cache::break_even(curve),
        260.0,
        Axis::up_to(100.0, ValueFormat::Percent, "Hit rate"),
        Axis::up_to(top, ValueFormat::Money, "Whole bill a month"),
    );
    if let Some(Percent(from)) = curve.break_even {
        chart.mark(Style::Shade, Ink::Muted, "", vec![(from, 0.0), (100.0, top)]);
    }
    let own_point = line.iter().copied().filter(|&(hits, _)| hits == own.0).collect();
    chart.mark(Style::Dashed, Ink::Muted, "Without DAX", vec![(0.0, without), (100.0, without)]);
    chart.mark(Style::Line, Ink::Text, "With DAX", line);
    chart.mark(Style::Dots, Ink::Text, &format!("You: {}", percent(own)), own_point);
    chart.column("Hit rate", ValueFormat::Percent);
    for name in ["Cluster", "Table", "With DAX", "Without DAX"] {
        chart.column(name, ValueFormat::Money);
    }
    let rows = curve
        .points
        .iter()
        .map(|point| vec![point.hits.0, point.cluster.0, point.table.0, point.bill().0, without]);
    chart.rows = rows.collect();
    chart
}
