//! Secondary indexes (DG/GSI, DG/LSI).

use super::keys::KeySchema;
use super::policy::PolicySettings;
use crate::calc::lane::Pair;
use crate::calc::limits;
use crate::calc::quantity::{Bytes, Percent};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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
    /// Of the items, those that have the index's keys.
    pub share: Percent,
    /// Of the writes to an existing item, those that change the index's key.
    pub key_changes: Percent,
    /// Of the other such writes, those that change a projected attribute.
    pub touched: Percent,
    /// A GSI's own policy. An LSI draws on the table's capacity.
    pub policy: Pair<PolicySettings>,
    /// For exports alone.
    pub keys: KeySchema,
    pub projection: Projection,
}

impl Index {
    pub fn new(name: &str, kind: IndexKind) -> Self {
        Self {
            name: name.to_owned(),
            kind,
            entry: None,
            share: Percent::ALL,
            key_changes: Percent(0.0),
            touched: Percent::ALL,
            policy: Pair::default(),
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
}
