//! The answers that a question can offer.

use super::basis::Basis;
use super::cell::Mark;
use super::draft::Uncovered;
use super::label::Unused;
use super::owners::Owner;
use super::stamp::{DAY, Order};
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
    Dates(Order),
    Decimal(Mark),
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
    ("day-first", "Day first: 05/06 is 5 June", Answer::Dates(Order::DayFirst)),
    ("month-first", "Month first: 05/06 is 6 May", Answer::Dates(Order::MonthFirst)),
];
pub const DECIMALS: [(&str, &str, Answer); 2] = [
    ("point", "Point: 1,234 is over a thousand, and 1.234 is under 2", Answer::Decimal(Mark::Point)),
    ("comma", "Comma: 1.234 is over a thousand, and 1,234 is under 2", Answer::Decimal(Mark::Comma)),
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
pub const BASES: [(&str, &str, Option<Basis>); 12] = [
    ("period", "The total of each period (Sum)", Some(Basis::Period)),
    ("second", "Per second", Some(Basis::Every(1))),
    ("minute", "Per minute", Some(Basis::Every(60))),
    ("2-minutes", "Per 2 minutes", Some(Basis::Every(120))),
    ("5-minutes", "Per 5 minutes", Some(Basis::Every(300))),
    ("10-minutes", "Per 10 minutes", Some(Basis::Every(600))),
    ("15-minutes", "Per 15 minutes", Some(Basis::Every(900))),
    ("30-minutes", "Per 30 minutes", Some(Basis::Every(1800))),
    ("hour", "Per hour", Some(Basis::Every(3600))),
    ("day", "Per day", Some(Basis::Every(DAY))),
    ("running-total", "A running total, or counter", Some(Basis::RunningTotal)),
    ("request", "Per request (Average or Maximum)", None),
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

pub fn zones() -> Vec<Choice> {
    let zone = |minutes: i64| {
        let id = format!(
            "{}{}",
            if minutes < 0 { '-' } else { '+' },
            number::clock(minutes.unsigned_abs() as usize)
        );
        choice(&id, &if minutes == 0 { "UTC".to_owned() } else { format!("UTC{id}") }, Answer::Zone(minutes))
    };
    (-720..=840).filter(|minutes| minutes % 60 == 0 || ODD_ZONES.contains(minutes)).map(zone).collect()
}
