//! Many minutes share a pixel, so each stretch shows its worst, never its mean.

use std::ops::Range;

use crate::calc::{PerMinute, PerSecond, Timeline, Units};
use crate::chart::model::Point;

const MOST_STRETCHES: usize = 360;

/// The minutes that share a point of the chart.
#[derive(Clone, Debug, PartialEq)]
pub struct Stretch {
    pub minutes: Range<usize>,
    /// The highest of each.
    pub demand: PerSecond,
    pub served: PerSecond,
    pub capacity: PerSecond,
    pub throttled: PerSecond,
    /// In the minute that throttled most.
    pub served_when_throttled: PerSecond,
    /// The lowest burst balance, in units.
    pub bucket: f64,
}

pub fn split(window: &Range<usize>) -> impl Iterator<Item = Range<usize>> + use<> {
    let each = window.len().div_ceil(MOST_STRETCHES).max(1);
    let end = window.end;
    window.clone().step_by(each).map(move |start| start..(start + each).min(end))
}

pub fn downsample(timeline: &Timeline, window: &Range<usize>) -> Vec<Stretch> {
    let mut playback = timeline.minutes(window);
    let stretch = |minutes: Range<usize>| {
        let [mut demand, mut served, mut throttled, mut served_when_throttled] = [PerMinute(0.0); 4];
        let mut capacity = PerSecond(0.0);
        let mut bucket = Units(f64::INFINITY);
        for minute in playback.by_ref().take(minutes.len()) {
            demand = minute.demand.max(demand);
            served = minute.served.max(served);
            capacity = minute.capacity.max(capacity);
            bucket = minute.bucket.min(bucket);
            if (minute.demand - minute.served).0 > throttled.0 {
                throttled = minute.demand - minute.served;
                served_when_throttled = minute.served;
            }
        }
        Stretch {
            minutes,
            demand: demand.per_second(),
            served: served.per_second(),
            capacity,
            throttled: throttled.per_second(),
            served_when_throttled: served_when_throttled.per_second(),
            bucket: bucket.0,
        }
    };
    split(window).map(stretch).collect()
}

/// A line that holds each value for its minutes.
pub fn staircase(values: &mut dyn Iterator<Item = (Range<usize>, f64)>) -> Vec<Point> {
    let mut points: Vec<Point> = Vec::new();
    for (minutes, value) in values {
        match points.last_mut() {
            Some(last) if last.1 == value => last.0 = minutes.end as f64,
            _ => points.extend([(minutes.start as f64, value), (minutes.end as f64, value)]),
        }
    }
    points
}

pub fn line(stretches: &[Stretch], value: fn(&Stretch) -> f64) -> Vec<Point> {
    staircase(&mut stretches.iter().map(|stretch| (stretch.minutes.clone(), value(stretch))))
}

pub fn top(points: &[Point]) -> f64 {
    points.iter().map(|point| point.1).fold(0.0, f64::max)
}
