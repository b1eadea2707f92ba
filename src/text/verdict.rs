//! The verdict, its reason and its caveats.

use super::figure::Figure;
use super::names::{all_of, operation};
use super::number::{number, percent, round_money, whole_percent};
use super::prose::{Prose, prose};
use super::{phrase, requests};
use crate::calc::{
    Advantage, AgainstToday, Caveat, EXTRA_DELAY, FINE_PERIOD, HiddenPeak, Mode, Money, Offer, Percent, Plan,
    Reason, Safety, WORTHWHILE_SAVING, WORTHWHILE_SHARE, Workload,
};

const UNDER_FLOOR: &str = "has less capacity than the table had when it was throttled";

/// What to do, as the headline starts.
pub fn advice(plan: &Plan) -> String {
    let winner = plan.winner();
    match winner.mode {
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
        _ if plan.advice.keeps_today => "Monthly cost: no change saves enough to be worth making".into(),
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
                None => "Even with steady traffic, provisioned capacity would save nothing".into(),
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
        Reason::MaximumThrottles => "Your on-demand maximum is too low for this traffic. Raising it is free: you pay only for what you use.".into(),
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

pub fn notes(plan: &Plan) -> Vec<Prose> {
    super::alike::once(plan.caveats().iter().map(|each| caveat(plan, each)).collect())
}

fn caveat(plan: &Plan, caveat: &Caveat) -> Prose {
    let winner = plan.winner();
    match *caveat {
        Caveat::Today(bill, against) => {
            let ending = match against {
                AgainstToday::Same => return "Today's capacity gives the same bill.".into(),
                AgainstToday::Unknown => String::new(),
                AgainstToday::Saves(saved) => format!(", so this saves {}", round_money(saved)),
                AgainstToday::CostsMore(more) => format!(". That is {} less, but the table throttles as it is", round_money(more)),
            };
            prose!("With today's capacity the bill is {} a month{}.", round_money(bill), ending)
        }
        Caveat::UnknownPolicy => "The table's capacity changes, but the files do not give its auto scaling policy. So the calculator \
            cannot tell whether today's settings would serve this traffic. To find out, open the output of \
            describe-scalable-targets and describe-scaling-policies. The commands are under “Open file”."
            .into(),
        Caveat::KeepsCapacity(at, units) => prose!(
            "{} were throttled, probably by a hot key. But short bursts look the same, and less capacity would make those worse. \
             So the advice reserves nothing, and keeps at least the {} that they had then. To be sure of the cause, open the CloudWatch metrics that count throttling by cause.",
            super::capitalised(&super::lane(&plan.scenario, at)),
            super::capacity(units as f64, at.direction)
        ),
        Caveat::MustBeOnDemand => super::notice::VECTOR_INDEX.into(),
        Caveat::EstimateBarsReservation(reserved) => prose!(
            "{} would cost {}, but it is not advised. Much of the peak is an estimate of throttled requests, and a \
             reservation cannot be undone. Stop the throttling first, then decide from new metrics.",
            phrase(reserved.mode).capitalised(),
            round_money(reserved.total())
        ),
        Caveat::MayBeFreeToday => {
            "Today's capacity fits in the free tier, so it may cost nothing today. Check your bill before you change it.".into()
        }
        Caveat::ThrottlingNotReproduced => "The simulation does not show the throttling that was recorded, so this advice may \
            not stop it. Find its cause before you lower any capacity."
            .into(),
        Caveat::DropsSchedule => "This removes or replaces the table's scheduled actions. \
            If they are for a peak that this traffic does not show, keep them."
            .into(),
        Caveat::OtherActionsStay => "The table has scheduled actions that the calculator cannot simulate. \
            They would still run, and change the new minimum and maximum. “Export” lists them."
            .into(),
        Caveat::OtherClass(class, bill) => {
            prose!("In the {} table class, the bill would be {}. See “Ways to save”.", super::class(class), round_money(bill))
        }
        Caveat::WouldHaveCarried(tuned, lane) => prose!(
            "The cheapest safe policy that would have served the throttled requests costs {} a month. {}",
            round_money(tuned.total()),
            super::tuning::settings(plan, tuned, &[lane]).pop().unwrap_or_default()
        ),
        Caveat::RaisedMaximum(raised) => super::tuning::raised_maximum(plan, raised),
        Caveat::ThrottlesAcceptably => prose!(
            "It throttles {}. That is {} of all units, which is within what you accept{}.",
            super::log::outage(plan, winner),
            percent(winner.trial.throttled),
            if plan.demand.sale.is_some() { ". The share that fails during the sale is within it too" } else { "" }
        ),
        Caveat::HotKey => prose!("It throttles {}. No option prevents that, however much capacity it has.", super::log::outage(plan, winner)),
        Caveat::ThrottlesEvenSo => prose!("Even so, it {}.", danger(plan, winner)),
        Caveat::NoMarginEvenSo => prose!("It has no safety margin: it throttles if {}.", harder(plan)),
        Caveat::CheaperButUnsafe(loser) => {
            let is_untuned = loser.mode == Mode::AutoScaling && winner.base() == Mode::Tuned;
            let name = prose!("{}{}", if is_untuned { "without tuning, " } else { "" }, phrase(loser.mode)).capitalised();
            prose!("{} would cost {}, but it {}.", name, round_money(loser.total()), danger(plan, loser))
        }
        Caveat::SavesTooLittle(loser) => prose!(
            "{} would cost {}. That saving is too small to be worth the extra work.",
            phrase(loser.mode).capitalised(),
            round_money(loser.total())
        ),
        Caveat::PreWarmingIsCharged => "AWS charges once for raising warm throughput. That charge is not in this bill.".into(),
        Caveat::KeepsToTheClock => {
            "The schedule works only if the peak comes on time. If it may not, turn off “Peak times are predictable” under “Assumptions”.".into()
        }
        Caveat::UnreadGsis(ref gsis) => {
            let names: Vec<String> = gsis.iter().filter_map(|&gsi| plan.scenario.table.gsi_name(gsi)).map(str::to_owned).collect();
            prose!("The metrics show no reads of {}. See “Ways to save”.", super::any_of(&names))
        }
        Caveat::LessThanAWeek => {
            "The trace is shorter than a week, so the advice has no schedule and no reservation.".into()
        }
        Caveat::LeansOnBurst => {
            "It relies on burst capacity to avoid throttling, and AWS does not guarantee that capacity.".into()
        }
        Caveat::LongerCommitment(longer) => {
            let part = if plan.demand.sale.is_some() { " for the usual traffic" } else { "" };
            prose!("If you can commit to it, {}{} lowers the bill to {}.", phrase(longer.mode), part, round_money(longer.total()))
        }
        Caveat::FreeTierWinner(mode, bill) => prose!(
            "If your account's free tier is unused, {} is the best option, at {}.",
            phrase(mode),
            round_money(bill)
        ),
        Caveat::Unpriced(line) => super::bill::unpriced(line).into(),
        Caveat::Notice(ref notice) => super::notice::notice(plan, notice),
    }
}
