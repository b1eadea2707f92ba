//! Units demanded in each minute. Patterns and traces both end here, and nothing later tells them apart.

use std::ops::Range;

use super::load::{Load, Minutes};
use super::patterned::patterned;
use super::recorded::{recorded, share_of_table};
use super::shape::Sale;
use crate::calc::history::record::History;
use crate::calc::lane::{Direction, Lane, Pair, PerLane, Resource};
use crate::calc::pause::pause;
use crate::calc::quantity::{
    MINUTES_PER_DAY, MINUTES_PER_HOUR, MINUTES_PER_WEEK, PerMinute, PerSecond, round_up,
};
use crate::calc::table::scenario::Scenario;

/// Patterns start on a Monday, and 5 January 1970 was one.
pub const FIRST_MONDAY: i64 = 4 * MINUTES_PER_DAY as i64;

#[derive(Clone, Debug, PartialEq)]
pub struct Demand {
    /// Minutes from 1970-01-01 00:00 UTC to minute 0.
    pub start: i64,
    /// All are as long, and none is empty.
    pub loads: PerLane<Load>,
    /// The one-off sale that it holds, if it rises for one.
    pub sale: Option<Sale>,
}

/// One lane's demand, or a stretch of it, and where that lies in time.
#[derive(Clone, Copy)]
pub struct LaneDemand<'a> {
    pub lane: Lane,
    pub minutes: Minutes<'a>,
    pub before: PerMinute,
    /// Minutes from the Monday 00:00 UTC before its first minute.
    pub week_offset: usize,
    /// Where its first minute lies in the whole demand.
    pub first_minute: usize,
    pub sale: Option<&'a Sale>,
}

impl LaneDemand<'_> {
    pub fn during(self, minutes: Range<usize>) -> Self {
        let start = minutes.start;
        Self {
            before: if start == 0 { self.before } else { self.minutes.at(start) },
            week_offset: (self.week_offset + start) % MINUTES_PER_WEEK,
            first_minute: self.first_minute + start,
            minutes: self.minutes.during(minutes),
            ..self
        }
    }
}

impl Demand {
    pub fn new(start: i64, loads: PerLane<Load>) -> Self {
        Self { start, loads, sale: None }
    }

    pub async fn of(scenario: &Scenario) -> Self {
        Self::with_history(scenario, History::of(scenario).as_ref()).await
    }

    pub(crate) async fn with_history(scenario: &Scenario, history: Option<&History>) -> Self {
        let Some(trace) = &scenario.workload.trace else { return Self::patterned(scenario).await };
        let own_load =
            |lane: Lane| recorded(scenario, trace, lane, history.map(|history| history.lost(lane)));
        let load = |lane: Lane, table: &Pair<Load>| match scenario.trace_lacks(lane) {
            true => table[lane.direction].times(share_of_table(scenario, trace, lane)),
            false => own_load(lane),
        };
        // Measuring a long series takes a while. The trace keeps the result, so this is done once, with pauses.
        for series in trace.series.iter().filter(|series| series.metric.is_traffic()) {
            pause().await;
            trace.load(series);
        }
        Self::new(trace.start, loads(scenario, &own_load, &load).await)
    }

    /// The demand of the scenario's operations, whatever trace it has.
    pub(crate) async fn patterned(scenario: &Scenario) -> Self {
        let load = |lane: Lane| patterned(scenario, lane);
        let loads = loads(scenario, &load, &|lane, _| load(lane)).await;
        let rises = loads.lanes().any(|lane| loads[lane].peak > loads[lane].seen);
        Self { start: FIRST_MONDAY, loads, sale: scenario.workload.shape.sale().filter(|_| rises) }
    }

    /// With another demand's reads in place of its own, for some minutes.
    pub(crate) async fn with_reads_of(&self, other: &Self, minutes: Range<usize>) -> Self {
        let mut mixed = self.clone();
        for lane in self.lanes().filter(|&lane| self.load(lane) != other.load(lane)) {
            pause().await;
            let from = |minute: usize| if minutes.contains(&minute) { other } else { self };
            let units = (0..self.minutes()).map(|minute| from(minute).load(lane).minutes().at(minute).0);
            mixed.loads[lane] = self.load(lane).raised_to(units.collect());
        }
        mixed
    }

    pub fn minutes(&self) -> usize {
        self.loads[Resource::Table].read.minutes().count()
    }

    pub fn load(&self, lane: Lane) -> &Load {
        &self.loads[lane]
    }

    pub fn of_lane(&self, lane: Lane) -> LaneDemand<'_> {
        let load = self.load(lane);
        LaneDemand {
            lane,
            minutes: load.minutes(),
            before: load.before,
            week_offset: self.week_offset(),
            first_minute: 0,
            sale: self.sale.as_ref(),
        }
    }

    /// Whole units that a lane needs at its peak.
    pub fn peak_units(&self, lane: Lane) -> f64 {
        round_up(self.load(lane).peak.per_second().0)
    }

    /// Less than a week supports no schedule, no commitment and no finding that something is unused.
    /// An export of seven days can lack its last few minutes.
    pub fn shows_a_week(&self) -> bool {
        self.minutes() + MINUTES_PER_HOUR >= MINUTES_PER_WEEK
    }

    /// Whether a week or more of metrics shows that nothing reads this GSI.
    pub fn is_unread(&self, scenario: &Scenario, resource: Resource) -> bool {
        let reads = resource.lane(Direction::Read);
        resource != Resource::Table
            && scenario.workload.trace.is_some()
            && self.shows_a_week()
            && self.load(reads).total == 0.0
            && !scenario.trace_lacks(reads)
            && !self.may_be_new(resource)
    }

    /// Its first write is in the last week, and the table had writes long before that. Nothing reads a GSI while it is built.
    fn may_be_new(&self, gsi: Resource) -> bool {
        let first_write =
            |resource: Resource| self.loads[resource].write.minutes().position(|units| units.0 > 0.0);
        first_write(gsi).zip(first_write(Resource::Table)).is_some_and(|(own, tables)| {
            own > tables + MINUTES_PER_HOUR && own + MINUTES_PER_WEEK > self.minutes()
        })
    }

    /// Whether anything says how much traffic the lane has. Only a trace can show that it has none.
    pub fn has_evidence(&self, scenario: &Scenario, lane: Lane) -> bool {
        self.load(lane).peak.0 > 0.0 || scenario.workload.trace.is_some() && !scenario.trace_lacks(lane)
    }

    pub fn lanes(&self) -> impl Iterator<Item = Lane> + use<> {
        self.loads.lanes()
    }

    pub fn total(&self) -> f64 {
        self.loads.pairs().map(|load| load.read.total + load.write.total).sum()
    }

    /// The busiest minute of each lane.
    pub fn peaks(&self) -> PerLane<PerSecond> {
        self.loads.map(|_, load| load.peak.per_second())
    }

    /// Minutes from the Monday 00:00 UTC before minute 0.
    pub fn week_offset(&self) -> usize {
        (self.start - FIRST_MONDAY).rem_euclid(MINUTES_PER_WEEK as i64) as usize
    }
}

/// `of_gsi` is given the table's loads too.
async fn loads(
    scenario: &Scenario,
    of_table: &dyn Fn(Lane) -> Load,
    of_gsi: &dyn Fn(Lane, &Pair<Load>) -> Load,
) -> PerLane<Load> {
    let mut loads = PerLane::table_alone(Pair::from_fn(|direction| of_table(Lane::table(direction))));
    for gsi in scenario.table.gsi_resources() {
        pause().await;
        loads.add_gsi(Pair::from_fn(|direction| of_gsi(gsi.lane(direction), &loads[Resource::Table])));
    }
    pause().await;
    loads
}
