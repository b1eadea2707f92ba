//! The ways to pay for a table.

use super::prices::{TableClass, Term};
use crate::calc::table::definition::Table;

/// A way to pay, in order of how much there is to manage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    OnDemand,
    /// On-demand, with a higher maximum than the user's, which throttles.
    HigherMaximum,
    /// On-demand, with its warm throughput raised beforehand, and its maximum too if that throttles.
    PreWarmed,
    Fixed,
    /// With the user's policy, or else the textbook one.
    AutoScaling,
    /// Auto scaling with the cheapest safe policy.
    Tuned,
    Reserved(Term),
}

impl Mode {
    pub const ALL: [Self; 8] = [
        Self::OnDemand,
        Self::HigherMaximum,
        Self::PreWarmed,
        Self::Fixed,
        Self::AutoScaling,
        Self::Tuned,
        Self::Reserved(Term::OneYear),
        Self::Reserved(Term::ThreeYears),
    ];

    pub fn term(self) -> Option<Term> {
        if let Self::Reserved(term) = self { Some(term) } else { None }
    }

    pub fn is_on_demand(self) -> bool {
        self == Self::OnDemand || self.raises_a_limit()
    }

    /// Such an option is offered only where plain on-demand would throttle at that limit.
    pub fn raises_a_limit(self) -> bool {
        matches!(self, Self::HigherMaximum | Self::PreWarmed)
    }

    /// Why this table cannot be paid for in this way, if it cannot.
    pub fn not_sold(self, table: &Table) -> Option<NotSold> {
        match self {
            Self::OnDemand | Self::HigherMaximum | Self::PreWarmed => None,
            _ if table.must_be_on_demand() => Some(NotSold::VectorIndex),
            Self::Fixed | Self::AutoScaling | Self::Tuned => None,
            Self::Reserved(_) if table.class == TableClass::InfrequentAccess => {
                Some(NotSold::InfrequentAccess)
            }
            Self::Reserved(term) => table.region.reserved(term).is_none().then_some(NotSold::InRegion),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NotSold {
    InfrequentAccess,
    InRegion,
    VectorIndex,
}
