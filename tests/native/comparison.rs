//! Scenarios side by side, in the form's own words.

use std::collections::BTreeSet;

use dynamodb_capacity::calc::plan;
use dynamodb_capacity::export::comparison::{ComparedScenario, Section, differences, side_by_side};
use dynamodb_capacity::link::settings::{self, Key};
use fastrand::Rng;

use crate::generate::{key, random_scenario, rounds, scenario};

fn lines(sections: Vec<Section>) -> Vec<String> {
    let mut lines = Vec::new();
    for Section { title, rows } in sections {
        lines.extend(rows.iter().map(|row| format!("{title} > {}: {}", row.label, row.cells.join(" | "))));
    }
    lines
}

fn between(one: &str, other: &str) -> Vec<String> {
    lines(differences(&[&scenario(one), &scenario(other)]))
}

#[test]
fn settings_have_the_forms_labels_and_units() {
    assert_eq!(
        between(
            "reads=5000&read-size=1.5KB&consistency=strong&headroom=5&pitr=yes&gsi1-write-min=1200",
            "reads=120/min&peak-reads=9&shape=office&peak-hours=0.25&gsi1=gsi-1"
        ),
        [
            "Traffic > Usual reads: 5,000/s | 120/min",
            "Traffic > Peak reads: None | 9/s",
            "Traffic > Read item size: 1.5 KB | 1 KB",
            "Traffic > Consistency: Strong | Eventual",
            "The peak > When the peak comes: Every day | Every day from Monday to Friday",
            "The peak > Peak lasts: 1 hour | 0.25 hours",
            "The table > Point-in-time recovery: Yes | No",
            "Assumptions > Headroom: 5% | 20%",
            "Capacity for writes on GSI 1 > Minimum: 1,200 WCU | Automatic",
        ]
    );
}

#[test]
fn a_part_that_one_scenario_lacks_shows_only_what_was_set_in_it() {
    assert_eq!(
        between(
            "",
            "gsi1=by-date&op3=Query&op3-items=20&op3-index=by-date&read-action1=08:45&read-action1-min=800"
        ),
        [
            "GSI 1 > Index name: — | by-date",
            "Access pattern 3 > Operation: — | Query",
            "Access pattern 3 > Items examined: — | 20",
            "Access pattern 3 > Table or index: — | by-date",
            "Scheduled action 1 for the table's reads > At (UTC): — | 08:45",
            "Scheduled action 1 for the table's reads > New minimum: — | 800 RCU",
        ]
    );
}

#[test]
fn a_live_schedule_is_a_sentence_for_each_action() {
    let live = scenario("read-current-schedule=08:45/mon-fri/800/4000;17:00/daily/100/");
    assert_eq!(
        settings::shown(&live, key("read-current-schedule")).unwrap(),
        "At 08:45 mon-fri, minimum 800, maximum 4,000. At 17:00 daily, minimum 100."
    );
}

#[test]
fn only_the_answer_is_shown_where_it_is_the_same() {
    let compare = |links: [&str; 2]| {
        lines(side_by_side(&links.map(|link| ComparedScenario::new(String::new(), &plan(&scenario(link))))))
    };
    let same = compare(["writes=100", "writes=100"]);
    assert!(same.len() == 2 && same.iter().all(|line| line.starts_with("The answer")), "{same:?}");
    let other = compare(["writes=100", "writes=200"]).join("\n");
    assert!(other.contains("WCU at peak: 100 | 200") && !other.contains("RCU at peak"), "{other}");
    let indexed = compare(["writes=100", "writes=100&gsi1=by-date"]).join("\n");
    assert!(indexed.contains("More WCU at peak, on GSIs: 0 | 100"), "{indexed}");
}

#[test]
fn every_key_has_words_that_no_other_key_of_its_part_has() {
    let blank = scenario("gsi1=abc&lsi1=def&op3=Query&read-action1=01:00&gsi1-write-action1=02:00");
    let mut named = BTreeSet::new();
    for key in Key::all(&blank) {
        let label = key.words(&blank).label;
        assert!(label.starts_with(char::is_uppercase), "{key} is called “{label}”");
        assert_ne!(settings::shown(&blank, key).unwrap(), "", "{key} does not say what empty means");
        let part = match key {
            Key::Policy(lane, _) => format!("{lane:?}"),
            Key::Action(lane, number, _) => format!("{lane:?} {number}"),
            _ => key.part().unwrap_or_default(),
        };
        assert!(named.insert((part, label)), "{key} shares the label “{label}”");
    }
}

#[test]
fn values_that_differ_never_read_alike() {
    for seed in rounds(100) {
        let rng = &mut Rng::with_seed(seed);
        let both = [random_scenario(rng), random_scenario(rng)];
        for key in Key::all(&both[0]) {
            let [one, other] =
                both.each_ref().map(|each| (settings::get(each, key), settings::shown(each, key)));
            assert!(one.0 == other.0 || one.1 != other.1, "{key}: {one:?} and {other:?}");
        }
        assert!(!differences(&both.each_ref()).is_empty() && differences(&[&both[0], &both[0]]).is_empty());
    }
}
