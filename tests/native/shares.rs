//! Each access pattern's and each index's share of the bill. In us-east-1, a million read units cost $0.125 on demand,
//! and a million write units $0.625. A month has 2,628,000 seconds.

use dynamodb_capacity::calc::{
    Charge, Direction, Metric, Mode, Money, Scenario, Series, Shares, Trace, plan,
};
use fastrand::Rng;

use crate::generate::{random_scenario, rounds, scenario};

/// One unit a second for a month.
const READ: f64 = 2.628 * 0.125;
const WRITE: f64 = 2.628 * 0.625;

fn shares(scenario: &Scenario) -> Shares {
    Shares::of(scenario, &plan(scenario).demand)
}

fn assert_costs(cost: Money, expected: f64) {
    assert!((cost.0 - expected).abs() <= 1e-6 * expected, "{cost:?} is not {expected}");
}

#[test]
fn a_write_pays_for_its_indexes_and_each_index_has_its_part() {
    let shares = shares(&scenario(
        "reads=100&read-size=8KB&writes=10&write-size=3KB&gsi1=wide&lsi1=slim&lsi1-entry=200B\
         &op3=Query&op3-rate=4&op3-items=40&op3-index=slim&op4=Query&op4-rate=6&op4-items=8&op4-index=wide",
    ));
    // A write is 3 units in the table, 3 in the GSI and 1 in the LSI. Each query reads 8 KB or just under, which is 1 unit.
    for (cost, expected) in shares.operations.iter().zip([100.0 * READ, 70.0 * WRITE, 4.0 * READ, 6.0 * READ])
    {
        assert_costs(*cost, expected);
    }
    assert_costs(shares.total, 110.0 * READ + 70.0 * WRITE);
    for (index, (reads, writes)) in shares.indexes.iter().zip([(6.0, 30.0), (4.0, 10.0)]) {
        let index = index.unwrap();
        assert_eq!((index.peak.read, index.peak.write), (reads, writes));
        assert_costs(index.cost, reads * READ + writes * WRITE);
    }
}

#[test]
fn an_index_is_sized_at_the_peak_and_priced_at_the_mean() {
    for index in shares(&scenario("writes=10&peak-writes=50&peak-hours=6&gsi1=abc&lsi1=def")).indexes {
        assert_eq!(index.unwrap().peak.write, 50.0);
        assert_costs(index.unwrap().cost, 20.0 * WRITE);
    }
}

#[test]
fn a_trace_has_shares_only_for_its_gsis() {
    let mut traced = scenario("gsi1=abc&lsi1=def");
    let writes = |index: Option<&str>, per_minute: f64| Series {
        index: index.map(str::to_owned),
        direction: Direction::Write,
        metric: Metric::Units,
        values: vec![per_minute; 1440],
    };
    let series = vec![writes(None, 1800.0), writes(Some("abc"), 600.0)];
    traced.workload.trace = Some(Trace { start: 29_000_000, period: 1, series }.into());
    let shares = shares(&traced);
    assert_eq!((shares.operations.len(), shares.indexes[1]), (0, None));
    assert_costs(shares.indexes[0].unwrap().cost, 10.0 * WRITE);
    assert_costs(shares.total, 40.0 * WRITE);
}

#[test]
fn the_access_patterns_add_up_to_the_requests_on_the_on_demand_bill() {
    for seed in rounds(20) {
        let plan = plan(&random_scenario(&mut Rng::with_seed(seed)));
        let shares = Shares::of(&plan.scenario, &plan.demand);
        let lines = plan.offer(Mode::OnDemand).unwrap().bill.lines.iter();
        let requests =
            lines.filter(|line| matches!(line.charge, Charge::Requests(_) | Charge::ReplicatedRequests));
        assert_costs(requests.filter_map(|line| line.cost()).sum(), shares.total.0);
        assert_costs(shares.operations.iter().copied().sum(), shares.total.0);
    }
}
