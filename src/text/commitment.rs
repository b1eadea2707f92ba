//! Whether a reservation or a Savings Plan pays, for one table or for an account.

use super::figure::Figure;
use super::names::all_of;
use super::number::{counted, money, number, percent, price, round_money};
use super::prose::{Prose, prose};
use super::{capacity, phrase, term};
use crate::calc::{
    BLOCK, Charge, Commitment, Commitments, Direction, FALL_IN_USE, Money, Offer, Pair, Plan, PlanDiscounts,
    PooledReservation, SavingsPlan, Term, Terms, WeakEvidence,
};

const HOW_A_PLAN_WORKS: &str = "A Database Savings Plan is a promise to spend a set amount in every hour of one year, in return for a discount on reads and writes. You pay it in a quiet hour too, and anything above it has the normal price.";

fn without(plan: &Plan, against: &Offer) -> Prose {
    let name = if plan.is_today(against) { "the table as it is".into() } else { phrase(against.mode) };
    prose!("{}, at {}", name, round_money(against.total()))
}

pub fn headline(commitment: Commitment) -> Prose {
    let name = phrase(commitment.offer.mode).capitalised();
    match commitment.pays_off_in() {
        _ if commitment.weak_evidence().is_some() => {
            "There is too little data to advise a reservation".into()
        }
        Some(_) => prose!("{} saves {} a month", name, round_money(commitment.saving())),
        None => prose!("{} would not save money", name),
    }
}

pub fn notes(plan: &Plan, commitment: Commitment) -> Vec<Prose> {
    let offer = commitment.offer;
    let blocks = blocks_in_words(Pair::from_fn(|direction| {
        let lines = offer.bill.lines.iter().filter(|line| line.charge == Charge::Blocks(direction));
        lines.map(|line| line.quantity).sum()
    }));
    let advised = without(plan, commitment.against);
    let mut notes = vec![match blocks.is_empty() {
        true => prose!(
            "No reserved block would be used enough to pay for itself. Without a reservation, the advice is {}.",
            advised
        ),
        false => prose!(
            "If you reserve {} and use {}, the whole bill is {} a month. Without a reservation, the advice is {}.",
            all_of(&blocks),
            phrase(offer.base()),
            Prose::figure_as(Figure::Total(offer.mode, offer.total()), &round_money(offer.total())),
            advised
        ),
    }];
    if let Some(weakness) = commitment.weak_evidence() {
        notes.push(remedy(weakness).into());
    } else if let Some(month) = commitment.pays_off_in() {
        let upfront = money(offer.bill.upfront);
        notes.push(prose!(
            "You pay {} upfront, and the savings repay that in month {}.",
            upfront,
            number(month)
        ));
    }
    if plan.scenario.table.is_global() {
        notes.push("A global table's replicated writes cannot be reserved. Its reads and its GSIs' writes can. The blocks above are those of all Regions together, and each is bought in its own Region.".into());
    }
    if plan.demand.sale.is_some() {
        notes.push("No block is reserved for the sale, since it comes only once.".into());
    }
    if !plan.unread_gsis().is_empty() {
        notes.push("No block is reserved for a GSI that nothing reads.".into());
    }
    notes
}

fn remedy(weakness: WeakEvidence) -> &'static str {
    match weakness {
        WeakEvidence::TooLittle => {
            "Before you commit, open at least a week of metrics, with a value for every 5 minutes or less."
        }
        WeakEvidence::InferredHotKey => {
            "Before you commit, open the CloudWatch metrics that count throttling by cause. Until then, the capacity to keep is a guess."
        }
        WeakEvidence::Estimated => {
            "The peak is partly an estimate. Stop the throttling first, then decide from new metrics."
        }
    }
}

/// An entry for reads and one for writes, where there are any.
fn blocks_in_words(blocks: Pair<f64>) -> Vec<String> {
    let bought = Direction::BOTH.into_iter().filter(|&direction| blocks[direction] > 0.0);
    bought.map(|way| format!("{} of {}", counted(blocks[way], "block"), capacity(BLOCK, way))).collect()
}

/// `best` is the plan's own `savings_plan`, here and in the notes.
pub fn savings_plan_headline(plan: &Plan, best: Option<SavingsPlan>) -> Prose {
    match best {
        _ if plan.against_committing().is_some() => {
            "There is too little data to advise a Savings Plan".into()
        }
        Some(best) => {
            prose!(
                "A Savings Plan of {} an hour saves {} a month",
                price(best.hourly),
                round_money(best.saving)
            )
        }
        None => "A Savings Plan would not save money".into(),
    }
}

pub fn savings_plan_notes(plan: &Plan, best: Option<SavingsPlan>) -> Vec<Prose> {
    let mut notes = vec![HOW_A_PLAN_WORKS.into()];
    let advised = plan.winner();
    let is_reserved = advised.mode.term().is_some();
    match (best, plan.against_committing()) {
        (_, Some(weakness)) => notes.push(remedy(weakness).into()),
        (None, None) => notes.push(prose!(
            "The advice is {}. A Savings Plan needs spending on reads and writes in nearly every hour, and this bill has too little of that.",
            without(plan, advised)
        )),
        (Some(best), None) => {
            notes.push(prose!(
                "The advice is {}. With this Savings Plan too, the whole bill is {} a month. You pay nothing upfront.",
                without(plan, advised),
                round_money(advised.total() - best.saving)
            ));
            notes.push(if_use_falls(best.saving_if_use_falls));
            let reserving = plan.commitment(Term::OneYear).filter(|_| !is_reserved);
            if let Some(reserving) = reserving.filter(|reserving| reserving.saving() > best.saving) {
                notes.push(prose!(
                    "A reservation for 1 year would save more: {} a month. You cannot get both discounts on the same capacity.",
                    round_money(reserving.saving())
                ));
            }
        }
    }
    if is_reserved {
        notes.push(
            "AWS applies the reservation first, so a Savings Plan covers only what that leaves.".into(),
        );
    }
    notes.push(source_of_discounts(plan.scenario.account.plan_discounts));
    notes
}

fn if_use_falls(saving: Money) -> Prose {
    let outcome = match saving.0 < 0.0 {
        true => prose!("you pay {} a month more than with no commitment", round_money(saving * -1.0)),
        false => prose!("you still save {} a month", round_money(saving)),
    };
    prose!("If use falls by {}, {}.", percent(FALL_IN_USE), outcome)
}

fn source_of_discounts(discounts: PlanDiscounts) -> Prose {
    let reported = PlanDiscounts::default();
    prose!(
        "Third parties report that AWS gives “up to” {} off on-demand and {} off provisioned capacity. {} Check your own rates with AWS before you buy a Savings Plan.",
        percent(reported.on_demand),
        percent(reported.provisioned),
        if discounts == reported {
            "The figures here use those rates."
        } else {
            "The figures here use the rates that you entered."
        }
    )
}

pub fn account_headline(commitments: &Commitments) -> Prose {
    let subject = match (commitments.reservations.is_empty(), commitments.savings_plan) {
        (true, None) => return "No reservation or Savings Plan would save money".into(),
        (true, Some(_)) => "A Savings Plan saves",
        (false, None) => "Reservations save",
        (false, Some(_)) => "Reservations and a Savings Plan save",
    };
    prose!("{} {} a month", subject, round_money(commitments.saving()))
}

pub const ACCOUNT_HEAD: [&str; 6] =
    ["Region", "What to buy", "Upfront", "Saves a month", "Paid back", "If use falls 30%"];

/// A row for each Region's reservation, and then one for the Savings Plan.
pub fn account_rows(commitments: &Commitments) -> Vec<Vec<Prose>> {
    let reserved = |reservation: &PooledReservation| {
        let blocks = all_of(&blocks_in_words(reservation.blocks));
        vec![
            reservation.region.code.as_str().into(),
            prose!("{}, reserved for {}", blocks, term(reservation.term)),
            round_money(reservation.upfront).into(),
            round_money(reservation.saving).into(),
            reservation.paid_back_in.map_or("At once".into(), |month| prose!("In month {}", number(month))),
            saves_or_loses(reservation.saving_if_use_falls),
        ]
    };
    let planned = |plan: SavingsPlan| {
        vec![
            "All Regions".into(),
            prose!("A Savings Plan of {} an hour, for 1 year", price(plan.hourly)),
            "Nothing".into(),
            round_money(plan.saving).into(),
            "At once".into(),
            saves_or_loses(plan.saving_if_use_falls),
        ]
    };
    commitments.reservations.iter().map(reserved).chain(commitments.savings_plan.map(planned)).collect()
}

fn saves_or_loses(saving: Money) -> Prose {
    let verb = if saving.0 < 0.0 { "Loses" } else { "Saves" };
    prose!("{} {} a month", verb, round_money(Money(saving.0.abs())))
}

pub fn account_notes(commitments: &Commitments, terms: &Terms) -> Vec<Prose> {
    if *commitments == Commitments::default() {
        let why = "A commitment is paid in every hour, and too little of this account's use is known to be steady enough for one.";
        return vec![why.into(), source_of_discounts(terms.discounts)];
    }
    let mut notes = vec![
        "These are sized on all the tables together, hour by hour, after the changes. Make the changes first, because a commitment cannot be cancelled.".into(),
        if_use_falls(commitments.saving_if_use_falls()),
    ];
    if !commitments.reservations.is_empty() {
        notes.push("A reservation covers provisioned capacity of the Standard class in one Region, but not replicated writes. Its saving already counts the upfront payment, spread over the term.".into());
    }
    if commitments.savings_plan.is_some() {
        notes.push(prose!("{} It covers what reservations leave, in every Region.", HOW_A_PLAN_WORKS));
        notes.push(source_of_discounts(terms.discounts));
    }
    notes
}
