//! The high and low alarms of a scaling policy. They see what was served, not what was demanded.

use super::rules::{HIGH_MINUTES, LOW_MARGIN, LOW_MINUTES};
use super::run::Trigger;
use crate::calc::quantity::{PerMinute, PerSecond, Percent, SECONDS_PER_MINUTE, SLACK};
use crate::calc::traffic::load::Minutes;

const RING: usize = LOW_MINUTES.next_power_of_two();
/// Marks that no traffic can cross, for an alarm that is switched off.
const NO_LOW_MARK: PerMinute = PerMinute(-1.0);
const NO_HIGH_MARK: PerMinute = PerMinute(f64::INFINITY);

/// What a lane has served lately. That is its demand, so only the minutes around throttling are stored.
pub struct History<'a> {
    pub demand: Minutes<'a>,
    /// The minutes before this one are accounted for.
    pub done: usize,
    /// From this minute on, all demand was served. The ring has what was served just before it.
    pub whole_from: usize,
    ring: [PerMinute; RING],
}

impl<'a> History<'a> {
    pub fn new(demand: Minutes<'a>) -> Self {
        Self { demand, done: 0, whole_from: 0, ring: [PerMinute(0.0); RING] }
    }

    #[inline(always)]
    pub fn record_shortfall(&mut self, minute: usize, served: PerMinute) {
        for earlier in self.whole_from.max(minute.saturating_sub(LOW_MINUTES))..minute {
            self.ring[earlier % RING] = self.demand.at(earlier);
        }
        self.ring[minute % RING] = served;
        self.whole_from = minute + 1;
    }

    #[inline(always)]
    fn served(&self, age: usize) -> PerMinute {
        let minute = self.done - 1 - age;
        if minute < self.whole_from { self.ring[minute % RING] } else { self.demand.at(minute) }
    }

    #[inline(always)]
    fn largest(&self, minutes: usize) -> PerMinute {
        let mut largest = PerMinute(0.0);
        for age in 0..minutes {
            largest = largest.max(self.served(age));
        }
        largest
    }

    /// How many of the latest minutes in a row, up to `most`, lay strictly between two marks.
    #[inline(always)]
    fn streak(&self, most: usize, above: PerMinute, below: PerMinute) -> usize {
        let mut age = 0;
        while age < most && age < self.done && self.served(age).0 > above.0 && self.served(age).0 < below.0 {
            age += 1;
        }
        age
    }
}

#[derive(Clone, Copy)]
pub struct Alarms {
    high: PerMinute,
    low: PerMinute,
}

impl Alarms {
    /// For one unit of capacity.
    pub fn new(target: u64) -> Self {
        let mark = |percent: u64| PerMinute(Percent(percent as f64).of(SECONDS_PER_MINUTE));
        Self {
            high: mark(target) * (1.0 + SLACK),
            low: mark(target.saturating_sub(LOW_MARGIN)) * (1.0 - SLACK),
        }
    }

    /// From the alarms for one unit to those for this capacity.
    #[inline(always)]
    pub fn at(self, PerSecond(capacity): PerSecond) -> Self {
        // A small table can be under the low mark and still need all that it has.
        Self { high: self.high * capacity, low: (self.low * capacity).min(self.high * (capacity - 1.0)) }
    }

    /// Without those whose change could not be made.
    #[inline(always)]
    pub fn only(self, can_rise: bool, can_fall: bool) -> Self {
        Self {
            high: if can_rise { self.high } else { NO_HIGH_MARK },
            low: if can_fall { self.low } else { NO_LOW_MARK },
        }
    }

    #[inline(always)]
    pub fn firing(self, history: &History) -> Option<Trigger> {
        if history.streak(HIGH_MINUTES, self.high, NO_HIGH_MARK) == HIGH_MINUTES {
            Some(Trigger::High(history.largest(HIGH_MINUTES)))
        } else if history.streak(LOW_MINUTES, NO_LOW_MARK, self.low) == LOW_MINUTES {
            Some(Trigger::Low(history.largest(LOW_MINUTES)))
        } else {
            None
        }
    }

    /// The first minute before `end` that is above `full` or makes an alarm fire, else `end`.
    #[inline(always)]
    pub fn calm_until(self, history: &History, full: PerMinute, end: usize) -> usize {
        let high = self.high.min(full);
        let high_streak = history.streak(HIGH_MINUTES, high, NO_HIGH_MARK);
        let low_streak = history.streak(LOW_MINUTES, NO_LOW_MARK, self.low);
        let ahead = history.demand.during(history.done..end);
        history.done + calm_minutes(ahead, full, Self { high, ..self }, high_streak, low_streak)
    }
}

#[inline(never)]
fn calm_minutes(
    ahead: Minutes,
    full: PerMinute,
    alarms: Alarms,
    high_streak: usize,
    low_streak: usize,
) -> usize {
    // A bit for each recent minute that broke the streak. Noise would make a branch for each unpredictable.
    let mut not_above = 1u32 << high_streak;
    let mut not_below = 1u32 << low_streak;
    let calm = ahead.position(|PerMinute(units)| {
        not_above = not_above << 1 | u32::from(units <= alarms.high.0);
        not_below = not_below << 1 | u32::from(units >= alarms.low.0);
        units > full.0
            || not_above & ((1 << HIGH_MINUTES) - 1) == 0
            || not_below & ((1 << LOW_MINUTES) - 1) == 0
    });
    calm.unwrap_or(ahead.count())
}
