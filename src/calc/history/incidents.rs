//! Groups a trace's throttle events into incidents, each with its cause.

use super::cause::{Cause, Evidence};
use super::diagnosis::{Diagnosis, capacity_in};
use super::incident::{Incident, Part, ThrottledPeriod};
use super::readings::Readings;
use crate::calc::lane::{Direction, Lane, Resource};
use crate::calc::quantity::Units;
use crate::calc::table::scenario::Scenario;
use crate::calc::traffic::trace::{SharedTrace, ThrottleLimit};

/// Throttling comes and goes within one incident. A longer calm, in minutes, starts another.
const LONGEST_GAP: usize = 5;

/// What one throttled attempt would have consumed. AWS counts an event for each item of a batch (DG/metrics-dimensions).
pub fn units_of_event(scenario: &Scenario, lane: Lane) -> Units {
    let operation = scenario.workload.first(lane.direction);
    let items = if operation.kind.pages() { 1.0 } else { operation.item_count().max(1.0) };
    let units = scenario.units_of_request(scenario.table.gsi_name(lane.resource), lane.direction).0 / items;
    // A GSI's figure is a mean over all writes, but one that it throttled did write to it.
    Units(if lane.direction == Direction::Write { units.max(1.0) } else { units })
}

pub fn of_reads(scenario: &Scenario, trace: &SharedTrace, resource: Resource) -> Vec<Incident> {
    let readings = Readings::of(scenario, trace, resource.lane(Direction::Read));
    readings.map_or_else(Vec::new, |readings| of_lane(scenario, &readings, &[]))
}

/// The table's incidents, then each GSI's. They are found together, since a GSI can hold the table back.
pub fn of_writes(scenario: &Scenario, trace: &SharedTrace) -> Vec<Vec<Incident>> {
    let lanes = scenario.table.resources().map(|resource| resource.lane(Direction::Write));
    let all: Vec<Readings> = lanes.filter_map(|lane| Readings::of(scenario, trace, lane)).collect();
    let mut incidents = vec![of_lane(scenario, &all[0], &all[1..])];
    incidents.extend(all[1..].iter().map(|gsi| of_lane(scenario, gsi, &[])));
    if let [of_table, of_gsis @ ..] = &mut incidents[..] {
        for incident in of_table {
            if let Cause::HeldBackBy(Resource::Gsi(number)) = incident.cause {
                let shared =
                    |gsi: &Readings| incident.periods.iter().map(|each| gsi.events(each.period)).sum::<f64>();
                let uncounted = incident.events - all[1..].iter().map(shared).sum::<f64>();
                join(incident, &mut of_gsis[number - 1], uncounted.max(0.0));
            }
        }
    }
    incidents
}

/// Makes the table's incident a part of those that its GSI had at the time, if the GSI recorded any.
/// `uncounted` is how many more events the table has than all of its GSIs.
fn join(held_back: &mut Incident, of_gsi: &mut [Incident], uncounted: f64) {
    let first = of_gsi.partition_point(|incident| incident.minutes.end <= held_back.minutes.start);
    let end = of_gsi.partition_point(|incident| incident.minutes.start < held_back.minutes.end);
    let during = &mut of_gsi[first..end];
    if during.is_empty() {
        return;
    }
    if !during.iter().any(Incident::is_curable) {
        held_back.periods.iter_mut().for_each(|period| period.curable = 0.0);
    }
    held_back.part = Part::Echo;
    during.iter_mut().for_each(|incident| incident.part = Part::HoldsTableBack);
    during[0].events += uncounted;
}

fn of_lane(scenario: &Scenario, readings: &Readings, gsis: &[Readings]) -> Vec<Incident> {
    let mut diagnosis = Diagnosis::new(readings, gsis, units_of_event(scenario, readings.lane));
    let incident = |periods: &[usize]| {
        let (cause, evidence) = diagnosis.of(periods);
        let minutes = periods[0] * readings.period..(periods[periods.len() - 1] + 1) * readings.period;
        let is_a_guess = cause == Cause::HotKey && evidence != Evidence::CauseMetrics;
        let doubted_capacity = capacity_in(readings, periods[0]).filter(|_| is_a_guess);
        let periods: Vec<_> =
            periods.iter().map(|&period| throttled_period(readings, period, cause)).collect();
        let events = periods.iter().map(|period| period.events).sum();
        Incident {
            lane: readings.lane,
            minutes,
            periods,
            events,
            cause,
            evidence,
            part: Part::Alone,
            doubted_capacity,
        }
    };
    let is_close = |before: &usize, next: &usize| (next - before - 1) * readings.period <= LONGEST_GAP;
    readings.throttled.chunk_by(is_close).map(incident).collect()
}

/// Events that AWS gave no cause for go with the cause of their incident.
fn throttled_period(readings: &Readings, period: usize, cause: Cause) -> ThrottledPeriod {
    let events = readings.events(period);
    let candidates = if cause == Cause::HotKey { readings.events_with_a_cause(period) } else { events };
    let curable = (candidates - readings.events_at(ThrottleLimit::KeyRange, period)).clamp(0.0, events);
    ThrottledPeriod { period, events, curable }
}
