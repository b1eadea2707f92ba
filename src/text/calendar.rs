//! Dates, and minutes of a simulation as days and times, in UTC.

use time::{Date, OffsetDateTime};

use super::number::clock;
use crate::calc::{Action, Days, MINUTES_PER_DAY, MINUTES_PER_HOUR, Scenario};

const DAY: i64 = MINUTES_PER_DAY as i64;

pub const DAYS: [&str; 7] = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];

pub fn day_names(days: Days) -> String {
    match days {
        Days::ALL => "daily".to_owned(),
        Days::WEEKDAYS => "mon-fri".to_owned(),
        _ => (0..7).filter(|&day| days.has(day)).map(|day| DAYS[day]).collect::<Vec<_>>().join(","),
    }
}

pub const WEEKDAYS: [&str; 7] =
    ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
#[rustfmt::skip]
pub const MONTHS: [&str; 12] = [
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
];

fn civil(days: i64) -> Date {
    OffsetDateTime::UNIX_EPOCH.date() + time::Duration::days(days)
}

/// `5 Jun`.
fn day_and_month(date: Date) -> String {
    format!("{} {}", date.day(), &MONTHS[date.month() as usize - 1][..3])
}

/// `Fri 26 Nov 2027`, from days after 1970-01-01.
pub fn date(days: i64) -> String {
    let date = civil(days);
    format!("{} {} {}", &WEEKDAYS[date.weekday() as usize][..3], day_and_month(date), date.year())
}

/// `2027-11-26`, from days after 1970-01-01.
pub fn iso_date(days: i64) -> String {
    let date = civil(days);
    format!("{}-{:02}-{:02}", date.year(), date.month() as u8, date.day())
}

/// When an action runs: `mon-fri at 08:45`, or `once, on Fri 26 Nov 2027 at 11:50`.
pub fn when(action: &Action, sale_date: Option<i64>) -> String {
    let days = match (action.once, sale_date) {
        (None, _) if action.days == Days::ALL => "every day".to_owned(),
        (None, _) => day_names(action.days),
        (Some(after), Some(sale)) => format!("once, on {}", date(sale + after)),
        (Some(-1), None) => "once, on the day before the sale".to_owned(),
        (Some(0), None) => "once, on the day of the sale".to_owned(),
        (Some(1), None) => "once, on the day after the sale".to_owned(),
        (Some(after), None) => format!("once, {after} days after the sale"),
    };
    format!("{days} at {}", clock(action.minute))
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

    /// Whole days from 1970-01-01.
    fn days(self, minute: usize) -> i64 {
        self.absolute(minute).div_euclid(DAY)
    }

    pub fn minutes_to_the_hour(self, minute: usize) -> usize {
        (-self.absolute(minute)).rem_euclid(MINUTES_PER_HOUR as i64) as usize
    }

    pub fn time(self, minute: usize) -> String {
        clock(self.absolute(minute).rem_euclid(DAY) as usize)
    }

    /// `Mon 8` for a pattern's eighth day, or `5 Jun`.
    pub fn day(self, minute: usize) -> String {
        let day = minute / MINUTES_PER_DAY;
        match self {
            Self::Day => self.time(minute),
            Self::Pattern => format!("{} {}", &WEEKDAYS[day % 7][..3], day + 1),
            Self::Dated(_) => day_and_month(civil(self.days(minute))),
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
        let time = self.time(minute);
        match self {
            Self::Dated(_) => format!("{}T{time}:00Z", iso_date(self.days(minute))),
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
