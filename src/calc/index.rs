//! Secondary indexes, and what a write to the table costs in each (DG/GSI, DG/LSI).

use super::limits;
use super::operation::{Kind, Operation};
use super::policy::Scaling;
use super::quantity::{Bytes, Direction, Pair, Units};
use super::scenario::KeySchema;
use super::units::steps;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IndexKind {
    Global,
    Local,
}

impl IndexKind {
    pub fn limit(self) -> usize {
        match self {
            Self::Global => limits::GSIS,
            Self::Local => limits::LSIS,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Projection {
    #[default]
    All,
    KeysOnly,
    Include(Vec<String>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Index {
    /// Always a valid DynamoDB name, and unique in its table.
    pub name: String,
    pub kind: IndexKind,
    /// Keys and projected attributes together. Without it, an entry is the whole item.
    pub entry: Option<Bytes>,
    /// Percent of items that have the index's keys.
    pub share: f64,
    /// Percent of writes to an existing item that change the index's key.
    pub key_changes: f64,
    /// Percent of the other such writes that change a projected attribute.
    pub touched: f64,
    /// A GSI's own policy. An LSI draws on the table's capacity.
    pub scaling: Pair<Scaling>,
    /// For exports alone.
    pub keys: KeySchema,
    pub projection: Projection,
}

/// What a write does to an item's entry in an index, with the sizes in steps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EntryChange {
    Untouched,
    Added(f64),
    Removed(f64),
    Updated(f64, f64),
    Moved(f64, f64),
}

impl EntryChange {
    /// A transaction does not double these.
    pub fn units(self) -> Units {
        Units(match self {
            Self::Untouched => 0.0,
            Self::Added(steps) | Self::Removed(steps) => steps,
            Self::Updated(old, new) => old.max(new),
            Self::Moved(old, new) => old + new,
        })
    }
}

impl Index {
    pub fn new(name: &str, kind: IndexKind) -> Self {
        Self {
            name: name.to_owned(),
            kind,
            entry: None,
            share: 100.0,
            key_changes: 0.0,
            touched: 100.0,
            scaling: Pair::default(),
            keys: KeySchema::default(),
            projection: Projection::All,
        }
    }

    pub fn is_global(&self) -> bool {
        self.kind == IndexKind::Global
    }

    pub fn entry_size(&self, item: Bytes) -> Bytes {
        self.entry.unwrap_or(item)
    }

    /// The mean units that one request of a write operation consumes in this index.
    pub fn write_units(&self, write: &Operation) -> Units {
        let entry_steps = |item: Bytes| match self.entry {
            Some(entry) if entry < item => steps(Direction::Write, entry),
            _ => write.steps_of(item),
        };
        let new = entry_steps(write.size);
        let each = match write.existing().map(entry_steps) {
            None => EntryChange::Added(new).units(),
            Some(old) if write.kind == Kind::DeleteItem => EntryChange::Removed(old).units(),
            Some(old) => {
                let moved = self.key_changes / 100.0;
                let updated = (1.0 - moved) * self.touched / 100.0;
                EntryChange::Moved(old, new).units() * moved
                    + EntryChange::Updated(old, new).units() * updated
            }
        };
        each * (write.item_count() * (1.0 - write.failed_share()) * self.share / 100.0)
    }
}
