//! The utilisation at which fixed capacity starts to beat on-demand, at list prices.

use super::bill::list_prices;
use super::demand::Demand;
use super::plan::Trial;
use super::prices::Term;
use super::quantity::{HOURS_PER_MONTH, Money, Pair, percent};
use super::reserve::not_sold;
use super::scenario::Scenario;

/// Monthly throughput costs, without the free tier or reservations already owned.
#[derive(Clone, Debug, PartialEq)]
pub struct BreakEven {
    /// The fixed capacity of the table, then of each GSI.
    pub capacity: Vec<Pair<u64>>,
    pub fixed: Money,
    /// On-demand, if all of that capacity were used all month.
    pub on_demand_full: Money,
    /// This workload's costs.
    pub on_demand: Money,
    pub auto_scaling: Money,
    /// The fixed capacity under each reservation that would lower its cost.
    pub reserved: Vec<(Term, Money)>,
}

impl BreakEven {
    pub fn of(
        scenario: &Scenario,
        demand: &Demand,
        capacity: Vec<Pair<u64>>,
        fixed: &Trial,
        scaled: &Trial,
    ) -> Self {
        let list = Scenario { free_tier: false, owned: Pair::default(), ..scenario.clone() };
        let cost = |trial: &Trial, term: Option<Term>| trial.bill(&list, demand, term).throughput();
        let (mut on_demand, mut on_demand_full) = (Money(0.0), Money(0.0));
        for lane in demand.lanes() {
            let (unit, _) = list_prices(scenario, lane);
            let full = capacity[lane.resource][lane.direction] as f64 * 3600.0 * HOURS_PER_MONTH;
            on_demand = on_demand + unit * demand.load(lane).monthly();
            on_demand_full = on_demand_full + unit * full;
        }
        let unreserved = cost(fixed, None);
        let terms = [Term::OneYear, Term::ThreeYears].into_iter();
        let sold = terms.filter(|&term| not_sold(&scenario.table, term).is_none());
        let reserved =
            sold.map(|term| (term, cost(fixed, Some(term)))).filter(|(_, cost)| *cost < unreserved);
        Self {
            fixed: unreserved,
            on_demand_full,
            on_demand,
            auto_scaling: cost(scaled, None),
            reserved: reserved.collect(),
            capacity,
        }
    }

    /// The utilisation, in percent, at which on-demand costs this much.
    pub fn crossing(&self, cost: Money) -> f64 {
        percent(cost.0, self.on_demand_full.0)
    }

    pub fn percent(&self) -> f64 {
        self.crossing(self.fixed)
    }

    /// Weighted by price, so that it falls on the side of the crossing that the costs show.
    pub fn utilization(&self) -> f64 {
        self.crossing(self.on_demand)
    }

    pub fn total_capacity(&self) -> Pair<f64> {
        Pair::from_fn(|direction| self.capacity.iter().map(|units| units[direction] as f64).sum())
    }
}
