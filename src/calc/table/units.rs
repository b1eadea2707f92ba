//! How bytes become read and write units (DG/read-write-operations). The same in every mode.

use crate::calc::lane::{Direction, Pair};
use crate::calc::quantity::{Bytes, Units, round_up};

/// The bytes that one unit covers.
pub const STEP: Pair<Bytes> = Pair { read: Bytes::kb(4.0), write: Bytes::kb(1.0) };

/// What a request asks for beyond its bytes. The factor applies after rounding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    EventualRead,
    StrongRead,
    TransactionalRead,
    Write,
    TransactionalWrite,
}

impl Access {
    pub const ALL: [Self; 5] = [
        Self::EventualRead,
        Self::StrongRead,
        Self::TransactionalRead,
        Self::Write,
        Self::TransactionalWrite,
    ];

    pub fn direction(self) -> Direction {
        match self {
            Self::Write | Self::TransactionalWrite => Direction::Write,
            _ => Direction::Read,
        }
    }

    pub fn factor(self) -> f64 {
        match self {
            Self::EventualRead => 0.5,
            Self::StrongRead | Self::Write => 1.0,
            Self::TransactionalRead | Self::TransactionalWrite => 2.0,
        }
    }

    /// The units for one item.
    pub fn units(self, size: Bytes) -> Units {
        Units(steps(self.direction(), size) * self.factor())
    }

    /// The reverse question: the items a second that `capacity` units can carry.
    pub fn carried(self, capacity: Units, size: Bytes) -> f64 {
        capacity.0 / self.units(size).0
    }
}

/// A size in whole 4 KB or 1 KB steps. Even an absent item costs one.
pub fn steps(direction: Direction, size: Bytes) -> f64 {
    round_up(size.0 / STEP[direction].0).max(1.0)
}
