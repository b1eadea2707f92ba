//! A one-off sale: what it costs, and what to do before and after it.

use super::calendar::date;
use super::names::all_of;
use super::number::{counted, number, round_money};
use super::{capitalised, notice, tuning};
use crate::calc::limits::{ACCOUNT_QUOTA, TABLE_QUOTA};
use crate::calc::{Money, Plan, Step, Task};

pub fn headline(cost: Money) -> String {
    format!("The sale itself is {} of that month's bill", round_money(cost))
}

/// When, and what.
pub fn step(plan: &Plan, step: &Step) -> Vec<String> {
    let days = counted(step.day.abs() as f64, "day");
    let when = match plan.scenario.workload.shape.sale_date {
        Some(sale) => date(sale + step.day),
        None => format!("{days} {}", if step.day < 0 { "before" } else { "after" }),
    };
    vec![when, task(plan, &step.task)]
}

fn task(plan: &Plan, task: &Task) -> String {
    match task {
        Task::RaiseQuota(quota) => notice::notice(plan, quota),
        Task::CheckQuotas => format!(
            "Check your quotas. The sale fits the defaults of {} units for a table, and {} provisioned units for an account, \
             but your other tables count towards the second.",
            number(TABLE_QUOTA),
            number(ACCOUNT_QUOTA)
        ),
        Task::RaiseLimits(limits) => {
            let each: Vec<String> = limits.iter().map(|&limit| tuning::raised_limit(plan, limit)).collect();
            format!("{}. Export has the code.", capitalised(&all_of(&each)))
        }
        Task::LowerMaximum => {
            "Put the on-demand maximum back, if you want its limit on your bill.".to_owned()
        }
        Task::Schedule => {
            "Set up auto scaling, with the actions that raise the minimum once. Export has the code."
                .to_owned()
        }
        Task::Provision => "Set up the capacity. Export has the code.".to_owned(),
        Task::Verify => {
            "Check that the table and its GSIs are active and have the settings that you expect. \
                         Set an alarm on their throttle events."
                .to_owned()
        }
        Task::RemoveSchedule => {
            "Check that the minimum and the capacity came back down. Then delete the one-off actions."
                .to_owned()
        }
        Task::LowerCapacity => {
            "Lower the capacity and its minimum to suit the usual traffic. Nothing else will.".to_owned()
        }
        Task::NothingToUndo => "There is nothing to undo.".to_owned(),
    }
}
