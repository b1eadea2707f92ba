//! A run as a story: what happened and why, with repeats grouped.

use std::mem::discriminant;
use std::ops::Range;

use super::demand::{Demand, Lane};
use super::quantity::{Direction, MINUTES_PER_DAY};
use super::simulate::{Cause, Run, Trigger, Usage};

/// A log longer than this groups events of one kind, whatever their figures.
const MOST_ENTRIES: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Change { from: f64, to: f64, trigger: Trigger },
    Throttle { cause: Cause, minutes: usize, units: f64 },
    NoDecreaseLeft,
}

impl Event {
    fn same_kind(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Change { trigger: a, .. }, Self::Change { trigger: b, .. }) => {
                discriminant(a) == discriminant(b)
            }
            (Self::Throttle { cause: a, .. }, Self::Throttle { cause: b, .. }) => a == b,
            _ => self == other,
        }
    }

    fn size(&self) -> f64 {
        match *self {
            Self::Change { from, to, .. } => (to - from).abs(),
            Self::Throttle { units, .. } => units,
            Self::NoDecreaseLeft => 0.0,
        }
    }
}

/// The first of several equal events, or the largest of several of one kind.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entry {
    pub minute: usize,
    pub event: Event,
    pub count: usize,
    pub all_equal: bool,
}

/// What happened on a lane within some minutes, in order.
pub fn entries(usage: &Usage, window: &Range<usize>) -> Vec<Entry> {
    let changes = usage.changes.windows(2).map(|pair| {
        let event = Event::Change { from: pair[0].capacity, to: pair[1].capacity, trigger: pair[1].trigger };
        (pair[1].minute..pair[1].minute + 1, event)
    });
    let spells = usage.spells.iter().map(|spell| {
        (
            spell.minutes.clone(),
            Event::Throttle { cause: spell.cause, minutes: spell.minutes.len(), units: spell.units },
        )
    });
    let waits = usage.waits.iter().map(|wait| (wait.clone(), Event::NoDecreaseLeft));
    let events: Vec<(usize, Event)> = (changes.chain(spells).chain(waits))
        .filter(|(minutes, _)| minutes.start < window.end && minutes.end > window.start)
        .map(|(minutes, event)| (minutes.start, event))
        .collect();
    let grouped = group(&events, Event::eq).or_else(|| group(&events, Event::same_kind)).unwrap_or_default();
    grouped.into_iter().fold(Vec::new(), |mut ordered: Vec<Entry>, entry| {
        ordered.insert(ordered.partition_point(|each| each.minute <= entry.minute), entry);
        ordered
    })
}

/// `None` if there would be too many groups to read.
fn group(events: &[(usize, Event)], alike: fn(&Event, &Event) -> bool) -> Option<Vec<Entry>> {
    let mut entries: Vec<Entry> = Vec::new();
    for &(minute, event) in events {
        if let Some(entry) = entries.iter_mut().find(|entry| alike(&entry.event, &event)) {
            entry.count += 1;
            entry.all_equal &= entry.event == event;
            if event.size() > entry.event.size() {
                (entry.minute, entry.event) = (minute, event);
            }
        } else if entries.len() < MOST_ENTRIES || !entries.iter().any(|entry| entry.event.same_kind(&event)) {
            entries.push(Entry { minute, event, count: 1, all_equal: true });
        } else {
            return None;
        }
    }
    Some(entries)
}

/// A lane's throttling over a whole run. Spells that touch count as one, whatever their causes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Episodes {
    pub count: usize,
    pub longest: usize,
    pub minutes: usize,
}

pub fn episodes(usage: &Usage) -> Episodes {
    let touching = usage.spells.chunk_by(|a, b| a.minutes.end == b.minutes.start);
    touching.fold(Episodes::default(), |all, spells| {
        let minutes = spells.iter().map(|spell| spell.minutes.len()).sum();
        Episodes { count: all.count + 1, longest: all.longest.max(minutes), minutes: all.minutes + minutes }
    })
}

/// The table's reads or its writes, whichever peaks higher.
pub fn busier_lane(demand: &Demand) -> Lane {
    let table = &demand.loads[0];
    Lane {
        resource: 0,
        direction: if table.read.peak > table.write.peak { Direction::Read } else { Direction::Write },
    }
}

/// The lane that says most about a run: the one that throttles worst, if any does.
pub fn telling_lane(demand: &Demand, run: &Run) -> Lane {
    run.worst_spell(demand).map_or(busier_lane(demand), |(lane, _)| lane)
}

/// The minutes around a lane's worst spell, else the day around its busiest minute.
pub fn telling_window(demand: &Demand, run: &Run, lane: Lane) -> Range<usize> {
    let spells = run.lane(lane).spells.iter();
    let (from, length) =
        match spells.reduce(|worst, next| if next.is_worse_than(worst) { next } else { worst }) {
            Some(spell) => {
                let margin = (spell.minutes.len() / 2).max(10);
                (spell.minutes.start.saturating_sub(margin), spell.minutes.len() + 3 * margin)
            }
            None => {
                let load = demand.load(lane);
                let busiest = load.per_minute().position(|units| units == load.peak).unwrap_or(0);
                (busiest.saturating_sub(MINUTES_PER_DAY / 2), MINUTES_PER_DAY)
            }
        };
    let end = (from + length).min(demand.minutes());
    end.saturating_sub(length)..end
}
