//! The demand that is put back.

use dynamodb_capacity::calc::{Bytes, Demand, IndexKind, Kind, finish};
use fastrand::Rng;

use super::*;
use crate::generate::rounds;

fn peak(scenario: &Scenario, lane: Lane) -> f64 {
    finish(Demand::of(scenario)).load(lane).peak.per_second().0
}

#[test]
fn each_event_adds_the_units_of_a_request() {
    let mut scenario = fortnight();
    assert_eq!((peak(&scenario, WRITES), peak(&scenario, READS)), (200.0 + 300.0, 35.0));
    assert_eq!(scenario.workload.sized_directions(), [Direction::Write]);
    scenario.workload.first_mut(Direction::Write).size = Bytes::kb(2.5);
    assert_eq!(peak(&scenario, WRITES), 200.0 + 300.0 * 3.0);
    let batch = scenario.workload.first_mut(Direction::Write);
    batch.set_kind(Kind::BatchWriteItem);
    batch.items = 25;
    assert_eq!(peak(&scenario, WRITES), 200.0 + 300.0 * 3.0, "an event is one item of a batch");
    scenario.workload.trace_scale = 2.0;
    assert_eq!(peak(&scenario, WRITES), 2200.0);
    assert_eq!(History::of(&scenario).unwrap().lost_units(WRITES).0, 450_000.0 * 3.0 * 2.0);
}

#[test]
fn a_periods_events_are_spread_over_its_minutes() {
    let metrics =
        Metrics { period: 5, ..Metrics::over(60) }.used("Read", |_| 10.0).events("Read", [20], 3000.0);
    // 3,000 eventually consistent reads are 1,500 units, over 300 seconds.
    assert_eq!(peak(&metrics.scenario(), READS), 15.0);
}

#[test]
fn nothing_is_put_back_for_a_hot_key() {
    let metrics = Metrics::over(60).used("Write", |_| 1000.0).capacity("Write", |_| 4000.0);
    assert_eq!(peak(&metrics.events("Write", 10..20, 6000.0).scenario(), WRITES), 1000.0);
}

#[test]
fn a_refused_write_is_lost_once_to_the_table_and_to_each_gsi() {
    let table = Metrics::over(60).used("Write", |_| 100.0);
    let throttled = table.clone().events("Write", 10..20, 6000.0);
    let mut unmeasured = throttled.scenario();
    unmeasured.table.add_index(IndexKind::Global);
    assert_eq!(peak(&unmeasured, GSI_WRITES), 200.0);
    let peaks = |metrics: Metrics| [WRITES, GSI_WRITES].map(|lane| peak(&metrics.scenario(), lane));
    let with_gsi = |metrics: &Metrics| metrics.clone().of_gsi().used("Write", |_| 25.0);
    assert_eq!(peaks(with_gsi(&throttled)), [200.0, 50.0], "a quarter of the writes reach the GSI");
    assert_eq!(peaks(with_gsi(&table).events("Write", 10..20, 6000.0)), [200.0, 125.0]);
    assert_eq!(peaks(with_gsi(&throttled).events("Write", 10..20, 6000.0)), [200.0, 125.0]);
}

#[test]
fn demand_less_what_was_lost_is_what_was_served() {
    for seed in rounds(40) {
        let mut rng = Rng::with_seed(seed);
        let mut metrics = Metrics::over(120);
        let mut rates = Vec::new();
        for _resource in 0..2 {
            for side in ["Read", "Write"] {
                let rate = f64::from(rng.u8(1..));
                let capacity = rate * f64::from(rng.u8(1..3));
                let events: Vec<usize> = (0..120).filter(|_| rng.u8(..9) == 0).collect();
                rates.push(rate);
                metrics =
                    metrics.used(side, |_| rate).capacity(side, |_| capacity).events(side, events, 50.0);
            }
            metrics = metrics.of_gsi();
        }
        let mut scenario = metrics.scenario();
        // The added GSI has no series: it has no reads, and the table's writes.
        scenario.table.add_index(IndexKind::Global);
        rates.extend([0.0, rates[1]]);
        let scale = f64::from(rng.u8(1..4));
        scenario.workload.trace_scale = scale;
        let history = History::of(&scenario).unwrap();
        let demand = finish(Demand::of(&scenario));
        for (lane, rate) in demand.lanes().zip(rates) {
            let served = demand.load(lane).total - history.lost_units(lane).0;
            assert!((served - rate * 7200.0 * scale).abs() < 1e-6, "seed {seed}, {lane:?}");
        }
    }
}
