//! The search over a table or GSI, or several. Reads and writes run together: they share decreases.

use super::floor::CostFloor;
use super::windows::{self, PeakWindow};
use crate::calc::advice::plan::Plan;
use crate::calc::advice::sizing;
use crate::calc::cost::bill::list_prices;
use crate::calc::cost::hours::Hours;
use crate::calc::cost::offer::accepted_units;
use crate::calc::lane::{Direction, Lane, Pair, PerLane, Resource};
use crate::calc::pause::pause;
use crate::calc::quantity::{Money, PerSecond, round_up};
use crate::calc::simulate::rules::Rules;
use crate::calc::simulate::run::Run;
use crate::calc::simulate::simulate;
use crate::calc::table::policy::{Policy, PolicySettings, Setup, TARGETS};
use crate::calc::table::schedule::Action;
use crate::calc::traffic::demand::Demand;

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
    pub fn policy(self, plan: &Plan, lane: Lane, windows: &[PeakWindow]) -> Policy {
        let own = plan.scenario.policy_of(lane).unwrap_or(&plan.scenario.policy[lane.direction]);
        if !plan.has_evidence(lane) {
            return sizing::policy(own, plan.demand.load(lane), sizing::DEFAULT_TARGETS[0]);
        }
        let maximums = own.schedule.iter().filter(|action| action.max.is_some());
        let scaling = PolicySettings {
            target: Some(self.target),
            min: Some(self.min.min(own.max.unwrap_or(u64::MAX)).max(1)),
            schedule: maximums.map(|action| Action { min: None, ..*action }).collect(),
            ..own.clone()
        };
        let mut policy = sizing::policy(&scaling, plan.demand.load(lane), self.target);
        let min = policy.min;
        let max = policy.max;
        policy.schedule.extend(windows.iter().flat_map(|window| window.actions(self.raise, min, max)));
        policy.lower_crossing_minimums();
        policy
    }
}

#[derive(Clone, Copy, PartialEq)]
enum AttemptResult {
    Holds,
    Throttles,
    /// Not simulated, since it cannot be cheaper than the best.
    TooCostly,
}

/// For reads and for writes: `None` if a walk over the grid leaves them alone, else whether it schedules their peaks.
type Moved = Pair<Option<bool>>;

/// A lane of the plan, as the search sees it.
struct SearchedLane {
    lane: Lane,
    peak: PerSecond,
    price: Money,
    floor: CostFloor,
    windows: Vec<PeakWindow>,
}

pub struct Cheapest {
    pub policies: PerLane<Policy>,
    pub knobs: Vec<Knobs>,
}

pub struct Search<'a> {
    plan: &'a Plan,
    /// The searched resources alone, for the minutes that the search may see.
    demand: Demand,
    rules: Rules,
    top_target: u64,
    /// These and every list of knobs are in the order of `Demand::lanes`.
    lanes: Vec<SearchedLane>,
    best: Vec<Knobs>,
    best_cost: f64,
    tried: Vec<(Vec<Knobs>, AttemptResult)>,
    simulated: usize,
    report: &'a dyn Fn(f64),
}

impl<'a> Search<'a> {
    pub async fn new(
        plan: &'a Plan,
        resources: &[Resource],
        minutes: usize,
        top_target: u64,
        report: &'a dyn Fn(f64),
    ) -> Self {
        let rules = Rules::of(&plan.scenario).on(resources[0]);
        let mut loads = Vec::new();
        for &resource in resources {
            loads.push(Pair::from_fn(|direction| plan.demand.loads[resource][direction].first(minutes)));
            pause().await;
        }
        let demand = Demand { start: plan.demand.start, loads: loads.into_iter().collect() };
        let mut lanes = Vec::new();
        let mut best = Vec::new();
        for (lane, searched_as) in resources.iter().flat_map(|resource| resource.lanes()).zip(demand.lanes())
        {
            pause().await;
            let load = demand.load(searched_as);
            let peak = load.peak.per_second();
            lanes.push(SearchedLane {
                lane,
                peak,
                price: list_prices(&plan.scenario, lane).unit_hour,
                floor: CostFloor::new(&demand, load, rules.delay),
                windows: windows::find(&demand, load, rules.delay),
            });
            best.push(Knobs { target: top_target, min: round_up(peak.0) as u64, raise: 0.0 });
        }
        let rules = Rules { give_up_above: accepted_units(&plan.scenario, &demand), ..rules };
        let best_cost = f64::INFINITY;
        let tried = Vec::new();
        Self { plan, demand, rules, top_target, lanes, best, best_cost, tried, simulated: 0, report }
    }

    /// The best policies and their knobs. A `lead` from an earlier search is tried first.
    pub async fn cheapest(mut self, lead: Option<Vec<Knobs>>) -> Cheapest {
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
        Cheapest { policies: self.policies(&self.best), knobs: self.best }
    }

    /// Follows the edge between holding and throttling from the highest target to the lowest,
    /// and looks `reach` rows to each side of it.
    async fn walk(&mut self, moved: Moved, reach: usize) {
        let others = self.best.clone();
        let mut edge = 0usize;
        for target in (*TARGETS.start()..=self.top_target).rev().step_by(2) {
            let mut failures = 0;
            for row in edge.saturating_sub(reach)..ROWS {
                if reach > 0 && self.simulated * self.plan.demand.loads.pairs().count() > EFFORT {
                    return;
                }
                let cell = |(searched, &other): (&SearchedLane, &Knobs)| {
                    moved[searched.lane.direction]
                        .map_or(other, |scheduled| searched.cell(target, row, scheduled))
                };
                match self.attempt(self.lanes.iter().zip(&others).map(cell).collect()).await {
                    AttemptResult::Holds => (edge, failures) = (row, 0),
                    AttemptResult::Throttles if failures >= reach && row >= edge => break,
                    AttemptResult::Throttles => failures += 1,
                    AttemptResult::TooCostly => {}
                }
            }
            pause().await;
        }
    }

    /// Small moves off the grid, each repeated for as long as it pays.
    async fn polish(&mut self, direction: Direction) {
        /// Points added to the target, and factors for the minimum and for the scheduled minimums.
        const MOVES: [(u64, f64, f64); 5] =
            [(0, 1.0, 0.8), (0, 1.0, 0.95), (1, 1.0, 1.0), (0, 0.95, 1.0), (0, 0.98, 1.0)];
        for (points, min, raise) in MOVES {
            loop {
                let mut knobs = self.best.clone();
                for (lane, _) in knobs
                    .iter_mut()
                    .zip(&self.lanes)
                    .filter(|(_, searched)| searched.lane.direction == direction)
                {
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

    async fn attempt(&mut self, knobs: Vec<Knobs>) -> AttemptResult {
        if let Some(&(_, outcome)) = self.tried.iter().rev().find(|tried| tried.0 == knobs) {
            return outcome;
        }
        let policies = self.policies(&knobs);
        let least = |searched: &SearchedLane, lane: Lane| {
            searched.floor.unit_hours(&policies[lane], self.rules.give_up_above)
        };
        if self.cost(&knobs, &least) >= self.best_cost * WORTH_IT {
            return AttemptResult::TooCostly;
        }
        let setup = Setup::AutoScaling(policies);
        let mut outcome = AttemptResult::Throttles;
        if self.run(&setup, self.rules.slower()).await.is_some()
            && let Some(run) = self.run(&setup, self.rules).await
        {
            outcome = AttemptResult::Holds;
            let cost = self.cost(&knobs, &|_, lane| {
                let mut hours = Hours::new(&self.demand);
                hours.add(&run.lane(lane).changes);
                hours.above(0.0)
            });
            if cost < self.best_cost * WORTH_IT {
                self.best = knobs.clone();
                self.best_cost = cost;
            }
        }
        self.tried.push((knobs, outcome));
        // The number of tries is not known ahead: the bar reaches half way at 150, a usual count.
        (self.report)(self.tried.len() as f64 / (self.tried.len() + 150) as f64);
        outcome
    }

    /// `None` if it throttles too much.
    async fn run(&mut self, setup: &Setup, rules: Rules) -> Option<Run> {
        pause().await;
        let run = simulate(&self.demand, setup, &rules);
        let holds = run.throttled() <= rules.give_up_above;
        let last_spans = self.demand.lanes().filter_map(|lane| run.lane(lane).throttled_spans.last());
        let stopped = last_spans.map(|span| span.minutes.end).max().filter(|_| !holds);
        self.simulated += stopped.unwrap_or(self.demand.minutes());
        holds.then_some(run)
    }

    fn policies(&self, knobs: &[Knobs]) -> PerLane<Policy> {
        let policy = |at: usize| knobs[at].policy(self.plan, self.lanes[at].lane, &self.lanes[at].windows);
        (0..knobs.len()).step_by(2).map(|at| Pair { read: policy(at), write: policy(at + 1) }).collect()
    }

    /// At list prices. `unit_hours` is given each lane as `demand` numbers it.
    fn cost(&self, knobs: &[Knobs], unit_hours: &dyn Fn(&SearchedLane, Lane) -> f64) -> f64 {
        let cost = |((searched, knobs), lane): ((&SearchedLane, &Knobs), Lane)| {
            searched.price.0
                * unit_hours(searched, lane)
                * if knobs.raise > 0.0 { SCHEDULE_WEIGHT } else { 1.0 }
        };
        self.lanes.iter().zip(knobs).zip(self.demand.lanes()).map(cost).sum()
    }
}

impl SearchedLane {
    fn cell(&self, target: u64, row: usize, scheduled: bool) -> Knobs {
        let min = round_up((0..row).fold(self.peak.0, |units, _| units * ROW_STEP)) as u64;
        let raise = if scheduled && !self.windows.is_empty() { 1.0 } else { 0.0 };
        Knobs { target, min: min.max(self.floor.least_minimum(target)), raise }
    }
}
