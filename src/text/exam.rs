//! The exam's answer and its reasons, and how it compares with the numbers.

use super::names::phrase;
use super::prose::{Prose, prose};
use super::verdict::{danger, saving, threshold};
use crate::calc::{AgainstExam, Clue, Drawback, ExamAnswer, Ground, Guidance, NotSold, Plan, Tension};

pub struct ClueWords {
    pub label: &'static str,
    /// The words in which questions put it.
    pub quotes: &'static str,
}

pub fn clue(clue: Clue) -> ClueWords {
    let [label, quotes] = match clue {
        Clue::Steady => ["Steady", "“constant”, “consistent”, “around the clock”"],
        Clue::Predictable => ["Predictable", "“well understood”, “can be forecast”"],
        Clue::Gradual => ["Varies gradually", "“rises through the day”, “grows slowly”"],
        Clue::Spiky => ["Spiky or unpredictable", "“unpredictable”, “sudden spikes”, “erratic”"],
        Clue::KnownJump => ["Jumps at a known time", "“opens at 09:00”, “planned sale”"],
        Clue::RarelyUsed => ["Rarely used", "“infrequent”, “idle most of the time”"],
        Clue::NewApplication => ["New application", "“new”, “unknown traffic”, “no history”"],
        Clue::SettlesLater => ["Will be steady later", "“expected to stabilise after launch”"],
        Clue::LowestCost => ["Lowest cost", "“MOST cost-effective”, “reduce costs”"],
        Clue::LeastOverhead => ["Least work to manage", "“LEAST operational overhead”"],
        Clue::CanCommit => ["Can commit for 1 to 3 years", "“for the next three years”"],
    };
    ClueWords { label, quotes }
}

/// For spikes around a known jump, the answer is the on-demand half of "scheduled scaling or pre-warming".
pub fn advised(guidance: &Guidance) -> Prose {
    Prose::from(match guidance.ground {
        Ground::PreWarm => "On-demand, pre-warmed for the jump",
        _ => answer(guidance.answer),
    })
}

pub fn answer(answer: ExamAnswer) -> &'static str {
    match answer {
        ExamAnswer::OnDemand => "On-demand",
        ExamAnswer::Fixed => "Provisioned with fixed capacity",
        ExamAnswer::AutoScaling => "Provisioned with auto scaling",
        ExamAnswer::Reserved => "Provisioned with reserved capacity",
        ExamAnswer::StartThenMove => "Start on-demand, then move to auto scaling",
        ExamAnswer::Scheduled => "Scheduled scaling or pre-warming",
    }
}

/// The words that decide the answer, then each way in which the clues pull apart.
pub fn notes(guidance: &Guidance) -> Vec<Prose> {
    let deciding: Vec<&str> = guidance.deciding.iter().map(|&each| clue(each).quotes).collect();
    let mut notes = vec![prose!("The words that decide it: {}.", deciding.join(", "))];
    guidance.tensions.iter().for_each(|&each| notes.push(Prose::from(tension(each))));
    notes
}

pub fn losers(guidance: &Guidance) -> Vec<Prose> {
    let loses = |&(loser, why)| Prose::from(&format!("{}: {}", answer(loser), drawback(why)));
    guidance.losers.iter().map(loses).collect()
}

/// Whether the numbers agree with the exam's answer and, if not, why.
pub fn against_numbers(plan: &Plan, guidance: &Guidance) -> Prose {
    let why = match plan.against_exam(guidance) {
        AgainstExam::Agrees => return "Your numbers agree.".into(),
        AgainstExam::NotSold(NotSold::VectorIndex) => "The table has a vector index".into(),
        AgainstExam::NotSold(_) => "AWS sells no reservation for this table".into(),
        AgainstExam::NoTraffic => "There is no traffic that needs capacity".into(),
        AgainstExam::HiddenPeak => {
            "Your numbers do not show the peak, but the question assumes that it is known".into()
        }
        AgainstExam::NoScheduleNeeded => {
            "The calculator found no schedule worth using here, and nothing needs pre-warming".into()
        }
        AgainstExam::Unsafe(exam) => prose!("Here {} {}", phrase(exam.mode), danger(plan, exam)),
        AgainstExam::NotWorthChanging => {
            prose!(
                "The table uses that today, and a change is advised only if it saves at least {}",
                threshold()
            )
        }
        AgainstExam::SavesTooLittle(exam) => {
            prose!("To be worth the extra work, {} would have to save {}", phrase(exam.mode), threshold())
        }
        AgainstExam::CommitmentTooShort => {
            "That is only because “Longest commitment”, under “Assumptions”, does not allow the reservation"
                .into()
        }
        AgainstExam::ReservationSavesTooLittle => {
            prose!(
                "A reservation is advised only if it saves at least {}, based on a week or more of traffic",
                threshold()
            )
        }
        AgainstExam::CostsMore(exam) => prose!(
            "It costs {}. The exam's answer depends on the question's words, not on the bill",
            saving(plan, plan.winner(), exam)
        ),
    };
    prose!("For your numbers, the calculator advises {}. {}.", phrase(plan.winner().mode), why)
}

#[rustfmt::skip]
pub fn ground(ground: Ground) -> Prose {
    Prose::from(match ground {
        Ground::PreWarm => "Use on-demand, and raise the table's warm throughput before the jump. Without that, on-demand may throttle above twice its previous peak.",
        Ground::ScheduleAhead => "The time is known, so a scheduled action can raise the minimum capacity before the traffic arrives, and lower it afterwards.",
        Ground::Spikes => "Nobody can plan capacity for these spikes. On-demand serves up to twice the previous peak at once, and charges by the request.",
        Ground::Idle => "An idle on-demand table pays for no throughput, while provisioned capacity is billed every hour.",
        Ground::StayOnDemand => "On-demand is safe while the traffic is unknown, and staying on it is the least work.",
        Ground::MeasureFirst => "On-demand is safe while the traffic is unknown. Once the metrics show a pattern, provisioned capacity serves it for less.",
        Ground::NoHistory => "With no history, any capacity is a guess that either throttles or goes unused. On-demand needs no guess.",
        Ground::LongUse => "Capacity that will be in use for years is cheapest when reserved. Reserve what is always in use, and let auto scaling cover anything above it.",
        Ground::NoUpkeep => "On-demand has no capacity, target or schedule to manage.",
        Ground::SlowChange => "Auto scaling keeps up with traffic that changes slowly, at the provisioned price and with no changes by hand.",
        Ground::WellUsed => "Capacity that is well used costs much less than paying by the request. Provision the peak with 20% to 30% of headroom.",
        Ground::TooLittleSaid => "No mode is always cheapest: look again for words about the traffic. If there are none, start with on-demand, measure the traffic, and then provision for it.",
    })
}

#[rustfmt::skip]
fn tension(tension: Tension) -> &'static str {
    match tension {
        Tension::RegularAndSpiky => "The traffic is both regular and spiky. The spikes decide, because they cause the throttling.",
        Tension::JumpAndSpiky => "A schedule covers the known jump but not the other spikes, so the table is on-demand and pre-warmed.",
        Tension::SpikyAndCheap => "A provisioned unit is cheaper, but enough of them for the spikes would go unused between the spikes.",
        Tension::RegularAndIdle => "Knowing the pattern saves little when the table is mostly idle: idle capacity is still billed.",
        Tension::JumpAndRegular => "Auto scaling can serve the regular traffic. The question is really about the jump.",
        Tension::NewAndRegular => "Until it has been measured, a new application's pattern is only a forecast.",
        Tension::SettlesButIrregular => "Answer for the traffic as it is now. The mode can be changed if the traffic becomes steady.",
        Tension::SteadyAndGradual => "The traffic has a steady part and a part that changes slowly. One fixed capacity fits that badly.",
        Tension::CannotReserve => "Being able to commit is not enough: a reservation needs a provisioned table whose steady traffic has been measured.",
        Tension::CostAndEffort => "The question asks for both low cost and little work. Remove the options that throttle, then those that need changes by hand. Take the cheapest that is left.",
        Tension::EffortOverCost => "Regular traffic may be cheaper when provisioned, but the question asks about effort, not cost.",
        Tension::ReservingIsEasy => "A reservation is one purchase and changes only the bill, so with auto scaling it adds little work.",
    }
}

#[rustfmt::skip]
fn drawback(drawback: Drawback) -> &'static str {
    match drawback {
        Drawback::NeedsPreWarming => "Without pre-warming, it may throttle above twice its previous peak.",
        Drawback::OverpaysLater => "It is right at first, but costs too much once the traffic is regular.",
        Drawback::CostsMore => "It works, but costs more than provisioned capacity that is well used.",
        Drawback::IdleOrThrottled => "If it is large enough for the peak, it is mostly unused. If it is smaller, it throttles.",
        Drawback::BilledWhenIdle => "It is billed every hour, used or not.",
        Drawback::NoMeasurements => "There are no measurements that show how much capacity to set.",
        Drawback::NotReserved => "It pays the full hourly rate for units that could be reserved.",
        Drawback::PaysForPeak => "It pays for the peak all day.",
        Drawback::ChangedByHand => "Someone has to watch it and change it by hand.",
        Drawback::ReactsLate => "It reacts minutes after the traffic arrives, and the table may throttle meanwhile.",
        Drawback::MinimumMisfits => "Its minimum is billed while idle, and is too small when traffic comes.",
        Drawback::BoundsAreGuesses => "Its minimum and maximum would be guesses at first.",
        Drawback::BaselineNotReserved => "Without a reservation, it pays the full hourly rate for capacity that is always in use.",
        Drawback::NothingToFollow => "The traffic does not change, so there is nothing to follow. Choose it only if fixed capacity is not offered.",
        Drawback::HasSettings => "It has a target, a minimum and a maximum to manage.",
        Drawback::AddsNoCapacity => "It lowers the price of capacity, and adds none for the jump.",
        Drawback::OwedWhenIdle => "It is billed every hour, used or not, and does not apply to on-demand tables.",
        Drawback::CannotCancel => "It cannot be cancelled, and nobody knows yet how much capacity will be needed.",
        Drawback::NeedsPlanning => "It needs provisioned capacity, which someone has to plan.",
        Drawback::NoCommitment => "Nothing says that the company can commit for a year or more.",
        Drawback::MoveMissesJump => "Changing mode later does nothing for the jump.",
        Drawback::NothingRegular => "Such traffic gives provisioned capacity nothing regular to serve.",
        Drawback::ExtraJob => "Changing the mode later is extra work.",
        Drawback::MayNotSettle => "Nothing says that the traffic will become predictable.",
        Drawback::AlreadyKnown => "The traffic is already known, so there is nothing to wait for.",
        Drawback::TimesUnknown => "Nobody knows when the spikes will come.",
        Drawback::NoJump => "There is no jump at a known time to prepare for.",
    }
}
