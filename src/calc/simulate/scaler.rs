//! One provisioned lane: its burst bucket, its alarms and its scheduled actions.

use super::{
    BURST_SECONDS, Bottleneck, Cause, Change, HIGH_MINUTES, HotKey, LOW_MARGIN, LOW_MINUTES, Minute, Rules,
    Trigger, Usage, capacity_for,
};
use crate::calc::demand::{Demand, Lane, MINUTES_PER_WEEK};
use crate::calc::policy::Policy;
use crate::calc::quantity::{Direction, MINUTES_PER_DAY, SLACK};

/// Throttling this soon after a decrease is put down to it.
const RECENT_MINUTES: usize = 30;
const RING: usize = LOW_MINUTES.next_power_of_two();

pub struct Scaler<'a> {
    pub usage: Usage,
    /// Every minute so far, if this is the watched lane.
    pub watched: Option<Vec<Minute>>,
    /// The next minute that needs stepping.
    pub wake: usize,
    demand: &'a [f64],
    policy: &'a Policy,
    direction: Direction,
    week_offset: usize,
    delay: usize,
    burst_seconds: f64,
    hot_key: HotKey,
    longest_sleep: usize,
    /// The minutes before this one are in `bucket` and `served`.
    done: usize,
    served: [f64; RING],
    bucket: f64,
    capacity: f64,
    min: f64,
    max: f64,
    /// The alarms' marks, in units a minute.
    high: f64,
    low: f64,
    pending: Option<Change>,
    next_action: usize,
    cooldown_ends: usize,
    carried: (f64, bool),
    throttling: bool,
}

impl<'a> Scaler<'a> {
    pub fn new(demand: &'a Demand, lane: Lane, policy: &'a Policy, rules: &Rules) -> Self {
        let mut scaler = Self {
            usage: Usage::default(),
            wake: 0,
            demand: &demand.load(lane).per_minute,
            policy,
            direction: lane.direction,
            week_offset: demand.week_offset(),
            delay: rules.delay,
            burst_seconds: if rules.burst { BURST_SECONDS } else { 0.0 },
            hot_key: HotKey::new(lane, rules),
            watched: (rules.watch == Some(lane)).then(|| Vec::with_capacity(demand.minutes())),
            longest_sleep: rules.longest_sleep,
            done: 0,
            served: [0.0; RING],
            bucket: f64::INFINITY,
            capacity: 0.0,
            min: policy.min as f64,
            max: policy.max as f64,
            high: 0.0,
            low: 0.0,
            pending: None,
            next_action: 0,
            cooldown_ends: 0,
            carried: (0.0, false),
            throttling: false,
        };
        // The schedule has been running: a week of it gives the bounds in force at the start.
        while scaler.next_action < MINUTES_PER_WEEK {
            scaler.run_actions();
        }
        scaler.next_action -= MINUTES_PER_WEEK;
        scaler.land(Change { minute: 0, capacity: scaler.size(scaler.demand[0]), trigger: Trigger::Start });
        scaler
    }

    /// Starts a minute, and returns its demand and how much of that this lane could carry.
    pub fn open(&mut self, minute: usize) -> (f64, f64) {
        self.catch_up(minute);
        self.wake = minute;
        if self.next_action == minute {
            self.run_actions();
        }
        if let Some(change) = self.pending.take_if(|change| change.minute == minute) {
            self.land(change);
        }
        self.carried = self.hot_key.carry(self.demand[minute], 60.0 * self.capacity + self.bucket);
        (self.demand[minute], self.carried.0)
    }

    /// Returns the units throttled.
    pub fn serve(&mut self, minute: usize, bottleneck: Bottleneck) -> f64 {
        let demand = self.demand[minute];
        let (served, held_back) = bottleneck.apply(self.direction, demand, self.carried.0);
        if served > 60.0 * self.capacity * (1.0 + SLACK) {
            self.usage.burst += served - 60.0 * self.capacity;
        }
        self.drain(served);
        self.served[minute % RING] = served;
        self.done = minute + 1;
        self.throttling = served < demand;
        if self.throttling {
            let cause = held_back.unwrap_or_else(|| self.cause(minute));
            self.usage.throttle(minute, demand - served, cause);
        }
        demand - served
    }

    /// Ends a minute: asks for a change if one is due, and finds the next minute that matters.
    pub fn close(&mut self, minute: usize, take_decrease: impl FnOnce() -> bool) {
        let mut blocked_until = None;
        if self.pending.is_none() {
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
                self.pending = Some(Change { minute: minute + 1 + self.delay, capacity, trigger });
            }
        }
        self.wake = if self.throttling { minute + 1 } else { self.calm_until(blocked_until) };
    }

    /// The alarms see what was served, not what was demanded.
    fn wanted(&self) -> (f64, Trigger) {
        let largest = |count: usize| (0..count).map(|age| self.recent(age)).fold(0.0, larger);
        if self.streak(HIGH_MINUTES, self.high, f64::INFINITY) == HIGH_MINUTES {
            let units = largest(HIGH_MINUTES);
            (self.size(units), Trigger::High(units))
        } else if self.streak(LOW_MINUTES, -1.0, self.low) == LOW_MINUTES {
            let units = largest(LOW_MINUTES);
            (self.size(units), Trigger::Low(units))
        } else {
            (self.bounded(self.capacity), Trigger::Schedule)
        }
    }

    /// The first minute that could draw on burst, throttle, fire an alarm or bring a change.
    fn calm_until(&self, blocked_until: Option<usize>) -> usize {
        let due = self.pending.map(|change| change.minute).or(blocked_until).unwrap_or(usize::MAX);
        let end = due.min(self.next_action).min(self.done + self.longest_sleep).min(self.demand.len());
        let full = smaller(60.0 * self.capacity, self.hot_key.full_at);
        let can_rise = self.pending.is_none() && self.capacity < self.max;
        let can_fall = due == usize::MAX && self.capacity > self.min;
        let high = if can_rise { smaller(self.high, full) } else { full };
        let low = if can_fall { self.low } else { -1.0 };
        let mut above = self.streak(HIGH_MINUTES, high, f64::INFINITY);
        let mut below = self.streak(LOW_MINUTES, -1.0, low);
        let (mut minute, demand) = (self.done, &self.demand[..end]);
        while minute < demand.len() {
            let units = demand[minute];
            above = if units > high { above + 1 } else { 0 };
            below = if units < low { below + 1 } else { 0 };
            if units > full || above >= HIGH_MINUTES || below >= LOW_MINUTES {
                break;
            }
            minute += 1;
        }
        minute
    }

    /// Accounts for the minutes slept through, in which all demand was served.
    pub fn catch_up(&mut self, minute: usize) {
        let full = self.burst_seconds * self.capacity;
        let mut slept = self.done;
        while slept < minute && (self.bucket < full || self.watched.is_some()) {
            self.drain(self.demand[slept]);
            slept += 1;
        }
        for slept in self.done.max(minute.saturating_sub(LOW_MINUTES))..minute {
            self.served[slept % RING] = self.demand[slept];
        }
        self.done = minute;
    }

    fn drain(&mut self, served: f64) {
        let left = 60.0 * self.capacity + self.bucket - served;
        self.bucket = smaller(larger(left, 0.0), self.burst_seconds * self.capacity);
        if let Some(watched) = &mut self.watched {
            watched.push(Minute { served, capacity: self.capacity, bucket: self.bucket });
        }
    }

    fn land(&mut self, change: Change) {
        let Change { minute, capacity, .. } = change;
        let cooldown = self.policy.scale_in_cooldown.div_ceil(60) as usize;
        self.cooldown_ends = if capacity < self.capacity { minute + cooldown } else { 0 };
        self.capacity = capacity;
        self.bucket = smaller(self.bucket, self.burst_seconds * capacity);
        let mark = |capacity: f64, percent: u64| capacity * 60.0 * percent as f64 / 100.0;
        let target = self.policy.target;
        self.high = mark(capacity, target) * (1.0 + SLACK);
        // A small table can be under the low mark and still need all that it has.
        let fits_in_less = mark(capacity - 1.0, target) * (1.0 + SLACK);
        self.low = smaller(mark(capacity, target.saturating_sub(LOW_MARGIN)) * (1.0 - SLACK), fits_in_less);
        self.usage.changes.push(change);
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
                    let (min, max) = action.moved((self.min as u64, self.max as u64));
                    (self.min, self.max) = (min as f64, max as f64);
                }
            }
        }
        self.next_action = next;
    }

    fn cause(&self, minute: usize) -> Cause {
        let had_enough = |before: &Change, last: &Change| {
            minute < last.minute + RECENT_MINUTES && 60.0 * before.capacity >= self.demand[minute]
        };
        match self.usage.changes.as_slice() {
            _ if self.carried.1 => Cause::HotKey,
            _ if self.policy.is_fixed() => Cause::FixedCapacity,
            _ if self.capacity >= self.max => Cause::Maximum,
            [.., before, last] if had_enough(before, last) => Cause::ScaleIn,
            _ => Cause::Lag,
        }
    }

    /// How many of the latest minutes in a row, up to `most`, lay strictly between two marks.
    fn streak(&self, most: usize, above: f64, below: f64) -> usize {
        let mut age = 0;
        while age < most && age < self.done && self.recent(age) > above && self.recent(age) < below {
            age += 1;
        }
        age
    }

    fn recent(&self, age: usize) -> f64 {
        self.served[(self.done - 1 - age) % RING]
    }

    fn size(&self, units_per_minute: f64) -> f64 {
        self.bounded(capacity_for(units_per_minute, self.policy.target))
    }

    fn bounded(&self, capacity: f64) -> f64 {
        larger(smaller(capacity, self.max), self.min)
    }
}

// Nearly twice as fast as `f64::min` and `f64::max` in wasm, which must handle NaN.
fn smaller(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

fn larger(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}
