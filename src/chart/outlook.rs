//! The bill in each month of growth, in the colour of that month's best option.

use super::model::{Axis, Chart, Ink, Style, ValueFormat};
use crate::calc::{Direction, Outlook};
use crate::text;

pub fn bills(outlook: &Outlook) -> Chart {
    let months = &outlook.0;
    let last = months.len() - 1;
    let top = 1.15 * months.iter().map(|month| month.bill.0).fold(0.0, f64::max);
    let mut chart = Chart::new(
        text::outlook::headline(outlook),
        260.0,
        Axis::up_to(last as f64, ValueFormat::Months, "Months from now"),
        Axis::up_to(top, ValueFormat::Money, "Whole bill a month"),
    );
    let point = |at: usize| (at as f64, months[at].bill.0);
    for (at, label) in limits(outlook) {
        chart.mark(Style::Dashed, Ink::Throttled, label, vec![(at as f64, 0.0), (at as f64, top)]);
    }
    let changes = outlook.changes();
    let starts = [0].into_iter().chain(changes.iter().copied());
    for (start, end) in starts.zip(changes.iter().copied().chain([last])) {
        let ink = Ink::Mode(months[start].mode);
        chart.mark(Style::Line, ink, "", (start..=end).map(point).collect());
        chart.mark(Style::Dots, ink, text::outlook::option(&months[start]), vec![point(start)]);
    }
    chart.column("Month", ValueFormat::Number);
    chart.column("Whole bill", ValueFormat::Money);
    for direction in Direction::BOTH {
        chart.column(&format!("Peak {}", text::unit(direction)), ValueFormat::Number);
    }
    let rows = months
        .iter()
        .enumerate()
        .map(|(at, month)| vec![at as f64, month.bill.0, month.peak.read, month.peak.write]);
    chart.rows = rows.collect();
    chart
}

/// The months from which requests would be throttled. Labels need room, so only the first quota has one.
fn limits(outlook: &Outlook) -> Vec<(usize, &'static str)> {
    let labels = ["Quota"].into_iter().chain(std::iter::repeat(""));
    let quotas = outlook.quotas_passed().into_iter().map(|(at, _)| at).zip(labels);
    quotas.chain(outlook.first_throttling().map(|at| (at, "Throttles"))).collect()
}
