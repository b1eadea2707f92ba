//! An access pattern, and the units that one of its requests consumes.

use super::index::{Index, IndexKind};
use super::limits;
use super::quantity::{Bytes, Direction, Period, Rate, Units};
use super::units::{Access, steps};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    GetItem,
    BatchGetItem,
    Query,
    Scan,
    TransactGetItems,
    PutItem,
    UpdateItem,
    DeleteItem,
    BatchWriteItem,
    TransactWriteItems,
}

impl Kind {
    pub fn direction(self) -> Direction {
        match self {
            Self::GetItem | Self::BatchGetItem | Self::Query | Self::Scan => Direction::Read,
            Self::TransactGetItems => Direction::Read,
            _ => Direction::Write,
        }
    }

    /// Query and Scan round a page's bytes together. All others round each item.
    pub fn pages(self) -> bool {
        matches!(self, Self::Query | Self::Scan)
    }

    pub fn most_items(self) -> u64 {
        match self {
            Self::GetItem | Self::PutItem | Self::UpdateItem | Self::DeleteItem => 1,
            Self::BatchGetItem => limits::BATCH_GET_ITEMS,
            Self::BatchWriteItem => limits::BATCH_WRITE_ITEMS,
            Self::TransactGetItems | Self::TransactWriteItems => limits::TRANSACTION_ITEMS,
            Self::Query | Self::Scan => 1_000_000_000_000,
        }
    }

    /// BatchWriteItem takes no conditions.
    pub fn takes_conditions(self) -> bool {
        self.direction() == Direction::Write && self != Self::BatchWriteItem
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Operation {
    pub name: String,
    pub kind: Kind,
    pub rate: Rate,
    pub peak: Option<Rate>,
    /// The item's size: as read, as written or as deleted.
    pub size: Bytes,
    /// The mean of a sample's rounded sizes, in steps. It stands in for `size` rounded up.
    pub mean_steps: Option<f64>,
    /// Items in a batch or transaction, or examined by a Query or Scan.
    pub items: u64,
    /// Items left after a filter. They cost the same as those thrown away.
    pub returned: Option<u64>,
    pub strong: bool,
    /// The position of the index that a Query or Scan reads.
    pub index: Option<usize>,
    /// An LSI read that needs attributes which the index lacks.
    pub fetches: bool,
    /// The item that a write replaces. Without one, a put makes a new item.
    pub before: Option<Bytes>,
    /// Percent of writes whose condition fails.
    pub failed: f64,
}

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
    /// The share of writes that fail, and the steps that each of them costs.
    pub failed: (f64, f64),
    pub units: Units,
}

impl Operation {
    pub fn new(kind: Kind) -> Self {
        Self {
            name: String::new(),
            kind,
            rate: Rate::default(),
            peak: None,
            size: Bytes::KB,
            mean_steps: None,
            items: 1,
            returned: None,
            strong: false,
            index: None,
            fetches: false,
            before: None,
            failed: 0.0,
        }
    }

    pub fn direction(&self) -> Direction {
        self.kind.direction()
    }

    pub fn has_traffic(&self) -> bool {
        self.rate.count > 0.0 || self.peak.is_some_and(|peak| peak.count > 0.0)
    }

    /// Requests a second, where `weight` is the shape's mean between usual (0) and peak (1).
    pub fn mean_rate(&self, weight: f64) -> f64 {
        self.rate.per_second() * (1.0 - weight) + self.peak.unwrap_or(self.rate).per_second() * weight
    }

    pub fn set_kind(&mut self, kind: Kind) {
        if kind.direction() != self.direction() {
            self.mean_steps = None;
        }
        self.kind = kind;
        self.index = self.index.filter(|_| kind.pages());
        self.items = self.items.min(kind.most_items());
    }

    /// Moves to the nearest kind that is, or is not, a transaction.
    pub fn set_transactional(&mut self, on: bool) {
        let several = self.items > 1;
        if on {
            // An update or a delete still meets an item that exists.
            self.before = self.existing();
        }
        self.set_kind(match self.kind {
            _ if on => self.direction().pick(Kind::TransactGetItems, Kind::TransactWriteItems),
            Kind::TransactGetItems if several => Kind::BatchGetItem,
            Kind::TransactGetItems => Kind::GetItem,
            Kind::TransactWriteItems if several => Kind::BatchWriteItem,
            Kind::TransactWriteItems => Kind::PutItem,
            other => other,
        });
    }

    /// The rate that stands for the busiest time, where it is an average too long to show a peak.
    pub fn average(&self, has_peaks: bool) -> Option<Rate> {
        match self.peak.filter(|peak| has_peaks && peak.per_second() >= self.rate.per_second()) {
            Some(peak) => Some(peak).filter(|peak| peak.per >= Period::Day),
            None => Some(self.rate).filter(|rate| rate.per >= Period::Hour),
        }
        .filter(|rate| rate.count > 0.0)
    }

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

    pub fn item_count(&self) -> f64 {
        self.items.min(self.kind.most_items()) as f64
    }

    /// The item that is there before a write, if any.
    pub fn existing(&self) -> Option<Bytes> {
        match self.kind {
            Kind::DeleteItem => Some(self.size),
            Kind::UpdateItem => self.before.or(Some(self.size)),
            _ => self.before,
        }
    }

    pub fn failed_share(&self) -> f64 {
        if self.kind.takes_conditions() { self.failed / 100.0 } else { 0.0 }
    }

    /// A size in steps, by the sample's mean where the size is this operation's own item.
    pub fn steps_of(&self, size: Bytes) -> f64 {
        let sampled = self.mean_steps.filter(|_| size == self.size);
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
            failed: (0.0, 0.0),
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
            working.failed = (self.failed_share(), self.steps_of(existing));
        }
        let (share, failed_steps) = working.failed;
        let each = working.steps + share * (failed_steps - working.steps);
        working.units = Units((each * working.times + working.fetched) * access.factor());
        working
    }
}

/// The pages that `count` entries fill, and their steps in all.
fn paged(entry: Bytes, count: f64) -> (f64, f64) {
    let per_page = (limits::PAGE_SIZE.0 / entry.0.max(1.0)).floor().max(1.0);
    let (full, rest) = ((count / per_page).floor(), count % per_page);
    let full_steps = full * steps(Direction::Read, entry * per_page);
    if rest > 0.0 || full == 0.0 {
        (full + 1.0, full_steps + steps(Direction::Read, entry * rest))
    } else {
        (full, full_steps)
    }
}
