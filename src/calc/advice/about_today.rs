//! What to know before moving an imported table from what it has today.

use super::caveats::{AgainstToday, Caveat, HALF_A_CENT};
use super::plan::Plan;
use crate::calc::history::cause::{Cause, Evidence};
use crate::calc::lane::Lane;
use crate::calc::table::policy::Setup;

impl Plan {
    pub(super) fn about_today(&self) -> Vec<Caveat<'_>> {
        if self.advice.keeps_today {
            return Vec::new();
        }
        let against = match self.advice.saving {
            None => AgainstToday::Unknown,
            Some(saved) if saved >= HALF_A_CENT => AgainstToday::Saves(saved),
            Some(saved) if saved * -1.0 > HALF_A_CENT => AgainstToday::CostsMore(saved * -1.0),
            Some(_) => AgainstToday::Same,
        };
        let is_scaled = matches!(self.winner().trial.setup, Setup::AutoScaling(_));
        let has_other_actions =
            |lane: Lane| self.scenario.policy_of(lane).is_some_and(|own| !own.live.other_actions.is_empty());
        let caveats = [
            self.today.as_ref().map(|today| Caveat::Today(today.offer.total(), against)),
            self.misses_the_throttling().then_some(Caveat::ThrottlingNotReproduced),
            self.demand.lanes().any(|lane| self.drops_the_schedule_of(lane)).then_some(Caveat::DropsSchedule),
            (is_scaled && self.demand.lanes().any(has_other_actions)).then_some(Caveat::OtherActionsStay),
        ];
        caveats.into_iter().flatten().collect()
    }

    /// A hot key that AWS's metrics did not name is a guess, and its requests are not in the simulation.
    fn misses_the_throttling(&self) -> bool {
        let Some(history) = &self.history else { return false };
        let is_a_guess = history
            .incidents()
            .any(|each| each.cause == Cause::HotKey && each.evidence != Evidence::CauseMetrics);
        let is_calm_when_replayed = self.today.as_ref().is_some_and(|today| {
            today.is_setup_known && today.offer.trial.outage.is_none() && today.offer.trial.is_safe()
        });
        is_a_guess && !self.winner().mode.is_on_demand()
            || history.is_curable() && is_calm_when_replayed && self.scenario.workload.trace_scale >= 1.0
    }

    fn drops_the_schedule_of(&self, lane: Lane) -> bool {
        let live = self.scenario.policy_of(lane).map(|own| &own.live).filter(|live| live.has_schedule());
        live.is_some_and(|live| match &self.winner().trial.setup {
            Setup::AutoScaling(policies) => live.schedule.as_ref() != Some(&policies[lane].schedule),
            _ => true,
        })
    }
}
