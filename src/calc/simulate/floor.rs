//! Capacity that the advice must not go below.

use super::run::Run;
use crate::calc::lane::Lane;
use crate::calc::table::policy::Setup;

/// The capacity with which a lane throttled, for a cause that is not sure and is not in the demand. Less is not safe.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Floor {
    pub lane: Lane,
    pub minute: usize,
    pub units: u64,
}

impl Floor {
    pub(super) fn is_kept(&self, setup: &Setup, run: &Run) -> bool {
        if let Setup::OnDemand(limits) = setup {
            return limits[self.lane].max.is_none_or(|max| max >= self.units);
        }
        let changes = &run.lane(self.lane).changes;
        let landed = &changes[..changes.partition_point(|change| change.minute <= self.minute)];
        landed.last().is_none_or(|change| change.capacity.0 >= self.units as f64)
    }

    /// The highest on a lane.
    pub fn on(floors: &[Self], lane: Lane) -> Option<u64> {
        floors.iter().filter(|floor| floor.lane == lane).map(|floor| floor.units).max()
    }
}
