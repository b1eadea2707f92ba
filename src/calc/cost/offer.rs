//! The options for a table, each simulated and priced.

use std::sync::Arc;

use super::bill::{Bill, Provisioned, on_demand_bill};
use super::mode::Mode;
use super::prices::Term;
use crate::calc::quantity::{Money, Percent};
use crate::calc::simulate::run::{Outage, Run};
use crate::calc::simulate::safety::{ROUNDING, Replays, Safety};
use crate::calc::table::policy::Setup;
use crate::calc::table::scenario::Scenario;
use crate::calc::traffic::demand::Demand;

/// More to manage, a commitment or a change to a live table must save this share of the bill, and this much a month.
pub const WORTHWHILE_SHARE: Percent = Percent(10.0);
pub const WORTHWHILE_SAVING: Money = Money(10.0);

pub fn is_worthwhile(bill: Money, instead_of: Money) -> bool {
    let saving = instead_of - bill;
    saving >= WORTHWHILE_SAVING && saving >= instead_of * WORTHWHILE_SHARE.fraction()
}

/// A setup and what happened under it. Prices do not affect it, so several bills share one.
#[derive(Clone, Debug, PartialEq)]
pub struct Trial {
    /// Never a reservation, which changes only the bill.
    pub mode: Mode,
    pub setup: Setup,
    /// The plain replay. Costs and throttling come from it.
    pub run: Run,
    /// `None` for on-demand.
    pub hours: Option<Provisioned>,
    /// Of the units demanded.
    pub throttled: Percent,
    pub outage: Option<Outage>,
    pub safety: Safety,
    /// Without burst capacity, which AWS does not guarantee, it would throttle too much.
    pub leans_on_burst: bool,
}

impl Trial {
    pub async fn new(scenario: &Scenario, replays: &Replays, mode: Mode, setup: Setup) -> Self {
        let run = replays.plain.run(&setup).await;
        Self::of_run(scenario, replays, mode, setup, run).await
    }

    pub async fn of_run(scenario: &Scenario, replays: &Replays, mode: Mode, setup: Setup, run: Run) -> Self {
        let demand = &replays.plain.demand;
        let scaled = matches!(setup, Setup::AutoScaling(_));
        Self {
            hours: (!mode.is_on_demand()).then(|| Provisioned::new(scenario, demand, &run.usage, scaled)),
            throttled: Percent::share(run.throttled(), demand.total()),
            outage: run.outage(),
            safety: replays.safety(&setup, &run).await,
            leans_on_burst: replays.plain.accepts(&run)
                && run.throttled() + run.burst() > replays.plain.tolerated,
            mode,
            setup,
            run,
        }
    }

    pub fn is_safe(&self) -> bool {
        self.safety == Safety::Safe
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    pub mode: Mode,
    pub trial: Arc<Trial>,
    pub bill: Bill,
}

impl Offer {
    pub fn new(scenario: &Scenario, demand: &Demand, trial: Arc<Trial>, term: Option<Term>) -> Self {
        let bill = match &trial.hours {
            Some(hours) => hours.bill(scenario, demand, term),
            None => on_demand_bill(scenario, demand),
        };
        Self { mode: term.map_or(trial.mode, Mode::Reserved), trial, bill }
    }

    pub fn total(&self) -> Money {
        self.bill.total()
    }

    /// The safer is better. Of two that are not safe, the one that throttles less is. Then the cheaper is.
    /// Equal offers give false.
    pub fn beats(&self, other: &Self) -> bool {
        let mine = &self.trial;
        let theirs = &other.trial;
        if mine.safety != theirs.safety {
            mine.safety < theirs.safety
        } else if !mine.is_safe()
            && (mine.throttled - theirs.throttled).0.abs() > ROUNDING * theirs.throttled.0
        {
            mine.throttled < theirs.throttled
        } else {
            self.is_cheaper_than(other)
        }
    }

    pub fn is_cheaper_than(&self, other: &Self) -> bool {
        self.total() < other.total() * (1.0 - ROUNDING)
    }

    /// The mode beneath a reservation, or the mode itself.
    pub fn base(&self) -> Mode {
        self.trial.mode
    }
}

/// Those that the table may have, in the order of `Mode::ALL`. On-demand is always among them.
#[derive(Clone, Debug)]
pub struct Offers(Vec<Offer>);

impl Offers {
    /// Each reservation that AWS sells for the table is on the safe setup that comes cheapest with it.
    pub fn with_reserved(scenario: &Scenario, demand: &Demand, trials: &[Arc<Trial>]) -> Self {
        let mut offers =
            Vec::from_iter(trials.iter().map(|trial| Offer::new(scenario, demand, trial.clone(), None)));
        let sold = |term: &Term| Mode::Reserved(*term).not_sold(&scenario.table).is_none();
        for term in Term::BOTH.into_iter().filter(sold) {
            let bases = trials.iter().filter(|trial| trial.hours.is_some() && trial.is_safe());
            let reserved = bases.map(|trial| Offer::new(scenario, demand, trial.clone(), Some(term)));
            offers.extend(reserved.reduce(|best, next| if next.beats(&best) { next } else { best }));
        }
        Self(offers)
    }

    /// The same runs, billed for a scenario that differs only in its prices.
    pub fn repriced(&self, scenario: &Scenario, demand: &Demand) -> Self {
        let unreserved = self.iter().filter(|offer| offer.mode.term().is_none());
        Self::with_reserved(
            scenario,
            demand,
            &unreserved.map(|offer| offer.trial.clone()).collect::<Vec<_>>(),
        )
    }

    pub fn iter(&self) -> std::slice::Iter<'_, Offer> {
        self.0.iter()
    }

    /// `None` if AWS does not sell it for this table, or if there is nothing to pre-warm for.
    pub fn get(&self, mode: Mode) -> Option<&Offer> {
        self.iter().find(|offer| offer.mode == mode)
    }

    pub fn on_demand(&self) -> &Offer {
        self.get(Mode::OnDemand).expect("every table may be on-demand")
    }
}
