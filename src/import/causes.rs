//! The names of CloudWatch's metrics that count throttle events by cause (DG/metrics-dimensions).

use crate::calc::{Direction, ThrottleLimit};

pub fn metric_name(direction: Direction, limit: ThrottleLimit) -> String {
    let cause = match limit {
        ThrottleLimit::KeyRange => "KeyRangeThroughput",
        ThrottleLimit::Provisioned => "ProvisionedThroughput",
        ThrottleLimit::Account => "AccountLimit",
        ThrottleLimit::OnDemandMaximum => "MaxOnDemandThroughput",
    };
    format!("{}{cause}ThrottleEvents", direction.pick("Read", "Write"))
}

pub fn all() -> impl Iterator<Item = (Direction, ThrottleLimit)> {
    ThrottleLimit::ALL.into_iter().flat_map(|limit| Direction::BOTH.map(|direction| (direction, limit)))
}

/// Other tools change a name's letter case, and put spaces or underscores in it.
fn letters(text: &str) -> String {
    text.chars().filter(char::is_ascii_alphabetic).map(|letter| letter.to_ascii_lowercase()).collect()
}

/// The metric whose name is somewhere in a header.
pub fn named_in(header: &str) -> Option<(Direction, ThrottleLimit)> {
    let header = letters(header);
    all().find(|&(direction, limit)| header.contains(&letters(&metric_name(direction, limit))))
}

pub fn is_metric_name(term: &str) -> bool {
    named_in(term).is_some_and(|(direction, limit)| letters(term) == letters(&metric_name(direction, limit)))
}
