//! Why capacity changed or requests throttled, and what to do about it.

use super::names::{all_of, lane};
use super::number::{counted, fixed, number, round_money, whole_percent};
use super::prose::{Prose, prose};
use super::{capacity, capitalised, phrase, requests, resource};
use crate::calc::{
    DECREASE_WAIT, DECREASES, Direction, HIGH_MINUTES, LOW_MARGIN, LOW_MINUTES, Lane, LogEntry, LogEvent,
    MINUTES_PER_DAY, MINUTES_PER_HOUR, ON_DEMAND_MINUTES, Offer, Outage, PerMinute, Plan, Safety, Scenario,
    Setup, ThrottleCause, Trigger,
};

/// To follow "because".
pub fn cause(scenario: &Scenario, cause: ThrottleCause) -> String {
    let words = match cause {
        ThrottleCause::Lag => "traffic rises faster than scaling can follow",
        ThrottleCause::ScaleIn => "traffic returns just after capacity was lowered",
        ThrottleCause::Maximum => "capacity is at its maximum",
        ThrottleCause::FixedCapacity => "demand is above the fixed capacity",
        ThrottleCause::HotKey => "one hot key gets more requests than a partition can serve",
        ThrottleCause::OnDemandCeiling => {
            &format!("traffic rises above twice its previous peak within {ON_DEMAND_MINUTES} minutes")
        }
        ThrottleCause::OnDemandMaximum => "demand is above the on-demand maximum",
        ThrottleCause::BackPressure(other) => {
            &format!("{} cannot keep up with the writes", resource(scenario, other))
        }
    };
    words.to_owned()
}

pub fn remedy(event: LogEvent) -> Option<Prose> {
    let LogEvent::Throttle { cause, .. } = event else {
        let words = "No request fails, but you pay for unused capacity. A longer cooldown after scaling in uses up the decreases more slowly.";
        return (event == LogEvent::NoDecreaseLeft).then(|| words.into());
    };
    Some(Prose::from(match cause {
        ThrottleCause::Lag => {
            "Lower the target, raise the minimum, or schedule a higher minimum before a known peak."
        }
        ThrottleCause::ScaleIn => "Raise the minimum, so that capacity is still there when traffic returns.",
        ThrottleCause::Maximum => "Raise the maximum.",
        ThrottleCause::FixedCapacity => "Raise the fixed capacity.",
        ThrottleCause::HotKey => {
            "Spread the key over shards, or cache its reads. More capacity does not help."
        }
        ThrottleCause::BackPressure(_) => "Give that table or index more write capacity.",
        ThrottleCause::OnDemandCeiling => {
            "Raise the warm throughput first, which AWS charges for, or let the traffic grow more slowly."
        }
        ThrottleCause::OnDemandMaximum => "Raise or remove the maximum.",
    }))
}

/// An entry as what happened, and why.
pub fn entry(scenario: &Scenario, setup: &Setup, lane: Lane, entry: &LogEntry) -> [Prose; 2] {
    let target = match setup {
        Setup::AutoScaling(policies) => policies[lane].target,
        _ => 0,
    };
    let [what, why] = match entry.event {
        LogEvent::Change { from, to, trigger } => {
            let sized = |units: PerMinute| {
                format!(
                    "The new capacity is based on the {} units a second that were served",
                    number(units.per_second().0)
                )
            };
            let why = match trigger {
                Trigger::High(units) => {
                    format!("Utilization was above {target}% for {HIGH_MINUTES} minutes. {}.", sized(units))
                }
                Trigger::Low(_) => {
                    format!(
                        "Utilization was below {}% for {LOW_MINUTES} minutes.",
                        target.saturating_sub(LOW_MARGIN)
                    )
                }
                Trigger::Schedule | Trigger::Start => {
                    "A scheduled action changed the minimum or the maximum.".to_owned()
                }
            };
            [format!("{} → {}.", number(from.0), capacity(to.0, lane.direction)), why]
        }
        LogEvent::Throttle { cause: why, minutes, units } => {
            let units = if units >= 10.0 { fixed(units, 0) } else { number(units) };
            [
                format!("{units} units throttled in {}.", counted(minutes as f64, "minute")),
                capitalised(&cause(scenario, why)) + ".",
            ]
        }
        LogEvent::NoDecreaseLeft => {
            let why = format!(
                "AWS allows {DECREASES} decreases in a UTC day, and after that only one every {DECREASE_WAIT} minutes."
            );
            ["Capacity cannot be lowered yet.".to_owned(), why]
        }
    };
    [what.into(), why.into()]
}

/// To follow an entry, if it stands for several.
pub fn repeats(entry: &LogEntry) -> Prose {
    match (entry.count, entry.all_equal) {
        (1, _) => Prose::default(),
        (count, true) => prose!(" This happened {} times.", number(count as f64)),
        (count, false) => {
            prose!(" There were {} events like this, and this was the largest.", number(count as f64))
        }
    }
}

/// `for 140 minutes in 28 days`.
fn how_long(plan: &Plan, outage: Outage) -> String {
    let minutes = plan.demand.minutes() as f64;
    let period = match plan.demand.minutes() {
        ..MINUTES_PER_HOUR => counted(minutes, "minute"),
        MINUTES_PER_HOUR..MINUTES_PER_DAY => counted((minutes / MINUTES_PER_HOUR as f64).round(), "hour"),
        _ => counted((minutes / MINUTES_PER_DAY as f64).round(), "day"),
    };
    format!("for {} in {period}", counted(outage.minutes as f64, "minute"))
}

/// `In the worst minute, 90% of reads fail`.
fn worst_minute(plan: &Plan, outage: Outage) -> String {
    format!(
        "In the worst minute, {} of {} fail",
        whole_percent(outage.worst),
        lane(&plan.scenario, outage.worst_lane)
    )
}

fn main_cause(plan: &Plan, offer: &Offer) -> String {
    offer.trial.run.worst_span().map(|(_, span)| cause(&plan.scenario, span.cause)).unwrap_or_default()
}

/// To follow "throttles": how long, why, and then how bad the worst minute is.
pub(super) fn outage(plan: &Plan, offer: &Offer) -> String {
    let told = |outage| {
        format!(
            "{}, because {}. {}",
            how_long(plan, outage),
            main_cause(plan, offer),
            worst_minute(plan, outage)
        )
    };
    offer.trial.outage.map(told).unwrap_or_default()
}

/// The conclusion of a run, and the sentences under it.
pub fn headline(plan: &Plan, offer: &Offer) -> [Prose; 2] {
    let name = phrase(offer.base()).capitalised();
    let run = &offer.trial.run;
    let cost = format!("The whole bill is {} a month.", round_money(offer.total()));
    let Some(outage) = offer.trial.outage else {
        let detail = match run.burst() {
            _ if plan.demand.total() == 0.0 => "There is no traffic yet.".into(),
            _ if offer.trial.safety == Safety::UnderFloor => {
                prose!("It {}.", super::verdict::danger(plan, offer))
            }
            _ if offer.trial.safety != Safety::Safe => {
                prose!("It throttles if {}.", super::verdict::harder(plan))
            }
            0.0 => "There is enough capacity in every minute.".into(),
            units => prose!(
                "{}, which AWS does not guarantee, serves {} units that would throttle without it.",
                "Burst capacity",
                fixed(units.ceil(), 0)
            ),
        };
        let margin = if offer.trial.is_safe() { "" } else { ", but has no safety margin" };
        return [prose!("{} does not throttle{}", name, margin), prose!("{} {}", detail, cost)];
    };
    let throttles = |&direction: &Direction| {
        plan.demand.lanes().any(|at| at.direction == direction && run.lane(at).throttled > 0.0)
    };
    let directions: Vec<String> =
        Direction::BOTH.into_iter().filter(throttles).map(|each| requests(each).to_owned()).collect();
    let longest = counted(outage.longest as f64, "minute");
    let how_often = match outage.episodes {
        1 => "It happens once".to_owned(),
        count if outage.minutes == count * outage.longest => {
            format!("It happens {} times, for {longest} each", number(count as f64))
        }
        count => format!("It happens {} times, for up to {longest} each", number(count as f64)),
    };
    [
        prose!("{} throttles {} {}", name, all_of(&directions), how_long(plan, outage)),
        prose!(
            "{}, because {}. {}. {}",
            how_often,
            main_cause(plan, offer),
            worst_minute(plan, outage),
            cost
        ),
    ]
}
