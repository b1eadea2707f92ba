//! A file that cannot be read names its cause and its line.

use crate::slices::Finished;
use dynamodb_capacity::calc::limits::FILE_BYTES;
use dynamodb_capacity::import::Progress;

use super::*;

#[track_caller]
fn refused(texts: &[&str], words: &str) {
    let result =
        draft_in(texts, &blank()).and_then(|draft| draft.apply(&blank(), Progress::UNSEEN).finished());
    let message = result.map(|applied| applied.summary).expect_err("a refusal").to_string();
    assert!(message.contains(words), "“{words}” in “{message}”");
}

/// A file whose fourth line is this one.
fn with_row(row: &str) -> String {
    format!(
        "time;RCU Sum 60\r\n2026-06-05 10:00;1.5\r\n\r\n{row}\r\n2026-06-05 10:02;3\r\n2026-06-05 10:03;3"
    )
}

#[test]
fn other_kinds_of_file_are_refused_by_name() {
    for (text, words) in [
        (" \n", "file1: The file is empty."),
        ("PK\u{3}\u{4}", "spreadsheet or ZIP"),
        ("\u{1f}\u{fffd}\u{8}", "gzip"),
        ("\u{fffd}PNG\r\n\u{1a}\n\0", "binary"),
        ("$ion_1_0 {Item:{a:1.}}", "Amazon Ion"),
        (r#"{"formatVersion": "v1.0", "offerCode": "AmazonDynamoDB"}"#, "price list"),
        ("Table:\n  TableName: Orders", "--output json"),
        ("$ aws\n---------------\n|DescribeTable|\n+-------------+\n||   Table   ||", "--output json"),
        ("SCALABLETARGETS\t10\t1\ttable/Orders", "--output json"),
        (&fault("table-printed-by-python.txt"), "printed by Python, and is not JSON. Print json.dumps"),
        (&fault("windows-1252.csv"), "not in UTF-8. Save it again"),
        ("An error occurred (AccessDeniedException) when calling", "an error from the AWS CLI"),
        ("Dear all,\nthe table is slow.", "No row has a date and a value"),
    ] {
        refused(&[text], words);
    }
    refused(&[TABLE, TABLE], "file2: This is a second description of a table of that name");
}

#[test]
fn a_bad_row_is_named_by_its_line() {
    for (row, words) in [
        ("2026-06-05 10:01;-4", "file1, line 4: “-4” is not a number"),
        ("2026-06-05 10:01;lots", "line 4: “lots” is not a number"),
        ("2026-06-05 10:01;1e999", "line 4: “1e999” is not a number"),
        ("2026-06-31 10:01;2", "line 4: “2026-06-31 10:01” is not a date"),
        ("2026-06-05 10:01 CEST;2", "line 4: “2026-06-05 10:01 CEST” is not a date"),
        ("noon;2", "line 4: “noon” is not a date"),
        ("2026-06-05 10:01;2;5", "line 4: The row has more cells"),
        ("2026-06-05 10:01;2,5", "line 4: This row and line 2 have different decimal marks"),
        ("2026-06-05 10:00;2", "line 4: This time is also on line 2"),
        ("2062-06-05 10:01;2", "line 4: This time is over 455 days from the one on line 2"),
    ] {
        refused(&[&with_row(row)], words);
    }
    refused(&["time,RCU (sum)\n2026-13-05 10:00,1\n2026-06-05 10:01,1"], "line 2: “2026-13-05 10:00”");
    refused(&["time,RCU (sum)\n2026-06-05 10:00,x\n2026-06-05 10:01,1\n2026-06-05 10:02,1"], "line 2: “x”");
    refused(&["time,RCU (sum)\n13/06/2026,1\n06/14/2026,1"], "line 3: This date and the one on line 2");
}

#[test]
fn metrics_that_do_not_measure_load_are_refused() {
    refused(&[&CONSOLE.replace("Units Sum", "Units Average")], "holds the Average statistic");
    refused(&[&CONSOLE.replacen("Units Sum", "Units Maximum", 1)], "Export Sum instead");
    let point = r#"{"Label": "CPUUtilization", "Datapoints": [{"Timestamp": 1780696680, "Maximum": 4}]}"#;
    refused(&[point], "“CPUUtilization” holds the Maximum");
    refused(&["time,ProvisionedReadCapacityUnits\n1780696680,5"], "No series holds reads or writes");
    refused(&[r#"{"Label": "ConsumedReadCapacityUnits", "Datapoints": []}"#], "no data points");
}

#[test]
fn incomplete_output_is_refused() {
    let output = |status| {
        format!(
            "{{\"MetricDataResults\": [{{\"Id\": \"r\", \"Timestamps\": [1780696680], \"Values\": [1],\n\
             \"StatusCode\": \"{status}\"}}]}}"
        )
    };
    refused(&[&output("PartialData")], "line 2: CloudWatch marked “r” as PartialData");
    refused(&[&output("Forbidden")], "Forbidden");
    refused(&[&output("Complete").replace("[1]", "[1, 2]")], "line 1: Values is missing or not valid");
    refused(&[&CONSOLE.replacen("Complete", "PartialData", 1)], "line 2: CloudWatch marked");
    refused(&[&format!("$ aws\n{}", &TABLE[..60])], "line 5: The JSON is broken or cut short");
    refused(&[&TABLE.replace("by-shop", "by shop")], "line 23: IndexName");
}

#[test]
fn tables_that_dynamodb_would_refuse_are_refused() {
    refused(&[&TABLE.replacen("shop, town", "shop", 1)], "line 5: AttributeDefinitions");
    refused(&[&TABLE.replace(": 100,", ": null,")], "line 14: ProvisionedThroughput");
    refused(&[&TABLE.replacen("RANGE", "HASH", 1)], "line 10: KeySchema");
    refused(
        &[&TABLE.replace("\"shop, town\", \"KeyType\": \"HASH", "\"pk\", \"KeyType\": \"HASH")],
        "line 24: KeySchema",
    );
    refused(&[&TABLE.replace("[\"total\"]", "[\"total\", \"total\"]")], "line 29: NonKeyAttributes");
}

#[test]
fn limits_are_refused_by_name() {
    assert!(import::check_size("big.csv", FILE_BYTES as u64).is_ok());
    let error = import::check_size("big.csv", 60 << 20).unwrap_err();
    assert!(error.to_string().starts_with("big.csv: The file is 60 MB, and the limit is 50 MB."));
    refused(&["time,RCU/s\n1780696680,200000000\n1780696740,1"], "200,000,000 a second");
    let apart =
        answered(draft(&["time,RCU Sum 60\n2024-01-01,1", "time,WCU Sum 60\n2026-01-01,1"]), &["idle"]);
    assert!(
        apart
            .apply(&blank(), Progress::UNSEEN)
            .finished()
            .unwrap_err()
            .to_string()
            .contains("the limit is 455")
    );
    let gsis = |count: usize, last: &str| {
        let label =
            |number| format!(",GlobalSecondaryIndexName:gsi{number} ConsumedReadCapacityUnits Sum 60");
        let values = ",1".repeat(count);
        format!("time{}\n2026-01-01{values}\n{last}{values}", (0..count).map(label).collect::<String>())
    };
    refused(&[&gsis(41, "2026-01-02")], "more than 40 GSIs");
    refused(&[&gsis(8, "2027-01-01")], "the limit is 4,000,000");
    refused(&[&gsis(251, "2026-01-02")], "more than 250 series");
    assert!(draft_in(&[&gsis(250, "2026-01-02")], &blank()).is_ok());
}

#[test]
fn no_column_is_lost_without_being_named() {
    refused(
        &[&fault("formula-errors.csv")],
        "line 2: “#DIV/0!” is not a number of 0 or more, in “Write units/s”",
    );
    let rows = |cells: &dyn Fn(i64) -> &'static str| -> String {
        (0..400).map(|minute| format!("{},1,{}\n", (START + minute) * 60, cells(minute))).collect()
    };
    refused(
        &[&format!("time,RCU/s,other\n{}", rows(&|minute| if minute < 350 { "pending" } else { "2" }))],
        "line 352: “other”",
    );
    refused(
        &[&format!("time,RCU/s,WCU\n{}", rows(&|minute| if minute < 2 { "1 op/s" } else { "1 op/m" }))],
        "line 4: “WCU” mixes",
    );
    for cell in ["", "20 ms", "#REF!", "1.5 B/s"] {
        let read = applied(&[&format!("time,RCU/s,Latency\n{}", rows(&|_| cell))], &[]);
        assert!(read.notes.concat().contains("“Latency” is left out"), "{cell}");
    }
}
