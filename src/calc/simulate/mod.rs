//! Demand and a setup in; capacity and throttling out, minute by minute. See `docs/model.md`.
//! The release build optimises for size, so what the inner loop calls is inlined by request.

mod alarms;
mod bucket;
mod decreases;
pub mod floor;
pub mod log;
mod on_demand;
pub mod playback;
mod provisioned;
mod range;
pub mod rules;
pub mod run;
pub mod safety;
mod scaler;
mod serving;

use self::rules::Rules;
use self::run::{CapacityChange, Run, ThrottleCause, Usage};
use self::serving::HotKey;
use super::lane::PerLane;
use super::pause::finish;
use super::quantity::{PerSecond, SLACK};
use super::table::policy::{Policy, Setup};
use super::traffic::demand::Demand;

/// A run of all the lanes pauses after this many minutes.
const MINUTES_AT_ONCE: usize = 1 << 16;

pub fn simulate(demand: &Demand, setup: &Setup, rules: &Rules) -> Run {
    finish(simulate_in_slices(demand, setup, rules))
}

pub async fn simulate_in_slices(demand: &Demand, setup: &Setup, rules: &Rules) -> Run {
    match setup {
        Setup::OnDemand(settings) => on_demand::run(demand, settings, rules).await,
        Setup::AutoScaling(policies) => provisioned::run(demand, policies, rules).await,
        Setup::Fixed(capacity) if covers_every_peak(capacity, demand, rules) => {
            let standing = |units: u64| vec![CapacityChange::standing(0, units as f64)];
            let usage = capacity.map(|_, &units| Usage { changes: standing(units), ..Usage::default() });
            Run { usage }
        }
        Setup::Fixed(capacity) => {
            let mut run =
                provisioned::run(demand, &capacity.map(|_, &units| Policy::fixed(units)), rules).await;
            // It ran as a policy with equal bounds, but it has no maximum to blame.
            for lane in demand.lanes() {
                let spans = run.usage[lane].throttled_spans.iter_mut();
                for span in spans.filter(|span| span.cause == ThrottleCause::Maximum) {
                    span.cause = ThrottleCause::FixedCapacity;
                }
            }
            run
        }
    }
}

/// If so, no minute need be looked at.
fn covers_every_peak(capacity: &PerLane<u64>, demand: &Demand, rules: &Rules) -> bool {
    demand.lanes().all(|lane| {
        let limit = PerSecond(capacity[lane] as f64).per_minute().min(HotKey::new(lane, rules).full_at);
        demand.load(lane).peak <= limit * (1.0 + SLACK)
    })
}
