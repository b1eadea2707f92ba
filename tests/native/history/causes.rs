//! Incidents, and the cause that each is put down to.

use std::collections::BTreeSet;

use dynamodb_capacity::calc::{Cause, Current, Evidence, Gap, PerSecond, recorded_throttling};
use fastrand::Rng;

use super::*;
use crate::generate::{rounds, scenario};

fn finding(scenario: &Scenario) -> (Cause, Evidence) {
    let history = History::of(scenario).unwrap();
    (history.worst().cause, history.worst().evidence)
}

fn cause(metrics: &Metrics) -> Cause {
    metrics.history().worst().cause
}

fn with_live(metrics: &Metrics, live: Live) -> Scenario {
    let mut scenario = metrics.scenario();
    scenario.policy.write.live = live;
    scenario
}

/// Writes are throttled from minute 600 for this long, while this many units a second are served in place of 70.
fn throttled(minutes: usize, served: f64) -> Metrics {
    let span = 600..600 + minutes;
    Metrics::over(DAY).used("Write", during(span.clone(), served, 70.0)).events("Write", span, 3000.0)
}

#[test]
fn a_fortnights_incident_is_found_at_the_write_maximum() {
    let history = History::of(&fortnight()).unwrap();
    let incident = history.worst();
    assert_eq!((history.minutes, history.incidents().count(), history.is_curable()), (25, 1, true));
    assert_eq!((incident.lane, incident.minutes.clone(), incident.events), (WRITES, INCIDENT, 450_000.0));
    assert_eq!(incident.cause, Cause::Maximum(PerSecond(200.0)));
}

#[test]
fn no_events_differ_from_no_series() {
    let traffic = Metrics::over(60).used("Write", |_| 5.0);
    assert_eq!(recorded_throttling(&scenario("writes=5")), None);
    assert_eq!(recorded_throttling(&traffic.scenario()), None);
    let calm = traffic.events("Write", [], 0.0).scenario();
    assert_eq!((recorded_throttling(&calm), History::of(&calm)), (Some(0), None));
}

#[test]
fn a_maximum_that_has_been_raised_since_shows_as_a_plateau() {
    let metrics = throttled(30, 200.0).capacity("Write", during(605..650, 200.0, 100.0));
    assert_eq!(cause(&metrics), Cause::Maximum(PerSecond(200.0)));
    assert_eq!(finding(&with_live(&metrics, auto_scaling(100, 4000))).0, Cause::Maximum(PerSecond(200.0)));
}

#[test]
fn a_short_incident_at_a_known_maximum_is_found_though_capacity_is_reported_late() {
    let metrics = throttled(4, 200.0).capacity("Write", during(610..650, 200.0, 100.0));
    assert_eq!(finding(&with_live(&metrics, auto_scaling(100, 200))).0, Cause::Maximum(PerSecond(200.0)));
}

#[test]
fn capacity_that_never_moves_is_fixed() {
    assert_eq!(
        cause(&throttled(4, 100.0).capacity("Write", |_| 100.0)),
        Cause::FixedCapacity(PerSecond(100.0))
    );
}

#[test]
fn capacity_that_arrives_afterwards_was_still_rising() {
    let metrics = throttled(4, 100.0).capacity("Write", during(610..700, 215.0, 100.0));
    assert_eq!(cause(&metrics), Cause::StillRising(PerSecond(100.0)));
    // Reaching the maximum ended the throttling, so the maximum did not cause it.
    assert_eq!(finding(&with_live(&metrics, auto_scaling(100, 215))).0, Cause::StillRising(PerSecond(100.0)));
}

#[test]
fn a_decrease_is_blamed_only_if_the_capacity_before_it_would_have_helped() {
    let dip = |minutes: Range<usize>| during(minutes, 20.0, 100.0);
    let lowered = Cause::JustLowered { from: PerSecond(100.0), to: PerSecond(20.0) };
    assert_eq!(cause(&throttled(5, 20.0).capacity("Write", dip(590..610))), lowered);
    assert_eq!(cause(&throttled(5, 20.0).capacity("Write", dip(605..615))), lowered, "reported late");
    let rising = Cause::StillRising(PerSecond(20.0));
    assert_eq!(cause(&throttled(5, 20.0).capacity("Write", dip(500..610))), rising);
    let flood = Metrics::over(DAY).used("Write", |_| 20.0).events("Write", 600..605, 600_000.0);
    assert_eq!(cause(&flood.capacity("Write", dip(590..610))), rising);
}

#[test]
fn use_well_below_capacity_is_a_hot_key() {
    let history = throttled(20, 1100.0).capacity("Write", |_| 4000.0).history();
    assert_eq!((history.worst().cause, history.is_curable()), (Cause::HotKey, false));
}

#[test]
fn a_short_gsi_holds_the_table_back() {
    let table = throttled(10, 70.0).capacity("Write", |_| 400.0);
    let gsi = table.of_gsi().used("Write", during(600..610, 50.0, 30.0));
    let held_back = Cause::HeldBackBy(Resource::Gsi(1));
    let on_table = |metrics: &Metrics| metrics.history().incidents_on(WRITES)[0].cause;
    let short = gsi.clone().capacity("Write", |_| 50.0);
    assert_eq!(on_table(&short), held_back, "by its use alone");
    assert_eq!(on_table(&short.clone().events("Write", [], 0.0)), Cause::HotKey, "it counted no events");
    let history = short.events("Write", 600..610, 3000.0).history();
    assert_eq!((history.incidents_on(WRITES)[0].cause, history.minutes), (held_back, 10));
    assert_eq!((history.incidents().count(), history.worst().lane), (1, GSI_WRITES));
    assert_eq!((history.worst().cause, history.is_curable()), (Cause::FixedCapacity(PerSecond(50.0)), true));
    let hot = gsi.capacity("Write", |_| 400.0).events("Write", 600..610, 3000.0).history();
    assert_eq!((hot.worst().cause, hot.worst().lane, hot.is_curable()), (Cause::HotKey, GSI_WRITES, false));
}

#[test]
fn events_that_a_gsi_and_the_table_both_counted_are_counted_once() {
    let counts = |of_table: &[usize], each: f64, of_gsi: std::ops::Range<usize>| {
        let table = Metrics::over(DAY).used("Write", |_| 50.0).capacity("Write", |_| 400.0);
        let gsi = table.events("Write", of_table.to_vec(), each).of_gsi().used("Write", |_| 50.0);
        let history = gsi.capacity("Write", |_| 50.0).events("Write", of_gsi, 100.0).history();
        (history.incidents().count(), history.events())
    };
    assert_eq!(counts(&[600, 601], 40.0, 600..602), (1, 200.0));
    assert_eq!(counts(&[600, 601], 300.0, 600..602), (1, 600.0));
    assert_eq!(counts(&[600, 619], 300.0, 600..620), (1, 18.0 * 100.0 + 2.0 * 300.0));
    assert_eq!(counts(&[100], 40.0, 600..602), (2, 240.0), "at another time, it is the table's own");
}

#[test]
fn of_two_throttled_gsis_the_worse_one_holds_the_table_back() {
    let table = Metrics::over(DAY).used("Write", |_| 50.0).capacity("Write", |_| 400.0);
    let short = |gsi: Metrics, each: f64| {
        gsi.used("Write", |_| 50.0).capacity("Write", |_| 50.0).events("Write", 600..602, each)
    };
    let first = short(table.events("Write", 600..602, 900.0).of_gsi(), 10.0);
    let history = short(Metrics { index: "GlobalSecondaryIndexName:by-user ", ..first }, 900.0).history();
    assert_eq!(history.events(), 2.0 * 910.0);
    assert_eq!(history.worst().lane.resource, Resource::Gsi(2));
}

#[test]
fn without_recorded_capacity_todays_settings_decide_or_nothing_does() {
    let metrics = throttled(10, 200.0);
    assert_eq!(cause(&metrics), Cause::Unknown(Gap::NoCapacity));
    let fixed = |units: u64| Live { capacity: Some(units), ..Live::default() };
    for (live, expected) in [
        (fixed(200), Cause::FixedCapacity(PerSecond(200.0))),
        (fixed(2000), Cause::HotKey),
        (auto_scaling(10, 200), Cause::Maximum(PerSecond(200.0))),
        (auto_scaling(1000, 2000), Cause::HotKey),
        (Live { capacity: Some(2000), ..auto_scaling(10, 2000) }, Cause::Unknown(Gap::NoCapacity)),
    ] {
        assert_eq!(finding(&with_live(&metrics, live)), (expected, Evidence::TodaysSettings));
    }
    let reads_alone = Metrics::over(60).used("Read", |_| 5.0).events("Write", 10..12, 1.0);
    assert_eq!(cause(&reads_alone), Cause::Unknown(Gap::NoTraffic));
}

#[test]
fn an_on_demand_table_has_limits_of_its_own() {
    for (served, maximum, expected) in [
        (500.0, Some(500), Cause::OnDemandMaximum),
        (4000.0, None, Cause::OnDemandGrowth),
        (1000.0, None, Cause::HotKey),
    ] {
        let mut scenario =
            with_live(&throttled(10, served), Live { on_demand_max: maximum, ..Live::default() });
        scenario.table.current = Some(Current::OnDemand);
        assert_eq!(finding(&scenario).0, expected);
    }
    let large = Metrics::over(DAY).used("Write", during(600..610, 40_000.0, 30_000.0));
    let mut scenario = large.events("Write", 600..610, 9.0).scenario();
    scenario.table.current = Some(Current::OnDemand);
    assert_eq!(finding(&scenario).0, Cause::Quota);
}

#[test]
fn an_hours_mean_does_not_show_a_hot_key() {
    let hourly = Metrics { period: 60, ..Metrics::over(DAY) };
    let history =
        hourly.used("Write", |_| 10.0).capacity("Write", |_| 100.0).events("Write", [600], 9.0).history();
    assert_eq!((history.worst().cause, history.minutes), (Cause::Unknown(Gap::CoarsePeriods), 60));
    assert!(history.is_curable());
}

#[test]
fn metrics_by_cause_settle_it() {
    let full = throttled(10, 100.0).capacity("Write", |_| 100.0);
    let idle = throttled(10, 100.0).capacity("Write", |_| 4000.0);
    for (metrics, kind, expected) in [
        (&full, "WriteKeyRangeThroughput", Cause::HotKey),
        (&full, "WriteAccountLimit", Cause::Quota),
        (&full, "WriteMaxOnDemandThroughput", Cause::OnDemandMaximum),
        (&full, "WriteProvisionedThroughput", Cause::FixedCapacity(PerSecond(100.0))),
        (&idle, "WriteProvisionedThroughput", Cause::TooLittleCapacity),
    ] {
        let scenario = metrics.clone().events(kind, 600..610, 3000.0).scenario();
        assert_eq!(finding(&scenario), (expected, Evidence::CauseMetrics), "{kind}");
    }
    let few = full.events("WriteKeyRangeThroughput", [603], 10.0).scenario();
    assert_eq!(finding(&few), (Cause::FixedCapacity(PerSecond(100.0)), Evidence::Recorded));
}

#[test]
fn short_gaps_stay_within_an_incident_and_are_not_counted() {
    let history =
        Metrics::over(DAY).used("Write", |_| 5.0).events("Write", [10, 11, 14, 20, 27], 2.0).history();
    let spans: Vec<_> =
        history.incidents().map(|incident| (incident.minutes.clone(), incident.events)).collect();
    assert_eq!((spans, history.minutes), (vec![(10..21, 8.0), (27..28, 2.0)], 5));
}

#[test]
fn every_event_is_in_one_incident_and_every_minute_counts_once() {
    for seed in rounds(40) {
        let mut rng = Rng::with_seed(seed);
        let mut metrics = Metrics::over(300);
        let mut minutes = BTreeSet::<usize>::new();
        let mut events = 0.0;
        for _resource in 0..2 {
            for side in ["Read", "Write"] {
                let one_in = rng.usize(1..60);
                let throttled: Vec<usize> = (0..300).filter(|_| rng.usize(..one_in) == 0).collect();
                let step = rng.usize(1..200);
                minutes.extend(&throttled);
                events += 7.0 * throttled.len() as f64;
                metrics =
                    metrics.used(side, |minute| (minute / step % 3 * 50) as f64).events(side, throttled, 7.0);
                if rng.bool() {
                    metrics = metrics.capacity(side, |minute| (minute / step % 2 * 90) as f64);
                }
            }
            metrics = metrics.of_gsi();
        }
        let history = metrics.history();
        let lanes = [Resource::Table, Resource::Gsi(1)].into_iter().flat_map(Resource::lanes);
        let periods =
            lanes.flat_map(|lane| history.incidents_on(lane)).flat_map(|incident| &incident.periods);
        let recorded: f64 = periods.map(|period| period.events).sum();
        assert_eq!((history.minutes, recorded), (minutes.len(), events), "seed {seed}");
        // Only the table's writes can repeat what the GSI counted.
        let on_table: f64 = history.incidents_on(WRITES).iter().map(|incident| incident.events).sum();
        assert!((events - on_table..=events).contains(&history.events()), "seed {seed}");
    }
}
