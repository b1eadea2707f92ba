//! A scheduled action's `cron()`, where it comes down to days of the week and times of day.

use crate::calc::{Days, MINUTES_PER_DAY, MINUTES_PER_HOUR};

/// As cron numbers them, from 1.
const DAYS: [&str; 7] = ["SUN", "MON", "TUE", "WED", "THU", "FRI", "SAT"];

/// The days, and each minute of the day. `None` for `at()`, `rate()`, and days of a month or year.
pub fn weekly(schedule: &str) -> Option<(Days, Vec<usize>)> {
    let fields: Vec<&str> =
        schedule.trim().strip_prefix("cron(")?.strip_suffix(')')?.split_whitespace().collect();
    let ([minutes, hours, "*" | "?", "*", days] | [minutes, hours, "*" | "?", "*", days, "*"]) = fields[..]
    else {
        return None;
    };
    let number = |text: &str| text.parse().ok();
    let day = |text: &str| {
        let named = DAYS.iter().position(|name| name.eq_ignore_ascii_case(text));
        named.or_else(|| text.parse::<usize>().ok()?.checked_sub(1))
    };
    let days =
        values(days, 7, &day)?.into_iter().fold(0, |bits, from_sunday| bits | 1 << ((from_sunday + 6) % 7));
    let minutes = values(minutes, MINUTES_PER_HOUR, &number)?;
    let hours = values(hours, 24, &number)?;
    let times =
        hours.iter().flat_map(|hour| minutes.iter().map(move |minute| hour * MINUTES_PER_HOUR + minute));
    Some((Days(days), times.collect()))
}

/// The values below `count` that a field names: `*`, `5`, `1,3`, `FRI-MON` or `0/15`.
fn values(field: &str, count: usize, read: &dyn Fn(&str) -> Option<usize>) -> Option<Vec<usize>> {
    let read = |text: &str| read(text).filter(|&value| value < count);
    let mut is_named = vec![false; count];
    for part in field.split(',') {
        let (range, stride) = part.split_once('/').unwrap_or((part, "1"));
        let (first, last) = match range.split_once('-') {
            Some((first, last)) => (read(first)?, read(last)?),
            None if range == "*" || range == "?" => (0, count - 1),
            None if part.contains('/') => (read(range)?, count - 1),
            None => (read(range)?, read(range)?),
        };
        let stride = stride.parse().ok().filter(|&stride| stride > 0)?;
        (0..=(last + count - first) % count)
            .step_by(stride)
            .for_each(|ahead| is_named[(first + ahead) % count] = true);
    }
    Some((0..count).filter(|&value| is_named[value]).collect())
}

/// The same moment in UTC, from a zone this many minutes east of it. The day may change too.
pub fn in_utc(Days(days): Days, minute: usize, east: i64) -> (Days, usize) {
    let moved = minute as i64 - east;
    let days = match moved.div_euclid(MINUTES_PER_DAY as i64) {
        0 => days,
        1.. => days << 1 | days >> 6,
        _ => days >> 1 | days << 6,
    };
    (Days(days & Days::ALL.0), moved.rem_euclid(MINUTES_PER_DAY as i64) as usize)
}
