//! The demand that typed rates and a shape give.

use std::cell::RefCell;

use super::load::Load;
use super::shape::{PATTERN_MINUTES, Shape, ShapeKind};
use crate::calc::lane::Lane;
use crate::calc::quantity::{PerSecond, Rate};
use crate::calc::table::scenario::Scenario;

/// A lane's traffic when every operation runs at its usual rate, and when every one runs at its peak.
#[derive(Default)]
pub struct Levels {
    pub usual: PerSecond,
    pub peak: PerSecond,
}

pub fn levels(scenario: &Scenario, lane: Lane) -> Levels {
    let mut levels = Levels::default();
    for operation in scenario.workload.operations_in(lane.direction) {
        let units = operation.units_in(&scenario.table, lane.resource);
        let factor = scenario.rate_factor(operation);
        let traffic = |rate: Rate| PerSecond(rate.per_second() * factor * units.0);
        levels.usual = levels.usual + traffic(operation.rate);
        levels.peak = levels.peak + traffic(operation.peak.unwrap_or(operation.rate));
    }
    levels
}

/// A shape's weights, stretched to the lane's own levels.
pub fn patterned(scenario: &Scenario, lane: Lane) -> Load {
    let Levels { usual, peak } = levels(scenario, lane);
    let shape = &scenario.workload.shape;
    let weights = if peak == usual {
        laid_out(&Shape { kind: ShapeKind::Steady, ..Shape::default() }, Slope::Rising)
    } else {
        laid_out(shape, if peak > usual { Slope::Rising } else { Slope::Falling })
    };
    let usual = usual.per_minute();
    let peak = peak.per_minute();
    let load = weights.times((peak - usual).0.abs()).plus(usual.min(peak));
    if shape.is_yet_to_come() { load.rising_from(usual) } else { load }
}

#[derive(Clone, Copy, PartialEq)]
enum Slope {
    Rising,
    /// For a lane whose peak rates use fewer units than its usual ones.
    Falling,
}

/// A scenario uses up to three: its shape with each slope, and a steady one.
const MOST_KEPT: usize = 3;

thread_local! {
    /// The latest last. Most edits leave the shape alone, and laying it out would be a tenth of a keystroke's time.
    static LAID_OUT: RefCell<Vec<(Shape, Slope, Load)>> = const { RefCell::new(Vec::new()) };
}

fn laid_out(shape: &Shape, slope: Slope) -> Load {
    LAID_OUT.with_borrow_mut(|kept| {
        let load = match kept.iter().position(|known| known.0 == *shape && known.1 == slope) {
            Some(at) => kept.remove(at).2,
            None if slope == Slope::Rising => {
                Load::repeating(&shape.weights(), PATTERN_MINUTES, Some(shape.clone()))
            }
            None => {
                let flipped: Vec<f64> = shape.weights().iter().map(|weight| 1.0 - weight).collect();
                Load::repeating(&flipped, PATTERN_MINUTES, None)
            }
        };
        if kept.len() == MOST_KEPT {
            kept.remove(0);
        }
        kept.push((shape.clone(), slope, load.clone()));
        load
    })
}
