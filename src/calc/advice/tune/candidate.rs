//! A policy with its cost and throttling, and the set of them that shows the trade between the two.

use super::search::Knobs;
use crate::calc::advice::plan::Plan;
use crate::calc::cost::offer::{Trial, accepted_units};
use crate::calc::lane::{Lane, PerLane};
use crate::calc::pause::pause;
use crate::calc::quantity::{Money, Percent};
use crate::calc::simulate::rules::Rules;
use crate::calc::simulate::simulate;
use crate::calc::sorted::sorted_by;
use crate::calc::table::policy::{Policy, Setup, TARGETS};
use crate::calc::table::scenario::Scenario;

#[derive(Clone, Copy, PartialEq)]
struct Variation {
    /// Percentage points added to every target.
    target: i64,
    /// A factor for every minimum.
    min: f64,
}

const BOLDER_TARGETS: [i64; 3] = [0, 15, 70];
const BOLDER_MINIMUMS: [f64; 6] = [1.0, 0.85, 0.7, 0.5, 0.25, 0.05];
/// For those who would pay for more margin.
const WARIER: [Variation; 2] = [Variation { target: -10, min: 1.2 }, Variation { target: -20, min: 1.5 }];

#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    pub policies: PerLane<Policy>,
    /// The lanes that were tuned: all but those that were given no traffic.
    pub lanes: Vec<Lane>,
    /// A month of throughput, and the whole bill.
    pub cost: Money,
    pub total: Money,
    /// Of the units demanded.
    pub throttled: Percent,
    /// It throttles acceptably on all the demand, even when scaling takes longer.
    pub holds: bool,
    /// It serves some units from burst capacity.
    pub uses_burst: bool,
}

impl Candidate {
    /// Makes this the policy of the scenario that was tuned. Maximums and cooldowns stay as they are.
    pub fn apply(&self, scenario: &mut Scenario) {
        for &lane in &self.lanes {
            let Some(scaling) = scenario.policy_mut(lane) else { continue };
            let policy = &self.policies[lane];
            scaling.target = Some(policy.target);
            scaling.min = Some(policy.min);
            scaling.schedule.clone_from(&policy.schedule);
        }
    }

    pub(super) async fn of(plan: &Plan, policies: PerLane<Policy>) -> Self {
        let Plan { scenario, demand, .. } = plan;
        let setup = Setup::AutoScaling(policies.clone());
        let rules = Rules::of(scenario);
        pause().await;
        let run = simulate(demand, &setup, &rules);
        pause().await;
        let trial = Trial::new(scenario, demand, setup, run);
        let bill = trial.bill(scenario, demand, None);
        pause().await;
        let give_up_above = accepted_units(scenario, demand);
        let slow = Rules { give_up_above, ..rules }.slower();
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

/// A scenario without the settings that `Candidate::apply` replaces. While this stays the same, a tuning is current.
pub fn untuned(scenario: &Scenario) -> Scenario {
    let mut untuned = scenario.clone();
    for scaling in untuned.policies_mut().flat_map(|pair| [&mut pair.read, &mut pair.write]) {
        scaling.target = None;
        scaling.min = None;
        scaling.schedule = Vec::new();
    }
    untuned
}

/// `centre`, the cheaper variations that throttle least for their cost, and a few warier ones.
pub async fn around(plan: &Plan, centre: Candidate, top_target: u64) -> Vec<Candidate> {
    let mut candidates: Vec<Candidate> = Vec::new();
    let mut tried = vec![centre.policies.clone()];
    let bolder =
        BOLDER_TARGETS.into_iter().flat_map(|target| BOLDER_MINIMUMS.map(|min| Variation { target, min }));
    for variation in bolder.chain(WARIER) {
        let varied = vary(plan, &centre.policies, variation, top_target);
        if tried.contains(&varied) {
            continue;
        }
        tried.push(varied.clone());
        let candidate = Candidate::of(plan, varied).await;
        let wanted = if WARIER.contains(&variation) {
            candidate.holds && candidate.cost > centre.cost
        } else {
            // One that holds would rival the best without having passed its tests.
            !candidate.holds
                && !candidates.iter().chain([&centre]).any(|other| other.is_as_good_as(&candidate))
        };
        if wanted {
            candidates.retain(|other| other.holds || !candidate.is_as_good_as(other));
            candidates.push(candidate);
        }
    }
    candidates.push(centre);
    // Of two that cost the same, the later comes first.
    sorted_by(candidates.into_iter().rev(), |candidate| candidate.cost.0)
}

fn vary(plan: &Plan, policies: &PerLane<Policy>, variation: Variation, top_target: u64) -> PerLane<Policy> {
    policies.map(|lane, old| {
        if !plan.has_evidence(lane) {
            return old.clone();
        }
        let scaled = |min: u64| (min as f64 * variation.min) as u64;
        let target = old.target.saturating_add_signed(variation.target).clamp(*TARGETS.start(), top_target);
        let mut policy = Knobs { target, min: scaled(old.min), raise: 0.0 }.policy(plan, lane, &[]);
        policy.schedule.clone_from(&old.schedule);
        for action in &mut policy.schedule {
            action.min = action.min.map(|min| scaled(min).clamp(policy.min, policy.max));
        }
        policy.lower_crossing_minimums();
        policy
    })
}
