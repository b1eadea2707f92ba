use dynamodb_capacity::calc::{Access, Bytes, Direction, Fit, Oversized, Scenario, default_region};

use super::{item_of, report};

#[test]
fn one_item_shows_its_units_and_distances() {
    let report = report(&item_of(4100));
    assert_eq!(Access::ALL.map(|access| report.units(access).0), [1.0, 2.0, 4.0, 5.0, 10.0]);
    let (read, write) = (&report.rounding.read, &report.rounding.write);
    assert_eq!((read.room, read.excess), (Bytes(4092.0), Some(Bytes(4.0))));
    assert_eq!((write.room, write.excess), (Bytes(1020.0), Some(Bytes(4.0))));
    assert_eq!(report.fit, Fit::Within { room: Bytes(405_500.0) });

    let full = super::report(&item_of(1024)).rounding.write;
    assert_eq!((full.mean_steps, full.room, full.excess), (1.0, Bytes(0.0), None));
}

#[test]
fn the_calculator_gets_the_mean_of_the_rounded_units() {
    let report = report(&[100, 100, 100, 1100].map(item_of).concat());
    assert_eq!([report.smallest, report.median, report.p95].map(|size| size.0), [100.0, 100.0, 1100.0]);
    let bands: Vec<_> = report.rounding.write.bands.iter().map(|band| (band.up_to.0, band.share.0)).collect();
    assert_eq!(bands, [(1024.0, 75.0), (2048.0, 25.0)]);

    let mut scenario = Scenario::new(default_region());
    scenario.workload.first_mut(Direction::Read).mean_steps = Some(9.0);
    report.carry_into(&mut scenario.workload).unwrap();
    let (read, write) = (scenario.workload.first(Direction::Read), scenario.workload.first(Direction::Write));
    assert_eq!((read.size, write.size), (Bytes(350.0), Bytes(350.0)));
    assert_eq!((read.working(&[]).units.0, write.working(&[]).units.0), (0.5, 1.25));
}

#[test]
fn an_oversized_item_has_a_size_but_stays_out_of_the_calculator() {
    assert_eq!(report(&item_of(409_600)).fit, Fit::Within { room: Bytes(0.0) });
    let report = report(&item_of(409_601));
    assert_eq!((report.mean, report.fit), (Bytes(409_601.0), Fit::Over { by: Bytes(1.0), items: 1 }));
    let mut scenario = Scenario::new(default_region());
    assert_eq!(report.carry_into(&mut scenario.workload), Err(Oversized));
    assert_eq!(scenario, Scenario::new(default_region()));
}

#[test]
fn attributes_come_largest_first_with_the_small_ones_together() {
    let sparse = report(r#"{"id":"a"} {"id":"b","note":"0123456789"}"#);
    let parts: Vec<_> =
        sparse.parts.iter().map(|part| (part.name.as_deref(), part.name_size.0, part.value_size.0)).collect();
    assert_eq!(parts, [(Some("note"), 2.0, 5.0), (Some("id"), 2.0, 1.0)]);
    assert_eq!(sparse.name_share.0, 40.0);

    let flags: Vec<String> = (10..30).map(|name| format!(r#""{name}":true"#)).collect();
    let wide = report(&format!("{{{}}}", flags.join(",")));
    assert_eq!((wide.attributes, wide.parts.len()), (20, 13));
    assert_eq!(wide.parts[0].name.as_deref(), Some("10"));
    assert_eq!((&wide.parts[12].name, wide.parts[12].size), (&None, Bytes(8.0 * 3.0)));
}
