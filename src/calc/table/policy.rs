//! Capacity settings: as the user leaves them, and with every default filled in.

use super::schedule::{self, Action, Bounds, OneOff};
use crate::calc::lane::PerLane;

/// The range of targets that the guide and console allow (DG/AutoScaling).
pub const TARGETS: std::ops::RangeInclusive<u64> = 20..=90;

/// The user's settings for the reads or the writes of one table or GSI. `None` takes a default.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PolicySettings {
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
    /// For on-demand, in units a second.
    pub warm: Option<u64>,
    pub on_demand_max: Option<u64>,
    pub live: Live,
}

impl PolicySettings {
    /// Whether weekly actions move the minimum, and none of them ever puts it back to `min`.
    pub fn overrides_its_minimum(&self) -> bool {
        let weekly = || self.schedule.iter().filter(|action| action.once.is_none());
        let puts_back =
            |action: &Action| action.restores_min || action.min.is_some() && action.min == self.min;
        weekly().any(|action| action.min.is_some()) && !weekly().any(puts_back)
    }

    /// Where the schedule puts the minimum above the maximum. A default bound gives way, so it never does.
    pub fn crossing(&self) -> Option<Bounds> {
        let min = self.min.unwrap_or(1);
        let actions: Vec<Action> = self.schedule.iter().map(|action| action.under(min)).collect();
        let bounds = schedule::crossing(min, self.max.unwrap_or(u64::MAX), &actions)?;
        // An action that restores the minimum has no figure of its own to change.
        let min_from = bounds.min_from.filter(|&position| !self.schedule[position].restores_min);
        Some(Bounds { min_from, ..bounds })
    }
}

/// What the table has today, where a file said so. `None` is unknown. An export changes what differs from it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Live {
    pub capacity: Option<u64>,
    pub target: Option<u64>,
    pub min: Option<u64>,
    pub max: Option<u64>,
    pub scale_in_cooldown: Option<u64>,
    pub scale_out_cooldown: Option<u64>,
    pub schedule: Option<Vec<Action>>,
    /// In order of time. `Scenario::live` moves those of a sale into the schedule.
    pub one_offs: Vec<OneOff>,
    /// The names of the scheduled actions that are not in the schedule. An export keeps them.
    pub other_actions: Vec<String>,
    pub warm: Option<u64>,
    pub on_demand_max: Option<u64>,
}

impl Live {
    /// Today's auto scaling, where its bounds and its target are known.
    pub fn policy(&self) -> Option<Policy> {
        Some(Policy {
            target: self.target?,
            min: self.min?,
            max: self.max?,
            scale_in_cooldown: self.scale_in_cooldown.unwrap_or(0),
            scale_out_cooldown: self.scale_out_cooldown.unwrap_or(0),
            schedule: self.schedule.clone().unwrap_or_default(),
        })
    }

    /// Whether the table is known to have a schedule.
    pub fn has_schedule(&self) -> bool {
        self.schedule.as_ref().is_some_and(|actions| !actions.is_empty())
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
        Self {
            target: *TARGETS.end(),
            min: capacity,
            max: capacity,
            scale_in_cooldown: 0,
            scale_out_cooldown: 0,
            schedule: Vec::new(),
        }
    }

    /// The highest minimum and the highest maximum of an ordinary week, which are enough at any hour of it.
    pub fn highest_bounds(&self) -> (u64, u64) {
        let week = schedule::weekly_bounds(self.min, self.max, &self.schedule);
        let highest = |bound: fn(&Bounds) -> u64| week.iter().map(|(_, bounds)| bound(bounds)).max();
        (highest(|bounds| bounds.min).unwrap_or(self.min), highest(|bounds| bounds.max).unwrap_or(self.max))
    }

    /// The first time at which the minimum is above the maximum.
    pub fn crossing(&self) -> Option<Bounds> {
        schedule::crossing(self.min, self.max, &self.schedule)
    }

    /// Lowers each minimum that would pass a maximum. Each round lowers one to a maximum, so the rounds come to an end.
    pub fn lower_crossing_minimums(&mut self) {
        while let Some(Bounds { max, min_from, .. }) = self.crossing() {
            match min_from {
                Some(action) => self.schedule[action].min = Some(max),
                None => self.min = max,
            }
        }
    }

    /// Raises every bound to at least this. A schedule that then moves nothing is dropped.
    pub fn raise_to(&mut self, least: u64) {
        self.min = self.min.max(least);
        self.max = self.max.max(least);
        for action in &mut self.schedule {
            action.min = action.min.map(|units| units.max(least));
            action.max = action.max.map(|units| units.max(least));
        }
        if self.schedule.iter().all(|action| action.min == Some(self.min) && action.max.is_none()) {
            self.schedule.clear();
        }
    }

    pub fn is_fixed(&self) -> bool {
        *self == Self::fixed(self.min)
    }
}

/// The settings of an on-demand table or GSI for reads or writes, in units a second.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct OnDemand {
    /// The table's. `None`: it has already seen this traffic's peak. 0: a new table.
    pub previous_peak: Option<u64>,
    pub warm: Option<u64>,
    pub max: Option<u64>,
}

/// How a table is set up: what the simulation runs and the exports write.
#[derive(Clone, Debug, PartialEq)]
pub enum Setup {
    OnDemand(PerLane<OnDemand>),
    Fixed(PerLane<u64>),
    AutoScaling(PerLane<Policy>),
}
