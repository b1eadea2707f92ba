//! Whether a reservation pays.

use super::figure::Figure;
use super::names::all_of;
use super::number::{counted, money, number, round_money};
use super::prose::{Prose, prose};
use super::{capacity, phrase};
use crate::calc::{BLOCK, Charge, Commitment, Direction, Offer, Plan, WeakEvidence};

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
    let blocks = |direction: Direction| {
        let lines = offer.bill.lines.iter().filter(|line| line.charge == Charge::Blocks(direction));
        let count: f64 = lines.map(|line| line.quantity).sum();
        (count > 0.0).then(|| format!("{} of {}", counted(count, "block"), capacity(BLOCK, direction)))
    };
    let blocks: Vec<String> = Direction::BOTH.into_iter().filter_map(blocks).collect();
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
        let remedy = match weakness {
            WeakEvidence::TooLittle => {
                "Before you commit, open at least a week of metrics, with a value for every 5 minutes or less."
            }
            WeakEvidence::InferredHotKey => {
                "Before you commit, open the CloudWatch metrics that count throttling by cause. Until then, the capacity to keep is a guess."
            }
            WeakEvidence::Estimated => {
                "The peak is partly an estimate. Stop the throttling first, then decide from new metrics."
            }
        };
        notes.push(remedy.into());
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
    if plan.scenario.table.gsi_resources().any(|gsi| plan.demand.is_unread(&plan.scenario, gsi)) {
        notes.push("No block is reserved for a GSI that nothing reads.".into());
    }
    notes
}
