//! Files opened over an example, and one after another.

use crate::slices::Finished;
use dynamodb_capacity::calc::{Bytes, Direction, Metric};
use dynamodb_capacity::import::Progress;
use dynamodb_capacity::link::{self, examples};

use super::*;

const READS: &str = "time,Read units (sum)\n2026-06-05 10:00,60\n2026-06-05 10:01,120\n2026-06-05 10:02,60";
const WRITES: &str = "time,Write units (sum)\n2026-06-05 10:00,6\n2026-06-05 10:01,12\n2026-06-05 10:02,6";

/// Opens each file alone, as the page does.
fn in_turn(texts: &[&str], mut scenario: Scenario) -> Applied {
    let (mut earlier, mut last) = (None, None);
    for text in texts {
        let draft = draft_in(&[text], &scenario).unwrap().after(earlier.as_ref(), &scenario).finished();
        let applied = draft.apply(&scenario, Progress::UNSEEN).finished().unwrap();
        scenario = applied.scenario.clone();
        last = Some(applied);
        earlier = Some(draft.into_traffic());
    }
    last.unwrap()
}

fn together(texts: &[&str]) -> Applied {
    draft(texts).apply(&blank(), Progress::UNSEEN).finished().unwrap()
}

fn units(applied: &Applied, direction: Direction) -> Vec<f64> {
    applied
        .scenario
        .workload
        .trace
        .as_ref()
        .unwrap()
        .find(None, direction, Metric::Units)
        .unwrap()
        .values
        .clone()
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
    assert_eq!((scenario.table.region.code.as_str(), scenario.policy.read.target), ("eu-west-1", Some(50)));
    assert_eq!(
        scenario.workload.operations.iter().map(|one| one.size).collect::<Vec<_>>(),
        [Bytes(3072.0), Bytes(1024.0)]
    );
    assert!(!scenario.workload.operations[0].has_traffic());

    let scenario = in_turn(&[TABLE], edited("reads=7")).scenario;
    assert_eq!((scenario.workload.operations[0].rate.count, scenario.workload.clues.len()), (7.0, 0));
}

#[test]
fn files_in_turn_give_what_they_give_together() {
    for texts in [[TABLE, READS, WRITES], [READS, WRITES, TABLE], [WRITES, TABLE, READS]] {
        let (together, apart) = (together(&texts), in_turn(&texts, blank()));
        assert_eq!((apart.scenario, apart.summary), (together.scenario, together.summary));
    }
    for texts in [[TABLE, CONSOLE], [CONSOLE, TABLE]] {
        assert_eq!(in_turn(&texts, blank()).scenario, together(&texts).scenario);
    }
}

#[test]
fn a_later_file_is_joined_to_the_earlier_even_after_a_reload() {
    let later = [READS, WRITES]
        .map(|text| text.replace("10:00", "10:03").replace("10:01", "10:04").replace("10:02", "10:05"));
    let at_once = in_turn(&[READS, WRITES, &later[0], &later[1]], blank());
    assert_eq!(units(&at_once, Direction::Read), [60.0, 120.0, 60.0, 60.0, 120.0, 60.0]);
    assert_eq!(units(&at_once, Direction::Write), [6.0, 12.0, 6.0, 6.0, 12.0, 6.0]);
    assert!(at_once.notes.concat().contains("joined to what was there"));
    let reloading = [READS, WRITES, &later[0], &later[1]]
        .into_iter()
        .fold(blank(), |before, text| in_turn(&[text], before).scenario);
    assert_eq!(reloading, at_once.scenario);
}

#[test]
fn a_later_file_that_disagrees_replaces_the_earlier_only_if_the_user_says_so() {
    let before = in_turn(&[READS, WRITES], blank()).scenario;
    let mut draft = draft_in(&[&READS.replace(",60", ",7").replace("120", "8")], &before)
        .unwrap()
        .after(None, &before)
        .finished();
    let question = draft.questions().into_iter().rfind(|question| question.chosen.is_none()).unwrap();
    assert!(draft.answer(&question, "@only").finished());
    let applied = draft.apply(&before, Progress::UNSEEN).finished().unwrap();
    assert_eq!(units(&applied, Direction::Read), [7.0, 8.0, 7.0]);
    assert_eq!(units(&applied, Direction::Write), [6.0, 12.0, 6.0]);
}

#[test]
fn another_tables_files_start_another_scenario() {
    let [users_table, users_metrics] = [TABLE, CONSOLE].map(|text| text.replace("Orders", "Users"));
    let mut orders =
        in_turn(&[TABLE, CONSOLE], link::read("headroom=35&target=44").unwrap().scenario).scenario;
    let fresh = link::read("headroom=35").unwrap().scenario;
    // The name can be edited, and the trace still knows whose it is.
    for name in ["Orders", "Users"] {
        orders.table.name = name.to_owned();
        let described = in_turn(&[&users_table], orders.clone());
        assert!(described.is_new_table && described.notes[0].contains("about Users, not Orders"));
        assert_eq!(described.scenario, in_turn(&[&users_table], fresh.clone()).scenario);
        let both = in_turn(&[&users_metrics, &users_table], orders.clone());
        assert!(!both.is_new_table && both.scenario.workload.trace.is_some());
        assert_eq!(both.scenario, in_turn(&[&users_metrics, &users_table], fresh.clone()).scenario);
    }
}

#[test]
fn an_item_is_carried_only_where_its_size_counts() {
    let requests = WRITES.replace("units", "requests");
    assert_eq!(in_turn(&[READS, WRITES], blank()).scenario.workload.sized_directions(), []);
    assert_eq!(
        in_turn(&[READS, &requests], blank()).scenario.workload.sized_directions(),
        [Direction::Write]
    );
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
            scenario.table.indexes.sort_by_key(|index| !index.is_global());
            assert_eq!((link.problems, link.scenario), (Vec::new(), scenario));
        }
    }
}

/// A row for each value, `period` minutes apart from `first` minutes after the start.
fn rows(header: &str, first: i64, period: i64, values: &[&str]) -> String {
    let row =
        |(at, value): (usize, &&str)| format!("{},{value}\n", (START + first + at as i64 * period) * 60);
    format!("time,{header}\n{}", values.iter().enumerate().map(row).collect::<String>())
}

#[test]
fn finer_periods_of_one_cloudwatch_metric_replace_coarser_ones() {
    let label = "TableName:Orders ConsumedReadCapacityUnits Sum";
    let coarse = rows(&format!("{label} 300"), 0, 5, &["50", "50", "50"]);
    let fine = rows(&format!("{label} 60"), 5, 1, &["20", "", "", "", "30"]);
    let expected = [[10.0; 5], [20.0, 0.0, 0.0, 0.0, 30.0], [10.0; 5]].concat();
    for texts in [[&coarse[..], &fine], [&fine, &coarse]] {
        assert_eq!(units(&in_turn(&texts, blank()), Direction::Read), expected);
    }
}

#[test]
fn a_corrected_file_can_replace_the_time_that_it_covers() {
    let header = "Read units (sum)";
    let mut scenario =
        in_turn(&[&rows(header, 0, 1, &["5", "5", "5", "999", "5", "5", "5"])], blank()).scenario;
    let mut earlier = None;
    // The second correction shows that the first does not outrank files that come after it.
    for mended in ["6", "4"] {
        let text = rows(header, 2, 1, &["5", mended, "5", "5", "5", "7"]);
        let mut draft = draft_in(&[&text], &scenario).unwrap().after(earlier.as_ref(), &scenario).finished();
        let question = draft.questions().into_iter().rfind(|question| question.chosen.is_none()).unwrap();
        assert!(draft.answer(&question, "@same").finished());
        let applied = draft.apply(&scenario, Progress::UNSEEN).finished().unwrap();
        assert_eq!(
            units(&applied, Direction::Read),
            [5.0, 5.0, 5.0, mended.parse().unwrap(), 5.0, 5.0, 5.0, 7.0]
        );
        (scenario, earlier) = (applied.scenario, Some(draft.into_traffic()));
    }
}

#[test]
fn nothing_that_waits_for_an_answer_is_lost() {
    // Both are called file1, as two downloads may be.
    let both = draft(&[WRITES])
        .with_waiting(draft(&[READS]))
        .finished()
        .apply(&blank(), Progress::UNSEEN)
        .finished()
        .unwrap();
    assert_eq!(both.scenario, together(&[READS, WRITES]).scenario);

    let before = together(&[READS]).scenario;
    let open = |text| draft_in(&[text], &before).unwrap();
    let joined = open(WRITES)
        .with_waiting(open(TABLE).after(None, &before).finished())
        .finished()
        .after(None, &before)
        .finished();
    assert_eq!(
        units(&joined.apply(&before, Progress::UNSEEN).finished().unwrap(), Direction::Read),
        [60.0, 120.0, 60.0]
    );

    let users = draft(&[&TABLE.replace("Orders", "Users")]).with_waiting(draft(&[TABLE, READS])).finished();
    assert_eq!(open_topics(&users), [QuestionTopic::Table]);
    let namesake =
        draft(&[&TABLE.replace("eu-west-1", "us-west-2")]).with_waiting(draft(&[TABLE, READS])).finished();
    assert!(
        namesake
            .apply(&blank(), Progress::UNSEEN)
            .finished()
            .unwrap_err()
            .to_string()
            .contains("second description")
    );
}

#[test]
fn a_namesake_in_another_region_or_letter_case_is_another_table() {
    for other in [TABLE.replace("eu-west-1", "us-west-2"), TABLE.replace("Orders", "orders")] {
        let read = in_turn(&[TABLE, READS, &other], blank());
        assert!(other != TABLE && read.is_new_table && read.scenario.workload.trace.is_none());
    }
    let mut repriced = in_turn(&[TABLE, READS], blank()).scenario;
    repriced.table.region = blank().table.region;
    assert!(!in_turn(&[TABLE], repriced).is_new_table);
    let again = in_turn(&[TABLE, &fault("datadog-rate.csv"), TABLE], blank());
    assert!(!again.is_new_table && again.scenario.workload.trace.is_some());
}

#[test]
fn blank_rows_from_before_the_table_was_made_are_not_idle_time() {
    let mut table: serde_json::Value = serde_json::from_str(TABLE).unwrap();
    table["Table"]["CreationDateTime"] = ((START + 2) * 60).into();
    let metrics = rows("TableName:Orders ConsumedReadCapacityUnits Sum 60", 0, 1, &["", "", "", "5", "5"]);
    assert_eq!(units(&together(&[&table.to_string(), &metrics]), Direction::Read), [0.0, 5.0, 5.0]);
    let users = answered(draft(&[&table.to_string(), &metrics.replace("Orders", "Users")]), &["Users"]);
    assert_eq!(units(&users.apply(&blank(), Progress::UNSEEN).finished().unwrap(), Direction::Read).len(), 5);
}

#[test]
fn a_long_period_that_only_the_spacing_gives_is_named() {
    let noted =
        |header: &str| together(&[&rows(header, 0, 60, &["9"; 4])]).notes.concat().contains("1 hour apart");
    assert_eq!(
        ["ConsumedReadCapacityUnits Sum", "ConsumedReadCapacityUnits Sum 3600"].map(noted),
        [true, false]
    );
}

#[test]
fn a_chain_of_overlapping_files_can_be_settled() {
    let texts =
        [0, 1, 2, 3].map(|day| rows("Read units (sum)", 3 * day, 1, &[(day + 1).to_string().as_str(); 6]));
    let chain = answered(draft(&texts.each_ref().map(String::as_str)), &["@same"; 3]);
    let expected = [[1.0; 3], [2.0; 3], [3.0; 3], [3.0; 3], [4.0; 3]].concat();
    assert_eq!(
        units(&chain.apply(&blank(), Progress::UNSEEN).finished().unwrap(), Direction::Read),
        expected
    );
}
