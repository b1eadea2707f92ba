//! One lane's demand, in units a minute.

use std::fmt::Debug;
use std::ops::{Deref, Range};
use std::sync::{Arc, Mutex};

use super::shape::Shape;
use crate::calc::quantity::{HOURS_PER_MONTH, MINUTES_PER_HOUR, PerMinute, highest};
use crate::calc::sorted::at_rank;

/// The units in each minute, before any factor or base.
#[derive(Debug)]
struct Shared {
    values: Values,
    /// The shape whose weights they are. It is quicker to compare than they are.
    shape: Option<Shape>,
    /// The latest harder replay of them, and what it was made for. It takes longer to make than a keystroke may.
    harder: Mutex<Option<(HarderKey, Load)>>,
}

#[derive(Debug)]
enum Values {
    Own(Vec<f64>),
    /// A series of a trace, which is too long to hold twice.
    Recorded(Arc<dyn Recording>, usize),
}

/// Lists of values, by their position.
pub(super) trait Recording: Debug + Send + Sync {
    fn values(&self, position: usize) -> &[f64];
}

impl Deref for Values {
    type Target = [f64];

    fn deref(&self) -> &[f64] {
        match self {
            Self::Own(values) => values,
            Self::Recorded(recording, position) => recording.values(*position),
        }
    }
}

/// The minute of the week at which the load starts, and the factor that the headroom gives.
type HarderKey = (usize, f64);

impl Shared {
    fn new(values: Vec<f64>) -> Arc<Self> {
        Self::of(Values::Own(values), None)
    }

    fn of(values: Values, shape: Option<Shape>) -> Arc<Self> {
        Arc::new(Self { values, shape, harder: Mutex::new(None) })
    }
}

impl PartialEq for Shared {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
            || self.shape.is_some() && self.shape == other.shape
            || *self.values == *other.values
    }
}

/// Loads that are multiples of each other share their values. So scaling a long trace takes no time, and a GSI that
/// it lacks takes no memory. All the lanes of a pattern share its shape's weights in the same way.
#[derive(Clone, Debug, PartialEq)]
pub struct Load {
    shared: Arc<Shared>,
    /// This load is the first `length` of the shared values, each times `factor` and plus `base`.
    length: usize,
    factor: f64,
    base: f64,
    /// In units.
    pub total: f64,
    pub peak: PerMinute,
    /// The 5th-percentile minute.
    pub quiet: PerMinute,
    /// The traffic just before minute 0.
    pub before: PerMinute,
    /// The highest traffic that the table has met already.
    pub seen: PerMinute,
    /// The minutes after which it repeats, or all of them.
    pub cycle: usize,
}

impl Load {
    /// From the units in each minute.
    pub fn new(per_minute: Vec<f64>) -> Self {
        let length = per_minute.len();
        Self::measured(Shared::new(per_minute), length)
    }

    /// From recorded units in each minute, without copying them.
    pub(super) fn recorded(recording: Arc<dyn Recording>, position: usize) -> Self {
        let length = recording.values(position).len();
        Self::measured(Shared::of(Values::Recorded(recording, position), None), length)
    }

    fn measured(shared: Arc<Shared>, length: usize) -> Self {
        let per_minute = &shared.values[..length];
        let mut total = 0.0;
        let mut peak = PerMinute(0.0);
        let mut least = f64::INFINITY;
        let mut minutes_at_least = 0;
        for &units in per_minute {
            total += units;
            peak = PerMinute(units).max(peak);
            if units <= least {
                minutes_at_least = if units < least { 1 } else { minutes_at_least + 1 };
                least = units;
            }
        }
        // Most patterns spend over 5% of their minutes at their lowest level, which is then the answer without a sort.
        let rank = length / 20;
        let quiet = if minutes_at_least > rank { least } else { at_rank(per_minute, rank) };
        let before = PerMinute(per_minute[0]);
        let quiet = PerMinute(quiet);
        Self { shared, length, factor: 1.0, base: 0.0, total, peak, quiet, before, seen: peak, cycle: length }
    }

    /// Repeats a cycle, which is the weights of `shape` if one is given.
    /// Where it fits a whole number of times, one cycle gives the statistics.
    pub(super) fn repeating(cycle: &[f64], length: usize, shape: Option<Shape>) -> Self {
        let times = length.div_ceil(cycle.len());
        let shared = Shared::of(Values::Own(cycle.repeat(times)), shape);
        if shared.values.len() > length {
            return Self { cycle: cycle.len(), ..Self::measured(shared, length) };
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
        coarse.shared.values.iter().for_each(|&units| per_minute.resize(per_minute.len() + period, units));
        Self {
            shared: Shared::new(per_minute),
            length,
            cycle: length,
            total: coarse.total * period as f64,
            ..coarse
        }
    }

    pub(super) fn times(&self, factor: f64) -> Self {
        Self {
            factor: self.factor * factor,
            base: self.base * factor,
            total: self.total * factor,
            peak: self.peak * factor,
            quiet: self.quiet * factor,
            before: self.before * factor,
            seen: self.seen * factor,
            ..self.clone()
        }
    }

    pub(super) fn plus(self, units: PerMinute) -> Self {
        Self {
            base: self.base + units.0,
            total: self.total + units.0 * self.length as f64,
            peak: self.peak + units,
            quiet: self.quiet + units,
            before: self.before + units,
            seen: self.seen + units,
            ..self
        }
    }

    /// For a peak that has not happened yet: the table has met only this much.
    pub(super) fn rising_from(self, usual: PerMinute) -> Self {
        Self { before: usual, seen: usual, ..self }
    }

    /// With these units in each minute instead. What the table has met already stays the same.
    pub(super) fn raised_to(&self, per_minute: Vec<f64>) -> Self {
        Self {
            factor: 1.0,
            base: 0.0,
            total: per_minute.iter().sum(),
            peak: PerMinute(highest(&per_minute)),
            before: PerMinute(per_minute[0]),
            shared: Shared::new(per_minute),
            ..*self
        }
    }

    /// `make` is given this load without its factor, and is called only if the key is not the one before.
    /// It is for a trace, which has no base.
    pub(super) async fn harder_once(&self, key: HarderKey, make: impl AsyncFnOnce(&Self) -> Self) -> Self {
        let latest = || self.shared.harder.lock().expect("nothing panics while it holds the lock");
        let known = latest().take().filter(|(made_for, _)| *made_for == key);
        let harder = match known {
            Some((_, harder)) => harder,
            None => {
                let measured = Self::measured(self.shared.clone(), self.length);
                make(&Self { seen: self.seen * (1.0 / self.factor), ..measured }).await
            }
        };
        latest().insert((key, harder)).1.times(self.factor)
    }

    pub fn minutes(&self) -> Minutes<'_> {
        Minutes { values: &self.shared.values[..self.length], factor: self.factor, base: self.base }
    }

    pub fn mean(&self) -> PerMinute {
        PerMinute(self.total / self.length as f64)
    }

    /// Units a month.
    pub fn monthly(&self) -> f64 {
        self.mean().0 * MINUTES_PER_HOUR as f64 * HOURS_PER_MONTH
    }
}

/// The units in each minute of a load, or of a part of one.
#[derive(Clone, Copy)]
pub struct Minutes<'a> {
    values: &'a [f64],
    factor: f64,
    base: f64,
}

impl<'a> Minutes<'a> {
    #[inline(always)]
    fn units(self, value: f64) -> PerMinute {
        PerMinute(value * self.factor + self.base)
    }

    #[inline(always)]
    pub fn count(self) -> usize {
        self.values.len()
    }

    #[inline(always)]
    pub fn at(self, minute: usize) -> PerMinute {
        self.units(self.values[minute])
    }

    #[inline(always)]
    pub fn during(self, minutes: Range<usize>) -> Self {
        Self { values: &self.values[minutes], ..self }
    }

    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = PerMinute> + 'a {
        self.values.iter().map(move |&value| self.units(value))
    }

    /// The first minute whose units pass the test. The simulation's inner loop is this one.
    #[inline(always)]
    pub fn position(self, mut test: impl FnMut(PerMinute) -> bool) -> Option<usize> {
        // A build for size would not inline the iterator's own `position`.
        let mut minute = 0;
        while minute < self.count() {
            if test(self.at(minute)) {
                return Some(minute);
            }
            minute += 1;
        }
        None
    }

    pub fn highest(self) -> PerMinute {
        self.units(highest(self.values))
    }
}
