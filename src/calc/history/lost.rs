//! The demand that throttling kept out of a trace. It is an estimate: retries inflate it, and callers who gave up are missing.

use super::incident::Incident;
use super::incidents::units_of_event;
use super::merge::merged;
use crate::calc::lane::{Direction, Lane};
use crate::calc::quantity::PerMinute;
use crate::calc::table::scenario::Scenario;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct LostDemand {
    /// Each period that lost any, in order, with the units of each of its minutes. The trace's scale is in them.
    pub periods: Vec<(usize, PerMinute)>,
}

impl LostDemand {
    /// What the events of these incidents would have consumed in a lane.
    pub(super) fn in_lane(scenario: &Scenario, lane: Lane, incidents: &[Incident]) -> Self {
        let minutes = scenario.workload.trace.as_ref().map_or(1, |trace| trace.period);
        let each = units_of_event(scenario, lane).0 * scenario.lane_factor(lane) / minutes as f64;
        let curable = incidents.iter().flat_map(|incident| &incident.periods).filter(|one| one.curable > 0.0);
        Self { periods: curable.map(|one| (one.period, PerMinute(one.curable * each))).collect() }
    }

    /// A write that a GSI refuses is lost to the table too. Both may count it, so the larger count is taken.
    pub(super) fn of_table_writes(scenario: &Scenario, by_resource: &[Vec<Incident>]) -> Self {
        let each = by_resource.iter().map(|own| Self::in_lane(scenario, Lane::table(Direction::Write), own));
        each.fold(Self::default(), |all, own| all.or_larger(&own))
    }

    /// A GSI loses its part of the table's lost writes, or what its own events show if that is more.
    pub(super) fn in_gsi(&self, scenario: &Scenario, lane: Lane, own: &[Incident]) -> Self {
        if self.periods.is_empty() {
            return Self::default();
        }
        self.times(part_of_table(scenario, lane)).or_larger(&Self::in_lane(scenario, lane, own))
    }

    pub(super) fn times(&self, factor: f64) -> Self {
        let periods = self.periods.iter().map(|&(period, units)| (period, units * factor));
        Self { periods: periods.filter(|(_, units)| units.0 > 0.0).collect() }
    }

    fn or_larger(&self, other: &Self) -> Self {
        Self {
            periods: merged(&self.periods, &other.periods, |(period, _)| period, |a, b| (a.0, a.1.max(b.1))),
        }
    }
}

/// A GSI's write units for each of the table's, as the trace measured them.
fn part_of_table(scenario: &Scenario, gsi: Lane) -> f64 {
    let units = |index: Option<&str>| {
        let series = scenario.workload.trace.as_ref()?.traffic(index, Direction::Write)?;
        Some(series.values.iter().sum::<f64>() * scenario.units_of_value(series))
    };
    match (units(scenario.table.gsi_name(gsi.resource)), units(None)) {
        (Some(in_gsi), Some(in_table)) if in_table > 0.0 => in_gsi / in_table,
        _ => 0.0,
    }
}
