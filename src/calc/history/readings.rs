//! What the trace and the table's description say of one lane.

use super::merge::union;
use crate::calc::lane::Lane;
use crate::calc::quantity::{PerMinute, PerSecond, highest};
use crate::calc::table::definition::Current;
use crate::calc::table::policy::Live;
use crate::calc::table::scenario::Scenario;
use crate::calc::traffic::trace::{Metric, Series, SharedTrace, ThrottleLimit};

/// Its values are as they were recorded, whatever the trace's scale.
pub struct Readings<'a> {
    pub lane: Lane,
    /// Minutes in a period.
    pub period: usize,
    pub live: &'a Live,
    pub is_on_demand: bool,
    /// The periods with any throttle events, in order.
    pub throttled: Vec<usize>,
    /// Whether the recorded capacity is the same throughout. It is worked out only for a lane that was throttled.
    pub is_capacity_constant: bool,
    traffic: Option<&'a [f64]>,
    units_each: f64,
    capacity: Option<&'a [f64]>,
    total: Option<&'a [f64]>,
    by_cause: [Option<&'a [f64]>; ThrottleLimit::ALL.len()],
}

impl<'a> Readings<'a> {
    pub fn of(scenario: &'a Scenario, trace: &'a SharedTrace, lane: Lane) -> Option<Self> {
        let index = scenario.table.gsi_name(lane.resource);
        let values = |metric: Metric| Some(trace.find(index, lane.direction, metric)?.values.as_slice());
        let is_own = |series: &Series| (series.index.as_deref(), series.direction) == (index, lane.direction);
        let own = trace.throttled_series().filter(|(series, _)| is_own(series));
        let throttled = union(&mut own.map(|(_, periods)| periods));
        let traffic = trace.traffic(index, lane.direction);
        let capacity = values(Metric::Provisioned);
        let is_constant = |values: &[f64]| values.iter().all(|&value| value == values[0]);
        Some(Self {
            lane,
            period: trace.period,
            live: &scenario.policy_of(lane)?.live,
            is_on_demand: scenario.table.current == Some(Current::OnDemand),
            is_capacity_constant: !throttled.is_empty() && capacity.is_some_and(is_constant),
            throttled,
            traffic: traffic.map(|series| series.values.as_slice()),
            units_each: traffic.map_or(1.0, |series| scenario.units_of_value(series)),
            capacity,
            total: values(Metric::Throttles),
            by_cause: ThrottleLimit::ALL.map(|limit| values(Metric::ThrottlesBy(limit))),
        })
    }

    /// The causes are parts of the total, so they stand in for it only where it is missing.
    pub fn events(&self, period: usize) -> f64 {
        let total = self.total.map_or(0.0, |values| values[period]);
        if total > 0.0 { total } else { self.events_with_a_cause(period) }
    }

    pub fn events_with_a_cause(&self, period: usize) -> f64 {
        self.by_cause.iter().flatten().map(|values| values[period]).sum()
    }

    pub fn events_at(&self, limit: ThrottleLimit, period: usize) -> f64 {
        self.by_cause[limit as usize].map_or(0.0, |values| values[period])
    }

    pub fn counts_events(&self) -> bool {
        self.total.is_some() || self.by_cause.iter().any(Option::is_some)
    }

    pub fn used(&self, period: usize) -> Option<PerSecond> {
        Some(self.rate(self.traffic?[period]))
    }

    /// The busiest of some periods.
    pub fn most_used(&self, periods: std::ops::Range<usize>) -> PerSecond {
        self.rate(self.traffic.map_or(0.0, |values| highest(&values[periods])))
    }

    fn rate(&self, total: f64) -> PerSecond {
        PerMinute(total * self.units_each / self.period as f64).per_second()
    }

    /// The capacity recorded some minutes after a period begins, or before. An on-demand table records zero, which is none.
    pub fn capacity(&self, period: usize, minutes_later: isize) -> Option<PerSecond> {
        let values = self.capacity?;
        let at = period.saturating_add_signed(minutes_later / self.period as isize).min(values.len() - 1);
        (values[at] > 0.0).then_some(PerSecond(values[at]))
    }
}
