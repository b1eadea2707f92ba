//! What a user should know about a scenario besides its cost.

use super::demand::Lane;
use super::limits::{ACCOUNT_QUOTA, GSI_QUOTA, TABLE_QUOTA, TRANSACTION_SIZE};
use super::operation::Kind;
use super::plan::{Offer, Plan};
use super::prices::Region;
use super::quantity::{Direction, round_up};
use super::schedule::Bounds;
use super::simulate::PARTITION;
use super::trace::Metric;

#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    /// The lane needs this many units, which is past the default quota.
    TableQuota(Lane, f64),
    AccountQuota(Direction, f64),
    /// The table has this many GSIs and vector indexes, which is past the default quota.
    IndexQuota(usize),
    ForeignReplica(&'static Region),
    /// The lane's schedule puts its minimum above its maximum.
    CrossedBounds(Lane, Bounds),
    /// They are charged by the byte, which is not priced.
    VectorIndexes,
    /// The hottest key needs spreading over this many shards.
    Shards(Direction, f64),
    /// The operation at this position asks for more than one transaction may hold.
    LargeTransaction(usize),
    /// The trace has no series for these lanes.
    NotInTrace(Vec<Lane>),
    /// The trace records throttling, so it understates demand.
    ThrottledTrace,
}

/// The fewest key values that keep the hottest key within one partition's limit each (DG/bp-modeling-nosql-B).
pub fn shards(plan: &Plan, direction: Direction) -> f64 {
    let on_key = plan.demand.loads[0][direction].peak_per_second() * plan.scenario.hot_key / 100.0;
    round_up(on_key / PARTITION[direction]).max(1.0)
}

pub fn notices(plan: &Plan, offer: &Offer) -> Vec<Notice> {
    let Plan { scenario, demand, .. } = plan;
    let provisioned = |lane: Lane| {
        offer.trial.run.lane(lane).changes.iter().map(|change| change.capacity).fold(0.0, f64::max)
    };
    let mut notices = Vec::new();
    for direction in Direction::BOTH {
        let lanes = || demand.lanes().filter(|lane| lane.direction == direction);
        let needs =
            lanes().map(|lane| (lane, provisioned(lane).max(plan.peak_units(lane.resource, direction))));
        let largest = needs.reduce(|largest, next| if next.1 > largest.1 { next } else { largest });
        notices.extend(
            largest
                .filter(|(_, units)| *units > TABLE_QUOTA)
                .map(|(lane, units)| Notice::TableQuota(lane, units)),
        );
        let in_all: f64 = lanes().map(provisioned).sum();
        notices.extend((in_all > ACCOUNT_QUOTA).then_some(Notice::AccountQuota(direction, in_all)));
        let shards = shards(plan, direction);
        notices.extend((shards > 1.0).then_some(Notice::Shards(direction, shards)));
    }
    let vector_indexes = scenario.table.vector_indexes as usize;
    let indexes = scenario.gsis().count() + vector_indexes;
    notices.extend((indexes > GSI_QUOTA).then_some(Notice::IndexQuota(indexes)));
    notices.extend((vector_indexes > 0).then_some(Notice::VectorIndexes));
    notices.extend(scenario.table.foreign_replica().map(Notice::ForeignReplica));
    let crossed = |lane: Lane| Some(Notice::CrossedBounds(lane, scenario.scaling_of(lane)?.crossing()?));
    notices.extend(demand.lanes().filter_map(crossed));
    for (position, operation) in scenario.operations.iter().enumerate() {
        let is_transaction = matches!(operation.kind, Kind::TransactGetItems | Kind::TransactWriteItems);
        if is_transaction && operation.size * operation.item_count() > TRANSACTION_SIZE {
            notices.push(Notice::LargeTransaction(position));
        }
    }
    if let Some(trace) = &scenario.trace {
        let missing: Vec<Lane> = demand.lanes().filter(|&lane| scenario.trace_lacks(lane)).collect();
        notices.extend((!missing.is_empty()).then_some(Notice::NotInTrace(missing)));
        let mut throttles = trace.series.iter().filter(|series| series.metric == Metric::Throttles);
        if throttles.any(|series| series.values.iter().any(|&events| events > 0.0)) {
            notices.push(Notice::ThrottledTrace);
        }
    }
    notices
}
