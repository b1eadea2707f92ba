//! What can be known about a lane's policy without simulating it, which spares most of the search.

use crate::calc::demand::Demand;
use crate::calc::load::Load;
use crate::calc::policy::Policy;
use crate::calc::quantity::{HOURS_PER_MONTH, highest};
use crate::calc::simulate::{HIGH_MINUTES, LOW_MINUTES, capacity_for};

pub struct Bound {
    /// For each whole clock hour, units a second that lasted long enough for capacity to follow. Ascending.
    sustained: Vec<f64>,
    /// The sum of the first n of those.
    sums: Vec<f64>,
    hours: f64,
    /// No alarm sizes on fewer units a minute than this.
    lull: f64,
}

impl Bound {
    pub fn new(demand: &Demand, load: &Load, delay: usize) -> Self {
        let minutes: Vec<f64> = load.per_minute().iter().collect();
        // Time for the alarm, for a change already under way, and for the next to land.
        let long_enough = HIGH_MINUTES + 2 * delay + 1;
        let first_hour = ((60 - demand.week_offset() % 60) % 60).min(minutes.len());
        let lowest = |minutes: &[f64]| minutes.iter().fold(f64::INFINITY, |a, &b| if b < a { b } else { a });
        let mut sustained: Vec<f64> = (minutes[first_hour..].chunks_exact(60))
            .map(|hour| hour.windows(long_enough).step_by(3).map(lowest).fold(0.0, f64::max) / 60.0)
            .collect();
        sustained.sort_unstable_by(f64::total_cmp);
        let mut sums = vec![0.0];
        sustained.iter().for_each(|units| sums.push(sums[sums.len() - 1] + units));
        // Every span that the low alarm looks at holds one of these blocks.
        let blocks = minutes.chunks_exact(LOW_MINUTES.div_ceil(2));
        let lull = blocks.map(highest).fold(minutes[0], f64::min);
        Self { sustained, sums, hours: minutes.len() as f64 / 60.0, lull }
    }

    /// Any lower minimum behaves as this one does.
    pub fn least_minimum(&self, target: u64) -> u64 {
        capacity_for(self.lull, target) as u64
    }

    /// The fewest unit-hours a month that a policy can be billed. That is certain if nothing
    /// throttles. Each throttled unit is taken to hide a minute's worth of an hour's demand.
    pub fn unit_hours(&self, policy: &Policy, throttled: f64) -> f64 {
        let (min, max, target) = (policy.min as f64, policy.max as f64, policy.target as f64 / 100.0);
        let under = |capacity: f64| self.sustained.partition_point(|&units| units < capacity * target);
        let (low, high) = (under(min), under(max));
        let held = min * low as f64 + max * (self.sustained.len() - high) as f64;
        let followed = (self.sums[high] - self.sums[low] - throttled / 60.0) / target;
        ((held + followed) / self.hours).max(min) * HOURS_PER_MONTH
    }
}
