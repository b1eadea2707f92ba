//! The minimum and maximum in force, as the scheduled actions move them.

use crate::calc::quantity::{MINUTES_PER_DAY, PerSecond};
use crate::calc::table::policy::Policy;
use crate::calc::table::schedule::Action;
use crate::calc::traffic::demand::LaneDemand;

const DAY: i64 = MINUTES_PER_DAY as i64;

pub struct ScheduledRange<'a> {
    actions: &'a [Action],
    demand: LaneDemand<'a>,
    pub min: PerSecond,
    pub max: PerSecond,
    pub next_action: usize,
}

impl<'a> ScheduledRange<'a> {
    /// The schedule has been running, so each bound starts where the latest action left it.
    pub fn new(policy: &'a Policy, demand: LaneDemand<'a>) -> Self {
        let mut range = Self {
            actions: &policy.schedule,
            demand,
            min: PerSecond(0.0),
            max: PerSecond(0.0),
            next_action: 0,
        };
        let latest = |bound: fn(&Action) -> Option<u64>, otherwise: u64| {
            let set =
                range.actions.iter().filter_map(|action| Some((range.last_run(action)?, bound(action)?)));
            PerSecond(set.max_by_key(|&(time, _)| time).map_or(otherwise, |(_, units)| units) as f64)
        };
        let min = latest(|action| action.min, policy.min);
        let max = latest(|action| action.max, policy.max);
        range.min = min;
        range.max = max;
        range
    }

    /// Applies the actions of minute `next_action`, and finds the next.
    pub fn run_actions(&mut self) {
        let now = self.next_action as i64;
        self.next_action = usize::MAX;
        for action in self.actions {
            let mut next = self.first_run(action, now);
            if next == Some(now) {
                self.min = action.min.map_or(self.min, |min| PerSecond(min as f64));
                self.max = action.max.map_or(self.max, |max| PerSecond(max as f64));
                next = self.first_run(action, now + 1);
            }
            self.next_action = next.map_or(self.next_action, |next| self.next_action.min(next as usize));
        }
    }

    /// Where a schedule puts the minimum above the maximum, the maximum holds.
    #[inline(always)]
    pub fn clamp(&self, capacity: PerSecond) -> PerSecond {
        capacity.max(self.min).min(self.max)
    }

    /// The last time that the action ran before minute 0.
    fn last_run(&self, action: &Action) -> Option<i64> {
        let since = if action.once.is_some() { i64::MIN } else { -7 * DAY };
        let runs =
            std::iter::successors(self.first_run(action, since), |time| self.first_run(action, time + 1));
        runs.take_while(|&time| time < 0).last()
    }

    /// The first time that the action runs, at this minute or later. With no sale, a one-off action never does.
    fn first_run(&self, action: &Action, from: i64) -> Option<i64> {
        if let Some(days) = action.once {
            let after_midnight = days * DAY + action.minute as i64 - self.demand.first_minute as i64;
            return self
                .demand
                .sale?
                .midnights()
                .map(|midnight| midnight + after_midnight)
                .find(|&time| time >= from);
        }
        let offset = self.demand.week_offset as i64;
        let today = (offset + from).div_euclid(DAY);
        let days = (today..=today + 7).filter(|day| action.days.has(day.rem_euclid(7) as usize));
        days.map(|day| day * DAY + action.minute as i64 - offset).find(|&time| time >= from)
    }
}
