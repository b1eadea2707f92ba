//! The working that the page shows, which must arrive at the figure that it explains.

use dynamodb_capacity::calc::{Charge, Direction, Mode, Resource, plan};
use dynamodb_capacity::link;
use dynamodb_capacity::text::{self, units};
use fastrand::Rng;

use crate::generate::{random_scenario, rounds, scenario};
use crate::words;

fn reads(link: &str) -> Vec<String> {
    words(&units::table(&scenario(link), Direction::Read))
}

fn gsi_writes(link: &str) -> Vec<String> {
    words(&units::gsi(&scenario(link), Resource::Gsi(1), Direction::Write))
}

#[test]
fn a_curve_at_half_height_ends_half_way() {
    let curve = ["50"; 24].join(",");
    assert_eq!(
        reads(&format!("reads=100&peak-reads=5000&shape=curve&curve={curve}"))[2..],
        [
            "The busiest minute is 50% of the way from the usual rate to the peak rate: from 100 to 5,000, which is \
             2,550 a second",
            "× 2,550 reads a second = 1,275 RCU in that minute"
        ]
    );
}

#[test]
fn a_peak_below_the_usual_rate_ends_at_the_usual_rate() {
    assert_eq!(
        reads("reads=1000&peak-reads=10")[2..],
        ["× 1,000 reads a second = 500 RCU at the usual rate, which is above the peak rate"]
    );
}

#[test]
fn several_operations_end_at_their_sum() {
    assert_eq!(
        reads("reads=101&op3=Query&op3-rate=10&op3-items=40").last().unwrap(),
        "The sum in the busiest minute = 100.5, rounded up to 101 RCU"
    );
}

#[test]
fn a_miss_says_why_it_costs_anything() {
    for link in ["reads=10&read-size=0B", "reads=10&op1=Query&op1-items=0"] {
        assert_eq!(reads(link)[0], "A request that finds no item still costs 1 unit");
    }
}

#[test]
fn a_gsi_shows_its_entries_and_its_share() {
    assert_eq!(
        gsi_writes("writes=150&write-size=4KB&gsi1=abc&gsi1-entry=1.5KB&gsi1-share=50"),
        [
            "The new entry: 1.5 KB ÷ 1 KB = 1.5, rounded up to 2 units",
            "× the 50% of items that are in the index = 1 unit",
            "× 150 writes a second = 150 WCU"
        ]
    );
    // 25% at 2 units, and 40% of the other 75% at 1, make 0.8.
    assert_eq!(
        gsi_writes("op2=UpdateItem&writes=100&op2-failed=10&gsi1=abc&gsi1-key-changes=25&gsi1-touched=40"),
        [
            "The entry: 1 KB ÷ 1 KB = 1 unit",
            "25% of writes change the index's key, which deletes one entry and puts another: 2 units",
            "30% of writes change the entry but not its key: 1 unit",
            "On average, that is 0.8 units",
            "× the 90% of writes that pass their condition = 0.72 units",
            "× 100 writes a second = 72 WCU"
        ]
    );
}

/// The figure before the last `RCU` or `WCU`. A lane with no traffic has none.
fn last_capacity(lines: &[String], direction: Direction) -> f64 {
    let Some((before, _)) = lines.last().unwrap().rsplit_once(&format!(" {}", text::unit(direction))) else {
        return 0.0;
    };
    before.rsplit(' ').next().unwrap().replace(',', "").parse().unwrap()
}

#[test]
fn every_working_ends_at_its_headline() {
    for seed in rounds(200) {
        let mut rng = Rng::with_seed(seed);
        let mut scenario = random_scenario(&mut rng);
        let shape = &mut scenario.workload.shape;
        shape.kind = rng.choice(link::settings::SHAPES).unwrap().1;
        shape.curve = shape.curve.map(|_| f64::from(rng.u8(10..90)));
        let plan = plan(&scenario);
        for lane in scenario.table.lanes() {
            let lines = match lane.resource {
                Resource::Table => units::table(&scenario, lane.direction),
                gsi => units::gsi(&scenario, gsi, lane.direction),
            };
            let headline = plan.demand.peak_units(lane);
            let gap = (last_capacity(&words(&lines), lane.direction) - headline).abs();
            assert!(gap <= 1e-11 * headline, "{headline} from {lines:?} in {}", link::write(&scenario));
        }
    }
}

#[test]
fn a_replica_takes_nothing_from_each_regions_storage() {
    let stored = |link: &str| -> Vec<f64> {
        let plan = plan(&scenario(&format!("storage=100GB&write-size=100B&gsi1=abc&{link}")));
        let lines = &plan.offer(Mode::OnDemand).unwrap().bill.lines;
        let storage = lines.iter().filter(|line| line.charge == Charge::Storage);
        storage.map(|line| (line.cost().unwrap().0 * 100.0).round() / 100.0).collect()
    };
    // The GSI holds every item whole, so 200 GB at $0.25.
    assert_eq!(stored(""), [50.0]);
    assert_eq!(stored("replicas=us-east-2"), [50.0, 50.0]);
    // 2^30 items of 100 B. Each has 100 B more in the table and in the GSI, and 48 B more again in a global table.
    assert_eq!(stored("item-count=1073741824"), [100.0]);
    assert_eq!(stored("item-count=1073741824&replicas=us-east-2"), [112.0, 112.0]);
}
