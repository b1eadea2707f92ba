//! Minutes of a simulation as days and times, in UTC.

use time::OffsetDateTime;

use super::number::clock;
use crate::calc::{Days, MINUTES_PER_DAY, Scenario};

const DAY: i64 = MINUTES_PER_DAY as i64;

pub const DAYS: [&str; 7] = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];

pub fn day_names(days: Days) -> String {
    match days {
        Days::ALL => "daily".to_owned(),
        Days::WEEKDAYS => "mon-fri".to_owned(),
        _ => (0..7).filter(|&day| days.has(day)).map(|day| DAYS[day]).collect::<Vec<_>>().join(","),
    }
}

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
        scenario.workload.trace.as_ref().map_or(Self::Pattern, |trace| Self::Dated(trace.start))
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
        let day = minute / MINUTES_PER_DAY;
        let date = self.date(minute);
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
        let date = self.date(minute);
        let time = self.time(minute);
        match self {
            Self::Dated(_) => {
                format!("{}-{:02}-{:02}T{time}:00Z", date.year(), date.month() as u8, date.day())
            }
            _ => format!("day {} {time}", minute / MINUTES_PER_DAY + 1),
        }
    }

    /// At most about `most` round times between two minutes, with their labels.
    pub fn ticks(self, from: f64, to: f64, most: f64) -> Vec<(f64, String)> {
        let within_a_day = [1, 2, 5, 10, 15, 30, 60, 120, 180, 360, 720];
        let mut spacings = within_a_day.into_iter().chain([1, 2, 7, 14, 28, 91].map(|days| days * DAY));
        let spacing = spacings.find(|&spacing| (to - from) / spacing as f64 <= most).unwrap_or(182 * DAY);
        let first = from as usize + (-self.absolute(from as usize)).rem_euclid(spacing) as usize;
        let label = |minute: usize| {
            if self.absolute(minute) % DAY == 0 { self.day(minute) } else { self.time(minute) }
        };
        (first..to as usize).step_by(spacing as usize).map(|minute| (minute as f64, label(minute))).collect()
    }
}
