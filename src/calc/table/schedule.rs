//! Scheduled actions, and the bounds that they keep in force.

use std::ops::RangeInclusive;

use crate::calc::quantity::{MINUTES_PER_DAY, MINUTES_PER_WEEK};
use crate::calc::sorted::sorted_by;

/// Days of the week as bits, Monday lowest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Days(pub u8);

impl Days {
    pub const ALL: Self = Self(0x7f);
    pub const WEEKDAYS: Self = Self(0x1f);

    /// `weekday` counts from Monday at 0.
    pub fn has(self, weekday: usize) -> bool {
        self.0 >> weekday & 1 == 1
    }
}

/// The days on which a one-off action may run, counted from the day of the sale.
pub const ONCE_DAYS: RangeInclusive<i64> = -1..=3;

/// A scheduled action: it moves the minimum, the maximum or both.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Action {
    pub days: Days,
    /// It runs only once, this many days after the day of the sale, and `days` does not count.
    pub once: Option<i64>,
    /// Minutes after 00:00 UTC.
    pub minute: usize,
    pub min: Option<u64>,
    /// It puts back the policy's own minimum, whatever that is. In a complete `Policy`, `min` has the figure instead.
    pub restores_min: bool,
    pub max: Option<u64>,
}

impl Default for Action {
    fn default() -> Self {
        Self { days: Days::ALL, once: None, minute: 0, min: None, restores_min: false, max: None }
    }
}

impl Action {
    /// As it runs under a policy with this minimum.
    pub fn under(self, min: u64) -> Self {
        Self { min: if self.restores_min { Some(min) } else { self.min }, restores_min: false, ..self }
    }
}

/// An action that a real table runs once. It keeps its own date, wherever the scenario's sale is moved.
#[derive(Clone, Debug, PartialEq)]
pub struct OneOff {
    pub name: String,
    /// In days from 1970-01-01.
    pub date: i64,
    /// Minutes after 00:00 UTC.
    pub minute: usize,
    pub min: Option<u64>,
    pub max: Option<u64>,
}

/// The minimum and maximum in force for a while, each with the position of the action that set it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub min: u64,
    pub max: u64,
    pub min_from: Option<usize>,
    pub max_from: Option<usize>,
}

impl Bounds {
    pub fn cross(&self) -> bool {
        self.min > self.max
    }
}

/// One run of an action.
struct Turn {
    /// From 00:00 on the first Monday.
    minute: usize,
    position: usize,
}

/// The runs of the actions that repeat, over some weeks.
fn repeating_turns(schedule: &[Action], weeks: usize) -> Vec<Turn> {
    let mut turns = Vec::new();
    for (position, action) in schedule.iter().enumerate().filter(|(_, action)| action.once.is_none()) {
        let days = (0..7 * weeks).filter(|&day| action.days.has(day % 7));
        turns.extend(days.map(|day| Turn { minute: day * MINUTES_PER_DAY + action.minute, position }));
    }
    turns
}

/// The bounds after each turn, with the position of its action. The first week only sets the scene, and is left out.
fn bounds_after(min: u64, max: u64, schedule: &[Action], turns: Vec<Turn>) -> Vec<(usize, Bounds)> {
    let turns = sorted_by(turns, |turn| (turn.minute, turn.position));
    let mut bounds = Bounds { min, max, min_from: None, max_from: None };
    let mut after = Vec::new();
    for together in turns.chunk_by(|a, b| a.minute == b.minute) {
        for &Turn { position, .. } in together {
            if let Some(min) = schedule[position].min {
                bounds = Bounds { min, min_from: Some(position), ..bounds };
            }
            if let Some(max) = schedule[position].max {
                bounds = Bounds { max, max_from: Some(position), ..bounds };
            }
        }
        let counted = together.iter().filter(|turn| turn.minute >= MINUTES_PER_WEEK);
        after.extend(counted.map(|turn| (turn.position, bounds)));
    }
    after
}

/// The bounds after each time that an action runs, in an ordinary week that follows another.
/// One-off actions are left out. A bound that no action moves stays as given.
pub fn weekly_bounds(min: u64, max: u64, schedule: &[Action]) -> Vec<(usize, Bounds)> {
    bounds_after(min, max, schedule, repeating_turns(schedule, 2))
}

/// The same around a sale on this weekday, with the one-off actions, and for a week after the last of them.
fn sale_bounds(min: u64, max: u64, schedule: &[Action], weekday: i64) -> Vec<(usize, Bounds)> {
    // The sale is in the third of five weeks, so that an ordinary week comes before and after its actions.
    let sale_day = 2 * 7 + weekday;
    let mut turns = repeating_turns(schedule, 5);
    turns.extend(schedule.iter().enumerate().filter_map(|(position, action)| {
        let day = (sale_day + action.once?) as usize;
        Some(Turn { minute: day * MINUTES_PER_DAY + action.minute, position })
    }));
    bounds_after(min, max, schedule, turns)
}

/// The first time at which the minimum is above the maximum: in an ordinary week, or else around the sale.
/// A sale's date can be changed by itself, so its actions must suit every weekday.
pub fn crossing(min: u64, max: u64, schedule: &[Action]) -> Option<Bounds> {
    let highest_min = schedule.iter().filter_map(|action| action.min).fold(min, u64::max);
    let lowest_max = schedule.iter().filter_map(|action| action.max).fold(max, u64::min);
    if highest_min <= lowest_max {
        return None;
    }
    let first = |after: Vec<(usize, Bounds)>| after.into_iter().map(|(_, bounds)| bounds).find(Bounds::cross);
    let weekdays = if schedule.iter().any(|action| action.once.is_some()) { 0..7 } else { 0..0 };
    first(weekly_bounds(min, max, schedule))
        .or_else(|| weekdays.into_iter().find_map(|weekday| first(sale_bounds(min, max, schedule, weekday))))
}
