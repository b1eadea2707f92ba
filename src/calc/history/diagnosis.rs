//! Finds the cause of each incident on a lane.

use super::cause::{Cause, Evidence, Gap};
use super::readings::Readings;
use crate::calc::lane::Resource;
use crate::calc::limits::TABLE_QUOTA;
use crate::calc::quantity::{PerMinute, PerSecond, Units};
use crate::calc::simulate::rules::{NEW_TABLE, ON_DEMAND_MINUTES};
use crate::calc::traffic::trace::{FINE_PERIOD, ThrottleLimit};

/// Capacity throttles only once it is all in use. This share of it counts as all, since a period's mean hides its seconds.
const FULL: f64 = 0.8;
/// Capacity is reported every 5 minutes, and late, so any reading this many minutes away may be the one that stood.
const READINGS_NEARBY: [isize; 4] = [-5, 0, 5, 10];
/// A decrease this many minutes before an incident, or reported just after its start, may have caused it.
const READINGS_BEFORE: [isize; 8] = [-30, -25, -20, -15, -10, -5, 0, 5];
/// Auto scaling that has not raised capacity after this many minutes of throttling is not going to.
const STUCK_MINUTES: usize = 15;
/// Retries inflate the events, so demand may seem this many times what it was.
const RETRIES: f64 = 3.0;

pub type Finding = (Cause, Evidence);

/// Takes a lane's incidents in order of time.
pub struct Diagnosis<'a> {
    readings: &'a Readings<'a>,
    /// The GSIs that could hold this lane back: none, unless it is the table's writes.
    gsis: &'a [Readings<'a>],
    units_of_event: Units,
    /// On-demand's previous peak, among the periods before `peak_until`.
    peak: PerSecond,
    peak_until: usize,
}

impl<'a> Diagnosis<'a> {
    pub fn new(readings: &'a Readings, gsis: &'a [Readings], units_of_event: Units) -> Self {
        Self { readings, gsis, units_of_event, peak: PerSecond(0.0), peak_until: 0 }
    }

    /// `periods` are those of the incident that have events.
    pub fn of(&mut self, periods: &[usize]) -> Finding {
        let Some(limit) = self.counted_limit(periods) else { return self.inferred(periods) };
        let cause = match limit {
            ThrottleLimit::KeyRange => Cause::HotKey,
            ThrottleLimit::Account => Cause::Quota,
            // The maximum may be a GSI's.
            ThrottleLimit::OnDemandMaximum => match self.inferred(periods).0 {
                cause @ Cause::HeldBackBy(_) if self.readings.is_on_demand => cause,
                _ => Cause::OnDemandMaximum,
            },
            // AWS names the limit. Why the capacity was too low still has to be worked out.
            ThrottleLimit::Provisioned => match self.inferred(periods).0 {
                cause @ (Cause::Maximum(_)
                | Cause::FixedCapacity(_)
                | Cause::StillRising(_)
                | Cause::JustLowered { .. }
                | Cause::HeldBackBy(_)) => cause,
                _ => Cause::TooLittleCapacity,
            },
        };
        (cause, Evidence::CauseMetrics)
    }

    /// The limit with the most events, if AWS gave a cause for most of them.
    fn counted_limit(&self, periods: &[usize]) -> Option<ThrottleLimit> {
        let sum = |events: &dyn Fn(usize) -> f64| periods.iter().map(|&period| events(period)).sum::<f64>();
        let all = sum(&|period| self.readings.events(period));
        if sum(&|period| self.readings.events_with_a_cause(period)) < all / 2.0 {
            return None;
        }
        let counts =
            ThrottleLimit::ALL.map(|limit| (limit, sum(&|period| self.readings.events_at(limit, period))));
        counts
            .into_iter()
            .reduce(|most, next| if next.1 > most.1 { next } else { most })
            .map(|(limit, _)| limit)
    }

    /// Whether most of the incident's events came in periods that pass the test.
    fn mostly(&self, periods: &[usize], test: &dyn Fn(usize) -> bool) -> bool {
        let vote = |&period: &usize| self.readings.events(period) * if test(period) { 1.0 } else { -1.0 };
        periods.iter().map(vote).sum::<f64>() > 0.0
    }

    fn inferred(&mut self, periods: &[usize]) -> Finding {
        let own = self.own_cause(periods);
        let had_room = matches!(own.0, Cause::HotKey | Cause::Unknown(_));
        let short_gsi = if had_room { self.short_gsi(periods) } else { None };
        short_gsi.map_or(own, |gsi| (Cause::HeldBackBy(gsi), Evidence::Recorded))
    }

    /// The GSI that was throttled most at the same time. One whose events were not fetched is judged by its use.
    fn short_gsi(&self, periods: &[usize]) -> Option<Resource> {
        let was_short = |gsi: &&Readings| {
            self.mostly(periods, &|period| match gsi.counts_events() {
                true => gsi.events(period) > 0.0,
                false => is_full(gsi, period, least_nearby(gsi, period).or(limit_today(gsi))),
            })
        };
        let events = |gsi: &Readings| periods.iter().map(|&period| gsi.events(period)).sum::<f64>();
        let short = self.gsis.iter().filter(was_short);
        let most = short.reduce(|most, next| if events(next) > events(most) { next } else { most });
        most.map(|gsi| gsi.lane.resource)
    }

    fn own_cause(&mut self, periods: &[usize]) -> Finding {
        let readings = self.readings;
        if readings.used(periods[0]).is_none() {
            return (Cause::Unknown(Gap::NoTraffic), Evidence::Recorded);
        }
        match readings.capacity(periods[0], 0) {
            Some(capacity) => (self.by_recorded_capacity(periods, capacity), Evidence::Recorded),
            None if readings.is_on_demand => (self.on_demand(periods), Evidence::TodaysSettings),
            None => (self.by_todays_settings(periods), Evidence::TodaysSettings),
        }
    }

    fn fills(&self, periods: &[usize], capacity: PerSecond) -> bool {
        self.mostly(periods, &|period| is_full(self.readings, period, Some(capacity)))
    }

    /// The cause where use was well below capacity.
    fn with_room_to_spare(&self) -> Cause {
        if self.readings.period > FINE_PERIOD { Cause::Unknown(Gap::CoarsePeriods) } else { Cause::HotKey }
    }

    /// `at_start` is the capacity recorded as the incident began.
    fn by_recorded_capacity(&self, periods: &[usize], at_start: PerSecond) -> Cause {
        let readings = self.readings;
        if !self.mostly(periods, &|period| is_full(readings, period, least_nearby(readings, period))) {
            return self.with_room_to_spare();
        }
        if readings.is_capacity_constant && readings.live.min == readings.live.max {
            return Cause::FixedCapacity(at_start);
        }
        if let Some(maximum) = self.known_maximum(periods).or_else(|| self.plateau(periods)) {
            return Cause::Maximum(maximum);
        }
        if readings.period > FINE_PERIOD {
            return Cause::TooLittleCapacity;
        }
        let least = least_nearby(readings, periods[0]).unwrap_or(at_start);
        self.decrease_before(periods[0]).unwrap_or(Cause::StillRising(least))
    }

    /// One of today's maximums, scheduled or not, that the capacity had reached.
    fn known_maximum(&self, periods: &[usize]) -> Option<PerSecond> {
        let readings = self.readings;
        let scheduled = readings.live.schedule.iter().flatten().filter_map(|action| action.max);
        let mut maximums =
            readings.live.max.into_iter().chain(scheduled).map(|units| PerSecond(units as f64));
        maximums.find(|&maximum| {
            self.mostly(periods, &|period| {
                let is_reported = |&later: &isize| readings.capacity(period, later) == Some(maximum);
                is_full(readings, period, Some(maximum)) && READINGS_NEARBY.iter().any(is_reported)
            })
        })
    }

    /// A capacity that stood still through much of the throttling. It finds a maximum that has been raised since.
    fn plateau(&self, periods: &[usize]) -> Option<PerSecond> {
        let readings = self.readings;
        let level = |period: usize| readings.capacity(period, 0);
        let longest = periods.chunk_by(|&a, &b| level(a) == level(b)).max_by_key(|run| run.len())?;
        // One long period is a mean, which cannot show that capacity stood still.
        let is_stuck = longest.len() > 1 && longest.len() * readings.period > STUCK_MINUTES;
        level(longest[0]).filter(|_| is_stuck)
    }

    /// A decrease counts only if the capacity before it could have served the traffic.
    fn decrease_before(&self, first: usize) -> Option<Cause> {
        let readings = self.readings;
        let lost = PerMinute(readings.events(first) * self.units_of_event.0 / readings.period as f64);
        let asked = readings.used(first)? + lost.per_second();
        let mut from = PerSecond(0.0);
        let mut lowered = None;
        for capacity in READINGS_BEFORE.iter().filter_map(|&later| readings.capacity(first, later)) {
            from = from.max(capacity);
            if capacity < from && lowered.is_none_or(|(_, to)| capacity < to) {
                lowered = Some((from, capacity));
            }
        }
        let (from, to) = lowered?;
        (from * RETRIES >= asked).then_some(Cause::JustLowered { from, to })
    }

    /// With no capacity recorded, auto scaling could have stood anywhere between its bounds.
    fn by_todays_settings(&self, periods: &[usize]) -> Cause {
        let live = self.readings.live;
        let units = |setting: Option<u64>| setting.map(|units| PerSecond(units as f64));
        match (fixed_today(self.readings), units(live.min), units(live.max)) {
            (Some(fixed), ..) if self.fills(periods, fixed) => Cause::FixedCapacity(fixed),
            (Some(_), ..) => self.with_room_to_spare(),
            (_, _, Some(max)) if self.fills(periods, max) => Cause::Maximum(max),
            (_, Some(min), _) if !self.fills(periods, min) => self.with_room_to_spare(),
            _ => Cause::Unknown(Gap::NoCapacity),
        }
    }

    /// Today's warm throughput is left out, since the incident itself may have raised it.
    fn on_demand(&mut self, periods: &[usize]) -> Cause {
        let readings = self.readings;
        let settled = periods[0].saturating_sub(ON_DEMAND_MINUTES.div_ceil(readings.period));
        self.peak = self.peak.max(readings.most_used(self.peak_until..settled));
        self.peak_until = settled;
        let ceiling = NEW_TABLE[readings.lane.direction].max(self.peak * 2.0);
        match readings.live.on_demand_max {
            Some(maximum) if self.fills(periods, PerSecond(maximum as f64)) => Cause::OnDemandMaximum,
            _ if self.fills(periods, ceiling) && ceiling.0 < TABLE_QUOTA => Cause::OnDemandGrowth,
            _ if self.fills(periods, PerSecond(TABLE_QUOTA)) => Cause::Quota,
            _ => self.with_room_to_spare(),
        }
    }
}

fn is_full(readings: &Readings, period: usize, capacity: Option<PerSecond>) -> bool {
    readings.used(period).zip(capacity).is_some_and(|(used, capacity)| used >= capacity * FULL)
}

fn least_nearby(readings: &Readings, period: usize) -> Option<PerSecond> {
    READINGS_NEARBY.iter().filter_map(|&later| readings.capacity(period, later)).reduce(PerSecond::min)
}

/// The described capacity, unless auto scaling is known to move it.
fn fixed_today(readings: &Readings) -> Option<PerSecond> {
    let live = readings.live;
    live.capacity
        .filter(|_| live.min == live.max && !readings.is_on_demand)
        .map(|units| PerSecond(units as f64))
}

/// The same, or the maximum of an on-demand lane.
fn limit_today(readings: &Readings) -> Option<PerSecond> {
    let maximum = readings.live.on_demand_max.filter(|_| readings.is_on_demand);
    fixed_today(readings).or(maximum.map(|units| PerSecond(units as f64)))
}

/// The least that the lane is known to have been able to serve in a period.
pub fn capacity_in(readings: &Readings, period: usize) -> Option<PerSecond> {
    let today = limit_today(readings);
    let new_table = NEW_TABLE[readings.lane.direction];
    least_nearby(readings, period).or(match readings.is_on_demand {
        true => Some(today.map_or(new_table, |maximum| maximum.min(new_table))),
        false => today.or(readings.live.min.map(|units| PerSecond(units as f64))),
    })
}
