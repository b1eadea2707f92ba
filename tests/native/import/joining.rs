//! Files opened over an example, and one after another.

use dynamodb_capacity::calc::quantity::{Bytes, Direction};
use dynamodb_capacity::calc::trace::Metric;
use dynamodb_capacity::formats::{examples, link};

use super::*;

const READS: &str = "time,Read units (sum)\n2026-06-05 10:00,60\n2026-06-05 10:01,120\n2026-06-05 10:02,60";
const WRITES: &str = "time,Write units (sum)\n2026-06-05 10:00,6\n2026-06-05 10:01,12\n2026-06-05 10:02,6";

/// Opens each file alone, as the page does.
fn in_turn(texts: &[&str], mut scenario: Scenario) -> Applied {
    let (mut earlier, mut last) = (None, None);
    for text in texts {
        let draft = draft_in(&[text], &scenario).unwrap();
        let joined = draft.join(earlier.as_ref(), &scenario).unwrap();
        scenario = joined.applied.scenario.clone();
        last = Some(joined.applied);
        earlier = Some(joined.draft.traffic());
    }
    last.unwrap()
}

fn units(applied: &Applied, direction: Direction) -> Vec<f64> {
    applied.scenario.trace.as_ref().unwrap().find(None, direction, Metric::Units).unwrap().values.clone()
}

#[test]
fn nothing_of_an_example_passes_for_the_users_table() {
    for example in examples::ALL {
        for text in [TABLE, CONSOLE] {
            let (over, alone) = (in_turn(&[text], example.scenario()), in_turn(&[text], blank()));
            assert_eq!(over.scenario, alone.scenario, "{}", example.title);
            assert!(over.notes[0].contains("example"));
        }
    }
}

#[test]
fn what_the_user_changed_in_an_example_stays() {
    let edited = |keys: &str| link::read(&format!("{}&{keys}", examples::ALL[0].link)).unwrap().scenario;
    let scenario = in_turn(&[READS], edited("region=eu-west-1&target=50&read-size=3KB")).scenario;
    assert_eq!((scenario.table.region.code.as_str(), scenario.scaling.read.target), ("eu-west-1", Some(50)));
    assert_eq!(
        scenario.operations.iter().map(|one| one.size).collect::<Vec<_>>(),
        [Bytes(3072.0), Bytes(1024.0)]
    );
    assert!(!scenario.operations[0].has_traffic());

    let scenario = in_turn(&[TABLE], edited("reads=7")).scenario;
    assert_eq!((scenario.operations[0].rate.count, scenario.traits.len()), (7.0, 0));
}

#[test]
fn files_in_turn_give_what_they_give_together() {
    for texts in [[TABLE, READS, WRITES], [READS, WRITES, TABLE], [WRITES, TABLE, READS]] {
        let (together, apart) = (applied(&texts, &[]), in_turn(&texts, blank()));
        assert_eq!((apart.scenario, apart.summary), (together.scenario, together.summary));
    }
    for texts in [[TABLE, CONSOLE], [CONSOLE, TABLE]] {
        assert_eq!(in_turn(&texts, blank()).scenario, applied(&texts, &[]).scenario);
    }
}

#[test]
fn a_later_file_of_the_same_series_replaces_the_earlier() {
    let applied = in_turn(&[READS, WRITES, &READS.replace("120", "999")], blank());
    assert_eq!(units(&applied, Direction::Read), [60.0, 999.0, 60.0]);
    assert_eq!(units(&applied, Direction::Write), [6.0, 12.0, 6.0]);
}

#[test]
fn another_tables_description_does_not_inherit_the_trace() {
    let applied = in_turn(&[CONSOLE, &TABLE.replace("Orders", "Stock")], blank());
    assert_eq!((applied.scenario.trace, applied.scenario.indexes.len()), (None, 2));
    assert!(applied.notes[0].contains("trace was of table Orders"));
}

#[test]
fn whatever_is_imported_survives_a_link() {
    let extreme = TABLE.replace("2048000", "1000000000000000000").replace("1000,", "1000000000000000,");
    let empty = TABLE.replace("2048000", "0").replace("1000,", "0,");
    for start in examples::ALL.iter().map(examples::Example::scenario).chain([blank()]) {
        for table in [TABLE, &extreme, &empty] {
            let mut scenario = in_turn(&[CONSOLE, table], start.clone()).scenario;
            let link = link::read(&link::write(&scenario)).unwrap();
            // A link lists GSIs before LSIs.
            scenario.indexes.sort_by_key(|index| !index.is_global());
            assert_eq!((link.problems, link.scenario), (Vec::new(), scenario));
        }
    }
}
