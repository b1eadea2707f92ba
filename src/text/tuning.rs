//! What the tuner found, and how far to trust it.

use super::calendar::day_names;
use super::figure::Figure;
use super::number::{clock, money, number, percent, round_money};
use super::prose::{Prose, prose};
use super::{capitalised, lane};
use crate::calc::{Action, COARSE_TARGET, Candidate, Days, Lane, Percent, Scenario, Standing, Tuning};

pub const TUNE: &str = "Find the cheapest safe policy";

/// More lanes than this would bury the rest of the notes.
const MOST_JUMPS: usize = 2;

pub fn headline(scenario: &Scenario, tuning: &Tuning) -> String {
    let on_demand = round_money(tuning.on_demand);
    let best = match &tuning.best {
        Ok(best) => best,
        Err(obstacle) => {
            let cause = super::log::cause(scenario, obstacle.cause);
            return format!("No policy is safe: {} throttle because {cause}", lane(scenario, obstacle.lane));
        }
    };
    let cost = round_money(best.candidate.cost);
    match best.standing {
        _ if tuning.on_demand_wins => format!("On-demand, at {on_demand} a month, beats every safe policy"),
        Standing::Safe => {
            format!("The cheapest safe policy costs {cost} a month, against {on_demand} on demand")
        }
        _ => format!(
            "A policy at {cost} a month holds on this data, but is not proven safe. On-demand costs {on_demand}"
        ),
    }
}

pub fn candidate(candidate: &Candidate, is_best: bool) -> String {
    let standing = match candidate.holds {
        _ if is_best => "the cheapest that holds",
        true => "more margin",
        false => "not safe",
    };
    format!("{}, throttles {}: {standing}", money(candidate.cost), percent(candidate.throttled))
}

pub fn cost(best: &Candidate) -> Prose {
    prose!(
        "Costs here are for throughput alone. The cheapest policy that holds comes to {} a month.",
        Prose::figure(Figure::TunedCost(best.cost))
    )
}

pub fn notes(scenario: &Scenario, tuning: &Tuning) -> Vec<String> {
    let mut notes = Vec::new();
    notes.extend(tuning.hold_out.map(|test| {
        match (test.passed, test.throttled) {
            (true, Percent(0.0)) => {
                "It was tuned on the first two thirds of the trace, and did not throttle in the last third."
                    .to_owned()
            }
            (true, lost) => format!(
                "It was tuned on the first two thirds of the trace, and throttled {} in the last third.",
                percent(lost)
            ),
            (false, lost) => format!(
                "A policy tuned on the first two thirds of the trace throttled {} in the last third. \
             This one was fitted to all of it, so new days may throttle too.",
                percent(lost)
            ),
        }
    }));
    if tuning.coarse {
        notes.push(format!(
            "Data coarser than a minute hides spikes, so no target is above {COARSE_TARGET}%."
        ));
    }
    if tuning.best.as_ref().is_ok_and(|best| best.candidate.uses_burst) {
        notes.push("It draws on burst capacity, which AWS does not guarantee. To do without, turn burst off and tune again.".to_owned());
    }
    let jumps = tuning.best.iter().flat_map(|best| &best.jumps).take(MOST_JUMPS);
    notes.extend(jumps.map(|jump| {
        format!(
            "From their mean of {} units a second, {} can jump {}× at once with burst capacity, and {}× without.",
            number(jump.from.0),
            lane(scenario, jump.lane),
            number(jump.with_burst),
            number(jump.without_burst)
        )
    }));
    notes
}

/// A row for each tuned lane: its name, target, minimum, maximum and schedule.
pub fn policy_rows(scenario: &Scenario, candidate: &Candidate) -> Vec<Vec<String>> {
    let action = |action: &Action| {
        let days = if action.days == Days::ALL { String::new() } else { day_names(action.days) + " " };
        format!("{} from {days}{}", number(action.min.unwrap_or(0) as f64), clock(action.minute))
    };
    let row = |at: Lane| {
        let policy = &candidate.policies[at];
        let schedule: Vec<String> = policy.schedule.iter().map(action).collect();
        vec![
            capitalised(&lane(scenario, at)),
            format!("{}%", policy.target),
            number(policy.min as f64),
            number(policy.max as f64),
            if schedule.is_empty() { "none".to_owned() } else { schedule.join("; ") },
        ]
    };
    candidate.lanes.iter().copied().map(row).collect()
}
