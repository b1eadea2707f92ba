//! DAX. Prices are us-east-1's, and each cluster is sized by hand from AWS's formula.

use dynamodb_capacity::calc::{CacheAdvice, Direction, Lane, NoCluster, Percent, Plan, finish, plan};
use dynamodb_capacity::export::report::Report;
use dynamodb_capacity::text::{self, Figure};
use fastrand::Rng;

use crate::advice::traces::recorded;
use crate::generate::{random_scenario, rounds, scenario};
use crate::words;

/// One r5.large node for 730 hours.
const LARGE: f64 = 0.255 * 730.0;
const RCU: f64 = 0.00013 * 730.0;

fn planned(link: &str) -> Plan {
    plan(&scenario(link))
}

fn cache(plan: &Plan) -> &CacheAdvice {
    plan.cache.as_ref().unwrap()
}

fn cluster(link: &str) -> Result<String, NoCluster> {
    cache(&planned(link)).cluster.map(text::cache::nodes)
}

fn findings(plan: &Plan) -> String {
    words(&text::cache::findings(plan, cache(plan))).join(" ")
}

#[track_caller]
fn assert_near(actual: f64, expected: f64) {
    assert!((actual - expected).abs() < 0.01, "{actual} is not {expected}");
}

#[test]
fn the_load_is_that_of_the_case_in_aws_guide() {
    let plan = planned("reads=51000&writes=100&size=2KB&dax-hits=98.0392157&dax-data=5GB");
    assert_near(cache(&plan).cluster.unwrap().load.work(3), 135_000.0);
}

#[test]
fn the_cluster_is_the_cheapest_that_carries_the_load_and_holds_the_data() {
    for (link, expected) in [
        // 150,000 × 1.5 is just what three nodes carry.
        ("reads=150000&dax-hits=100", "3 dax.r5.large nodes"),
        ("reads=150001&dax-hits=100", "4 dax.r5.large nodes"),
        // 1.1 KB counts as 2. 300,000 × 1.43 needs six large nodes, and three xlarge are $0.003 an hour cheaper.
        ("reads=150000&size=1.1KB&dax-hits=100", "3 dax.r5.xlarge nodes"),
        ("reads=10&peak-reads=150001&dax-hits=100", "4 dax.r5.large nodes"),
        ("reads=75001&traffic-growth=100&months-ahead=1&dax-hits=100", "4 dax.r5.large nodes"),
        // Each node does every write: 25 × 2,200 × 1.43 is more than a large one carries, however many there are.
        ("writes=2200&dax-hits=90", "3 dax.r5.xlarge nodes"),
        // A Query of 100 items is 100 KB. 1,600 × 100 × 1.43 = 228,800.
        ("op1=Query&op1-items=100&op1-rate=1600&dax-hits=100", "4 dax.r5.large nodes"),
        ("reads=1&dax-hits=90&dax-data=16GB", "3 dax.r5.xlarge nodes"),
        ("reads=1&dax-hits=90&storage=40GB", "3 dax.r5.2xlarge nodes"),
        ("reads=1&dax-hits=90&storage=40GB&dax-data=1GB", "3 dax.r5.large nodes"),
    ] {
        assert_eq!(cluster(link).as_deref(), Ok(expected), "{link}");
    }
}

#[test]
fn a_cluster_that_cannot_be_priced_has_a_reason_and_no_figure() {
    for (link, reason) in [
        ("region=ca-central-1", "no price for DAX in ca-central-1"),
        ("region=ap-east-1", "no price for r5 nodes in ap-east-1"),
        ("replicas=ap-east-1", "no price for r5 nodes in ap-east-1"),
        ("dax-data=1TB", "the largest has 768 GB"),
        ("writes=40001", "at most 40,000 writes"),
        ("peak-reads=9000000", "more than 11 of the largest"),
    ] {
        let plan = planned(&format!("reads=100&dax-hits=90&{link}"));
        assert!(findings(&plan).contains(reason), "{link}: {}", findings(&plan));
        assert!(Figure::of_plan(&plan).iter().all(|figure| !figure.name().starts_with("dax")));
    }
}

#[test]
fn the_saving_is_the_reads_that_go_less_the_cluster() {
    // 10,000 RCU and a fifth more, and then a tenth of that. The load is 4 × (18,000 + 20,000) × 1.43, so four nodes.
    let link = "reads=20000&size=4KB";
    let with = planned(&format!("{link}&dax-hits=90"));
    assert_near(cache(&with).saving.unwrap().0, 10_800.0 * RCU - 4.0 * LARGE);
    assert_eq!(with.advice, planned(link).advice, "the verdict is for the table without it");
    assert!(Report::of_table(&with).markdown().contains("DAX would save"));

    // At 80%, five nodes cost $930.75 and save $911.04. At 81%, they save $922.43, and at 82% $933.82.
    let curve = finish(with.cache_curve());
    assert_eq!(curve.break_even, Some(Percent(82.0)));
    assert!(curve.points.is_sorted_by(|low, high| low.hits < high.hits));
    assert_eq!(finish(planned("reads=100&dax-hits=90").cache_curve()).break_even, None);
}

#[test]
fn it_says_when_the_writes_make_the_cluster_larger() {
    assert!(
        findings(&planned("reads=100&writes=2200&dax-hits=90"))
            .contains("3 dax.r5.large nodes would do, for $558")
    );
    assert!(!findings(&planned("reads=100&writes=100&dax-hits=90")).contains("would do"));
}

#[test]
fn it_says_when_the_data_makes_the_cluster_larger() {
    assert!(
        findings(&planned("reads=100&storage=100GB&dax-hits=90")).contains("to hold the whole table, 100 GB")
    );
    assert!(!findings(&planned("reads=100&storage=100GB&dax-hits=90&dax-data=1GB")).contains("to hold"));
}

#[test]
fn it_says_whether_a_hot_key_still_throttles() {
    // One key can have 3,000 RCU, which is 6,000 of these reads.
    assert!(
        findings(&planned("reads=10000&hot-key=100&dax-hits=50")).contains("ends the table's throttling")
    );
    assert!(
        findings(&planned("reads=10000&hot-key=100&dax-hits=30")).contains("throttles for 40,320 minutes")
    );
}

#[test]
fn strong_reads_gain_nothing() {
    for consistency in ["strong", "transactional"] {
        let plan = planned(&format!("reads=5000&consistency={consistency}&dax-hits=95"));
        assert_near(cache(&plan).saving.unwrap().0, -3.0 * LARGE);
        assert!(findings(&plan).contains("this table has none"));
    }
    let mixed = planned("reads=1000&consistency=strong&op3=GetItem&op3-rate=2000&dax-hits=50");
    assert_eq!(cache(&mixed).behind.demand.peak_units(Lane::table(Direction::Read)), 1500.0);
    assert!(findings(&mixed).contains("are 50% of the read units"));
}

#[test]
fn an_empty_cache_throttles_a_table_that_was_sized_for_a_full_one() {
    // 10,000 RCU reach 1,200. Five minutes ask for 3,000,000 units, and get 360,000 and as many again from burst capacity.
    let lost = |link: &str| cache(&planned(link)).lost_when_cold.0;
    assert_near(lost("reads=20000&size=4KB&dax-hits=90"), 76.0);
    assert_near(lost("reads=20000&size=4KB&dax-hits=90&burst=no"), 88.0);
    assert_eq!(lost("reads=20000&size=4KB&dax-hits=10"), 0.0);
}

#[test]
fn a_trace_loses_its_reads_and_keeps_its_writes() {
    let mut scenario = recorded(&[1000.0; 2880], &[100.0; 2880], 1);
    scenario.cache.hits = Some(Percent(75.0));
    let plan = plan(&scenario);
    let peaks =
        Direction::BOTH.map(|direction| cache(&plan).behind.demand.peak_units(Lane::table(direction)));
    assert_eq!(peaks, [250.0, 100.0]);
    // 1,000 RCU are 2,000 reads of 1 KB.
    assert_near(cache(&plan).cluster.unwrap().load.work(3), 1500.0 + 10.0 * 500.0 + 25.0 * 100.0 * 3.0);
}

#[test]
fn with_no_hits_a_cache_costs_its_cluster_and_every_figure_is_a_number() {
    for seed in rounds(30) {
        let mut rng = Rng::with_seed(seed);
        let mut scenario = random_scenario(&mut rng);
        scenario.cache.hits = Some(Percent(0.0));
        let idle = plan(&scenario);
        assert_eq!(cache(&idle).behind.winner().total(), idle.winner().total(), "seed {seed}");
        scenario.cache.hits = Some(Percent(f64::from(rng.u8(..=100))));
        let plan = plan(&scenario);
        assert!((0.0..=100.001).contains(&cache(&plan).lost_when_cold.0), "seed {seed}");
        assert!(
            !findings(&plan).contains("NaN") && cache(&plan).saving.is_none_or(|saving| saving.0.is_finite())
        );
    }
}
