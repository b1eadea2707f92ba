//! On-demand serves up to twice its previous peak at once (DG/on-demand-capacity-mode).

use super::MINUTES_AT_ONCE;
use super::rules::{NEW_TABLE, ON_DEMAND_MINUTES, Rules};
use super::run::{Run, ThrottleCause, Usage};
use super::serving::{Bottleneck, HotKey};
use crate::calc::lane::{Direction, Lane, PerLane};
use crate::calc::pause::pause;
use crate::calc::quantity::{PerMinute, PerSecond};
use crate::calc::table::policy::OnDemand;
use crate::calc::traffic::demand::Demand;
use crate::calc::traffic::load::Minutes;
use crate::calc::traffic::shape::Sale;

/// The most that one lane can serve in a minute.
pub struct Limit {
    ceiling: PerMinute,
    max: PerMinute,
    /// The latest minutes, which have yet to raise the ceiling.
    served: [PerMinute; ON_DEMAND_MINUTES],
}

impl Limit {
    pub fn new(demand: &Demand, lane: Lane, settings: OnDemand) -> Self {
        let load = demand.load(lane);
        let table_peak = demand.load(Lane::table(lane.direction)).peak.0;
        // A GSI has seen the same share of its peak as the table has.
        let share = if table_peak > 0.0 { load.peak.0 / table_peak } else { 1.0 };
        let per_minute = |units: u64| PerSecond(units as f64).per_minute();
        let previous = settings.previous_peak.map_or(load.seen, |peak| per_minute(peak) * share);
        let warm = NEW_TABLE[lane.direction].per_minute().max(per_minute(settings.warm.unwrap_or(0)));
        Self {
            ceiling: warm.max(previous * 2.0),
            max: settings.max.map_or(PerMinute(f64::INFINITY), per_minute),
            served: [PerMinute(0.0); ON_DEMAND_MINUTES],
        }
    }

    #[inline(always)]
    pub fn units(&self) -> PerMinute {
        self.max.min(self.ceiling)
    }

    #[inline(always)]
    pub fn open(&mut self, minute: usize) {
        self.ceiling = self.ceiling.max(self.served[minute % ON_DEMAND_MINUTES] * 2.0);
    }

    #[inline(always)]
    pub fn close(&mut self, minute: usize, served: PerMinute) {
        self.served[minute % ON_DEMAND_MINUTES] = served;
    }
}

struct Meter<'a> {
    lane: Lane,
    demand: Minutes<'a>,
    sale: Option<&'a Sale>,
    hot_key: HotKey,
    limit: Limit,
}

impl<'a> Meter<'a> {
    fn new(demand: &'a Demand, lane: Lane, settings: OnDemand, rules: &Rules) -> Self {
        Self {
            lane,
            demand: demand.load(lane).minutes(),
            sale: demand.sale.as_ref(),
            hot_key: HotKey::new(lane, rules),
            limit: Limit::new(demand, lane, settings),
        }
    }
}

pub async fn run(demand: &Demand, settings: &PerLane<OnDemand>, rules: &Rules) -> Run {
    let mut run = Run { usage: settings.map(|_, _| Usage::default()) };
    for direction in Direction::BOTH {
        let lanes = demand.lanes().filter(|lane| lane.direction == direction);
        let mut meters: Vec<Meter> =
            lanes.map(|lane| Meter::new(demand, lane, settings[lane], rules)).collect();
        let needs_running =
            |meter: &Meter| demand.load(meter.lane).peak > meter.limit.units().min(meter.hot_key.full_at);
        if meters.iter().any(needs_running) {
            for start in (0..demand.minutes()).step_by(MINUTES_AT_ONCE) {
                (start..demand.minutes().min(start + MINUTES_AT_ONCE))
                    .for_each(|minute| serve(&mut meters, minute, &mut run));
                pause().await;
            }
        }
    }
    run
}

fn serve(meters: &mut [Meter], minute: usize, run: &mut Run) {
    let mut bottleneck = Bottleneck::NONE;
    for meter in meters.iter_mut() {
        meter.limit.open(minute);
        let demand = meter.demand.at(minute);
        bottleneck.include(
            meter.lane.resource,
            demand,
            meter.hot_key.carry(demand, meter.limit.units()).units,
        );
    }
    for meter in meters {
        let demand = meter.demand.at(minute);
        let carried = meter.hot_key.carry(demand, meter.limit.units());
        let (served, held_back) = bottleneck.apply(meter.lane.direction, demand, carried.units);
        meter.limit.close(minute, served);
        if served < demand {
            let cause = match held_back {
                Some(cause) => cause,
                None if carried.is_key_full => ThrottleCause::HotKey,
                None if meter.limit.max <= meter.limit.ceiling => ThrottleCause::OnDemandMaximum,
                None => ThrottleCause::OnDemandCeiling,
            };
            run.usage[meter.lane].throttle(minute, demand, served, cause, meter.sale);
        }
    }
}
