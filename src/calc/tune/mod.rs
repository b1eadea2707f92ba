//! The cheapest auto scaling policy that stays within the accepted throttling. See `docs/model.md`.

mod bound;
mod jump;
mod point;
mod search;
mod windows;

use std::cell::Cell;
use std::ops::Range;

pub use jump::Jump;
pub use point::{Point, untuned};
use search::{Knobs, Search};

use super::demand::Lane;
use super::plan::Plan;
use super::policy::{Policy, Setup, TARGETS};
use super::quantity::{Money, Pair, percent};
use super::simulate::{Cause, Rules, Run, simulate};
use super::sizing::DEFAULT_TARGETS;
use super::steps::pause;
use super::verdict::HiddenPeak;

/// A policy must also hold when scaling takes this many minutes longer.
pub const EXTRA_DELAY: usize = 2;
/// A scheduled minimum is raised at least this many minutes before its peak.
pub const LEAD_MINUTES: usize = 10;
/// The highest target that data coarser than a minute can justify.
pub const COARSE_TARGET: u64 = DEFAULT_TARGETS[0];

/// How far the cheapest policy can be trusted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standing {
    Safe,
    /// The policy tuned on two thirds of the trace failed on the rest. This one was tuned on all
    /// of it, so it holds on every recorded day but has met no unseen one.
    Refitted,
    /// It holds, but on input that cannot show its peak.
    Unproven(HiddenPeak),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Best {
    pub point: Point,
    pub standing: Standing,
    /// For each lane with traffic, the tightest first.
    pub jumps: Vec<Jump>,
}

/// What throttles even with every minimum at its peak: a maximum or a hot key.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Obstacle {
    pub lane: Lane,
    pub cause: Cause,
}

/// How the policy tuned on the first two thirds of a trace did on the last.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HoldOut {
    /// The first minute that the search did not see.
    pub from: usize,
    /// Percent of the units demanded from then on, at the worse of the two delays.
    pub throttled: f64,
    pub passed: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tuning {
    pub best: Result<Best, Obstacle>,
    /// `None` for a pattern.
    pub hold_out: Option<HoldOut>,
    /// The data is coarser than a minute, so no target is above `COARSE_TARGET`.
    pub coarse: bool,
    /// A month of throughput, like `Point::cost`.
    pub on_demand: Money,
    /// On-demand throttles acceptably, and no policy that holds has a lower whole bill.
    pub on_demand_wins: bool,
    /// For the chart, cheapest first. The best is one of them.
    pub points: Vec<Point>,
}

/// Tunes the plan's scenario. `progress` is given rising shares from 0 to 1.
/// It pauses between simulations, and dropping it cancels it.
pub async fn tune(plan: &Plan, progress: &dyn Fn(f64)) -> Tuning {
    let hidden_peak = plan.verdict.hidden_peak.map(|(why, _)| why);
    let coarse = plan.scenario.trace.as_ref().map_or(hidden_peak.is_some(), |trace| trace.period > 1);
    let top_target = if coarse { COARSE_TARGET } else { *TARGETS.end() };
    let tuner = Tuner { plan, top_target, progress, shown: Cell::new(0.0) };

    let generous = tuner.generous();
    let obstacle = tuner.obstacle(&generous).await;
    let (policies, hold_out) = if obstacle.is_some() { (generous, None) } else { tuner.fit_and_test().await };
    let standing = match (hidden_peak, hold_out) {
        (Some(why), _) => Standing::Unproven(why),
        (_, Some(HoldOut { passed: false, .. })) => Standing::Refitted,
        _ => Standing::Safe,
    };
    let point = Point::of(plan, policies).await;
    let best = match obstacle {
        Some(obstacle) => Err(obstacle),
        None => {
            Ok(Best { jumps: jump::largest(plan, &point.policies).await, point: point.clone(), standing })
        }
    };
    let points = point::around(plan, point, top_target).await;
    tuner.report(1.0);
    let on_demand = plan.on_demand();
    let beaten = best.as_ref().is_ok_and(|best| best.point.total < on_demand.total());
    let on_demand_wins = on_demand.trial.acceptable && !beaten;
    Tuning { best, hold_out, coarse, on_demand: on_demand.bill.throughput(), on_demand_wins, points }
}

type Policies = Vec<Pair<Policy>>;

struct Tuner<'a> {
    plan: &'a Plan,
    top_target: u64,
    progress: &'a dyn Fn(f64),
    shown: Cell<f64>,
}

impl Tuner<'_> {
    fn report(&self, share: f64) {
        if share > self.shown.get() {
            self.shown.set(share);
            (self.progress)(share);
        }
    }

    fn generous(&self) -> Policies {
        let policy = |lane: Lane| {
            let min = self.plan.peak_units(lane.resource, lane.direction) as u64;
            Knobs { target: self.top_target, min, raise: 0.0 }.policy(self.plan, lane, &[])
        };
        let resources = 0..self.plan.demand.loads.len();
        resources.map(|resource| Pair::from_fn(|direction| policy(Lane { resource, direction }))).collect()
    }

    async fn obstacle(&self, generous: &Policies) -> Option<Obstacle> {
        let demand = &self.plan.demand;
        let runs = self.replay(generous).await;
        let run = runs.iter().find(|run| !self.accepts(self.throttled(run, 0, demand.minutes())))?;
        let (lane, spell) = run.worst_spell(demand)?;
        // With its minimum pushed up to its maximum, a policy looks like fixed capacity.
        Some(Obstacle {
            lane,
            cause: if spell.cause == Cause::HotKey { Cause::HotKey } else { Cause::Maximum },
        })
    }

    async fn fit_and_test(&self) -> (Policies, Option<HoldOut>) {
        let minutes = self.plan.demand.minutes();
        let from = minutes * 2 / 3;
        if self.plan.scenario.trace.is_none() || from == 0 {
            return (self.fit(minutes, 0.95).await, None);
        }
        let policies = self.fit(from, 0.55).await;
        let runs = self.replay(&policies).await;
        let throttled = self.worst(&runs, from, minutes);
        let passed = self.accepts(throttled) && self.accepts(self.worst(&runs, 0, minutes));
        let policies = if passed { policies } else { self.fit(minutes, 0.95).await };
        (policies, Some(HoldOut { from, throttled, passed }))
    }

    /// The best policies for the first `minutes`.
    async fn fit(&self, minutes: usize, progress_after: f64) -> Policies {
        let resources = self.plan.demand.loads.len();
        // While nothing throttles, the table and its GSIs do not affect each other. Once some may,
        // each holds back the others' writes, so they are also searched as one.
        let linked = resources > 1 && self.plan.scenario.accepted_throttling > 0.0;
        let before = self.shown.get();
        let each = (progress_after - before) / (if linked { 2 * resources } else { resources }) as f64;
        let (mut policies, mut knobs) = (Vec::new(), Vec::new());
        for resource in 0..resources {
            let found = self
                .search(resource..resource + 1, minutes, None, before + each * (resource + 1) as f64)
                .await;
            policies.extend(found.0);
            knobs.extend(found.1);
        }
        if linked {
            policies = self.search(0..resources, minutes, Some(knobs), progress_after).await.0;
        }
        policies
    }

    async fn search(
        &self,
        resources: Range<usize>,
        minutes: usize,
        lead: Option<Vec<Knobs>>,
        progress_after: f64,
    ) -> (Policies, Vec<Knobs>) {
        let before = self.shown.get();
        let report = |share: f64| self.report(before + (progress_after - before) * share);
        Search::new(self.plan, resources, minutes, self.top_target, &report).await.cheapest(lead).await
    }

    /// Runs all the demand at the scenario's delay and at the longer one.
    async fn replay(&self, policies: &Policies) -> [Run; 2] {
        let (setup, rules) = (Setup::AutoScaling(policies.clone()), Rules::of(&self.plan.scenario));
        let usual = simulate(&self.plan.demand, &setup, &rules);
        pause().await;
        let slow = simulate(&self.plan.demand, &setup, &slower(rules));
        pause().await;
        [usual, slow]
    }

    fn accepts(&self, throttled: f64) -> bool {
        throttled <= self.plan.scenario.accepted_throttling
    }

    fn worst(&self, runs: &[Run; 2], from: usize, to: usize) -> f64 {
        self.throttled(&runs[0], from, to).max(self.throttled(&runs[1], from, to))
    }

    /// Percent of the units demanded between two minutes. A spell across either is shared by its minutes.
    fn throttled(&self, run: &Run, from: usize, to: usize) -> f64 {
        let demand = &self.plan.demand;
        let spells = demand.lanes().flat_map(|lane| &run.lane(lane).spells);
        let units = spells.fold(0.0, |units, spell| {
            let inside = spell.minutes.end.min(to).saturating_sub(spell.minutes.start.max(from));
            units + spell.units * inside as f64 / spell.minutes.len() as f64
        });
        if units == 0.0 {
            return 0.0;
        }
        percent(
            units,
            demand
                .lanes()
                .map(|lane| demand.load(lane).per_minute().during(from..to).iter().sum::<f64>())
                .sum(),
        )
    }
}

fn slower(rules: Rules) -> Rules {
    Rules { delay: rules.delay + EXTRA_DELAY, ..rules }
}

/// The rules for simulating one table or GSI as if it were alone. Only the table has a hot key.
fn rules_alone(plan: &Plan, resource: usize) -> Rules {
    let rules = Rules::of(&plan.scenario);
    Rules { hot_key: if resource == 0 { rules.hot_key } else { 0.0 }, ..rules }
}
