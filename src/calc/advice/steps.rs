//! The steps of a plan in which an imported table differs from a typed one. A plan is given them, so that the page's
//! first load need not hold the code for imported tables.

use std::future::ready;
use std::pin::Pin;

use super::today::Today;
use crate::calc::history::fit::model_fit;
use crate::calc::history::record::History;
use crate::calc::quantity::Percent;
use crate::calc::simulate::safety::{Margins, Replays};
use crate::calc::table::scenario::Scenario;
use crate::calc::traffic::demand::Demand;

pub type Pausing<'a, T> = Pin<Box<dyn Future<Output = T> + 'a>>;
type Step<Given, Found, T> = for<'a> fn(&'a Scenario, &'a Given, Option<&'a Found>) -> Pausing<'a, T>;

#[derive(Clone, Copy)]
pub struct Steps {
    pub(super) history: fn(&Scenario) -> Option<History>,
    pub(super) demand: for<'a> fn(&'a Scenario, Option<&'a History>) -> Pausing<'a, Demand>,
    pub(super) harder: for<'a> fn(&'a Demand, Margins) -> Pausing<'a, Demand>,
    pub(super) today: Step<Replays, History, Option<Today>>,
    pub(super) model_fit: Step<Demand, Today, Option<Percent>>,
}

impl Steps {
    /// For any scenario.
    pub const WHOLE: Self = Self {
        history: History::of,
        demand: |scenario, history| Box::pin(Demand::with_history(scenario, history)),
        harder: |demand, margins| Box::pin(demand.harder(margins.headroom, margins.doubles_surprises)),
        today: |scenario, replays, history| Box::pin(Today::of(scenario, replays, history)),
        model_fit: |scenario, demand, today| {
            let replayed = today.map(|today| &today.offer.trial);
            Box::pin(model_fit(scenario, demand, replayed.map(|trial| (&trial.setup, &trial.run))))
        },
    };

    /// They do as `WHOLE` would for a scenario that is not imported.
    pub const TYPED: Self = Self {
        history: |_| None,
        demand: |scenario, _| Box::pin(Demand::patterned(scenario)),
        harder: |demand, margins| Box::pin(ready(demand.with_headroom(margins.headroom))),
        today: |_, _, _| Box::pin(ready(None)),
        model_fit: |_, _, _| Box::pin(ready(None)),
    };
}
