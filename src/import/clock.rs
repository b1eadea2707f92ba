//! A file's rows in time: the order of day and month, clock changes, and the spacing.

use super::error::{FileFault, ImportError};
use super::source::{Convention, Source, Track};
use super::stamp::{DAY, DateOrder, HOUR, MINUTE, Stamp};
use crate::calc::pause;

/// The periods that monitoring tools offer, in seconds.
pub const PERIODS: [i64; 15] =
    [1, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, HOUR, 3 * HOUR, 6 * HOUR, DAY];

/// A row's time in seconds and its position. Packed, a long file's rows sort quickly in little memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Row(u64);

impl Row {
    const POSITION_BITS: u32 = 24;

    fn new(seconds: i64, position: usize) -> Self {
        Self((seconds.max(0) as u64) << Self::POSITION_BITS | position as u64)
    }

    pub fn seconds(self) -> i64 {
        (self.0 >> Self::POSITION_BITS) as i64
    }

    pub fn position(self) -> usize {
        (self.0 & ((1 << Self::POSITION_BITS) - 1)) as usize
    }
}

/// What the dates prove or suggest about their order.
pub fn order(source: &Source) -> Result<Convention<DateOrder>, ImportError> {
    if !source.stamps().any(|stamp| stamp.depends_on_order()) {
        return Ok(Convention::Needless);
    }
    let first_misfit =
        |order| source.stamps().find(|stamp| stamp.seconds(order).is_none()).map(|stamp| stamp.line);
    // Rows that run on through midnight show which number is the day.
    let runs_on = |order| {
        let other = if order == DateOrder::DayFirst { DateOrder::MonthFirst } else { DateOrder::DayFirst };
        let mut pairs = source.tracks.iter().flat_map(|track| track.stamps.array_windows());
        pairs.any(|&[before, after]| {
            before.gap(after, order) < Some(DAY) && before.gap(after, other) > Some(DAY)
        })
    };
    match (first_misfit(DateOrder::DayFirst), first_misfit(DateOrder::MonthFirst)) {
        (Some(one), Some(other)) => Err(FileFault::MixedDates(one.min(other)).at(one.max(other))),
        (Some(_), None) => Ok(Convention::Proved(DateOrder::MonthFirst)),
        (None, Some(_)) => Ok(Convention::Proved(DateOrder::DayFirst)),
        (None, None) => Ok(Convention::Free(
            [DateOrder::DayFirst, DateOrder::MonthFirst].into_iter().find(|&order| runs_on(order)),
        )),
    }
}

/// Notes the order of each track's rows, and their spacing. They depend on the answers about dates and zones.
pub async fn measure(source: &mut Source) {
    for position in 0..source.tracks.len() {
        let SortedRows { rows, clock_change } = sorted_rows(source, &source.tracks[position]).await;
        pause().await;
        let track = &mut source.tracks[position];
        track.spacing = spacing(&rows).await;
        track.rows = rows.into();
        track.clock_change = clock_change;
        pause().await;
    }
}

struct SortedRows {
    /// By time in UTC.
    rows: Vec<Row>,
    /// The first line at which the clock went back an hour.
    clock_change: Option<u32>,
}

async fn sorted_rows(source: &Source, track: &Track) -> SortedRows {
    pause().await;
    let order = source.order.or(DateOrder::DayFirst);
    let written = |stamp: &Stamp| stamp.seconds(order).unwrap_or(0);
    let mut rows: Vec<_> =
        track.stamps.iter().enumerate().map(|(at, stamp)| Row::new(written(stamp), at)).collect();
    pause().await;
    rows.sort_unstable();
    pause().await;
    let changes = repeated_hours(track, &rows);
    if changes.is_empty() && source.zone == 0 {
        return SortedRows { rows, clock_change: None };
    }
    let newest_first = track.stamps.first().map(written) > track.stamps.last().map(written);
    let mut is_later = vec![false; track.stamps.len()];
    for [before, after] in rows.array_windows().filter(|[before, after]| before.seconds() == after.seconds())
    {
        let later = if newest_first { before } else { after };
        is_later[later.position()] = changes.contains(&(later.seconds() / HOUR));
    }
    pause().await;
    let mut clock_change = None;
    for row in &mut rows {
        let stamp = track.stamps[row.position()];
        let hour = row.seconds() / HOUR;
        let passed = changes.partition_point(|&change| change < hour) + usize::from(is_later[row.position()]);
        clock_change = clock_change.or((passed > 0).then_some(stamp.line));
        let shift = if stamp.zoned { 0 } else { passed as i64 * HOUR - source.zone * MINUTE };
        *row = Row::new(row.seconds() + shift, row.position());
    }
    pause().await;
    rows.sort_unstable();
    pause().await;
    SortedRows { rows, clock_change }
}

/// Hours since 1970 that a local clock went through twice: alone, and early on a Sunday.
fn repeated_hours(track: &Track, rows: &[Row]) -> Vec<i64> {
    let mut hours = Vec::new();
    for rows in rows.chunk_by(|a, b| a.seconds() / HOUR == b.seconds() / HOUR) {
        let repeats =
            rows.array_windows().filter(|[before, after]| before.seconds() == after.seconds()).count();
        if repeats * 3 >= rows.len() && !track.stamps[rows[0].position()].zoned {
            hours.push(rows[0].seconds() / HOUR);
        }
    }
    // 1970-01-04 was a Sunday.
    let is_change = |&hour: &i64| {
        hour / 24 % 7 == 3 && hour % 24 < 5 && !hours.contains(&(hour - 1)) && !hours.contains(&(hour + 1))
    };
    hours.iter().copied().filter(is_change).collect()
}

/// The seconds between rows, if most rows keep to it. Sparse points do not show their period.
async fn spacing(rows: &[Row]) -> Option<i64> {
    let gaps =
        rows.array_windows().map(|[before, after]| after.seconds() - before.seconds()).filter(|&gap| gap > 0);
    // Each gap is wrapped in a `Row`, because sorting a second type would add another copy of the sort to the wasm.
    let mut gaps: Vec<_> = gaps.map(|gap| Row::new(gap, 0)).collect();
    pause().await;
    gaps.sort_unstable();
    pause().await;
    let least = gaps.first()?.seconds();
    let middle = gaps[gaps.len() / 2].seconds();
    let is_near = |gap: i64, period: i64| (gap - period).abs() * 10 <= period;
    let period = PERIODS.into_iter().find(|&period| is_near(middle, period)).unwrap_or(middle);
    let count = |test: &dyn Fn(i64) -> bool| gaps.iter().filter(|gap| test(gap.seconds())).count();
    let regular = count(&|gap| is_near(gap, period));
    let closer = count(&|gap| gap < period && !is_near(gap, period));
    let is_regular = gaps.len() > 1 && regular * 4 >= gaps.len() * 3 && closer * 100 <= gaps.len();
    // No DynamoDB metric is finer than a minute, so rows a minute apart settle it.
    (is_regular || least == MINUTE && period == MINUTE).then_some(period)
}
