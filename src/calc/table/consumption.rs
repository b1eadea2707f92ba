//! The units that one request consumes, in the table and in each index.

use super::definition::Table;
use super::index::{Index, IndexKind};
use super::operation::{Kind, Operation};
use super::units::{Access, steps};
use crate::calc::lane::{Direction, Resource};
use crate::calc::limits;
use crate::calc::quantity::{Bytes, Percent, Units};

/// One request's units on the table or index that it addresses, step by step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Working {
    pub access: Access,
    /// The bytes that are rounded: one item's, or all that a Query or Scan examines.
    pub bytes: Bytes,
    pub steps: f64,
    /// How many times those steps are paid: the items of a batch.
    pub times: f64,
    /// The 1 MB pages of a Query or Scan, each rounded apart.
    pub pages: f64,
    /// Steps for base items that an LSI read fetches.
    pub fetched: f64,
    /// The writes whose condition fails, and the steps that each of them costs.
    pub failed: Percent,
    pub failed_steps: f64,
    pub units: Units,
}

/// One item's entry in an index.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entry {
    pub bytes: Bytes,
    pub steps: f64,
    /// The steps are the mean of a sample of items, and not `bytes` rounded up.
    pub is_sampled: bool,
}

/// What a write does to the entry of an item that is in an index.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EntryWrite {
    /// A delete found no item.
    Nothing,
    Put(Entry),
    Delete(Entry),
    /// Of such writes, `moved` change the index's key and `rewritten` change the entry in place. The rest cost nothing.
    Replace {
        old: Entry,
        new: Entry,
        moved: Percent,
        rewritten: Percent,
    },
}

impl EntryWrite {
    /// On average.
    pub fn steps(self) -> f64 {
        match self {
            Self::Nothing => 0.0,
            Self::Put(entry) | Self::Delete(entry) => entry.steps,
            // A new key deletes one entry and puts another.
            Self::Replace { old, new, moved, rewritten } => {
                moved.of(old.steps + new.steps) + rewritten.of(old.steps.max(new.steps))
            }
        }
    }
}

impl Operation {
    pub fn reads_index<'a>(&self, indexes: &'a [Index]) -> Option<&'a Index> {
        indexes.get(self.index?)
    }

    pub fn access(&self, indexes: &[Index]) -> Access {
        // A GSI is eventually consistent only (DG/HowItWorks.ReadConsistency).
        let on_gsi = self.reads_index(indexes).is_some_and(Index::is_global);
        match self.kind {
            Kind::TransactGetItems => Access::TransactionalRead,
            Kind::TransactWriteItems => Access::TransactionalWrite,
            _ if self.direction() == Direction::Write => Access::Write,
            _ if self.strong && !on_gsi => Access::StrongRead,
            _ => Access::EventualRead,
        }
    }

    /// Whether a sample's mean stands in for this size rounded up.
    pub fn is_sampled(&self, size: Bytes) -> bool {
        self.mean_steps.is_some() && size == self.size && !self.misses()
    }

    /// A size in steps, by the sample's mean where the size is this operation's own item.
    pub fn steps_of(&self, size: Bytes) -> f64 {
        let sampled = self.mean_steps.filter(|_| self.is_sampled(size));
        sampled.unwrap_or_else(|| steps(self.direction(), size))
    }

    pub fn working(&self, indexes: &[Index]) -> Working {
        let access = self.access(indexes);
        let mut working = Working {
            access,
            bytes: self.size,
            steps: self.steps_of(self.size),
            times: self.item_count(),
            pages: 1.0,
            fetched: 0.0,
            failed: self.failing(),
            failed_steps: 0.0,
            units: Units(0.0),
        };
        if self.kind.pages() {
            let index = self.reads_index(indexes);
            let entry = index.map_or(self.size, |index| index.entry_size(self.size));
            if self.fetches && index.is_some_and(|index| index.kind == IndexKind::Local) {
                // Each base item is rounded on its own (DG/LSI).
                working.fetched = working.times * working.steps;
            }
            working.bytes = entry * working.times;
            (working.pages, working.steps) = paged(entry, working.times);
            working.times = 1.0;
        } else if self.direction() == Direction::Write {
            // A write pays for the larger of before and after, and a failed one for what was
            // there (DG/WorkingWithItems).
            let existing = self.existing().unwrap_or_default();
            working.bytes = self.size.max(existing);
            working.steps = self.steps_of(working.bytes);
            working.failed_steps = self.steps_of(existing);
        }
        let each = working.steps + working.failed.fraction() * (working.failed_steps - working.steps);
        working.units = Units((each * working.times + working.fetched) * access.factor());
        working
    }

    /// What this write does to one item's entry (DG/GSI, DG/LSI).
    pub fn entry_write(&self, index: &Index) -> EntryWrite {
        let entry = |item: Bytes| match index.entry {
            Some(bytes) if bytes < item => {
                Entry { bytes, steps: steps(Direction::Write, bytes), is_sampled: false }
            }
            _ => Entry { bytes: item, steps: self.steps_of(item), is_sampled: self.is_sampled(item) },
        };
        match (self.existing().map(entry), self.kind) {
            (None, Kind::DeleteItem) => EntryWrite::Nothing,
            (Some(old), Kind::DeleteItem) => EntryWrite::Delete(old),
            (None, _) => EntryWrite::Put(entry(self.size)),
            (Some(old), _) => EntryWrite::Replace {
                old,
                new: entry(self.size),
                moved: index.key_changes,
                rewritten: (Percent::ALL - index.key_changes) * index.touched.fraction(),
            },
        }
    }

    /// The mean units that one request of this write consumes in an index. A transaction does not double them.
    pub fn index_write_units(&self, index: &Index) -> Units {
        let items = index.share.of(self.item_count() * (1.0 - self.failing().fraction()));
        Units(self.entry_write(index).steps() * items)
    }

    /// What one request consumes in the table, LSIs included, or in one GSI.
    pub fn units_in(&self, table: &Table, resource: Resource) -> Units {
        let own = || self.working(&table.indexes).units;
        let gsi = table.gsi(resource);
        match (self.direction(), gsi) {
            (Direction::Read, _) => {
                let read_gsi = self.reads_index(&table.indexes).filter(|index| index.is_global());
                if read_gsi.map(|gsi| &gsi.name) == gsi.map(|gsi| &gsi.name) { own() } else { Units(0.0) }
            }
            (Direction::Write, Some(gsi)) => self.index_write_units(gsi),
            (Direction::Write, None) => {
                let lsis = table.indexes.iter().filter(|index| !index.is_global());
                lsis.fold(own(), |units, lsi| units + self.index_write_units(lsi))
            }
        }
    }
}

/// The pages that `count` entries fill, and their steps in all.
fn paged(entry: Bytes, count: f64) -> (f64, f64) {
    let per_page = (limits::PAGE_SIZE.0 / entry.0.max(1.0)).floor().max(1.0);
    let full = (count / per_page).floor();
    let rest = count % per_page;
    let full_steps = full * steps(Direction::Read, entry * per_page);
    if rest > 0.0 || full == 0.0 {
        (full + 1.0, full_steps + steps(Direction::Read, entry * rest))
    } else {
        (full, full_steps)
    }
}
