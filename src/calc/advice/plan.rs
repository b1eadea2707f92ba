//! The whole answer for a scenario: every option simulated and priced, and the verdict.

use std::sync::Arc;

use super::sizing;
use super::verdict::Verdict;
use crate::calc::cost::break_even::BreakEven;
use crate::calc::cost::offer::{Mode, Offer, Offers, Trial};
use crate::calc::cost::prices::Term;
use crate::calc::cost::reserve::Reservable;
use crate::calc::cost::today::Today;
use crate::calc::lane::{Direction, Lane};
use crate::calc::pause::{finish, pause};
use crate::calc::quantity::round_up;
use crate::calc::simulate::rules::Rules;
use crate::calc::simulate::run::Run;
use crate::calc::simulate::simulate;
use crate::calc::table::policy::Setup;
use crate::calc::table::scenario::Scenario;
use crate::calc::traffic::demand::Demand;

#[derive(Debug)]
pub struct Plan {
    pub scenario: Scenario,
    pub demand: Demand,
    pub offers: Offers,
    pub verdict: Verdict,
    pub break_even: BreakEven,
}

pub fn plan(scenario: &Scenario) -> Plan {
    finish(Plan::of(scenario.clone()))
}

impl Plan {
    pub async fn of(scenario: Scenario) -> Self {
        let demand = Demand::of(&scenario).await;
        let trial = |setup: Setup, run: Run| Arc::new(Trial::new(&scenario, &demand, setup, run));
        let run = |setup: Setup| {
            let run = simulate(&demand, &setup, &Rules::of(&scenario));
            trial(setup, run)
        };
        let on_demand = run(sizing::on_demand(&scenario));
        pause().await;
        let capacity = sizing::fixed_capacity(&scenario, &demand);
        let fixed = run(Setup::Fixed(capacity.clone()));
        pause().await;
        let (setup, scaled) = sizing::auto_scaling(&scenario, &demand).await;
        let auto_scaling = trial(setup, scaled);
        pause().await;
        let offers = Offers::new(&scenario, &demand, [&on_demand, &fixed, &auto_scaling]);
        let verdict = Verdict::of(&scenario, &demand, &offers);
        let break_even = BreakEven::of(&scenario, &demand, capacity, &offers);
        Self { scenario, demand, offers, verdict, break_even }
    }

    /// `None` if AWS does not sell it for this table.
    pub fn offer(&self, mode: Mode) -> Option<&Offer> {
        self.offers.get(mode)
    }

    pub fn offer_or_winner(&self, mode: Mode) -> &Offer {
        self.offer(mode).unwrap_or(self.winner())
    }

    pub fn today(&self) -> Option<Today> {
        Today::of(&self.scenario, &self.demand)
    }

    pub fn is_unknown(&self, lane: Lane) -> bool {
        self.demand.load(lane).peak.0 == 0.0 && self.scenario.may_be_unknown(lane)
    }

    /// Whether anything says how much traffic the lane has. Only a trace can show that it has none.
    pub fn has_evidence(&self, lane: Lane) -> bool {
        self.demand.load(lane).peak.0 > 0.0
            || self.scenario.workload.trace.is_some() && !self.scenario.trace_lacks(lane)
    }

    pub fn winner(&self) -> &Offer {
        self.offer(self.verdict.winner).unwrap_or(&self.offers.on_demand)
    }

    /// Whole units that a lane needs at its peak, before headroom.
    pub fn peak_units(&self, lane: Lane) -> f64 {
        round_up(self.demand.load(lane).peak.per_second().0)
    }

    /// What a reservation in the table's own Region could cover.
    pub fn reservable(&self, term: Term, direction: Direction) -> Option<Reservable> {
        let hours = self.offer(Mode::Reserved(term))?.trial.hours.as_ref()?;
        hours.reservable(&self.scenario, self.scenario.table.region, direction, term)
    }

    /// The winning offer if only prices differed: another table class, say, or the free tier.
    pub fn repriced(&self, scenario: &Scenario) -> Offer {
        let offers = self.offers.repriced(scenario, &self.demand);
        let winner = Verdict::of(scenario, &self.demand, &offers).winner;
        offers.get(winner).unwrap_or(&offers.on_demand).clone()
    }
}
