//! The largest sudden jump in traffic that a policy absorbs.

use crate::calc::advice::plan::Plan;
use crate::calc::lane::{Lane, Pair, PerLane};
use crate::calc::pause::pause;
use crate::calc::quantity::{PerMinute, PerSecond, SECONDS_PER_MINUTE};
use crate::calc::simulate::rules::{BURST_SECONDS, HIGH_MINUTES, Rules, capacity_for};
use crate::calc::simulate::simulate;
use crate::calc::sorted::sorted_by;
use crate::calc::table::policy::{Policy, Setup};
use crate::calc::traffic::demand::{Demand, FIRST_MONDAY};
use crate::calc::traffic::load::Load;

/// How long the jump lasts.
const MINUTES: usize = 60;

/// Settled at its mean traffic, with no scheduled minimum in force, a lane meets a jump that lasts an hour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Jump {
    pub lane: Lane,
    /// The mean.
    pub from: PerSecond,
    /// The largest multiples of it that do not throttle, rounded down to hundredths.
    pub with_burst: f64,
    pub without_burst: f64,
}

pub async fn largest(plan: &Plan, policies: &PerLane<Policy>) -> Vec<Jump> {
    let mut jumps: Vec<Jump> = Vec::new();
    for lane in plan.demand.lanes().filter(|&lane| plan.demand.load(lane).total > 0.0) {
        let mean = plan.demand.load(lane).mean();
        let policy = Policy { schedule: Vec::new(), ..policies[lane].clone() };
        let [with_burst, without_burst] = [true, false].map(|burst| {
            factor(lane, &policy, mean, &Rules { burst, ..Rules::of(&plan.scenario).on(lane.resource) })
        });
        jumps.push(Jump { lane, from: mean.per_second(), with_burst, without_burst });
        pause().await;
    }
    sorted_by(jumps, |jump| jump.with_burst)
}

fn factor(lane: Lane, policy: &Policy, from: PerMinute, rules: &Rules) -> f64 {
    let setup = Setup::AutoScaling(PerLane::table_alone(Pair::from_fn(|_| policy.clone())));
    let absorbs = |factor: f64| {
        let load = |direction| {
            let mut minutes =
                vec![if direction == lane.direction { from.0 } else { 0.0 }; HIGH_MINUTES + MINUTES];
            minutes[HIGH_MINUTES..].iter_mut().for_each(|units| *units *= factor);
            Load::new(minutes)
        };
        let demand = Demand { start: FIRST_MONDAY, loads: PerLane::table_alone(Pair::from_fn(load)) };
        simulate(&demand, &setup, rules).throttled() == 0.0
    };
    // No jump gets past a minute's capacity and a full bucket.
    let capacity = capacity_for(from, policy.target).0.max(policy.min as f64);
    let mut low = 0u64;
    let mut high = (100.0 * (SECONDS_PER_MINUTE + BURST_SECONDS) * capacity / from.0 + 2.0) as u64;
    while high - low > 1 {
        let middle = low.midpoint(high);
        if absorbs(middle as f64 / 100.0) { low = middle } else { high = middle }
    }
    low as f64 / 100.0
}
