//! A policy with its cost and throttling, and the set of them that shows the trade between the two.

use super::search::Knobs;
use super::{Policies, slower};
use crate::calc::demand::Lane;
use crate::calc::plan::{Plan, Trial};
use crate::calc::policy::{Policy, Setup, TARGETS};
use crate::calc::quantity::{Money, Pair};
use crate::calc::scenario::Scenario;
use crate::calc::simulate::{Rules, simulate};
use crate::calc::sizing::accepted_units;
use crate::calc::steps::pause;

/// Points added to every target, and a factor for every minimum.
type Variation = (i64, f64);

const BOLDER_TARGETS: [i64; 3] = [0, 15, 70];
const BOLDER_MINIMUMS: [f64; 6] = [1.0, 0.85, 0.7, 0.5, 0.25, 0.05];
/// For those who would pay for more margin.
const WARIER: [Variation; 2] = [(-10, 1.2), (-20, 1.5)];

#[derive(Clone, Debug, PartialEq)]
pub struct Point {
    /// The table first, then its GSIs.
    pub policies: Vec<Pair<Policy>>,
    /// The lanes that were tuned: all but those that were given no traffic.
    pub lanes: Vec<Lane>,
    /// A month of throughput, and the whole bill.
    pub cost: Money,
    pub total: Money,
    /// Percent of demanded units.
    pub throttled: f64,
    /// It throttles acceptably on all the demand, even when scaling takes longer.
    pub holds: bool,
    /// It serves some units from burst capacity.
    pub uses_burst: bool,
}

impl Point {
    /// Makes this the policy of the scenario that was tuned. Maximums and cooldowns stay as they are.
    pub fn apply(&self, scenario: &mut Scenario) {
        for &Lane { resource, direction } in &self.lanes {
            let Some(scalings) = scenario.scalings_mut().nth(resource) else { continue };
            let (scaling, policy) = (&mut scalings[direction], &self.policies[resource][direction]);
            scaling.target = Some(policy.target);
            scaling.min = Some(policy.min);
            scaling.schedule.clone_from(&policy.schedule);
        }
    }

    pub(super) async fn of(plan: &Plan, policies: Policies) -> Self {
        let Plan { scenario, demand, .. } = plan;
        let (setup, rules) = (Setup::AutoScaling(policies.clone()), Rules::of(scenario));
        pause().await;
        let run = simulate(demand, &setup, &rules);
        pause().await;
        let trial = Trial::new(scenario, demand, setup, run);
        let bill = trial.bill(scenario, demand, None);
        pause().await;
        let give_up_above = accepted_units(scenario, demand);
        let slow = slower(Rules { give_up_above, ..rules });
        let holds = trial.acceptable && simulate(demand, &trial.setup, &slow).throttled() <= give_up_above;
        Self {
            uses_burst: trial.run.burst() > 0.0,
            policies,
            lanes: demand.lanes().filter(|&lane| plan.has_evidence(lane)).collect(),
            cost: bill.throughput(),
            total: bill.total(),
            throttled: trial.throttled,
            holds,
        }
    }

    fn is_as_good_as(&self, other: &Self) -> bool {
        self.cost <= other.cost && self.throttled <= other.throttled
    }
}

/// A scenario without the settings that `Point::apply` replaces: what a tuning is an answer to.
pub fn untuned(scenario: &Scenario) -> Scenario {
    let mut untuned = scenario.clone();
    for scaling in untuned.scalings_mut().flat_map(|pair| [&mut pair.read, &mut pair.write]) {
        (scaling.target, scaling.min, scaling.schedule) = (None, None, Vec::new());
    }
    untuned
}

/// `centre`, the cheaper variations that throttle least for their cost, and a few warier ones.
pub async fn around(plan: &Plan, centre: Point, top_target: u64) -> Vec<Point> {
    let mut points: Vec<Point> = Vec::new();
    let mut tried = vec![centre.policies.clone()];
    let bolder = BOLDER_TARGETS.into_iter().flat_map(|target| BOLDER_MINIMUMS.map(|min| (target, min)));
    for variation in bolder.chain(WARIER) {
        let varied = vary(plan, &centre.policies, variation, top_target);
        if tried.contains(&varied) {
            continue;
        }
        tried.push(varied.clone());
        let point = Point::of(plan, varied).await;
        let wanted = if WARIER.contains(&variation) {
            point.holds && point.cost > centre.cost
        } else {
            // One that holds would rival the best without having passed its tests.
            !point.holds && !points.iter().chain([&centre]).any(|other| other.is_as_good_as(&point))
        };
        if wanted {
            points.retain(|other| other.holds || !point.is_as_good_as(other));
            insert(&mut points, point);
        }
    }
    insert(&mut points, centre);
    points
}

fn insert(points: &mut Vec<Point>, point: Point) {
    points.insert(points.partition_point(|other| other.cost < point.cost), point);
}

fn vary(plan: &Plan, policies: &Policies, (points, factor): Variation, top_target: u64) -> Policies {
    let vary = |lane: Lane, old: &Policy| {
        if !plan.has_evidence(lane) {
            return old.clone();
        }
        let scaled = |min: u64| (min as f64 * factor) as u64;
        let target = old.target.saturating_add_signed(points).clamp(*TARGETS.start(), top_target);
        let mut policy = Knobs { target, min: scaled(old.min), raise: 0.0 }.policy(plan, lane, &[]);
        policy.schedule.clone_from(&old.schedule);
        for action in &mut policy.schedule {
            action.min = action.min.map(|min| scaled(min).clamp(policy.min, policy.max));
        }
        policy.lower_crossing_minimums();
        policy
    };
    (policies.iter().enumerate())
        .map(|(resource, old)| Pair::from_fn(|direction| vary(Lane { resource, direction }, &old[direction])))
        .collect()
}
