//! Minutes of a simulation as days and times, in UTC.

use time::OffsetDateTime;

use crate::calc::quantity::MINUTES_PER_DAY;
use crate::calc::scenario::Scenario;
use crate::formats::number::clock;

const DAY: i64 = MINUTES_PER_DAY as i64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Calendar {
    /// One day, with no name.
    Day,
    /// Four weeks from a Monday.
    Pattern,
    /// Minutes from 1970 to the start of a trace.
    Dated(i64),
}

impl Calendar {
    pub fn of(scenario: &Scenario) -> Self {
        scenario.trace.as_ref().map_or(Self::Pattern, |trace| Self::Dated(trace.start))
    }

    fn absolute(self, minute: usize) -> i64 {
        minute as i64 + if let Self::Dated(start) = self { start } else { 0 }
    }

    fn date(self, minute: usize) -> OffsetDateTime {
        OffsetDateTime::UNIX_EPOCH + time::Duration::minutes(self.absolute(minute))
    }

    fn time(self, minute: usize) -> String {
        clock(self.absolute(minute).rem_euclid(DAY) as usize)
    }

    /// `Mon 8` for a pattern's eighth day, or `5 Jun`.
    fn day(self, minute: usize) -> String {
        let short = |names: &'static str, at: usize| &names[3 * at..3 * at + 3];
        let (day, date) = (minute / MINUTES_PER_DAY, self.date(minute));
        match self {
            Self::Day => self.time(minute),
            Self::Pattern => format!("{} {}", short("MonTueWedThuFriSatSun", day % 7), day + 1),
            Self::Dated(_) => format!(
                "{} {}",
                date.day(),
                short("JanFebMarAprMayJunJulAugSepOctNovDec", date.month() as usize - 1)
            ),
        }
    }

    pub fn moment(self, minute: usize) -> String {
        if self == Self::Day {
            self.time(minute)
        } else {
            format!("{}, {}", self.day(minute), self.time(minute))
        }
    }

    /// For files: RFC 3339 for a trace, and the day's number for a pattern.
    pub fn stamp(self, minute: usize) -> String {
        let (date, time) = (self.date(minute), self.time(minute));
        match self {
            Self::Dated(_) => {
                format!("{}-{:02}-{:02}T{time}:00Z", date.year(), date.month() as u8, date.day())
            }
            _ => format!("day {} {time}", minute / MINUTES_PER_DAY + 1),
        }
    }

    /// At most about `most` round times between two minutes, with their labels.
    pub fn ticks(self, from: f64, to: f64, most: f64) -> Vec<(f64, String)> {
        let steps = [
            1,
            2,
            5,
            10,
            15,
            30,
            60,
            120,
            180,
            360,
            720,
            DAY,
            2 * DAY,
            7 * DAY,
            14 * DAY,
            28 * DAY,
            91 * DAY,
        ];
        let step = steps.into_iter().find(|&step| (to - from) / step as f64 <= most).unwrap_or(182 * DAY);
        let first = from as usize + (-self.absolute(from as usize)).rem_euclid(step) as usize;
        let label = |minute: usize| {
            if self.absolute(minute) % DAY == 0 { self.day(minute) } else { self.time(minute) }
        };
        (first..to as usize).step_by(step as usize).map(|minute| (minute as f64, label(minute))).collect()
    }
}
