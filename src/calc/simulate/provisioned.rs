//! Steps the lanes of a provisioned table together, since they share writes and decreases.
//! Each lane skips the minutes in which nothing can happen to it.

use super::rules::{DECREASES, Rules};
use super::run::Run;
use super::scaler::Scaler;
use super::serving::Bottleneck;
use crate::calc::lane::{Direction, Pair, PerLane, Resource};
use crate::calc::quantity::MINUTES_PER_HOUR;
use crate::calc::table::policy::Policy;
use crate::calc::traffic::demand::Demand;

/// The decreases that a table or GSI has left, for reads and writes together.
struct Allowance {
    left: u32,
    hour: usize,
    /// Which of reads and writes gets a decrease when both ask in one minute. They take turns.
    first: Direction,
}

impl Allowance {
    fn take(&mut self, hour: usize, direction: Direction) -> bool {
        let new_day = hour / 24 > self.hour / 24;
        self.left = if new_day { DECREASES } else { DECREASES.min(self.left + (hour - self.hour) as u32) };
        self.hour = hour;
        if self.left == 0 {
            return false;
        }
        self.left -= 1;
        self.first = direction.opposite();
        true
    }
}

struct ResourceScalers<'a> {
    resource: Resource,
    scalers: Pair<Scaler<'a>>,
    allowance: Allowance,
}

pub fn run(demand: &Demand, policies: &PerLane<Policy>, rules: &Rules) -> Run {
    let offset = demand.week_offset();
    let start = |resource: Resource| ResourceScalers {
        resource,
        scalers: Pair::from_fn(|direction| {
            Scaler::new(demand, resource.lane(direction), &policies[resource][direction], rules)
        }),
        allowance: Allowance { left: DECREASES, hour: offset / MINUTES_PER_HOUR, first: Direction::Write },
    };
    let mut resources: Vec<ResourceScalers> = policies.resources().map(start).collect();
    let end = demand.minutes();
    let mut minute = 0;
    let mut throttled = 0.0;
    while minute < end && throttled <= rules.give_up_above {
        let bottleneck = open(&mut resources, minute);
        let mut next = usize::MAX;
        for ResourceScalers { scalers, allowance, .. } in &mut resources {
            let first = allowance.first;
            for turn in 0..2 {
                let direction = if turn == 0 { first } else { first.opposite() };
                let scaler = &mut scalers[direction];
                if scaler.next_minute == minute {
                    throttled += scaler.serve(minute, bottleneck);
                    scaler.close(minute, || allowance.take((offset + minute) / MINUTES_PER_HOUR, direction));
                }
                next = next.min(scaler.next_minute);
            }
        }
        minute = next;
    }
    let watched = rules.watch.map_or_else(Vec::new, |lane| {
        resources[lane.resource.position()].scalers[lane.direction].take_watched(end)
    });
    let usage = |ResourceScalers { scalers, .. }| Pair {
        read: scalers.read.into_usage(),
        write: scalers.write.into_usage(),
    };
    Run { usage: resources.into_iter().map(usage).collect(), watched }
}

/// Starts the minute on the lanes that do not skip it. After a shortfall of writes, no write lane skips it.
fn open(resources: &mut [ResourceScalers], minute: usize) -> Bottleneck {
    let mut bottleneck = Bottleneck::NONE;
    for ResourceScalers { resource, scalers, .. } in resources.iter_mut() {
        if scalers.read.next_minute == minute {
            scalers.read.open(minute);
        }
        if scalers.write.next_minute == minute {
            let (demand, carried) = scalers.write.open(minute);
            bottleneck.include(*resource, demand, carried);
        }
    }
    if bottleneck.share < 1.0 {
        for ResourceScalers { scalers, .. } in
            resources.iter_mut().filter(|each| each.scalers.write.next_minute > minute)
        {
            scalers.write.open(minute);
        }
    }
    bottleneck
}
