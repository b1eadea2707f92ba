//! Recorded traffic.

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use super::load::{Load, Recording};
use crate::calc::lane::Direction;

/// A trace with a longer period, in minutes, hides its peaks.
pub const FINE_PERIOD: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Metric {
    /// Units consumed in each period.
    Units,
    /// Requests in each period, each costing what the scenario's first read or write does.
    Requests,
    /// The capacity that stood during each period.
    Provisioned,
    /// Throttle events in each period.
    Throttles,
    /// The part of those events that one limit caused.
    ThrottlesBy(ThrottleLimit),
}

/// The limits for which CloudWatch counts throttle events apart (DG/TroubleshootingThrottling).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ThrottleLimit {
    /// What one partition can serve.
    KeyRange,
    Provisioned,
    /// The account's quota for one table.
    Account,
    OnDemandMaximum,
}

impl ThrottleLimit {
    pub const ALL: [Self; 4] = [Self::KeyRange, Self::Provisioned, Self::Account, Self::OnDemandMaximum];
}

impl Metric {
    pub fn is_traffic(self) -> bool {
        matches!(self, Self::Units | Self::Requests)
    }

    pub fn counts_throttles(self) -> bool {
        matches!(self, Self::Throttles | Self::ThrottlesBy(_))
    }

    pub fn is_by_cause(self) -> bool {
        matches!(self, Self::ThrottlesBy(_))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    /// The GSI's name, or `None` for the table.
    pub index: Option<String>,
    pub direction: Direction,
    pub metric: Metric,
    /// One finite value, 0 or more, for each period. Every series of a trace is as long.
    pub values: Vec<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Trace {
    /// Minutes from 1970-01-01 00:00 UTC to the start of the first period.
    pub start: i64,
    /// Minutes in a period, at least 1.
    pub period: usize,
    pub series: Vec<Series>,
}

impl Trace {
    pub fn minutes(&self) -> usize {
        self.series.first().map_or(0, |series| series.values.len()) * self.period
    }

    /// It still says which series there are.
    pub fn without_values(&self) -> Self {
        let empty = |series: &Series| Series { index: series.index.clone(), values: Vec::new(), ..*series };
        Self { series: self.series.iter().map(empty).collect(), ..*self }
    }

    pub fn find(&self, index: Option<&str>, direction: Direction, metric: Metric) -> Option<&Series> {
        self.series.iter().find(|series| {
            (series.index.as_deref(), series.direction, series.metric) == (index, direction, metric)
        })
    }

    /// The reads or writes of the table or a GSI, as units or else as requests.
    pub fn traffic(&self, index: Option<&str>, direction: Direction) -> Option<&Series> {
        self.find(index, direction, Metric::Units).or_else(|| self.find(index, direction, Metric::Requests))
    }
}

impl Recording for Trace {
    fn values(&self, position: usize) -> &[f64] {
        &self.series[position].values
    }
}

/// A trace that costs nothing to clone or to compare with its clone, as every edit does.
#[derive(Clone, Debug)]
pub struct SharedTrace(Arc<Surveyed>);

#[derive(Debug)]
struct Surveyed {
    trace: Arc<Trace>,
    /// For each series, the periods in which it counts throttle events. They are found once, and not at every edit.
    throttled_periods: Vec<Vec<usize>>,
    /// For each series, its minutes, once they have been asked for.
    loads: Vec<OnceLock<Load>>,
    text: OnceLock<Arc<str>>,
}

impl SharedTrace {
    /// One of this trace's own series, with each value spread over its period.
    pub(super) fn load(&self, series: &Series) -> &Load {
        let position =
            self.series.iter().position(|each| std::ptr::eq(each, series)).expect("it is this trace's");
        let per_minute = || series.values.iter().map(|value| value / self.period as f64).collect();
        self.0.loads[position].get_or_init(|| match self.period {
            1 => Load::recorded(self.0.trace.clone(), position),
            period => Load::stretched(per_minute(), period),
        })
    }

    /// Where the trace keeps the text that links hold of it, once that has been written.
    pub fn text(&self) -> &OnceLock<Arc<str>> {
        &self.0.text
    }

    /// Each series that counts any throttle events, with the periods that have them, in order.
    pub fn throttled_series(&self) -> impl Iterator<Item = (&Series, &[usize])> {
        let all = self.series.iter().zip(self.0.throttled_periods.iter().map(Vec::as_slice));
        all.filter(|(_, periods)| !periods.is_empty())
    }
}

impl From<Trace> for SharedTrace {
    fn from(trace: Trace) -> Self {
        let with_events = |series: &Series| {
            let searched = if series.metric.counts_throttles() { series.values.len() } else { 0 };
            (0..searched).filter(|&period| series.values[period] > 0.0).collect()
        };
        let throttled_periods = trace.series.iter().map(with_events).collect();
        let loads = vec![OnceLock::new(); trace.series.len()];
        Self(Arc::new(Surveyed { trace: Arc::new(trace), throttled_periods, loads, text: OnceLock::new() }))
    }
}

impl Deref for SharedTrace {
    type Target = Trace;
    fn deref(&self) -> &Trace {
        &self.0.trace
    }
}

impl PartialEq for SharedTrace {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0.trace == other.0.trace
    }
}
