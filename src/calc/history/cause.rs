//! Why a real table was throttled, and how that is known.

use crate::calc::lane::Resource;
use crate::calc::quantity::PerSecond;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    /// Auto scaling could go no higher than this.
    Maximum(PerSecond),
    FixedCapacity(PerSecond),
    /// Auto scaling had not yet caught up from this capacity.
    StillRising(PerSecond),
    JustLowered {
        from: PerSecond,
        to: PerSecond,
    },
    /// Provisioned capacity was too low, and nothing shows why.
    TooLittleCapacity,
    /// This GSI could not take its part of the table's writes (DG/gsi-throttling).
    HeldBackBy(Resource),
    /// One partition was at its limit.
    HotKey,
    OnDemandMaximum,
    /// Traffic passed twice the previous peak of an on-demand table.
    OnDemandGrowth,
    Quota,
    Unknown(Gap),
}

/// What keeps a cause from being known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gap {
    /// Nothing says what the capacity was at the time.
    NoCapacity,
    /// The trace has the lane's throttle events, and not its traffic.
    NoTraffic,
    /// The periods are so long that their means hide the peaks.
    CoarsePeriods,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evidence {
    /// AWS counted the events by cause.
    CauseMetrics,
    /// The use and the capacity that were recorded at the time.
    Recorded,
    /// The use at the time, against today's settings, which may have changed since.
    TodaysSettings,
}
