//! What to know before moving an imported table from what it has today.

use super::caveats::{AgainstToday, Caveat};
use super::plan::Plan;
use crate::calc::lane::Lane;
use crate::calc::simulate::floor::Floor;
use crate::calc::table::policy::{Live, Setup};

impl Plan {
    /// What the files leave in doubt, whether or not the advice is to change anything.
    pub(super) fn doubts(&self) -> Vec<Caveat<'_>> {
        let held =
            |lane: Lane| Some(Caveat::KeepsCapacity(lane, Floor::on(&self.history.as_ref()?.floors, lane)?));
        let unknown = self.is_today_untested().then_some(Caveat::UnknownPolicy);
        unknown.into_iter().chain(self.demand.lanes().filter_map(held)).collect()
    }

    fn is_today_untested(&self) -> bool {
        self.today.as_ref().is_some_and(|today| today.is_untested)
    }

    pub(super) fn about_today(&self) -> Vec<Caveat<'_>> {
        if self.advice.keeps_today {
            return Vec::new();
        }
        let against = match self.advice.saving.map_or(AgainstToday::Unknown, AgainstToday::of) {
            AgainstToday::CostsMore(_) if self.is_today_untested() => AgainstToday::Unknown,
            against => against,
        };
        let is_scaled = matches!(self.winner().trial.setup, Setup::AutoScaling(_));
        let has_other_actions = |lane: Lane| !self.scenario.live(lane).other_actions.is_empty();
        let caveats = [
            self.today.as_ref().map(|today| Caveat::Today(today.offer.total(), against)),
            self.misses_the_throttling().then_some(Caveat::ThrottlingNotReproduced),
            self.demand.lanes().any(|lane| self.drops_the_schedule_of(lane)).then_some(Caveat::DropsSchedule),
            (is_scaled && self.demand.lanes().any(has_other_actions)).then_some(Caveat::OtherActionsStay),
        ];
        caveats.into_iter().flatten().collect()
    }

    fn misses_the_throttling(&self) -> bool {
        let Some(history) = &self.history else { return false };
        let is_calm_when_replayed = self.today.as_ref().is_some_and(|today| {
            today.is_setup_known && today.offer.trial.outage.is_none() && today.offer.trial.is_safe()
        });
        history.is_curable() && is_calm_when_replayed && self.scenario.trace_factor() >= 1.0
    }

    fn drops_the_schedule_of(&self, lane: Lane) -> bool {
        let live = Some(self.scenario.live(lane)).filter(Live::has_schedule);
        live.is_some_and(|live| match &self.winner().trial.setup {
            Setup::AutoScaling(policies) => live.schedule.as_ref() != Some(&policies[lane].schedule),
            _ => true,
        })
    }
}
