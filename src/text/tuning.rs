//! What to set, the tuned policy beside the user's own, and what its safety costs.

use super::calendar::when;
use super::figure::Figure;
use super::names::all_of;
use super::number::{money, number, percent, round_money};
use super::prose::{Prose, prose};
use super::{capacity, capitalised, lane, throttling, verdict};
use crate::calc::{
    Action, EXTRA_DELAY, Lane, Margin, MarginCost, Offer, Plan, Policy, RaisedLimit, RaisedMaximum, Setup,
};

/// What the advice is to set.
pub fn advised(plan: &Plan) -> Vec<Prose> {
    if plan.advice.keeps_today { Vec::new() } else { settings(plan, plan.winner(), &plan.known_lanes()) }
}

/// A sentence or two for each lane that an option sets. Plain on-demand sets none.
pub fn settings(plan: &Plan, offer: &Offer, lanes: &[Lane]) -> Vec<Prose> {
    let line = |at: Lane, words: String| prose!("{}: {}.", capitalised(&lane(&plan.scenario, at)), words);
    match &offer.trial.setup {
        Setup::OnDemand(_) => {
            let raise = |limit: RaisedLimit| prose!("{}.", raised_limit(plan, limit)).capitalised();
            plan.raised_limits(offer).into_iter().map(raise).collect()
        }
        Setup::Fixed(units) => {
            lanes.iter().map(|&at| line(at, capacity(units[at] as f64, at.direction))).collect()
        }
        Setup::AutoScaling(policies) => {
            lanes.iter().map(|&at| line(at, policy(plan, at, &policies[at]))).collect()
        }
    }
}

/// `raise the warm throughput for writes to 12,000 units a second`.
pub(super) fn raised_limit(plan: &Plan, limit: RaisedLimit) -> String {
    let (name, at, units) = match limit {
        RaisedLimit::WarmThroughput(at, units) => ("warm throughput", at, units),
        RaisedLimit::Maximum(at, units) => ("on-demand maximum", at, units),
        RaisedLimit::NoMaximum(at) => {
            return format!("remove the on-demand maximum for {}", lane(&plan.scenario, at));
        }
    };
    format!("raise the {name} for {} to {} units a second", lane(&plan.scenario, at), number(units as f64))
}

/// `625 to 40,000 RCU at a target of 80%`, and then its schedule.
fn policy(plan: &Plan, at: Lane, policy: &Policy) -> String {
    let range = format!("{} to {}", number(policy.min as f64), capacity(policy.max as f64, at.direction));
    let action = |action: &Action| {
        let time = when(action, plan.scenario.workload.shape.sale_date);
        action.min.or(action.max).map(|_| format!("{} {time}", action_bounds(action)))
    };
    let actions: Vec<String> = policy.schedule.iter().filter_map(action).collect();
    let schedule = if actions.is_empty() {
        String::new()
    } else {
        format!(". Schedule, in UTC: {}", actions.join("; "))
    };
    format!("{range} at a target of {}%{schedule}", policy.target)
}

/// `minimum 800 and maximum 3,000`.
pub fn action_bounds(action: &Action) -> String {
    let bounds = [("minimum", action.min), ("maximum", action.max)];
    let bound = |(name, units): (&str, Option<u64>)| Some(format!("{name} {}", number(units? as f64)));
    all_of(&bounds.into_iter().filter_map(bound).collect::<Vec<_>>())
}

pub fn raised_maximum(plan: &Plan, RaisedMaximum { lane: at, from, to, needed }: RaisedMaximum) -> Prose {
    prose!(
        "Your maximum of {} is too low for {}, which need {} with the safety margin. The tuned policy raises it to {}.",
        capacity(from as f64, at.direction),
        lane(&plan.scenario, at),
        number(needed as f64),
        number(to as f64)
    )
}

pub fn headline(own: &Offer, tuned: &Offer) -> Prose {
    let cost = round_money(tuned.total());
    if own.trial.setup == tuned.trial.setup {
        prose!("No safe policy is cheaper than this one, at {} a month", cost)
    } else {
        prose!("The cheapest safe policy costs {} a month", cost)
    }
}

pub fn explanation(plan: &Plan, tuned: &Offer) -> Prose {
    prose!(
        "A policy is safe if it still serves the traffic when {}. Of the tuned policy's bill, {} is for throughput.",
        verdict::harder(plan),
        Prose::figure(Figure::TunedCost(tuned.bill.throughput()))
    )
}

/// Rows of a name, the user's policy and the tuned one.
pub fn comparison(plan: &Plan, own: &Offer, tuned: &Offer) -> Vec<Vec<Prose>> {
    let row = |name: &str, cell: &dyn Fn(&Offer) -> Prose| vec![name.into(), cell(own), cell(tuned)];
    let total = |offer: &Offer| Prose::figure(Figure::Total(offer.mode, offer.total()));
    let mut rows = vec![row("Whole bill a month", &total), row("Throttling", &throttling)];
    for at in plan.known_lanes() {
        rows.push(row(&capitalised(&lane(&plan.scenario, at)), &|offer| match &offer.trial.setup {
            Setup::AutoScaling(policies) => policy(plan, at, &policies[at]).into(),
            _ => Prose::default(),
        }));
    }
    rows
}

/// A margin of safety, and what it adds to the month.
pub fn margin(plan: &Plan, MarginCost { margin, cost }: MarginCost) -> Vec<Prose> {
    let name = match margin {
        Margin::Headroom => prose!("Traffic is {} higher", percent(plan.scenario.assumptions.headroom)),
        Margin::SlowerScaling => prose!("Scaling takes {} minutes longer", EXTRA_DELAY.to_string()),
        Margin::DoubledSurprises => "Unusual spikes are twice as large".into(),
        Margin::All => "All of these together".into(),
    };
    vec![name, money(cost).into()]
}
