//! Demand and a setup in; capacity and throttling out, minute by minute. See `docs/model.md`.
//! The release build optimises for size, so what the inner loop calls is inlined by request.

mod alarms;
mod bucket;
pub mod log;
mod on_demand;
mod provisioned;
pub mod rules;
pub mod run;
mod scaler;
mod serving;

use self::rules::Rules;
use self::run::Run;
use super::table::policy::{Policy, Setup};
use super::traffic::demand::Demand;

pub fn simulate(demand: &Demand, setup: &Setup, rules: &Rules) -> Run {
    match setup {
        Setup::OnDemand(settings) => on_demand::run(demand, settings, rules),
        Setup::AutoScaling(policies) => provisioned::run(demand, policies, rules),
        Setup::Fixed(capacity) => {
            provisioned::run(demand, &capacity.map(|_, &units| Policy::fixed(units)), rules)
        }
    }
}
