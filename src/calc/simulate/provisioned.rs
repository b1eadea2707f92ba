//! Steps the lanes of a provisioned table together, since they share writes and decreases.
//! A lane sleeps through minutes in which nothing can happen to it.

use super::scaler::Scaler;
use super::{Bottleneck, DECREASES, Rules, Run};
use crate::calc::demand::{Demand, Lane};
use crate::calc::policy::Policy;
use crate::calc::quantity::{Direction, Pair};

/// The decreases that a table or GSI has in hand, for reads and writes together.
struct Allowance {
    left: u32,
    hour: usize,
    /// Who goes first when both ask.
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

struct Resource<'a> {
    scalers: Pair<Scaler<'a>>,
    allowance: Allowance,
}

pub fn run(demand: &Demand, policies: &[Pair<Policy>], rules: &Rules) -> Run {
    let offset = demand.week_offset();
    let mut resources: Vec<Resource> = (policies.iter().enumerate())
        .map(|(resource, policy)| Resource {
            scalers: Pair::from_fn(|direction| {
                Scaler::new(demand, Lane { resource, direction }, &policy[direction], rules)
            }),
            allowance: Allowance { left: DECREASES, hour: offset / 60, first: Direction::Write },
        })
        .collect();
    let mut run = Run::default();
    let (mut minute, mut throttled, end) = (0, 0.0, demand.minutes());
    while minute < end && throttled <= rules.give_up_above {
        let bottleneck = open(&mut resources, minute);
        let mut next = usize::MAX;
        for Resource { scalers, allowance } in &mut resources {
            let first = allowance.first;
            for turn in 0..2 {
                let direction = if turn == 0 { first } else { first.opposite() };
                let scaler = &mut scalers[direction];
                if scaler.wake == minute {
                    throttled += scaler.serve(minute, bottleneck);
                    scaler.close(minute, || allowance.take((offset + minute) / 60, direction));
                }
                next = next.min(scaler.wake);
            }
        }
        minute = next;
    }
    if let Some(Lane { resource, direction }) = rules.watch {
        let scaler = &mut resources[resource].scalers[direction];
        scaler.catch_up(end);
        run.watched = scaler.watched.take().unwrap_or_default();
    }
    let usage = |Resource { scalers, .. }| Pair {
        read: scalers.read.into_usage(),
        write: scalers.write.into_usage(),
    };
    run.usage = resources.into_iter().map(usage).collect();
    run
}

/// Starts the minute on the lanes that are awake. A shortfall of writes wakes every write lane.
fn open(resources: &mut [Resource], minute: usize) -> Bottleneck {
    let mut bottleneck = Bottleneck::NONE;
    for (resource, Resource { scalers, .. }) in resources.iter_mut().enumerate() {
        if scalers.read.wake == minute {
            scalers.read.open(minute);
        }
        if scalers.write.wake == minute {
            let (demand, carried) = scalers.write.open(minute);
            bottleneck.include(resource, demand, carried);
        }
    }
    if bottleneck.share < 1.0 {
        for Resource { scalers, .. } in resources.iter_mut().filter(|each| each.scalers.write.wake > minute) {
            scalers.write.open(minute);
        }
    }
    bottleneck
}
