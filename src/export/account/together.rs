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

/// Whether this row or another replica is to change capacity. Replicas share their mode and their capacity for writes.
pub fn changes_capacity(statement: &Statement, row: &Row) -> bool {
    match row.table.replicas() {
        [] => has(row, Change::Capacity, Status::Chosen),
        _ => in_any_replica(statement, row, Change::Capacity, Status::Chosen),
    }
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
    in_any_replica(statement, row, Change::RemoveScaling, Status::LeftOut)
}

fn in_any_replica(statement: &Statement, row: &Row, change: Change, status: Status) -> bool {
    let (_, regions) = whole_table(row);
    regions.iter().any(|region| rows_in(statement, row, region).any(|other| has(other, change, status)))
}
