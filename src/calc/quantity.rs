//! Bytes, units, rates, percentages and money, and the rounding that keeps exact answers exact.

use std::iter::Sum;
use std::ops::{Add, Mul, Sub};

pub const SECONDS_PER_MINUTE: f64 = 60.0;
pub const MINUTES_PER_HOUR: usize = 60;
pub const MINUTES_PER_DAY: usize = 24 * MINUTES_PER_HOUR;
pub const MINUTES_PER_WEEK: usize = 7 * MINUTES_PER_DAY;
pub const HOURS_PER_MONTH: f64 = 730.0;

/// The relative error of a few float operations: far below any real difference in demand.
pub const SLACK: f64 = 1e-12;

/// Rounds up, but leaves `100 * 1.1` at 110 and `21 / 0.7` at 30.
pub fn round_up(value: f64) -> f64 {
    (value * (1.0 - SLACK)).ceil()
}

/// The largest value, and 0 for none.
pub fn highest(values: &[f64]) -> f64 {
    values.iter().fold(0.0, |high, &value| if value > high { value } else { high })
}

// The simulation's inner loop uses these, and the release build, which optimises for size, inlines only by request.
macro_rules! quantity {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
        pub struct $name(pub f64);

        // In wasm these are nearly twice as fast as `f64::min` and `f64::max`, which must handle NaN.
        impl $name {
            #[inline(always)]
            pub fn min(self, other: Self) -> Self {
                if self.0 < other.0 { self } else { other }
            }

            #[inline(always)]
            pub fn max(self, other: Self) -> Self {
                if self.0 > other.0 { self } else { other }
            }
        }

        impl Add for $name {
            type Output = Self;
            #[inline(always)]
            fn add(self, other: Self) -> Self {
                Self(self.0 + other.0)
            }
        }

        impl Sub for $name {
            type Output = Self;
            #[inline(always)]
            fn sub(self, other: Self) -> Self {
                Self(self.0 - other.0)
            }
        }

        impl Mul<f64> for $name {
            type Output = Self;
            #[inline(always)]
            fn mul(self, factor: f64) -> Self {
                Self(self.0 * factor)
            }
        }

        impl Sum for $name {
            fn sum<I: Iterator<Item = Self>>(values: I) -> Self {
                values.fold(Self(0.0), Add::add)
            }
        }
    };
}

quantity! {
    /// A size. It may be a mean, or typed as `1.6KB`, so it need not be whole.
    Bytes
}
quantity! {
    /// Read or write units.
    Units
}
quantity! {
    /// US dollars, never rounded before display.
    Money
}

quantity! {
    /// Units in one minute, as demand is recorded and alarms see it.
    PerMinute
}
quantity! {
    /// Units a second, as capacity is set and the page shows it.
    PerSecond
}
quantity! {
    /// 100 is the whole.
    Percent
}

impl PerMinute {
    pub fn per_second(self) -> PerSecond {
        PerSecond(self.0 / SECONDS_PER_MINUTE)
    }
}

impl PerSecond {
    #[inline(always)]
    pub fn per_minute(self) -> PerMinute {
        PerMinute(self.0 * SECONDS_PER_MINUTE)
    }
}

impl Percent {
    pub const ALL: Self = Self(100.0);

    /// 0 for an empty whole.
    pub fn share(part: f64, whole: f64) -> Self {
        Self(if whole > 0.0 { 100.0 * part / whole } else { 0.0 })
    }

    pub fn of(self, whole: f64) -> f64 {
        whole * self.0 / 100.0
    }

    /// From 0 for none to 1 for all.
    pub fn fraction(self) -> f64 {
        self.of(1.0)
    }
}

/// DynamoDB's sizes are binary (DG/Constraints).
impl Bytes {
    pub const KB: Self = Self(1024.0);
    pub const MB: Self = Self(1024.0 * Self::KB.0);
    pub const GB: Self = Self(1024.0 * Self::MB.0);
    pub const TB: Self = Self(1024.0 * Self::GB.0);

    pub const fn kb(count: f64) -> Self {
        Self(count * Self::KB.0)
    }

    pub fn in_gb(self) -> f64 {
        self.0 / Self::GB.0
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Period {
    #[default]
    Second,
    Minute,
    Hour,
    Day,
    Month,
}

impl Period {
    pub fn seconds(self) -> f64 {
        match self {
            Self::Second => 1.0,
            Self::Minute => SECONDS_PER_MINUTE,
            Self::Hour => 3600.0,
            Self::Day => 86_400.0,
            Self::Month => HOURS_PER_MONTH * 3600.0,
        }
    }
}

/// Requests over the period that the user gave: a long one cannot show the peak.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rate {
    pub count: f64,
    pub per: Period,
}

impl Rate {
    pub fn new(count: f64, per: Period) -> Self {
        Self { count, per }
    }

    pub fn per_second(self) -> f64 {
        self.count / self.per.seconds()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exact_answers_stay_exact() {
        assert_eq!(round_up(100.0 * 1.1), 110.0);
        assert_eq!(round_up(21.0 / 0.7), 30.0);
        assert_eq!(round_up(110.000_001), 111.0);
        assert_eq!(round_up(0.0), 0.0);
    }
}
