//! A number in a cell. Unlike a typed number, it takes its decimal mark from the rest of its file.

use super::basis;
use crate::calc::is_valid_name;
use crate::text::input;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DecimalMark {
    Point,
    Comma,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cell {
    Blank,
    /// With the decimal mark that its spelling proves, if any.
    Number(f64, Option<DecimalMark>),
    /// Such as `1,234`: this value if the mark is the decimal mark, or else 1,000 times it.
    Doubtful(f64, DecimalMark),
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
    punctuated(digits, if suffix.is_empty() { 1.0 } else { read_suffix(suffix)?.multiplier })
}

/// `6000` or `82.5`, which nearly every cell is. Up to 15 digits, one division is exact.
fn simple(bytes: &[u8]) -> Option<Cell> {
    let mut digits = 0.0;
    let mut scale = 0.0;
    for &byte in bytes {
        match byte {
            b'0'..=b'9' => {
                digits = digits * 10.0 + f64::from(byte - b'0');
                scale *= 10.0;
            }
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
        Cell::Number(digits / scale, Some(DecimalMark::Point))
    })
}

/// The seconds that a cell such as `20 req/s` says it counts.
pub fn per(text: &str) -> Option<i64> {
    let last_digit = text.bytes().rposition(|byte| byte.is_ascii_digit())?;
    read_suffix(&text[last_digit + 1..])?.per
}

/// What follows the digits, such as `K ops/s`.
struct Suffix {
    multiplier: f64,
    /// Seconds.
    per: Option<i64>,
}

fn read_suffix(suffix: &str) -> Option<Suffix> {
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
    SUFFIXES.iter().find(|(known, _)| *known == short_form).map(|&(_, multiplier)| Suffix { multiplier, per })
}

/// Text that stands where a number should: a spreadsheet's error, or a figure with a unit that is not known.
pub fn is_spoilt_number(text: &str) -> bool {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.' || c == ',');
    let is_name = rest.len() > 4 && is_valid_name(text);
    text.starts_with('#') || rest.len() < text.len() && !is_name
}

/// A number that may have a decimal mark, grouping and an exponent.
fn punctuated(text: &str, multiplier: f64) -> Option<Cell> {
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let (digits, exponent) = text.split_at(text.find(['e', 'E']).unwrap_or(text.len()));
    let last_sign = digits.chars().rfind(|sign| ['.', ','].contains(sign));
    // A sign that comes twice groups thousands, so the other one is the decimal mark.
    let is_grouping = last_sign.is_some_and(|sign| digits.matches(sign).count() > 1);
    let mark = last_sign
        .map(|sign| if (sign == '.') != is_grouping { DecimalMark::Point } else { DecimalMark::Comma });
    let (whole, fraction) = digits.rsplit_once(['.', ',']).filter(|_| !is_grouping).unwrap_or((digits, ""));
    let mut plain =
        if is_digits(whole) { whole.to_owned() } else { input::ungrouped(whole, &input::GROUPS)? };
    plain.extend([".", fraction, exponent]);
    let value = plain.parse::<f64>().ok()? * multiplier;
    let could_be_grouping = (1..=3).contains(&whole.len()) && !whole.starts_with('0') && fraction.len() == 3;
    (is_digits(fraction) && value.is_finite()).then_some(match mark {
        Some(mark) if could_be_grouping && exponent.is_empty() => Cell::Doubtful(value, mark),
        mark => Cell::Number(value, mark),
    })
}
