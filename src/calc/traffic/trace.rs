//! Recorded traffic.

use std::ops::Deref;
use std::sync::Arc;

use crate::calc::lane::Direction;

/// A trace with a longer period, in minutes, hides its peaks.
pub const FINE_PERIOD: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Metric {
    /// Units consumed in each period.
    Units,
    /// Requests in each period, each costing what the scenario's first read or write does.
    Requests,
    /// The capacity that stood during each period.
    Provisioned,
    /// Throttle events in each period.
    Throttles,
}

impl Metric {
    pub fn is_traffic(self) -> bool {
        matches!(self, Self::Units | Self::Requests)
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

/// A trace that costs nothing to clone or to compare with its clone, as every edit does.
#[derive(Clone, Debug)]
pub struct SharedTrace(Arc<Trace>);

impl From<Trace> for SharedTrace {
    fn from(trace: Trace) -> Self {
        Self(Arc::new(trace))
    }
}

impl Deref for SharedTrace {
    type Target = Trace;
    fn deref(&self) -> &Trace {
        &self.0
    }
}

impl PartialEq for SharedTrace {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }
}
