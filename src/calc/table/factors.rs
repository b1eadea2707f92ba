//! What growth and a cache multiply the given traffic by, before it reaches the table.

use super::growth::{StorageGrowth, compounded};
use super::operation::Operation;
use super::scenario::Scenario;
use super::units::Access;
use crate::calc::lane::{Direction, Lane};
use crate::calc::limits;
use crate::calc::quantity::Percent;

impl Scenario {
    pub fn grows(&self) -> bool {
        let storage = self.table.storage;
        self.workload.growth.0 > 0.0 || self.table.growth.after(1, storage) > storage
    }

    pub fn has_grown(&self) -> bool {
        self.grows() && self.table.months_ahead > 0
    }

    /// What growth multiplies the traffic by.
    pub fn growth_factor(&self) -> f64 {
        compounded(self.workload.growth, self.table.months_ahead)
    }

    /// After how many more months the traffic is past the headroom. `None` if that takes over ten years.
    pub fn months_to_outgrow(&self) -> Option<u64> {
        let room = 1.0 + self.assumptions.headroom.fraction();
        let has_outgrown = |months: &u64| compounded(self.workload.growth, *months) > room;
        Some(limits::MONTHS_AHEAD).filter(has_outgrown).and_then(|most| (1..=most).find(has_outgrown))
    }

    pub fn has_passed_growth_limit(&self) -> bool {
        let is_at_limit = |share: Percent| compounded(share, self.table.months_ahead) == limits::GROWTH;
        is_at_limit(self.workload.growth)
            || matches!(self.table.growth, StorageGrowth::Compounded(share) if is_at_limit(share))
    }

    /// A table that grows has met higher peaks on the way.
    pub fn previous_peak(&self, direction: Direction) -> Option<u64> {
        self.workload.previous_peak[direction].map(|units| (units as f64 * self.growth_factor()) as u64)
    }

    /// Strong and transactional reads pass through a cache, and so do writes (DG/DAX.consistency).
    pub fn is_cacheable(&self, operation: &Operation) -> bool {
        operation.access(&self.table.indexes) == Access::EventualRead
    }

    /// A trace does not show its consistency, so the table's is taken from the first read. A GSI's is always eventual.
    pub fn is_lane_cacheable(&self, lane: Lane) -> bool {
        lane.direction == Direction::Read
            && (!lane.is_table() || self.is_cacheable(self.workload.first(Direction::Read)))
    }

    /// What an operation's rates are multiplied by before they reach the table.
    pub fn rate_factor(&self, operation: &Operation) -> f64 {
        self.growth_factor() * self.missed(self.is_cacheable(operation))
    }

    /// The same for a lane of the trace.
    pub fn lane_factor(&self, lane: Lane) -> f64 {
        self.trace_factor() * self.missed(self.is_lane_cacheable(lane))
    }

    /// What the whole trace is multiplied by: its scale, and growth. It is 1 where there is no trace.
    pub fn trace_factor(&self) -> f64 {
        if self.workload.trace.is_some() { self.workload.trace_scale * self.growth_factor() } else { 1.0 }
    }

    fn missed(&self, is_cacheable: bool) -> f64 {
        if is_cacheable { 1.0 - self.workload.cached.fraction() } else { 1.0 }
    }
}
