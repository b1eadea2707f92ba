//! Whether DAX would pay: its cluster, the advice for the reads that are left, and what an empty cache would do.

use std::ops::Add;
use std::sync::Arc;

use super::plan::{CacheAdvice, Plan};
use crate::calc::cost::dax::{CacheLoad, Cluster, NoCluster};
use crate::calc::cost::storage::Storage;
use crate::calc::lane::{Direction, Lane, Resource};
use crate::calc::quantity::{Bytes, Money, Percent, round_up};
use crate::calc::simulate::rules::Rules;
use crate::calc::simulate::simulate_in_slices;
use crate::calc::sorted::sorted_by;
use crate::calc::table::operation::Operation;
use crate::calc::table::scenario::Scenario;

/// How long an empty cache is taken to answer nothing. AWS gives no figure, so this is the time for which an entry lives.
pub const COLD_MINUTES: usize = 5;
/// The curve has a point at each multiple of this hit rate, in percent.
const CURVE_STEP: u32 = 10;

/// The whole bill with DAX at each of some hit rates.
#[derive(Clone, Debug, PartialEq)]
pub struct CacheCurve {
    pub without: Money,
    /// In order. A hit rate that no cluster can carry has no point.
    pub points: Vec<CachePoint>,
    /// The lowest whole hit rate from which DAX pays at every point above it.
    pub break_even: Option<Percent>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CachePoint {
    pub hits: Percent,
    pub cluster: Money,
    pub table: Money,
}

impl CachePoint {
    pub fn bill(self) -> Money {
        self.cluster + self.table
    }
}

impl Plan {
    pub(super) async fn weigh_cache(&self) -> Option<CacheAdvice> {
        let hits = self.scenario.cache.hits?;
        let cluster = self.cluster(hits);
        let behind = self.behind_cache(hits).await;
        Some(CacheAdvice {
            hits,
            saving: cluster
                .ok()
                .map(|cluster| self.winner().total() - behind.winner().total() - cluster.cost),
            cluster,
            lost_when_cold: lost_when_cold(self, &behind).await,
            behind: Arc::new(behind),
        })
    }

    /// What each node must hold.
    pub fn cached_data(&self) -> Bytes {
        self.scenario.cache.data.unwrap_or_else(|| Storage::of(&self.scenario).table)
    }

    /// The share of all read units that no cache can answer. It is all of them where there are none.
    pub fn uncacheable_reads(&self) -> Percent {
        let Scenario { table, workload, .. } = &self.scenario;
        let weight = workload.shape.mean_weight();
        let typed = |read: &Operation| {
            (self.scenario.is_cacheable(read), read.working(&table.indexes).units.0 * read.mean_rate(weight))
        };
        let recorded = |lane: Lane| (self.scenario.is_lane_cacheable(lane), self.demand.load(lane).total);
        let reads: Vec<(bool, f64)> = match workload.trace {
            None => workload.operations_in(Direction::Read).map(typed).collect(),
            Some(_) => self.read_lanes().map(recorded).collect(),
        };
        let units = |wanted: bool| -> f64 {
            reads.iter().filter(|&&(is_cacheable, _)| is_cacheable == wanted).map(|(_, units)| units).sum()
        };
        match units(true) {
            0.0 => Percent::ALL,
            cacheable => Percent::share(units(false), units(false) + cacheable),
        }
    }

    /// Runs the advice again at each point, and then narrows down where the cache starts to pay.
    pub async fn cache_curve(&self) -> CacheCurve {
        let without = self.winner().total();
        let mut points = Vec::new();
        let mut pays = async |percent: u32| {
            let hits = Percent(f64::from(percent));
            let Ok(cluster) = self.cluster(hits) else { return false };
            let point = CachePoint {
                hits,
                cluster: cluster.cost,
                table: self.behind_cache(hits).await.winner().total(),
            };
            points.push(point);
            point.bill() <= without
        };
        // At 0% a cache saves nothing.
        let mut losing = 0;
        for percent in (0..=100).step_by(CURVE_STEP as usize) {
            if !pays(percent).await {
                losing = percent;
            }
        }
        let mut paying = Some(losing + CURVE_STEP).filter(|&percent| percent <= 100);
        while let Some(middle) =
            paying.map(|percent| percent.midpoint(losing)).filter(|&middle| middle > losing)
        {
            if pays(middle).await { paying = Some(middle) } else { losing = middle }
        }
        let own = self.cache.as_ref().filter(|own| points.iter().all(|point| point.hits != own.hits));
        points.extend(own.and_then(|own| {
            Some(CachePoint {
                hits: own.hits,
                cluster: own.cluster.ok()?.cost,
                table: own.behind.winner().total(),
            })
        }));
        CacheCurve {
            without,
            points: sorted_by(points, |point| point.hits.0),
            break_even: paying.map(|percent| Percent(f64::from(percent))),
        }
    }

    fn read_lanes(&self) -> impl Iterator<Item = Lane> + use<> {
        self.demand.lanes().filter(|lane| lane.direction == Direction::Read)
    }

    async fn behind_cache(&self, hits: Percent) -> Self {
        let mut scenario = self.scenario.clone();
        scenario.workload.cached = hits;
        self.variant(scenario).await
    }

    /// For an application that writes to the table directly (DG/DAX.consistency).
    pub fn cluster_for_reads(&self, hits: Percent) -> Result<Cluster, NoCluster> {
        let reads = |load| CacheLoad { write_kb: 0.0, writes: 0.0, ..load };
        self.cluster_for(&Vec::from_iter(self.cache_loads(hits).into_iter().map(reads)), self.cached_data())
    }

    /// As if any node had memory enough.
    pub fn cluster_for_load(&self, hits: Percent) -> Result<Cluster, NoCluster> {
        self.cluster_for(&self.cache_loads(hits), Bytes(0.0))
    }

    fn cluster(&self, hits: Percent) -> Result<Cluster, NoCluster> {
        self.cluster_for(&self.cache_loads(hits), self.cached_data())
    }

    fn cluster_for(&self, loads: &[CacheLoad], data: Bytes) -> Result<Cluster, NoCluster> {
        Cluster::cheapest(&Vec::from_iter(self.scenario.table.billed_regions()), loads, data)
    }

    /// Typed traffic has one at its usual rates and one at its peak. A trace has one, with every lane at its own peak.
    fn cache_loads(&self, hits: Percent) -> Vec<CacheLoad> {
        let scenario = &self.scenario;
        let workload = &scenario.workload;
        let answered = |is_cacheable: bool| if is_cacheable { hits } else { Percent(0.0) };
        let sum = |loads: Vec<CacheLoad>| loads.into_iter().fold(CacheLoad::default(), CacheLoad::add);
        let typed = |weight: f64| {
            let load = |each: &Operation| {
                let rate = each.mean_rate(weight) * scenario.growth_factor();
                load_of(scenario, each, rate, answered(scenario.is_cacheable(each)))
            };
            sum(workload.operations.iter().map(load).collect())
        };
        let recorded = |lane: Lane| {
            let each = scenario.units_of_request(scenario.table.gsi_name(lane.resource), lane.direction);
            let rate = self.demand.load(lane).peak.per_second().0 / each.0;
            load_of(
                scenario,
                workload.first(lane.direction),
                rate,
                answered(scenario.is_lane_cacheable(lane)),
            )
        };
        match workload.trace {
            None => vec![typed(0.0), typed(workload.shape.highest_weight())],
            Some(_) => vec![sum(self
                .read_lanes()
                .chain([Resource::Table.lane(Direction::Write)])
                .map(recorded)
                .collect())],
        }
    }
}

/// A read that passes through is counted as a miss, since it too waits for the table.
fn load_of(scenario: &Scenario, operation: &Operation, rate: f64, hits: Percent) -> CacheLoad {
    let working = operation.working(&scenario.table.indexes);
    let items = rate * working.times;
    let kb = items * round_up(working.bytes.0 / Bytes::KB.0).max(1.0);
    match operation.direction() {
        Direction::Read => {
            CacheLoad { hit_kb: hits.of(kb), miss_kb: kb - hits.of(kb), ..CacheLoad::default() }
        }
        Direction::Write => CacheLoad { write_kb: kb, writes: items, ..CacheLoad::default() },
    }
}

/// Replays the setup behind the cache, with all reads reaching it for the busiest few minutes.
async fn lost_when_cold(plan: &Plan, behind: &Plan) -> Percent {
    let reads_at = |minute: usize| -> f64 {
        plan.read_lanes().map(|lane| plan.demand.load(lane).minutes().at(minute).0).sum()
    };
    // The last of equal minutes has the longest past, and so the burst capacity that the table would really have.
    let busiest = (0..plan.demand.minutes()).map(|minute| (minute, reads_at(minute)));
    let (busiest, _) = busiest.fold((0, 0.0), |most, next| if next.1 >= most.1 { next } else { most });
    let cold = (busiest + 1).saturating_sub(COLD_MINUTES)..busiest + 1;
    let demand = behind.demand.with_reads_of(&plan.demand, cold.clone()).await;
    let run = simulate_in_slices(&demand, &behind.winner().trial.setup, &Rules::of(&behind.scenario)).await;
    let lost_in = |lane: Lane| -> f64 {
        let usage = run.lane(lane);
        let throttled = usage.throttled_spans.iter().flat_map(|span| span.minutes.clone());
        let while_cold =
            throttled.zip(&usage.served_when_throttled).filter(|(minute, _)| cold.contains(minute));
        while_cold.map(|(minute, &served)| (demand.load(lane).minutes().at(minute) - served).0).sum()
    };
    Percent::share(plan.read_lanes().map(lost_in).sum(), cold.clone().map(reads_at).sum())
}
