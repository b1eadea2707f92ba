//! What a simulation gives: changes of capacity, and throttling with its causes.

use std::ops::Range;

use crate::calc::lane::{Lane, PerLane, Resource};
use crate::calc::quantity::{PerMinute, PerSecond, Percent};
use crate::calc::traffic::shape::Sale;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ThrottleCause {
    /// New capacity had not yet arrived.
    Lag,
    /// A decrease just before took away capacity that would have served it.
    ScaleIn,
    Maximum,
    FixedCapacity,
    HotKey,
    /// This other resource could not take its part of the writes (DG/gsi-throttling).
    BackPressure(Resource),
    OnDemandCeiling,
    OnDemandMaximum,
}

/// Consecutive minutes that throttled for one cause.
#[derive(Clone, Debug, PartialEq)]
pub struct ThrottledSpan {
    pub minutes: Range<usize>,
    pub units: f64,
    /// The largest share of a minute's demand that was lost.
    pub worst: Percent,
    pub cause: ThrottleCause,
}

impl ThrottledSpan {
    /// By more than rounding, so that the first of a pattern's equal spans is the one shown.
    pub fn is_worse_than(&self, other: &Self) -> bool {
        self.units > other.units * (1.0 + 1e-9)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trigger {
    Start,
    /// An alarm, with the traffic that it sized on.
    High(PerMinute),
    Low(PerMinute),
    Schedule,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CapacityChange {
    pub minute: usize,
    pub capacity: PerSecond,
    pub trigger: Trigger,
}

impl CapacityChange {
    /// A capacity that was recorded or described, and that no simulation asked for.
    pub fn standing(minute: usize, capacity: f64) -> Self {
        Self { minute, capacity: PerSecond(capacity), trigger: Trigger::Start }
    }
}

/// What happened on one lane.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Usage {
    /// From minute 0. Empty for on-demand.
    pub changes: Vec<CapacityChange>,
    pub throttled_spans: Vec<ThrottledSpan>,
    /// For each minute of those spans.
    pub served_when_throttled: Vec<PerMinute>,
    /// From a decrease being refused, because none was left, to the minute that brought another.
    pub waits: Vec<Range<usize>>,
    pub throttled: f64,
    /// The part of that during a one-off sale.
    pub throttled_in_sale: f64,
    /// Units served from burst capacity.
    pub burst: f64,
}

impl Usage {
    pub(super) fn throttle(
        &mut self,
        minute: usize,
        demand: PerMinute,
        served: PerMinute,
        cause: ThrottleCause,
        sale: Option<&Sale>,
    ) {
        let PerMinute(units) = demand - served;
        let worst = Percent::share(units, demand.0);
        self.throttled += units;
        self.served_when_throttled.push(served);
        if sale.is_some_and(|sale| sale.holds(minute)) {
            self.throttled_in_sale += units;
        }
        match self.throttled_spans.last_mut() {
            Some(span) if span.minutes.end == minute && span.cause == cause => {
                span.minutes.end += 1;
                span.units += units;
                span.worst = span.worst.max(worst);
            }
            _ => {
                self.throttled_spans.push(ThrottledSpan { minutes: minute..minute + 1, units, worst, cause })
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    pub usage: PerLane<Usage>,
}

impl Run {
    pub fn lane(&self, lane: Lane) -> &Usage {
        &self.usage[lane]
    }

    pub fn throttled(&self) -> f64 {
        self.usage.pairs().map(|usage| usage.read.throttled + usage.write.throttled).sum()
    }

    pub fn burst(&self) -> f64 {
        self.usage.pairs().map(|usage| usage.read.burst + usage.write.burst).sum()
    }

    fn spans(&self) -> impl Iterator<Item = (Lane, &ThrottledSpan)> {
        self.usage
            .lanes()
            .flat_map(|lane| self.lane(lane).throttled_spans.iter().map(move |span| (lane, span)))
    }

    /// The largest span, leaving out those that another lane's shortfall caused.
    pub fn worst_span(&self) -> Option<(Lane, &ThrottledSpan)> {
        self.spans()
            .filter(|(_, span)| !matches!(span.cause, ThrottleCause::BackPressure(_)))
            .reduce(|worst, next| if next.1.is_worse_than(worst.1) { next } else { worst })
    }

    /// The lanes that throttle for want of their own capacity.
    pub fn short_lanes(&self) -> Vec<Lane> {
        let is_own = |span: &ThrottledSpan| {
            !matches!(span.cause, ThrottleCause::BackPressure(_) | ThrottleCause::HotKey)
        };
        self.usage.lanes().filter(|&lane| self.lane(lane).throttled_spans.iter().any(is_own)).collect()
    }

    /// `None` if nothing throttles.
    pub fn outage(&self) -> Option<Outage> {
        let (lane, worst) = self
            .spans()
            .reduce(|worst, next| if next.1.worst.0 > worst.1.worst.0 + 1e-9 { next } else { worst })?;
        let mut is_throttled = vec![false; self.spans().map(|(_, span)| span.minutes.end).max()?];
        self.spans().for_each(|(_, span)| is_throttled[span.minutes.clone()].fill(true));
        let stretches = is_throttled.split(|&is_throttled| !is_throttled).map(<[bool]>::len);
        let episodes = Vec::from_iter(stretches.filter(|&length| length > 0));
        Some(Outage {
            minutes: episodes.iter().sum(),
            episodes: episodes.len(),
            longest: episodes.into_iter().max()?,
            worst: worst.worst,
            worst_lane: lane,
        })
    }
}

/// Throttling as an outage is told. A minute counts once, however many lanes throttle in it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outage {
    pub minutes: usize,
    /// The unbroken stretches of those minutes, and the length of the longest.
    pub episodes: usize,
    pub longest: usize,
    /// The largest share of a lane's demand that was lost in one minute.
    pub worst: Percent,
    pub worst_lane: Lane,
}
