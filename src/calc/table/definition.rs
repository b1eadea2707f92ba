//! The table itself: where it is, what it stores, its indexes and its optional features.

use super::growth::StorageGrowth;
use super::index::{Index, IndexKind};
use super::keys::KeySchema;
use crate::calc::cost::prices::{Region, TableClass};
use crate::calc::lane::{Lane, Resource};
use crate::calc::quantity::Bytes;

#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    /// Empty, or a valid DynamoDB name.
    pub name: String,
    pub keys: KeySchema,
    pub indexes: Vec<Index>,
    pub extras: Extras,
    pub region: &'static Region,
    /// The other Regions of a global table.
    pub replicas: Vec<&'static Region>,
    /// The bill leaves those out, as when the metrics are of this Region's replica alone.
    pub prices_one_replica: bool,
    pub class: TableClass,
    /// The base table's size. With `item_count`, the per-item overhead is added to it.
    pub storage: Bytes,
    pub item_count: Option<u64>,
    /// Added to `storage` each month.
    pub growth: StorageGrowth,
    /// The month to price, counting from now at 0.
    pub months_ahead: u64,
    /// How the table is billed today, where a table description said so.
    pub current: Option<Current>,
    pub current_class: Option<TableClass>,
    /// Today's setup is what a template says, which the live table may not have.
    pub is_from_template: bool,
    /// A table that has any must be on-demand (DG/VectorSearch.Requirements).
    pub vector_indexes: u64,
    /// The table that the opened files were of, or empty. It stays when `name` is edited.
    pub opened: String,
    /// The Region that its description gave, whichever is being priced.
    pub described_in: Option<&'static Region>,
}

impl Table {
    pub fn new(region: &'static Region) -> Self {
        Self {
            name: String::new(),
            keys: KeySchema::default(),
            indexes: Vec::new(),
            extras: Extras::default(),
            region,
            replicas: Vec::new(),
            prices_one_replica: false,
            class: TableClass::Standard,
            storage: Bytes(0.0),
            item_count: None,
            growth: StorageGrowth::default(),
            months_ahead: 0,
            current: None,
            current_class: None,
            is_from_template: false,
            vector_indexes: 0,
            opened: String::new(),
            described_in: None,
        }
    }

    /// Its own Region, then each other one.
    pub fn regions(&self) -> impl Iterator<Item = &'static Region> {
        let others = self.replicas.iter().copied().filter(|replica| replica.code != self.region.code);
        std::iter::once(self.region).chain(others)
    }

    /// Those of its Regions that are in the bill.
    pub fn billed_regions(&self) -> impl Iterator<Item = &'static Region> {
        self.regions().take(if self.prices_one_replica { 1 } else { usize::MAX })
    }

    pub fn is_global(&self) -> bool {
        self.regions().count() > 1
    }

    /// A replica that DynamoDB would refuse, since GovCloud replicates only within itself.
    pub fn foreign_replica(&self) -> Option<&'static Region> {
        self.regions().find(|replica| replica.is_gov_cloud() != self.region.is_gov_cloud())
    }

    pub fn must_be_on_demand(&self) -> bool {
        self.vector_indexes > 0
    }

    pub fn gsis(&self) -> impl Iterator<Item = &Index> {
        self.indexes.iter().filter(|index| index.is_global())
    }

    pub fn resources(&self) -> impl Iterator<Item = Resource> + Clone + use<> {
        Resource::all(self.gsis().count())
    }

    pub fn lanes(&self) -> impl Iterator<Item = Lane> + use<> {
        self.resources().flat_map(Resource::lanes)
    }

    pub fn gsi_resources(&self) -> impl Iterator<Item = Resource> + use<> {
        (1..=self.gsis().count()).map(Resource::Gsi)
    }

    /// `None` for the table, and for a GSI that is not there.
    pub fn gsi(&self, resource: Resource) -> Option<&Index> {
        match resource {
            Resource::Table => None,
            Resource::Gsi(number) => Some(&self.indexes[self.index_position(IndexKind::Global, number)?]),
        }
    }

    pub fn gsi_name(&self, resource: Resource) -> Option<&str> {
        Some(&self.gsi(resource)?.name)
    }

    /// The GSI of this name, or the table for none.
    pub fn resource_named(&self, name: Option<&str>) -> Option<Resource> {
        self.resources().find(|&resource| self.gsi_name(resource) == name)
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
