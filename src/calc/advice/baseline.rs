//! The options that need no search. They are quick, so the page can show them before the verdict is ready.

use std::sync::Arc;

use super::sizing;
use crate::calc::cost::break_even::BreakEven;
use crate::calc::cost::mode::Mode;
use crate::calc::cost::offer::{Offers, Trial};
use crate::calc::pause::pause;
use crate::calc::simulate::safety::Replays;
use crate::calc::table::policy::Setup;
use crate::calc::table::scenario::Scenario;
use crate::calc::traffic::demand::Demand;

#[derive(Clone, Debug)]
pub struct Baseline {
    pub scenario: Scenario,
    pub demand: Demand,
    pub offers: Offers,
    pub break_even: BreakEven,
}

impl Baseline {
    pub(super) async fn of(scenario: Scenario, replays: &Replays) -> Self {
        let demand = replays.plain.demand.clone();
        let trial =
            async |mode: Mode, setup: Setup| Arc::new(Trial::new(&scenario, replays, mode, setup).await);
        let mut trials = vec![trial(Mode::OnDemand, Setup::OnDemand(sizing::on_demand(&scenario))).await];
        if !trials[0].is_safe()
            && let Some((mode, limits)) = sizing::with_limits_raised(&scenario, replays).await
        {
            trials.push(trial(mode, Setup::OnDemand(limits)).await);
        }
        let capacity = sizing::fixed_capacity(&scenario, &replays.harder.demand);
        if !scenario.table.must_be_on_demand() {
            pause().await;
            trials.push(trial(Mode::Fixed, Setup::Fixed(capacity.clone())).await);
            pause().await;
            let (setup, run) = sizing::auto_scaling(&scenario, replays).await;
            pause().await;
            trials.push(Arc::new(Trial::of_run(&scenario, replays, Mode::AutoScaling, setup, run).await));
        }
        let offers = Offers::unreserved(&scenario, &demand, &trials);
        let break_even = BreakEven::of(&scenario, &demand, capacity);
        Self { scenario, demand, offers, break_even }
    }
}
