//! Burst capacity: unused capacity that a lane keeps, and draws on when demand passes its capacity.

use super::rules::{BURST_SECONDS, Rules};
use crate::calc::quantity::{PerMinute, PerSecond, Units};

pub struct Bucket {
    pub units: Units,
    /// How many seconds of capacity it holds.
    seconds: f64,
}

impl Bucket {
    /// It starts full, at whatever capacity it is first fitted to.
    pub fn new(rules: &Rules) -> Self {
        Self { units: Units(f64::INFINITY), seconds: if rules.burst { BURST_SECONDS } else { 0.0 } }
    }

    /// The most that the lane can serve in the next minute.
    #[inline(always)]
    pub fn room(&self, capacity: PerSecond) -> PerMinute {
        capacity.per_minute() + PerMinute(self.units.0)
    }

    #[inline(always)]
    pub fn is_full(&self, capacity: PerSecond) -> bool {
        self.units >= self.size(capacity)
    }

    #[inline(always)]
    pub fn pass_minute(&mut self, capacity: PerSecond, served: PerMinute) {
        self.units = Units((self.room(capacity) - served).max(PerMinute(0.0)).0);
        self.fit(capacity);
    }

    #[inline(always)]
    pub fn fit(&mut self, capacity: PerSecond) {
        self.units = self.units.min(self.size(capacity));
    }

    #[inline(always)]
    fn size(&self, capacity: PerSecond) -> Units {
        Units(self.seconds * capacity.0)
    }
}
