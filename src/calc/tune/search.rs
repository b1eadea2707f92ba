//! The search for one table or GSI. Its reads and writes run together, since they share decreases.

use super::bound::Bound;
use super::windows::{self, Window};
use super::{rules_alone, slower};
use crate::calc::bill::unit_hour_price;
use crate::calc::demand::{Demand, Lane, Load};
use crate::calc::hours::Hours;
use crate::calc::plan::Plan;
use crate::calc::policy::{Action, Policy, Scaling, Setup, TARGETS};
use crate::calc::quantity::{Direction, Pair, round_up};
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
    /// The user's maximum, scheduled maximums and cooldowns stay.
    pub fn policy(self, plan: &Plan, lane: Lane, windows: &[Window]) -> Policy {
        let scalings = plan.scenario.scalings().nth(lane.resource).unwrap_or(&plan.scenario.scaling);
        let own = &scalings[lane.direction];
        let maximums = own.schedule.iter().filter(|action| action.max.is_some());
        let scaling = Scaling {
            target: Some(self.target),
            min: Some(self.min.min(own.max.unwrap_or(u64::MAX)).max(1)),
            schedule: maximums.map(|action| Action { min: None, ..*action }).collect(),
            ..*own
        };
        let mut policy = sizing::policy(&scaling, plan.demand.load(lane), self.target);
        let (min, max) = (policy.min, policy.max);
        policy.schedule.extend(windows.iter().flat_map(|window| window.actions(self.raise, min, max)));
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

/// Which lanes a walk over the grid moves, and with what `Knobs::raise`.
type Moved = Pair<Option<f64>>;

pub struct Search<'a> {
    plan: &'a Plan,
    resource: usize,
    /// This table or GSI alone, for the minutes that the search may see.
    demand: Demand,
    rules: Rules,
    top_target: u64,
    bounds: Pair<Bound>,
    windows: Pair<Vec<Window>>,
    best: Pair<Knobs>,
    best_cost: f64,
    tried: Vec<(Pair<Knobs>, Outcome)>,
    simulated: usize,
    report: &'a dyn Fn(f64),
}

impl<'a> Search<'a> {
    /// `allowance` is the share of the accepted throttling that may be used.
    pub async fn new(
        plan: &'a Plan,
        resource: usize,
        minutes: usize,
        top_target: u64,
        allowance: f64,
        report: &'a dyn Fn(f64),
    ) -> Self {
        let whole = &plan.demand.loads[resource];
        let loads = Pair::from_fn(|direction| Load::new(whole[direction].per_minute[..minutes].to_vec()));
        let demand = Demand { start: plan.demand.start, loads: vec![loads] };
        let give_up_above = sizing::accepted_units(&plan.scenario, &demand) * allowance;
        let rules = Rules { give_up_above, ..rules_alone(plan, resource) };
        let loads = &demand.loads[0];
        pause().await;
        let bounds = Pair::from_fn(|direction| Bound::new(&demand, &loads[direction], rules.delay));
        pause().await;
        let windows = Pair::from_fn(|direction| windows::find(&demand, &loads[direction], rules.delay));
        let best = Pair::from_fn(|direction| Knobs {
            target: top_target,
            min: round_up(loads[direction].peak_per_second()) as u64,
            raise: 0.0,
        });
        let (best_cost, tried, simulated) = (f64::INFINITY, Vec::new(), 0);
        Self {
            plan,
            resource,
            demand,
            rules,
            top_target,
            bounds,
            windows,
            best,
            best_cost,
            tried,
            simulated,
            report,
        }
    }

    pub async fn cheapest(mut self) -> Pair<Policy> {
        let scheduled = Pair::from_fn(|direction| if self.windows[direction].is_empty() { 0.0 } else { 1.0 });
        let plain = Pair::from_fn(|_| Some(0.0));
        self.walk(Pair::from_fn(|direction| Some(scheduled[direction])), 0).await;
        self.walk(plain, 0).await;
        for direction in [Direction::Write, Direction::Read] {
            for raise in [scheduled[direction], 0.0] {
                self.walk(Pair::from_fn(|moved| (moved == direction).then_some(raise)), 0).await;
            }
        }
        // Throttling is not monotonic: policies that hold can lie well beyond the edge.
        for reach in [1, 3, 8, ROWS] {
            self.walk(plain, reach).await;
        }
        for direction in [Direction::Write, Direction::Read] {
            self.polish(direction).await;
        }
        self.policies(self.best)
    }

    /// Follows the edge between holding and throttling from the highest target to the lowest,
    /// and looks `reach` rows to each side of it.
    async fn walk(&mut self, moved: Moved, reach: usize) {
        let (others, mut edge) = (self.best, 0usize);
        for target in (*TARGETS.start()..=self.top_target).rev().step_by(2) {
            let mut failures = 0;
            for row in edge.saturating_sub(reach)..ROWS {
                if reach > 0 && self.simulated * self.plan.demand.loads.len() > EFFORT {
                    return;
                }
                let knobs = Pair::from_fn(|direction| match moved[direction] {
                    Some(raise) => Knobs { target, min: self.minimum(direction, target, row), raise },
                    None => others[direction],
                });
                match self.attempt(knobs).await {
                    Outcome::Holds => (edge, failures) = (row, 0),
                    Outcome::Throttles if failures >= reach && row >= edge => break,
                    Outcome::Throttles => failures += 1,
                    Outcome::Dear => {}
                }
            }
        }
    }

    fn minimum(&self, direction: Direction, target: u64, row: usize) -> u64 {
        let units =
            (0..row).fold(self.demand.loads[0][direction].peak_per_second(), |units, _| units * ROW_STEP);
        (round_up(units) as u64).max(self.bounds[direction].least_minimum(target))
    }

    /// Small steps off the grid, each repeated for as long as it pays.
    async fn polish(&mut self, direction: Direction) {
        // Points of target, then factors for the minimum and for the scheduled minimums.
        const STEPS: [(u64, f64, f64); 5] =
            [(0, 1.0, 0.8), (0, 1.0, 0.95), (1, 1.0, 1.0), (0, 0.95, 1.0), (0, 0.98, 1.0)];
        for (points, min, raise) in STEPS {
            loop {
                let mut knobs = self.best;
                let lane = &mut knobs[direction];
                lane.target = self.top_target.min(lane.target + points);
                lane.min = (lane.min as f64 * min) as u64;
                lane.raise *= raise;
                let before = self.best_cost;
                self.attempt(knobs).await;
                if self.best_cost == before {
                    break;
                }
            }
        }
    }

    async fn attempt(&mut self, knobs: Pair<Knobs>) -> Outcome {
        if let Some(&(_, outcome)) = self.tried.iter().rev().find(|tried| tried.0 == knobs) {
            return outcome;
        }
        let policies = self.policies(knobs);
        let least =
            |direction| self.bounds[direction].unit_hours(&policies[direction], self.rules.give_up_above);
        if self.cost(knobs, Pair::from_fn(least)) >= self.best_cost * WORTH_IT {
            return Outcome::Dear;
        }
        let setup = Setup::AutoScaling(vec![policies]);
        let mut outcome = Outcome::Throttles;
        if self.run(&setup, slower(self.rules)).await.is_some()
            && let Some(run) = self.run(&setup, self.rules).await
        {
            outcome = Outcome::Holds;
            let billed = Pair::from_fn(|direction| {
                let mut hours = Hours::new(&self.demand);
                hours.add(&run.usage[0][direction].changes);
                hours.above(0.0)
            });
            let cost = self.cost(knobs, billed);
            if cost < self.best_cost * WORTH_IT {
                (self.best, self.best_cost) = (knobs, cost);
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
        let stopped = |direction| run.usage[0][direction].spells.last().map_or(0, |spell| spell.minutes.end);
        self.simulated += if holds {
            self.demand.minutes()
        } else {
            stopped(Direction::Read).max(stopped(Direction::Write))
        };
        holds.then_some(run)
    }

    fn policies(&self, knobs: Pair<Knobs>) -> Pair<Policy> {
        Pair::from_fn(|direction| {
            knobs[direction].policy(
                self.plan,
                Lane { resource: self.resource, direction },
                &self.windows[direction],
            )
        })
    }

    /// At list prices.
    fn cost(&self, knobs: Pair<Knobs>, unit_hours: Pair<f64>) -> f64 {
        let lane = |direction: Direction| {
            let price = unit_hour_price(&self.plan.scenario, Lane { resource: self.resource, direction });
            price.0 * unit_hours[direction] * if knobs[direction].raise > 0.0 { SCHEDULE_WEIGHT } else { 1.0 }
        };
        lane(Direction::Read) + lane(Direction::Write)
    }
}
