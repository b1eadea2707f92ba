//! The verdict, its reason and its caveats.

use super::figure::Figure;
use super::names::{burst_capacity, operation};
use super::number::{percent, round_money};
use super::prose::{DefinedTerm, Prose, Tag, prose};
use super::{phrase, requests, throttling};
use crate::calc::{
    Advantage, AgainstToday, Caveat, FINE_PERIOD, HiddenPeak, Mode, Offer, Percent, Plan, Reason, Workload,
};

/// The whole sentence is the figure, so that a course page can read it.
pub fn headline(plan: &Plan) -> Prose {
    let winner = plan.winner();
    let choice = match winner.mode {
        Mode::OnDemand => "on-demand".to_owned(),
        Mode::Fixed => "fixed provisioned capacity".to_owned(),
        Mode::AutoScaling => "provisioned capacity with auto scaling".to_owned(),
        Mode::Reserved(_) => format!("{} with {}", phrase(winner.base()), phrase(winner.mode)),
    };
    let words = format!("Use {choice}: {} a month", round_money(winner.total()));
    Prose::tagged(Tag::Figure(Figure::Verdict(winner.mode)), &words)
}

/// `$695 (49%) less than on-demand`.
pub(super) fn saving(offer: &Offer, other: &Offer) -> Prose {
    let saved = other.total() - offer.total();
    let Percent(share) = Percent::share(saved.0, other.total().0);
    let share = percent(Percent(if (1.0..99.0).contains(&share) { share.round() } else { share }));
    prose!("{} ({}) less than {}", round_money(saved), share, phrase(other.mode))
}

/// `0.99% of units, because capacity is at its maximum`.
pub(super) fn loss(plan: &Plan, offer: &Offer) -> String {
    let cause = offer.trial.run.worst_span().map(|(_, span)| super::log::cause(&plan.scenario, span.cause));
    format!("{} of units, because {}", throttling(offer), cause.unwrap_or_default())
}

/// Why the input cannot show that provisioned capacity is safe, and what would.
pub fn hidden_peak(plan: &Plan, why: HiddenPeak) -> [String; 2] {
    let (what, remedy) = match why {
        HiddenPeak::Average(at) => match Workload::fixed_direction(at) {
            Some(direction) => {
                (format!("An average rate of {}", requests(direction)), "Enter a peak rate a second")
            }
            None => (
                format!("The average rate of “{}”", operation(&plan.scenario, at)),
                "Enter its peak rate a second",
            ),
        },
        HiddenPeak::CoarseTrace => (format!("A trace coarser than {FINE_PERIOD} minutes"), "Open finer data"),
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
                    "If the traffic is even, {} would cost {}",
                    phrase(offer.mode),
                    saving(offer, winner)
                ),
                None => "Even traffic would save nothing either".into(),
            };
            prose!("{} {}. {}", warning, if_even, remedy)
        }
        Reason::AllThrottle => {
            prose!("Every option throttles. This one loses the least, {}.", loss(plan, winner))
        }
        Reason::OthersThrottle => "Every other option throttles more than you accept.".into(),
        Reason::SameCostAs(rival) => {
            prose!("It costs the same as {}, with less to manage.", phrase(rival.mode))
        }
        Reason::CheaperThan(rival, why) => {
            prose!("That is {}, because {}.", saving(winner, rival), advantage(why))
        }
    }
}

fn free_tier() -> Prose {
    Prose::tagged(Tag::Term(DefinedTerm::FreeTier), "free tier")
}

fn advantage(advantage: Advantage) -> Prose {
    match advantage {
        Advantage::FreeTier => prose!("the {} covers the capacity", free_tier()),
        Advantage::LowUse(used) => {
            prose!("this traffic would use only {} of a fixed capacity", percent(used))
        }
        Advantage::NothingIdle => "you pay for no capacity that stands idle".into(),
        Advantage::HighUse(used) => prose!("this traffic keeps {} of the capacity in use", percent(used)),
        Advantage::AlreadyCovered => {
            prose!("the {} or your reservations cover much of the capacity", free_tier())
        }
        Advantage::FollowsTraffic => "capacity follows the traffic at the lower provisioned price".into(),
        Advantage::BlocksInUse => "the reserved blocks are in use for enough of the time".into(),
    }
}

pub fn notes(plan: &Plan) -> Vec<Prose> {
    plan.caveats().iter().map(|each| caveat(plan, each)).collect()
}

fn caveat(plan: &Plan, caveat: &Caveat) -> Prose {
    match *caveat {
        Caveat::Today(bill, against) => {
            let ending = match against {
                AgainstToday::Same => return "That is the bill with today's capacity too.".into(),
                AgainstToday::Unknown => String::new(),
                AgainstToday::Saves(saved) => format!(", so this saves {}", round_money(saved)),
                AgainstToday::CostsMore(more) => format!(", which is {} less", round_money(more)),
            };
            prose!("With today's capacity the bill is {} a month{}.", round_money(bill), ending)
        }
        Caveat::CheaperButThrottles(loser) => {
            let name = phrase(loser.mode).capitalised();
            prose!("{} would cost {}, but throttles {}.", name, round_money(loser.total()), loss(plan, loser))
        }
        Caveat::ThrottlesAcceptably => {
            prose!("It throttles {} of units, which is within what you accept.", throttling(plan.winner()))
        }
        Caveat::ThrottlesEvenSo => prose!("Even so it throttles {}.", loss(plan, plan.winner())),
        Caveat::LeansOnBurst => {
            prose!("It relies on {} to avoid throttling, and AWS does not guarantee burst.", burst_capacity())
        }
        Caveat::LongerCommitment(longer) => {
            prose!("If you can commit, {} brings it to {}.", phrase(longer.mode), round_money(longer.total()))
        }
        Caveat::FreeTierWinner(mode, bill) => prose!(
            "If your account's {} is unused, {} wins at {}.",
            free_tier(),
            phrase(mode),
            round_money(bill)
        ),
        Caveat::Unpriced(line) => super::bill::unpriced(line).into(),
        Caveat::Notice(ref notice) => super::notice::notice(plan, notice).into(),
    }
}
