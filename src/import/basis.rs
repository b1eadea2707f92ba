//! What span of time a column's values count, where its header is sure to say.
//!
//! The word "sum" is not enough. Prometheus and Datadog sum over hosts, an exporter over a period of
//! its own, and a pivot table over anything.

use super::stamp::{DAY, HOUR, MINUTE};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    /// So many in this number of seconds, however far apart the rows are.
    Every(i64),
    /// The total of its period: CloudWatch's `Sum`.
    Period,
    /// A counter that only rises, until it starts again from zero.
    RunningTotal,
}

const TIME_UNITS: [(&str, i64); 4] = [
    ("s sec secs second seconds", 1),
    ("m min mins minute minutes", MINUTE),
    ("h hr hour hours", HOUR),
    ("d day days", DAY),
];

/// Beside "sum", each of these says that it is not that of a row's own period.
const OTHER_SUMS: [&str; 8] =
    ["cumulative", "running", "rolling", "moving", "hourly", "daily", "weekly", "rate"];

/// The seconds in `h`, `5m` or `10 minutes`.
pub fn seconds(span: &str) -> Option<i64> {
    let unit = span.trim_start_matches(|c: char| c.is_ascii_digit());
    let count = match &span[..span.len() - unit.len()] {
        "" => 1,
        digits => digits.parse::<u16>().ok().filter(|&count| count > 0)?,
    };
    let (_, each) = TIME_UNITS.iter().find(|(names, _)| names.split(' ').any(|name| name == unit.trim()))?;
    Some(i64::from(count) * each)
}

/// Whether the header is a Prometheus or Datadog query, whose words are not CloudWatch's statistics.
pub fn is_query(label: &str) -> bool {
    let label = label.to_ascii_lowercase();
    ["rate(", "increase(", "aws.dynamodb."].iter().any(|sign| label.contains(sign))
}

/// Whether it is a Prometheus exporter's metric, whose sums are over a period that it does not state.
pub fn is_from_exporter(lower_case: &str) -> bool {
    lower_case.contains("aws_dynamodb_")
}

/// `words` are the header's, in lower case, without its dimensions.
pub fn stated(label: &str, words: &str) -> Option<Basis> {
    let text = without_braces(&label.to_ascii_lowercase());
    if text.contains('*') {
        return None;
    }
    if is_query(&text) {
        let has_arithmetic = text.contains(['/', '+']) || text.contains(" - ");
        return datadog(&text).or_else(|| prometheus(&text)).filter(|_| !has_arithmetic);
    }
    let words: Vec<&str> = words.split_whitespace().collect();
    if words.iter().any(|word| ["rps", "qps"].contains(word)) {
        return Some(Basis::Every(1));
    }
    // Metric math's `m1/PERIOD(m1)` also reads as "per period", and is the opposite.
    if text.contains("per period") {
        return Some(Basis::Period);
    }
    match words.iter().position(|&word| word == "per") {
        Some(at) => {
            let span = |count: usize| seconds(&words.get(at + 1..=at + count)?.concat());
            span(1).or_else(|| span(2)).map(Basis::Every)
        }
        None if is_from_exporter(&text) => None,
        None if words.iter().any(|word| OTHER_SUMS.contains(word)) => None,
        None => is_cloudwatch_sum(&text).then_some(Basis::Period),
    }
}

/// Dimensions hold names, which can be anything.
pub fn without_braces(text: &str) -> String {
    let mut parts = text.split('{');
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |all, part| all + part.split_once('}').map_or("", |(_, after)| after))
}

/// The statistic follows the metric's name or comes before the period. Or it stands in brackets, as the manual shows.
fn is_cloudwatch_sum(text: &str) -> bool {
    let after_name = ["capacityunits", "throttleevents"].iter().find_map(|name| text.split_once(name));
    let follows_name =
        after_name.is_some_and(|(_, after)| after.split([' ', '_', '.', ':']).any(|word| word == "sum"));
    let has_period = text.rsplit_once(" sum ").is_some_and(|(_, period)| period.parse::<u32>().is_ok());
    follows_name || has_period || text.contains("(sum)")
}

/// Datadog keeps consumed units as a rate, unless a function turns them into something else.
fn datadog(text: &str) -> Option<Basis> {
    let is_plain = !text.replace(".as_rate()", "").contains('(');
    let is_consumed =
        ["sum", "avg"].iter().any(|join| text.contains(&format!("{join}:aws.dynamodb.consumed_")));
    (is_plain && is_consumed).then_some(Basis::Every(1))
}

/// `rate` is a second's worth, and `increase` its window's. A `sum` round either only joins hosts.
fn prometheus(text: &str) -> Option<Basis> {
    // An exporter's metrics are not counters, and a histogram's count is not of its units.
    if is_from_exporter(text) || ["_count[", "_bucket["].iter().any(|sign| text.contains(sign)) {
        return None;
    }
    let before_brackets = text.rsplit_once('(')?.0.split('(');
    let mut functions = before_brackets
        .filter_map(|before| before.trim_end().rsplit([' ', ')']).next())
        .filter(|function| !["", "sum", "by", "without"].contains(function));
    match (functions.next()?, functions.next()) {
        ("rate" | "irate", None) => Some(Basis::Every(1)),
        ("increase", None) => seconds(text.split_once('[')?.1.split_once(']')?.0).map(Basis::Every),
        _ => None,
    }
}
