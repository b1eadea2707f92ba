//! Which tables an account's files hold, and finding some of them again.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use super::source::{Pacing, Source, SourceFile};
use crate::calc::limits::ACCOUNT_TABLES;
use crate::import::account::{AccountError, Entry, TableEntry};

/// A table, by its Region's code and its name.
pub type TableName = (String, String);

/// How many times each table is in the source. Its last time is the one that counts.
#[derive(Clone, Default)]
pub struct Census(BTreeMap<TableName, usize>);

fn name_of(table: &TableEntry) -> TableName {
    (table.region.code.clone(), table.name.clone())
}

impl Census {
    /// It parses no table, so too many are refused before any time goes into them.
    pub async fn of(
        source: &Source<impl SourceFile>,
        pace: &impl Pacing,
        is_wanted: &dyn Fn() -> bool,
    ) -> Result<Self, String> {
        let mut repeats = BTreeMap::new();
        let mut first_fault = None;
        let visit = async |entry: Entry| {
            match entry {
                Entry::Table(table) => *repeats.entry(name_of(&table)).or_default() += 1,
                Entry::Unread(unread) => _ = first_fault.get_or_insert(unread.why),
                Entry::LeftOver(_) => {}
            }
            if is_wanted() && repeats.len() <= ACCOUNT_TABLES {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        };
        source.read(pace, visit).await?;
        match repeats.len() {
            0 => Err(format!(
                "No table could be read. {}",
                first_fault.unwrap_or("The files have none.".to_owned())
            )),
            1..=ACCOUNT_TABLES => Ok(Self(repeats)),
            _ => Err(AccountError::TooManyTables.to_string()),
        }
    }

    /// A table that comes twice counts twice, since it is analysed twice.
    pub fn total(&self) -> usize {
        self.0.values().sum()
    }

    /// Reads the source again, and gives `visit` each of these tables.
    pub async fn revisit(
        self,
        source: &Source<impl SourceFile>,
        wanted: &[TableName],
        pace: &impl Pacing,
        is_wanted: &dyn Fn() -> bool,
        mut visit: impl AsyncFnMut(TableEntry),
    ) -> Result<(), String> {
        let Self(mut left) = self;
        left.retain(|name, _| wanted.contains(name));
        let each = async |entry: Entry| {
            if let Entry::Table(table) = entry
                && let Some(repeats) = left.get_mut(&name_of(&table))
            {
                *repeats -= 1;
                if *repeats == 0 {
                    left.remove(&name_of(&table));
                    visit(table).await;
                }
            }
            if left.is_empty() || !is_wanted() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        source.read(pace, each).await
    }
}
