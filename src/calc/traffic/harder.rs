//! Worse traffic than was given, on which a setup must hold to count as safe.

use super::demand::Demand;
use super::load::Load;
use crate::calc::lane::Lane;
use crate::calc::pause::pause;
use crate::calc::quantity::{MINUTES_PER_DAY, Percent, highest};

/// A peak that comes this many minutes early or late is no surprise.
const DRIFT: usize = 30;
/// From about two weeks, weekends have a usual level of their own.
const DAYS_TO_TELL_WEEKENDS: usize = 13;

impl Demand {
    /// Each minute is higher by the headroom, or by as much again as it is above the usual level, whichever is more.
    pub async fn harder(&self, headroom: Percent, doubles_surprises: bool) -> Self {
        let factor = 1.0 + headroom.fraction();
        let mut loads = self.loads.map(|_, load| {
            let mut higher = load.times(factor);
            higher.seen = load.seen;
            higher
        });
        for lane in self.lanes().filter(|&lane| doubles_surprises && self.load(lane).total > 0.0) {
            let table = Lane::table(lane.direction);
            loads[lane] = match self.load(lane).share_of(self.load(table)).filter(|_| lane != table) {
                Some(share) => loads[table].times(share),
                None => with_surprises_doubled(self.load(lane), self.week_offset(), factor),
            };
            pause().await;
        }
        Self { start: self.start, loads, sale: self.sale.clone() }
    }
}

fn with_surprises_doubled(load: &Load, week_offset: usize, factor: f64) -> Load {
    let minutes = load.minutes();
    let tells_weekends = minutes.count() > DAYS_TO_TELL_WEEKENDS * MINUTES_PER_DAY;
    let is_weekend = |day: usize| tells_weekends && day % 7 >= 5;
    let on_weekdays = usual_levels(load, week_offset, &|day| !is_weekend(day));
    let on_weekends = usual_levels(load, week_offset, &is_weekend);
    let mut harder = Vec::with_capacity(minutes.count());
    while harder.len() < minutes.count() {
        let now = week_offset + harder.len();
        let usual = if is_weekend(now / MINUTES_PER_DAY) { &on_weekends } else { &on_weekdays };
        let rest = minutes.during(harder.len()..minutes.count());
        for (units, usual) in rest.iter().zip(&usual[now % MINUTES_PER_DAY..]) {
            let doubled = 2.0 * units.0 - usual;
            harder.push(if doubled > units.0 * factor { doubled } else { units.0 * factor });
        }
    }
    load.raised_to(harder)
}

/// For each minute of the day, the highest lower median within `DRIFT` of it. Days count from the first Monday.
fn usual_levels(load: &Load, week_offset: usize, counts: &dyn Fn(usize) -> bool) -> Vec<f64> {
    let minutes = load.minutes();
    let end = week_offset + minutes.count();
    let midnights: Vec<usize> = (0..end.div_ceil(MINUTES_PER_DAY))
        .filter(|&day| counts(day))
        .map(|day| day * MINUTES_PER_DAY)
        .collect();
    // Floats that are not negative rank as their bits do, which compare faster.
    let mut seen: Vec<u64> = Vec::new();
    let mut medians = Vec::with_capacity(MINUTES_PER_DAY + 2 * DRIFT);
    for time in 0..MINUTES_PER_DAY {
        seen.clear();
        for midnight in &midnights {
            if (week_offset..end).contains(&(midnight + time)) {
                seen.push(minutes.at(midnight + time - week_offset).0.to_bits());
            }
        }
        let middle = seen.len().checked_sub(1).map(|last| last / 2);
        medians.push(middle.map_or(0.0, |middle| f64::from_bits(*seen.select_nth_unstable(middle).1)));
    }
    // The day wraps round, so the windows at each end reach into the other.
    medians.rotate_right(DRIFT);
    medians.extend_from_within(..2 * DRIFT);
    medians.windows(2 * DRIFT + 1).map(highest).collect()
}
