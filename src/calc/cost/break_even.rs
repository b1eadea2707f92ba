//! The utilisation at which fixed capacity starts to beat on-demand, at list prices.

use super::bill::list_prices;
use crate::calc::lane::{Lane, Pair, PerLane};
use crate::calc::quantity::{HOURS_PER_MONTH, Money, Percent, Period};
use crate::calc::table::scenario::Scenario;
use crate::calc::traffic::demand::Demand;

/// Monthly throughput costs, without the free tier or reservations already owned.
#[derive(Clone, Debug, PartialEq)]
pub struct BreakEven {
    /// The fixed capacity.
    pub capacity: PerLane<u64>,
    pub fixed: Money,
    /// On-demand, if all of that capacity were used all month.
    pub on_demand_full: Money,
    /// This workload's cost.
    pub on_demand: Money,
}

impl BreakEven {
    pub fn of(scenario: &Scenario, demand: &Demand, capacity: PerLane<u64>) -> Self {
        let on_demand_cost = |units: &dyn Fn(Lane) -> f64| -> Money {
            demand.lanes().map(|lane| list_prices(scenario, lane).on_demand_unit * units(lane)).sum()
        };
        let fixed =
            |lane: Lane| list_prices(scenario, lane).unit_hour * (capacity[lane] as f64 * HOURS_PER_MONTH);
        Self {
            fixed: demand.lanes().map(fixed).sum(),
            on_demand_full: on_demand_cost(&|lane| capacity[lane] as f64 * Period::Month.seconds()),
            on_demand: on_demand_cost(&|lane| demand.load(lane).monthly()),
            capacity,
        }
    }

    /// The utilisation at which on-demand costs this much.
    pub fn crossing(&self, cost: Money) -> Percent {
        Percent::share(cost.0, self.on_demand_full.0)
    }

    pub fn percent(&self) -> Percent {
        self.crossing(self.fixed)
    }

    /// Weighted by price, so that it falls on the side of the crossing that the costs show.
    pub fn utilization(&self) -> Percent {
        self.crossing(self.on_demand)
    }

    pub fn total_capacity(&self) -> Pair<f64> {
        Pair::from_fn(|direction| self.capacity.pairs().map(|units| units[direction] as f64).sum())
    }
}
