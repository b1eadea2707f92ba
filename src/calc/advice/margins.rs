//! What each margin of safety adds to the cost of the tuned policy.

use super::plan::Plan;
use super::steps::Steps;
use crate::calc::cost::mode::Mode;
use crate::calc::quantity::{Money, Percent};
use crate::calc::simulate::safety::Margins;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Margin {
    Headroom,
    SlowerScaling,
    DoubledSurprises,
    /// Every one of those together.
    All,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MarginCost {
    pub margin: Margin,
    /// A month, against the policy that is tuned without it.
    pub cost: Money,
}

impl Plan {
    /// Tunes again without each margin. Margins overlap, so their costs need not add up.
    pub async fn margin_costs(&self) -> Vec<MarginCost> {
        let all = Margins::of(&self.scenario);
        let none = Margins { headroom: Percent(0.0), extra_delay: 0, doubles_surprises: false };
        let without = [
            (Margin::Headroom, Margins { headroom: none.headroom, ..all }),
            (Margin::SlowerScaling, Margins { extra_delay: none.extra_delay, ..all }),
            (Margin::DoubledSurprises, Margins { doubles_surprises: none.doubles_surprises, ..all }),
            (Margin::All, none),
        ];
        let tuned = |plan: &Self| plan.offer(Mode::Tuned).map(|offer| offer.total()).unwrap_or_default();
        let mut costs: Vec<MarginCost> = Vec::new();
        for (margin, margins) in without.into_iter().filter(|&(_, margins)| margins != all) {
            let bolder =
                Self::with_margins(Steps::WHOLE, &self.tuning, self.scenario.clone(), margins, &|_| {}).await;
            let cost = (tuned(self) - tuned(&bolder)).max(Money(0.0));
            // A policy that holds with some margins also holds with none, even if that search did not find it.
            let cost = if margin == Margin::All {
                costs.iter().map(|each| each.cost).fold(cost, Money::max)
            } else {
                cost
            };
            costs.push(MarginCost { margin, cost });
        }
        costs
    }
}
