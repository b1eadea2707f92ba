//! A bill against the most that it may be.

use crate::calc::{AgainstToday, Money};
use crate::text::number::money;

/// Both are for a month.
#[derive(Clone, Copy)]
pub struct BudgetCheck {
    pub bill: Money,
    pub budget: Money,
}

impl BudgetCheck {
    /// Less than half a cent does not count, so a bill that is shown as the budget is within it.
    pub fn is_over(self) -> bool {
        matches!(AgainstToday::of(self.budget - self.bill), AgainstToday::CostsMore(_))
    }

    pub fn words(self) -> String {
        let place = match self.is_over() {
            true => format!("{} over", money(self.bill - self.budget)),
            false => "within".to_owned(),
        };
        format!(
            "The recommended bill of {} a month is {place} the budget of {}.",
            money(self.bill),
            money(self.budget)
        )
    }
}
