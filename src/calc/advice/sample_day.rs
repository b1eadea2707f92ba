//! One day of use beside the capacity that is paid for. It reads the plan's own runs, and simulates nothing again.

use std::ops::Range;

use super::plan::Plan;
use crate::calc::cost::line::{Charge, Line};
use crate::calc::cost::offer::Offer;
use crate::calc::cost::prices::BLOCK;
use crate::calc::lane::{Direction, Lane};
use crate::calc::quantity::{MINUTES_PER_DAY, MINUTES_PER_HOUR, SLACK};
use crate::calc::simulate::run::{CapacityChange, ThrottledSpan};

/// The reads or the writes of the table and its GSIs together. Each list has the units a second in each minute.
#[derive(Clone, Debug, PartialEq)]
pub struct SampleDay {
    pub direction: Direction,
    /// A UTC day, or as near to one as the demand allows.
    pub minutes: Range<usize>,
    pub used: Vec<f64>,
    /// `None` for on-demand, which pays for what is used.
    pub paid: Option<Vec<f64>>,
    /// The same for the plan's alternative, if that has capacity of its own.
    pub paid_instead: Option<Vec<f64>>,
    /// When the advice throttles, in the demand's minutes.
    pub throttled: Vec<Range<usize>>,
}

impl Plan {
    /// The day of the advice's worst throttling, or else the busiest day of the direction that costs more.
    /// It is `None` where there is no traffic.
    pub fn sample_day(&self) -> Option<SampleDay> {
        let winner = self.winner();
        // Today's table is judged by what was recorded, and its replay may rest on a policy that no file gave.
        let run = (!self.is_today(winner)).then_some(&winner.trial.run);
        let (direction, moment) = match run.and_then(|run| run.worst_span()) {
            Some((lane, span)) => (lane.direction, span.minutes.start),
            None => self.busiest_moment()?,
        };
        let minutes = self.day_of(moment);
        let mut used = vec![0.0; minutes.len()];
        let mut throttled = Vec::new();
        for lane in self.lanes_of(direction) {
            let demand = self.demand.load(lane).minutes().during(minutes.clone());
            used.iter_mut().zip(demand.iter()).for_each(|(sum, units)| *sum += units.per_second().0);
            let within = |span: &ThrottledSpan| {
                span.minutes.start.max(minutes.start)..span.minutes.end.min(minutes.end)
            };
            let spans = run.map_or(&[][..], |run| &run.lane(lane).throttled_spans);
            throttled.extend(spans.iter().map(within).filter(|span| !span.is_empty()));
        }
        let paid = self.paid(winner, direction, &minutes);
        // A reservation wins by its price, and not by the capacity that it leaves out.
        let other = self.alternative().filter(|other| winner.mode.term().is_none() || self.is_today(other));
        let paid_instead = other.and_then(|other| self.paid(other, direction, &minutes));
        let paid_instead = paid_instead.filter(|instead| Some(instead) != paid.as_ref());
        Some(SampleDay { direction, minutes, used, paid, paid_instead, throttled })
    }

    fn lanes_of(&self, direction: Direction) -> impl Iterator<Item = Lane> {
        self.demand.lanes().filter(move |lane| lane.direction == direction)
    }

    fn busiest_moment(&self) -> Option<(Direction, usize)> {
        let weight = |direction: Direction| {
            let lines = self.winner().bill.lines.iter().filter(|line| direction_of(line) == Some(direction));
            let cost: f64 = lines.filter_map(Line::cost).map(|cost| cost.0).sum();
            let units: f64 = self.lanes_of(direction).map(|lane| self.demand.load(lane).total).sum();
            // The units decide where the free tier pays for both.
            (units > 0.0, cost, units)
        };
        let direction = if weight(Direction::Read) > weight(Direction::Write) {
            Direction::Read
        } else {
            Direction::Write
        };
        let loads = self.lanes_of(direction).map(|lane| self.demand.load(lane));
        let load = loads.reduce(|highest, next| if next.peak > highest.peak { next } else { highest })?;
        let minute = load.minutes().position(|units| units >= load.peak * (1.0 - SLACK))?;
        (load.total > 0.0).then_some((direction, minute))
    }

    fn day_of(&self, minute: usize) -> Range<usize> {
        let since_midnight = (self.demand.week_offset() + minute) % MINUTES_PER_DAY;
        let end = (minute.saturating_sub(since_midnight) + MINUTES_PER_DAY).min(self.demand.minutes());
        end.saturating_sub(MINUTES_PER_DAY)..end
    }

    /// As on the bill: each clock hour counts at its highest capacity, and reserved blocks count even when idle.
    fn paid(&self, offer: &Offer, direction: Direction, minutes: &Range<usize>) -> Option<Vec<f64>> {
        offer.trial.hours.as_ref()?;
        let is_reserved = |line: &&Line| {
            line.charge == Charge::Blocks(direction) && line.region == self.scenario.table.region
        };
        let reserved: f64 =
            offer.bill.lines.iter().filter(is_reserved).map(|line| line.quantity * BLOCK).sum();
        let mut paid = Vec::with_capacity(minutes.len());
        while paid.len() < minutes.len() {
            let minute = minutes.start + paid.len();
            let past_the_hour = (self.demand.week_offset() + minute) % MINUTES_PER_HOUR;
            let hour = minute.saturating_sub(past_the_hour)..minute + MINUTES_PER_HOUR - past_the_hour;
            let level: f64 =
                self.lanes_of(direction).map(|lane| highest_in(self.billed(offer, lane), &hour)).sum();
            paid.resize(hour.end.min(minutes.end) - minutes.start, level.max(reserved));
        }
        Some(paid)
    }

    fn billed<'a>(&'a self, offer: &'a Offer, lane: Lane) -> &'a [CapacityChange] {
        let today = self.today.as_ref().filter(|_| self.is_today(offer));
        today.and_then(|today| today.billed[lane].as_deref()).unwrap_or(&offer.trial.run.lane(lane).changes)
    }
}

fn direction_of(line: &Line) -> Option<Direction> {
    match line.charge {
        Charge::Requests(direction) | Charge::UnitHours(direction) | Charge::Blocks(direction) => {
            Some(direction)
        }
        Charge::ReplicatedRequests | Charge::ReplicatedUnitHours => Some(Direction::Write),
        _ => None,
    }
}

fn highest_in(changes: &[CapacityChange], minutes: &Range<usize>) -> f64 {
    let in_force = changes.partition_point(|change| change.minute <= minutes.start).saturating_sub(1);
    let during = changes[in_force..].iter().take_while(|change| change.minute < minutes.end);
    during.fold(0.0, |highest, change| change.capacity.0.max(highest))
}
