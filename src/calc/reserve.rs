//! Reserved capacity: how many blocks cost least (DG/reserved-capacity).

use super::hours::Hours;
use super::prices::{BLOCK, BlockPrice, TableClass, Term};
use super::quantity::{Money, round_up};
use super::scenario::Table;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NotSold {
    InfrequentAccess,
    InRegion,
    /// Nor is any other provisioned capacity.
    VectorIndex,
}

pub fn not_sold(table: &Table, term: Term) -> Option<NotSold> {
    if table.class == TableClass::InfrequentAccess {
        Some(NotSold::InfrequentAccess)
    } else {
        table.region.reserved(term).is_none().then_some(NotSold::InRegion)
    }
}

/// The reads or writes in one Region that a reservation could cover.
#[derive(Clone, Debug, PartialEq)]
pub struct Reservable {
    pub hours: Hours,
    pub unit_hour: Money,
    /// Units covered by earlier reservations, which are owed whatever is chosen now.
    pub owned: f64,
    pub free_hours: f64,
    pub block: BlockPrice,
    pub term: Term,
}

impl Reservable {
    /// The monthly cost with this many new blocks.
    pub fn cost(&self, blocks: f64) -> Money {
        let billed = self.hours.above(self.owned + blocks * BLOCK) - self.free_hours;
        self.block.monthly(self.term) * blocks + self.unit_hour * billed.max(0.0)
    }

    /// Enough blocks to cover the busiest hour.
    pub fn most_blocks(&self) -> f64 {
        ((self.hours.peak() - self.owned) / BLOCK).ceil().max(0.0)
    }

    /// The month, from 1, by whose end these blocks have saved their upfront payment.
    pub fn pays_off_in(&self, blocks: f64) -> Option<f64> {
        let upfront = self.block.upfront * blocks;
        let saved_monthly = self.cost(0.0) - self.cost(blocks) + upfront * (1.0 / self.term.months());
        let months = round_up(upfront.0 / saved_monthly.0);
        (saved_monthly.0 > 0.0 && months <= self.term.months()).then_some(months)
    }

    /// Each further block saves no more than the one before, so a bisection finds the best.
    pub fn best_blocks(&self) -> f64 {
        let (mut low, mut high) = (0, self.most_blocks() as u64);
        while low < high {
            let middle = low.midpoint(high);
            if self.cost((middle + 1) as f64) < self.cost(middle as f64) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        low as f64
    }
}
