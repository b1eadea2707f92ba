//! What to do before and after a one-off sale.

use super::notices::Notice;
use super::plan::Plan;
use super::sizing;
use crate::calc::cost::mode::Mode;
use crate::calc::cost::offer::Offer;
use crate::calc::lane::Lane;
use crate::calc::quantity::MINUTES_PER_DAY;
use crate::calc::table::policy::{OnDemand, Setup};

/// Days before the sale. AWS promises no time for a quota increase, so these leave room to ask twice.
const QUOTA_DAYS: i64 = 14;
const PREPARE_DAYS: i64 = 3;
const CHECK_DAYS: i64 = 1;
/// Capacity that never falls to this many times the usual traffic is there for the sale.
const STAYS_HIGH: f64 = 2.0;

/// A limit of on-demand, with its new figure in units a second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RaisedLimit {
    WarmThroughput(Lane, u64),
    Maximum(Lane, u64),
    NoMaximum(Lane),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Task {
    RaiseQuota(Notice),
    /// The needs are within the default quotas, but other tables share the account's.
    CheckQuotas,
    RaiseLimits(Vec<RaisedLimit>),
    /// Set up the policy, with the actions that raise the minimum once.
    Schedule,
    /// Set up capacity that has no action for the sale.
    Provision,
    Verify,
    /// See that the one-off actions put the minimum back, and delete them.
    RemoveSchedule,
    LowerCapacity,
    LowerMaximum,
    NothingToUndo,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    /// Days after the day of the sale, so negative before it.
    pub day: i64,
    pub task: Task,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lateness {
    SaleIsPast,
    /// This many of the checklist's first steps were due before today.
    Steps(usize),
}

impl Plan {
    /// `now` is in minutes after 1970-01-01 00:00 UTC. `None` if the sale has no date, or all is still to come.
    pub fn lateness(&self, now: i64) -> Option<Lateness> {
        let date = self.scenario.workload.shape.sale_date?;
        let sale = self.demand.sale.as_ref()?;
        if date * MINUTES_PER_DAY as i64 + sale.minutes.end - sale.midnight <= now {
            return Some(Lateness::SaleIsPast);
        }
        let today = now / MINUTES_PER_DAY as i64;
        let late = self.checklist().iter().filter(|step| date + step.day < today).count();
        (late > 0).then_some(Lateness::Steps(late))
    }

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
        let limits = self.raised_limits(winner);
        let raises_a_maximum = limits.iter().any(|limit| !matches!(limit, RaisedLimit::WarmThroughput(..)));
        let stays_high = |lane: Lane| {
            let usual = self.demand.load(lane).before.per_second().0.max(1.0);
            winner.trial.run.lane(lane).changes.iter().all(|change| change.capacity.0 > STAYS_HIGH * usual)
        };
        let (prepare, undo) = match &winner.trial.setup {
            _ if self.advice.keeps_today || winner.mode == Mode::OnDemand => (None, Task::NothingToUndo),
            Setup::OnDemand(_) if raises_a_maximum => (Some(Task::RaiseLimits(limits)), Task::LowerMaximum),
            Setup::OnDemand(_) => (Some(Task::RaiseLimits(limits)), Task::NothingToUndo),
            setup if setup.has_one_off_actions() => (Some(Task::Schedule), Task::RemoveSchedule),
            _ if self.demand.lanes().any(stays_high) => (Some(Task::Provision), Task::LowerCapacity),
            _ => (Some(Task::Provision), Task::NothingToUndo),
        };
        let day_after = (sale.minutes.end - 1 - sale.midnight).div_euclid(MINUTES_PER_DAY as i64) + 1;
        let mut steps: Vec<Step> = quotas.into_iter().map(|task| Step { day: -QUOTA_DAYS, task }).collect();
        steps.extend(prepare.map(|task| Step { day: -PREPARE_DAYS, task }));
        steps.push(Step { day: -CHECK_DAYS, task: Task::Verify });
        steps.push(Step { day: day_after, task: undo });
        steps
    }

    /// The limits of on-demand that an option sets higher than the user has.
    pub fn raised_limits(&self, offer: &Offer) -> Vec<RaisedLimit> {
        let Setup::OnDemand(limits) = &offer.trial.setup else { return Vec::new() };
        let own = sizing::on_demand(&self.scenario);
        let raised = |lane: Lane| {
            let OnDemand { warm, max, .. } = limits[lane];
            [
                warm.filter(|_| warm > own[lane].warm).map(|units| RaisedLimit::WarmThroughput(lane, units)),
                (max != own[lane].max).then(|| {
                    max.map_or(RaisedLimit::NoMaximum(lane), |units| RaisedLimit::Maximum(lane, units))
                }),
            ]
        };
        limits.lanes().filter(|_| offer.mode.raises_a_limit()).flat_map(raised).flatten().collect()
    }
}
