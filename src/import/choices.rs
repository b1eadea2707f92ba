//! The answers that a question can offer.

use super::basis::Basis;
use super::cell::DecimalMark;
use super::draft::Uncovered;
use super::label::Unused;
use super::owners::Owner;
use super::stamp::{DAY, DateOrder, HOUR, MINUTE};
use super::summary::duration;
use crate::calc::{Direction, Metric};
use crate::text::number;

#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    /// A short word for a form's value or a command line.
    pub id: String,
    pub label: String,
    pub(super) answer: Answer,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    Table(String),
    /// By its address.
    TemplateTable(String),
    Parameter {
        name: String,
        value: String,
    },
    Dates(DateOrder),
    Decimal(DecimalMark),
    Zone(i64),
    Period(i64),
    /// `None` leaves the column out.
    Direction(Option<Direction>),
    Metric(Metric),
    /// `None` is a statistic of single requests.
    Basis(Option<Basis>),
    Owner(Owner),
    Gaps(Uncovered),
}

pub const DATES: [(&str, &str, Answer); 2] = [
    ("day-first", "Day first: 05/06 is 5 June", Answer::Dates(DateOrder::DayFirst)),
    ("month-first", "Month first: 05/06 is 6 May", Answer::Dates(DateOrder::MonthFirst)),
];
pub const DECIMALS: [(&str, &str, Answer); 2] = [
    ("point", "Point: 1,234 is over a thousand, and 1.234 is under 2", Answer::Decimal(DecimalMark::Point)),
    ("comma", "Comma: 1.234 is over a thousand, and 1,234 is under 2", Answer::Decimal(DecimalMark::Comma)),
];
pub const DIRECTIONS: [(&str, &str, Answer); 3] = [
    ("reads", "Reads", Answer::Direction(Some(Direction::Read))),
    ("writes", "Writes", Answer::Direction(Some(Direction::Write))),
    ("neither", "Neither: leave it out", Answer::Direction(None)),
];
pub const METRICS: [(&str, &str, Answer); 4] = [
    ("units", "Consumed units", Answer::Metric(Metric::Units)),
    ("requests", "Requests", Answer::Metric(Metric::Requests)),
    ("provisioned", "Provisioned capacity", Answer::Metric(Metric::Provisioned)),
    ("throttles", "Throttle events", Answer::Metric(Metric::Throttles)),
];
pub const BASES: [(&str, &str, Answer); 12] = [
    ("period", "The total of each period (Sum)", Answer::Basis(Some(Basis::Period))),
    ("second", "Per second", Answer::Basis(Some(Basis::Every(1)))),
    ("minute", "Per minute", Answer::Basis(Some(Basis::Every(MINUTE)))),
    ("2-minutes", "Per 2 minutes", Answer::Basis(Some(Basis::Every(2 * MINUTE)))),
    ("5-minutes", "Per 5 minutes", Answer::Basis(Some(Basis::Every(5 * MINUTE)))),
    ("10-minutes", "Per 10 minutes", Answer::Basis(Some(Basis::Every(10 * MINUTE)))),
    ("15-minutes", "Per 15 minutes", Answer::Basis(Some(Basis::Every(15 * MINUTE)))),
    ("30-minutes", "Per 30 minutes", Answer::Basis(Some(Basis::Every(30 * MINUTE)))),
    ("hour", "Per hour", Answer::Basis(Some(Basis::Every(HOUR)))),
    ("day", "Per day", Answer::Basis(Some(Basis::Every(DAY)))),
    ("running-total", "A running total, or counter", Answer::Basis(Some(Basis::RunningTotal))),
    ("request", "Per request (Average or Maximum)", Answer::Basis(None)),
];
pub const OF_REQUESTS: Unused = Unused::Statistic("Average or Maximum");

/// Offsets in use that are not whole hours, in minutes.
const ODD_ZONES: [i64; 13] = [-570, -210, -150, 210, 270, 330, 345, 390, 525, 570, 630, 765, 825];

pub fn choice(id: &str, label: &str, answer: Answer) -> Choice {
    Choice { id: id.to_owned(), label: label.to_owned(), answer }
}

pub fn fixed(choices: &[(&str, &str, Answer)]) -> Vec<Choice> {
    choices.iter().map(|(id, label, answer)| choice(id, label, answer.clone())).collect()
}

pub fn period(seconds: i64) -> Choice {
    choice(&seconds.to_string(), &duration(seconds), Answer::Period(seconds))
}

pub fn zones() -> Vec<Choice> {
    let zone = |minutes: i64| {
        let sign = if minutes < 0 { '-' } else { '+' };
        let id = format!("{sign}{}", number::clock(minutes.unsigned_abs() as usize));
        choice(&id, &if minutes == 0 { "UTC".to_owned() } else { format!("UTC{id}") }, Answer::Zone(minutes))
    };
    (-720..=840).filter(|minutes| minutes % 60 == 0 || ODD_ZONES.contains(minutes)).map(zone).collect()
}
