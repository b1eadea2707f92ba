//! Makes a plan: for the table, and then for any cache before it.

use std::future::ready;

use super::baseline::Baseline;
use super::plan::{CacheAdvice, Plan};
use super::steps::{Pausing, Steps};
use super::tune::Tuning;
use crate::calc::pause::finish;
use crate::calc::table::scenario::Scenario;

/// The page starts with a light one, so that its first load holds no code for imported tables or caches.
#[derive(Clone, Copy)]
pub struct Planner {
    steps: Steps,
    cache: for<'a> fn(&'a Plan) -> Pausing<'a, Option<CacheAdvice>>,
}

impl Planner {
    /// For any scenario.
    pub const WHOLE: Self = Self { steps: Steps::WHOLE, cache: |plan| Box::pin(plan.weigh_cache()) };

    /// A planner that does as `WHOLE` would for this scenario, unless it is imported or has a cache.
    pub fn light_for(scenario: &Scenario) -> Option<Self> {
        let light = Self { steps: Steps::TYPED, cache: |_| Box::pin(ready(None)) };
        (!scenario.is_imported() && scenario.cache.hits.is_none()).then_some(light)
    }
}

pub fn plan(scenario: &Scenario) -> Plan {
    finish(Plan::of(scenario.clone()))
}

impl Plan {
    pub async fn of(scenario: Scenario) -> Self {
        Self::after(Planner::WHOLE, &Tuning::default(), scenario, &|_| {}).await
    }

    /// Lanes that are as they were in an earlier tuning are not searched again, which changes only the speed.
    /// `on_baseline` is given what is known before the search starts.
    pub async fn after(
        planner: Planner,
        earlier: &Tuning,
        scenario: Scenario,
        on_baseline: &dyn Fn(&Baseline),
    ) -> Self {
        let mut plan = Self::of_table(planner.steps, earlier, scenario, on_baseline).await;
        plan.cache = (planner.cache)(&plan).await;
        plan
    }
}
