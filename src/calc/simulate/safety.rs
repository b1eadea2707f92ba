//! The one rule of what is safe: a setup must hold on the traffic as given, and on a harder replay of it.

use super::provisioned::run_alone;
use super::rules::{EXTRA_DELAY, Rules};
use super::run::{Run, Usage};
use super::serving::HotKey;
use super::simulate;
use crate::calc::lane::Lane;
use crate::calc::quantity::{PerMinute, Percent};
use crate::calc::table::policy::{OnDemand, Policy, Setup};
use crate::calc::table::scenario::Scenario;
use crate::calc::traffic::demand::{Demand, LaneDemand};

/// Sums of the same throttling in another order differ by this share at most.
pub const ROUNDING: f64 = 1e-9;

/// The best comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Safety {
    Safe,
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
}

impl Replay {
    fn new(demand: Demand, rules: Rules, accepted: Percent) -> Self {
        let unlimited = demand.loads.map(|_, _| OnDemand { warm: Some(u64::MAX), ..OnDemand::default() });
        let incurable = simulate(&demand, &Setup::OnDemand(unlimited), &rules).throttled();
        Self { tolerated: tolerated(accepted, demand.total(), incurable), demand, rules }
    }

    pub fn run(&self, setup: &Setup) -> Run {
        simulate(&self.demand, setup, &self.rules)
    }

    pub fn accepts(&self, run: &Run) -> bool {
        run.throttled() <= self.tolerated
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
}

impl<'a> LaneReplay<'a> {
    pub fn new(demand: LaneDemand<'a>, rules: Rules, accepted: Percent) -> Self {
        let hot_key = HotKey::new(demand.lane, &rules);
        let mut total = 0.0;
        let mut incurable = 0.0;
        if accepted.0 > 0.0 || rules.hot_key.0 > 0.0 {
            for units in demand.minutes.iter() {
                total += units.0;
                incurable += (units - hot_key.carry(units, PerMinute(f64::INFINITY)).units).0;
            }
        }
        Self { demand, rules: Rules { give_up_above: tolerated(accepted, total, incurable), ..rules } }
    }

    /// A policy that throttles too much gives the minute by which it had.
    pub fn run(&self, policy: &Policy) -> Result<Usage, usize> {
        let usage = run_alone(self.demand, policy, &self.rules);
        match usage.throttled_spans.last() {
            Some(span) if usage.throttled > self.rules.give_up_above => Err(span.minutes.end),
            _ => Ok(usage),
        }
    }
}

fn tolerated(accepted: Percent, demanded: f64, incurable: f64) -> f64 {
    accepted.of(demanded) + incurable * (1.0 + ROUNDING)
}

pub struct Replays {
    pub margins: Margins,
    pub plain: Replay,
    pub harder: Replay,
}

impl Replays {
    pub async fn new(scenario: &Scenario, demand: &Demand, margins: Margins) -> Self {
        let rules = Rules::of(scenario);
        let slower = Rules { delay: rules.delay + margins.extra_delay, ..rules };
        let accepted = scenario.assumptions.accepted_throttling;
        let harder = demand.harder(margins.headroom, margins.doubles_surprises).await;
        Self {
            margins,
            plain: Replay::new(demand.clone(), rules, accepted),
            harder: Replay::new(harder, slower, accepted),
        }
    }

    /// `run` is the setup's plain replay.
    pub fn safety(&self, setup: &Setup, run: &Run) -> Safety {
        let Replay { demand, rules, tolerated } = &self.harder;
        if !self.plain.accepts(run) {
            Safety::Throttles
        } else if self.harder.accepts(&simulate(
            demand,
            setup,
            &Rules { give_up_above: *tolerated, ..*rules },
        )) {
            Safety::Safe
        } else {
            Safety::NoMargin
        }
    }
}
