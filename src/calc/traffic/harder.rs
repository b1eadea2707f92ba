//! Worse traffic than was given, on which a setup must hold to count as safe.

use std::ops::Range;

use super::demand::Demand;
use super::load::{Load, Minutes};
use super::usual::{DRIFT, usual_levels};
use crate::calc::pause::pause;
use crate::calc::quantity::{
    MINUTES_PER_DAY, MINUTES_PER_HOUR, MINUTES_PER_WEEK, PerMinute, Percent, highest,
};

/// A spike is at least this many times the usual level, for two minutes or more.
const SPIKE: f64 = 2.0;
/// Under this share of the highest usual level, a few requests can make a large multiple by chance.
const TOO_QUIET: f64 = 0.1;
/// A spike is moved only to a time that is this many times as busy as its own.
const BUSIER: f64 = 1.25;

impl Demand {
    pub fn with_headroom(&self, headroom: Percent) -> Self {
        let higher = |_, load: &Load| {
            let mut higher = load.times(1.0 + headroom.fraction());
            higher.seen = load.seen;
            higher
        };
        Self { start: self.start, loads: self.loads.map(higher), sale: self.sale.clone() }
    }

    /// Each minute is higher by the headroom, or by as much again as it is above the usual level, whichever is more.
    /// With surprises, the steepest spike also comes again at the busiest time of day.
    pub async fn harder(&self, headroom: Percent, doubles_surprises: bool) -> Self {
        let factor = 1.0 + headroom.fraction();
        let mut harder = self.with_headroom(headroom);
        for lane in self.lanes().filter(|&lane| doubles_surprises && self.load(lane).total > 0.0) {
            let week_offset = self.week_offset();
            let make = async |load: &Load| with_surprises_doubled(load, week_offset, factor).await;
            pause().await;
            harder.loads[lane] = self.load(lane).harder_once((week_offset, factor), make).await;
        }
        harder
    }
}

async fn with_surprises_doubled(load: &Load, week_offset: usize, factor: f64) -> Load {
    let minutes = load.minutes();
    pause().await;
    let usual = usual_levels(load, week_offset);
    pause().await;
    let moved = moved_spike(minutes, &usual);
    let mut harder = usual;
    for (level, PerMinute(units)) in harder.iter_mut().zip(minutes.iter()) {
        let doubled = 2.0 * units - *level;
        *level = if doubled > units * factor { doubled } else { units * factor };
    }
    let mut seen = load.seen;
    for (minute, units) in moved {
        harder[minute] = harder[minute].max(units);
        // It tests how fast capacity can follow. It is too much of a guess to make anyone pay for pre-warming.
        seen = seen.max(PerMinute(units / 2.0));
    }
    let mut harder = load.raised_to(harder);
    harder.seen = seen;
    harder
}

/// A spike that came at a quiet hour could as well come at a busy one, and be the same multiple of the usual level.
/// These are its minutes and units there.
fn moved_spike(minutes: Minutes, usual: &[f64]) -> Vec<(usize, f64)> {
    let Some(spike) = steepest_spike(minutes, usual) else { return Vec::new() };
    let nearby =
        spike.start.saturating_sub(MINUTES_PER_DAY / 2)..usual.len().min(spike.start + MINUTES_PER_DAY / 2);
    let level = highest(&usual[nearby.clone()]);
    let is_busier = |minute: &usize| usual[*minute] == level && level >= BUSIER * usual[spike.start];
    let Some(busiest) = nearby.into_iter().find(is_busier) else { return Vec::new() };
    let moved = (busiest + DRIFT..usual.len()).zip(spike);
    moved.map(|(to, from)| (to, level * minutes.at(from).0 / usual[from])).collect()
}

/// Up to an hour of it. One that comes at the same time in the week before or after is a weekly job, and no spike.
fn steepest_spike(minutes: Minutes, usual: &[f64]) -> Option<Range<usize>> {
    let too_quiet = TOO_QUIET * highest(usual);
    let is_spike = |minute: usize| minutes.at(minute).0 >= SPIKE * usual[minute] && usual[minute] > too_quiet;
    let is_weekly = |minute: usize| {
        let weeks =
            [minute.checked_sub(MINUTES_PER_WEEK), Some(minute + MINUTES_PER_WEEK)].into_iter().flatten();
        let mut near = weeks.flat_map(|then| then.saturating_sub(DRIFT)..usual.len().min(then + DRIFT));
        near.any(is_spike)
    };
    let multiple = |minute: usize| minutes.at(minute).0 / usual[minute];
    let mut steepest = None;
    let mut to_beat = 0.0;
    for minute in 1..usual.len() {
        if is_spike(minute) && is_spike(minute - 1) {
            let lasting = multiple(minute).min(multiple(minute - 1));
            if lasting > to_beat && !is_weekly(minute) {
                steepest = Some(minute);
                to_beat = lasting;
            }
        }
    }
    let steepest = steepest?;
    let start = (0..steepest).rev().take(DRIFT).take_while(|&minute| is_spike(minute)).last()?;
    let length = (start..usual.len()).take(MINUTES_PER_HOUR).take_while(|&minute| is_spike(minute)).count();
    Some(start..start + length)
}
