//! Whether DAX would pay, in words.

use super::number::{counted, money, number, percent, price, round_money, size, trimmed, whole_percent};
use super::prose::{Prose, prose};
use super::{Figure, verdict};
use crate::calc::dax::{MISS_WORK, MOST_WRITES, NODES, WRITE_WORK, allowance, least_cluster};
use crate::calc::{
    COLD_MINUTES, CacheAdvice, CacheCurve, Cluster, HOURS_PER_MONTH, Money, NoCluster, Percent, Plan,
};

pub fn headline(cache: &CacheAdvice) -> Prose {
    let Some(saving) = cache.saving else {
        return "The calculator cannot price a DAX cluster for this table".into();
    };
    let amount = Prose::figure_as(Figure::DaxSaving(saving), &round_money(Money(saving.0.abs())));
    match saving.0 > 0.0 {
        true => prose!("At a hit rate of {}, DAX would save {} a month", percent(cache.hits), amount),
        false => prose!("At a hit rate of {}, DAX would cost {} a month more", percent(cache.hits), amount),
    }
}

/// The cluster, the table behind it, and what could go wrong.
pub fn findings(plan: &Plan, cache: &CacheAdvice) -> Vec<Prose> {
    let cluster = match cache.cluster {
        Ok(cluster) => {
            let regions = plan.scenario.table.billed_regions().count();
            let each = if regions > 1 { format!(" in each of {regions} Regions") } else { String::new() };
            let cost = Prose::figure(Figure::DaxCost(cluster.cost));
            prose!("The cluster needs {}{}, for {} a month.", nodes(cluster), each, cost)
        }
        Err(why) => no_cluster(plan, why),
    };
    let mut lines = vec![cluster];
    lines.extend(smaller_clusters(plan, cache));
    let passing = plan.uncacheable_reads();
    if passing == Percent::ALL {
        lines.push("DAX answers only eventually consistent reads, and this table has none. So the table's bill stays the same.".into());
        return lines;
    }
    lines.push(prose!(
        "The table's own bill goes from {} to {} a month. Behind the cache, the advice is to {}.",
        round_money(plan.winner().total()),
        round_money(cache.behind.winner().total()),
        verdict::advice(&cache.behind).to_lowercase()
    ));
    if passing.0 > 0.0 {
        lines.push(prose!(
            "Strong and transactional reads gain nothing. They are {} of the read units.",
            whole_percent(passing)
        ));
    }
    match [plan, &cache.behind].map(|plan| plan.winner().trial.outage) {
        [_, Some(outage)] => {
            let minutes = counted(outage.minutes as f64, "minute");
            lines.push(prose!("Even behind the cache, the table throttles for {}.", minutes));
        }
        [Some(_), None] => lines.push("The cache also ends the table's throttling.".into()),
        [None, None] => {}
    }
    lines.push(cold(cache));
    lines
}

/// What makes the cluster larger than its reads alone would.
fn smaller_clusters(plan: &Plan, cache: &CacheAdvice) -> Vec<Prose> {
    let would_do = |other: Result<Cluster, NoCluster>| {
        let smaller =
            other.ok().filter(|other| cache.cluster.is_ok_and(|cluster| other.cost < cluster.cost))?;
        Some(format!("{} would do, for {} a month", nodes(smaller), round_money(smaller.cost)))
    };
    let data = size(plan.cached_data());
    let data = if plan.scenario.cache.data.is_some() { data } else { format!("the whole table, {data}") };
    let memory = would_do(plan.cluster_for_load(cache.hits)).map(|smaller| {
        prose!("The nodes are this large to hold {}. With less data to cache, {}.", data, smaller)
    });
    let writes = would_do(plan.cluster_for_reads(cache.hits)).map(|smaller| {
        prose!(
            "If writes went straight to the table, {}. The cache would then answer with older data until its entries expire.",
            smaller
        )
    });
    memory.into_iter().chain(writes).collect()
}

/// `3 dax.r5.large nodes`.
pub fn nodes(cluster: Cluster) -> String {
    format!("{} {} nodes", cluster.nodes, cluster.node.node_type)
}

fn no_cluster(plan: &Plan, why: NoCluster) -> Prose {
    match why {
        NoCluster::NoPrice(region) if least_cluster(region).is_none() => {
            prose!("There is no price for DAX in {}.", &*region.code)
        }
        NoCluster::NoPrice(region) => prose!(
            "There is no price for r5 nodes in {}, and AWS does not publish how much its other nodes can carry.",
            &*region.code
        ),
        NoCluster::TooMuchData(memory) => prose!(
            "Every node must hold all {} of the cached data, and the largest has {}. Enter the size of the data that is read often.",
            size(plan.cached_data()),
            size(memory)
        ),
        NoCluster::TooManyWrites => {
            prose!(
                "One cluster takes at most {} writes a second, and this table has more.",
                number(MOST_WRITES)
            )
        }
        NoCluster::TooMuchWork => {
            prose!("This traffic is more than {} of the largest nodes can carry.", NODES.end().to_string())
        }
    }
}

fn cold(cache: &CacheAdvice) -> Prose {
    let outcome = match cache.lost_when_cold {
        Percent(0.0) => "the table would still serve them all".to_owned(),
        lost => {
            format!("{} of them would be throttled. Move traffic to a new cache slowly", whole_percent(lost))
        }
    };
    prose!(
        "An empty cache sends every read to the table. If that lasted {} at the busiest time, {}.",
        counted(COLD_MINUTES as f64, "minute"),
        outcome
    )
}

/// How the cluster was sized, and what that assumes.
pub fn working(plan: &Plan, cluster: Cluster) -> Vec<Prose> {
    let Cluster { node, nodes, node_capacity, load, .. } = cluster;
    let count = f64::from(nodes);
    let work = load.work(nodes);
    let table = &plan.scenario.table;
    let mut lines = vec![
        prose!(
            "At the busiest time, in KB a second: {} of hits + {} × {} of misses + {} × {} of writes × {} nodes = a load of {}.",
            trimmed(load.hit_kb, 0),
            number(MISS_WORK),
            trimmed(load.miss_kb, 0),
            number(WRITE_WORK),
            trimmed(load.write_kb, 0),
            number(count),
            trimmed(work, 0)
        ),
        prose!(
            "× {}, for a surge or the loss of a node = {}. These nodes carry {} × {} = {}.",
            number(allowance(nodes)),
            trimmed(work * allowance(nodes), 0),
            number(count),
            number(node_capacity),
            number(count * node_capacity)
        ),
        prose!(
            "Every node holds the whole cache: {} in its {} of memory. DAX uses some of that memory itself.",
            size(plan.cached_data()),
            size(node.memory)
        ),
        prose!(
            "{} nodes × {} hours at {} = {} in {}, at the price of {}.",
            number(count),
            number(HOURS_PER_MONTH),
            price(node.hourly),
            money(node.hourly * (count * HOURS_PER_MONTH)),
            node.region,
            node.published
        ),
        "All requests are taken to go through the cluster. A read that it cannot answer counts as a miss."
            .into(),
    ];
    if plan.scenario.workload.trace.is_some() {
        lines.push("A trace shows no item sizes or consistency, so they are taken from the form.".into());
    }
    if table.is_global() {
        lines.push(
            "Writes from other Regions do not pass through the cluster, so it can answer with older data."
                .into(),
        );
    }
    if let Some((node_type, cost)) = least_cluster(table.region).filter(|(other, _)| *other != node.node_type)
    {
        lines.push(prose!(
            "AWS publishes what a node carries only for r5. Three {} nodes cost {} a month, so test those if the load is small.",
            node_type,
            round_money(cost)
        ));
    }
    lines
}

pub fn break_even(curve: &CacheCurve) -> String {
    match curve.break_even {
        Some(hits) => format!("DAX pays for itself from a hit rate of {}", percent(hits)),
        None => "DAX would not pay for itself at any hit rate".to_owned(),
    }
}
