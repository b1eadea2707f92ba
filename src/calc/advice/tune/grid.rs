//! The policies that the search tries. A coarse grid is quicker, steadier and easier to read than a fine one.

use crate::calc::quantity::round_up;
use crate::calc::table::policy::TARGETS;

/// A higher target leaves too little room for what the traffic has not shown yet.
pub const HIGHEST_TARGET: u64 = 80;
/// The same for data that is coarser than a minute, which hides short spikes.
pub const COARSE_TARGET: u64 = 70;
const TARGET_STEP: usize = 5;
const MINIMUM_STEP: f64 = 0.9;
/// A scheduled minimum, as a share of the harder replay's peak. Burst capacity and the policy carry the rest.
pub const RAISES: [f64; 5] = [1.0, 0.8, 0.65, 0.5, 0.4];

/// The highest first.
pub fn targets(highest: u64) -> impl Iterator<Item = u64> {
    (*TARGETS.start()..=highest).rev().step_by(TARGET_STEP)
}

/// From 1 up to this peak, each about 10% under the next.
pub fn minimums(peak: f64) -> Vec<u64> {
    let falling = std::iter::successors(Some(peak), |&units| (units > 1.0).then_some(units * MINIMUM_STEP));
    let mut minimums: Vec<u64> = falling.map(readable).collect();
    minimums.dedup();
    minimums.reverse();
    minimums
}

/// Rounded up to three digits.
pub fn readable(units: f64) -> u64 {
    let whole = (round_up(units) as u64).max(1);
    whole.next_multiple_of(10u64.pow(whole.ilog10().saturating_sub(2)))
}
