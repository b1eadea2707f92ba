//! What a user should know about a scenario besides its cost.

use super::plan::Plan;
use crate::calc::cost::offer::Offer;
use crate::calc::cost::prices::Region;
use crate::calc::lane::{Direction, Lane};
use crate::calc::limits::{ACCOUNT_QUOTA, GSI_QUOTA, TABLE_QUOTA, TRANSACTION_SIZE};
use crate::calc::quantity::{PerSecond, round_up};
use crate::calc::simulate::rules::PARTITION;
use crate::calc::table::policy::{OnDemand, Setup};
use crate::calc::table::schedule::Bounds;

#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    /// The lane needs this many units, or is set to allow them, which is past the default quota.
    TableQuota(Lane, f64),
    AccountQuota(Direction, f64),
    /// The table has this many GSIs and vector indexes, which is past the default quota.
    IndexQuota(usize),
    ForeignReplica(&'static Region),
    /// The bill leaves out the other Regions of a global table.
    OneReplica,
    /// The traffic or the storage is that of a later month.
    Grown,
    /// Growth takes the traffic past the headroom of a provisioned option in this many months.
    Outgrown(u64),
    GrowthLimit,
    /// `scale` is for a trace, and there is none.
    UnusedScale,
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
}

impl Plan {
    /// The fewest key values that keep the hottest key within one partition's limit each (DG/bp-modeling-nosql-B).
    pub fn shards(&self, direction: Direction) -> f64 {
        let PerSecond(peak) = self.demand.load(Lane::table(direction)).peak.per_second();
        round_up(self.scenario.workload.hot_key.of(peak) / PARTITION[direction].0).max(1.0)
    }

    pub fn notices(&self, offer: &Offer) -> Vec<Notice> {
        let Plan { scenario, demand, .. } = self;
        let provisioned = |lane: Lane| {
            offer.trial.run.lane(lane).changes.iter().map(|change| change.capacity.0).fold(0.0, f64::max)
        };
        // A maximum that the table has already is within its quota.
        let setting = |lane: Lane| {
            let live = scenario.policy_of(lane).map(|own| &own.live);
            let units = match &offer.trial.setup {
                Setup::OnDemand(limits) => {
                    let OnDemand { warm, max, .. } = limits[lane];
                    warm.max(max.filter(|_| max != live.and_then(|live| live.on_demand_max)))
                }
                Setup::AutoScaling(policies) => Some(policies[lane].highest_bounds().1)
                    .filter(|&max| Some(max) != live.and_then(|live| live.max)),
                Setup::Fixed(_) => None,
            };
            units.unwrap_or(0) as f64
        };
        let is_partial = scenario.table.is_global() && scenario.table.prices_one_replica;
        let mut notices = Vec::from_iter(is_partial.then_some(Notice::OneReplica));
        notices.extend(scenario.has_grown().then_some(Notice::Grown));
        let outgrown = scenario.months_to_outgrow().filter(|_| !offer.mode.is_on_demand());
        notices.extend(outgrown.map(Notice::Outgrown));
        notices.extend(scenario.has_passed_growth_limit().then_some(Notice::GrowthLimit));
        let is_scale_unused = scenario.workload.trace.is_none() && scenario.workload.trace_scale != 1.0;
        notices.extend(is_scale_unused.then_some(Notice::UnusedScale));
        for direction in Direction::BOTH {
            let lanes = || demand.lanes().filter(|lane| lane.direction == direction);
            let needs =
                lanes().map(|lane| (lane, provisioned(lane).max(setting(lane)).max(demand.peak_units(lane))));
            let largest = needs.reduce(|largest, next| if next.1 > largest.1 { next } else { largest });
            notices.extend(
                largest
                    .filter(|(_, units)| *units > TABLE_QUOTA)
                    .map(|(lane, units)| Notice::TableQuota(lane, units)),
            );
            let in_all: f64 = lanes().map(provisioned).sum();
            notices.extend((in_all > ACCOUNT_QUOTA).then_some(Notice::AccountQuota(direction, in_all)));
            let shards = self.shards(direction);
            notices.extend((shards > 1.0).then_some(Notice::Shards(direction, shards)));
        }
        let vector_indexes = scenario.table.vector_indexes as usize;
        let indexes = scenario.table.gsis().count() + vector_indexes;
        notices.extend((indexes > GSI_QUOTA).then_some(Notice::IndexQuota(indexes)));
        notices.extend((vector_indexes > 0).then_some(Notice::VectorIndexes));
        notices.extend(scenario.table.foreign_replica().map(Notice::ForeignReplica));
        let crossed = |lane: Lane| Some(Notice::CrossedBounds(lane, scenario.policy_of(lane)?.crossing()?));
        notices.extend(demand.lanes().filter_map(crossed));
        for (position, operation) in scenario.workload.operations.iter().enumerate() {
            if operation.kind.is_transaction() && operation.size * operation.item_count() > TRANSACTION_SIZE {
                notices.push(Notice::LargeTransaction(position));
            }
        }
        if scenario.workload.trace.is_some() {
            let missing: Vec<Lane> = demand.lanes().filter(|&lane| scenario.trace_lacks(lane)).collect();
            notices.extend((!missing.is_empty()).then_some(Notice::NotInTrace(missing)));
        }
        notices
    }
}
