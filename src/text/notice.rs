//! What a user should know about a scenario besides its cost.

use super::names::{capacity, capitalised, lane};
use super::number::{counted, number, size};
use super::prose::{Prose, prose};
use super::requests;
use crate::calc::limits::{self, ACCOUNT_QUOTA, GSI_QUOTA, TABLE_QUOTA};
use crate::calc::{Bounds, Direction, Lane, Notice, Plan, Scenario};

pub const VECTOR_INDEX: &str = "A table with a vector index must be on-demand.";

pub fn crossed(bounds: &Bounds) -> String {
    let bound = |name: &str, units: u64, action: Option<usize>| match action {
        Some(position) => {
            format!("the {name} of scheduled action {}, {}", position + 1, number(units as f64))
        }
        None => format!("the {name}, {}", number(units as f64)),
    };
    format!(
        "{}, is above {}. Change one of them.",
        capitalised(&bound("minimum", bounds.min, bounds.min_from)),
        bound("maximum", bounds.max, bounds.max_from)
    )
}

pub fn foreign_replica(code: &str) -> String {
    format!("{code} cannot be a replica of this table: GovCloud replicates only within GovCloud.")
}

/// `12 months from now, when the traffic is 2.52 times today's`.
pub fn later_month(scenario: &Scenario) -> String {
    let when = format!("{} from now", counted(scenario.table.months_ahead as f64, "month"));
    match scenario.growth_factor() {
        1.0 => when,
        factor => format!("{when}, when the traffic is {} times today's", number(factor)),
    }
}

pub fn crossed_bounds(scenario: &Scenario, at: Lane, bounds: Bounds) -> String {
    format!("Auto scaling of {} has a conflict. {}", lane(scenario, at), crossed(&bounds))
}

pub fn notice(plan: &Plan, notice: &Notice) -> Prose {
    let scenario = &plan.scenario;
    let quota = |units: f64| format!("the default quota of {}. Ask AWS to raise it first", number(units));
    match notice {
        &Notice::TableQuota(at, units) => {
            prose!(
                "For {}, this option needs up to {}, which is above {}.",
                lane(scenario, at),
                capacity(units, at.direction),
                quota(TABLE_QUOTA)
            )
        }
        &Notice::AccountQuota(direction, units) => {
            prose!(
                "This option provisions {} in total, which is above {}.",
                capacity(units, direction),
                quota(ACCOUNT_QUOTA)
            )
        }
        &Notice::IndexQuota(count) => {
            prose!(
                "The table has {} global indexes, which is above {}, unless you already have.",
                count.to_string(),
                quota(GSI_QUOTA as f64)
            )
        }
        Notice::OneReplica => format!(
            "This bill is for the replica in {} only. To price every Region with the same traffic, clear “Price this Region's replica only”, under “Replicas, backups and streams”.",
            scenario.table.region.code
        )
        .into(),
        Notice::Grown => prose!("These figures are for {}.", later_month(scenario)),
        &Notice::Outgrown(months) => prose!(
            "Growth uses up this option's headroom within {}. Size it again before then, or it may throttle.",
            counted(months as f64, "month")
        ),
        Notice::GrowthLimit => prose!(
            "The calculator stops growth at {} times today's size, so these figures are too low. Price an earlier month.",
            number(limits::GROWTH)
        ),
        Notice::UnusedScale => prose!(
            "The link's scale of {} does nothing, because it is only for recorded traffic. Change the rates, or use “Growth”.",
            number(scenario.workload.trace_scale)
        ),
        Notice::ForeignReplica(replica) => foreign_replica(&replica.code).into(),
        &Notice::CrossedBounds(at, bounds) => crossed_bounds(scenario, at, bounds).into(),
        Notice::VectorIndexes => {
            "AWS charges for writing to and searching a vector index. That is not in this bill.".into()
        }
        &Notice::Shards(direction, shards) => {
            prose!(
                "The busiest key gets more {} than one partition can serve. Spread it over {} shards.",
                requests(direction),
                number(shards)
            )
        }
        &Notice::LargeTransaction(at) => {
            prose!(
                "“{}” is over {}, and DynamoDB refuses such a transaction.",
                super::operation(scenario, at),
                size(limits::TRANSACTION_SIZE)
            )
        }
        Notice::NotInTrace(lanes) => {
            let names: Vec<String> = lanes.iter().map(|&at| lane(scenario, at)).collect();
            let follow = lanes.iter().any(|at| !at.is_table() && at.direction == Direction::Write);
            let then = if follow {
                "A GSI's writes are estimated from the table's, and the rest count as zero"
            } else {
                "They count as zero"
            };
            prose!("The trace has no {}. {}.", super::any_of(&names), then)
        }
    }
}
