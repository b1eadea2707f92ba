//! The one rule of what is safe: a setup must hold on the traffic as given, and on a harder replay of it.

use super::floor::Floor;
use super::provisioned::run_alone;
use super::rules::{EXTRA_DELAY, Rules};
use super::run::{Run, Usage};
use super::serving::HotKey;
use super::simulate_in_slices;
use crate::calc::lane::{Lane, PerLane};
use crate::calc::quantity::{PerMinute, Percent};
use crate::calc::table::policy::{OnDemand, Policy, Setup};
use crate::calc::table::scenario::Scenario;
use crate::calc::traffic::demand::{Demand, LaneDemand};
use crate::calc::traffic::shape::Sale;

/// Sums of the same throttling in another order differ by this share at most.
pub const ROUNDING: f64 = 1e-9;

/// The best comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Safety {
    Safe,
    /// It holds on both replays, with less capacity than a [`Floor`].
    UnderFloor,
    /// It holds on the traffic as given, and not on the harder replay.
    NoMargin,
    Throttles,
}

/// The ways in which the harder replay is harder.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Margins {
    pub headroom: Percent,
    pub extra_delay: usize,
    pub doubles_surprises: bool,
}

impl Margins {
    pub fn of(scenario: &Scenario) -> Self {
        Self {
            headroom: scenario.assumptions.headroom,
            extra_delay: EXTRA_DELAY,
            doubles_surprises: scenario.workload.trace.is_some(),
        }
    }
}

pub struct Replay {
    pub demand: Demand,
    pub rules: Rules,
    /// The most units that may throttle: those that the user accepts, and those that no capacity cures.
    pub tolerated: f64,
    /// The same on each lane during a one-off sale, which could otherwise use up the share of the whole month, or of
    /// busy lanes that have no sale.
    tolerated_in_sale: PerLane<f64>,
}

impl Replay {
    async fn new(demand: Demand, rules: Rules, accepted: Percent) -> Self {
        let unlimited = demand.loads.map(|_, _| OnDemand { warm: Some(u64::MAX), ..OnDemand::default() });
        let incurable = simulate_in_slices(&demand, &Setup::OnDemand(unlimited), &rules).await;
        let in_sale = |lane: Lane| units_in_sale(demand.of_lane(lane), &|units| units);
        Self {
            tolerated: tolerated(accepted, demand.total(), incurable.throttled()),
            tolerated_in_sale: incurable
                .usage
                .map(|lane, usage| tolerated(accepted, in_sale(lane), usage.throttled_in_sale)),
            demand,
            rules,
        }
    }

    pub async fn run(&self, setup: &Setup) -> Run {
        simulate_in_slices(&self.demand, setup, &self.rules).await
    }

    /// It stops early if it throttles too much, so only a run that is accepted is whole.
    pub async fn run_while_tolerated(&self, setup: &Setup) -> Run {
        simulate_in_slices(&self.demand, setup, &Rules { give_up_above: self.tolerated, ..self.rules }).await
    }

    pub fn accepts(&self, run: &Run) -> bool {
        let holds_in_sale = |lane: Lane| run.lane(lane).throttled_in_sale <= self.tolerated_in_sale[lane];
        run.throttled() <= self.tolerated && self.demand.lanes().all(holds_in_sale)
    }

    pub fn alone(&self, lane: Lane, accepted: Percent) -> LaneReplay<'_> {
        LaneReplay::new(self.demand.of_lane(lane), self.rules.on(lane.resource), accepted)
    }
}

/// One lane by itself, which is quicker to try many policies on.
#[derive(Clone, Copy)]
pub struct LaneReplay<'a> {
    pub demand: LaneDemand<'a>,
    /// They give up above what is tolerated.
    pub rules: Rules,
    pub tolerated_in_sale: f64,
}

impl<'a> LaneReplay<'a> {
    pub fn new(demand: LaneDemand<'a>, rules: Rules, accepted: Percent) -> Self {
        let hot_key = HotKey::new(demand.lane, &rules);
        let refused = |units: PerMinute| units - hot_key.carry(units, PerMinute(f64::INFINITY)).units;
        let mut total = 0.0;
        let mut incurable = 0.0;
        if accepted.0 > 0.0 || rules.hot_key.0 > 0.0 {
            for units in demand.minutes.iter() {
                total += units.0;
                incurable += refused(units).0;
            }
        }
        Self {
            demand,
            rules: Rules { give_up_above: tolerated(accepted, total, incurable), ..rules },
            tolerated_in_sale: tolerated(
                accepted,
                units_in_sale(demand, &|units| units),
                units_in_sale(demand, &refused),
            ),
        }
    }

    /// A policy that throttles too much gives the minute by which it had.
    pub fn run(&self, policy: &Policy) -> Result<Usage, usize> {
        let usage = run_alone(self.demand, policy, &self.rules);
        let is_too_much =
            usage.throttled > self.rules.give_up_above || usage.throttled_in_sale > self.tolerated_in_sale;
        match usage.throttled_spans.last() {
            Some(span) if is_too_much => Err(span.minutes.end),
            _ => Ok(usage),
        }
    }
}

/// Adds up a part of each minute's demand during the sale.
fn units_in_sale(demand: LaneDemand, part: &dyn Fn(PerMinute) -> PerMinute) -> f64 {
    let minutes = demand.sale.into_iter().flat_map(Sale::each_minute);
    minutes
        .filter(|&minute| minute < demand.minutes.count())
        .map(|minute| part(demand.minutes.at(minute)).0)
        .sum()
}

fn tolerated(accepted: Percent, demanded: f64, incurable: f64) -> f64 {
    accepted.of(demanded) + incurable * (1.0 + ROUNDING)
}

pub struct Replays {
    pub margins: Margins,
    pub plain: Replay,
    pub harder: Replay,
    pub floors: Vec<Floor>,
}

impl Replays {
    pub async fn new(
        scenario: &Scenario,
        demand: &Demand,
        harder: Demand,
        margins: Margins,
        floors: Vec<Floor>,
    ) -> Self {
        let rules = Rules::of(scenario);
        let slower = Rules { delay: rules.delay + margins.extra_delay, ..rules };
        let accepted = scenario.assumptions.accepted_throttling;
        Self {
            margins,
            floors,
            plain: Replay::new(demand.clone(), rules, accepted).await,
            harder: Replay::new(harder, slower, accepted).await,
        }
    }

    /// `run` is the setup's plain replay.
    pub async fn safety(&self, setup: &Setup, run: &Run) -> Safety {
        if !self.plain.accepts(run) {
            Safety::Throttles
        } else if !self.harder.accepts(&self.harder.run_while_tolerated(setup).await) {
            Safety::NoMargin
        } else if self.floors.iter().all(|floor| floor.is_kept(setup, run)) {
            Safety::Safe
        } else {
            Safety::UnderFloor
        }
    }
}
