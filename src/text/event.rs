//! A one-off sale: what it costs, and what to do before and after it.

use super::calendar::date;
use super::names::all_of;
use super::number::{counted, number, round_money};
use super::prose::{Prose, prose};
use super::{capitalised, notice, tuning};
use crate::calc::limits::{ACCOUNT_QUOTA, TABLE_QUOTA};
use crate::calc::{Lateness, Money, Plan, Step, Task};

pub fn headline(cost: Money) -> Prose {
    prose!("The sale itself costs {} of that month's bill", round_money(cost))
}

/// A warning if the sale, or a step before it, is already past. `now` is in minutes after 1970-01-01.
pub fn lateness(plan: &Plan, now: i64) -> Option<Prose> {
    const SOON: &str = "as soon as you can. AWS may not raise a quota in time.";
    Some(match plan.lateness(now)? {
        Lateness::SaleIsPast => {
            "This sale is already over, so actions that are scheduled for it would not prepare \
            the table. Enter the next sale's date."
                .into()
        }
        Lateness::Steps(1) => prose!("The first step of the sale's checklist is overdue. Do it {}", SOON),
        Lateness::Steps(count) => {
            prose!(
                "The first {} steps of the sale's checklist are overdue. Do them {}",
                number(count as f64),
                SOON
            )
        }
    })
}

/// When, and what.
pub fn step(plan: &Plan, step: &Step) -> Vec<Prose> {
    let days = counted(step.day.abs() as f64, "day");
    let when = match plan.scenario.workload.shape.sale_date {
        Some(sale) => date(sale + step.day),
        None => format!("{days} {}", if step.day < 0 { "before" } else { "after" }),
    };
    vec![when.into(), task(plan, &step.task)]
}

fn task(plan: &Plan, task: &Task) -> Prose {
    match task {
        Task::RaiseQuota(quota) => notice::notice(plan, quota),
        Task::CheckQuotas => prose!(
            "Check your quotas. The sale fits the defaults of {} units for a table, and {} provisioned units for an account, \
             but your other tables also use the account's quota.",
            number(TABLE_QUOTA),
            number(ACCOUNT_QUOTA)
        ),
        Task::RaiseLimits(limits) => {
            let each = tuning::raised_limits(plan, limits);
            prose!("{}. “Export” has the code.", capitalised(&all_of(&each)))
        }
        Task::LowerMaximum => "Set the on-demand maximum to its old value, if you want it to limit your bill.".into(),
        Task::Schedule => {
            "Set up auto scaling, with the actions that raise the minimum once. “Export” has the code.".into()
        }
        Task::Provision => "Set up the capacity. “Export” has the code.".into(),
        Task::Verify => {
            "Check that the table and its GSIs are active and have the settings that you expect. \
                         Set an alarm on their throttle events."
                .into()
        }
        Task::RemoveSchedule => {
            "Check that the minimum and the capacity came back down. Then delete the one-off actions.".into()
        }
        Task::LowerCapacity => {
            "Lower the capacity and its minimum to suit the usual traffic. They will not come down by themselves.".into()
        }
        Task::NothingToUndo => "There is nothing to undo.".into(),
    }
}
