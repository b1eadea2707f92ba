//! The whole answer for a scenario: every option simulated and priced, and the advice.

use std::sync::{Arc, OnceLock};

use super::baseline::Baseline;
use super::class::ClassChoice;
use super::planner::Planner;
use super::today::Today;
use super::tune::{Tuning, tune};
use super::verdict::Advice;
use crate::calc::cost::break_even::BreakEven;
use crate::calc::cost::mode::Mode;
use crate::calc::cost::offer::{Offer, Offers, Trial};
use crate::calc::history::record::History;
use crate::calc::lane::Lane;
use crate::calc::pause::{finish, pause};
use crate::calc::quantity::{Money, Percent};
use crate::calc::simulate::safety::{Margins, Replays};
use crate::calc::table::scenario::Scenario;
use crate::calc::traffic::demand::Demand;
use crate::calc::traffic::shape::ShapeKind;

#[derive(Debug)]
pub struct Plan {
    pub scenario: Scenario,
    pub demand: Demand,
    pub offers: Offers,
    pub break_even: BreakEven,
    /// The table as it is set up now, where files said how that is.
    pub today: Option<Today>,
    /// The throttling that the trace recorded, if it recorded any.
    pub history: Option<History>,
    /// How far today's policy, replayed, is from the recorded capacity.
    pub model_fit: Option<Percent>,
    pub tuning: Tuning,
    pub advice: Advice,
    /// The part of the advised bill that is there only because of a one-off sale.
    pub sale_cost: Option<Money>,
    /// Priced when it is first asked for.
    pub(super) class_choice: OnceLock<ClassChoice>,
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
        let margins = Margins::of(&scenario);
        let mut plan = Self::with_margins(planner, earlier, scenario, margins, on_baseline).await;
        if plan.demand.sale.is_some() {
            let mut quiet = plan.scenario.clone();
            quiet.workload.shape.kind = ShapeKind::Steady;
            let quiet = Self::with_margins(planner, earlier, quiet, margins, &|_| {}).await;
            let today = quiet.today.as_ref().filter(|_| plan.advice.keeps_today).map(|today| &today.offer);
            let without = today.unwrap_or(quiet.offer_or_on_demand(plan.winner().mode));
            plan.sale_cost = Some((plan.winner().total() - without.total()).max(Money(0.0)));
        }
        plan
    }

    pub(super) async fn with_margins(
        planner: Planner,
        earlier: &Tuning,
        scenario: Scenario,
        margins: Margins,
        on_baseline: &dyn Fn(&Baseline),
    ) -> Self {
        let history = (planner.history)(&scenario);
        let demand = (planner.demand)(&scenario, history.as_ref()).await;
        let floors = history.as_ref().map_or_else(Vec::new, |history| history.floors.clone());
        let replays = Replays::new(&scenario, &demand, margins, floors).await;
        let baseline = Baseline::of(scenario, &replays).await;
        on_baseline(&baseline);
        pause().await;
        let Baseline { scenario, offers, break_even, .. } = baseline;
        let mut trials: Vec<Arc<Trial>> = offers.iter().map(|offer| offer.trial.clone()).collect();
        let mut tuning = Tuning::default();
        if let Some(own) = offers.get(Mode::AutoScaling) {
            let (tuned, found) = tune(&scenario, &replays, own, earlier).await;
            trials.push(tuned);
            tuning = found;
        }
        pause().await;
        let offers = Offers::with_reserved(&scenario, &demand, &trials);
        let today = (planner.today)(&scenario, &replays, history.as_ref()).await;
        pause().await;
        let model_fit = (planner.model_fit)(&scenario, &demand, today.as_ref()).await;
        let advice = Advice::of(&scenario, &demand, &offers, today.as_ref(), history.as_ref());
        Self {
            scenario,
            demand,
            offers,
            break_even,
            today,
            history,
            model_fit,
            tuning,
            advice,
            sale_cost: None,
            class_choice: OnceLock::new(),
        }
    }

    pub fn baseline(&self) -> Baseline {
        let Self { scenario, demand, offers, break_even, .. } = self;
        Baseline {
            scenario: scenario.clone(),
            demand: demand.clone(),
            offers: offers.clone(),
            break_even: break_even.clone(),
        }
    }

    /// `None` if the table cannot have this option, or has no need of it.
    pub fn offer(&self, mode: Mode) -> Option<&Offer> {
        self.offers.get(mode)
    }

    pub fn offer_or_on_demand(&self, mode: Mode) -> &Offer {
        self.offer(mode).unwrap_or(self.offers.on_demand())
    }

    /// What the advice is to use. Where that is to change nothing, it is the table as it is today.
    pub fn winner(&self) -> &Offer {
        &self.advice.offer
    }

    /// The option of this name, under the advised reservation if that is on it.
    pub fn advised_as(&self, mode: Mode) -> Option<&Offer> {
        let winner = self.winner();
        if winner.mode.term().is_some() && winner.base() == mode { Some(winner) } else { self.offer(mode) }
    }

    /// Whether this offer is the table as it is set up now.
    pub fn is_today(&self, offer: &Offer) -> bool {
        self.today.as_ref().is_some_and(|today| Arc::ptr_eq(&today.offer.trial, &offer.trial))
    }

    pub fn is_unknown(&self, lane: Lane) -> bool {
        self.demand.load(lane).peak.0 == 0.0 && self.scenario.may_be_unknown(lane)
    }

    /// The lanes whose traffic is known. The others keep the settings that they have.
    pub fn known_lanes(&self) -> Vec<Lane> {
        self.demand.lanes().filter(|&lane| self.demand.has_evidence(&self.scenario, lane)).collect()
    }

    /// The advice if only prices differed: another table class, say, or the free tier.
    pub fn repriced(&self, scenario: &Scenario) -> Advice {
        let today = self.today.as_ref().map(|today| today.repriced(scenario));
        Advice::of(
            scenario,
            &self.demand,
            &self.offers.repriced(scenario, &self.demand),
            today.as_ref(),
            self.history.as_ref(),
        )
    }
}
