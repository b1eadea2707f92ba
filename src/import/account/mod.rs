//! A whole account's tables: from the file that the script writes, or from many tables' own outputs.
//! See `docs/account-file.md`.
//!
//! Either gives a list of [`Entry`]. A table's minutes are parsed only when it is opened.

mod example;
mod faults;
mod file_name;
mod line;
mod made_up;
mod numbers;
mod outputs;
mod runs;
mod series;
mod settings;
mod stream;
mod table;
mod unpack;

use std::fmt;

use crate::calc::{Direction, Region};
pub use example::example;
pub use faults::AccountError;
pub use outputs::from_outputs;
pub(super) use series::{metric_name, statistic};
pub use stream::{Stream, recognises};
pub use table::TableEntry;

/// A table may come more than once, as a `Table` or an `Unread`. Its Region and its name tell it from the others.
#[derive(Clone, Debug)]
pub enum Entry {
    Table(TableEntry),
    Unread(Unread),
    LeftOver(LeftOver),
}

/// Something that the totals must leave out: a table, or with no `table` a list, a Region or a part of a file.
#[derive(Clone, Debug, PartialEq)]
pub struct Unread {
    pub table: Option<String>,
    /// Its code, such as `us-east-1`.
    pub region: Option<String>,
    /// Plain sentences that say what to do.
    pub why: String,
}

impl fmt::Display for Unread {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match (&self.table, &self.region) {
            (Some(table), Some(region)) => write!(out, "{table} in {region}: {}", self.why),
            (Some(subject), None) | (None, Some(subject)) => write!(out, "{subject}: {}", self.why),
            (None, None) => out.write_str(&self.why),
        }
    }
}

/// The auto scaling of a table or GSI that is gone, or is on-demand.
#[derive(Clone, Debug, PartialEq)]
pub struct LeftOver {
    pub region: &'static Region,
    pub table: String,
    pub index: Option<String>,
    pub targets: Vec<Direction>,
    pub policies: usize,
}
