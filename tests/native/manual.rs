//! What the docs, the examples and earlier releases promise.

use std::fs;

use dynamodb_capacity::calc::{Mode, Term, plan, priced_regions};
use dynamodb_capacity::link::saved::Saved;
use dynamodb_capacity::link::settings::Key;
use dynamodb_capacity::link::{self, examples};

use crate::generate::scenario;

#[test]
fn each_example_teaches_what_it_says() {
    use Mode::*;
    let verdicts: Vec<Mode> =
        examples::ALL.iter().map(|example| plan(&scenario(example.link)).winner().mode).collect();
    // The first and the last teach auto scaling, and the search gives them its policy.
    assert_eq!(verdicts, [Tuned, Fixed, Reserved(Term::OneYear), OnDemand, OnDemand, Fixed, Tuned]);
}

#[test]
fn every_region_has_its_prices() {
    assert!(priced_regions().len() >= 36);
    for region in priced_regions() {
        let even =
            plan(&scenario(&format!("reads=100&writes=100&region={}", region.code))).break_even.percent().0;
        assert!((20.0..40.0).contains(&even), "{} breaks even at {even}", region.code);
    }
}

#[test]
fn every_key_is_documented() {
    let page = fs::read_to_string("docs/links.md").unwrap();
    let all = Key::all(&scenario("op3=Query&gsi1=abc&read-action1=09:00"));
    let has_twin = |key: &String| {
        ["op1", "op2", "write-", "gsi1-read-", "gsi1-write-"].iter().any(|start| key.starts_with(start))
    };
    for key in all.iter().map(Key::to_string).filter(|key| !has_twin(key)) {
        assert!(page.contains(&format!("`{key}`")), "docs/links.md lacks {key}");
    }
}

/// These files never change. Each key must still open, with the value that it was stored with.
#[test]
fn stored_scenarios_open_whole() {
    let file = Saved::read(include_str!("../fixtures/scenario-v1.json")).unwrap();
    for text in [include_str!("../fixtures/link-v1.txt").trim(), &file.link] {
        let opened = scenario(text);
        let written = link::write(&opened);
        for pair in text.split('&') {
            assert!(written.split('&').any(|each| each == pair), "{pair} was lost");
        }
    }
    let trace = file.open().unwrap().scenario.workload.trace.unwrap();
    assert_eq!((trace.period, trace.series[0].values.as_slice()), (5, [3000.0, 0.0, 0.0, 1500.5].as_slice()));
}
