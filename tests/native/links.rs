use dynamodb_capacity::calc::{Bytes, Direction, Metric, Period, Rate, Resource, Series, Trace, plan};
use dynamodb_capacity::link::saved::Saved;
use dynamodb_capacity::link::settings::{self, ActionKey, Key, SettingError};
use dynamodb_capacity::link::{self, LinkProblem, Refusal};
use dynamodb_capacity::text::{Figure, FigureValue, input};
use fastrand::Rng;

use crate::generate::{random_scenario, rounds, scenario, value};

#[test]
fn numbers_as_people_type_them() {
    #[rustfmt::skip]
    let cases = [
        ("1,000", 1000.0), ("1 000", 1000.0), ("1\u{202f}000", 1000.0), ("1'000", 1000.0), ("1,5", 1.5), ("0,125", 0.125),
        ("2k", 2000.0), ("1.1K", 1100.0), ("3 million", 3e6), ("1.000,5", 1000.5), ("1,000.5", 1000.5), ("1.000.000", 1e6),
        ("10,00,000", 1e6), ("1.125", 1.125), ("1e6", 1e6), (".5", 0.5), ("5.", 5.0), ("1,", 1.0), (" 7 ", 7.0), ("0.500", 0.5),
    ];
    for (text, expected) in cases {
        assert_eq!(input::number(text), Ok(expected), "{text}");
    }
    for text in
        ["", "NaN", "inf", "1e999", "1e308", "-1", "abc", "1,2,3", "1 5", "1.2.3", "0x10", "5 kg", "."]
    {
        assert!(input::number(text).is_err(), "{text}");
    }
    assert_eq!(
        input::number("2.500").unwrap_err().to_string(),
        "“2.500” could be a decimal or thousands. Write 2.5 or 2500."
    );
}

#[test]
fn sizes_rates_and_times_as_people_type_them() {
    assert_eq!(input::size("512 b"), Ok(Bytes(512.0)));
    assert_eq!(input::size("1,5 KiB"), Ok(Bytes(1536.0)));
    assert_eq!(input::size("512").unwrap_err().to_string(), "“512” needs a unit: B, KB, MB, GB or TB.");
    assert_eq!(input::rate("2k per minute"), Ok(Rate::new(2000.0, Period::Minute)));
    assert_eq!(input::rate("5m/month"), Ok(Rate::new(5e6, Period::Month)));
    assert!(input::rate("5/m").is_err(), "a minute or a month");
    assert_eq!(
        ["9", "09:30", "12am", "9.30 pm"].map(|text| input::clock(text).unwrap()),
        [540, 570, 0, 1290]
    );
    assert!(input::clock("24:00").is_err() && input::clock("9.5").is_err());
}

#[test]
fn the_opening_example_is_written_as_documented() {
    let text = "v=1&reads=500&peak-reads=5000&read-size=8KB&writes=100&peak-writes=1000&write-size=2KB&peak-hours=4&ramp=60";
    assert_eq!(link::write(&scenario(text)), text);
}

#[test]
fn key_order_and_case_do_not_matter() {
    assert_eq!(
        scenario("op3-index=abc&Read-Size=2kb&op3-items=50&size=8KB&op3=query&amp;gsi1=abc"),
        scenario("gsi1=abc&read-size=2KB&write-size=8KB&op3=Query&op3-items=50&op3-index=abc")
    );
}

#[test]
fn a_bad_key_is_named_and_the_rest_loads() {
    let link =
        link::read("https://example.com/#reads=lots&writes=5&colour=red&size=500KB&op101=Scan&writes=6")
            .unwrap();
    assert_eq!(link.scenario, scenario("writes=6"));
    assert_eq!(
        link.problems.iter().map(LinkProblem::to_string).collect::<Vec<_>>(),
        [
            "colour=red was left out. There is no such key.",
            "writes=5 was left out, because a later key sets the same thing.",
            "size=500KB was left out. It must be from 1 B to 400 KB.",
            "reads=lots was left out. “lots” is not a number. Write it like 1,500, 1.5 or 2k.",
            "op101=Scan was left out. The limit is 100 operations.",
        ]
    );
}

#[test]
fn keys_after_replace_override_earlier_ones_with_no_notice() {
    let problems = |text: &str| link::read(text).unwrap().problems.len();
    assert_eq!(scenario("write-min=5&replace=yes&write-min=6"), scenario("write-min=6"));
    assert_eq!(problems("write-min=5&replace=yes&write-min=6&replace=yes&write-min=7"), 0);
    assert_eq!(problems("write-min=5&write-min=6&replace=yes"), 1);
    assert_eq!(problems("write-min=5&replace=perhaps&write-min=6"), 2);
}

#[test]
fn newer_and_longer_links_are_refused() {
    assert_eq!(link::read("reads=5&v=2"), Err(Refusal::Version("2".to_owned())));
    assert_eq!(link::read(&"reads=5&".repeat(8001)), Err(Refusal::TooLong));
    let newer = Saved::of("a", &link::blank()).write().replace("\"version\":1", "\"version\":2");
    assert!(Saved::read(&newer).unwrap_err().to_string().contains("version 2"));
}

#[test]
fn a_trace_that_does_not_fit_is_never_dropped_in_silence() {
    let mut rng = Rng::with_seed(1);
    let values = (0..60_000).map(|_| f64::from(rng.u32(..100_000))).collect();
    let series = vec![Series { index: None, direction: Direction::Read, metric: Metric::Units, values }];
    let mut scenario = link::blank();
    scenario.workload.trace = Some(Trace { start: 29_000_000, period: 1, series }.into());
    let address = link::for_address(&link::write(&scenario));
    assert_eq!(link::read(&address).unwrap().problems, [LinkProblem::TraceOmitted]);
    assert_eq!(Saved::read(&Saved::of("a", &scenario).write()).unwrap().open().unwrap().scenario, scenario);
}

#[test]
fn links_and_files_round_trip() {
    for seed in rounds(300) {
        let original = random_scenario(&mut Rng::with_seed(seed));
        let text = link::write(&original);
        let reread = scenario(&text);
        // A link lists the GSIs before the LSIs, whatever order they were added in.
        for key in Key::all(&original) {
            assert_eq!(settings::get(&reread, key), settings::get(&original, key), "{key} in {text}");
        }
        assert_eq!(reread, original, "{text}");
        let file = Saved::read(&Saved::of("A \"name\"", &original).write()).unwrap();
        assert_eq!((file.name.as_str(), file.open().unwrap().scenario), ("A \"name\"", original));
    }
}

#[test]
fn every_scenario_has_finite_figures() {
    for seed in rounds(150) {
        let scenario = random_scenario(&mut Rng::with_seed(seed));
        for figure in Figure::of_plan(&plan(&scenario)) {
            let name = figure.name();
            if let FigureValue::Number(value) = figure.value() {
                assert!(
                    value.is_finite() && (value >= 0.0 || name == "dax.saving"),
                    "{name} is {value} for {}",
                    link::write(&scenario)
                );
            }
        }
    }
}

#[test]
fn whatever_a_damaged_link_loads_can_be_shared_again() {
    for seed in rounds(500) {
        let mut rng = Rng::with_seed(seed);
        let mut text: Vec<char> = link::write(&random_scenario(&mut rng)).chars().collect();
        for _ in 0..rng.usize(1..12) {
            let at = rng.usize(..=text.len());
            let end = (at + rng.usize(..4)).min(text.len());
            let junk = if rng.bool() {
                value(&mut rng)
            } else {
                rng.choice("&=%-,.:/ é9\u{a0}".chars().collect::<Vec<_>>()).unwrap().into()
            };
            text.splice(at..end, junk.chars());
        }
        if let Ok(link) = link::read(&text.iter().collect::<String>()) {
            let written = link::write(&link.scenario);
            assert_eq!(link::write(&scenario(&written)), written);
        }
    }
}

#[test]
fn a_link_never_opens_as_something_else_in_silence() {
    assert_eq!(scenario("reads=500&op1-name=Order#1").workload.operations[0].name, "Order#1");
    let problem = |text: &str| link::read(text).unwrap().problems[0].to_string();
    assert!(
        problem("op2=UpdateItem&write-type=transactional")
            .starts_with("write-type=transactional was left out")
    );
    assert!(problem("gsi1=abc&op3-index=abc").ends_with("Only a Query or a Scan can read an index."));
}

#[test]
fn a_file_of_faults_is_reported_briefly_and_in_our_own_words() {
    let faulty = link::read_any_length(&format!("{}reads=7", "a&reads=x&".repeat(100_000))).unwrap();
    assert_eq!((faulty.problems.len(), faulty.scenario.workload.operations[0].rate.count), (101, 7.0));
    let distinct: String = (1..30_000).map(|number| format!("op{number}-rate=1&")).collect();
    assert_eq!(link::read_any_length(&distinct), Err(link::Refusal::TooManyKeys));
    for (text, words) in [
        ("{\"link\": ", "it is cut short"),
        ("{\"version\": \"one\"}", "not of the kind"),
        ("{,}", "JSON is broken"),
    ] {
        assert!(Saved::read(text).unwrap_err().to_string().contains(words));
    }
}

#[test]
fn every_key_reads_back_from_its_own_spelling_and_no_two_share_one() {
    let keys = Key::all(&scenario("op3=Query&gsi2=abc&lsi1=def&gsi2-write-action2=09:00"));
    for &key in keys.iter().chain(&[Key::BothSizes, Key::BothTargets]) {
        assert_eq!(key.to_string().parse(), Ok(key));
    }
    let lane = Resource::Gsi(2).lane(Direction::Write);
    assert_eq!(Key::Action(lane, 2, ActionKey::Min).to_string(), "gsi2-write-action2-min");
    for wrong in ["", "op0", "op1-", "lsi1-read-min", "gsi1-read", "read-action1-target"] {
        assert_eq!(wrong.parse::<Key>(), Err(SettingError::UnknownKey), "{wrong}");
    }
}

#[test]
fn a_switch_is_the_setting_that_its_key_names() {
    use dynamodb_capacity::link::settings::Switch::*;
    for switch in [Pitr, Kinesis, FreeTier, Burst, Schedule, Strong(1), Fetches(2)] {
        for (is_on, text) in [(true, "yes"), (false, "no")] {
            let mut ticked = link::blank();
            switch.set(&mut ticked, is_on);
            assert_eq!(ticked, link::read(&format!("{}={text}", switch.key())).unwrap().scenario);
            assert_eq!(switch.is_on(&ticked), is_on);
        }
    }
}
