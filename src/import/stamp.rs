//! Dates and times as CloudWatch, Grafana and spreadsheets write them.

use time::{Date, Month, OffsetDateTime};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    DayFirst,
    MonthFirst,
}

/// One cell's time, with both readings of a date such as 05/06/2026.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stamp {
    /// Seconds since 1970 by each `Order`, or 0 where that order gives no date.
    seconds: [u32; 2],
    /// Whether the cell fixes its time zone.
    pub zoned: bool,
    pub line: u32,
}

impl Stamp {
    pub fn utc(seconds: i64) -> Self {
        Self { seconds: [seconds.try_into().unwrap_or(u32::MAX); 2], zoned: true, line: 0 }
    }

    pub fn seconds(self, order: Order) -> Option<i64> {
        Some(i64::from(self.seconds[order as usize])).filter(|&seconds| seconds > 0)
    }

    /// Whether the two are more than `most` seconds apart in every order that fits both.
    pub fn is_further(&self, other: &Self, most: u32) -> bool {
        let [a, b] = self.seconds;
        let [c, d] = other.seconds;
        let day_first = a > 0 && c > 0;
        let month_first = b > 0 && d > 0;
        (day_first || month_first)
            && !(day_first && a.abs_diff(c) <= most || month_first && b.abs_diff(d) <= most)
    }

    pub fn depends_on_order(self) -> bool {
        self.seconds[0] != self.seconds[1]
    }

    /// `days` allows a spreadsheet's count of days, which a value could be mistaken for.
    pub fn parse(text: &str, days: bool, line: u32) -> Option<Self> {
        if let Some((seconds @ 1.., zoned)) = cloudwatch(text.as_bytes()) {
            return Some(Self { seconds: [seconds; 2], zoned, line });
        }
        let (seconds, zoned) = match counted(text, days) {
            Some((seconds, zoned)) => ([Some(seconds); 2], zoned),
            None => written(text)?,
        };
        let seconds = seconds.map(|seconds| seconds.and_then(|seconds| seconds.try_into().ok()).unwrap_or(0));
        (seconds != [0; 2]).then_some(Self { seconds, zoned, line })
    }
}

pub const DAY: i64 = 86_400;

/// `2026-06-05`, `separator` and `21:58`, from minutes since 1970.
pub fn text(minute: i64, separator: char) -> String {
    let at = OffsetDateTime::from_unix_timestamp(minute * 60).unwrap_or(OffsetDateTime::UNIX_EPOCH);
    let clock = crate::text::number::clock(minute.rem_euclid(DAY / 60) as usize);
    format!("{}-{:02}-{:02}{separator}{clock}", at.year(), at.month() as u8, at.day())
}

/// `2026/06/05 21:58:00` or `2026-06-05T21:58:00+00:00`: the longest files, without the cost of tokens.
fn cloudwatch(bytes: &[u8]) -> Option<(u32, bool)> {
    let [
        _,
        _,
        _,
        _,
        b'-' | b'/',
        _,
        _,
        b'-' | b'/',
        _,
        _,
        b' ' | b'T',
        _,
        _,
        b':',
        _,
        _,
        b':',
        b'0',
        b'0',
        zone @ ..,
    ] = bytes
    else {
        return None;
    };
    let pair = |at: usize| match (bytes[at], bytes[at + 1]) {
        (tens @ b'0'..=b'9', ones @ b'0'..=b'9') => Some(((tens - b'0') * 10 + (ones - b'0')) as i64),
        _ => None,
    };
    let (hour @ 0..24, minute @ 0..60, b"" | b"Z" | b"+00:00") = (pair(11)?, pair(14)?, zone) else {
        return None;
    };
    let seconds = day(pair(0)? * 100 + pair(2)?, pair(5)?, pair(8)?)? * DAY + hour * 3600 + minute * 60;
    Some((seconds.try_into().ok()?, !zone.is_empty()))
}

/// Epoch seconds, or their thousandths and so on, from 2001 to 2096.
fn counted(text: &str, days: bool) -> Option<(i64, bool)> {
    if !text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.' || byte == b',') {
        return None;
    }
    let count: f64 = text.replace(',', ".").parse().ok()?;
    if days && (36_526.0..73_000.0).contains(&count) {
        // Spreadsheets count days from 1899-12-30.
        return Some((((count - 25_569.0) * DAY as f64).round() as i64, false));
    }
    let seconds =
        [1.0, 1e3, 1e6, 1e9].into_iter().map(|unit| count / unit).find(|at| (1e9..4e9).contains(at));
    Some((seconds?.round() as i64, true))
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
        self.number.is_none() && words.iter().any(|word| self.text.eq_ignore_ascii_case(word.as_bytes()))
    }

    /// The position of the name that the token begins with, among names of three letters.
    fn among(&self, names: &str) -> Option<usize> {
        let start = self.text.get(..3).filter(|_| self.number.is_none())?;
        names.as_bytes().chunks(3).position(|name| name.eq_ignore_ascii_case(start))
    }

    fn is_filler(&self) -> bool {
        self.is(&["t", "at", "st", "nd", "rd", "th", "of"]) || self.among("montuewedthufrisatsun").is_some()
    }
}

fn written(text: &str) -> Option<([Option<i64>; 2], bool)> {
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
    Some((days.map(|days| Some(days? * DAY + time - offset.unwrap_or(0))), offset.is_some()))
}

/// Days since 1970 by each `Order`, and the tokens after the date.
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
    let Some(&first @ Token { number: Some(mut hour), .. }) = tokens.first() else {
        return Some((0, tokens));
    };
    tokens = &tokens[1..];
    let mut next = |marks: &[u8]| {
        let token =
            *tokens.first().filter(|token| marks.contains(&token.before) && token.number.is_some())?;
        tokens = &tokens[1..];
        Some(token)
    };
    let (minute, second);
    if first.text.len() == 6 {
        second = hour % 100;
        minute = hour / 100 % 100;
        hour = hour / 10_000;
    } else {
        minute = next(b":.")?.number?;
        second = next(b":.").and_then(|token| token.number).unwrap_or(0);
    }
    let half_second = next(b".,").is_some_and(|fraction| fraction.text[0] >= b'5');
    if let Some(half) = tokens.first().filter(|token| token.is(&["am", "pm", "a", "p"]) && hour <= 12) {
        hour = hour % 12 + if half.is(&["pm", "p"]) { 12 } else { 0 };
        tokens = &tokens[if tokens.get(1).is_some_and(|token| token.is(&["m"])) { 2 } else { 1 }..];
    }
    let valid = minute < 60 && second <= 60 && (hour < 24 || (hour, minute, second) == (24, 0, 0));
    valid.then(|| (hour * 3600 + minute * 60 + second + i64::from(half_second), tokens))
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
    let sign = [(b'+', 1), (b'-', -1)].into_iter().find(|sign| sign.0 == tokens[0].before)?.1;
    (hours <= 14 && minutes < 60).then(|| sign * (hours * 3600 + minutes * 60))
}
