//! The advice for each month of three years' growth.

use super::notices::Notice;
use super::plan::Plan;
use crate::calc::cost::mode::Mode;
use crate::calc::lane::{Direction, Lane, Pair};
use crate::calc::quantity::Money;

pub const OUTLOOK_MONTHS: u64 = 36;

/// From this month, at position 0. It ends early where growth passes the calculator's limit.
#[derive(Clone, Debug, PartialEq)]
pub struct Outlook(pub Vec<Month>);

#[derive(Clone, Debug, PartialEq)]
pub struct Month {
    pub mode: Mode,
    pub keeps_today: bool,
    pub bill: Money,
    /// The table's own.
    pub peak: Pair<f64>,
    /// Even the advised option does, as it must where one key is too hot.
    throttles: bool,
    /// The default quotas that the advised option is above.
    quotas: Vec<Quota>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quota {
    /// For one table or GSI.
    Table(Direction),
    Account(Direction),
}

impl Plan {
    pub async fn outlook(&self) -> Outlook {
        let mut months = Vec::new();
        for ahead in 0..=OUTLOOK_MONTHS {
            let mut scenario = self.scenario.clone();
            scenario.table.months_ahead = ahead;
            if scenario.has_passed_growth_limit() {
                break;
            }
            months.push(Month::of(&self.variant(scenario).await));
        }
        Outlook(months)
    }
}

impl Month {
    fn of(plan: &Plan) -> Self {
        let quota = |notice: Notice| match notice {
            Notice::TableQuota(lane, _) => Some(Quota::Table(lane.direction)),
            Notice::AccountQuota(direction, _) => Some(Quota::Account(direction)),
            _ => None,
        };
        Self {
            mode: plan.winner().mode,
            keeps_today: plan.advice.keeps_today,
            bill: plan.winner().total(),
            peak: Pair::from_fn(|direction| plan.demand.peak_units(Lane::table(direction))),
            throttles: plan.winner().trial.outage.is_some(),
            quotas: plan.notices(plan.winner()).into_iter().filter_map(quota).collect(),
        }
    }
}

impl Outlook {
    /// Each month whose advice differs from that of the month before.
    pub fn changes(&self) -> Vec<usize> {
        let advice = |month: usize| (self.0[month].mode, self.0[month].keeps_today);
        (1..self.0.len()).filter(|&month| advice(month) != advice(month - 1)).collect()
    }

    /// The first month in which each quota is passed, in order.
    pub fn quotas_passed(&self) -> Vec<(usize, Quota)> {
        let mut passed: Vec<(usize, Quota)> = Vec::new();
        for (number, month) in self.0.iter().enumerate() {
            for &quota in &month.quotas {
                if passed.iter().all(|&(_, earlier)| earlier != quota) {
                    passed.push((number, quota));
                }
            }
        }
        passed
    }

    pub fn first_throttling(&self) -> Option<usize> {
        self.0.iter().position(|month| month.throttles)
    }

    /// The bills from this month until the last one starts.
    pub fn total(&self) -> Money {
        self.0.iter().rev().skip(1).map(|month| month.bill).sum()
    }
}
