//! The demand that typed rates and a shape give.

use std::cell::OnceCell;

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

/// A shape's weights, as loads that each lane stretches to its own levels. Each is made when it is first needed.
pub struct Pattern<'a> {
    scenario: &'a Scenario,
    level: OnceCell<Load>,
    rising: OnceCell<Load>,
    /// For a lane whose peak rates use fewer units than its usual ones.
    falling: OnceCell<Load>,
}

impl<'a> Pattern<'a> {
    pub fn new(scenario: &'a Scenario) -> Self {
        Self { scenario, level: OnceCell::new(), rising: OnceCell::new(), falling: OnceCell::new() }
    }

    pub fn load(&self, lane: Lane) -> Load {
        let Levels { usual, peak } = levels(self.scenario, lane);
        let shape = &self.scenario.workload.shape;
        let laid_out = |shape: Shape| Load::repeating(&shape.weights(), PATTERN_MINUTES, Some(shape));
        let weights = if peak == usual {
            self.level.get_or_init(|| laid_out(Shape { kind: ShapeKind::Steady, ..Shape::default() }))
        } else if peak > usual {
            self.rising.get_or_init(|| laid_out(shape.clone()))
        } else {
            self.falling.get_or_init(|| {
                let flipped: Vec<f64> = shape.weights().iter().map(|weight| 1.0 - weight).collect();
                Load::repeating(&flipped, PATTERN_MINUTES, None)
            })
        };
        let usual = usual.per_minute();
        let peak = peak.per_minute();
        let load = weights.times((peak - usual).0.abs()).plus(usual.min(peak));
        if shape.is_yet_to_come() { load.rising_from(usual) } else { load }
    }
}
