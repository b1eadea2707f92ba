//! The units, and the bills that need no search. They are quick, so the page can show them before the verdict is ready.

use std::sync::Arc;

use super::sizing;
use crate::calc::cost::bill::{Bill, Provisioned, on_demand_bill};
use crate::calc::cost::mode::Mode;
use crate::calc::cost::offer::Trial;
use crate::calc::lane::PerLane;
use crate::calc::pause::pause;
use crate::calc::simulate::run::Run;
use crate::calc::simulate::safety::Replays;
use crate::calc::table::policy::Setup;
use crate::calc::table::scenario::Scenario;
use crate::calc::traffic::demand::Demand;

#[derive(Clone, Debug)]
pub struct Baseline {
    pub scenario: Scenario,
    pub demand: Demand,
    pub fixed_capacity: PerLane<u64>,
    /// For those of [`Self::MODES`] that the table may have.
    pub bills: Vec<(Mode, Bill)>,
}

impl Baseline {
    pub const MODES: [Mode; 3] = [Mode::OnDemand, Mode::Fixed, Mode::AutoScaling];

    pub fn bill(&self, mode: Mode) -> Option<&Bill> {
        self.bills.iter().find(|(each, _)| *each == mode).map(|(_, bill)| bill)
    }
}

/// The provisioned options that need no search, simulated on the traffic as given. That is enough for their bills.
pub(super) struct Untuned {
    pub fixed_capacity: PerLane<u64>,
    runs: Vec<(Mode, Setup, Run)>,
}

impl Untuned {
    pub async fn of(scenario: &Scenario, replays: &Replays) -> Self {
        let fixed_capacity = sizing::fixed_capacity(scenario, &replays.harder.demand);
        let mut runs = Vec::new();
        if !scenario.table.must_be_on_demand() {
            let fixed = Setup::Fixed(fixed_capacity.clone());
            let run = replays.plain.run(&fixed).await;
            runs.push((Mode::Fixed, fixed, run));
            pause().await;
            let (scaling, run) = sizing::auto_scaling(scenario, replays).await;
            runs.push((Mode::AutoScaling, scaling, run));
        }
        Self { fixed_capacity, runs }
    }

    pub fn baseline(&self, scenario: &Scenario, demand: &Demand) -> Baseline {
        let mut bills = vec![(Mode::OnDemand, on_demand_bill(scenario, demand))];
        for (mode, _, run) in &self.runs {
            let hours = Provisioned::new(scenario, demand, &run.usage, *mode == Mode::AutoScaling);
            bills.push((*mode, hours.bill(scenario, demand, None)));
        }
        Baseline {
            scenario: scenario.clone(),
            demand: demand.clone(),
            fixed_capacity: self.fixed_capacity.clone(),
            bills,
        }
    }

    /// The trials of the on-demand options and then of these, each with its safety from the harder replay.
    pub async fn trials(self, scenario: &Scenario, replays: &Replays) -> Vec<Arc<Trial>> {
        let on_demand = Setup::OnDemand(sizing::on_demand(scenario));
        let mut trials = vec![Arc::new(Trial::new(scenario, replays, Mode::OnDemand, on_demand).await)];
        if !trials[0].is_safe()
            && let Some((mode, limits)) = sizing::with_limits_raised(scenario, replays).await
        {
            trials.push(Arc::new(Trial::new(scenario, replays, mode, Setup::OnDemand(limits)).await));
        }
        for (mode, setup, run) in self.runs {
            pause().await;
            trials.push(Arc::new(Trial::of_run(scenario, replays, mode, setup, run).await));
        }
        trials
    }
}
