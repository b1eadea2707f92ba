//! The few words that stand large in the verdict, the key to its picture, and what each option means.

use super::calendar::Calendar;
use super::number::{number, round_money, whole_percent};
use super::prose::{Prose, prose};
use super::{capacity, capitalised, phrase, requests, verdict};
use crate::calc::{Mode, Offer, Percent, Plan, Reason, SampleDay, Setup, highest, round_up};

/// A smaller share of the bill, such as 0.023%, is given in dollars.
const LEAST_SHARE: Percent = Percent(1.0);
/// Fewer units than this keep their decimals, since rounding up would overstate them.
const FEW_UNITS: f64 = 10.0;

/// How the advice's bill compares with its alternative's: `55%` and `less than on-demand`.
pub struct Difference {
    pub amount: String,
    pub than: String,
    pub is_saving: bool,
}

pub fn difference(plan: &Plan) -> Option<Difference> {
    let other = plan.alternative()?;
    let name = match plan.winner().mode {
        _ if plan.is_today(other) => "today".into(),
        Mode::Reserved(_) => "with no reservation".into(),
        _ => phrase(other.mode),
    };
    let saved = other.total() - plan.winner().total();
    let is_saving = saved.0 > 0.0;
    let share = Percent::share(saved.0, other.total().0);
    let (amount, direction) = match is_saving {
        true if share < LEAST_SHARE => (round_money(saved), "less"),
        true => (whole_percent(share), "less"),
        false => (round_money(saved * -1.0), "more"),
    };
    Some(Difference { amount, than: format!("{direction} than {name}"), is_saving })
}

/// The verdict's reason, without the share that `difference` has just given.
pub fn reason(plan: &Plan) -> Prose {
    match plan.reason() {
        Reason::CheaperThan(rival, why)
            if plan.alternative().is_some_and(|other| std::ptr::eq(other, rival)) =>
        {
            let saved = round_money(rival.total() - plan.winner().total());
            prose!("You save {} a month, because {}.", saved, verdict::advantage(why))
        }
        // The difference was from today's bill, so “that is” would point at the wrong figure.
        Reason::CheaperThan(rival, why) => {
            prose!(
                "This option costs {}, because {}.",
                verdict::saving(plan, plan.winner(), rival),
                verdict::advantage(why)
            )
        }
        _ => verdict::reason(plan),
    }
}

/// `Writes on the busiest day (UTC)`.
pub fn day_title(plan: &Plan, day: &SampleDay) -> String {
    let requests = capitalised(requests(day.direction));
    let with_gsis = if plan.scenario.table.gsis().next().is_some() { ", GSIs included," } else { "" };
    let when = match Calendar::of(&plan.scenario) {
        calendar @ Calendar::Dated(_) => calendar.day(day.minutes.start + day.minutes.len() / 2),
        _ if !day.throttled.is_empty() => "the worst day".to_owned(),
        _ => "the busiest day".to_owned(),
    };
    format!("{requests}{with_gsis} on {when} (UTC)")
}

/// The name of each series that the day has, with its level: use, what is paid for, and the alternative.
pub fn day_key(plan: &Plan, day: &SampleDay) -> [Option<(String, String)>; 3] {
    let level = |units: &[f64]| {
        let most = highest(units);
        let up_to = if units.iter().all(|&each| each == most) { "" } else { "up to " };
        format!("{up_to}{}", capacity(if most < FEW_UNITS { most } else { round_up(most) }, day.direction))
    };
    let is_free = plan.winner().bill.throughput().0 == 0.0;
    let paid = match &day.paid {
        Some(units) if is_free => ("Your capacity", level(units)),
        Some(units) => ("What you pay for", level(units)),
        None => ("What you pay for", "only what you use".to_owned()),
    };
    let instead = plan.alternative().zip(day.paid_instead.as_ref()).map(|(other, units)| {
        let name = if plan.is_today(other) { "Today's capacity" } else { super::mode(other.mode) };
        (name, level(units))
    });
    [Some(("What you use", level(&day.used))), Some(paid), instead]
        .map(|entry| entry.map(|(name, level)| (name.to_owned(), level)))
}

/// A line under an option's name, for a reader who has not met it.
pub fn meaning(offer: &Offer) -> String {
    let words = match (offer.mode, &offer.trial.setup) {
        (Mode::Reserved(_), _) if offer.bill.blocks() == 0.0 => "No reservation would pay for itself",
        (Mode::Reserved(_), _) => {
            return format!("{} upfront, on {}", round_money(offer.bill.upfront), phrase(offer.base()));
        }
        (_, Setup::Fixed(units)) => {
            let [reads, writes] =
                units.pairs().fold([0, 0], |[reads, writes], pair| [reads + pair.read, writes + pair.write]);
            return format!("{} RCU and {} WCU, all day", number(reads as f64), number(writes as f64));
        }
        (Mode::HigherMaximum, _) => "Your limit is raised to fit the peak",
        (Mode::PreWarmed, _) => "Made ready for the peak beforehand",
        (_, Setup::OnDemand(_)) => "You pay for each request",
        (Mode::Tuned, _) => "Settings chosen for this traffic",
        _ => "Follows the traffic, minutes behind",
    };
    words.to_owned()
}
