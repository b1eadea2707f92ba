//! The kinds of value that say when: a time of day, a date, days of the week and a schedule.

use super::SettingError;
use super::values::{AttributeName, Codec, Optional, Whole, position};
use crate::calc::{Action, Days, ONCE_DAYS, OneOff, limits};
use crate::text::calendar::{DAYS, day_names, iso_date};
use crate::text::{input, number, typed_date};

pub struct Clock;

impl Codec<usize> for Clock {
    fn read(&self, text: &str) -> Result<usize, SettingError> {
        Ok(input::clock(text)?)
    }
    fn write(&self, minute: &usize) -> String {
        number::clock(*minute)
    }
}

/// In days from 1970-01-01.
pub struct Date;

impl Codec<i64> for Date {
    fn read(&self, text: &str) -> Result<i64, SettingError> {
        Ok(typed_date::read(text)?)
    }
    fn write(&self, days: &i64) -> String {
        iso_date(*days)
    }
}

/// Whole days after the day of the sale. The day before it is -1.
pub struct DaysAfterSale;

impl Codec<i64> for DaysAfterSale {
    fn read(&self, text: &str) -> Result<i64, SettingError> {
        let days = match text.strip_prefix(['-', '−']) {
            Some(before) => -input::number(before)?,
            None => input::number(text)?,
        };
        if days.fract() != 0.0 {
            return Err(SettingError::NotWhole);
        }
        let out_of_range = || SettingError::Range(ONCE_DAYS.start().to_string(), ONCE_DAYS.end().to_string());
        Some(days as i64).filter(|days| ONCE_DAYS.contains(days)).ok_or_else(out_of_range)
    }
    fn write(&self, days: &i64) -> String {
        days.to_string()
    }
}

/// `daily`, `mon-fri` or `sat,sun`.
pub struct Weekdays;

impl Codec<Days> for Weekdays {
    fn read(&self, text: &str) -> Result<Days, SettingError> {
        if text.eq_ignore_ascii_case("daily") {
            return Ok(Days::ALL);
        }
        text.split(',').try_fold(Days(0), |days, part| {
            let (first, last) = part.split_once('-').unwrap_or((part, part));
            let first = position(&DAYS, first.trim())?;
            let last = position(&DAYS, last.trim())?;
            Ok((0..=(last + 7 - first) % 7).fold(days, |days, day| Days(days.0 | 1 << ((first + day) % 7))))
        })
    }
    fn write(&self, days: &Days) -> String {
        day_names(*days)
    }
}

/// A whole schedule in one value: `08:45/mon-fri/800/4000;17:00/mon-fri/100/`, or `none`.
pub struct Schedule(pub Optional<Whole>);

impl Codec<Vec<Action>> for Schedule {
    fn read(&self, text: &str) -> Result<Vec<Action>, SettingError> {
        if text.eq_ignore_ascii_case("none") {
            return Ok(Vec::new());
        }
        if text.split(';').count() > limits::ACTIONS {
            return Err(SettingError::Limit(format!("{} scheduled actions", limits::ACTIONS)));
        }
        let action = |text: &str| match text.splitn(5, '/').collect::<Vec<_>>()[..] {
            [time, days, min, max] => Ok(Action {
                minute: Clock.read(time)?,
                days: Weekdays.read(days)?,
                min: self.0.read(min)?,
                max: self.0.read(max)?,
                ..Action::default()
            }),
            _ => Err(SettingError::Schedule),
        };
        text.split(';').map(action).collect()
    }
    fn write(&self, schedule: &Vec<Action>) -> String {
        let action = |action: &Action| {
            let bounds = [action.min, action.max].map(|bound| self.0.write(&bound));
            format!("{}/{}/{}", Clock.write(&action.minute), day_names(action.days), bounds.join("/"))
        };
        if schedule.is_empty() {
            "none".to_owned()
        } else {
            schedule.iter().map(action).collect::<Vec<_>>().join(";")
        }
    }
}

/// An action that runs once: `11:50/2027-11-26/3000//sale-starts`.
pub struct Dated(pub Optional<Whole>);

impl Codec<OneOff> for Dated {
    fn read(&self, text: &str) -> Result<OneOff, SettingError> {
        let [time, date, min, max, name] = text.splitn(5, '/').collect::<Vec<_>>()[..] else {
            return Err(SettingError::OneOff);
        };
        Ok(OneOff {
            name: AttributeName.read(name)?,
            date: Date.read(date)?,
            minute: Clock.read(time)?,
            min: self.0.read(min)?,
            max: self.0.read(max)?,
        })
    }
    fn write(&self, OneOff { name, date, minute, min, max }: &OneOff) -> String {
        [
            Clock.write(minute),
            Date.write(date),
            self.0.write(min),
            self.0.write(max),
            AttributeName.write(name),
        ]
        .join("/")
    }
}
