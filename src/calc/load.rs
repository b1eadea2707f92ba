//! One lane's demand, in units a minute.

use std::ops::Range;
use std::sync::Arc;

use super::quantity::{HOURS_PER_MONTH, highest};

/// Lanes that follow another share its values, so a GSI that a long trace lacks takes no memory.
#[derive(Clone, Debug, PartialEq)]
pub struct Load {
    shared: Arc<Vec<f64>>,
    /// This load is the first `length` of the shared values, each times `factor`.
    length: usize,
    factor: f64,
    pub total: f64,
    pub peak: f64,
    /// The 5th-percentile minute.
    pub quiet: f64,
}

impl Load {
    pub fn new(per_minute: Vec<f64>) -> Self {
        let length = per_minute.len();
        Self::measured(Arc::new(per_minute), length)
    }

    fn measured(shared: Arc<Vec<f64>>, length: usize) -> Self {
        let per_minute = &shared[..length];
        let (mut total, mut peak, mut least, mut at_least) = (0.0, 0.0, f64::INFINITY, 0);
        for &units in per_minute {
            total += units;
            peak = if units > peak { units } else { peak };
            if units <= least {
                (least, at_least) = (units, if units < least { 1 } else { at_least + 1 });
            }
        }
        // Most patterns rest at their lowest level for long enough to need no ranking.
        let rank = length / 20;
        let quiet = if at_least > rank {
            least
        } else {
            // Floats that are not negative rank as their bits do, which compare faster.
            let mut bits: Vec<u64> = per_minute.iter().map(|units| units.to_bits()).collect();
            f64::from_bits(*bits.select_nth_unstable(rank).1)
        };
        Self { shared, length, factor: 1.0, total, peak, quiet }
    }

    /// Repeats a cycle. Where it fits a whole number of times, one cycle gives the statistics.
    pub(super) fn repeating(cycle: Vec<f64>, length: usize) -> Self {
        let times = length.div_ceil(cycle.len());
        let shared = Arc::new(cycle.repeat(times));
        if shared.len() > length {
            return Self::measured(shared, length);
        }
        let once = Self::measured(shared, cycle.len());
        Self { length, total: once.total * times as f64, ..once }
    }

    /// Holds each value for `period` minutes.
    pub(super) fn stretched(values: Vec<f64>, period: usize) -> Self {
        let coarse = Self::new(values);
        if period == 1 {
            return coarse;
        }
        let length = coarse.length * period;
        let mut per_minute = Vec::with_capacity(length);
        coarse.shared.iter().for_each(|&units| per_minute.resize(per_minute.len() + period, units));
        Self { shared: Arc::new(per_minute), length, total: coarse.total * period as f64, ..coarse }
    }

    pub(super) fn times(&self, factor: f64) -> Self {
        Self {
            factor: self.factor * factor,
            total: self.total * factor,
            peak: self.peak * factor,
            quiet: self.quiet * factor,
            ..self.clone()
        }
    }

    /// Its first `minutes` alone.
    pub fn first(&self, minutes: usize) -> Self {
        Self::measured(self.shared.clone(), minutes).times(self.factor)
    }

    pub fn per_minute(&self) -> PerMinute<'_> {
        PerMinute { values: &self.shared[..self.length], factor: self.factor }
    }

    pub fn peak_per_second(&self) -> f64 {
        self.peak / 60.0
    }

    pub fn monthly(&self) -> f64 {
        self.total / self.length as f64 * 60.0 * HOURS_PER_MONTH
    }
}

/// The units in each minute of a load, or of a part of one.
#[derive(Clone, Copy)]
pub struct PerMinute<'a> {
    values: &'a [f64],
    factor: f64,
}

impl<'a> PerMinute<'a> {
    #[inline(always)]
    pub fn minutes(self) -> usize {
        self.values.len()
    }

    #[inline(always)]
    pub fn at(self, minute: usize) -> f64 {
        self.values[minute] * self.factor
    }

    #[inline(always)]
    pub fn during(self, minutes: Range<usize>) -> Self {
        Self { values: &self.values[minutes], ..self }
    }

    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = f64> + 'a {
        self.values.iter().map(move |units| units * self.factor)
    }

    /// The first minute whose units pass the test. The simulation's inner loop is this one.
    #[inline(always)]
    pub fn position(self, mut test: impl FnMut(f64) -> bool) -> Option<usize> {
        self.values.iter().position(|units| test(units * self.factor))
    }

    pub fn highest(self) -> f64 {
        highest(self.values) * self.factor
    }
}
