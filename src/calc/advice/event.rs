//! What to do before and after a one-off sale.

use super::notices::Notice;
use super::plan::Plan;
use crate::calc::cost::mode::Mode;
use crate::calc::lane::Lane;
use crate::calc::quantity::MINUTES_PER_DAY;
use crate::calc::table::policy::Setup;

/// Days before the sale. AWS promises no time for a quota increase, so these leave room to ask twice.
const QUOTA_DAYS: i64 = 14;
const PREPARE_DAYS: i64 = 3;
const CHECK_DAYS: i64 = 1;

#[derive(Clone, Debug, PartialEq)]
pub enum Task {
    RaiseQuota(Notice),
    /// The needs are within the default quotas, but other tables share the account's.
    CheckQuotas,
    /// Each lane with its new warm throughput.
    PreWarm(Vec<(Lane, u64)>),
    /// Set up the policy, with the actions that raise the minimum once.
    Schedule,
    /// Set up capacity that stays high, with no action to end it.
    Provision,
    Verify,
    /// See that the one-off actions put the minimum back, and delete them.
    RemoveSchedule,
    LowerCapacity,
    NothingToUndo,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    /// Days after the day of the sale, so negative before it.
    pub day: i64,
    pub task: Task,
}

impl Plan {
    /// In order. It is empty unless the traffic has a one-off sale.
    pub fn checklist(&self) -> Vec<Step> {
        let Some(sale) = &self.demand.sale else { return Vec::new() };
        let winner = self.winner();
        let is_quota = |notice: &Notice| matches!(notice, Notice::TableQuota(..) | Notice::AccountQuota(..));
        let mut quotas: Vec<Task> =
            self.notices(winner).into_iter().filter(is_quota).map(Task::RaiseQuota).collect();
        if quotas.is_empty() {
            quotas.push(Task::CheckQuotas);
        }
        let (prepare, undo) = match &winner.trial.setup {
            Setup::OnDemand(_) if winner.mode == Mode::PreWarmed => {
                (Some(Task::PreWarm(self.warmed())), Task::NothingToUndo)
            }
            Setup::OnDemand(_) => (None, Task::NothingToUndo),
            _ if self.advice.keeps_today => (None, Task::NothingToUndo),
            setup if setup.actions().any(|action| action.once.is_some()) => {
                (Some(Task::Schedule), Task::RemoveSchedule)
            }
            _ => (Some(Task::Provision), Task::LowerCapacity),
        };
        let day_after = (sale.minutes.end - 1 - sale.midnight).div_euclid(MINUTES_PER_DAY as i64) + 1;
        let mut steps: Vec<Step> = quotas.into_iter().map(|task| Step { day: -QUOTA_DAYS, task }).collect();
        steps.extend(prepare.map(|task| Step { day: -PREPARE_DAYS, task }));
        steps.push(Step { day: -CHECK_DAYS, task: Task::Verify });
        steps.push(Step { day: day_after, task: undo });
        steps
    }

    /// The lanes whose warm throughput the pre-warmed option raises, each with its new figure.
    pub fn warmed(&self) -> Vec<(Lane, u64)> {
        let Some(Setup::OnDemand(settings)) = self.offer(Mode::PreWarmed).map(|offer| &offer.trial.setup)
        else {
            return Vec::new();
        };
        let raised = |lane: Lane| {
            Some((
                lane,
                settings[lane]
                    .warm
                    .filter(|&warm| Some(warm) != self.scenario.policy_of(lane).and_then(|own| own.warm))?,
            ))
        };
        settings.lanes().filter_map(raised).collect()
    }
}
