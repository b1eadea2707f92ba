//! Capacity settings: as the user leaves them, and with every default filled in.

use super::quantity::{MINUTES_PER_DAY, Pair};

/// The range of targets that the guide and console allow (DG/AutoScaling).
pub const TARGETS: std::ops::RangeInclusive<u64> = 20..=90;

/// The user's settings for the reads or the writes of one table or GSI. `None` takes a default.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scaling {
    /// Percent.
    pub target: Option<u64>,
    pub min: Option<u64>,
    pub max: Option<u64>,
    /// Seconds.
    pub scale_in_cooldown: u64,
    pub scale_out_cooldown: u64,
    pub schedule: Vec<Action>,
    /// The capacity of the fixed option.
    pub fixed: Option<u64>,
    /// The capacity that a table description showed.
    pub current: Option<u64>,
}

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
    /// Minutes after 00:00 UTC.
    pub minute: usize,
    pub min: Option<u64>,
    pub max: Option<u64>,
}

impl Action {
    /// The minimum and maximum once this has fired. A bound that crosses the other takes it along.
    pub fn moved(self, (min, max): (u64, u64)) -> (u64, u64) {
        let (min, max) = self.max.map_or((min, max), |max| (min.min(max), max));
        self.min.map_or((min, max), |min| (min, max.max(min)))
    }
}

impl Default for Action {
    fn default() -> Self {
        Self { days: Days::ALL, minute: 0, min: None, max: None }
    }
}

/// A complete policy for reads or writes. Fixed capacity has `min == max`.
#[derive(Clone, Debug, PartialEq)]
pub struct Policy {
    pub target: u64,
    pub min: u64,
    pub max: u64,
    pub scale_in_cooldown: u64,
    pub scale_out_cooldown: u64,
    pub schedule: Vec<Action>,
}

impl Policy {
    pub fn fixed(capacity: u64) -> Self {
        let (min, max, target) = (capacity, capacity, *TARGETS.end());
        Self { target, min, max, scale_in_cooldown: 0, scale_out_cooldown: 0, schedule: Vec::new() }
    }

    /// The bounds that each action leaves, once the schedule has run for a week.
    pub fn bounds_after_actions(&self) -> Vec<(u64, u64)> {
        let mut bounds = (self.min, self.max);
        let mut after = vec![bounds; self.schedule.len()];
        for (day, minute) in (0..14).flat_map(|day| (0..MINUTES_PER_DAY).map(move |minute| (day % 7, minute)))
        {
            for (action, after) in self.schedule.iter().zip(&mut after) {
                if action.minute == minute && action.days.has(day) {
                    bounds = action.moved(bounds);
                    *after = bounds;
                }
            }
        }
        after
    }

    pub fn is_fixed(&self) -> bool {
        *self == Self::fixed(self.min)
    }
}

/// The settings of an on-demand table for reads or writes, in units a second.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct OnDemand {
    /// `None`: the table has already seen this traffic's peak. 0: a new table.
    pub previous_peak: Option<u64>,
    /// These two hold for the table and for each GSI.
    pub warm: Option<u64>,
    pub max: Option<u64>,
}

/// How a table is set up: what the simulation runs and the exports write.
/// Each list has the table first, then its GSIs in order.
#[derive(Clone, Debug, PartialEq)]
pub enum Setup {
    OnDemand(Pair<OnDemand>),
    Fixed(Vec<Pair<u64>>),
    AutoScaling(Vec<Pair<Policy>>),
}
