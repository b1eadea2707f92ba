//! Values as people type them: `1,000`, `1 000`, `1,5`, `2k`, `512 b`, `120/min`, `9am`.

use crate::calc::{Bytes, MINUTES_PER_HOUR, Period, Rate};

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum InputError {
    #[error("Enter a number.")]
    Empty,
    #[error("“{0}” is not a number. Write it like 1,500, 1.5 or 2k.")]
    NotANumber(String),
    #[error("It is too large.")]
    TooLarge,
    #[error("It cannot be negative.")]
    Negative,
    #[error("“{0}” could be a decimal or thousands. Write {1} or {2}.")]
    Ambiguous(String, String, String),
    #[error("“m” could be millions or megabytes. Write {0} MB, or the whole number.")]
    MillionsOrMegabytes(String),
    #[error("“{0}” needs a unit: B, KB, MB, GB or TB.")]
    SizeUnit(String),
    #[error("“{0}” is not a period. Use /s, /min, /h, /day or /month.")]
    Period(String),
    #[error("“{0}” is not a time of day. Write it like 09:30.")]
    Clock(String),
}

/// Above every setting's own limit, and small enough that no product of such numbers is infinite.
const LARGEST: f64 = 1e21;

/// Enough of a bad value to recognise it.
pub fn excerpt(text: &str) -> String {
    cut(text, 40)
}

pub fn cut(text: &str, letters: usize) -> String {
    match text.char_indices().nth(letters) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// Splits off the letters at the end, in lower case.
pub(super) fn split_word(text: &str) -> (&str, String) {
    let digits = text.trim().trim_end_matches(|c: char| c.is_ascii_alphabetic());
    (digits.trim_end(), text.trim()[digits.len()..].to_ascii_lowercase())
}

/// A finite number, 0 or more.
pub fn number(text: &str) -> Result<f64, InputError> {
    let text = text.trim();
    let not_a_number = || InputError::NotANumber(excerpt(text));
    let (digits, word) = split_word(text);
    let exponent = match word.as_str() {
        _ if text.is_empty() => return Err(InputError::Empty),
        _ if text.starts_with(['-', '−']) => return Err(InputError::Negative),
        "" => "",
        "k" | "thousand" => "e3",
        "m" | "million" => "e6",
        "bn" | "billion" => "e9",
        _ => return Err(not_a_number()),
    };
    if let Some((whole, decimals)) = digits.split_once('.')
        && decimals.len() == 3
        && decimals.ends_with('0')
        && word.is_empty()
        && let Some(thousands) = ungrouped(digits, &['.'])
    {
        // Nobody writes 2.500 for two and a half, but half of Europe does for 2,500.
        let decimal = format!("{whole}.{decimals}").trim_end_matches('0').trim_end_matches('.').to_owned();
        return Err(InputError::Ambiguous(excerpt(text), decimal, thousands));
    }
    let plain = plain_digits(digits).ok_or_else(not_a_number)?;
    // The exponent goes through the parser, so that 1.1k is exactly 1,100.
    let value = crate::calc::decimal(&(plain + exponent));
    let value = value.filter(|value| value.is_sign_positive()).ok_or_else(not_a_number)?;
    if value > LARGEST { Err(InputError::TooLarge) } else { Ok(value) }
}

pub(crate) const GROUPS: [char; 9] = [',', '.', ' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’', '_'];

/// Drops thousands separators, and makes the decimal mark a point.
fn plain_digits(digits: &str) -> Option<String> {
    let mark = digits.rfind([',', '.']).filter(|&at| {
        let mark = char::from(digits.as_bytes()[at]);
        let once = !digits[..at].contains(mark);
        once && (mark == '.' || ungrouped(digits, &[',']).is_none())
    });
    let (whole, decimals) = mark.map_or((digits, ""), |at| (&digits[..at], &digits[at + 1..]));
    let whole = if whole.contains(GROUPS) { ungrouped(whole, &GROUPS)? } else { whole.to_owned() };
    Some(if decimals.is_empty() { whole } else { format!("{whole}.{decimals}") })
}

/// The digits of `1,000,000`, or of India's `10,00,000`.
pub(crate) fn ungrouped(text: &str, separators: &[char]) -> Option<String> {
    let groups: Vec<&str> = text.split(separators).collect();
    let [first, middle @ .., last] = groups.as_slice() else { return None };
    let regular = (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && middle.iter().all(|group| (2..=3).contains(&group.len()))
        && last.len() == 3;
    Some(groups.concat()).filter(|digits| regular && digits.bytes().all(|byte| byte.is_ascii_digit()))
}

pub const SIZE_UNITS: [(&str, Bytes); 5] =
    [("B", Bytes(1.0)), ("KB", Bytes::KB), ("MB", Bytes::MB), ("GB", Bytes::GB), ("TB", Bytes::TB)];

pub fn size(text: &str) -> Result<Bytes, InputError> {
    let (digits, word) = split_word(text);
    let count = number(if digits.is_empty() { text } else { digits })?;
    let unit = match word.as_str() {
        "" if count == 0.0 => Bytes(1.0),
        "b" | "byte" | "bytes" => Bytes(1.0),
        "k" | "kb" | "kib" | "kilobyte" | "kilobytes" => Bytes::KB,
        "m" | "mb" | "mib" => Bytes::MB,
        "g" | "gb" | "gib" => Bytes::GB,
        "t" | "tb" | "tib" => Bytes::TB,
        _ => return Err(InputError::SizeUnit(excerpt(text.trim()))),
    };
    Ok(unit * count)
}

pub const PERIODS: [(&str, Period); 5] = [
    ("/s", Period::Second),
    ("/min", Period::Minute),
    ("/h", Period::Hour),
    ("/day", Period::Day),
    ("/month", Period::Month),
];

pub(super) fn split_period(text: &str) -> Option<(&str, &str)> {
    text.split_once('/').or_else(|| text.split_once(" per ")).or_else(|| text.split_once(" a "))
}

/// A second is the period where none is given.
pub fn rate(text: &str) -> Result<Rate, InputError> {
    let (count, period) = split_period(text).unwrap_or((text, "s"));
    let count = number(count)?;
    let per = match period.trim().to_ascii_lowercase().as_str() {
        "s" | "sec" | "second" => Period::Second,
        "min" | "minute" => Period::Minute,
        "h" | "hr" | "hour" => Period::Hour,
        "d" | "day" => Period::Day,
        "mo" | "month" => Period::Month,
        _ => return Err(InputError::Period(format!("/{}", excerpt(period.trim())))),
    };
    Ok(Rate { count, per })
}

/// Minutes after midnight, from `09:30`, `9.30`, `9` or `9:30 pm`.
pub fn clock(text: &str) -> Result<usize, InputError> {
    let (digits, word) = split_word(text);
    let (hour, minute) = digits.split_once([':', '.']).unwrap_or((digits, "00"));
    let minutes = || {
        let minute =
            minute.parse::<usize>().ok().filter(|&value| value < MINUTES_PER_HOUR && minute.len() == 2)?;
        let hour = match (hour.parse::<usize>().ok()?, word.as_str()) {
            (hour @ 0..24, "" | "utc" | "z") => hour,
            (hour @ 1..=12, "am") => hour % 12,
            (hour @ 1..=12, "pm") => hour % 12 + 12,
            _ => return None,
        };
        Some(hour * MINUTES_PER_HOUR + minute)
    };
    minutes().ok_or_else(|| InputError::Clock(excerpt(text.trim())))
}
