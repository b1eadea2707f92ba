//! The whole answer for a scenario: every option simulated and priced, and the advice.

use std::sync::{Arc, OnceLock};

use super::baseline::{Baseline, Untuned};
use super::class::ClassChoice;
use super::steps::Steps;
use super::today::Today;
use super::tune::{Tuning, tune};
use super::verdict::Advice;
use crate::calc::cost::break_even::BreakEven;
use crate::calc::cost::dax::{Cluster, NoCluster};
use crate::calc::cost::mode::Mode;
use crate::calc::cost::offer::{Offer, Offers};
use crate::calc::history::record::History;
use crate::calc::lane::Lane;
use crate::calc::pause::pause;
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
    /// Whether DAX would pay, where the user has given a hit rate.
    pub cache: Option<CacheAdvice>,
    /// Priced when it is first asked for.
    pub(super) class_choice: OnceLock<ClassChoice>,
}

#[derive(Debug)]
pub struct CacheAdvice {
    pub hits: Percent,
    pub cluster: Result<Cluster, NoCluster>,
    /// For the table with only the reads that the cache leaves.
    pub behind: Arc<Plan>,
    /// A month, after paying for the cluster. It is negative where the cache costs more than it saves.
    pub saving: Option<Money>,
    /// The reads that the advised setup would lose while the cache is empty, if that came at the busiest time.
    pub lost_when_cold: Percent,
}

impl Plan {
    /// The plan for a scenario that is like this one's, without its cache. It reuses what it can of the tuning.
    pub(crate) async fn variant(&self, scenario: Scenario) -> Self {
        Self::of_table(Steps::WHOLE, &self.tuning, scenario, &|_| {}).await
    }

    pub(super) async fn of_table(
        steps: Steps,
        earlier: &Tuning,
        scenario: Scenario,
        on_baseline: &dyn Fn(&Baseline),
    ) -> Self {
        let margins = Margins::of(&scenario);
        let mut plan = Self::with_margins(steps, earlier, scenario, margins, on_baseline).await;
        if plan.demand.sale.is_some() {
            let mut quiet = plan.scenario.clone();
            quiet.workload.shape.kind = ShapeKind::Steady;
            let quiet = Self::with_margins(steps, earlier, quiet, margins, &|_| {}).await;
            let today = quiet.today.as_ref().filter(|_| plan.advice.keeps_today).map(|today| &today.offer);
            let without = today.unwrap_or(quiet.offer_or_on_demand(plan.winner().mode));
            plan.sale_cost = Some((plan.winner().total() - without.total()).max(Money(0.0)));
        }
        plan
    }

    pub(super) async fn with_margins(
        steps: Steps,
        earlier: &Tuning,
        scenario: Scenario,
        margins: Margins,
        on_baseline: &dyn Fn(&Baseline),
    ) -> Self {
        let history = (steps.history)(&scenario);
        let demand = (steps.demand)(&scenario, history.as_ref()).await;
        let floors = history.as_ref().map_or_else(Vec::new, |history| history.floors.clone());
        let harder = (steps.harder)(&demand, margins).await;
        let replays = Replays::new(&scenario, &demand, harder, margins, floors).await;
        let untuned = Untuned::of(&scenario, &replays).await;
        on_baseline(&untuned.baseline(&scenario, &demand));
        pause().await;
        let break_even = BreakEven::of(&scenario, &demand, untuned.fixed_capacity.clone());
        let mut trials = untuned.trials(&scenario, &replays).await;
        let mut tuning = Tuning::default();
        if let Some(own) = trials.iter().find(|trial| trial.mode == Mode::AutoScaling) {
            let own = Offer::new(&scenario, &demand, own.clone(), None);
            let (tuned, found) = tune(&scenario, &replays, &own, earlier).await;
            trials.push(tuned);
            tuning = found;
        }
        pause().await;
        let offers = Offers::with_reserved(&scenario, &demand, &trials);
        let today = (steps.today)(&scenario, &replays, history.as_ref()).await;
        pause().await;
        let model_fit = (steps.model_fit)(&scenario, &demand, today.as_ref()).await;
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
            cache: None,
            class_choice: OnceLock::new(),
        }
    }

    pub fn baseline(&self) -> Baseline {
        let bill = |mode: Mode| Some((mode, self.offer(mode)?.bill.clone()));
        Baseline {
            scenario: self.scenario.clone(),
            demand: self.demand.clone(),
            fixed_capacity: self.break_even.capacity.clone(),
            bills: Baseline::MODES.into_iter().filter_map(bill).collect(),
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
