//! The one recommendation: its rules, its search, and how it does on traffic that it has not seen.

mod agreement;
mod alike;
mod answer;
mod brute_force;
mod events;
mod harder;
mod imported;
mod study;
pub mod traces;
mod tuning;
mod verdicts;

use dynamodb_capacity::calc::{Mode, Offer, PerLane, Plan, Policy, Setup, plan};

use crate::generate::scenario;

/// Ten times the traffic from 12:00 to 16:00, with no ramp: 5,000 RCU and 2,000 WCU at the peak.
const BASE: &str =
    "reads=500&peak-reads=5000&read-size=8KB&writes=100&peak-writes=1000&write-size=2KB&peak-hours=4";

fn planned(link: &str) -> Plan {
    plan(&scenario(link))
}

fn tuned(plan: &Plan) -> &Offer {
    plan.offer(Mode::Tuned).unwrap()
}

fn policies(offer: &Offer) -> &PerLane<Policy> {
    let Setup::AutoScaling(policies) = &offer.trial.setup else { panic!("{:?} has no policy", offer.mode) };
    policies
}
