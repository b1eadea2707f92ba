//! The account that a tab has open: a summary of each table, what could not be read, and the user's choices.

mod census;
mod listing;
mod reminder;
mod source;
mod takeaway;
mod terms;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub use self::census::{Census, TableName};
pub use self::listing::{Filter, Listing, Order};
pub use self::reminder::Reminder;
pub use self::source::{Pacing, Source, SourceFile};
pub use self::terms::TermsField;
use crate::calc::account::{ChangeId, Statement, TableSummary};
use crate::calc::{Plan, Terms};
use crate::import::Applied;
use crate::import::account::{Entry, LeftOver, Unread};

/// Names a row. A table's left-over scaling is a row apart from the table's own.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RowId {
    pub region: String,
    pub table: String,
    left_over: Option<ChangeId>,
}

impl RowId {
    pub fn of(summary: &TableSummary) -> Self {
        let left_over = summary.findings.first().filter(|_| summary.observed.is_none());
        Self {
            region: summary.region.code.clone(),
            table: summary.name.clone(),
            left_over: left_over.and_then(|finding| summary.change_id(finding)),
        }
    }

    fn is_of(&self, unread: &Unread) -> bool {
        self.left_over.is_none()
            && unread.table.as_ref() == Some(&self.table)
            && unread.region.as_ref() == Some(&self.region)
    }
}

/// Reads and plans one entry of a file. Its minutes are gone when this returns.
pub async fn summarise(entry: Entry) -> Result<TableSummary, Unread> {
    match entry {
        Entry::Unread(unread) => Err(unread),
        Entry::LeftOver(LeftOver { region, table, index, targets, policies }) => {
            Ok(TableSummary::left_over(region, table, index, targets, policies))
        }
        Entry::Table(table) => {
            let Applied { scenario, caveats, .. } = table.open().await?;
            let plan = Plan::of(scenario).await;
            let table = &plan.scenario.table;
            let mut summary = TableSummary::of(&plan).await.ok_or_else(|| Unread {
                table: Some(table.name.clone()),
                region: Some(table.region.code.clone()),
                why: "The files do not say what capacity it has today. Open it alone.".to_owned(),
            })?;
            summary.caveats = caveats;
            Ok(summary)
        }
    }
}

#[derive(Clone, Default)]
pub struct Account {
    tables: BTreeMap<RowId, Arc<TableSummary>>,
    unread: Vec<Unread>,
    pub left_out: BTreeSet<ChangeId>,
    pub terms: Terms,
}

impl Account {
    /// A table that comes again replaces its earlier self, as when a collection was resumed. A failure never replaces a table.
    pub fn add(&mut self, read: Result<TableSummary, Unread>) {
        match read {
            Ok(summary) => {
                let id = RowId::of(&summary);
                self.unread.retain(|unread| !id.is_of(unread));
                self.tables.insert(id, Arc::new(summary));
            }
            Err(unread)
                if self.unread.contains(&unread) || self.tables.keys().any(|id| id.is_of(&unread)) => {}
            Err(unread) => self.unread.push(unread),
        }
    }

    /// What the totals leave out.
    pub fn unread(&self) -> &[Unread] {
        &self.unread
    }

    pub fn choose(&mut self, id: &ChangeId, is_chosen: bool) {
        if is_chosen {
            self.left_out.remove(id);
        } else {
            self.left_out.insert(id.clone());
        }
    }

    /// Leaves out every change to the tables of this name, in any Region. False if there is no such table.
    pub fn leave_out(&mut self, name: &str) -> bool {
        let named = Vec::from_iter(self.tables.values().filter(|table| table.name == name));
        for table in &named {
            self.left_out.extend(table.findings.iter().filter_map(|finding| table.change_id(finding)));
        }
        !named.is_empty()
    }

    pub fn statement(&self) -> Statement {
        Statement::of(&Vec::from_iter(self.tables.values().cloned()), &self.left_out, &self.terms)
    }
}
