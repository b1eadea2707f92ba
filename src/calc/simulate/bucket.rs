//! Burst capacity: unused capacity that a lane keeps, and draws on when demand passes its capacity.

use super::rules::{BURST_SECONDS, Rules};
use crate::calc::quantity::{PerMinute, PerSecond, Units};

pub struct Bucket {
    pub units: f64,
    /// How many seconds of capacity it holds.
    seconds: f64,
}

impl Bucket {
    /// It starts full, at whatever capacity it is first fitted to.
    pub fn new(rules: &Rules) -> Self {
        Self { units: f64::INFINITY, seconds: if rules.burst { BURST_SECONDS } else { 0.0 } }
    }

    /// The most that the lane can serve in the next minute.
    #[inline(always)]
    pub fn room(&self, capacity: PerSecond) -> PerMinute {
        capacity.per_minute() + PerMinute(self.units)
    }

    #[inline(always)]
    pub fn is_full(&self, capacity: PerSecond) -> bool {
        self.units >= self.seconds * capacity.0
    }

    #[inline(always)]
    pub fn pass_minute(&mut self, capacity: PerSecond, served: PerMinute) {
        self.units = (self.room(capacity) - served).max(PerMinute(0.0)).0;
        self.fit(capacity);
    }

    #[inline(always)]
    pub fn fit(&mut self, capacity: PerSecond) {
        self.units = Units(self.units).min(Units(self.seconds * capacity.0)).0;
    }
}
