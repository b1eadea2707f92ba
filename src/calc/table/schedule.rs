//! Scheduled actions, and the bounds that they keep in force.

use crate::calc::quantity::MINUTES_PER_DAY;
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

/// The bounds after each time that an action runs, in a week that follows another.
/// A bound that no action moves stays as given.
pub fn weekly_bounds(min: u64, max: u64, schedule: &[Action]) -> Vec<(usize, Bounds)> {
    // Each is a minute of the week, and the position of the action that runs then.
    let mut runs: Vec<(usize, usize)> = Vec::new();
    for (position, action) in schedule.iter().enumerate() {
        let days = (0..7).filter(|&day| action.days.has(day));
        runs.extend(days.map(|day| (day * MINUTES_PER_DAY + action.minute, position)));
    }
    let runs = sorted_by(runs, |&(minute, _)| minute);
    let mut bounds = Bounds { min, max, min_from: None, max_from: None };
    let mut week = Vec::new();
    for is_second_week in [false, true] {
        for together in runs.chunk_by(|a, b| a.0 == b.0) {
            for &(_, position) in together {
                if let Some(min) = schedule[position].min {
                    bounds = Bounds { min, min_from: Some(position), ..bounds };
                }
                if let Some(max) = schedule[position].max {
                    bounds = Bounds { max, max_from: Some(position), ..bounds };
                }
            }
            if is_second_week {
                week.extend(together.iter().map(|&(_, position)| (position, bounds)));
            }
        }
    }
    week
}

/// The first time in the week at which the minimum is above the maximum.
pub fn crossing(min: u64, max: u64, schedule: &[Action]) -> Option<Bounds> {
    weekly_bounds(min, max, schedule).into_iter().map(|(_, bounds)| bounds).find(Bounds::cross)
}
