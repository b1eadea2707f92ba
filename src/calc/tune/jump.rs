//! The largest sudden jump in traffic that a policy absorbs.

use super::{Policies, rules_alone};
use crate::calc::demand::{Demand, FIRST_MONDAY, Lane};
use crate::calc::load::Load;
use crate::calc::plan::Plan;
use crate::calc::policy::{Policy, Setup};
use crate::calc::quantity::Pair;
use crate::calc::simulate::{BURST_SECONDS, HIGH_MINUTES, Rules, capacity_for, simulate};
use crate::calc::steps::pause;

/// How long the jump lasts.
const MINUTES: usize = 60;

/// Settled at its mean traffic, with no scheduled minimum in force, a lane meets a jump that lasts an hour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Jump {
    pub lane: Lane,
    /// The mean, in units a second.
    pub from: f64,
    /// The largest multiples of it that do not throttle, rounded down to hundredths.
    pub with_burst: f64,
    pub without_burst: f64,
}

pub async fn largest(plan: &Plan, policies: &Policies) -> Vec<Jump> {
    let mut jumps: Vec<Jump> = Vec::new();
    for lane in plan.demand.lanes().filter(|&lane| plan.demand.load(lane).total > 0.0) {
        let mean = plan.demand.load(lane).total / plan.demand.minutes() as f64;
        let policy = Policy { schedule: Vec::new(), ..policies[lane.resource][lane.direction].clone() };
        let [with_burst, without_burst] = [true, false]
            .map(|burst| factor(lane, &policy, mean, &Rules { burst, ..rules_alone(plan, lane.resource) }));
        let place = jumps.partition_point(|jump| jump.with_burst <= with_burst);
        jumps.insert(place, Jump { lane, from: mean / 60.0, with_burst, without_burst });
        pause().await;
    }
    jumps
}

fn factor(lane: Lane, policy: &Policy, from: f64, rules: &Rules) -> f64 {
    let setup = Setup::AutoScaling(vec![Pair::from_fn(|_| policy.clone())]);
    let absorbs = |factor: f64| {
        let load = |direction| {
            let mut minutes =
                vec![if direction == lane.direction { from } else { 0.0 }; HIGH_MINUTES + MINUTES];
            minutes[HIGH_MINUTES..].iter_mut().for_each(|units| *units *= factor);
            Load::new(minutes)
        };
        let demand = Demand { start: FIRST_MONDAY, loads: vec![Pair::from_fn(load)] };
        simulate(&demand, &setup, rules).throttled() == 0.0
    };
    // No jump gets past a minute's capacity and a full bucket.
    let capacity = capacity_for(from, policy.target).max(policy.min as f64);
    let (mut low, mut high) = (0u64, (100.0 * (60.0 + BURST_SECONDS) * capacity / from + 2.0) as u64);
    while high - low > 1 {
        let middle = low.midpoint(high);
        if absorbs(middle as f64 / 100.0) { low = middle } else { high = middle }
    }
    low as f64 / 100.0
}
