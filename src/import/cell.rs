//! A number in a cell. Unlike a typed number, it takes its decimal mark from the rest of its file.

use super::basis;
use crate::calc::is_valid_name;
use crate::text::input;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Point,
    Comma,
}

impl Mark {
    fn other(self) -> Self {
        if self == Self::Point { Self::Comma } else { Self::Point }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cell {
    Blank,
    /// With the decimal mark that its spelling proves, if any.
    Number(f64, Option<Mark>),
    /// Such as `1,234`: this value if the mark is the decimal mark, or else 1,000 times it.
    Doubtful(f64, Mark),
}

const BLANKS: [&str; 10] = ["null", "nan", "n/a", "#n/a", "na", "none", "undefined", "no data", "-", "–"];

/// Grafana's and spreadsheets' short forms. A small `m` could be thousandths, so it is not here.
const SUFFIXES: [(&str, f64); 8] =
    [("", 1.0), ("K", 1e3), ("k", 1e3), ("M", 1e6), ("Mil", 1e6), ("B", 1e9), ("Bil", 1e9), ("G", 1e9)];
/// What a cell may say that it counts. Bytes and milliseconds are not traffic.
const NOUNS: &str = "requests reads writes units events reqs req ops op io rd wr rcu wcu c";
const PER_SECOND: [&str; 5] = ["reqps", "iops", "rps", "wps", "qps"];

/// `None` for text, and for a number below zero.
pub fn parse(text: &str) -> Option<Cell> {
    if text.is_empty() {
        return Some(Cell::Blank);
    }
    if let Some(cell) = simple(text.as_bytes()) {
        return Some(cell);
    }
    let text = text.strip_prefix('+').unwrap_or(text);
    let Some(last_digit) = text.bytes().rposition(|byte| byte.is_ascii_digit()) else {
        return BLANKS.iter().any(|blank| text.eq_ignore_ascii_case(blank)).then_some(Cell::Blank);
    };
    let (digits, suffix) = text.split_at(last_digit + 1);
    let (digits, exponent) = digits.split_at(digits.find(['e', 'E']).unwrap_or(digits.len()));
    let (mut plain, mark, doubtful) = plain_digits(digits)?;
    plain.push_str(exponent);
    let value = plain.parse::<f64>().ok()? * if suffix.is_empty() { 1.0 } else { read_suffix(suffix)?.0 };
    value.is_finite().then_some(match mark {
        Some(mark) if doubtful && exponent.is_empty() => Cell::Doubtful(value, mark),
        mark => Cell::Number(value, mark),
    })
}

/// `6000` or `82.5`, which nearly every cell is. Up to 15 digits, one division is exact.
fn simple(bytes: &[u8]) -> Option<Cell> {
    let mut digits = 0.0;
    let mut scale = 0.0;
    for &byte in bytes {
        match byte {
            b'0'..=b'9' => (digits, scale) = (digits * 10.0 + f64::from(byte - b'0'), scale * 10.0),
            b'.' if scale == 0.0 => scale = 1.0,
            _ => return None,
        }
    }
    if bytes.len() > 15 || scale == 1.0 || scale == 1000.0 {
        return None;
    }
    Some(if scale == 0.0 {
        Cell::Number(digits, None)
    } else {
        Cell::Number(digits / scale, Some(Mark::Point))
    })
}

/// The seconds that a cell such as `20 req/s` says it counts.
pub fn per(text: &str) -> Option<i64> {
    let last_digit = text.bytes().rposition(|byte| byte.is_ascii_digit())?;
    read_suffix(&text[last_digit + 1..])?.1
}

/// The multiplier and the seconds in `K ops/s`.
fn read_suffix(suffix: &str) -> Option<(f64, Option<i64>)> {
    fn without(text: &str, mut endings: impl Iterator<Item = &'static str>) -> Option<&str> {
        let text = text.trim_end();
        let ending = endings.find(|ending| text.to_ascii_lowercase().ends_with(ending))?;
        Some(&text[..text.len() - ending.len()])
    }
    let (rest, per) = match (without(suffix, PER_SECOND.into_iter()), suffix.split_once('/')) {
        (Some(rest), _) => (rest, Some(1)),
        // `1 B/s` is bytes, not billions.
        (None, Some((rest, _))) if rest.ends_with('B') => return None,
        (None, Some((rest, span))) => (rest, Some(basis::seconds(&span.to_ascii_lowercase())?)),
        (None, None) => (suffix, None),
    };
    let short_form = without(rest, NOUNS.split(' ')).unwrap_or(rest).trim();
    Some((SUFFIXES.iter().find(|known| known.0 == short_form)?.1, per))
}

/// Text that stands where a number should: a spreadsheet's error, or a figure with a unit that is not known.
pub fn is_spoilt_number(text: &str) -> bool {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.' || c == ',');
    let is_name = rest.len() > 4 && is_valid_name(text);
    text.starts_with('#') || rest.len() < text.len() && !is_name
}

/// The digits as Rust reads them, the decimal mark, and whether that mark could be grouping instead.
fn plain_digits(digits: &str) -> Option<(String, Option<Mark>, bool)> {
    let (whole, fraction, mark) = match digits.rfind(['.', ',']) {
        None => (digits, "", None),
        Some(at) => {
            let whole = &digits[..at];
            let sign = digits.as_bytes()[at];
            let mark = if sign == b'.' { Mark::Point } else { Mark::Comma };
            let groups = whole.as_bytes().contains(&sign);
            if groups { (digits, "", Some(mark.other())) } else { (whole, &digits[at + 1..], Some(mark)) }
        }
    };
    let doubtful = (1..=3).contains(&whole.len()) && !whole.starts_with('0') && fraction.len() == 3;
    let is_plain = whole.bytes().all(|byte| byte.is_ascii_digit());
    let mut plain = if is_plain { whole.to_owned() } else { input::ungrouped(whole, &input::GROUPS)? };
    if !fraction.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    plain.extend([".", fraction]);
    Some((plain, mark, doubtful))
}
