//! The verdict, its caveats, and how it compares with the exam's answer.

use super::{capacity, capitalised, lane, phrase, requests, throttling};
use crate::calc::demand::Lane;
use crate::calc::exam::Answer;
use crate::calc::limits::{ACCOUNT_QUOTA, GSI_QUOTA, TABLE_QUOTA};
use crate::calc::notices::{Notice, notices};
use crate::calc::plan::{Mode, Offer, Plan};
use crate::calc::prices::Term;
use crate::calc::quantity::{self, Direction};
use crate::calc::scenario::Scenario;
use crate::calc::schedule::Bounds;
use crate::calc::verdict::HiddenPeak;
use crate::calc::{savings, today};
use crate::formats::number::{number, percent, round_money};
use crate::formats::settings::Error;

pub fn headline(plan: &Plan) -> String {
    let winner = plan.winner();
    let choice = match winner.mode {
        Mode::OnDemand => "on-demand".to_owned(),
        Mode::Fixed => "fixed provisioned capacity".to_owned(),
        Mode::AutoScaling => "provisioned capacity with auto scaling".to_owned(),
        Mode::Reserved(_) => format!("{} with {}", phrase(winner.base()), phrase(winner.mode)),
    };
    format!("Use {choice}: {} a month", round_money(winner.total()))
}

/// `$695 (49%) less than on-demand`.
fn saving(offer: &Offer, other: &Offer) -> String {
    let saved = other.total() - offer.total();
    let share = quantity::percent(saved.0, other.total().0);
    let share = percent(if (1.0..99.0).contains(&share) { share.round() } else { share });
    format!("{} ({share}) less than {}", round_money(saved), phrase(other.mode))
}

fn cause(plan: &Plan, offer: &Offer) -> String {
    let spell = offer.trial.run.worst_spell(&plan.demand);
    spell.map_or_else(String::new, |(_, spell)| super::log::cause(&plan.scenario, spell.cause))
}

/// Why the input cannot show that provisioned capacity is safe, and what would.
pub fn hidden_peak(plan: &Plan, why: HiddenPeak) -> [String; 2] {
    let (what, remedy) = match why {
        HiddenPeak::Average(at @ ..2) => (
            format!("An average rate of {}", requests(plan.scenario.operations[at].direction())),
            "Enter a peak rate a second",
        ),
        HiddenPeak::Average(at) => (
            format!("The average rate of “{}”", super::operation(&plan.scenario, at)),
            "Enter its peak rate a second",
        ),
        HiddenPeak::CoarseTrace => ("A trace coarser than 5 minutes".to_owned(), "Open finer data"),
        HiddenPeak::ShortTrace => ("A trace shorter than a day".to_owned(), "Open a longer one"),
    };
    [
        format!("{what} hides the peak, so it cannot show that provisioned capacity is safe."),
        format!("{remedy} to be sure."),
    ]
}

/// Why the winner wins, and by how much.
pub fn reason(plan: &Plan) -> String {
    let winner = plan.winner();
    if plan.scenario.table.vector_indexes > 0 {
        return "A table with a vector index must be on-demand.".to_owned();
    }
    if plan.demand.total() == 0.0 {
        return "With no traffic there are no requests to pay for.".to_owned();
    }
    if let Some((why, even)) = plan.verdict.hidden_peak {
        let even = match plan.offer(even).filter(|even| even.total() < winner.total()) {
            Some(even) => {
                format!("If the traffic is even, {} would cost {}", phrase(even.mode), saving(even, winner))
            }
            None => "Even traffic would save nothing either".to_owned(),
        };
        let [warning, remedy] = hidden_peak(plan, why);
        return format!("{warning} {even}. {remedy}");
    }
    if !winner.trial.acceptable {
        return format!(
            "Every option throttles. This one loses the least, {} of units, because {}.",
            throttling(winner),
            cause(plan, winner)
        );
    }
    let others = plan.offers().take(3).filter(|other| other.mode != winner.mode && other.trial.acceptable);
    let Some(rival) = others
        .reduce(|rival, next| if rival.mode != Mode::OnDemand && next.beats(rival) { next } else { rival })
    else {
        return "Every other option throttles more than you accept.".to_owned();
    };
    if rival.total() <= winner.total() {
        return format!("It costs the same as {}, with less to manage.", phrase(rival.mode));
    }
    let (used, is_busy) =
        (percent(plan.break_even.utilization()), plan.break_even.utilization() > plan.break_even.percent());
    let because = match winner.mode {
        _ if winner.bill.throughput().0 == 0.0 && plan.scenario.free_tier => {
            "the free tier covers the capacity".to_owned()
        }
        Mode::OnDemand if rival.mode == Mode::Fixed && !is_busy => {
            format!("this traffic would use only {used} of a fixed capacity")
        }
        Mode::OnDemand => "you pay for no capacity that stands idle".to_owned(),
        Mode::Fixed if is_busy => format!("this traffic keeps {used} of the capacity in use"),
        Mode::Fixed => "the free tier or your reservations cover much of the capacity".to_owned(),
        Mode::AutoScaling => "capacity follows the traffic at the lower provisioned price".to_owned(),
        Mode::Reserved(_) => "the reserved blocks are in use for enough of the time".to_owned(),
    };
    format!("That is {}, because {because}.", saving(winner, rival))
}

/// What else bears on the choice, most important first.
pub fn notes(plan: &Plan) -> Vec<String> {
    let (verdict, winner) = (&plan.verdict, plan.winner());
    let mut notes = Vec::new();
    if let Some(today) = today::today(plan) {
        let (now, saved) = (round_money(today.bill.total()), today.bill.total() - winner.total());
        notes.push(match saved.0 {
            // A description alone says nothing of traffic, so no saving can be claimed.
            _ if plan.demand.total() == 0.0 => format!("With today's capacity the bill is {now} a month."),
            0.005.. => format!(
                "With today's capacity the bill is {now} a month, so this saves {}.",
                round_money(saved)
            ),
            ..-0.005 => format!(
                "With today's capacity the bill is {now} a month, which is {} less.",
                round_money(saved * -1.0)
            ),
            _ => "That is the bill with today's capacity too.".to_owned(),
        });
    }
    if let Some(loser) = verdict.lost_on_throttling.and_then(|mode| plan.offer(mode)) {
        let (name, cost) = (capitalised(phrase(loser.mode)), round_money(loser.total()));
        notes.push(format!(
            "{name} would cost {cost}, but throttles {} of units, because {}.",
            throttling(loser),
            cause(plan, loser)
        ));
    }
    if winner.trial.acceptable && winner.trial.throttled > 0.0 {
        notes.push(format!("It throttles {} of units, which is within what you accept.", throttling(winner)));
    }
    if !winner.trial.acceptable && (verdict.hidden_peak.is_some() || plan.offers().count() == 1) {
        notes.push(format!(
            "Even so it throttles {} of units, because {}.",
            throttling(winner),
            cause(plan, winner)
        ));
    }
    if verdict.leans_on_burst {
        notes.push(
            "It relies on burst capacity to avoid throttling, and AWS does not guarantee burst.".to_owned(),
        );
    }
    if let Some(longer) = verdict.longer_commitment.and_then(|mode| plan.offer(mode)) {
        notes.push(format!(
            "If you can commit, {} brings it to {}.",
            phrase(longer.mode),
            round_money(longer.total())
        ));
    }
    if let Some(free) = savings::with_free_tier(plan) {
        notes.push(format!(
            "If your account's free tier is unused, {} wins at {}.",
            phrase(free.mode),
            round_money(free.total())
        ));
    }
    notes.extend(super::bill::unpriced(winner));
    notes.extend(notices(plan, winner).iter().map(|each| notice(plan, each)));
    notes
}

pub fn crossed_bounds(scenario: &Scenario, at: Lane, bounds: Bounds) -> String {
    format!("Auto scaling of {} has a conflict. {}", lane(scenario, at), Error::CrossedBySchedule(bounds))
}

pub fn notice(plan: &Plan, notice: &Notice) -> String {
    let scenario = &plan.scenario;
    let quota = |units: f64| format!("the default quota of {}. Ask AWS to raise it first", number(units));
    match notice {
        &Notice::TableQuota(at, units) => {
            format!(
                "{} need {}, past {}.",
                capitalised(&lane(scenario, at)),
                capacity(units, at.direction),
                quota(TABLE_QUOTA)
            )
        }
        &Notice::AccountQuota(direction, units) => {
            format!(
                "For the account, {} provisioned in all is past {}.",
                capacity(units, direction),
                quota(ACCOUNT_QUOTA)
            )
        }
        &Notice::IndexQuota(count) => {
            format!(
                "The table has {count} global indexes, past {}, if you have not.",
                quota(GSI_QUOTA as f64)
            )
        }
        Notice::ForeignReplica(replica) => Error::ForeignReplica(replica.code.clone()).to_string(),
        &Notice::CrossedBounds(at, bounds) => crossed_bounds(scenario, at, bounds),
        Notice::VectorIndexes => {
            "Writing and searching a vector index is charged, and not priced here.".to_owned()
        }
        &Notice::Shards(direction, shards) => {
            format!(
                "The hottest key takes more {} than a partition serves. Spread it over {} shards.",
                requests(direction),
                number(shards)
            )
        }
        &Notice::LargeTransaction(at) => {
            format!(
                "“{}” is over 4 MB, and DynamoDB refuses such a transaction.",
                super::operation(scenario, at)
            )
        }
        Notice::NotInTrace(lanes) => {
            let names: Vec<String> = lanes.iter().map(|&at| lane(scenario, at)).collect();
            let follow = lanes.iter().any(|at| at.resource > 0 && at.direction == Direction::Write);
            let then = if follow {
                "A GSI's writes are estimated from the table's, and the rest count as zero"
            } else {
                "They count as zero"
            };
            format!("The trace has no {}. {then}.", super::any_of(&names))
        }
        Notice::ThrottledTrace => {
            "The table throttled while this trace was recorded, so its real demand was higher.".to_owned()
        }
    }
}

/// Whether the numbers agree with the exam's answer and, if not, why.
pub fn against_exam(plan: &Plan, answer: Answer) -> String {
    let winner = plan.winner();
    let mode = match (answer, winner.mode) {
        (Answer::OnDemand | Answer::StartThenMove, _) => Mode::OnDemand,
        (Answer::Fixed, _) => Mode::Fixed,
        (Answer::AutoScaling | Answer::Scheduled, _) => Mode::AutoScaling,
        (Answer::Reserved, reserved @ Mode::Reserved(_)) => reserved,
        (Answer::Reserved, _) => Mode::Reserved(Term::OneYear),
    };
    if mode == winner.mode {
        return "Your numbers agree.".to_owned();
    }
    let why = match plan.offer(mode) {
        None if plan.scenario.table.vector_indexes > 0 => "The table has a vector index".to_owned(),
        None => "AWS sells no reservation for this table".to_owned(),
        Some(_) if plan.demand.total() == 0.0 => "There is no traffic to provision for".to_owned(),
        Some(_) if plan.verdict.hidden_peak.is_some() => {
            "They do not show the peak, which the question takes as known".to_owned()
        }
        Some(_) if answer == Answer::Scheduled => {
            "The tuner in Simulate can find a schedule and price it".to_owned()
        }
        Some(exam) if !exam.trial.acceptable => {
            format!(
                "Here {} throttles {} of units, because {}",
                phrase(mode),
                throttling(exam),
                cause(plan, exam)
            )
        }
        Some(_) if plan.verdict.longer_commitment.is_some() && answer == Answer::Reserved => {
            "That is only because the longest commitment, under Assumptions, is shorter".to_owned()
        }
        Some(_) if answer == Answer::Reserved => {
            "A reservation would save less than 10%, or less than $10 a month".to_owned()
        }
        Some(exam) => format!(
            "It costs {}. The exam goes by the question's words, not by the bill",
            saving(winner, exam)
        ),
    };
    format!("Your numbers say {}. {why}.", phrase(winner.mode))
}
