//! Why capacity changed or requests throttled, and what to do about it.

use super::names::{burst_capacity, lane, throttling};
use super::number::{counted, fixed, number};
use super::prose::{Prose, prose};
use super::{capacity, capitalised, phrase, resource};
use crate::calc::{
    HIGH_MINUTES, LOW_MARGIN, LOW_MINUTES, Lane, LogEntry, LogEvent, ON_DEMAND_MINUTES, Offer, PerMinute,
    Plan, Scenario, Setup, ThrottleCause, Trigger, episodes,
};

/// To follow "because".
pub fn cause(scenario: &Scenario, cause: ThrottleCause) -> String {
    let words = match cause {
        ThrottleCause::Lag => "traffic rises faster than scaling can follow",
        ThrottleCause::ScaleIn => "traffic returns just after a scale-in",
        ThrottleCause::Maximum => "capacity is at its maximum",
        ThrottleCause::FixedCapacity => "demand is above the fixed capacity",
        ThrottleCause::HotKey => "one key takes more than a partition can serve",
        ThrottleCause::OnDemandCeiling => {
            &format!("traffic passes twice its previous peak within {ON_DEMAND_MINUTES} minutes")
        }
        ThrottleCause::OnDemandMaximum => "demand is above the on-demand maximum",
        ThrottleCause::BackPressure(other) => {
            &format!("{} cannot take its part of the writes", resource(scenario, other))
        }
    };
    words.to_owned()
}

pub fn remedy(event: LogEvent) -> Option<&'static str> {
    let LogEvent::Throttle { cause, .. } = event else {
        let waits = event == LogEvent::NoDecreaseLeft;
        return waits
            .then_some("This costs money, not requests. A scale-in cooldown spends decreases more slowly.");
    };
    Some(match cause {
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
            "Set warm throughput beforehand, which AWS charges for, or grow more slowly."
        }
        ThrottleCause::OnDemandMaximum => "Raise or remove the maximum.",
    })
}

/// An entry as what happened, and why.
pub fn entry(scenario: &Scenario, setup: &Setup, lane: Lane, entry: &LogEntry) -> [String; 2] {
    let target = match setup {
        Setup::AutoScaling(policies) => policies[lane].target,
        _ => 0,
    };
    match entry.event {
        LogEvent::Change { from, to, trigger } => {
            let sized = |units: PerMinute| {
                format!("sized on the {} units a second that were served", number(units.per_second().0))
            };
            let why = match trigger {
                Trigger::High(units) => {
                    format!("After {HIGH_MINUTES} minutes above {target}%, {}.", sized(units))
                }
                Trigger::Low(_) => {
                    format!("After {LOW_MINUTES} minutes below {}%.", target.saturating_sub(LOW_MARGIN))
                }
                Trigger::Schedule | Trigger::Start => "A scheduled action moved the bounds.".to_owned(),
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
            ["No decreases left.".to_owned(), "Scaling in waits for the next hour.".to_owned()]
        }
    }
}

/// To follow an entry, if it stands for several.
pub fn repeats(entry: &LogEntry) -> String {
    match (entry.count, entry.all_equal) {
        (1, _) => String::new(),
        (count, true) => format!(" The same {} times.", number(count as f64)),
        (count, false) => format!(" The largest of {}.", number(count as f64)),
    }
}

/// The conclusion of a run, and the sentence under it.
pub fn headline(plan: &Plan, offer: &Offer) -> [Prose; 2] {
    let name = phrase(offer.base()).capitalised();
    let run = &offer.trial.run;
    let Some((at, span)) = run.worst_span() else {
        let detail = match run.burst() {
            _ if plan.demand.total() == 0.0 => "There is no traffic yet.".into(),
            0.0 => "Capacity stays ahead of demand in every minute.".into(),
            units => prose!(
                "{}, which AWS does not guarantee, serves {} units that would throttle without it.",
                burst_capacity().capitalised(),
                fixed(units.ceil(), 0)
            ),
        };
        return [prose!("{} does not throttle", name), detail];
    };
    let all = episodes(run.lane(at));
    let longest = counted(all.longest as f64, "minute");
    let how_long = match all.count {
        1 => format!("once, for {longest}"),
        count if all.minutes == count * all.longest => {
            format!("{} times, for {longest} each", number(count as f64))
        }
        count => format!("{} times, for up to {longest}", number(count as f64)),
    };
    [
        prose!("{} throttles {} {}", name, lane(&plan.scenario, at), how_long),
        prose!(
            "{} of all units are lost, because {}.",
            capitalised(&throttling(offer)),
            cause(&plan.scenario, span.cause)
        ),
    ]
}
