//! Growth from month to month.

use crate::calc::limits;
use crate::calc::quantity::{Bytes, Percent};

/// Each month.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StorageGrowth {
    Added(Bytes),
    Compounded(Percent),
}

impl Default for StorageGrowth {
    fn default() -> Self {
        Self::Added(Bytes(0.0))
    }
}

impl StorageGrowth {
    pub fn after(self, months: u64, size: Bytes) -> Bytes {
        match self {
            Self::Added(bytes) => size + bytes * months as f64,
            Self::Compounded(share) => size * compounded(share, months),
        }
    }
}

/// It stops at the limit.
pub fn compounded(share: Percent, months: u64) -> f64 {
    (0..months).fold(1.0, |factor, _| factor * (1.0 + share.fraction())).min(limits::GROWTH)
}
