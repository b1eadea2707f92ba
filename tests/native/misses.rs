//! Requests that find nothing, and requests that come too seldom to show their peak.

use dynamodb_capacity::calc::{Bytes, Direction, Lane, Mode, Resource, plan};
use dynamodb_capacity::link::{self, settings};

use crate::generate::{key, scenario};

fn units(link: &str, lane: Lane) -> f64 {
    plan(&scenario(link)).demand.peak_units(lane)
}

#[test]
fn a_read_that_finds_nothing_costs_one_step() {
    // DG/read-write-operations: half a unit, or one if it is strongly consistent.
    let cases = [
        ("op1-size=0B", 500.0),
        ("read-size=0&consistency=strong", 1000.0),
        ("op1=BatchGetItem&op1-items=10&op1-size=0B", 5000.0),
        ("op1=Query&op1-items=0", 500.0),
        ("op1=Scan&op1-items=0&op1-size=0B&op1-strong=yes", 1000.0),
    ];
    for (link, expected) in cases {
        assert_eq!(units(&format!("op1-rate=1000&{link}"), Lane::table(Direction::Read)), expected, "{link}");
    }
}

#[test]
fn a_delete_that_finds_nothing_costs_one_unit_and_leaves_the_indexes_alone() {
    // Measured on AWS by the authors of https://github.com/nubo-db/dynoxide.
    let link = "op2=DeleteItem&writes=100&write-size=0B&gsi1=abc&lsi1=def&storage=1GB&item-count=0";
    let lanes = [Resource::Table, Resource::Gsi(1)].map(|resource| resource.lane(Direction::Write));
    assert_eq!(lanes.map(|lane| units(link, lane)), [100.0, 0.0]);
    let deletes = scenario(link);
    assert!(plan(&deletes).offer(Mode::OnDemand).unwrap().total().0.is_finite());
    assert_eq!(scenario(&link::write(&deletes)), deletes);
}

#[test]
fn what_cannot_find_nothing_is_refused_whole() {
    for (name, text) in [("size", "0B"), ("write-size", "0"), ("op1-items", "0"), ("read-size", "0.5B")] {
        let mut edited = link::blank();
        assert!(settings::set(&mut edited, key(name), text).is_err(), "{name}");
        assert_eq!(edited, link::blank(), "{name}");
    }
}

#[test]
fn another_kind_takes_the_nearest_size_and_count_that_it_allows() {
    let mut edited = scenario("op3=Query&op3-items=0&op3-size=0B");
    let mut becomes = |kind: &str| {
        settings::set(&mut edited, key("op3"), kind).unwrap();
        assert_eq!(scenario(&link::write(&edited)), edited);
        (edited.workload.operations[2].items, edited.workload.operations[2].size)
    };
    assert_eq!(becomes("Scan"), (0, Bytes(0.0)));
    assert_eq!(becomes("GetItem"), (1, Bytes(0.0)));
    assert_eq!(becomes("PutItem"), (1, Bytes(1.0)));
}

#[test]
fn a_rate_under_one_a_minute_is_an_average_however_it_is_typed() {
    let average = |link: String| scenario(&link).workload.operations[0].average(true).map(|rate| rate.count);
    // A day's or a month's requests may all come at once.
    for (rate, at_once) in [("0.05/min", 3.0), ("3/h", 3.0), ("72/day", 72.0), ("2190/month", 2190.0)] {
        assert_eq!(average(format!("reads={rate}")), Some(at_once), "{rate}");
        assert_eq!(average(format!("peak-reads={rate}")), Some(at_once), "a peak of {rate}");
        let scans = plan(&scenario(&format!("op1=Scan&op1-rate={rate}&op1-items=1000000&op1-size=1KB")));
        assert_eq!(scans.winner().mode, Mode::OnDemand, "{rate}");
    }
    assert_eq!(average("reads=0.01".to_owned()), Some(36.0));
    // A request cannot come in parts.
    assert_eq!(average("reads=0.001/min".to_owned()), Some(1.0));
    for link in ["reads=1/min", "reads=0", "reads=3/h&peak-reads=60/h"] {
        assert_eq!(average(link.to_owned()), None, "{link}");
    }
}
