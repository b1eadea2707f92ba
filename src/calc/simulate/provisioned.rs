//! Steps the lanes of a provisioned table together, since they share writes and decreases.
//! Each lane skips the minutes in which nothing can happen to it.

use std::hint::select_unpredictable;

use super::MINUTES_AT_ONCE;
use super::decreases::Allowance;
use super::rules::Rules;
use super::run::{Run, Usage};
use super::scaler::Scaler;
use super::serving::Bottleneck;
use crate::calc::lane::{Pair, PerLane, Resource};
use crate::calc::pause::pause;
use crate::calc::table::policy::Policy;
use crate::calc::traffic::demand::{Demand, LaneDemand};

struct ResourceScalers<'a> {
    resource: Resource,
    scalers: Pair<Scaler<'a>>,
    allowance: Allowance,
}

pub async fn run(demand: &Demand, policies: &PerLane<Policy>, rules: &Rules) -> Run {
    let start = |resource: Resource| ResourceScalers {
        resource,
        scalers: Pair::from_fn(|direction| {
            Scaler::new(demand.of_lane(resource.lane(direction)), &policies[resource][direction], rules)
        }),
        allowance: Allowance::new(demand.week_offset()),
    };
    let start_all = || Vec::from_iter(policies.resources().map(start));
    let mut resources = start_all();
    if resources.len() == 1 {
        run_to_end(&mut resources, demand.minutes(), rules.give_up_above).await;
    } else if !each_holds_alone(&mut resources, demand.minutes()).await {
        resources = start_all();
        run_to_end(&mut resources, demand.minutes(), rules.give_up_above).await;
    }
    let usage = |ResourceScalers { scalers, .. }| Pair {
        read: scalers.read.into_usage(),
        write: scalers.write.into_usage(),
    };
    Run { usage: resources.into_iter().map(usage).collect() }
}

/// Runs each resource by itself, which is quicker, and says whether none throttled. Only throttling lets one resource
/// affect another, so the result is then that of running them together.
async fn each_holds_alone(resources: &mut [ResourceScalers<'_>], minutes: usize) -> bool {
    for alone in resources.chunks_mut(1) {
        if run_to_end(alone, minutes, 0.0).await > 0.0 {
            return false;
        }
        pause().await;
    }
    true
}

/// Returns the units throttled.
async fn run_to_end(resources: &mut [ResourceScalers<'_>], minutes: usize, give_up_above: f64) -> f64 {
    let mut clock = Clock { minute: 0, throttled: 0.0 };
    loop {
        let end = minutes.min(clock.minute + MINUTES_AT_ONCE);
        clock = match resources {
            [ResourceScalers { scalers: Pair { read, write }, allowance, .. }] => {
                run_in_turns(read, Some(write), allowance, clock, end, give_up_above)
            }
            _ => run_together(resources, clock, end, give_up_above),
        };
        if clock.minute >= minutes || clock.throttled > give_up_above {
            return clock.throttled;
        }
        pause().await;
    }
}

/// How far a run has come.
struct Clock {
    /// The next that any lane does not skip.
    minute: usize,
    /// Units, so far.
    throttled: f64,
}

fn run_together(resources: &mut [ResourceScalers], from: Clock, end: usize, give_up_above: f64) -> Clock {
    let Clock { mut minute, mut throttled } = from;
    while minute < end && throttled <= give_up_above {
        let bottleneck = open(resources, minute);
        let mut next = usize::MAX;
        for ResourceScalers { scalers, allowance, .. } in resources.iter_mut() {
            let first = allowance.first;
            for turn in 0..2 {
                let direction = if turn == 0 { first } else { first.opposite() };
                let scaler = &mut scalers[direction];
                if scaler.next_minute == minute {
                    throttled += scaler.serve(minute, bottleneck);
                    scaler.close(minute, || allowance.take(minute, direction));
                }
                next = next.min(scaler.next_minute);
            }
        }
        minute = next;
    }
    Clock { minute, throttled }
}

/// One lane as if it had the table to itself: with all of the decreases, and no GSI to hold it back.
pub fn run_alone(demand: LaneDemand, policy: &Policy, rules: &Rules) -> Usage {
    let mut scaler = Scaler::new(demand, policy, rules);
    let mut allowance = Allowance::new(demand.week_offset);
    let start = Clock { minute: 0, throttled: 0.0 };
    run_in_turns(&mut scaler, None, &mut allowance, start, demand.minutes.count(), rules.give_up_above);
    scaler.into_usage()
}

/// The lanes of one resource share only their decreases, so whichever is due first can take its whole minute.
/// Which one that is cannot be predicted, so it is chosen without a branch.
#[inline(never)]
fn run_in_turns<'a>(
    one: &mut Scaler<'a>,
    mut other: Option<&mut Scaler<'a>>,
    allowance: &mut Allowance,
    from: Clock,
    end: usize,
    give_up_above: f64,
) -> Clock {
    let mut throttled = from.throttled;
    loop {
        let turn =
            |scaler: &Scaler| 2 * scaler.next_minute + usize::from(scaler.direction != allowance.first);
        let scaler = match other.as_deref_mut() {
            Some(other) => select_unpredictable(turn(other) < turn(one), other, &mut *one),
            None => &mut *one,
        };
        let Scaler { next_minute: minute, direction, .. } = *scaler;
        if minute >= end || throttled > give_up_above {
            return Clock { minute, throttled };
        }
        scaler.open(minute);
        throttled += scaler.serve(minute, Bottleneck::NONE);
        scaler.close(minute, || allowance.take(minute, direction));
    }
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
