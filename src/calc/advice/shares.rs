//! What each operation and each index adds to the bill for requests.
//! Prices are on-demand's, because that is the one mode that bills by request.

use super::savings::spending;
use crate::calc::cost::bill::list_prices;
use crate::calc::lane::{Lane, Pair, Resource};
use crate::calc::quantity::{Money, Percent, Period, round_up};
use crate::calc::table::operation::Operation;
use crate::calc::table::scenario::Scenario;
use crate::calc::traffic::demand::Demand;

#[derive(PartialEq)]
pub struct Shares {
    /// Of all requests in a month.
    pub total: Money,
    /// By position, each with what it causes in indexes. They add up to the total. A trace has none.
    pub operations: Vec<Money>,
    /// By position. These costs are within those of the operations. A trace does not tell an LSI from its table.
    pub indexes: Vec<Option<IndexUse>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct IndexUse {
    /// Whole units a second, in the busiest minute.
    pub peak: Pair<f64>,
    pub cost: Money,
}

impl Shares {
    pub fn of(scenario: &Scenario, demand: &Demand) -> Self {
        let Scenario { table, workload, .. } = scenario;
        let cost = |lane: Lane| list_prices(scenario, lane).on_demand_unit * demand.load(lane).monthly();
        let is_typed = workload.trace.is_none();
        let mut operations = vec![Money(0.0); if is_typed { workload.operations.len() } else { 0 }];
        spending(scenario).iter().for_each(|each| operations[each.operation] = each.cost);
        let index = |position: usize| match table.resource_named(Some(&table.indexes[position].name)) {
            Some(gsi) => Some(IndexUse {
                peak: Pair::from_fn(|direction| demand.peak_units(gsi.lane(direction))),
                cost: gsi.lanes().into_iter().map(cost).sum(),
            }),
            None => is_typed.then(|| of_lsi(scenario, position)),
        };
        Self {
            total: demand.lanes().map(cost).sum(),
            operations,
            indexes: (0..table.indexes.len()).map(index).collect(),
        }
    }

    pub fn share(&self, cost: Money) -> Percent {
        Percent::share(cost.0, self.total.0)
    }
}

/// An LSI has no lanes, so its part of the table's units is added up from the operations.
fn of_lsi(scenario: &Scenario, position: usize) -> IndexUse {
    let Scenario { table, workload, .. } = scenario;
    let units = |operation: &Operation| {
        let is_read_here = operation.index == Some(position);
        let read = if is_read_here { operation.working(&table.indexes).units.0 } else { 0.0 };
        operation.direction().pick(read, operation.index_write_units(&table.indexes[position]).0)
    };
    let per_second = |lane: Lane, weight: f64| -> f64 {
        let each = workload.operations_in(lane.direction).map(|each| units(each) * each.mean_rate(weight));
        each.sum::<f64>() * scenario.growth_factor()
    };
    let highest = workload.shape.highest_weight();
    let mean = workload.shape.mean_weight();
    let peak = |lane: Lane| round_up(per_second(lane, 0.0).max(per_second(lane, highest)));
    let cost = |lane: Lane| {
        list_prices(scenario, lane).on_demand_unit * (per_second(lane, mean) * Period::Month.seconds())
    };
    IndexUse {
        peak: Pair::from_fn(|direction| peak(Lane::table(direction))),
        cost: Resource::Table.lanes().into_iter().map(cost).sum(),
    }
}
