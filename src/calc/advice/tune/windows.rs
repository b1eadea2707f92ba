//! Finds the peaks that keep to the clock, daily or by weekday, and schedules minimums for them.

use super::grid::readable;
use crate::calc::quantity::{MINUTES_PER_DAY, PerMinute, PerSecond, highest};
use crate::calc::simulate::rules::LOW_MINUTES;
use crate::calc::sorted::at_rank;
use crate::calc::table::schedule::{Action, Days};
use crate::calc::traffic::demand::LaneDemand;
use crate::calc::traffic::shape::Sale;

/// A scheduled minimum is raised at least this many minutes before its peak.
const LEAD_MINUTES: usize = 10;
/// Schedules keep to five-minute marks.
const SLOT: usize = 5;
const SLOTS: usize = MINUTES_PER_DAY / SLOT;
/// A peak is above this share of the way from the quietest time of day to the busiest.
const PEAK_MARK: f64 = 0.15;
/// Slots by which a peak may come early on some days. Peaks closer than this are one.
const DRIFT: usize = 6;
/// More would be a schedule that nobody wants to maintain.
const MOST_WINDOWS: usize = 12;

/// The slots that the low alarm looks back over.
const ALARM_SLOTS: usize = LOW_MINUTES.div_ceil(SLOT);

/// The same peaks, with two choices of when the minimum falls again.
#[derive(Default)]
pub struct Timetables {
    pub with_the_peak: Vec<PeakWindow>,
    /// Once the low alarm sees only the usual traffic, so that one decrease takes capacity all the way down. A decrease
    /// that is sized on a falling ramp can leave use just above the low alarm's mark, and the capacity high all day.
    pub once_settled: Vec<PeakWindow>,
}

/// A time during which the minimum is raised.
pub struct PeakWindow {
    /// When it opens and closes. These have no bounds yet.
    opens: Action,
    closes: Action,
    /// The busiest minute that it has had twice, or a sale's.
    peak: PerSecond,
}

impl PeakWindow {
    /// Raises the minimum from `min` to a multiple of the peak, and puts it back.
    pub fn actions(&self, multiple: f64, min: u64, max: u64) -> impl Iterator<Item = Action> {
        let raised = readable(self.peak.0 * multiple).min(max);
        let actions = [Action { min: Some(raised), ..self.opens }, Action { min: Some(min), ..self.closes }];
        actions.into_iter().filter(move |_| raised > min)
    }

    /// `opens` and `closes` are minutes after 00:00 UTC on these days, so it may close on the next.
    fn weekly(Days(days): Days, opens: usize, closes: usize, peak: PerSecond) -> Self {
        let closing = if closes < MINUTES_PER_DAY { days } else { (days << 1 | days >> 6) & Days::ALL.0 };
        Self {
            opens: Action { days: Days(days), minute: opens, ..Action::default() },
            closes: Action { days: Days(closing), minute: closes % MINUTES_PER_DAY, ..Action::default() },
            peak,
        }
    }

    fn around(sale: &Sale, lead_slots: usize, wait_slots: usize, peak: PerSecond) -> Self {
        let day = MINUTES_PER_DAY as i64;
        let once = |slot: i64| {
            let minute = slot * SLOT as i64 - sale.midnight;
            Action {
                once: Some(minute.div_euclid(day)),
                minute: minute.rem_euclid(day) as usize,
                ..Action::default()
            }
        };
        let slot = |minute: i64| minute.div_euclid(SLOT as i64);
        Self {
            opens: once(slot(sale.minutes.start) - lead_slots as i64),
            closes: once(slot(sale.minutes.end - 1) + 1 + wait_slots as i64),
            peak,
        }
    }
}

/// The busiest minute of each whole slot of the demand.
struct Slots {
    units: Vec<f64>,
    /// The first one's place in the week.
    first: usize,
}

impl Slots {
    /// Every stretch of `length` slots that starts at this place in a cycle of a day or a week.
    fn peaks(&self, place: usize, length: usize, cycle: usize) -> Vec<f64> {
        let first = (place + cycle - self.first % cycle) % cycle;
        let stretches = self.units.windows(length).skip(first).step_by(cycle);
        stretches.map(highest).collect()
    }

    /// What a time of day reaches on most days, or on most of one weekday.
    /// A level that was seen on only one day does not count.
    fn usual_level(&self, slot: usize) -> f64 {
        let usual = |mut seen: Vec<f64>, part: usize| {
            seen.sort_unstable_by(f64::total_cmp);
            if seen.len() < 2 { 0.0 } else { seen[(seen.len() - 1) / part] }
        };
        let weekdays = (0..7).map(|day| usual(self.peaks(day * SLOTS + slot, 1, 7 * SLOTS), 3));
        weekdays.fold(usual(self.peaks(slot, 1, SLOTS), 2), f64::max)
    }

    fn window(&self, opens: usize, length: usize, mark: f64) -> Option<PeakWindow> {
        let mut days = 0;
        let mut seen = Vec::new();
        for day in 0..7 {
            let peaks = self.peaks(day * SLOTS + opens, length, 7 * SLOTS);
            // A weekday is left out only if it was seen, and was always quiet.
            if peaks.is_empty() || highest(&peaks) > mark {
                days |= 1 << day;
            }
            seen.extend(peaks);
        }
        // A level that came only once keeps to no time, so a schedule is not sized for it.
        seen.sort_unstable_by(f64::total_cmp);
        let peak = PerMinute(*seen.get(seen.len().saturating_sub(2))?).per_second();
        (days != 0).then(|| PeakWindow::weekly(Days(days), opens * SLOT, (opens + length) * SLOT, peak))
    }
}

/// `delay` is the harder replay's.
pub fn find(demand: LaneDemand, delay: usize) -> Timetables {
    let lead = LEAD_MINUTES.max(delay + 1).div_ceil(SLOT);
    if let Some(sale) = demand.sale {
        let peak = demand.minutes.highest().per_second();
        let waiting = |slots: usize| vec![PeakWindow::around(sale, lead, slots, peak)];
        return Timetables { with_the_peak: waiting(0), once_settled: waiting(ALARM_SLOTS) };
    }
    let first = demand.week_offset.div_ceil(SLOT);
    let starts = (first * SLOT - demand.week_offset..=demand.minutes.count() - SLOT).step_by(SLOT);
    let busiest = |start: usize| demand.minutes.during(start..start + SLOT).highest().0;
    let slots = Slots { units: starts.map(busiest).collect(), first };
    let levels: Vec<f64> = (0..SLOTS).map(|slot| slots.usual_level(slot)).collect();
    let low = levels.iter().copied().fold(f64::INFINITY, f64::min);
    let high = highest(&levels);
    // Random spikes can share a time of day by chance. If the highest traffic keeps to no time, a schedule is no use.
    let rarely_passed = at_rank(&slots.units, slots.units.len() * 99 / 100);
    if high < rarely_passed / 2.0 {
        return Timetables::default();
    }
    let mark = low + PEAK_MARK * (high - low);

    let soon =
        |marks: &[bool], slot: usize, within: usize| (0..=within).any(|ahead| marks[(slot + ahead) % SLOTS]);
    let usual: Vec<bool> = levels.iter().map(|&units| units > mark).collect();
    let early = |slot: usize| soon(&usual, slot, DRIFT) && highest(&slots.peaks(slot, 1, SLOTS)) > mark;
    let busy: Vec<bool> = (0..SLOTS).map(early).collect();
    let raised: Vec<bool> = (0..SLOTS).map(|slot| soon(&busy, slot, lead)).collect();

    let opens = |&slot: &usize| raised[slot] && !soon(&raised, slot + SLOTS - DRIFT, DRIFT - 1);
    let mut found = Timetables::default();
    for slot in (0..SLOTS).filter(opens) {
        let length = (1..SLOTS).find(|length| !soon(&raised, slot + length, DRIFT - 1)).unwrap_or(SLOTS);
        let level = |after: usize| levels[(slot + after) % SLOTS];
        let settled = (length..SLOTS).find(|&after| level(after + 1) >= level(after)).unwrap_or(length);
        found.with_the_peak.extend(slots.window(slot, length, mark));
        found.once_settled.extend(slots.window(slot, (settled + ALARM_SLOTS).min(SLOTS - 1), mark));
    }
    if found.with_the_peak.len() > MOST_WINDOWS { Timetables::default() } else { found }
}
