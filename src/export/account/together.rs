//! Changes whose code would reach past their own row: to another replica, or to scaling that the user chose to keep.

use std::collections::BTreeSet;

use crate::calc::TableClass;
use crate::calc::account::{Change, Finding, Row, Statement, Status};
use crate::text::all_of;

pub fn chosen_class(row: &Row) -> Option<TableClass> {
    row.chosen().find_map(|action| match action.finding {
        Finding::Class(to) => Some(to),
        _ => None,
    })
}

pub fn replica_regions(row: &Row) -> Vec<String> {
    row.table.replicas().iter().map(|region| region.code.clone()).collect()
}

/// The same for each replica of one table: its name, and all its Regions.
pub fn whole_table(row: &Row) -> (String, BTreeSet<String>) {
    let regions = replica_regions(row).into_iter().chain([row.table.region.code.clone()]);
    (row.table.name.clone(), regions.collect())
}

fn has(row: &Row, change: Change, status: Status) -> bool {
    row.actions.iter().any(|action| action.status == status && action.finding.change() == Some(change))
}

/// The rows of this table in a Region: its own, and those of its left-over scaling.
fn rows_in<'a>(statement: &'a Statement, row: &'a Row, region: &'a str) -> impl Iterator<Item = &'a Row> {
    statement
        .rows
        .iter()
        .filter(move |other| other.table.name == row.table.name && other.table.region.code == region)
}

/// Why this replica's change of capacity can have no code. Replicas share their mode and their capacity for writes.
pub fn against_capacity(statement: &Statement, row: &Row) -> Option<String> {
    let is_left_out = |other: &Row| has(other, Change::Capacity, Status::LeftOut);
    let mut regions = replica_regions(row);
    regions.retain(|region| rows_in(statement, row, region).any(is_left_out));
    (!regions.is_empty()).then(|| {
        format!(
            "It would reach {} too, where you left the change out. Choose both, or neither.",
            all_of(&regions)
        )
    })
}

/// Why this replica's change of class can have no code.
pub fn against_class(statement: &Statement, row: &Row) -> Option<String> {
    let mut others = replica_regions(row);
    others.retain(|region| {
        !rows_in(statement, row, region).any(|other| chosen_class(other) == chosen_class(row))
    });
    (!others.is_empty())
        .then(|| format!("DynamoDB may pass it on to {}, where it is not chosen.", all_of(&others)))
}

/// Whether the user left out the removal of any scaling that this table has left over.
pub fn keeps_left_overs(statement: &Statement, row: &Row) -> bool {
    let (_, regions) = whole_table(row);
    regions.iter().any(|region| {
        rows_in(statement, row, region).any(|other| has(other, Change::RemoveScaling, Status::LeftOut))
    })
}
