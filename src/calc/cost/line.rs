//! One line of a bill, with what its working needs.

use super::prices::Region;
use crate::calc::lane::Direction;
use crate::calc::quantity::Money;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Charge {
    /// In millions of units.
    Requests(Direction),
    ReplicatedRequests,
    UnitHours(Direction),
    ReplicatedUnitHours,
    Blocks(Direction),
    Alarms,
    Storage,
    Pitr,
    Backups,
    Restore,
    /// In hundreds of thousands of calls.
    Streams,
    /// In millions of units.
    Kinesis,
    Export,
    Import,
}

impl Charge {
    pub fn is_throughput(self) -> bool {
        use Charge::*;
        matches!(self, Requests(_) | ReplicatedRequests | UnitHours(_) | ReplicatedUnitHours | Blocks(_))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Line {
    pub charge: Charge,
    pub region: &'static Region,
    pub quantity: f64,
    /// How much of the quantity the free tier covers.
    pub free: f64,
    /// `None` where AWS lists no price. The line then has no cost, and the page says so.
    pub price: Option<Money>,
}

impl Line {
    pub fn new(charge: Charge, region: &'static Region, quantity: f64, price: Option<Money>) -> Self {
        Self { charge, region, quantity, free: 0.0, price }
    }

    pub fn with_free(self, free: f64) -> Self {
        Self { free: free.min(self.quantity), ..self }
    }

    pub fn cost(&self) -> Option<Money> {
        Some(self.price? * (self.quantity - self.free))
    }
}
