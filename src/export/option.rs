//! Which option an export is of.

use crate::calc::{Mode, Offer, Plan};

pub const NOTHING_TO_RUN: &str = "The advice is to leave this table as it is, so there is nothing to run.";

/// The ways in which this table can be set up. A reservation is bought, and has no setup of its own.
pub fn setups(plan: &Plan) -> Vec<Mode> {
    plan.offers.iter().map(|offer| offer.mode).filter(|mode| mode.term().is_none()).collect()
}

/// The chosen option if the plan has it, and else the advice. Advice to change nothing has no code.
pub fn offer_to_export(plan: &Plan, chosen: Option<Mode>) -> Option<&Offer> {
    let advised = (!plan.advice.keeps_today).then(|| plan.winner());
    chosen.and_then(|mode| plan.advised_as(plan.offer(mode)?.base())).or(advised)
}
