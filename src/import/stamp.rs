//! Dates and times as CloudWatch, Grafana and spreadsheets write them.

use time::{Date, Month, OffsetDateTime};

use crate::calc::{MINUTES_PER_DAY, MINUTES_PER_HOUR, SECONDS_PER_MINUTE};

/// Times in files are counted in seconds.
pub const MINUTE: i64 = SECONDS_PER_MINUTE as i64;
pub const HOUR: i64 = MINUTES_PER_HOUR as i64 * MINUTE;
pub const DAY: i64 = MINUTES_PER_DAY as i64 * MINUTE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
}

/// One cell's time, with both readings of a date such as 05/06/2026.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stamp {
    /// Seconds since 1970 by each `DateOrder`, or 0 where that order gives no date.
    seconds: [u32; 2],
    /// Whether the cell fixes its time zone.
    pub zoned: bool,
    pub line: u32,
}

impl Stamp {
    /// `None` if neither order gives a time that a stamp can hold.
    fn new(seconds: [Option<i64>; 2], zoned: bool) -> Option<Self> {
        let seconds = seconds.map(|seconds| seconds.and_then(|seconds| seconds.try_into().ok()).unwrap_or(0));
        (seconds != [0; 2]).then_some(Self { seconds, zoned, line: 0 })
    }

    pub fn utc(seconds: i64) -> Self {
        Self { seconds: [seconds.try_into().unwrap_or(u32::MAX); 2], zoned: true, line: 0 }
    }

    pub fn on_line(mut self, line: u32) -> Self {
        self.line = line;
        self
    }

    pub fn seconds(self, order: DateOrder) -> Option<i64> {
        Some(i64::from(self.seconds[order as usize])).filter(|&seconds| seconds > 0)
    }

    /// The seconds between the two, if this order fits both.
    pub fn gap(self, other: Self, order: DateOrder) -> Option<i64> {
        Some((self.seconds(order)? - other.seconds(order)?).abs())
    }

    /// Whether the two are more than `most` seconds apart in every order that fits both.
    pub fn is_further(self, other: Self, most: i64) -> bool {
        match (self.gap(other, DateOrder::DayFirst), self.gap(other, DateOrder::MonthFirst)) {
            (Some(one), Some(other)) => one.min(other) > most,
            (one, other) => one.or(other) > Some(most),
        }
    }

    pub fn depends_on_order(self) -> bool {
        self.seconds[0] != self.seconds[1]
    }

    pub fn parse(text: &str) -> Option<Self> {
        cloudwatch(text.as_bytes()).or_else(|| epoch(text)).or_else(|| written(text))
    }

    /// A spreadsheet's count of days since 1899-12-30. A value could be mistaken for one, so `parse` does not try it.
    pub fn from_day_count(text: &str) -> Option<Self> {
        let days = count(text).filter(|days| (36_526.0..73_000.0).contains(days))?;
        Self::new([Some(((days - 25_569.0) * DAY as f64).round() as i64); 2], false)
    }
}

/// Seconds since 1970, for a time that stands alone, with no other rows to show the order of day and month.
pub fn instant(text: &str) -> Option<i64> {
    Stamp::parse(text)?.seconds(DateOrder::DayFirst)
}

/// `2026-06-05`, `separator` and `21:58`, from minutes since 1970.
pub fn text(minute: i64, separator: char) -> String {
    let at = OffsetDateTime::from_unix_timestamp(minute * MINUTE).unwrap_or(OffsetDateTime::UNIX_EPOCH);
    let clock = crate::text::number::clock(minute.rem_euclid(DAY / MINUTE) as usize);
    format!("{}-{:02}-{:02}{separator}{clock}", at.year(), at.month() as u8, at.day())
}

/// A fast path for `2026/06/05 21:58:00` and `2026-06-05T21:58:00+00:00`, which the longest files use.
fn cloudwatch(bytes: &[u8]) -> Option<Stamp> {
    let zone = bytes.get(16..)?.strip_prefix(b":00")?;
    let (b'-' | b'/', b'-' | b'/', b' ' | b'T', b':') = (bytes[4], bytes[7], bytes[10], bytes[13]) else {
        return None;
    };
    let pair = |at: usize| match (bytes[at], bytes[at + 1]) {
        (tens @ b'0'..=b'9', ones @ b'0'..=b'9') => Some(((tens - b'0') * 10 + (ones - b'0')) as i64),
        _ => None,
    };
    let (hour @ 0..24, minute @ 0..60, b"" | b"Z" | b"+00:00") = (pair(11)?, pair(14)?, zone) else {
        return None;
    };
    let seconds = day(pair(0)? * 100 + pair(2)?, pair(5)?, pair(8)?)? * DAY + hour * HOUR + minute * MINUTE;
    Stamp::new([Some(seconds); 2], !zone.is_empty())
}

/// Epoch seconds, or their thousandths and so on, from 2001 to 2096.
fn epoch(text: &str) -> Option<Stamp> {
    let count = count(text)?;
    let seconds =
        [1.0, 1e3, 1e6, 1e9].into_iter().map(|unit| count / unit).find(|at| (1e9..4e9).contains(at))?;
    Stamp::new([Some(seconds.round() as i64); 2], true)
}

fn count(text: &str) -> Option<f64> {
    let is_plain = text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.' || byte == b',');
    if is_plain { text.replace(',', ".").parse().ok() } else { None }
}

/// A run of digits or of letters, and the byte before it.
#[derive(Clone, Copy, Default)]
struct Token<'a> {
    before: u8,
    text: &'a [u8],
    number: Option<i64>,
}

impl Token<'_> {
    fn is(&self, words: &[&str]) -> bool {
        words.iter().any(|word| self.text.eq_ignore_ascii_case(word.as_bytes()))
    }

    /// The position of the name that the token begins with, among names of three letters.
    fn among(&self, names: &str) -> Option<usize> {
        let start = self.text.get(..3)?;
        names.as_bytes().chunks(3).position(|name| name.eq_ignore_ascii_case(start))
    }

    fn is_filler(&self) -> bool {
        self.is(&["t", "at", "st", "nd", "rd", "th", "of"]) || self.among("montuewedthufrisatsun").is_some()
    }
}

fn written(text: &str) -> Option<Stamp> {
    let mut tokens = [Token::default(); 14];
    let bytes = text.as_bytes();
    let mut at = 0;
    let mut count = 0;
    while at < bytes.len() {
        let start = at;
        let mut number = None;
        while let Some(digit @ b'0'..=b'9') = bytes.get(at) {
            // Checked 64-bit multiplication is a library call in wasm.
            number = Some(number.unwrap_or(0i64).min(1 << 40) * 10 + i64::from(digit - b'0'));
            at += 1;
        }
        while number.is_none() && bytes.get(at).is_some_and(u8::is_ascii_alphabetic) {
            at += 1;
        }
        if at == start {
            at += 1;
            continue;
        }
        let token =
            Token { before: if start > 0 { bytes[start - 1] } else { 0 }, text: &bytes[start..at], number };
        if number.is_some() || !token.is_filler() {
            *tokens.get_mut(count)? = token;
            count += 1;
        }
    }
    let (days, rest) = date(&tokens[..count])?;
    let (time, rest) = time_of_day(rest)?;
    let offset = if rest.is_empty() { None } else { Some(offset(rest)?) };
    Stamp::new(days.map(|days| Some(days? * DAY + time - offset.unwrap_or(0))), offset.is_some())
}

/// Days since 1970 by each `DateOrder`, and the tokens after the date.
fn date<'a>(tokens: &'a [Token<'a>]) -> Option<([Option<i64>; 2], &'a [Token<'a>])> {
    if let [Token { text, number: Some(packed), .. }, rest @ ..] = tokens
        && text.len() == 8
    {
        return Some(([day(packed / 10_000, packed / 100 % 100, packed % 100); 2], rest));
    }
    let [a, b, c, rest @ ..] = tokens else { return None };
    let named = |token: &Token| Some(token.among("janfebmaraprmayjunjulaugsepoctnovdec")? as i64 + 1);
    if a.text.len() == 4 && a.number.is_some() {
        return Some(([day(a.number?, b.number.or_else(|| named(b))?, c.number?); 2], rest));
    }
    // Without this, "Jun 5 21:58" would be in 2021.
    if rest.first().is_some_and(|next| next.before == b':' && c.text.len() == 2) {
        return None;
    }
    let year = if c.text.len() == 2 { 2000 + c.number? } else { c.number? };
    let days = match (a.number, b.number) {
        (Some(a), Some(month)) if b.before == b'.' => [day(year, month, a); 2],
        (Some(a), Some(b)) => [day(year, b, a), day(year, a, b)],
        (Some(a), None) => [day(year, named(b)?, a); 2],
        (None, b) => [day(year, named(a)?, b?); 2],
    };
    Some((days, rest))
}

fn day(year: i64, month: i64, day: i64) -> Option<i64> {
    const JULIAN_1970: i32 = 2_440_588;
    let month = Month::try_from(u8::try_from(month).ok()?).ok()?;
    let date = Date::from_calendar_date(year.try_into().ok()?, month, day.try_into().ok()?).ok()?;
    Some((date.to_julian_day() - JULIAN_1970).into())
}

/// Seconds since midnight, and the tokens after the time.
fn time_of_day<'a>(mut tokens: &'a [Token<'a>]) -> Option<(i64, &'a [Token<'a>])> {
    let Some(&first @ Token { number: Some(number), .. }) = tokens.first() else {
        return Some((0, tokens));
    };
    tokens = &tokens[1..];
    let mut next = |marks: &[u8]| {
        let token =
            *tokens.first().filter(|token| marks.contains(&token.before) && token.number.is_some())?;
        tokens = &tokens[1..];
        Some(token)
    };
    // ISO 8601's basic form runs the parts together: 215800.
    let is_packed = first.text.len() == 6;
    let minute = if is_packed { number / 100 % 100 } else { next(b":.")?.number? };
    let second =
        if is_packed { number % 100 } else { next(b":.").and_then(|token| token.number).unwrap_or(0) };
    let mut hour = if is_packed { number / 10_000 } else { number };
    let half_second = next(b".,").is_some_and(|fraction| fraction.text[0] >= b'5');
    if let Some(half) = tokens.first().filter(|token| token.is(&["am", "pm", "a", "p"]) && hour <= 12) {
        hour = hour % 12 + if half.is(&["pm", "p"]) { 12 } else { 0 };
        tokens = &tokens[if tokens.get(1).is_some_and(|token| token.is(&["m"])) { 2 } else { 1 }..];
    }
    let valid = minute < 60 && second <= 60 && (hour < 24 || (hour, minute, second) == (24, 0, 0));
    valid.then(|| (hour * HOUR + minute * MINUTE + second + i64::from(half_second), tokens))
}

/// Seconds east of UTC.
fn offset(tokens: &[Token]) -> Option<i64> {
    let is_utc = |token: &Token| token.is(&["z", "utc", "gmt"]);
    let tokens = match tokens {
        [word, rest @ ..] | [rest @ .., word] if is_utc(word) => rest,
        all => all,
    };
    let (hours, minutes) = match tokens {
        [] => return Some(0),
        [packed] if packed.text.len() == 4 => (packed.number? / 100, packed.number? % 100),
        [hours] => (hours.number?, 0),
        [hours, minutes] if minutes.before == b':' => (hours.number?, minutes.number?),
        _ => return None,
    };
    let east = (hours <= 14 && minutes < 60).then(|| hours * HOUR + minutes * MINUTE)?;
    match tokens[0].before {
        b'+' => Some(east),
        b'-' => Some(-east),
        _ => None,
    }
}
