//! Whether a reservation pays.

use super::names::all_of;
use super::number::{counted, money, round_money};
use super::{capacity, phrase};
use crate::calc::{BLOCK, Charge, Commitment, Direction, Plan, WeakEvidence};

fn without(plan: &Plan, commitment: Commitment) -> String {
    let name = if plan.is_today(commitment.against) {
        "the table as it is".to_owned()
    } else {
        phrase(commitment.against.mode).to_string()
    };
    format!("{name}, at {}", round_money(commitment.against.total()))
}

pub fn headline(commitment: Commitment) -> String {
    let name = phrase(commitment.offer.mode).capitalised();
    match commitment.pays_off_in() {
        _ if commitment.weak_evidence().is_some() => {
            "This traffic is too little evidence for a reservation".to_owned()
        }
        Some(_) => format!("{name} saves {} a month", round_money(commitment.saving())),
        None => format!("{name} would not pay"),
    }
}

pub fn notes(plan: &Plan, commitment: Commitment) -> Vec<String> {
    let offer = commitment.offer;
    let blocks = |direction: Direction| {
        let lines = offer.bill.lines.iter().filter(|line| line.charge == Charge::Blocks(direction));
        let count: f64 = lines.map(|line| line.quantity).sum();
        (count > 0.0).then(|| format!("{} of {}", counted(count, "block"), capacity(BLOCK, direction)))
    };
    let blocks: Vec<String> = Direction::BOTH.into_iter().filter_map(blocks).collect();
    let advised = without(plan, commitment);
    let mut notes = vec![match blocks.is_empty() {
        true => format!("No block would be in use for long enough. The advice without one is {advised}."),
        false => format!(
            "With {} on top of {}, the whole bill is {} a month. The advice without them is {advised}.",
            all_of(&blocks),
            phrase(offer.base()),
            round_money(offer.total())
        ),
    }];
    if let Some(weakness) = commitment.weak_evidence() {
        let remedy = match weakness {
            WeakEvidence::TooLittle => {
                "Before you commit, open at least a week of metrics, with a value for every 5 minutes or less."
            }
            WeakEvidence::Estimated => {
                "Its peak is partly an estimate. End the throttling first, and decide on new metrics."
            }
        };
        notes.push(remedy.to_owned());
    } else if let Some(month) = commitment.pays_off_in() {
        notes.push(format!(
            "You pay {} upfront, and it pays off in month {month}.",
            money(offer.bill.upfront)
        ));
    }
    if plan.scenario.table.is_global() {
        notes.push("A global table's replicated writes cannot be reserved. Its reads and its GSIs' writes can. The blocks above are those of all Regions together, and each is bought in its own Region.".to_owned());
    }
    if plan.demand.sale.is_some() {
        notes.push("No block is reserved for the sale, since it comes only once.".to_owned());
    }
    if plan.scenario.table.gsi_resources().any(|gsi| plan.demand.is_unread(&plan.scenario, gsi)) {
        notes.push("No block is reserved for a GSI that nothing reads.".to_owned());
    }
    notes
}
