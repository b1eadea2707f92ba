//! The size that is billed.

use crate::calc::quantity::Bytes;
use crate::calc::table::index::Index;
use crate::calc::table::scenario::Scenario;

/// Added to each item and index entry, and further to each item of a global table (DG/CapacityUnitCalculations).
pub const ITEM_OVERHEAD: Bytes = Bytes(100.0);
pub const GLOBAL_OVERHEAD: Bytes = Bytes(48.0);

/// In each Region, in the month that is priced.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Storage {
    pub table: Bytes,
    pub local_indexes: Bytes,
    pub global_indexes: Bytes,
}

impl Storage {
    pub fn of(scenario: &Scenario) -> Self {
        let table = &scenario.table;
        let size = table.growth.after(table.months_ahead, table.storage);
        let overhead = if table.is_global() { ITEM_OVERHEAD + GLOBAL_OVERHEAD } else { ITEM_OVERHEAD };
        let written = scenario.workload.item_size();
        // With a count, the size is the items alone, as DescribeTable gives it. Without, it is as billed.
        let (item, count) = match table.item_count {
            Some(count) if count > 0 && table.storage.0 >= 1.0 => {
                (table.storage * (1.0 / count as f64), count as f64 * size.0 / table.storage.0)
            }
            Some(count) => (written, count as f64 + size.0 / written.0),
            // A replica takes no items away, so their number does not depend on its overhead.
            None => (written, size.0 / (written + ITEM_OVERHEAD).0),
        };
        let indexes = |global: bool| {
            let entries = |index: &Index| (index.entry_size(item) + ITEM_OVERHEAD) * index.share.of(count);
            scenario.table.indexes.iter().filter(|index| index.is_global() == global).map(entries).sum()
        };
        Self {
            table: if table.item_count.is_some() { (item + overhead) * count } else { size },
            local_indexes: indexes(false),
            global_indexes: indexes(true),
        }
    }

    pub fn total(self) -> Bytes {
        self.backed_up() + self.global_indexes
    }

    /// Recovery, backups and exports leave out the GSIs (DG/bp-understanding-billing).
    pub fn backed_up(self) -> Bytes {
        self.table + self.local_indexes
    }
}
