//! What else bears on the verdict, in words.

use super::names::all_of;
use super::number::{percent, round_money};
use super::prose::{Prose, prose};
use super::verdict::{danger, harder};
use super::{alike, phrase};
use crate::calc::{AgainstToday, Caveat, Mode, Money, Plan};

#[derive(Clone, PartialEq)]
pub struct CaveatWords {
    /// Those without which the verdict's large figures would mislead.
    pub alarms: Vec<Prose>,
    pub notes: Vec<Prose>,
}

/// Every caveat, the alarms first.
pub fn notes(plan: &Plan) -> Vec<Prose> {
    let CaveatWords { mut alarms, notes } = alarms_and_notes(plan);
    alarms.extend(notes);
    alarms
}

pub fn alarms_and_notes(plan: &Plan) -> CaveatWords {
    let caveats = plan.caveats();
    let mut alarms = Vec::new();
    let mut notes = Vec::new();
    for each in &caveats {
        let list = match each {
            Caveat::HotKey | Caveat::ThrottlesEvenSo | Caveat::Today(_, AgainstToday::CostsMore(_)) => {
                &mut alarms
            }
            // The verdict is about capacity alone, so this is then the one thing to do.
            Caveat::OtherClass(..) if plan.advice.keeps_today => &mut alarms,
            _ => &mut notes,
        };
        list.push(caveat(plan, each, &caveats));
    }
    CaveatWords { alarms: alike::once(alarms), notes: alike::once(notes) }
}

/// One sentence covers all the reads and writes that keep their capacity. It gives the amount if they all keep the same.
fn kept_capacity(plan: &Plan, caveats: &[Caveat]) -> Prose {
    let mut kept = Vec::new();
    for each in caveats {
        if let Caveat::KeepsCapacity(lane, units) = *each {
            kept.push((lane, super::capacity(units as f64, lane.direction)));
        }
    }
    let amount = match kept.iter().all(|(_, units)| *units == kept[0].1) {
        true => kept[0].1.clone(),
        false => "capacity".to_owned(),
    };
    let groups = alike::groups(kept.iter().map(|&(lane, _)| (lane, ())).collect());
    let names = Vec::from_iter(groups.iter().map(|(lanes, ())| alike::lanes(&plan.scenario, lanes)));
    prose!(
        "{} were throttled, probably by a hot key. But short bursts look the same, and less capacity would make those worse. \
         So the advice reserves nothing, and makes no change that leaves less than the {} that {} had then. To be sure of the cause, open the CloudWatch metrics that count throttling by cause.",
        super::capitalised(&all_of(&names)),
        amount,
        if kept.len() == 1 { "they" } else { "each" }
    )
}

fn today(plan: &Plan, bill: Money, against: AgainstToday) -> Prose {
    let throttles = if plan.scenario.has_grown() { "would throttle by then" } else { "throttles as it is" };
    let falls_short = plan.today.as_ref().is_some_and(|today| {
        today.is_setup_known && !today.carries_the_traffic && today.offer.trial.outage.is_some()
    });
    let warning = if falls_short { format!(" The table {throttles}.") } else { String::new() };
    let ending = match against {
        AgainstToday::Same => return prose!("Today's capacity gives the same bill.{}", warning),
        AgainstToday::Unknown => ".".to_owned(),
        AgainstToday::Saves(saved) => format!(", so this saves {}.{warning}", round_money(saved)),
        AgainstToday::CostsMore(more) => {
            format!(". That is {} less, but the table {throttles}.", round_money(more))
        }
    };
    prose!("With today's capacity the bill is {} a month{}", round_money(bill), ending)
}

fn caveat(plan: &Plan, caveat: &Caveat, all: &[Caveat]) -> Prose {
    let winner = plan.winner();
    match *caveat {
        Caveat::Today(bill, against) => today(plan, bill, against),
        Caveat::UnknownPolicy => "The table's capacity changes, but the files do not give its auto scaling policy. So the calculator \
            cannot tell whether today's settings would serve this traffic. To find out, open the output of \
            describe-scalable-targets and describe-scaling-policies. The script under “Open file” gets both."
            .into(),
        Caveat::KeepsCapacity(..) => kept_capacity(plan, all),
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
        Caveat::OtherClass(choice) => prose!(
            "In the {} table class{}, the bill would be {}. See “Ways to save”.",
            super::class(choice.own.other()),
            choice.other_mode.map(|mode| prose!(", with {}", phrase(mode))).unwrap_or_default(),
            round_money(choice.other_bill)
        ),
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
