//! One provisioned lane: its burst bucket, its alarms and its scheduled actions.
//! The release build optimises for size, so what the inner loop calls is inlined by request.

use super::{
    BURST_SECONDS, Bottleneck, Cause, Change, HIGH_MINUTES, HotKey, LOW_MARGIN, LOW_MINUTES, Minute, Rules,
    Trigger, Usage, capacity_for,
};
use crate::calc::demand::{Demand, Lane, MINUTES_PER_WEEK};
use crate::calc::load::PerMinute;
use crate::calc::policy::Policy;
use crate::calc::quantity::{Direction, MINUTES_PER_DAY, SLACK};

/// Throttling this soon after a decrease is put down to it.
const RECENT_MINUTES: usize = 30;
const RING: usize = LOW_MINUTES.next_power_of_two();

pub struct Scaler<'a> {
    usage: Usage,
    /// Every minute so far, if this is the watched lane.
    pub watched: Option<Vec<Minute>>,
    /// The next minute that needs stepping.
    pub wake: usize,
    demand: PerMinute<'a>,
    policy: &'a Policy,
    direction: Direction,
    week_offset: usize,
    delay: usize,
    cooldown: usize,
    burst_seconds: f64,
    hot_key: HotKey,
    longest_sleep: usize,
    /// The minutes before this one are accounted for.
    done: usize,
    /// From this minute on, all demand was served. The ring has what was served just before it.
    whole_from: usize,
    served: [f64; RING],
    bucket: f64,
    capacity: f64,
    min: f64,
    max: f64,
    /// The alarms' marks in units a minute: for one unit of capacity, then for all of it.
    marks: (f64, f64),
    high: f64,
    low: f64,
    /// When the last of `usage.changes` lands, if it has not yet.
    due: Option<usize>,
    asked: f64,
    next_action: usize,
    cooldown_ends: usize,
    carried: (f64, bool),
}

impl<'a> Scaler<'a> {
    pub fn new(demand: &'a Demand, lane: Lane, policy: &'a Policy, rules: &Rules) -> Self {
        let mark = |percent: u64| 60.0 * percent as f64 / 100.0;
        let mut scaler = Self {
            usage: Usage::default(),
            wake: 0,
            demand: demand.load(lane).per_minute(),
            policy,
            direction: lane.direction,
            week_offset: demand.week_offset(),
            delay: rules.delay,
            cooldown: policy.scale_in_cooldown.div_ceil(60) as usize,
            burst_seconds: if rules.burst { BURST_SECONDS } else { 0.0 },
            hot_key: HotKey::new(lane, rules),
            watched: (rules.watch == Some(lane)).then(|| Vec::with_capacity(demand.minutes())),
            longest_sleep: rules.longest_sleep,
            done: 0,
            whole_from: 0,
            served: [0.0; RING],
            bucket: f64::INFINITY,
            capacity: 0.0,
            min: policy.min as f64,
            max: policy.max as f64,
            marks: (
                mark(policy.target) * (1.0 + SLACK),
                mark(policy.target.saturating_sub(LOW_MARGIN)) * (1.0 - SLACK),
            ),
            high: 0.0,
            low: 0.0,
            due: None,
            asked: 0.0,
            next_action: 0,
            cooldown_ends: 0,
            carried: (0.0, false),
        };
        // The schedule has been running: a week of it gives the bounds in force at the start.
        while scaler.next_action < MINUTES_PER_WEEK {
            scaler.run_actions();
        }
        scaler.next_action -= MINUTES_PER_WEEK;
        scaler.ask(0, scaler.size(scaler.demand.at(0)), Trigger::Start);
        scaler.land(0);
        scaler
    }

    /// Starts a minute, and returns its demand and how much of that this lane could carry.
    #[inline(always)]
    pub fn open(&mut self, minute: usize) -> (f64, f64) {
        self.catch_up(minute);
        self.wake = minute;
        if self.next_action == minute {
            self.run_actions();
        }
        if self.due == Some(minute) {
            self.land(minute);
        }
        self.carried = self.hot_key.carry(self.demand.at(minute), 60.0 * self.capacity + self.bucket);
        (self.demand.at(minute), self.carried.0)
    }

    /// Returns the units throttled.
    #[inline(always)]
    pub fn serve(&mut self, minute: usize, bottleneck: Bottleneck) -> f64 {
        let demand = self.demand.at(minute);
        let (served, held_back) = bottleneck.apply(self.direction, demand, self.carried.0);
        if served > 60.0 * self.capacity * (1.0 + SLACK) {
            self.usage.burst += served - 60.0 * self.capacity;
        }
        self.drain(served);
        self.done = minute + 1;
        if served < demand {
            for earlier in self.whole_from.max(minute.saturating_sub(LOW_MINUTES))..minute {
                self.served[earlier % RING] = self.demand.at(earlier);
            }
            (self.served[minute % RING], self.whole_from) = (served, minute + 1);
            let cause = held_back.unwrap_or_else(|| self.cause(minute));
            self.usage.throttle(minute, demand - served, cause);
        }
        demand - served
    }

    /// Ends a minute: asks for a change if one is due, and finds the next minute that matters.
    #[inline(always)]
    pub fn close(&mut self, minute: usize, take_decrease: impl FnOnce() -> bool) {
        let mut blocked_until = None;
        if self.due.is_none() {
            let (capacity, trigger) = self.wanted();
            let decrease = capacity < self.capacity;
            if decrease && minute < self.cooldown_ends && self.capacity <= self.max {
                blocked_until = Some(self.cooldown_ends);
            } else if decrease && !take_decrease() {
                let next_hour = minute + 60 - (self.week_offset + minute) % 60;
                blocked_until = Some(next_hour);
                if self.usage.waits.last().is_none_or(|wait| wait.end < next_hour) {
                    self.usage.waits.push(minute..next_hour);
                }
            } else if capacity != self.capacity {
                self.ask(minute + 1 + self.delay, capacity, trigger);
            }
        }
        self.wake = if self.whole_from > minute { minute + 1 } else { self.calm_until(blocked_until) };
    }

    /// The alarms see what was served, not what was demanded.
    #[inline(always)]
    fn wanted(&self) -> (f64, Trigger) {
        if self.streak(HIGH_MINUTES, self.high, f64::INFINITY) == HIGH_MINUTES {
            let units = self.largest(HIGH_MINUTES);
            (self.size(units), Trigger::High(units))
        } else if self.streak(LOW_MINUTES, -1.0, self.low) == LOW_MINUTES {
            let units = self.largest(LOW_MINUTES);
            (self.size(units), Trigger::Low(units))
        } else {
            (self.bounded(self.capacity), Trigger::Schedule)
        }
    }

    /// The first minute that could draw on burst, throttle, fire an alarm or bring a change.
    #[inline(always)]
    fn calm_until(&self, blocked_until: Option<usize>) -> usize {
        let due = self.due.or(blocked_until).unwrap_or(usize::MAX);
        let end = due.min(self.next_action).min(self.done + self.longest_sleep).min(self.demand.minutes());
        let full = smaller(60.0 * self.capacity, self.hot_key.full_at);
        let ahead = self.demand.during(self.done..end);
        if self.due.is_some() {
            return self.done + calm_minutes(ahead, [full, full, -1.0], (0, 0));
        }
        let high = if self.capacity < self.max { smaller(self.high, full) } else { full };
        let low = if blocked_until.is_none() && self.capacity > self.min { self.low } else { -1.0 };
        let streaks = (self.streak(HIGH_MINUTES, high, f64::INFINITY), self.streak(LOW_MINUTES, -1.0, low));
        self.done + calm_minutes(ahead, [full, high, low], streaks)
    }

    /// Accounts for the minutes slept through, in which all demand was served.
    #[inline(always)]
    pub fn catch_up(&mut self, minute: usize) {
        let full = self.burst_seconds * self.capacity;
        let mut slept = self.done;
        while slept < minute && (self.bucket < full || self.watched.is_some()) {
            self.drain(self.demand.at(slept));
            slept += 1;
        }
        self.done = minute;
    }

    #[inline(always)]
    fn drain(&mut self, served: f64) {
        let left = 60.0 * self.capacity + self.bucket - served;
        self.bucket = smaller(larger(left, 0.0), self.burst_seconds * self.capacity);
        if let Some(watched) = &mut self.watched {
            watched.push(Minute { served, capacity: self.capacity, bucket: self.bucket });
        }
    }

    #[inline(always)]
    fn ask(&mut self, minute: usize, capacity: f64, trigger: Trigger) {
        // Copying a whole `Change` is a call into the runtime in wasm, so `land` reads these instead.
        (self.due, self.asked) = (Some(minute), capacity);
        self.usage.changes.push(Change { minute, capacity, trigger });
    }

    #[inline(always)]
    fn land(&mut self, minute: usize) {
        let capacity = self.asked;
        self.cooldown_ends = if capacity < self.capacity { minute + self.cooldown } else { 0 };
        self.capacity = capacity;
        self.bucket = smaller(self.bucket, self.burst_seconds * capacity);
        let (high_mark, low_mark) = self.marks;
        self.high = capacity * high_mark;
        // A small table can be under the low mark and still need all that it has.
        self.low = smaller(capacity * low_mark, (capacity - 1.0) * high_mark);
        self.due = None;
    }

    /// Applies the actions of minute `next_action`, and finds the next.
    fn run_actions(&mut self) {
        let now = self.week_offset + self.next_action;
        let today = now / MINUTES_PER_DAY;
        let mut next = usize::MAX;
        for action in &self.policy.schedule {
            let days = (today..=today + 7).filter(|day| action.days.has(day % 7));
            for time in days.map(|day| day * MINUTES_PER_DAY + action.minute) {
                if time > now {
                    next = next.min(time - self.week_offset);
                    break;
                }
                if time == now {
                    self.min = action.min.map_or(self.min, |min| min as f64);
                    self.max = action.max.map_or(self.max, |max| max as f64);
                }
            }
        }
        self.next_action = next;
    }

    fn landed(&self) -> usize {
        self.usage.changes.len() - usize::from(self.due.is_some())
    }

    pub fn into_usage(mut self) -> Usage {
        self.usage.changes.truncate(self.landed());
        self.usage
    }

    fn cause(&self, minute: usize) -> Cause {
        let had_enough = |before: &Change, last: &Change| {
            minute < last.minute + RECENT_MINUTES && 60.0 * before.capacity >= self.demand.at(minute)
        };
        match &self.usage.changes[..self.landed()] {
            _ if self.carried.1 => Cause::HotKey,
            _ if self.policy.is_fixed() => Cause::FixedCapacity,
            _ if self.capacity >= self.max => Cause::Maximum,
            [.., before, last] if had_enough(before, last) => Cause::ScaleIn,
            _ => Cause::Lag,
        }
    }

    #[inline(always)]
    fn largest(&self, minutes: usize) -> f64 {
        let mut largest = 0.0;
        for age in 0..minutes {
            largest = larger(largest, self.recent(age));
        }
        largest
    }

    /// How many of the latest minutes in a row, up to `most`, lay strictly between two marks.
    #[inline(always)]
    fn streak(&self, most: usize, above: f64, below: f64) -> usize {
        let mut age = 0;
        while age < most && age < self.done && self.recent(age) > above && self.recent(age) < below {
            age += 1;
        }
        age
    }

    #[inline(always)]
    fn recent(&self, age: usize) -> f64 {
        let minute = self.done - 1 - age;
        if minute < self.whole_from { self.served[minute % RING] } else { self.demand.at(minute) }
    }

    #[inline(always)]
    fn size(&self, units_per_minute: f64) -> f64 {
        self.bounded(capacity_for(units_per_minute, self.policy.target))
    }

    /// Where a schedule puts the minimum above the maximum, the maximum holds.
    #[inline(always)]
    fn bounded(&self, capacity: f64) -> f64 {
        smaller(larger(capacity, self.min), self.max)
    }
}

/// How many minutes pass before one is above `full`, or completes a streak above `high` or below `low`.
#[inline(never)]
fn calm_minutes(demand: PerMinute, [full, high, low]: [f64; 3], streaks: (usize, usize)) -> usize {
    // A bit for each recent minute that broke the streak. Noise would make a branch for each unpredictable.
    let (mut not_above, mut not_below) = (1u32 << streaks.0, 1u32 << streaks.1);
    let calm = demand.position(|units| {
        not_above = not_above << 1 | u32::from(units <= high);
        not_below = not_below << 1 | u32::from(units >= low);
        units > full
            || not_above & ((1 << HIGH_MINUTES) - 1) == 0
            || not_below & ((1 << LOW_MINUTES) - 1) == 0
    });
    calm.unwrap_or(demand.minutes())
}

// Nearly twice as fast as `f64::min` and `f64::max` in wasm, which must handle NaN.
#[inline(always)]
fn smaller(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

#[inline(always)]
fn larger(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}
