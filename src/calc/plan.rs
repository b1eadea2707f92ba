//! The whole answer for a scenario: every option simulated and priced, and the verdict.

use std::sync::Arc;

use super::bill::{self, Bill, Provisioned};
use super::break_even::BreakEven;
use super::demand::{Demand, Lane};
use super::policy::Setup;
use super::prices::Term;
use super::quantity::{Direction, Money, round_up};
use super::reserve::{NotSold, Reservable, not_sold};
use super::scenario::Scenario;
use super::simulate::{Rules, Run, simulate};
use super::sizing;
use super::steps::{finish, pause};
use super::verdict::Verdict;

/// A way to pay, in order of how much there is to manage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    OnDemand,
    Fixed,
    AutoScaling,
    Reserved(Term),
}

impl Mode {
    pub const ALL: [Self; 5] = [
        Self::OnDemand,
        Self::Fixed,
        Self::AutoScaling,
        Self::Reserved(Term::OneYear),
        Self::Reserved(Term::ThreeYears),
    ];
}

/// A setup and what happened under it. Prices do not affect it, so several bills share one.
#[derive(Clone, Debug, PartialEq)]
pub struct Trial {
    pub setup: Setup,
    pub run: Run,
    /// `None` for on-demand.
    pub hours: Option<Provisioned>,
    /// Percent of demanded units.
    pub throttled: f64,
    pub acceptable: bool,
}

impl Trial {
    pub fn new(scenario: &Scenario, demand: &Demand, setup: Setup, run: Run) -> Self {
        let scaled = matches!(setup, Setup::AutoScaling(_));
        let provisioned = !matches!(setup, Setup::OnDemand(_));
        Self {
            hours: provisioned.then(|| Provisioned::new(scenario, demand, &run.usage, scaled)),
            throttled: run.throttled_percent(demand),
            acceptable: run.throttled() <= sizing::accepted_units(scenario, demand),
            setup,
            run,
        }
    }

    pub fn bill(&self, scenario: &Scenario, demand: &Demand, term: Option<Term>) -> Bill {
        match &self.hours {
            Some(hours) => hours.bill(scenario, demand, term),
            None => bill::on_demand(scenario, demand),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    pub mode: Mode,
    pub trial: Arc<Trial>,
    pub bill: Bill,
}

impl Offer {
    pub fn total(&self) -> Money {
        self.bill.total()
    }

    /// The mode beneath a reservation, or the mode itself.
    pub fn base(&self) -> Mode {
        match self.trial.setup {
            Setup::OnDemand(_) => Mode::OnDemand,
            Setup::Fixed(_) => Mode::Fixed,
            Setup::AutoScaling(_) => Mode::AutoScaling,
        }
    }
}

#[derive(Debug)]
pub struct Plan {
    pub scenario: Scenario,
    pub demand: Demand,
    /// In the order of `Mode::ALL`. The first three are always there, even if this table may not have them.
    offers: Vec<Offer>,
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
        let trials = [&on_demand, &fixed, &trial(setup, scaled)];
        pause().await;
        let offers = price(&scenario, &demand, trials);
        let verdict = Verdict::of(&scenario, &demand, &offers);
        let break_even = BreakEven::of(&scenario, &demand, capacity, trials[1], trials[2]);
        Self { scenario, demand, offers, verdict, break_even }
    }

    /// The options that AWS sells for this table.
    pub fn offers(&self) -> impl Iterator<Item = &Offer> {
        self.offers.iter().filter(|offer| self.not_sold(offer.mode).is_none())
    }

    pub fn offer(&self, mode: Mode) -> Option<&Offer> {
        self.offers().find(|offer| offer.mode == mode)
    }

    pub fn not_sold(&self, mode: Mode) -> Option<NotSold> {
        match mode {
            Mode::OnDemand => None,
            _ if self.scenario.table.vector_indexes > 0 => Some(NotSold::VectorIndex),
            Mode::Reserved(term) => not_sold(&self.scenario.table, term),
            Mode::Fixed | Mode::AutoScaling => None,
        }
    }

    pub fn is_unknown(&self, lane: Lane) -> bool {
        self.scenario.is_unknown(lane, self.demand.load(lane).peak)
    }

    /// Whether anything says how much traffic the lane has. Only a trace can show that it has none.
    pub fn has_evidence(&self, lane: Lane) -> bool {
        self.demand.load(lane).peak > 0.0 || self.scenario.trace.is_some() && !self.scenario.trace_lacks(lane)
    }

    pub fn on_demand(&self) -> &Offer {
        &self.offers[0]
    }

    pub fn fixed(&self) -> &Offer {
        &self.offers[1]
    }

    pub fn auto_scaling(&self) -> &Offer {
        &self.offers[2]
    }

    pub fn winner(&self) -> &Offer {
        self.offer(self.verdict.winner).unwrap_or(self.on_demand())
    }

    /// Whole units that the table (0) or a GSI needs at its peak, before headroom.
    pub fn peak_units(&self, resource: usize, direction: Direction) -> f64 {
        round_up(self.demand.loads[resource][direction].peak_per_second())
    }

    /// What a reservation in the table's own Region could cover.
    pub fn reservable(&self, term: Term, direction: Direction) -> Option<Reservable> {
        let hours = self.offer(Mode::Reserved(term))?.trial.hours.as_ref()?;
        hours.reservable(&self.scenario, self.scenario.table.region, direction, term)
    }

    /// The winning offer if only prices differed: another table class, say, or the free tier.
    pub fn repriced(&self, scenario: &Scenario) -> Offer {
        let trials = [self.on_demand(), self.fixed(), self.auto_scaling()].map(|offer| &offer.trial);
        let mut offers = price(scenario, &self.demand, trials);
        let winner = Verdict::of(scenario, &self.demand, &offers).winner;
        offers.swap_remove(offers.iter().position(|offer| offer.mode == winner).unwrap_or(0))
    }
}

fn price(scenario: &Scenario, demand: &Demand, trials: [&Arc<Trial>; 3]) -> Vec<Offer> {
    let offer = |mode: Mode, trial: &Arc<Trial>, term: Option<Term>| Offer {
        mode,
        bill: trial.bill(scenario, demand, term),
        trial: trial.clone(),
    };
    let mut offers: Vec<Offer> =
        Mode::ALL.into_iter().zip(trials).map(|(mode, trial)| offer(mode, trial, None)).collect();
    for term in [Term::OneYear, Term::ThreeYears] {
        if not_sold(&scenario.table, term).is_none() {
            let [fixed, scaled] =
                [trials[1], trials[2]].map(|trial| offer(Mode::Reserved(term), trial, Some(term)));
            offers.push(if scaled.beats(&fixed) { scaled } else { fixed });
        }
    }
    offers
}
