//! Puts each mark's label beside it, clear of the other labels and, where it can, of the lines.

use super::layout::{LETTER, Layout};
use super::model::{Mark, Point, Style};

const HEIGHT: f64 = 14.0;
const GAP: f64 = 5.0;

// What counts against a place for a label. Each place further from the mark's end counts 1.
/// A line away, a label could be taken for another mark's.
const A_LINE_AWAY: f64 = 35.0;
const ABOVE_AN_AREA: f64 = 20.0;
const OVER_A_DOT: f64 = 60.0;
const OVER_A_LINE: f64 = 15.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Label {
    pub mark: usize,
    pub left: f64,
    pub top: f64,
    pub width: f64,
}

impl Label {
    pub fn baseline(self) -> f64 {
        self.top + HEIGHT - 3.0
    }

    fn overlaps(self, (left, top): Point, (right, bottom): Point) -> bool {
        left < self.left + self.width && right > self.left && top < self.top + HEIGHT && bottom > self.top
    }

    fn hits(self, other: Self) -> bool {
        self.overlaps((other.left - GAP, other.top), (other.left + other.width + GAP, other.top + HEIGHT))
    }
}

/// A mark's outline as pixels a few apart, from its end to its start.
fn outline(mark: &Mark, layout: &Layout) -> Vec<Point> {
    let corners: Vec<Point> = mark.points.iter().rev().map(|&point| layout.place(point)).collect();
    if !matches!(mark.style, Style::Line | Style::Dashed | Style::Area) {
        return corners;
    }
    let mut pixels = vec![corners[0]];
    for &(x, y) in &corners[1..] {
        let (from_x, from_y) = pixels[pixels.len() - 1];
        let count = ((x - from_x).abs().max((y - from_y).abs()) / 4.0).min(500.0).floor();
        let along = (1..=count as usize).map(|at| at as f64 / count);
        pixels.extend(along.map(|share| (from_x + (x - from_x) * share, from_y + (y - from_y) * share)));
    }
    pixels
}

pub fn place(marks: &[Mark], layout: &Layout) -> Vec<Label> {
    if marks.iter().all(|mark| mark.label.is_empty()) {
        return Vec::new();
    }
    let outlines: Vec<Vec<Point>> = marks.iter().map(|mark| outline(mark, layout)).collect();
    let (left_edge, right_edge) = layout.x.pixels;
    let (bottom_edge, top_edge) = layout.y.pixels;
    let mut placed: Vec<Label> = Vec::new();
    for (at, mark) in marks.iter().enumerate().rev().filter(|(_, mark)| !mark.label.is_empty()) {
        let width = mark.label.chars().count() as f64 * LETTER;
        let mut best: Option<(f64, Label)> = None;
        for (rank, &(x, y)) in outlines[at].iter().step_by(outlines[at].len().div_ceil(10)).enumerate() {
            let before = x - width - GAP;
            let after = x + GAP;
            let above = y - HEIGHT - 3.0;
            let below = y + 3.0;
            let spots = [
                (before, above, 0.0),
                (after, above, 0.5),
                (before, below, 1.0),
                (after, below, 1.5),
                (after, above - HEIGHT, 2.0 + A_LINE_AWAY),
                (after, below + HEIGHT, 2.5 + A_LINE_AWAY),
            ];
            // Level with its dot, a label cannot be taken for that of a dot just above or below.
            let beside = (mark.style == Style::Dots).then_some((after + 2.0, y - HEIGHT / 2.0, 0.0));
            for (left, top, drawback) in beside.into_iter().chain(spots) {
                let left = left.min(right_edge - width).max(left_edge + 2.0);
                let label = Label { mark: at, left, top, width };
                let mut penalty = rank as f64 + drawback;
                penalty += if mark.style == Style::Area && top < y { ABOVE_AN_AREA } else { 0.0 };
                let inside = top >= top_edge - 6.0 && top + HEIGHT <= bottom_edge;
                if !inside
                    || best.is_some_and(|(least, _)| least <= penalty)
                    || placed.iter().any(|&other| label.hits(other))
                {
                    continue;
                }
                for (other, pixels) in
                    marks.iter().zip(&outlines).filter(|(other, _)| other.style != Style::Shade)
                {
                    let (reach, cost) =
                        if other.style == Style::Dots { (3.0, OVER_A_DOT) } else { (1.0, OVER_A_LINE) };
                    let touches =
                        |&(x, y): &Point| label.overlaps((x - reach, y - reach), (x + reach, y + reach));
                    penalty += if pixels.iter().any(touches) { cost } else { 0.0 };
                }
                best = best.filter(|(least, _)| *least <= penalty).or(Some((penalty, label)));
            }
        }
        placed.extend(best.map(|(_, label)| label));
    }
    placed
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chart::model::{Axis, Chart, Ink, ValueFormat};

    #[test]
    fn labels_of_lines_that_coincide_do_not_collide() {
        let axis = || Axis::up_to(100.0, ValueFormat::Number, "units");
        let mut chart = Chart::new(String::new(), 240.0, axis(), axis());
        for name in ["Fixed capacity", "Reserved, 1 year", "Reserved, 3 years"] {
            chart.mark(Style::Line, Ink::Text, name, vec![(0.0, 30.0), (100.0, 30.0)]);
        }
        let labels = place(&chart.marks, &Layout::new(&chart, 280.0));
        assert_eq!(labels.len(), 3);
        for (at, label) in labels.iter().enumerate() {
            assert!(label.left >= 0.0 && label.left + label.width <= 280.0);
            assert!(labels[..at].iter().all(|&other| !label.hits(other)));
        }
    }
}
