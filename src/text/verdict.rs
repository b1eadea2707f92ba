//! The verdict, its reason and its caveats.

pub use super::caveats::{CaveatWords, alarms_and_notes, notes};
use super::figure::Figure;
use super::names::{all_of, operation};
use super::number::{number, percent, round_money, whole_percent};
use super::prose::{Prose, prose};
use super::{phrase, requests};
use crate::calc::{
    Advantage, AgainstToday, EXTRA_DELAY, FINE_PERIOD, HiddenPeak, Mode, Money, Offer, Percent, Plan, Reason,
    Safety, WORTHWHILE_SAVING, WORTHWHILE_SHARE, Workload,
};

const UNDER_FLOOR: &str = "has less capacity than the table had when it was throttled";

/// What to do, as the headline starts.
pub fn advice(plan: &Plan) -> String {
    let winner = plan.winner();
    match winner.mode {
        _ if plan.advice.keeps_today && plan.saves_beyond_capacity() => {
            "Leave the capacity as it is".to_owned()
        }
        _ if plan.advice.keeps_today => "Leave the table as it is".to_owned(),
        Mode::Reserved(_) => format!("Use {}, and {}", setup_name(winner), phrase(winner.mode)),
        _ => format!("Use {}", setup_name(winner)),
    }
}

/// The whole sentence is the figure, so that a course page can read it.
pub fn headline(plan: &Plan) -> Prose {
    let winner = plan.winner();
    let words = format!("{}: {} a month", advice(plan), round_money(winner.total()));
    Prose::figure_as(Figure::Verdict(winner.mode), &words)
}

/// The advice in two or three words.
pub fn label(plan: &Plan) -> &'static str {
    if plan.advice.keeps_today { "Leave it as it is" } else { super::mode(plan.winner().mode) }
}

pub fn costs_title(plan: &Plan) -> Prose {
    let winner = plan.winner();
    let name = phrase(winner.mode);
    match plan.offers.iter().any(|offer| offer.trial.is_safe() && offer.is_cheaper_than(winner)) {
        _ if plan.advice.keeps_today => {
            "Monthly cost: no change of capacity saves enough to be worth making".into()
        }
        false if winner.trial.is_safe() => prose!("Monthly cost: {} is the cheapest safe option", name),
        _ => prose!("Monthly cost: {} is the best fit", name),
    }
}

/// What the short forms in the column of throttling mean, for those that it has.
pub fn throttling_key(plan: &Plan) -> Option<Prose> {
    let trials = || plan.offers.iter().map(|offer| &offer.trial);
    let worst = trials()
        .any(|trial| trial.outage.is_some())
        .then(|| "“At worst” is the share of requests that fail in the worst minute.".to_owned());
    let margin =
        trials().any(|trial| trial.outage.is_none() && trial.safety == Safety::NoMargin).then(|| {
            format!("An option with no safety margin serves your traffic, but throttles if {}.", harder(plan))
        });
    let lowered = trials()
        .any(|trial| trial.safety == Safety::UnderFloor)
        .then(|| format!("An option that is “too low” serves your traffic, but {UNDER_FLOOR}."));
    let sentences: Vec<String> = worst.into_iter().chain(margin).chain(lowered).collect();
    (!sentences.is_empty()).then(|| sentences.join(" ").into())
}

/// For the row of today's bill.
pub fn against_today(plan: &Plan, saving: Money) -> Prose {
    let figure = |words: &str| Prose::figure_as(Figure::Saving(saving), words);
    match AgainstToday::of(saving) {
        _ if plan.advice.keeps_today => prose!("The advice is to change {}", figure("nothing")),
        AgainstToday::Saves(saved) => prose!("The advice saves {}", figure(&round_money(saved))),
        AgainstToday::CostsMore(more) => prose!("The advice costs {} more", figure(&round_money(more))),
        _ => prose!("The advice costs {}", figure("the same")),
    }
}

fn setup_name(offer: &Offer) -> &'static str {
    let actions = || offer.trial.setup.actions();
    match offer.base() {
        Mode::OnDemand => "on-demand",
        Mode::HigherMaximum => "on-demand, with a higher maximum",
        Mode::PreWarmed => "on-demand, pre-warmed for the peak",
        Mode::Fixed => "fixed provisioned capacity",
        _ if offer.trial.setup.has_one_off_actions() => "auto scaling, raised once for the sale",
        Mode::Tuned if actions().next().is_some() => "auto scaling with a schedule",
        _ if actions().next().is_some() => "auto scaling with your schedule",
        Mode::Tuned => "auto scaling with a tuned policy",
        _ => "provisioned capacity with auto scaling",
    }
}

/// `$695 (49%) less than on-demand`.
pub(super) fn saving(plan: &Plan, offer: &Offer, other: &Offer) -> Prose {
    let name = if plan.is_today(other) { "today's bill".into() } else { phrase(other.mode) };
    prose!("{} less than {}", difference(offer, other), name)
}

/// `$695 (49%)`.
fn difference(offer: &Offer, other: &Offer) -> String {
    let saved = other.total() - offer.total();
    format!("{} ({})", round_money(saved), whole_percent(Percent::share(saved.0, other.total().0)))
}

/// What a saving must reach: `10% and $10 a month`.
pub(super) fn threshold() -> String {
    format!("{} and ${} a month", percent(WORTHWHILE_SHARE), number(WORTHWHILE_SAVING.0))
}

/// What the harder replay does, to follow "if".
pub(super) fn harder(plan: &Plan) -> String {
    let headroom = plan.scenario.assumptions.headroom;
    let higher = (headroom.0 > 0.0).then(|| format!("traffic is {} higher", percent(headroom)));
    let spikes =
        plan.scenario.workload.trace.as_ref().map(|_| "unusual spikes are twice as large".to_owned());
    let slower = format!("scaling takes {EXTRA_DELAY} minutes longer");
    all_of(&higher.into_iter().chain(spikes).chain([slower]).collect::<Vec<_>>())
}

/// Why an option is not safe, to follow its name.
pub fn danger(plan: &Plan, offer: &Offer) -> String {
    match offer.trial.safety {
        Safety::Throttles => format!("throttles {}", super::log::outage(plan, offer)),
        Safety::UnderFloor => UNDER_FLOOR.to_owned(),
        _ => format!("has no safety margin: it throttles if {}", harder(plan)),
    }
}

/// Why the input cannot show that provisioned capacity is safe, and what would.
pub fn hidden_peak(plan: &Plan, why: HiddenPeak) -> [String; 2] {
    let (what, remedy) = match why {
        HiddenPeak::Average(at) => match Workload::fixed_direction(at) {
            Some(direction) => {
                (format!("An average rate of {}", requests(direction)), "Enter the peak rate per second")
            }
            None => (
                format!("The average rate of “{}”", operation(&plan.scenario, at)),
                "Enter its peak rate per second",
            ),
        },
        HiddenPeak::CoarseTrace => {
            (format!("A trace with periods of over {FINE_PERIOD} minutes"), "Open one with shorter periods")
        }
        HiddenPeak::ShortTrace => ("A trace shorter than a day".to_owned(), "Open a longer one"),
    };
    [
        format!("{what} hides the peak, so it cannot show that provisioned capacity is safe."),
        format!("{remedy} to be sure."),
    ]
}

pub fn reason(plan: &Plan) -> Prose {
    let winner = plan.winner();
    match plan.reason() {
        Reason::VectorIndex => super::notice::VECTOR_INDEX.into(),
        Reason::NoTraffic => "With no traffic there are no requests to pay for.".into(),
        Reason::HiddenPeak(why, cheaper) => {
            let [warning, remedy] = hidden_peak(plan, why);
            let if_even = match cheaper {
                Some(offer) => prose!(
                    "If the traffic is steady, {} would cost {}",
                    phrase(offer.mode),
                    saving(plan, offer, winner)
                ),
                None => "Even with steady traffic, no change would save enough to be worth making".into(),
            };
            prose!("{} {}. {}", warning, if_even, remedy)
        }
        Reason::NotWorthChanging(Some(change)) => prose!(
            "The cheapest safe change, {}, would save only {}. A change to a working table is advised only if it saves at least {}.",
            phrase(change.mode),
            difference(change, winner),
            threshold()
        ),
        Reason::NotWorthChanging(None) => "No safe option would cost less than the table costs today.".into(),
        Reason::WarmsForThePeak => {
            "The peak is more than on-demand can serve at once on this table. Raise the warm throughput before it comes.".into()
        }
        Reason::MaximumThrottles => "Your on-demand maximum is too low for this traffic. There is no fee for raising it, but you pay for the extra requests that are then served.".into(),
        Reason::OthersAreUnsafe => "No other option is safe for this traffic.".into(),
        Reason::SameCostAs(rival) => {
            prose!("It costs the same as {}, with less to manage.", phrase(rival.mode))
        }
        Reason::CheaperThan(rival, why) => {
            prose!("That is {}, because {}.", saving(plan, winner, rival), advantage(why))
        }
    }
}

pub(super) fn advantage(advantage: Advantage) -> Prose {
    match advantage {
        Advantage::FreeTier => "the free tier covers the capacity".into(),
        Advantage::LowUse(used) => {
            prose!("this traffic would use only {} of a fixed capacity", percent(used))
        }
        Advantage::NothingIdle => "you do not pay for unused capacity".into(),
        Advantage::HighUse(used) => prose!("this traffic keeps {} of the capacity in use", percent(used)),
        Advantage::AlreadyCovered => "the free tier or your reservations cover much of the capacity".into(),
        Advantage::FollowsTraffic => "capacity follows the traffic, and provisioned units are cheaper".into(),
        Advantage::RisesOnTime => {
            "capacity rises just before the peak, and is low for the rest of the time".into()
        }
        Advantage::BlocksInUse => {
            "reserved capacity has a lower price, and you use it enough to gain from that".into()
        }
    }
}
