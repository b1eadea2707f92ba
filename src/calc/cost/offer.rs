//! The ways to pay for a table, each simulated and priced.

use std::sync::Arc;

use super::bill::{Bill, Provisioned, on_demand_bill};
use super::prices::{TableClass, Term};
use crate::calc::quantity::{Money, Percent};
use crate::calc::simulate::run::Run;
use crate::calc::table::definition::Table;
use crate::calc::table::policy::Setup;
use crate::calc::table::scenario::Scenario;
use crate::calc::traffic::demand::Demand;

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

    pub fn term(self) -> Option<Term> {
        if let Self::Reserved(term) = self { Some(term) } else { None }
    }

    /// Why this table cannot be paid for in this way, if it cannot.
    pub fn not_sold(self, table: &Table) -> Option<NotSold> {
        match self {
            Self::OnDemand => None,
            _ if table.must_be_on_demand() => Some(NotSold::VectorIndex),
            Self::Fixed | Self::AutoScaling => None,
            Self::Reserved(term) => Self::not_reservable(table, term),
        }
    }

    /// What the table's class and Region alone say about a reservation.
    pub fn not_reservable(table: &Table, term: Term) -> Option<NotSold> {
        if table.class == TableClass::InfrequentAccess {
            Some(NotSold::InfrequentAccess)
        } else {
            table.region.reserved(term).is_none().then_some(NotSold::InRegion)
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NotSold {
    InfrequentAccess,
    InRegion,
    VectorIndex,
}

/// The most units that may throttle.
pub fn accepted_units(scenario: &Scenario, demand: &Demand) -> f64 {
    scenario.assumptions.accepted_throttling.of(demand.total())
}

/// A setup and what happened under it. Prices do not affect it, so several bills share one.
#[derive(Clone, Debug, PartialEq)]
pub struct Trial {
    pub setup: Setup,
    pub run: Run,
    /// `None` for on-demand.
    pub hours: Option<Provisioned>,
    /// Of the units demanded.
    pub throttled: Percent,
    pub acceptable: bool,
}

impl Trial {
    pub fn new(scenario: &Scenario, demand: &Demand, setup: Setup, run: Run) -> Self {
        let scaled = matches!(setup, Setup::AutoScaling(_));
        let provisioned = !matches!(setup, Setup::OnDemand(_));
        Self {
            hours: provisioned.then(|| Provisioned::new(scenario, demand, &run.usage, scaled)),
            throttled: Percent::share(run.throttled(), demand.total()),
            acceptable: run.throttled() <= accepted_units(scenario, demand),
            setup,
            run,
        }
    }

    pub fn bill(&self, scenario: &Scenario, demand: &Demand, term: Option<Term>) -> Bill {
        match &self.hours {
            Some(hours) => hours.bill(scenario, demand, term),
            None => on_demand_bill(scenario, demand),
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

    /// If either throttles too much, the one that throttles less is better. Otherwise the cheaper is. Equal offers give false.
    pub fn beats(&self, other: &Self) -> bool {
        let mine = &self.trial;
        let theirs = &other.trial;
        let both_acceptable = mine.acceptable && theirs.acceptable;
        if !both_acceptable && (mine.throttled - theirs.throttled).0.abs() > 1e-9 * theirs.throttled.0 {
            return mine.throttled < theirs.throttled;
        }
        self.is_cheaper_than(other)
    }

    pub fn is_cheaper_than(&self, other: &Self) -> bool {
        self.total() < other.total() * (1.0 - 1e-9)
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
pub struct Offers {
    pub on_demand: Offer,
    /// These two are worked out even for a table that may not have them.
    pub fixed: Offer,
    pub auto_scaling: Offer,
    /// One for each term that AWS sells for the table, the shorter first.
    pub reserved: Vec<Offer>,
    may_be_provisioned: bool,
}

impl Offers {
    pub fn new(
        scenario: &Scenario,
        demand: &Demand,
        [on_demand, fixed, auto_scaling]: [&Arc<Trial>; 3],
    ) -> Self {
        let offer = |mode: Mode, trial: &Arc<Trial>| Offer {
            mode,
            bill: trial.bill(scenario, demand, mode.term()),
            trial: trial.clone(),
        };
        let sold = Term::BOTH
            .map(Mode::Reserved)
            .into_iter()
            .filter(|mode| mode.not_sold(&scenario.table).is_none());
        let on_the_better_base = |mode: Mode| {
            let on_fixed = offer(mode, fixed);
            let on_auto_scaling = offer(mode, auto_scaling);
            if on_auto_scaling.beats(&on_fixed) { on_auto_scaling } else { on_fixed }
        };
        Self {
            on_demand: offer(Mode::OnDemand, on_demand),
            fixed: offer(Mode::Fixed, fixed),
            auto_scaling: offer(Mode::AutoScaling, auto_scaling),
            reserved: sold.map(on_the_better_base).collect(),
            may_be_provisioned: !scenario.table.must_be_on_demand(),
        }
    }

    /// The same runs, billed for a scenario that differs only in its prices.
    pub fn repriced(&self, scenario: &Scenario, demand: &Demand) -> Self {
        Self::new(scenario, demand, [&self.on_demand.trial, &self.fixed.trial, &self.auto_scaling.trial])
    }

    /// Those that the table may have and that need no commitment.
    pub fn unreserved(&self) -> impl Iterator<Item = &Offer> {
        let offers = [&self.on_demand, &self.fixed, &self.auto_scaling].into_iter();
        offers.filter(|offer| self.may_be_provisioned || offer.mode == Mode::OnDemand)
    }

    /// All that the table may have, in the order of `Mode::ALL`.
    pub fn iter(&self) -> impl Iterator<Item = &Offer> {
        self.unreserved().chain(&self.reserved)
    }

    pub fn get(&self, mode: Mode) -> Option<&Offer> {
        self.iter().find(|offer| offer.mode == mode)
    }

    /// The lowest bill, whether or not it throttles.
    pub fn cheapest(&self) -> &Offer {
        self.iter().fold(&self.on_demand, |best, next| if next.total() < best.total() { next } else { best })
    }
}
