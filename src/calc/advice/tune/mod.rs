//! The cheapest auto scaling policy that stays within the accepted throttling. See `docs/model.md`.

pub mod candidate;
mod floor;
pub mod jump;
mod search;
mod windows;

use std::cell::Cell;

use self::candidate::Candidate;
use self::jump::Jump;
use self::search::{Cheapest, Knobs, Search};
use super::plan::Plan;
use super::sizing::DEFAULT_TARGETS;
use super::verdict::HiddenPeak;
use crate::calc::lane::{Lane, PerLane, Resource};
use crate::calc::pause::pause;
use crate::calc::quantity::{Money, PerMinute, Percent};
use crate::calc::simulate::rules::Rules;
use crate::calc::simulate::run::{Run, ThrottleCause};
use crate::calc::simulate::simulate;
use crate::calc::table::policy::{Policy, Setup, TARGETS};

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
    pub candidate: Candidate,
    pub standing: Standing,
    /// For each lane with traffic, the tightest first.
    pub jumps: Vec<Jump>,
}

/// What throttles even with every minimum at its peak: a maximum or a hot key.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Obstacle {
    pub lane: Lane,
    pub cause: ThrottleCause,
}

/// How the policy tuned on the first two thirds of a trace did on the last.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HoldOut {
    /// The first minute that the search did not see.
    pub from: usize,
    /// Of the units demanded from then on, at the worse of the two delays.
    pub throttled: Percent,
    pub passed: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tuning {
    pub best: Result<Best, Obstacle>,
    /// `None` for a pattern.
    pub hold_out: Option<HoldOut>,
    /// The data is coarser than a minute, so no target is above `COARSE_TARGET`.
    pub coarse: bool,
    /// A month of throughput, like `Candidate::cost`.
    pub on_demand: Money,
    /// On-demand throttles acceptably, and no policy that holds has a lower whole bill.
    pub on_demand_wins: bool,
    /// For the chart, cheapest first. The best is one of them.
    pub candidates: Vec<Candidate>,
}

/// Tunes the plan's scenario. `progress` is given rising shares from 0 to 1.
/// It pauses between simulations, and dropping it cancels it.
pub async fn tune(plan: &Plan, progress: &dyn Fn(f64)) -> Tuning {
    let hidden_peak = plan.verdict.hidden_peak.map(|(why, _)| why);
    let coarse =
        plan.scenario.workload.trace.as_ref().map_or(hidden_peak.is_some(), |trace| trace.period > 1);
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
    let candidate = Candidate::of(plan, policies).await;
    let best = match obstacle {
        Some(obstacle) => Err(obstacle),
        None => Ok(Best {
            jumps: jump::largest(plan, &candidate.policies).await,
            candidate: candidate.clone(),
            standing,
        }),
    };
    let candidates = candidate::around(plan, candidate, top_target).await;
    tuner.report(1.0);
    let on_demand = &plan.offers.on_demand;
    let beaten = best.as_ref().is_ok_and(|best| best.candidate.total < on_demand.total());
    let on_demand_wins = on_demand.trial.acceptable && !beaten;
    Tuning { best, hold_out, coarse, on_demand: on_demand.bill.throughput(), on_demand_wins, candidates }
}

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

    /// Every minimum at its lane's peak. If this throttles, so does every policy.
    fn generous(&self) -> PerLane<Policy> {
        self.plan.demand.loads.map(|lane, _| {
            Knobs { target: self.top_target, min: self.plan.peak_units(lane) as u64, raise: 0.0 }.policy(
                self.plan,
                lane,
                &[],
            )
        })
    }

    async fn obstacle(&self, generous: &PerLane<Policy>) -> Option<Obstacle> {
        let demand = &self.plan.demand;
        let runs = self.replay(generous).await;
        let run = runs.iter().find(|run| !self.accepts(self.throttled(run, 0, demand.minutes())))?;
        let (lane, span) = run.worst_span()?;
        // With its minimum pushed up to its maximum, a policy looks like fixed capacity.
        Some(Obstacle {
            lane,
            cause: if span.cause == ThrottleCause::HotKey {
                ThrottleCause::HotKey
            } else {
                ThrottleCause::Maximum
            },
        })
    }

    async fn fit_and_test(&self) -> (PerLane<Policy>, Option<HoldOut>) {
        let minutes = self.plan.demand.minutes();
        let from = minutes * 2 / 3;
        if self.plan.scenario.workload.trace.is_none() || from == 0 {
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
    async fn fit(&self, minutes: usize, progress_after: f64) -> PerLane<Policy> {
        let resources: Vec<Resource> = self.plan.demand.loads.resources().collect();
        // While nothing throttles, the table and its GSIs do not affect each other. Once some may,
        // each holds back the others' writes, so they are also searched as one.
        let linked = resources.len() > 1 && self.plan.scenario.assumptions.accepted_throttling.0 > 0.0;
        let before = self.shown.get();
        let each = (progress_after - before) / (resources.len() * if linked { 2 } else { 1 }) as f64;
        let mut policies = Vec::new();
        let mut knobs = Vec::new();
        for (done, &resource) in resources.iter().enumerate() {
            let found = self.search(&[resource], minutes, None, before + each * (done + 1) as f64).await;
            policies.extend(found.policies.pairs().cloned());
            knobs.extend(found.knobs);
        }
        if linked {
            self.search(&resources, minutes, Some(knobs), progress_after).await.policies
        } else {
            policies.into_iter().collect()
        }
    }

    async fn search(
        &self,
        resources: &[Resource],
        minutes: usize,
        lead: Option<Vec<Knobs>>,
        progress_after: f64,
    ) -> Cheapest {
        let before = self.shown.get();
        let report = |share: f64| self.report(before + (progress_after - before) * share);
        Search::new(self.plan, resources, minutes, self.top_target, &report).await.cheapest(lead).await
    }

    /// Runs all the demand at the scenario's delay and at the longer one.
    async fn replay(&self, policies: &PerLane<Policy>) -> [Run; 2] {
        let setup = Setup::AutoScaling(policies.clone());
        let rules = Rules::of(&self.plan.scenario);
        let usual = simulate(&self.plan.demand, &setup, &rules);
        pause().await;
        let slow = simulate(&self.plan.demand, &setup, &rules.slower());
        pause().await;
        [usual, slow]
    }

    fn accepts(&self, throttled: Percent) -> bool {
        throttled <= self.plan.scenario.assumptions.accepted_throttling
    }

    fn worst(&self, runs: &[Run; 2], from: usize, to: usize) -> Percent {
        self.throttled(&runs[0], from, to).max(self.throttled(&runs[1], from, to))
    }

    /// Of the units demanded between two minutes. A span across either is shared by its minutes.
    fn throttled(&self, run: &Run, from: usize, to: usize) -> Percent {
        let demand = &self.plan.demand;
        let spans = demand.lanes().flat_map(|lane| &run.lane(lane).throttled_spans);
        let units = spans.fold(0.0, |units, span| {
            let inside = span.minutes.end.min(to).saturating_sub(span.minutes.start.max(from));
            units + span.units * inside as f64 / span.minutes.len() as f64
        });
        if units == 0.0 {
            return Percent(0.0);
        }
        let demanded: PerMinute =
            demand.lanes().map(|lane| demand.load(lane).minutes().during(from..to).iter().sum()).sum();
        Percent::share(units, demanded.0)
    }
}
