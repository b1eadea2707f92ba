use serde_json::{Value, json};

use super::*;
use crate::account::files::{self, START, done, gzip, header, lists, series, text};

const MINUTES: i64 = 14 * 1440;
/// `busy` is $328.50 on-demand. `idle` is $569.40, on 1,000 RCU and 1,000 WCU.
const TODAY: f64 = 328.5 + 569.4;

/// With no capacity, it is on-demand.
fn table(name: &str, writes_a_second: f64, capacity: u64) -> Value {
    let mut description = files::description(name, "us-east-1");
    description["TableSizeBytes"] = json!(0);
    description["ItemCount"] = json!(0);
    description["ProvisionedThroughput"] =
        json!({"ReadCapacityUnits": capacity, "WriteCapacityUnits": capacity});
    description["BillingModeSummary"] =
        json!({"BillingMode": if capacity > 0 { "PROVISIONED" } else { "PAY_PER_REQUEST" }});
    let writes = Vec::from_iter((0..MINUTES).map(|minute| (minute, 60.0 * writes_a_second)));
    json!({
        "Table": description,
        "ContinuousBackupsDescription": files::backups("DISABLED"),
        "Series": [series(None, "ConsumedReadCapacityUnits", &[]), series(None, "ConsumedWriteCapacityUnits", &writes)],
    })
}

fn packed(listed: &[&str], tables: &[Value]) -> Vec<u8> {
    let mut header = header("us-east-1", listed);
    header["End"] = json!(START + 60 * MINUTES);
    gzip(text(&[&[header], &lists(&[], &[], &[])[..], tables, &[done()]].concat()).as_bytes())
}

fn two_tables() -> String {
    file("account.gz", packed(&["busy", "idle"], &[table("busy", 200.0, 0), table("idle", 0.0, 1000)]))
}

fn figures(arguments: &[&str]) -> Value {
    run(&[&["account", "--json"], arguments].concat()).json()["figures"].take()
}

#[test]
fn an_account_is_ranked_and_summed_in_each_form() {
    let path = two_tables();
    let json = run(&["account", &path, "--json"]).json();
    assert_near(&json["figures"]["account.tables"], 2.0);
    assert_near(&json["figures"]["account.today"], TODAY);
    assert_near(&json["figures"]["account.after"], BILL_OF_200);
    assert_eq!([&json["rows"][0]["table"], &json["rows"][1]["table"]], ["idle", "busy"]);
    // Standard error is no terminal here, so it gets no progress bar.
    assert_eq!(run(&["account", &path]).assert_prints("You could save $9,407 a year").errors, "");
    run(&["account", &path, "--markdown"])
        .assert_prints("| busy | us-east-1 | Move to fixed capacity. | \\$2,574 |");
    run(&["account", &path, "--csv"]).assert_prints("busy,us-east-1,read,On-demand,328.5,113.9749,");
    run(&["account", &path, "--code=terraform"])
        .assert_prints("write_capacity = 240")
        .assert_prints("PAY_PER_REQUEST");
    assert!(run(&["account", &path, "--code=cli", "--dry-run"]).out.starts_with("DRY_RUN=1 "));
    run(&["account", &path, "--csv", "--dry-run"]).assert_fails(2, "--dry-run");
}

#[test]
fn the_terms_change_the_totals() {
    let path = two_tables();
    // A block of 100 WCU is $150 and $0.0128 an hour for one year, or $180 and $0.0081 an hour for three.
    let one_year = BILL_OF_200 - 2.0 * (47.45 - 150.0 / 12.0 - 0.0128 * 730.0);
    assert_near(&figures(&[&path])["account.committed"], one_year);
    let three_years = 0.0949 + 3.0 * (180.0 / 36.0 + 0.0081 * 730.0);
    assert_near(&figures(&[&path, "--term=3y"])["account.committed"], three_years);
    let owned = figures(&[
        &path,
        "--owned-wcu=us-east-1=1,000",
        "--owned-rcu=us-east-1=100",
        "--owned-rcu=eu-west-1=500",
    ]);
    assert_near(&owned["account.today"], TODAY - 474.5 - 9.49);
    assert_near(&figures(&[&path, "--free-tier"])["account.today"], TODAY - 18_600.0 * 0.00078);
    let discounted = figures(&[&path, "--provisioned-discount=90%"]);
    assert!(discounted["account.committed"].as_f64().unwrap() < one_year - 10.0);
    run(&["account", &path, "--on-demand-discount=95"]).assert_fails(2, "The most is 90");
    run(&["account", &path, "--owned-rcu=mars=5"]).assert_fails(2, "not a Region");
}

#[test]
fn a_table_that_is_left_out_saves_nothing_and_has_no_code() {
    let path = two_tables();
    assert_near(&figures(&[&path, "--leave-out=busy"])["account.after"], 328.5);
    assert!(
        !run(&["account", &path, "--leave-out=busy", "--code=terraform"])
            .assert_prints("idle")
            .out
            .contains("busy")
    );
    run(&["account", &path, "--leave-out=bsuy"]).assert_fails(1, "No table called bsuy");
}

#[test]
fn every_form_names_what_could_not_be_read() {
    let path = file("account.gz", packed(&["busy", "lost"], &[table("busy", 200.0, 0)]));
    let words = "lost in us-east-1: The script listed this table, but the file does not hold it.";
    run(&["account", &path]).assert_prints(words);
    run(&["account", &path, "--markdown"]).assert_prints(words);
    run(&["account", &path, "--csv"]).assert_prints("lost,us-east-1,not read").assert_tells(words);
    run(&["account", &path, "--code=cli"]).assert_tells(words);
    assert_eq!(run(&["account", &path, "--json"]).assert_tells(words).json()["unread"][0]["table"], "lost");
    run(&["account", &file("notes.json", "{}")]).assert_fails(1, "No table could be read. notes.json");
}

#[test]
fn the_output_does_not_depend_on_the_threads() {
    // The later copy of a table counts, though the earlier takes longer. Twins tie in the ranking.
    let mut later = table("twice", 0.0, 1000);
    later["Series"][1] = series(None, "ConsumedWriteCapacityUnits", &[]);
    let tables = [table("twice", 200.0, 0), later, table("twin-b", 100.0, 0), table("twin-a", 100.0, 0)];
    let path = file("account.gz", packed(&["twice", "twin-a", "twin-b"], &tables));
    assert_near(&figures(&[&path, "--threads=4"])["account.today"], 569.4 + 2.0 * 164.25);
    for form in ["--json", "--code=cli"] {
        assert_eq!(
            run(&["account", &path, form, "--threads=4"]),
            run(&["account", &path, form, "--threads=1"])
        );
    }
}

#[test]
fn files_a_pipe_and_a_tables_own_outputs_make_one_account() {
    let idle = packed(&["idle"], &[table("idle", 0.0, 1000)]);
    let description = file("busy.json", json!({"Table": table("busy", 0.0, 0)["Table"]}).to_string());
    let row = |at: i64| format!("{},0,12000\n", START + 60 * at);
    let head = "time,ConsumedReadCapacityUnits Sum 60,ConsumedWriteCapacityUnits Sum 60\n";
    let metrics = file("busy-metrics.csv", head.to_owned() + &String::from_iter((0..MINUTES).map(row)));
    let ran = run_on(&idle, &["account", "--json", "-", &description, &metrics]);
    assert_near(&ran.json()["figures"]["account.today"], TODAY);
    ran.assert_tells("busy in us-east-1: It is not known whether point-in-time recovery is on");
    run(&["account", &file("again.gz", &idle), &two_tables()])
        .assert_fails(1, "more than one of these files");
}

#[test]
fn the_made_up_account_says_so() {
    run(&["account", "--example", "--csv"]).assert_tells("This account is made up");
}

#[test]
fn one_table_of_an_account_is_planned_or_exported() {
    let path = two_tables();
    run(&["plan", &path]).assert_fails(1, "Add --table=NAME");
    run(&["plan", &path, "--table=other"]).assert_fails(1, "no table called other");
    assert_near(
        &run(&["plan", &path, "--table=busy", "--json"]).json()["figures"]["saving"],
        328.5 - BILL_OF_200,
    );

    let fine = file("fine.gz", packed(&["tiny"], &[table("tiny", 1.0, 0)]));
    let ran = run(&["export", &fine]);
    assert_eq!((ran.assert_tells("nothing to run").status, ran.out.as_str()), (0, ""));
    run(&["export", &fine, "--option=provisioned"])
        .assert_prints("tiny")
        .assert_tells("leave this table as it is");
}
