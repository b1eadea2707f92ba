//! Demand and a setup in; capacity and throttling out, minute by minute. See `docs/model.md`.

mod on_demand;
mod provisioned;
mod scaler;

use super::demand::{Demand, Lane};
use super::policy::{Policy, Setup};
use super::quantity::{Direction, Pair, SLACK, percent, round_up};
use super::scenario::Scenario;

/// Seconds of unused capacity that a table keeps (DG/burst-adaptive-capacity).
pub const BURST_SECONDS: f64 = 300.0;
/// Minutes above the target before scaling out, and below the low mark before scaling in (DG/AutoScaling).
pub const HIGH_MINUTES: usize = 2;
pub const LOW_MINUTES: usize = 15;
/// The low mark is this many percentage points under the target, as observed on real alarms.
pub const LOW_MARGIN: u64 = 20;
/// Decreases at 00:00 UTC, and the most that can be held. Each hour adds one (DG/ServiceQuotas).
pub const DECREASES: u32 = 4;
/// Units a second on one partition (DG/bp-partition-key-design).
pub const PARTITION: Pair<f64> = Pair { read: 3000.0, write: 1000.0 };
/// Units a second on a new on-demand table (DG/on-demand-capacity-mode).
pub const NEW_TABLE: Pair<f64> = Pair { read: 12_000.0, write: 4000.0 };
/// Minutes until a new peak raises on-demand's limit to twice that peak.
pub const ON_DEMAND_MINUTES: usize = 30;

/// The capacity that puts a minute's units at the target (DG/AutoScaling.CLI).
#[inline(always)]
pub fn capacity_for(units_per_minute: f64, target: u64) -> f64 {
    round_up(units_per_minute * 100.0 / (60.0 * target as f64))
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rules {
    pub delay: usize,
    pub burst: bool,
    /// The hottest key's share of the table's demand, from 0 to 1.
    pub hot_key: f64,
    /// A search stops a run once more units than this have been throttled.
    pub give_up_above: f64,
    /// The lane whose every minute is recorded.
    pub watch: Option<Lane>,
    /// The most minutes that a lane skips at once. It changes the speed, and never the result.
    pub longest_sleep: usize,
}

impl Rules {
    pub fn of(scenario: &Scenario) -> Self {
        Self {
            delay: scenario.delay as usize,
            burst: scenario.burst,
            hot_key: scenario.hot_key / 100.0,
            give_up_above: f64::INFINITY,
            watch: None,
            // Another lane's shortfall can cut a sleep short, so looking further ahead could be wasted.
            longest_sleep: 256,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// New capacity had not yet arrived.
    Lag,
    /// A decrease just before took away capacity that would have served it.
    ScaleIn,
    Maximum,
    FixedCapacity,
    HotKey,
    /// This other resource could not take its part of the writes (DG/gsi-throttling).
    BackPressure(usize),
    OnDemandCeiling,
    OnDemandMaximum,
}

/// Consecutive minutes that throttled for one cause.
#[derive(Clone, Debug, PartialEq)]
pub struct Spell {
    pub minutes: std::ops::Range<usize>,
    pub units: f64,
    pub cause: Cause,
}

impl Spell {
    /// By more than rounding, so that the first of a pattern's equal spells is the one shown.
    pub fn is_worse_than(&self, other: &Self) -> bool {
        self.units > other.units * (1.0 + 1e-9)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trigger {
    Start,
    /// An alarm, with the units a minute that it sized on.
    High(f64),
    Low(f64),
    Schedule,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Change {
    pub minute: usize,
    pub capacity: f64,
    pub trigger: Trigger,
}

/// What happened on one lane.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Usage {
    /// From minute 0. Empty for on-demand.
    pub changes: Vec<Change>,
    pub spells: Vec<Spell>,
    /// From a decrease being refused, because none was left, to the hour that brought another.
    pub waits: Vec<std::ops::Range<usize>>,
    pub throttled: f64,
    /// Units served from burst capacity.
    pub burst: f64,
}

impl Usage {
    fn throttle(&mut self, minute: usize, units: f64, cause: Cause) {
        self.throttled += units;
        match self.spells.last_mut() {
            Some(spell) if spell.minutes.end == minute && spell.cause == cause => {
                spell.minutes.end += 1;
                spell.units += units;
            }
            _ => self.spells.push(Spell { minutes: minute..minute + 1, units, cause }),
        }
    }
}

/// One minute of the watched lane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Minute {
    /// Units in the minute.
    pub served: f64,
    /// Units a second: provisioned, or on-demand's limit.
    pub capacity: f64,
    /// Burst units left at the minute's end.
    pub bucket: f64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Run {
    pub usage: Vec<Pair<Usage>>,
    pub watched: Vec<Minute>,
}

impl Run {
    pub fn lane(&self, lane: Lane) -> &Usage {
        &self.usage[lane.resource][lane.direction]
    }

    pub fn throttled(&self) -> f64 {
        self.usage.iter().map(|usage| usage.read.throttled + usage.write.throttled).sum()
    }

    pub fn burst(&self) -> f64 {
        self.usage.iter().map(|usage| usage.read.burst + usage.write.burst).sum()
    }

    pub fn throttled_percent(&self, demand: &Demand) -> f64 {
        percent(self.throttled(), demand.total())
    }

    /// The largest spell that a lane brought on itself.
    pub fn worst_spell(&self, demand: &Demand) -> Option<(Lane, &Spell)> {
        let spells =
            demand.lanes().flat_map(|lane| self.lane(lane).spells.iter().map(move |spell| (lane, spell)));
        spells
            .filter(|(_, spell)| !matches!(spell.cause, Cause::BackPressure(_)))
            .reduce(|worst, next| if next.1.is_worse_than(worst.1) { next } else { worst })
    }
}

pub fn simulate(demand: &Demand, setup: &Setup, rules: &Rules) -> Run {
    match setup {
        Setup::OnDemand(settings) => on_demand::run(demand, settings, rules),
        Setup::AutoScaling(policies) => provisioned::run(demand, policies, rules),
        Setup::Fixed(capacities) => {
            let fixed = |capacity: &Pair<u64>| Pair::from_fn(|direction| Policy::fixed(capacity[direction]));
            provisioned::run(demand, &capacities.iter().map(fixed).collect::<Vec<_>>(), rules)
        }
    }
}

/// What a lane's hottest key lets through, whatever the mode.
#[derive(Clone, Copy)]
struct HotKey {
    share: f64,
    /// The lane's units a minute at which that key fills its partition.
    full_at: f64,
}

impl HotKey {
    fn new(lane: Lane, rules: &Rules) -> Self {
        let share = if lane.resource == 0 { rules.hot_key } else { 0.0 };
        Self { share, full_at: 60.0 * PARTITION[lane.direction] / share }
    }

    /// How much of `demand` passes both this key and `room`, and whether the key held back the most.
    #[inline(always)]
    fn carry(self, demand: f64, room: f64) -> (f64, bool) {
        let over = demand > self.full_at * (1.0 + SLACK);
        let admitted = if over { demand - (demand - self.full_at) * self.share } else { demand };
        if admitted <= room * (1.0 + SLACK) { (admitted, over) } else { (room, false) }
    }
}

/// A write needs the table and its GSIs together, so each serves the smallest share that any can carry.
#[derive(Clone, Copy)]
struct Bottleneck {
    share: f64,
    resource: usize,
}

impl Bottleneck {
    const NONE: Self = Self { share: 1.0, resource: 0 };

    #[inline(always)]
    fn include(&mut self, resource: usize, demand: f64, carried: f64) {
        if carried < demand && carried / demand < self.share {
            *self = Self { share: carried / demand, resource };
        }
    }

    /// What a lane serves, and who held it back if another did.
    #[inline(always)]
    fn apply(self, direction: Direction, demand: f64, carried: f64) -> (f64, Option<Cause>) {
        if direction == Direction::Write && demand * self.share < carried * (1.0 - SLACK) {
            (demand * self.share, Some(Cause::BackPressure(self.resource)))
        } else {
            (carried, None)
        }
    }
}
