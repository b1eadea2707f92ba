//! The figures in the grid of access patterns and indexes. Each is a figure, and a note under it.

use super::number::{counted, number, round_money, whole_percent};
use super::{capacity, unit};
use crate::calc::{Access, Direction, IndexUse, Money, Operation, Scenario, Shares};

pub fn each_request(scenario: &Scenario, operation: &Operation) -> [String; 2] {
    let indexes = &scenario.table.indexes;
    let working = operation.working(indexes);
    let in_indexes = || indexes.iter().map(|index| operation.index_write_units(index).0).sum::<f64>();
    let note = match working.access {
        Access::EventualRead => "eventually consistent".to_owned(),
        Access::StrongRead => "strongly consistent".to_owned(),
        Access::Write | Access::TransactionalWrite if !indexes.is_empty() => {
            format!("+ {} in indexes", number(in_indexes()))
        }
        Access::TransactionalRead | Access::TransactionalWrite => "transactional".to_owned(),
        Access::Write => String::new(),
    };
    [counted(working.units.0, operation.direction().pick("read unit", "write unit")) + " each", note]
}

pub fn at_peak(index: Option<IndexUse>) -> [String; 2] {
    let Some(IndexUse { peak, .. }) = index else {
        return ["Not known".to_owned(), "part of the table's".to_owned()];
    };
    [
        capacity(peak.write, Direction::Write),
        format!("and {} {} at peak", number(peak.read), unit(Direction::Read)),
    ]
}

pub fn share(shares: &Shares, cost: Money) -> [String; 2] {
    [whole_percent(shares.share(cost)), format!("{} a month", round_money(cost))]
}

/// What the shares are of.
pub fn whole(shares: &Shares) -> String {
    format!(
        "Shares are of the {} a month that all requests would cost on-demand. No other mode has a price for each request.",
        round_money(shares.total)
    )
}
