//! All the throttling that a trace recorded.

use super::incident::{Incident, Part};
use super::incidents;
use super::lost::LostDemand;
use super::merge::union;
use crate::calc::lane::{Direction, Lane, Pair, PerLane, Resource};
use crate::calc::quantity::{Units, round_up};
use crate::calc::simulate::floor::Floor;
use crate::calc::table::scenario::Scenario;
use crate::calc::traffic::recorded::share_of_table;
use crate::calc::traffic::trace::Series;

#[derive(Clone, Debug, PartialEq)]
pub struct History {
    /// Each lane's, in order of time. At least one lane has some.
    by_lane: PerLane<Vec<Incident>>,
    lost: PerLane<LostDemand>,
    /// Minutes in a period of the trace.
    pub period: usize,
    /// In which any lane was throttled. A period with events counts whole.
    pub minutes: usize,
    /// The capacity that each lane had when it throttled for a hot key that is only inferred.
    pub floors: Vec<Floor>,
}

/// Minutes in which any lane was throttled. `None` is unknown: the trace has no series of throttle events.
pub fn recorded_throttling(scenario: &Scenario) -> Option<usize> {
    let trace = scenario.workload.trace.as_ref()?;
    // A GSI that the user has removed is no longer part of the table.
    let counts = |series: &Series| {
        series.metric.counts_throttles() && scenario.table.resource_named(series.index.as_deref()).is_some()
    };
    let mut throttled =
        trace.throttled_series().filter(|(series, _)| counts(series)).map(|(_, periods)| periods);
    trace.series.iter().any(counts).then(|| union(&mut throttled).len() * trace.period)
}

impl History {
    /// `None` unless the trace records throttle events.
    pub fn of(scenario: &Scenario) -> Option<Self> {
        let trace = scenario.workload.trace.as_ref()?;
        let minutes = recorded_throttling(scenario).filter(|&minutes| minutes > 0)?;
        let writes = incidents::of_writes(scenario, trace);
        let on_table = LostDemand::of_table_writes(scenario, &writes);
        let has_table_writes = !scenario.trace_lacks(Lane::table(Direction::Write));
        let pair = |(resource, write): (Resource, Vec<Incident>)| Pair {
            read: incidents::of_reads(scenario, trace, resource),
            write,
        };
        let by_lane: PerLane<Vec<Incident>> = scenario.table.resources().zip(writes).map(pair).collect();
        let lost = by_lane.map(|lane, own| match (lane.direction, scenario.trace_lacks(lane)) {
            (Direction::Read, false) => LostDemand::in_lane(scenario, lane, own),
            (Direction::Write, false) if lane.is_table() => on_table.clone(),
            (Direction::Write, false) => on_table.in_gsi(scenario, lane, own),
            (Direction::Write, true) if has_table_writes => {
                on_table.times(share_of_table(scenario, trace, lane))
            }
            // A lane whose traffic is unknown stays unknown.
            (_, true) => LostDemand::default(),
        });
        let floor = |incident: &Incident| {
            // Traffic that is scaled down needs that much less.
            let units =
                round_up(incident.doubted_capacity?.0 * scenario.lane_factor(incident.lane).min(1.0)) as u64;
            Some(Floor { lane: incident.lane, minute: incident.minutes.start, units })
        };
        let floors = by_lane.lanes().flat_map(|lane| &by_lane[lane]).filter_map(floor).collect();
        Some(Self { by_lane, lost, period: trace.period, minutes, floors })
    }

    /// Lane by lane, and in order of time within each. One that a GSI and the table both recorded is the GSI's.
    pub fn incidents(&self) -> impl Iterator<Item = &Incident> {
        self.by_lane.lanes().flat_map(|lane| self.incidents_on(lane)).filter(|each| each.part != Part::Echo)
    }

    /// All that the lane recorded.
    pub fn incidents_on(&self, lane: Lane) -> &[Incident] {
        &self.by_lane[lane]
    }

    /// The one with the most events, and the first of equals.
    pub fn worst(&self) -> &Incident {
        let worst =
            self.incidents().reduce(|worst, next| if next.events > worst.events { next } else { worst });
        worst.expect("a history has an incident")
    }

    pub fn events(&self) -> f64 {
        self.incidents().map(|incident| incident.events).sum()
    }

    /// Whether more capacity would have prevented any of it. It would not if all of it is a hot key's.
    pub fn is_curable(&self) -> bool {
        self.incidents().any(Incident::is_curable)
    }

    /// What `Demand` has in this lane beyond the units that were served.
    pub fn lost(&self, lane: Lane) -> &LostDemand {
        &self.lost[lane]
    }

    /// The same over the whole trace. The lane's total less this is what was served, and billed.
    pub fn lost_units(&self, lane: Lane) -> Units {
        self.lost[lane].periods.iter().map(|(_, units)| Units(units.0 * self.period as f64)).sum()
    }
}
