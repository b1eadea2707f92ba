//! What limits a minute's requests in every mode: a hot key, and the GSIs that a write must also reach.

use super::rules::{PARTITION, Rules};
use super::run::ThrottleCause;
use crate::calc::lane::{Direction, Lane, Resource};
use crate::calc::quantity::{PerMinute, SLACK};

/// How much of a minute's demand a lane could serve by itself.
#[derive(Clone, Copy, Default)]
pub struct Carried {
    pub units: PerMinute,
    /// The hot key, and not the capacity, is what held the rest back.
    pub is_key_full: bool,
}

#[derive(Clone, Copy)]
pub struct HotKey {
    /// Of the lane's demand, from 0 to 1.
    share: f64,
    /// The lane's demand at which that key fills its partition.
    pub full_at: PerMinute,
}

impl HotKey {
    pub fn new(lane: Lane, rules: &Rules) -> Self {
        let share = rules.on(lane.resource).hot_key.fraction();
        Self { share, full_at: PerMinute(PARTITION[lane.direction].per_minute().0 / share) }
    }

    /// How much of `demand` passes both this key and `room`.
    #[inline(always)]
    pub fn carry(self, demand: PerMinute, room: PerMinute) -> Carried {
        let is_key_full = demand.0 > self.full_at.0 * (1.0 + SLACK);
        let units = if is_key_full { demand - (demand - self.full_at) * self.share } else { demand };
        if units.0 <= room.0 * (1.0 + SLACK) {
            Carried { units, is_key_full }
        } else {
            Carried { units: room, is_key_full: false }
        }
    }
}

/// A write needs the table and its GSIs together, so each serves the smallest share that any can carry.
#[derive(Clone, Copy)]
pub struct Bottleneck {
    pub share: f64,
    resource: Resource,
}

impl Bottleneck {
    pub const NONE: Self = Self { share: 1.0, resource: Resource::Table };

    #[inline(always)]
    pub fn include(&mut self, resource: Resource, demand: PerMinute, carried: PerMinute) {
        if carried.0 < demand.0 && carried.0 / demand.0 < self.share {
            *self = Self { share: carried.0 / demand.0, resource };
        }
    }

    /// What a lane serves, and who held it back if another did.
    #[inline(always)]
    pub fn apply(
        self,
        direction: Direction,
        demand: PerMinute,
        carried: PerMinute,
    ) -> (PerMinute, Option<ThrottleCause>) {
        if direction == Direction::Write && demand.0 * self.share < carried.0 * (1.0 - SLACK) {
            (demand * self.share, Some(ThrottleCause::BackPressure(self.resource)))
        } else {
            (carried, None)
        }
    }
}
