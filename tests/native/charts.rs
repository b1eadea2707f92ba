use std::sync::Arc;

use dynamodb_capacity::calc::{Direction, Lane, Metric, Mode, Series, Timeline, Trace, plan};
use dynamodb_capacity::chart::layout::round_spacing;
use dynamodb_capacity::chart::window::Window;
use dynamodb_capacity::chart::{costs, svg, timeline};
use dynamodb_capacity::export::report;
use dynamodb_capacity::text::calendar::Calendar;
use dynamodb_capacity::{link, text};
use fastrand::Rng;

use crate::generate::{random_scenario, rounds, scenario};
use crate::slices::Finished;
use crate::words;

const WRITES: Lane = Lane::table(Direction::Write);

#[test]
fn downsampling_never_hides_a_spike_or_a_throttle() {
    for seed in rounds(30) {
        let mut rng = Rng::with_seed(seed);
        let (mut values, at) = (vec![60.0; 40_000], rng.usize(100..39_000));
        values[at] = 60_000.0;
        let mut scenario = scenario("write-fixed=10");
        let series = vec![Series { index: None, direction: Direction::Write, metric: Metric::Units, values }];
        scenario.workload.trace = Some(Trace { start: 29_000_000, period: 1, series }.into());
        let run = Timeline::new(Arc::new(plan(&scenario)), Mode::Fixed, Some(WRITES));
        let stretches = timeline::downsample(&run, &(rng.usize(..=at)..rng.usize(at + 1..=40_000)));
        let throttled: Vec<_> = stretches.iter().filter(|stretch| stretch.throttled.0 > 0.0).collect();
        // 600 units of capacity and 3,000 of burst serve 60 a second of the 1,000.
        assert_eq!(
            (
                throttled.len(),
                throttled[0].demand.0,
                throttled[0].throttled.0,
                throttled[0].served_when_throttled.0
            ),
            (1, 1000.0, 940.0, 60.0)
        );
        assert!(throttled[0].minutes.contains(&at) && stretches.len() <= 360);
    }
}

#[test]
fn a_window_zooms_about_a_point_and_stays_within_the_run() {
    let window = Window::new(100..200, 1000);
    assert_eq!(window.zoomed(0.5, 1.0).minutes(), 150..200);
    assert_eq!(window.zoomed(0.001, 0.0).minutes(), 100..110);
    assert_eq!(window.zoomed(50.0, 0.5).minutes(), 0..1000);
    assert_eq!((window.panned(-9.0).minutes(), window.centred(990.0).minutes()), (0..100, 900..1000));
    assert_eq!(window.within(3).minutes(), 0..3);
}

#[test]
fn ticks_are_round() {
    assert_eq!(
        [(5913.0, 6.0), (100.0, 4.0), (70.0, 4.0)].map(|(span, most)| round_spacing(span, most)),
        [1000.0, 25.0, 20.0]
    );
    // 2026-06-05 21:58 UTC.
    let ticks = Calendar::Dated(29_678_278).ticks(0.0, 200.0, 4.0);
    assert_eq!(
        ticks.iter().map(|(_, label)| label.as_str()).collect::<Vec<_>>(),
        ["22:00", "23:00", "6 Jun", "01:00"]
    );
}

#[test]
fn a_users_name_is_not_markup_in_a_report() {
    let plan = plan(&scenario("op3=TransactGetItems&op3-items=99&op3-size=400KB&op3-name=<b>[x](y)|%0A%23"));
    assert!(report::Report::of_table(&plan).markdown().contains(r"\<b\>\[x\](y)\| #"));
}

#[test]
fn every_scenario_can_be_drawn_and_worded() {
    for seed in rounds(60) {
        let plan = Arc::new(plan(&random_scenario(&mut Rng::with_seed(seed))));
        let mut texts = vec![
            report::Report::of_table(&plan).markdown(),
            costs::bars_file(&plan),
            svg::file(&costs::break_even(&plan)),
            svg::file(&timeline::shape(&plan)),
        ];
        texts.extend(words(&Direction::BOTH.map(|each| text::units::table(&plan.scenario, each)).concat()));
        for offer in plan.offers.iter() {
            let run = Timeline::new(plan.clone(), offer.mode, Some(WRITES));
            let charts = timeline::charts(&run, &(0..3000));
            texts.extend([&charts.main, &charts.burst].map(svg::file));
            texts.extend(words(&text::bill::sizing(&plan, offer)));
            texts.extend(words(&text::log::headline(&plan, offer)));
        }
        for text in texts {
            let words: Vec<&str> = text.split(|letter: char| !letter.is_alphanumeric()).collect();
            let named = link::write(&plan.scenario);
            assert!(
                ["NaN", "inf", "2147483647"].iter().all(|bad| !words.contains(bad) || named.contains(bad)),
                "{text} for {named}"
            );
        }
    }
}

#[test]
fn every_minute_is_written_a_little_at_a_time() {
    let plan = Arc::new(plan(&scenario("writes=100&write-size=2KB&write-fixed=250&burst=no")));
    let timeline = Timeline::new(plan, Mode::Fixed, Some(Lane::table(Direction::Write)));
    let (csv, pauses) = report::timeline_csv(&timeline).with_pauses();
    let rows = Vec::from_iter(csv.lines().skip(1));
    assert_eq!(rows.len(), timeline.plan.demand.minutes());
    assert!(rows.iter().all(|row| row.ends_with(",200,200,0,250,0")), "{}", rows[0]);
    assert!(rows.len() / pauses < 1000);
}
