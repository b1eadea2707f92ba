//! Figures as the page shows them. Rounding happens here and nowhere else.

use crate::calc::{Bytes, MINUTES_PER_HOUR, Money, Percent};

/// `1,234.50`, with exactly that many decimals.
pub fn fixed(value: f64, decimals: usize) -> String {
    // Half a cent goes up, as on a bill; `format!` alone would round it to even.
    let scale = 10f64.powi(decimals as i32);
    let scaled = (value.abs() * scale * (1.0 + f64::EPSILON)).round();
    let digits = format!("{scaled:0>width$}", width = decimals + 1);
    let whole = digits.len() - decimals;
    let mut text = String::from(if value < 0.0 && scaled > 0.0 { "-" } else { "" });
    for (position, digit) in digits.chars().enumerate() {
        if position == whole {
            text.push('.');
        } else if position > 0 && position < whole && (whole - position).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// With at most that many decimals.
pub fn trimmed(value: f64, decimals: usize) -> String {
    let text = fixed(value, decimals);
    if decimals == 0 { text } else { text.trim_end_matches('0').trim_end_matches('.').to_owned() }
}

/// `5,000`, `82.5`, `0.0039`: two decimals, or more to keep two digits of a small number.
pub fn number(value: f64) -> String {
    trimmed(value, decimals_for(value).max(2))
}

fn decimals_for(value: f64) -> usize {
    (0..12).find(|&decimals| value.abs() * 10f64.powi(decimals as i32) >= 10.0).unwrap_or(12)
}

/// `950`, `1.5k`, `12M`: for axes.
pub fn compact(value: f64) -> String {
    let suffixes = [(1e15, "P"), (1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k")];
    match suffixes.into_iter().find(|(size, _)| value.abs() >= *size) {
        Some((size, suffix)) => trimmed(value / size, 2) + suffix,
        None => number(value),
    }
}

/// `$1,416.66`. An amount under half a cent keeps two digits, so that it does not look free.
pub fn money(amount: Money) -> String {
    let tiny = amount.0.abs() < 0.005 && amount.0.abs() >= 1e-9;
    dollars(if tiny { number(amount.0) } else { fixed(amount.0, 2) })
}

/// `$721` in a sentence, but `$52.29` where the cents matter.
pub fn round_money(amount: Money) -> String {
    if amount.0.abs() >= 100.0 { dollars(fixed(amount.0, 0)) } else { money(amount) }
}

/// A unit price in full: `$0.00013`.
pub fn price(amount: Money) -> String {
    let text = trimmed(amount.0, 10);
    if text.len() > fixed(amount.0, 2).len() { dollars(text) } else { money(amount) }
}

fn dollars(digits: String) -> String {
    match digits.strip_prefix('-') {
        Some(digits) => format!("-${digits}"),
        None => format!("${digits}"),
    }
}

/// `28.9%`, `0.99%`. A share above zero never shows as 0%.
pub fn percent(Percent(value): Percent) -> String {
    if value > 0.0 && value < 0.001 {
        return "under 0.001%".to_owned();
    }
    trimmed(value, decimals_for(value).max(1)) + "%"
}

/// `49%`. Near none and near all, it keeps its decimals.
pub fn whole_percent(Percent(value): Percent) -> String {
    percent(Percent(if (1.0..99.0).contains(&value) { value.round() } else { value }))
}

/// The largest unit that a size fills, and its name.
fn size_unit(size: Bytes) -> (Bytes, &'static str) {
    let units = [(Bytes::TB, "TB"), (Bytes::GB, "GB"), (Bytes::MB, "MB"), (Bytes::KB, "KB")];
    units.into_iter().find(|(unit, _)| size >= *unit).unwrap_or((Bytes(1.0), "B"))
}

/// `512 B`, `1.5 KB`. A size just past a whole KB is shown in bytes, since it costs a step more.
pub fn size(size: Bytes) -> String {
    let (unit, name) = size_unit(size);
    let count = size.0 / unit.0;
    if unit == Bytes::KB && count.fract() != 0.0 && !number(count).contains('.') {
        return format!("{} B", number(size.0));
    }
    format!("{} {name}", number(count))
}

/// `1 minute`, `5 minutes`.
pub fn counted(count: f64, noun: &str) -> String {
    format!("{} {noun}{}", number(count), if count == 1.0 { "" } else { "s" })
}

/// `09:05`, from minutes after midnight.
pub fn clock(minute: usize) -> String {
    format!("{:02}:{:02}", minute / MINUTES_PER_HOUR % 24, minute % MINUTES_PER_HOUR)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_read_as_people_write_them() {
        assert_eq!(money(Money(1231.875)), "$1,231.88");
        assert_eq!(money(Money(0.0)), "$0.00");
        assert_eq!(money(Money(0.000_38)), "$0.00038");
        assert_eq!(round_money(Money(721.39)), "$721");
        assert_eq!(price(Money(0.000_174_93)), "$0.00017493");
        assert_eq!(price(Money(0.1)), "$0.10");
        assert_eq!(number(1_000_000.0), "1,000,000");
        assert_eq!(number(0.003_86), "0.0039");
        assert_eq!(number(-0.0), "0");
        assert_eq!(compact(1500.0), "1.5k");
        assert_eq!(percent(Percent(28.888)), "28.9%");
        assert_eq!(percent(Percent(0.987)), "0.99%");
        assert_eq!(size(Bytes(1536.0)), "1.5 KB");
        assert_eq!(size(Bytes(1025.0)), "1,025 B");
    }
}
