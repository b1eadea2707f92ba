//! The search over a table or GSI, or several. Reads and writes run together: they share decreases.

use std::ops::Range;

use super::bound::Bound;
use super::windows::{self, Window};
use super::{Policies, rules_alone, slower};
use crate::calc::bill::list_prices;
use crate::calc::demand::{Demand, Lane};
use crate::calc::hours::Hours;
use crate::calc::plan::Plan;
use crate::calc::policy::{Policy, Scaling, Setup, TARGETS};
use crate::calc::quantity::{Direction, Money, Pair, round_up};
use crate::calc::schedule::Action;
use crate::calc::simulate::{Rules, Run, simulate};
use crate::calc::sizing;
use crate::calc::steps::pause;

/// The grid's minimums: the peak, then 10% less each row.
const ROWS: usize = 48;
const ROW_STEP: f64 = 0.9;
/// A policy must cost less than this share of the best to replace it, so near-ties keep the higher minimum.
const WORTH_IT: f64 = 0.998;
/// A schedule is more to manage, so its cost counts as this much more.
const SCHEDULE_WEIGHT: f64 = 1.02;
/// Simulated minutes, over the table and its GSIs, after which the search stops widening.
/// It counts work and not time, so that the result is repeatable.
const EFFORT: usize = 12_000_000;

/// What the search moves on one lane.
#[derive(Clone, Copy, PartialEq)]
pub struct Knobs {
    pub target: u64,
    pub min: u64,
    /// Scheduled minimums as a share of their peaks. 0 is no schedule.
    pub raise: f64,
}

impl Knobs {
    /// The user's maximum, scheduled maximums and cooldowns stay. All of it stays where no traffic is given.
    pub fn policy(self, plan: &Plan, lane: Lane, windows: &[Window]) -> Policy {
        let own = plan.scenario.scaling_of(lane).unwrap_or(&plan.scenario.scaling[lane.direction]);
        if !plan.has_evidence(lane) {
            return sizing::policy(own, plan.demand.load(lane), sizing::DEFAULT_TARGETS[0]);
        }
        let maximums = own.schedule.iter().filter(|action| action.max.is_some());
        let scaling = Scaling {
            target: Some(self.target),
            min: Some(self.min.min(own.max.unwrap_or(u64::MAX)).max(1)),
            schedule: maximums.map(|action| Action { min: None, ..*action }).collect(),
            ..own.clone()
        };
        let mut policy = sizing::policy(&scaling, plan.demand.load(lane), self.target);
        let (min, max) = (policy.min, policy.max);
        policy.schedule.extend(windows.iter().flat_map(|window| window.actions(self.raise, min, max)));
        policy.lower_crossing_minimums();
        policy
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    Holds,
    Throttles,
    /// Not simulated, since it cannot be cheaper than the best.
    Dear,
}

/// Which lanes a walk over the grid moves, and whether it schedules their peaks.
type Moved = Pair<Option<bool>>;

/// A lane of the plan, as the search sees it.
struct Subject {
    lane: Lane,
    /// Units a second.
    peak: f64,
    price: Money,
    bound: Bound,
    windows: Vec<Window>,
}

pub struct Search<'a> {
    plan: &'a Plan,
    /// The searched resources alone, for the minutes that the search may see.
    demand: Demand,
    rules: Rules,
    top_target: u64,
    /// These and every list of knobs are in the order of `Demand::lanes`.
    subjects: Vec<Subject>,
    best: Vec<Knobs>,
    best_cost: f64,
    tried: Vec<(Vec<Knobs>, Outcome)>,
    simulated: usize,
    report: &'a dyn Fn(f64),
}

impl<'a> Search<'a> {
    pub async fn new(
        plan: &'a Plan,
        resources: Range<usize>,
        minutes: usize,
        top_target: u64,
        report: &'a dyn Fn(f64),
    ) -> Self {
        let rules = rules_alone(plan, resources.start);
        let mut demand = Demand { start: plan.demand.start, loads: Vec::new() };
        let (mut subjects, mut best) = (Vec::new(), Vec::new());
        for resource in resources {
            let whole = &plan.demand.loads[resource];
            demand.loads.push(Pair::from_fn(|direction| whole[direction].first(minutes)));
            for direction in Direction::BOTH {
                pause().await;
                let (lane, load) =
                    (Lane { resource, direction }, &demand.loads[demand.loads.len() - 1][direction]);
                let peak = load.peak_per_second();
                subjects.push(Subject {
                    lane,
                    peak,
                    price: list_prices(&plan.scenario, lane).1,
                    bound: Bound::new(&demand, load, rules.delay),
                    windows: windows::find(&demand, load, rules.delay),
                });
                best.push(Knobs { target: top_target, min: round_up(peak) as u64, raise: 0.0 });
            }
        }
        let rules = Rules { give_up_above: sizing::accepted_units(&plan.scenario, &demand), ..rules };
        let (best_cost, tried) = (f64::INFINITY, Vec::new());
        Self { plan, demand, rules, top_target, subjects, best, best_cost, tried, simulated: 0, report }
    }

    /// The best policies and their knobs. A `lead` from an earlier search is tried first.
    pub async fn cheapest(mut self, lead: Option<Vec<Knobs>>) -> (Policies, Vec<Knobs>) {
        if let Some(knobs) = lead {
            self.attempt(knobs).await;
        }
        for scheduled in [true, false] {
            self.walk(Pair::from_fn(|_| Some(scheduled)), 0).await;
        }
        for direction in [Direction::Write, Direction::Read] {
            for scheduled in [true, false] {
                self.walk(Pair::from_fn(|moved| (moved == direction).then_some(scheduled)), 0).await;
            }
        }
        // Throttling is not monotonic: policies that hold can lie well beyond the edge.
        for reach in [1, 3, 8, ROWS] {
            self.walk(Pair::from_fn(|_| Some(false)), reach).await;
        }
        for direction in [Direction::Write, Direction::Read] {
            self.polish(direction).await;
        }
        (self.policies(&self.best), self.best)
    }

    /// Follows the edge between holding and throttling from the highest target to the lowest,
    /// and looks `reach` rows to each side of it.
    async fn walk(&mut self, moved: Moved, reach: usize) {
        let (others, mut edge) = (self.best.clone(), 0usize);
        for target in (*TARGETS.start()..=self.top_target).rev().step_by(2) {
            let mut failures = 0;
            for row in edge.saturating_sub(reach)..ROWS {
                if reach > 0 && self.simulated * self.plan.demand.loads.len() > EFFORT {
                    return;
                }
                let cell = |(subject, &other): (&Subject, &Knobs)| {
                    moved[subject.lane.direction]
                        .map_or(other, |scheduled| subject.cell(target, row, scheduled))
                };
                match self.attempt(self.subjects.iter().zip(&others).map(cell).collect()).await {
                    Outcome::Holds => (edge, failures) = (row, 0),
                    Outcome::Throttles if failures >= reach && row >= edge => break,
                    Outcome::Throttles => failures += 1,
                    Outcome::Dear => {}
                }
            }
            pause().await;
        }
    }

    /// Small steps off the grid, each repeated for as long as it pays.
    async fn polish(&mut self, direction: Direction) {
        // Points of target, then factors for the minimum and for the scheduled minimums.
        const STEPS: [(u64, f64, f64); 5] =
            [(0, 1.0, 0.8), (0, 1.0, 0.95), (1, 1.0, 1.0), (0, 0.95, 1.0), (0, 0.98, 1.0)];
        for (points, min, raise) in STEPS {
            loop {
                let mut knobs = self.best.clone();
                for lane in knobs.iter_mut().skip(direction.pick(0, 1)).step_by(2) {
                    lane.target = self.top_target.min(lane.target + points);
                    lane.min = (lane.min as f64 * min) as u64;
                    lane.raise *= raise;
                }
                let before = self.best_cost;
                self.attempt(knobs).await;
                if self.best_cost == before {
                    break;
                }
            }
        }
    }

    async fn attempt(&mut self, knobs: Vec<Knobs>) -> Outcome {
        if let Some(&(_, outcome)) = self.tried.iter().rev().find(|tried| tried.0 == knobs) {
            return outcome;
        }
        let policies = self.policies(&knobs);
        let least = |subject: &Subject, lane: Lane| {
            subject.bound.unit_hours(&policies[lane.resource][lane.direction], self.rules.give_up_above)
        };
        if self.cost(&knobs, &least) >= self.best_cost * WORTH_IT {
            return Outcome::Dear;
        }
        let setup = Setup::AutoScaling(policies);
        let mut outcome = Outcome::Throttles;
        if self.run(&setup, slower(self.rules)).await.is_some()
            && let Some(run) = self.run(&setup, self.rules).await
        {
            outcome = Outcome::Holds;
            let cost = self.cost(&knobs, &|_, lane| {
                let mut hours = Hours::new(&self.demand);
                hours.add(&run.lane(lane).changes);
                hours.above(0.0)
            });
            if cost < self.best_cost * WORTH_IT {
                (self.best, self.best_cost) = (knobs.clone(), cost);
            }
        }
        self.tried.push((knobs, outcome));
        // The number of tries is not known ahead: 150 is a usual half.
        (self.report)(self.tried.len() as f64 / (self.tried.len() + 150) as f64);
        outcome
    }

    /// `None` if it throttles too much.
    async fn run(&mut self, setup: &Setup, rules: Rules) -> Option<Run> {
        pause().await;
        let run = simulate(&self.demand, setup, &rules);
        let holds = run.throttled() <= rules.give_up_above;
        let last_spells = self.demand.lanes().filter_map(|lane| run.lane(lane).spells.last());
        let stopped = last_spells.map(|spell| spell.minutes.end).max().filter(|_| !holds);
        self.simulated += stopped.unwrap_or(self.demand.minutes());
        holds.then_some(run)
    }

    fn policies(&self, knobs: &[Knobs]) -> Policies {
        let policy =
            |at: usize| knobs[at].policy(self.plan, self.subjects[at].lane, &self.subjects[at].windows);
        (0..knobs.len()).step_by(2).map(|at| Pair { read: policy(at), write: policy(at + 1) }).collect()
    }

    /// At list prices. `unit_hours` is given each lane as `demand` numbers it.
    fn cost(&self, knobs: &[Knobs], unit_hours: &dyn Fn(&Subject, Lane) -> f64) -> f64 {
        let cost = |((subject, knobs), lane): ((&Subject, &Knobs), Lane)| {
            subject.price.0
                * unit_hours(subject, lane)
                * if knobs.raise > 0.0 { SCHEDULE_WEIGHT } else { 1.0 }
        };
        self.subjects.iter().zip(knobs).zip(self.demand.lanes()).map(cost).sum()
    }
}

impl Subject {
    fn cell(&self, target: u64, row: usize, scheduled: bool) -> Knobs {
        let min = round_up((0..row).fold(self.peak, |units, _| units * ROW_STEP)) as u64;
        let raise = if scheduled && !self.windows.is_empty() { 1.0 } else { 0.0 };
        Knobs { target, min: min.max(self.bound.least_minimum(target)), raise }
    }
}
