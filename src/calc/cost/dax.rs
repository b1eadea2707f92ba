//! The cheapest DAX cluster for some traffic, by AWS's formula (DG/dax-cluster-sizing).

use std::ops::{Add, RangeInclusive};

use super::dax_prices::{NodePrice, node_prices};
use super::prices::Region;
use crate::calc::quantity::{Bytes, HOURS_PER_MONTH, Money};

/// A cluster for production has at least three (DG/DAX.concepts.cluster).
pub const NODES: RangeInclusive<u32> = 3..=11;
/// A second, through one cluster.
pub const MOST_WRITES: f64 = 40_000.0;
/// The work of a miss, and of a write on each node, where a hit is 1.
pub const MISS_WORK: f64 = 10.0;
pub const WRITE_WORK: f64 = 25.0;
/// It keeps a cluster at 70% of what it can carry.
const LEAST_ALLOWANCE: f64 = 1.43;

/// The work that one node carries each second. AWS publishes it for the r5 family only.
fn node_capacity(node_type: &str) -> Option<f64> {
    Some(match node_type.strip_prefix("dax.r5.")? {
        "large" => 75_000.0,
        "xlarge" => 150_000.0,
        "2xlarge" => 300_000.0,
        "4xlarge" => 600_000.0,
        _ => 1_000_000.0,
    })
}

/// What a cluster is asked for in a second. Each request counts its size in KB, rounded up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CacheLoad {
    pub hit_kb: f64,
    pub miss_kb: f64,
    pub write_kb: f64,
    /// In items.
    pub writes: f64,
}

impl Add for CacheLoad {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            hit_kb: self.hit_kb + other.hit_kb,
            miss_kb: self.miss_kb + other.miss_kb,
            write_kb: self.write_kb + other.write_kb,
            writes: self.writes + other.writes,
        }
    }
}

impl CacheLoad {
    pub fn work(self, nodes: u32) -> f64 {
        self.hit_kb + MISS_WORK * self.miss_kb + WRITE_WORK * self.write_kb * f64::from(nodes)
    }
}

/// The work is multiplied by this, so that there is room for a surge or for the loss of a node.
pub fn allowance(nodes: u32) -> f64 {
    LEAST_ALLOWANCE.max(f64::from(nodes) / f64::from(nodes - 1))
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cluster {
    /// As it is priced in the table's own Region.
    pub node: NodePrice<'static>,
    pub nodes: u32,
    pub node_capacity: f64,
    /// Of the loads that it was sized on, the one that is most work for it.
    pub load: CacheLoad,
    /// A month, for one such cluster in each of the Regions.
    pub cost: Money,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NoCluster {
    /// The Region has no price for a node whose capacity is published.
    NoPrice(&'static Region),
    /// Every node holds the whole cache, and the largest has this much memory.
    TooMuchData(Bytes),
    TooManyWrites,
    TooMuchWork,
}

impl Cluster {
    /// It carries each of the `loads`. `regions` starts with the table's own.
    pub fn cheapest(
        regions: &[&'static Region],
        loads: &[CacheLoad],
        data: Bytes,
    ) -> Result<Self, NoCluster> {
        let sizable =
            |region| node_prices(region).filter_map(|node| Some((node, node_capacity(node.node_type)?)));
        if let Some(region) = regions.iter().find(|region| sizable(region).next().is_none()) {
            return Err(NoCluster::NoPrice(region));
        }
        let largest = sizable(regions[0]).map(|(node, _)| node.memory).fold(Bytes(0.0), Bytes::max);
        if data >= largest {
            return Err(NoCluster::TooMuchData(largest));
        }
        if loads.iter().any(|load| load.writes > MOST_WRITES) {
            return Err(NoCluster::TooManyWrites);
        }
        let roomy = sizable(regions[0]).filter(|(node, _)| node.memory > data);
        let clusters = roomy.filter_map(|(node, capacity)| Self::smallest(node, capacity, regions, loads));
        clusters
            .reduce(|best, next| if next.cost < best.cost { next } else { best })
            .ok_or(NoCluster::TooMuchWork)
    }

    fn smallest(
        node: NodePrice<'static>,
        node_capacity: f64,
        regions: &[&Region],
        loads: &[CacheLoad],
    ) -> Option<Self> {
        let price_in = |region: &&Region| node_prices(region).find(|other| other.node_type == node.node_type);
        let hourly: Money = regions.iter().map(|region| Some(price_in(region)?.hourly)).sum::<Option<_>>()?;
        NODES.into_iter().find_map(|nodes| {
            let load = loads
                .iter()
                .copied()
                .reduce(|most, next| if next.work(nodes) > most.work(nodes) { next } else { most })?;
            let cost = hourly * (f64::from(nodes) * HOURS_PER_MONTH);
            let carries = load.work(nodes) * allowance(nodes) <= node_capacity * f64::from(nodes);
            carries.then_some(Self { node, nodes, node_capacity, load, cost })
        })
    }
}

/// A month, for the fewest and cheapest nodes that the Region sells, whatever they carry.
pub fn least_cluster(region: &Region) -> Option<(&'static str, Money)> {
    let cheapest =
        node_prices(region).reduce(|best, next| if next.hourly < best.hourly { next } else { best })?;
    Some((cheapest.node_type, cheapest.hourly * (f64::from(*NODES.start()) * HOURS_PER_MONTH)))
}
