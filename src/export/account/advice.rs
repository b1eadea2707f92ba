//! What the code needs of a table's plan, and what the replicas of a global table must agree on.

use crate::calc::{Direction, Lane, OnDemand, PerLane, PerSecond, Plan, Policy, Scenario, Setup, TableClass};
use crate::export::settings::Settings;
use crate::export::{ExportError, Format, Scope};

/// It has none of the table's minutes, so that a replica can wait for the others.
#[derive(Clone)]
pub struct Advice {
    scenario: Scenario,
    setup: Setup,
    peaks: PerLane<PerSecond>,
    /// A replica that is not to change is here only so that what is shared suits it too.
    is_chosen: bool,
}

impl Advice {
    /// With no `class`, the table keeps the one that it has.
    pub fn of(plan: &Plan, is_chosen: bool, class: Option<TableClass>) -> Self {
        let mut scenario = plan.scenario.clone();
        let today = scenario.table.current_class.unwrap_or(scenario.table.class);
        scenario.table.current_class = Some(today);
        scenario.table.class = class.unwrap_or(today);
        scenario.workload.trace = scenario.workload.trace.map(|trace| trace.without_values().into());
        let kept = plan.today.as_ref().filter(|_| !is_chosen).map(|today| &today.offer);
        let setup = match &kept.unwrap_or(plan.winner()).trial.setup {
            // A global table's fixed capacity is auto scaling with equal bounds, so replicas can mix the two.
            Setup::Fixed(units) if scenario.table.is_global() => {
                Setup::AutoScaling(units.map(|_, &units| Policy::fixed(units)))
            }
            setup => setup.clone(),
        };
        Self { scenario, setup, peaks: plan.demand.peaks(), is_chosen }
    }

    /// The replica with the greatest leads, so that the busiest reads have their auto scaling before any is lowered.
    pub fn priority(&self) -> (bool, f64) {
        (self.is_chosen, self.peaks.pairs().map(|peaks| peaks.read.0).sum())
    }

    /// With what DynamoDB passes between Regions set to suit every one of `replicas`, which include this one.
    pub fn shared_with(&self, replicas: &[&Self]) -> Result<Self, ExportError> {
        let mut shared = self.clone();
        for lane in self.peaks.lanes() {
            let each: Option<Vec<(&Self, Lane)>> =
                replicas.iter().map(|&other| Some((other, other.namesake(self, lane)?))).collect();
            let each = each.ok_or(ExportError::ReplicasDiffer)?;
            match &mut shared.setup {
                Setup::OnDemand(limits) => limits[lane] = highest_limits(&each),
                Setup::AutoScaling(policies) if lane.direction == Direction::Write => {
                    let (busiest, at) = busiest(&each);
                    shared.peaks[lane] = busiest.peaks[at];
                    if let Setup::AutoScaling(theirs) = &busiest.setup {
                        policies[lane] = theirs[at].clone();
                    }
                }
                _ => {}
            }
        }
        Ok(shared)
    }

    pub fn has_setup_of(&self, other: &Self) -> bool {
        self.setup == other.setup
    }

    /// Its own lane that is this lane of another replica. Each Region may list the GSIs in another order.
    fn namesake(&self, other: &Self, lane: Lane) -> Option<Lane> {
        let [table, theirs] = [self, other].map(|advice| &advice.scenario.table);
        let is_on_demand = |advice: &Self| matches!(advice.setup, Setup::OnDemand(_));
        (table.current == theirs.current && is_on_demand(self) == is_on_demand(other)).then_some(())?;
        Some(table.resource_named(theirs.gsi_name(lane.resource))?.lane(lane.direction))
    }

    fn settings(&self) -> Result<Settings<'_>, ExportError> {
        let mut settings = Settings::new(&self.scenario, &self.setup, &self.peaks, Scope::Capacity)?;
        if !self.is_chosen {
            settings.targets.retain(|target| target.lane.direction == Direction::Write);
            settings.idle.clear();
        }
        Ok(settings)
    }

    /// `others` are the table's other replicas, once they agree with this one.
    pub fn settings_with<'a>(
        &'a self,
        others: &'a [Self],
        format: Format,
    ) -> Result<Settings<'a>, ExportError> {
        let others = others.iter().map(Self::settings).collect::<Result<_, _>>()?;
        Ok(self.settings()?.joined_with(others, format))
    }
}

/// Of equals it is the first, which is one that is chosen.
fn busiest<'a>(each: &[(&'a Advice, Lane)]) -> (&'a Advice, Lane) {
    let peak = |(advice, lane): (&Advice, Lane)| advice.peaks[lane];
    each.iter().fold(each[0], |most, &next| if peak(next) > peak(most) { next } else { most })
}

/// No maximum is the highest of all.
fn highest_limits(each: &[(&Advice, Lane)]) -> OnDemand {
    let limits = each.iter().filter_map(|(advice, lane)| match &advice.setup {
        Setup::OnDemand(limits) => Some(limits[*lane]),
        _ => None,
    });
    let higher = |one: OnDemand, other: OnDemand| OnDemand {
        warm: one.warm.max(other.warm),
        max: one.max.zip(other.max).map(|(one, other)| one.max(other)),
        ..one
    };
    limits.reduce(higher).unwrap_or_default()
}
