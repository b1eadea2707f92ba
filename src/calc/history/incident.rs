//! One stretch of recorded throttling on one lane.

use std::ops::Range;

use super::cause::{Cause, Evidence};
use crate::calc::lane::Lane;
use crate::calc::quantity::PerSecond;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ThrottledPeriod {
    /// Its position in the trace's series.
    pub period: usize,
    pub events: f64,
    /// Those that more capacity would have prevented: all but a hot key's.
    pub curable: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Incident {
    pub lane: Lane,
    /// From its first event to its last, counted from the start of the trace. Short gaps are within it.
    pub minutes: Range<usize>,
    /// In order, and never empty.
    pub periods: Vec<ThrottledPeriod>,
    pub events: f64,
    pub cause: Cause,
    pub evidence: Evidence,
    pub part: Part,
    /// Where a hot key is only inferred, the capacity that the lane had. Short bursts may have needed all of it.
    pub doubted_capacity: Option<PerSecond>,
}

/// A throttled GSI holds back the table's writes, so one stretch of throttling can be recorded on both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Alone,
    /// It is a GSI's, and its `events` are the table's count if that is larger.
    HoldsTableBack,
    /// It is the table's record of a GSI's incident, and is not counted again.
    Echo,
}

impl Incident {
    pub fn is_curable(&self) -> bool {
        self.periods.iter().any(|period| period.curable > 0.0)
    }
}
