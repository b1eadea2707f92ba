//! On-demand serves up to twice its previous peak at once (DG/on-demand-capacity-mode).

use super::{Bottleneck, Cause, HotKey, Minute, NEW_TABLE, ON_DEMAND_MINUTES, Rules, Run};
use crate::calc::demand::{Demand, Lane};
use crate::calc::load::PerMinute;
use crate::calc::policy::OnDemand;
use crate::calc::quantity::{Direction, Pair};

/// All in units a minute.
struct Meter<'a> {
    lane: Lane,
    demand: PerMinute<'a>,
    hot_key: HotKey,
    ceiling: f64,
    max: f64,
    served: [f64; ON_DEMAND_MINUTES],
}

impl<'a> Meter<'a> {
    fn new(demand: &'a Demand, lane: Lane, settings: OnDemand, rules: &Rules) -> Self {
        let load = demand.load(lane);
        let table_peak = demand.loads[0][lane.direction].peak;
        // A GSI has seen the same share of its peak as the table has.
        let share = if table_peak > 0.0 { load.peak / table_peak } else { 1.0 };
        let previous = settings.previous_peak.map_or(load.peak, |peak| 60.0 * peak as f64 * share);
        let warm = NEW_TABLE[lane.direction].max(settings.warm.unwrap_or(0) as f64);
        Self {
            lane,
            demand: load.per_minute(),
            hot_key: HotKey::new(lane, rules),
            ceiling: (60.0 * warm).max(2.0 * previous),
            max: settings.max.map_or(f64::INFINITY, |max| 60.0 * max as f64),
            served: [0.0; ON_DEMAND_MINUTES],
        }
    }

    fn limit(&self) -> f64 {
        if self.max < self.ceiling { self.max } else { self.ceiling }
    }
}

pub fn run(demand: &Demand, settings: &[Pair<OnDemand>], rules: &Rules) -> Run {
    let mut run = Run { usage: vec![Pair::default(); demand.loads.len()], watched: Vec::new() };
    run.watched.reserve_exact(rules.watch.map_or(0, |_| demand.minutes()));
    for direction in Direction::BOTH {
        let lanes = demand.lanes().filter(|lane| lane.direction == direction);
        let mut meters: Vec<Meter> =
            lanes.map(|lane| Meter::new(demand, lane, settings[lane.resource][direction], rules)).collect();
        let needs_running = |meter: &Meter| {
            rules.watch == Some(meter.lane)
                || demand.load(meter.lane).peak > meter.limit().min(meter.hot_key.full_at)
        };
        if meters.iter().any(needs_running) {
            (0..demand.minutes()).for_each(|minute| serve(&mut meters, minute, rules, &mut run));
        }
    }
    run
}

fn serve(meters: &mut [Meter], minute: usize, rules: &Rules, run: &mut Run) {
    let slot = minute % ON_DEMAND_MINUTES;
    let mut bottleneck = Bottleneck::NONE;
    for meter in meters.iter_mut() {
        if 2.0 * meter.served[slot] > meter.ceiling {
            meter.ceiling = 2.0 * meter.served[slot];
        }
        let demand = meter.demand.at(minute);
        bottleneck.include(meter.lane.resource, demand, meter.hot_key.carry(demand, meter.limit()).0);
    }
    for meter in meters {
        let Lane { resource, direction } = meter.lane;
        let demand = meter.demand.at(minute);
        let (carried, hot) = meter.hot_key.carry(demand, meter.limit());
        let (served, held_back) = bottleneck.apply(direction, demand, carried);
        meter.served[slot] = served;
        if served < demand {
            let cause = held_back.unwrap_or(match () {
                () if hot => Cause::HotKey,
                () if meter.max <= meter.ceiling => Cause::OnDemandMaximum,
                () => Cause::OnDemandCeiling,
            });
            run.usage[resource][direction].throttle(minute, demand - served, cause);
        }
        if rules.watch == Some(meter.lane) {
            run.watched.push(Minute { served, capacity: meter.limit() / 60.0, bucket: 0.0 });
        }
    }
}
