//! What a trace usually has at each time of day. What a minute has above that is a surprise.

use super::load::Load;
use crate::calc::quantity::{MINUTES_PER_DAY, highest};

/// A peak that comes this many minutes early or late is no surprise.
pub const DRIFT: usize = 30;
/// From about two weeks, weekends have a usual level of their own.
const DAYS_TO_TELL_WEEKENDS: usize = 13;

/// In units a minute, for each minute of the load.
pub fn usual_levels(load: &Load, week_offset: usize) -> Vec<f64> {
    let minutes = load.minutes().count();
    let tells_weekends = minutes > DAYS_TO_TELL_WEEKENDS * MINUTES_PER_DAY;
    let is_weekend = |day: usize| tells_weekends && day % 7 >= 5;
    let on_weekdays = usual_day(load, week_offset, &|day| !is_weekend(day));
    let on_weekends = usual_day(load, week_offset, &is_weekend);
    let mut levels = Vec::with_capacity(minutes);
    while levels.len() < minutes {
        let now = week_offset + levels.len();
        let day = if is_weekend(now / MINUTES_PER_DAY) { &on_weekends } else { &on_weekdays };
        let rest = &day[now % MINUTES_PER_DAY..];
        levels.extend_from_slice(&rest[..rest.len().min(minutes - levels.len())]);
    }
    levels
}

/// For each minute of the day, the highest lower median within `DRIFT` of it. Days count from the first Monday.
fn usual_day(load: &Load, week_offset: usize, counts: &dyn Fn(usize) -> bool) -> Vec<f64> {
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
