//! One provisioned lane: what it serves in a minute, and when it asks for another capacity.

use super::alarms::{Alarms, History};
use super::bucket::Bucket;
use super::range::ScheduledRange;
use super::rules::{BURST_SECONDS, HIGH_MINUTES, Rules, capacity_for};
use super::run::{CapacityChange, ThrottleCause, Trigger, Usage};
use super::serving::{Bottleneck, Carried, HotKey};
use crate::calc::lane::Direction;
use crate::calc::quantity::{PerMinute, PerSecond, SECONDS_PER_MINUTE, SLACK};
use crate::calc::table::policy::Policy;
use crate::calc::traffic::demand::LaneDemand;
use crate::calc::traffic::shape::Sale;

/// Throttling this soon after a decrease is put down to it.
const RECENT_MINUTES: usize = 30;
/// Room for a busy month. Growing the list as the changes come takes up to a fifth of a run.
const CHANGES_EXPECTED: usize = 2048;

pub struct Scaler<'a> {
    /// The next minute that cannot be skipped.
    pub next_minute: usize,
    usage: Usage,
    policy: &'a Policy,
    rules: &'a Rules,
    sale: Option<&'a Sale>,
    pub direction: Direction,
    hot_key: HotKey,
    history: History<'a>,
    unit_alarms: Alarms,
    bucket: Bucket,
    range: ScheduledRange<'a>,
    capacity: PerSecond,
    /// The minute and capacity of the last of `usage.changes`, until it lands. Reading them from there is slower.
    pending: Option<(usize, PerSecond)>,
    cooldown_ends: usize,
    /// In the minute that is open.
    carried: Carried,
}

impl<'a> Scaler<'a> {
    pub fn new(demand: LaneDemand<'a>, policy: &'a Policy, rules: &'a Rules) -> Self {
        let LaneDemand { lane, minutes, before, sale, .. } = demand;
        let mut scaler = Self {
            next_minute: 0,
            usage: Usage { changes: Vec::with_capacity(CHANGES_EXPECTED), ..Usage::default() },
            policy,
            rules,
            sale,
            direction: lane.direction,
            hot_key: HotKey::new(lane, rules),
            history: History::new(minutes),
            unit_alarms: Alarms::new(policy.target),
            bucket: Bucket::new(rules),
            range: ScheduledRange::new(policy, demand),
            capacity: PerSecond(0.0),
            pending: None,
            cooldown_ends: 0,
            carried: Carried::default(),
        };
        scaler.ask(0, scaler.range.clamp(capacity_for(before, policy.target)), Trigger::Start);
        scaler.land_if_due(0);
        scaler
    }

    /// Starts a minute, and returns its demand and how much of that this lane could carry.
    #[inline(always)]
    pub fn open(&mut self, minute: usize) -> (PerMinute, PerMinute) {
        self.catch_up(minute);
        self.next_minute = minute;
        if self.range.next_action == minute {
            self.range.run_actions();
        }
        self.land_if_due(minute);
        let demand = self.history.demand.at(minute);
        self.carried = self.hot_key.carry(demand, self.bucket.room(self.capacity));
        (demand, self.carried.units)
    }

    /// Returns the units throttled.
    #[inline(always)]
    pub fn serve(&mut self, minute: usize, bottleneck: Bottleneck) -> f64 {
        let demand = self.history.demand.at(minute);
        let (served, held_back) = bottleneck.apply(self.direction, demand, self.carried.units);
        if served.0 > self.capacity.per_minute().0 * (1.0 + SLACK) {
            self.usage.burst += (served - self.capacity.per_minute()).0;
        }
        self.bucket.pass_minute(self.capacity, served);
        self.history.done = minute + 1;
        let PerMinute(throttled) = demand - served;
        if throttled > 0.0 {
            self.history.record_shortfall(minute, served);
            let cause = held_back.unwrap_or_else(|| self.cause(minute));
            self.usage.throttle(minute, demand, served, cause, self.sale);
        }
        throttled
    }

    /// Ends a minute: asks for a change if one is due, and finds the next minute that matters.
    #[inline(always)]
    pub fn close(&mut self, minute: usize, take_decrease: impl FnOnce() -> Result<(), usize>) {
        let mut blocked_until = None;
        if self.pending.is_none() {
            let trigger =
                self.unit_alarms.at(self.capacity).firing(&self.history).unwrap_or(Trigger::Schedule);
            let capacity = self.range.clamp(match trigger {
                Trigger::High(units) | Trigger::Low(units) => capacity_for(units, self.policy.target),
                Trigger::Schedule | Trigger::Start => self.capacity,
            });
            let is_decrease = capacity.0 < self.capacity.0;
            if is_decrease && minute < self.cooldown_ends && self.capacity <= self.range.max {
                blocked_until = Some(self.cooldown_ends);
            } else if is_decrease && let Err(free_from) = take_decrease() {
                blocked_until = Some(free_from);
                if self.usage.waits.last().is_none_or(|wait| wait.end < free_from) {
                    self.usage.waits.push(minute..free_from);
                }
            } else if capacity != self.capacity {
                self.ask(minute + 1 + self.rules.delay, capacity, trigger);
            }
        }
        self.next_minute =
            if self.history.whole_from > minute { minute + 1 } else { self.calm_until(blocked_until) };
    }

    /// The first minute that could draw on burst, throttle, fire an alarm or bring a change.
    #[inline(always)]
    fn calm_until(&self, blocked_until: Option<usize>) -> usize {
        let Self { history, range, capacity, .. } = self;
        let full = capacity.per_minute().min(self.hot_key.full_at);
        let end = range.next_action.min(history.done + self.rules.longest_skip).min(history.demand.count());
        if let Some((due, _)) = self.pending {
            // No alarm counts until the change has landed.
            let ahead = history.demand.during(history.done..end.min(due));
            return history.done + ahead.position(|units| units.0 > full.0).unwrap_or(ahead.count());
        }
        let can_fall = blocked_until.is_none() && capacity.0 > range.min.0;
        let alarms = self.unit_alarms.at(*capacity).only(capacity.0 < range.max.0, can_fall);
        alarms.calm_until(history, full, end.min(blocked_until.unwrap_or(usize::MAX)))
    }

    /// Accounts for the minutes that were skipped, in which all demand was served.
    #[inline(always)]
    fn catch_up(&mut self, minute: usize) {
        let mut skipped = self.history.done;
        while skipped < minute && !self.bucket.is_full(self.capacity) {
            self.bucket.pass_minute(self.capacity, self.history.demand.at(skipped));
            skipped += 1;
        }
        self.history.done = minute;
    }

    #[inline(always)]
    fn ask(&mut self, minute: usize, capacity: PerSecond, trigger: Trigger) {
        self.pending = Some((minute, capacity));
        self.usage.changes.push(CapacityChange { minute, capacity, trigger });
    }

    #[inline(always)]
    fn land_if_due(&mut self, minute: usize) {
        if let Some((due, capacity)) = self.pending
            && due == minute
        {
            let cooldown = self.policy.scale_in_cooldown.div_ceil(SECONDS_PER_MINUTE as u64) as usize;
            self.cooldown_ends = if capacity.0 < self.capacity.0 { minute + cooldown } else { 0 };
            self.capacity = capacity;
            self.bucket.fit(capacity);
            self.pending = None;
        }
    }

    fn landed(&self) -> usize {
        self.usage.changes.len() - usize::from(self.pending.is_some())
    }

    pub fn into_usage(mut self) -> Usage {
        self.usage.changes.truncate(self.landed());
        self.usage.changes.shrink_to_fit();
        self.usage
    }

    fn cause(&self, minute: usize) -> ThrottleCause {
        if self.carried.is_key_full {
            ThrottleCause::HotKey
        } else if self.capacity >= self.range.max {
            ThrottleCause::Maximum
        } else if self.had_enough_before_scaling_in(minute) {
            ThrottleCause::ScaleIn
        } else {
            ThrottleCause::Lag
        }
    }

    /// Whether the capacity before a recent decrease, with its burst, would have lasted until more arrived.
    fn had_enough_before_scaling_in(&self, minute: usize) -> bool {
        let lag = (HIGH_MINUTES + self.rules.delay) as f64 * SECONDS_PER_MINUTE;
        let stretch = if self.rules.burst { 1.0 + BURST_SECONDS / lag } else { 1.0 };
        let changes = self.usage.changes[..self.landed()].array_windows().rev();
        changes.take_while(|[_, after]| minute < after.minute + RECENT_MINUTES).any(|[before, after]| {
            after.capacity < before.capacity
                && before.capacity.per_minute() * stretch >= self.history.demand.at(minute)
        })
    }
}
