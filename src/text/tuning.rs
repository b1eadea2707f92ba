//! What to set, the tuned policy beside the user's own, and what its safety costs.

use super::calendar::when;
use super::figure::Figure;
use super::names::all_of;
use super::number::{money, number, percent, round_money};
use super::prose::{Prose, prose};
use super::{alike, capacity, capitalised, throttling, verdict};
use crate::calc::{
    Action, EXTRA_DELAY, Lane, Margin, MarginCost, Offer, Plan, Policy, RaisedLimit, RaisedMaximum, Setup,
};

/// What the advice is to set.
pub fn advised(plan: &Plan) -> Vec<Prose> {
    if plan.advice.keeps_today { Vec::new() } else { settings(plan, plan.winner(), &plan.known_lanes()) }
}

/// A sentence or two for each lane that an option sets. Plain on-demand sets none.
pub fn settings(plan: &Plan, offer: &Offer, lanes: &[Lane]) -> Vec<Prose> {
    let setting = |&at: &Lane| match &offer.trial.setup {
        Setup::OnDemand(_) => None,
        Setup::Fixed(units) => Some((at, capacity(units[at] as f64, at.direction))),
        Setup::AutoScaling(policies) => Some((at, policy(plan, at, &policies[at]))),
    };
    let line =
        |(lanes, words): (Vec<Lane>, String)| prose!("{}: {}.", alike::lanes(&plan.scenario, &lanes), words);
    let raised =
        raised_limits(plan, &plan.raised_limits(offer)).into_iter().map(|words| prose!("{}.", words));
    let set = alike::groups(lanes.iter().filter_map(setting).collect()).into_iter().map(line);
    raised.chain(set).map(Prose::capitalised).collect()
}

/// Each is like `raise the warm throughput for writes to 12,000 units a second`.
pub(super) fn raised_limits(plan: &Plan, limits: &[RaisedLimit]) -> Vec<String> {
    let to = |units: u64| format!(" to {} units a second", number(units as f64));
    let parts = |limit: &RaisedLimit| match *limit {
        RaisedLimit::WarmThroughput(at, units) => (at, ["raise the warm throughput".to_owned(), to(units)]),
        RaisedLimit::Maximum(at, units) => (at, ["raise the on-demand maximum".to_owned(), to(units)]),
        RaisedLimit::NoMaximum(at) => (at, ["remove the on-demand maximum".to_owned(), String::new()]),
    };
    let words = |(lanes, [action, to]): (Vec<Lane>, [String; 2])| {
        format!("{action} for {}{to}", alike::lanes(&plan.scenario, &lanes))
    };
    alike::groups(limits.iter().map(parts).collect()).into_iter().map(words).collect()
}

/// `625 to 40,000 RCU at a target of 80%`.
fn range(at: Lane, policy: &Policy) -> String {
    let most = capacity(policy.max as f64, at.direction);
    format!("{} to {most} at a target of {}%", number(policy.min as f64), policy.target)
}

/// Each is like `minimum 800 every day at 11:50`.
fn actions(plan: &Plan, policy: &Policy) -> Vec<String> {
    let action = |action: &Action| {
        let time = when(action, plan.scenario.workload.shape.sale_date);
        action.min.or(action.max).map(|_| format!("{} {time}", action_bounds(action)))
    };
    policy.schedule.iter().filter_map(action).collect()
}

fn policy(plan: &Plan, at: Lane, policy: &Policy) -> String {
    match actions(plan, policy).as_slice() {
        [] => range(at, policy),
        actions => format!("{}. Schedule, in UTC: {}", range(at, policy), actions.join("; ")),
    }
}

/// `minimum 800 and maximum 3,000`.
pub fn action_bounds(action: &Action) -> String {
    let bounds = [("minimum", action.min), ("maximum", action.max)];
    let bound = |(name, units): (&str, Option<u64>)| Some(format!("{name} {}", number(units? as f64)));
    all_of(&bounds.into_iter().filter_map(bound).collect::<Vec<_>>())
}

/// GSIs with the same figures get the same sentence, which names them all.
pub fn raised_maximum(plan: &Plan, RaisedMaximum { lane: at, from, to, needed }: RaisedMaximum) -> Prose {
    let is_alike = |other: &&RaisedMaximum| {
        alike::can_share(at, other.lane) && (other.from, other.to, other.needed) == (from, to, needed)
    };
    let lanes: Vec<Lane> = plan.tuning.raised.iter().filter(is_alike).map(|other| other.lane).collect();
    prose!(
        "Your maximum of {} is too low for {}, which need {} with the safety margin. The tuned policy raises it to {}.",
        capacity(from as f64, at.direction),
        alike::lanes(&plan.scenario, &lanes),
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

/// Rows of a name, the user's policy and the tuned one. A schedule has a row of its own, with a line for each action.
pub fn comparison(plan: &Plan, own: &Offer, tuned: &Offer) -> Vec<Vec<Prose>> {
    let row = |name: &str, cell: &dyn Fn(&Offer) -> Prose| vec![name.into(), cell(own), cell(tuned)];
    let total = |offer: &Offer| Prose::figure(Figure::Total(offer.mode, offer.total()));
    let mut rows = vec![row("Whole bill a month", &total), row("Throttling", &throttling)];
    let cells = |at: Lane| {
        [own, tuned].map(|offer| match &offer.trial.setup {
            Setup::AutoScaling(policies) => {
                let actions = actions(plan, &policies[at]);
                (
                    range(at, &policies[at]),
                    Vec::from_iter(actions.iter().map(|action| capitalised(action))).join("\n"),
                )
            }
            _ => Default::default(),
        })
    };
    let policies = plan.known_lanes().into_iter().map(|at| (at, cells(at))).collect();
    for (lanes, [(own_range, own_schedule), (range, schedule)]) in alike::groups(policies) {
        let name = alike::lanes(&plan.scenario, &lanes);
        rows.push(vec![capitalised(&name).into(), own_range.into(), range.into()]);
        if !(own_schedule.is_empty() && schedule.is_empty()) {
            let cell = |lines: String| if lines.is_empty() { "none".into() } else { lines.into() };
            rows.push(vec![prose!("Schedule for {} (UTC)", name), cell(own_schedule), cell(schedule)]);
        }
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
