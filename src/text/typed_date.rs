//! Dates as people type them: `2027-11-26`, `26 Nov 2027`, `Friday, November 26th, 2027`.

use std::ops::RangeInclusive;

use time::{Date, Month, OffsetDateTime};

use super::calendar::{MONTHS, WEEKDAYS, iso_date};
use super::input::excerpt;

/// Any other year is a slip of the hand.
const YEARS: RangeInclusive<u32> = 2000..=2199;
/// Words that add nothing to a date, as in "the 26th of November".
const FILLERS: [&str; 6] = ["the", "of", "st", "nd", "rd", "th"];

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum DateError {
    #[error("“{0}” is not a date. Write it like 2027-11-26.")]
    NotADate(String),
    #[error("The date needs a year from {} to {}. Write it like 2027-11-26.", YEARS.start(), YEARS.end())]
    Year,
    #[error("“{0}” could have the day or the month first. Write {1} or {2}.")]
    Ambiguous(String, String, String),
    #[error("There is no month {0}. Write the year, the month and the day, like 2027-11-26.")]
    NoSuchMonth(u32),
    #[error("{month} {year} has no day {day}.")]
    NoSuchDay { year: u32, month: &'static str, day: u32 },
    #[error("{0} is a {1}, not a {2}.")]
    Weekday(String, &'static str, &'static str),
}

#[derive(Clone, Copy)]
enum Part {
    Number(u32),
    /// A month by its name, from 1.
    Month(u32),
    /// From Monday at 0.
    Weekday(usize),
}

/// Days from 1970-01-01.
pub fn read(text: &str) -> Result<i64, DateError> {
    use Part::{Month, Number, Weekday};
    let not_a_date = || DateError::NotADate(excerpt(text.trim()));
    let parts = parts(text).ok_or_else(not_a_date)?;
    let (weekday, parts) = match parts.as_slice() {
        [Weekday(weekday), rest @ ..] | [rest @ .., Weekday(weekday)] => (Some(*weekday), rest),
        all => (None, all),
    };
    let date = match *parts {
        [Number(digits @ 10_000_000..)] => checked(digits / 10_000, digits / 100 % 100, digits % 100),
        [Number(year @ 100..), Number(month) | Month(month), Number(day)]
        | [Number(day), Month(month), Number(year)]
        | [Month(month), Number(day), Number(year)] => checked(year, month, day),
        [Number(day @ 13..), Number(month), Number(year)] => checked(year, month, day),
        [Number(month), Number(day), Number(year)] if day > 12 || day == month => checked(year, month, day),
        [Number(first), Number(second), Number(year)] => {
            let day_first = iso_date(days(checked(year, second, first)?));
            let month_first = iso_date(days(checked(year, first, second)?));
            Err(DateError::Ambiguous(excerpt(text.trim()), day_first, month_first))
        }
        [Number(..=31), Month(_) | Number(..=31)] | [Month(_), Number(..=31)] => Err(DateError::Year),
        _ => Err(not_a_date()),
    }?;
    let actual = date.weekday() as usize;
    match weekday.filter(|&typed| typed != actual) {
        Some(typed) => Err(DateError::Weekday(iso_date(days(date)), WEEKDAYS[actual], WEEKDAYS[typed])),
        None => Ok(days(date)),
    }
}

/// `None` if a word is neither a month nor a weekday.
fn parts(text: &str) -> Option<Vec<Part>> {
    let text = text.to_ascii_lowercase();
    let runs = text.as_bytes().chunk_by(|a, b| {
        a.is_ascii_digit() && b.is_ascii_digit() || a.is_ascii_alphabetic() && b.is_ascii_alphabetic()
    });
    let words = runs.filter(|run| run[0].is_ascii_alphanumeric()).filter_map(|run| str::from_utf8(run).ok());
    let part = |word: &str| {
        let starts = |name: &&str| word.len() >= 3 && name.to_ascii_lowercase().starts_with(word);
        let month = MONTHS.iter().position(starts).map(|position| Part::Month(position as u32 + 1));
        let weekday = WEEKDAYS.iter().position(starts).map(Part::Weekday);
        word.parse().ok().map(Part::Number).or(month).or(weekday)
    };
    words.filter(|word| !FILLERS.contains(word)).map(part).collect()
}

fn checked(year: u32, month: u32, day: u32) -> Result<Date, DateError> {
    if !YEARS.contains(&year) {
        return Err(DateError::Year);
    }
    let known = u8::try_from(month).ok().and_then(|month| Month::try_from(month).ok());
    let known = known.ok_or(DateError::NoSuchMonth(month))?;
    let date = u8::try_from(day).ok().and_then(|day| Date::from_calendar_date(year as i32, known, day).ok());
    date.ok_or(DateError::NoSuchDay { year, month: MONTHS[month as usize - 1], day })
}

fn days(date: Date) -> i64 {
    (date - OffsetDateTime::UNIX_EPOCH.date()).whole_days()
}
