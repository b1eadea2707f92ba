//! Columns that claim the same reads or writes, and files of several tables.

use super::*;
use crate::slices::Finished;
use Direction::{Read, Write};
use dynamodb_capacity::calc::Direction;
use dynamodb_capacity::import::Progress;

fn first(trace: &Trace, index: Option<&str>, direction: Direction) -> Option<f64> {
    Some(trace.traffic(index, direction)?.values[0] / 60.0)
}

/// Answers the last open question, and then any others.
fn with_last(texts: &[&str], id: &str) -> Trace {
    let mut draft = draft(texts);
    let last = draft.questions().into_iter().rfind(|question| question.chosen.is_none()).unwrap();
    assert!(draft.answer(&last, id).finished(), "{last:?}");
    Trace::clone(
        &draft.apply(&blank(), Progress::UNSEEN).finished().unwrap().scenario.workload.trace.unwrap(),
    )
}

/// The long form: a row for each name at each of three minutes.
fn long(header: &str, rows: &[&str]) -> String {
    let minute = |at: i64| rows.iter().map(move |row| format!("{},{row}\n", (START + at) * 60));
    format!("time,{header}\n{}", (0..3).flat_map(minute).collect::<String>())
}

#[test]
fn two_read_columns_can_be_a_gsis_left_out_or_added() {
    let text = fault("two-read-columns.csv");
    assert_eq!(open_topics(&draft(&[&text])), [QuestionTopic::Index; 2]);
    let reads = |trace: Trace| (first(&trace, None, Read), first(&trace, Some("by-shop"), Read));
    assert_eq!(reads(with_last(&[&text], "by-shop")), (Some(100.0), Some(10.0)));
    assert_eq!(reads(with_last(&[&text], "@none")), (Some(100.0), None));
    assert_eq!(reads(with_last(&[&text], "@only")), (Some(10.0), None));
    assert_eq!(reads(trace(&[&text], &["", ""])), (Some(110.0), None));
}

#[test]
fn equal_values_do_not_make_two_columns_one() {
    let text = long("Table WCU/s,by-shop WCU/s", &["7,7"]);
    assert_eq!(first(&with_last(&[&text], "by-shop"), Some("by-shop"), Write), Some(7.0));
}

#[test]
fn a_table_and_its_index_are_told_apart_by_a_colon() {
    let trace = trace(&[&fault("table-and-index-rows.csv")], &["period"]);
    assert_eq!((first(&trace, None, Read), first(&trace, Some("by-day"), Write)), (Some(100.0), Some(5.0)));
}

#[test]
fn a_column_of_table_names_is_a_choice_of_table() {
    let text = long("Table name,GSI,RCU/s,WCU/s", &["Orders,,1,2", "Orders,by-day,3,4", "Users,,5,6"]);
    assert_eq!(open_topics(&draft(&[&text])), [QuestionTopic::Table]);
    let orders = trace(&[&text], &["Orders"]);
    assert_eq!((first(&orders, None, Write), first(&orders, Some("by-day"), Read)), (Some(2.0), Some(3.0)));
    assert_eq!(trace(&[&text], &["Users"]).series.len(), 2);

    // Under a header that says nothing, one answer settles the reads and the writes.
    let users = with_last(&[&long("name,RCU/s,WCU/s", &["Orders,1,2", "Stock,3,4", "Users,5,6"])], "@only");
    assert_eq!((first(&users, None, Read), first(&users, None, Write)), (Some(5.0), Some(6.0)));
}

#[test]
fn files_with_one_label_and_other_values_are_asked_about() {
    let [table, gsi] = ["9", "4"].map(|value| long("RCU/s", &[value]));
    let trace = with_last(&[&table, &gsi], "gsi-2-1");
    assert_eq!((first(&trace, None, Read), first(&trace, Some("gsi-2-1"), Read)), (Some(9.0), Some(4.0)));
}

#[test]
fn a_description_is_not_given_another_tables_metrics() {
    let users = CONSOLE.replace("Orders", "Users");
    assert_eq!(open_topics(&draft(&[TABLE, &users])), [QuestionTopic::Table]);
    assert_eq!(applied(&[TABLE, &users], &["Orders"]).scenario.workload.trace, None);
    assert_eq!(applied(&[TABLE, &users], &["Users"]).scenario.table.current, None);
    // Datadog writes names in lower case.
    assert!(applied(&[TABLE, &fault("datadog-rate.csv")], &[]).scenario.workload.trace.is_some());
}

#[test]
fn a_name_that_could_be_another_owners_is_asked_about() {
    let users = long("Users ConsumedReadCapacityUnits Sum,Users ConsumedWriteCapacityUnits Sum", &["60,120"]);
    assert_eq!(open_topics(&draft(&[&users])), []);
    assert_eq!(open_topics(&draft(&[TABLE, &users.replace("Users", "Orders")])), []);
    assert_eq!(open_topics(&draft(&[TABLE, &users])), [QuestionTopic::Index; 2]);
    assert_eq!(first(&trace(&[TABLE, &users], &[""]), None, Write), Some(2.0));

    let beside = trace(&[&long("Write units/s,by-day read units/s", &["6,5"])], &["by-day"]);
    assert_eq!((first(&beside, None, Read), first(&beside, Some("by-day"), Read)), (None, Some(5.0)));
    assert_eq!(open_topics(&draft(&[&long("GSI read units/s", &["5"])])), [QuestionTopic::Index]);
    for header in [
        "Users RCU/s",
        "us-east-2 Users ConsumedReadCapacityUnits Sum",
        "read-model ConsumedWriteCapacityUnits Sum",
    ] {
        assert_eq!(open_topics(&draft(&[TABLE, &long(header, &["5"])])), [QuestionTopic::Index], "{header}");
    }
    for header in ["RCU/s{dimension_TableName=Users}", "RCU/s{table=~Users}"] {
        assert_eq!(open_topics(&draft(&[TABLE, &long(header, &["5"])])), [QuestionTopic::Table], "{header}");
    }
}

#[test]
fn two_descriptions_are_a_choice_of_table() {
    let read = applied(&[TABLE, &TABLE.replace("Orders", "Users")], &["Users"]);
    assert_eq!(read.scenario.table.name, "Users");
    assert_eq!(read.notes[1], "Nothing that the files say of Orders is used.");
    let users = TABLE.replace("Orders", "Users").replace("by-shop", "by-mail");
    let mut both = draft(&[TABLE, &users, &long("by-mail RCU/s", &["5"])]);
    correct(&mut both, QuestionTopic::Table, "Orders");
    assert_eq!(both.apply(&blank(), Progress::UNSEEN).finished().unwrap().scenario.workload.trace, None);
}
