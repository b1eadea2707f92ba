//! Why capacity changed or requests throttled, and what to do about it.

use super::{capacity, capitalised, lane, phrase, resource, throttling};
use crate::calc::demand::Lane;
use crate::calc::log::{Entry, Event, episodes};
use crate::calc::plan::{Offer, Plan};
use crate::calc::policy::Setup;
use crate::calc::scenario::Scenario;
use crate::calc::simulate::{Cause, HIGH_MINUTES, LOW_MARGIN, LOW_MINUTES, Trigger};
use crate::formats::number::{counted, fixed, number};

/// To follow "because".
pub fn cause(scenario: &Scenario, cause: Cause) -> String {
    match cause {
        Cause::Lag => "traffic rises faster than scaling can follow",
        Cause::ScaleIn => "traffic returns just after a scale-in",
        Cause::Maximum => "capacity is at its maximum",
        Cause::FixedCapacity => "demand is above the fixed capacity",
        Cause::HotKey => "one key takes more than a partition can serve",
        Cause::OnDemandCeiling => "traffic passes twice its previous peak within 30 minutes",
        Cause::OnDemandMaximum => "demand is above the on-demand maximum",
        Cause::BackPressure(other) => {
            return format!("{} cannot take its part of the writes", resource(scenario, other));
        }
    }
    .to_owned()
}

pub fn remedy(event: Event) -> Option<&'static str> {
    let Event::Throttle { cause, .. } = event else {
        let waits = event == Event::NoDecreaseLeft;
        return waits
            .then_some("This costs money, not requests. A scale-in cooldown spends decreases more slowly.");
    };
    Some(match cause {
        Cause::Lag => {
            "Lower the target, raise the minimum, or schedule a higher minimum before a known peak."
        }
        Cause::ScaleIn => "Raise the minimum, so that capacity is still there when traffic returns.",
        Cause::Maximum => "Raise the maximum.",
        Cause::FixedCapacity => "Raise the fixed capacity.",
        Cause::HotKey => "Spread the key over shards, or cache its reads. More capacity does not help.",
        Cause::BackPressure(_) => "Give that table or index more write capacity.",
        Cause::OnDemandCeiling => {
            "Set warm throughput beforehand, which AWS charges for, or grow more slowly."
        }
        Cause::OnDemandMaximum => "Raise or remove the maximum.",
    })
}

/// An entry as what happened, and why.
pub fn entry(scenario: &Scenario, setup: &Setup, lane: Lane, entry: &Entry) -> [String; 2] {
    let target = match setup {
        Setup::AutoScaling(policies) => policies[lane.resource][lane.direction].target,
        _ => 0,
    };
    match entry.event {
        Event::Change { from, to, trigger } => {
            let sized =
                |units: f64| format!("sized on the {} units a second that were served", number(units / 60.0));
            let why = match trigger {
                Trigger::High(units) => {
                    format!("After {HIGH_MINUTES} minutes above {target}%, {}.", sized(units))
                }
                Trigger::Low(_) => {
                    format!("After {LOW_MINUTES} minutes below {}%.", target.saturating_sub(LOW_MARGIN))
                }
                Trigger::Schedule | Trigger::Start => "A scheduled action moved the bounds.".to_owned(),
            };
            [format!("{} → {}.", number(from), capacity(to, lane.direction)), why]
        }
        Event::Throttle { cause: why, minutes, units } => {
            let units = if units >= 10.0 { fixed(units, 0) } else { number(units) };
            [
                format!("{units} units throttled in {}.", counted(minutes as f64, "minute")),
                capitalised(&cause(scenario, why)) + ".",
            ]
        }
        Event::NoDecreaseLeft => {
            ["No decreases left.".to_owned(), "Scaling in waits for the next hour.".to_owned()]
        }
    }
}

/// The conclusion of a run, and the sentence under it.
pub fn headline(plan: &Plan, offer: &Offer) -> [String; 2] {
    let (name, run) = (capitalised(phrase(offer.base())), &offer.trial.run);
    let Some((at, spell)) = run.worst_spell(&plan.demand) else {
        let detail = match run.burst() {
            _ if plan.demand.total() == 0.0 => "There is no traffic yet.".to_owned(),
            0.0 => "Capacity stays ahead of demand in every minute.".to_owned(),
            units => format!(
                "Burst capacity, which AWS does not guarantee, serves {} units that would throttle without it.",
                fixed(units.ceil(), 0)
            ),
        };
        return [format!("{name} does not throttle"), detail];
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
        format!("{name} throttles {} {how_long}", lane(&plan.scenario, at)),
        format!(
            "{} of all units are lost, because {}.",
            capitalised(&throttling(offer)),
            cause(&plan.scenario, spell.cause)
        ),
    ]
}
