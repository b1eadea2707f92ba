//! A single table, as an account of one.

use std::sync::Arc;

use super::commitments::{Commitments, savings_plan_after};
use super::judge::Status;
use super::savings_plan::SavingsPlan;
use super::statement::Row;
use super::summary::TableSummary;
use super::terms::Terms;
use super::usage::HourlyUse;
use crate::calc::advice::plan::Plan;
use crate::calc::cost::prices::Term;

impl Plan {
    /// The table's row in an account, with every change chosen. It is for a plan at list prices.
    /// `None` if today's bill is not known.
    pub async fn as_row(&self) -> Option<Row> {
        let table = TableSummary::of(self).await?;
        let actions = table.actions(&mut |finding, _, _| match finding.change() {
            Some(_) => Status::Chosen,
            None => Status::ForAPerson,
        });
        Some(Row { table: Arc::new(table), actions })
    }

    /// For the advised option, after its reservation if it has one. `None` if no commitment would save anything,
    /// or if the evidence is too weak for one.
    pub fn savings_plan(&self) -> Option<SavingsPlan> {
        if self.against_committing().is_some() {
            return None;
        }
        let offer = self.winner();
        let mut scenario = self.scenario.clone();
        if self.is_today(offer) {
            scenario.table.class = scenario.table.current_class.unwrap_or(scenario.table.class);
        }
        let in_region = |region| HourlyUse::of(&scenario, &self.demand, offer, region);
        let uses = Vec::from_iter(scenario.table.billed_regions().map(in_region));
        let uses = Vec::from_iter(&uses);
        let terms = Terms {
            term: offer.mode.term().unwrap_or(Term::OneYear),
            free_tier: scenario.account.free_tier,
            owned: vec![(scenario.table.region, scenario.account.owned)],
            discounts: scenario.account.plan_discounts,
        };
        match offer.mode.term() {
            Some(_) => Commitments::of(&uses, &terms).savings_plan,
            None => savings_plan_after(&[], &uses, &terms),
        }
    }
}
