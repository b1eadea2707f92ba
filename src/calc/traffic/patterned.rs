//! The demand that typed rates and a shape give.

use super::load::Load;
use super::shape::PATTERN_DAYS;
use crate::calc::lane::Lane;
use crate::calc::quantity::{MINUTES_PER_DAY, PerSecond, Rate};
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
        let traffic = |rate: Rate| PerSecond(rate.per_second() * units.0);
        levels.usual = levels.usual + traffic(operation.rate);
        levels.peak = levels.peak + traffic(operation.peak.unwrap_or(operation.rate));
    }
    levels
}

pub fn patterned(scenario: &Scenario, weights: &[f64], lane: Lane) -> Load {
    let Levels { usual, peak } = levels(scenario, lane);
    let mut cycle = if usual == peak { vec![0.0; MINUTES_PER_DAY] } else { weights.to_vec() };
    for slot in &mut cycle {
        *slot = (usual * (1.0 - *slot) + peak * *slot).per_minute().0;
    }
    let load = Load::repeating(cycle, PATTERN_DAYS * MINUTES_PER_DAY);
    if scenario.workload.shape.is_yet_to_come() { load.rising_from(usual.per_minute()) } else { load }
}
