//! One lane's minutes, worked out from what its run kept: the changes of capacity, and what was served when it throttled.
//! Nothing is stored for the other minutes, so a long trace takes no more memory than a short one.

use std::ops::Range;

use super::bucket::Bucket;
use super::on_demand::Limit;
use super::rules::Rules;
use super::run::{CapacityChange, Run, ThrottledSpan};
use crate::calc::lane::Lane;
use crate::calc::quantity::{PerMinute, PerSecond, Units};
use crate::calc::table::policy::Setup;
use crate::calc::traffic::demand::Demand;
use crate::calc::traffic::load::Minutes;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Minute {
    pub demand: PerMinute,
    pub served: PerMinute,
    /// Provisioned, or on-demand's limit.
    pub capacity: PerSecond,
    /// Burst units left at the minute's end.
    pub bucket: Units,
}

/// Gives each minute in turn, from the first.
pub struct Playback<'a> {
    minutes: Range<usize>,
    demand: Minutes<'a>,
    /// These and `changes` hold only what has not passed yet.
    spans: &'a [ThrottledSpan],
    served_when_throttled: &'a [PerMinute],
    changes: &'a [CapacityChange],
    capacity: PerSecond,
    bucket: Bucket,
    on_demand: Option<Limit>,
}

impl<'a> Playback<'a> {
    /// `run` is what the simulation gave for this demand, setup and rules.
    pub fn new(demand: &'a Demand, setup: &Setup, rules: &Rules, run: &'a Run, lane: Lane) -> Self {
        let usage = run.lane(lane);
        Self {
            minutes: 0..demand.minutes(),
            demand: demand.load(lane).minutes(),
            spans: &usage.throttled_spans,
            served_when_throttled: &usage.served_when_throttled,
            changes: &usage.changes,
            capacity: PerSecond(0.0),
            bucket: Bucket::new(rules),
            on_demand: match setup {
                Setup::OnDemand(settings) => Some(Limit::new(demand, lane, settings[lane])),
                Setup::Fixed(_) | Setup::AutoScaling(_) => None,
            },
        }
    }

    /// Only these minutes. Those before them are still passed through, since burst capacity and the limit build up.
    pub fn during(mut self, window: &Range<usize>) -> Self {
        for minute in 0..window.start {
            self.pass(minute);
        }
        Self { minutes: window.clone(), ..self }
    }

    #[inline(always)]
    fn pass(&mut self, minute: usize) -> Minute {
        let demand = self.demand.at(minute);
        let mut served = demand;
        if let [span, later @ ..] = self.spans
            && span.minutes.start <= minute
        {
            served = self.served_when_throttled[0];
            self.served_when_throttled = &self.served_when_throttled[1..];
            if span.minutes.end == minute + 1 {
                self.spans = later;
            }
        }
        if let Some(limit) = &mut self.on_demand {
            limit.open(minute);
            limit.close(minute, served);
            return Minute { demand, served, capacity: limit.units().per_second(), bucket: Units(0.0) };
        }
        if let [change, later @ ..] = self.changes
            && change.minute == minute
        {
            self.capacity = change.capacity;
            self.bucket.fit(change.capacity);
            self.changes = later;
        }
        self.bucket.pass_minute(self.capacity, served);
        Minute { demand, served, capacity: self.capacity, bucket: self.bucket.units }
    }
}

impl Iterator for Playback<'_> {
    type Item = Minute;

    fn next(&mut self) -> Option<Minute> {
        self.minutes.next().map(|minute| self.pass(minute))
    }
}
