//! Everything that the user says about a table. Links, files and forms all edit this one model.

use super::demand::Lane;
use super::exam::Trait;
use super::index::{Index, IndexKind};
use super::operation::{Kind, Operation};
use super::policy::Scaling;
use super::prices::{Region, TableClass, Term};
use super::quantity::{Bytes, Direction, Pair};
use super::shape::Shape;
use super::trace::{Metric, SharedTrace};

#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    /// The first is always a read and the second a write: the two that the simple form edits.
    pub operations: Vec<Operation>,
    pub indexes: Vec<Index>,
    pub shape: Shape,
    /// Recorded traffic. It takes the place of the operations' rates and the shape.
    pub trace: Option<SharedTrace>,
    pub trace_scale: f64,
    pub table: Table,
    pub extras: Extras,
    pub scaling: Pair<Scaling>,
    /// On-demand's, in units a second. `None`: the table has already seen this traffic's peak. 0: a new table.
    pub previous_peak: Pair<Option<u64>>,
    /// Minutes from asking for capacity to having it. AWS publishes no figure.
    pub delay: u64,
    pub burst: bool,
    /// Percent of the table's traffic that goes to its hottest key.
    pub hot_key: f64,
    /// Percent over the peak, for fixed capacity.
    pub headroom: f64,
    /// Percent of demanded units.
    pub accepted_throttling: f64,
    /// The longest reservation that the verdict may choose.
    pub commit: Option<Term>,
    /// Reserved units that are already paid for and free for this table.
    pub owned: Pair<u64>,
    pub free_tier: bool,
    /// What an exam question says about this workload.
    pub traits: Vec<Trait>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    /// Empty, or a valid DynamoDB name.
    pub name: String,
    pub keys: KeySchema,
    pub region: &'static Region,
    /// The other Regions of a global table.
    pub replicas: Vec<&'static Region>,
    pub class: TableClass,
    /// The base table's size. With `item_count`, the per-item overhead is added to it.
    pub storage: Bytes,
    pub item_count: Option<u64>,
    /// Added to `storage` each month.
    pub growth: Bytes,
    /// The month to price, counting from now at 0.
    pub months_ahead: u64,
    /// How the table is billed today, where a table description said so.
    pub current: Option<Current>,
    pub current_class: Option<TableClass>,
    /// A table that has any must be on-demand (DG/VectorSearch.Requirements).
    pub vector_indexes: u64,
    /// The table that the opened files were of, or empty. It stays when `name` is edited.
    pub opened: String,
    /// The Region that its description gave, whichever is being priced.
    pub described_in: Option<&'static Region>,
}

impl Table {
    /// Its own Region, then each other one.
    pub fn regions(&self) -> impl Iterator<Item = &'static Region> {
        let others = self.replicas.iter().copied().filter(|replica| replica.code != self.region.code);
        std::iter::once(self.region).chain(others)
    }

    pub fn is_global(&self) -> bool {
        self.regions().count() > 1
    }

    /// A replica that DynamoDB would refuse, since GovCloud replicates only within itself.
    pub fn foreign_replica(&self) -> Option<&'static Region> {
        self.regions().find(|replica| replica.is_gov_cloud() != self.region.is_gov_cloud())
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Current {
    OnDemand,
    /// With the capacity in each `Live::capacity`.
    Provisioned,
}

/// Optional features, each a line of the bill. Amounts are a month's.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Extras {
    pub pitr: bool,
    /// Full on-demand backups that are kept.
    pub backups: f64,
    pub restored: Bytes,
    /// GetRecords calls, other than Lambda's.
    pub stream_reads: f64,
    pub kinesis: bool,
    /// Full exports.
    pub exports: f64,
    pub imported: Bytes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyType {
    String,
    Number,
    Binary,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Key {
    /// Any text: DynamoDB does not restrict attribute names.
    pub name: String,
    pub kind: KeyType,
}

/// Empty where unknown. A GSI may have up to four attributes in each part.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct KeySchema {
    pub partition: Vec<Key>,
    pub sort: Vec<Key>,
}

/// DynamoDB's rule for table and index names (DG/Constraints).
pub fn is_valid_name(name: &str) -> bool {
    (3..=255).contains(&name.len())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_.-".contains(&byte))
}

impl Scenario {
    /// A table with no traffic. These are the values of keys that a link leaves out.
    pub fn new(region: &'static Region) -> Self {
        Self {
            operations: vec![Operation::new(Kind::GetItem), Operation::new(Kind::PutItem)],
            indexes: Vec::new(),
            shape: Shape::default(),
            trace: None,
            trace_scale: 1.0,
            table: Table {
                name: String::new(),
                keys: KeySchema::default(),
                region,
                replicas: Vec::new(),
                class: TableClass::Standard,
                storage: Bytes(0.0),
                item_count: None,
                growth: Bytes(0.0),
                months_ahead: 0,
                current: None,
                current_class: None,
                vector_indexes: 0,
                opened: String::new(),
                described_in: None,
            },
            extras: Extras::default(),
            scaling: Pair::default(),
            previous_peak: Pair::default(),
            delay: 3,
            burst: true,
            hot_key: 0.0,
            headroom: 20.0,
            accepted_throttling: 0.0,
            commit: None,
            owned: Pair::default(),
            free_tier: false,
            traits: Vec::new(),
        }
    }

    /// The first read or the first write.
    pub fn first(&self, direction: Direction) -> &Operation {
        &self.operations[direction.pick(0, 1)]
    }

    pub fn first_mut(&mut self, direction: Direction) -> &mut Operation {
        &mut self.operations[direction.pick(0, 1)]
    }

    pub fn gsis(&self) -> impl Iterator<Item = &Index> {
        self.indexes.iter().filter(|index| index.is_global())
    }

    /// The name of a GSI, counted from 1. The table, at 0, has none.
    pub fn index_name(&self, resource: usize) -> Option<&str> {
        Some(&self.gsis().nth(resource.checked_sub(1)?)?.name)
    }

    /// Whether there is a trace, and it has no traffic series for this lane.
    pub fn trace_lacks(&self, lane: Lane) -> bool {
        let index = self.index_name(lane.resource);
        self.trace.as_ref().is_some_and(|trace| trace.traffic(index, lane.direction).is_none())
    }

    /// Whether a lane with this peak has no traffic only because no file gave it any.
    /// In a workload that was only typed, none means none.
    pub fn is_unknown(&self, lane: Lane, peak: f64) -> bool {
        peak == 0.0
            && if self.trace.is_some() { self.trace_lacks(lane) } else { self.table.current.is_some() }
    }

    /// Those whose item size bears on their units. A trace of units has them already.
    pub fn sized_directions(&self) -> Vec<Direction> {
        let counts_requests = |trace: &SharedTrace, direction: Direction| {
            trace
                .series
                .iter()
                .any(|series| (series.direction, series.metric) == (direction, Metric::Requests))
        };
        let is_sized = |&direction: &Direction| {
            self.trace.as_ref().is_none_or(|trace| counts_requests(trace, direction))
        };
        Direction::BOTH.into_iter().filter(is_sized).collect()
    }

    pub fn scaling_of(&self, lane: Lane) -> Option<&Scaling> {
        Some(&self.scalings().nth(lane.resource)?[lane.direction])
    }

    /// The settings of everything that has capacity: the table, then its GSIs.
    pub fn scalings(&self) -> impl Iterator<Item = &Pair<Scaling>> {
        std::iter::once(&self.scaling).chain(self.gsis().map(|gsi| &gsi.scaling))
    }

    pub fn scalings_mut(&mut self) -> impl Iterator<Item = &mut Pair<Scaling>> {
        let gsis = self.indexes.iter_mut().filter(|index| index.is_global());
        std::iter::once(&mut self.scaling).chain(gsis.map(|gsi| &mut gsi.scaling))
    }

    pub fn index_count(&self, kind: IndexKind) -> usize {
        self.indexes.iter().filter(|index| index.kind == kind).count()
    }

    /// Where the GSI or LSI with this number, counted from 1, is in `indexes`.
    pub fn index_position(&self, kind: IndexKind, number: usize) -> Option<usize> {
        (0..self.indexes.len()).filter(|&at| self.indexes[at].kind == kind).nth(number.checked_sub(1)?)
    }

    /// Adds an index under a name that is still free.
    pub fn add_index(&mut self, kind: IndexKind) {
        let prefix = if kind == IndexKind::Global { "gsi" } else { "lsi" };
        let mut names = (self.index_count(kind) + 1..).map(|number| format!("{prefix}-{number}"));
        let name = names.find(|name| self.indexes.iter().all(|index| index.name != *name));
        self.indexes.push(Index::new(&name.unwrap_or_default(), kind));
    }

    /// Removes an index. Operations that read it read the table instead.
    pub fn remove_index(&mut self, position: usize) {
        self.indexes.remove(position);
        for operation in &mut self.operations {
            operation.index = match operation.index {
                Some(index) if index == position => None,
                Some(index) if index > position => Some(index - 1),
                other => other,
            };
        }
    }
}
