use std::fs;

use dynamodb_capacity::link::saved::Saved;
use serde_json::{Value, json};

use super::*;

const TWO_COLUMNS: &str = "tests/faults/two-read-columns.csv";

/// Two days, with a row for each minute.
fn traffic(header: &str, value: impl Fn(usize) -> String) -> String {
    let row = |at: usize| {
        format!("2026-06-0{}T{:02}:{:02}:00Z,{}\n", 1 + at / 1440, at / 60 % 24, at % 60, value(at))
    };
    file("traffic.csv", format!("time,{header}\n{}", String::from_iter((0..2880).map(row))))
}

#[test]
fn the_worked_links_give_their_figures() {
    let cases: Value = serde_json::from_str(&fs::read_to_string("tests/cases/links.json").unwrap()).unwrap();
    for case in cases["cases"].as_array().unwrap() {
        let json = run(&["plan", case["link"].as_str().unwrap(), "--json"]).json();
        for (name, expected) in case["figures"].as_object().unwrap() {
            match expected.as_f64() {
                Some(number) => assert_near(&json["figures"][name], number),
                None => assert_eq!(json["figures"][name], *expected),
            }
        }
    }
}

#[test]
fn the_advice_comes_in_each_form() {
    let json = run(&["plan", "https://example.com/calculator/#writes=200", "--json"]).json();
    assert_eq!((&json["settings"], &json["read"]), (&json!("v=1&writes=200"), &json!([])));
    assert!(json["figures"]["recommended"].as_str().unwrap().contains("write-fixed=240"));
    run(&["plan", "writes=200"]).assert_prints("$114 a month").assert_prints("On-demand $328.50 $328.50");
    run(&["plan", "writes=200", "--markdown"]).assert_prints("| On-demand | \\$328.50 |");
    run(&["plan", "writes=200", "--csv"]).assert_prints("provisioned,113.9749,113.9749,0,0,yes");
    run(&["plan", "writes=200", "--json", "--markdown"]).assert_fails(2, "cannot be used with");
}

#[test]
fn a_link_comes_from_a_file_a_pipe_or_a_scenario_file() {
    let saved = format!("\u{feff}{}", Saved::new("Shop", "v=1&writes=200".to_owned(), 0).write());
    for content in ["writes=200", "#v=1&writes=200\r\n", "https://example.com/?a=b#writes=200\n", &saved] {
        for ran in [
            run(&["plan", &file("link", content), "--json"]),
            run_on(content.as_bytes(), &["plan", "-", "--json"]),
        ] {
            assert_near(&ran.json()["figures"]["total.provisioned"], BILL_OF_200);
        }
    }
}

#[test]
fn a_bill_over_its_budget_has_its_own_status_and_is_still_reported() {
    let over = run(&["plan", "writes=200", "--budget", "100"]);
    assert_eq!(over.status, 3);
    over.assert_tells("$113.97 a month is $13.97 over the budget of $100.00")
        .assert_prints("Writes: 240 WCU");
    let over = run(&["plan", "writes=200", "--budget=113.96", "--json"]);
    assert_eq!(
        (over.status, &serde_json::from_str::<Value>(&over.out).unwrap()["budget"]["over"]),
        (3, &json!(true))
    );
    // The bill is shown as $113.97, so that budget is enough.
    for budget in ["113.97", "$1,000", "2k"] {
        assert_eq!(
            run(&["plan", "writes=200", "--budget", budget]).assert_prints("within the budget").status,
            0
        );
    }
    for budget in ["--budget=-1", "--budget=NaN", "--budget=inf", "--budget="] {
        run(&["plan", "writes=200", budget]).assert_fails(2, "--budget");
    }
    run(&["plan", "tests/native/import/table.json", "--budget=5"])
        .assert_fails(1, "This scenario has no traffic");
}

#[test]
fn a_comparison_gives_the_change_and_its_cause() {
    run(&["plan", "writes=200", "--against", "writes=100", "--markdown"])
        .assert_prints("## This costs \\$56.94 a month more than before")
        .assert_prints("| Usual writes | 100/s | 200/s |");
    run(&["plan", "writes=100", "--against", "writes=200"]).assert_prints("$56.94 a month less than before");
    run(&["plan", "writes=100", "--against", "writes=100"]).assert_prints("the same as before");
    let json =
        run(&["plan", "writes=100", "--set", "writes=200", "--against", "writes=100", "--json"]).json();
    assert_near(&json["change"], BILL_OF_200 - BILL_OF_100);
    assert_near(&json["against"]["figures"]["total.provisioned"], BILL_OF_100);
    run(&["plan", "writes=1", "--against", "writes=x"]).assert_fails(1, "--against: writes=x");
}

#[test]
fn an_open_question_names_its_flag() {
    let path = traffic("count", |_| "6000".to_owned());
    run(&["plan", &path]).assert_fails(1, "Add --direction=reads|writes|neither");
    run(&["plan", &path, "--direction=up"]).assert_fails(1, "--direction=up is not an answer");
    // 100 requests a second, of 2 units each.
    let answers = ["--direction=writes", "--metric=requests", "--per=period"];
    let json = run(&[&["plan", "--json", "size=2KB", &path], &answers[..]].concat()).json();
    assert_near(&json["figures"]["wcu"], 200.0);
    assert!(json["read"][0].as_str().unwrap().starts_with("2 days"));
}

#[test]
fn a_list_answers_several_columns_in_turn() {
    run(&["plan", TWO_COLUMNS]).assert_fails(1, "Add --index=''|by-shop|");
    assert_near(&run(&["plan", TWO_COLUMNS, "--index=,@none", "--json"]).json()["figures"]["rcu"], 100.0);
    assert_near(&run(&["plan", TWO_COLUMNS, "--index=@none,", "--json"]).json()["figures"]["rcu"], 10.0);
}

#[test]
fn a_setting_is_laid_over_the_files() {
    let path = traffic("Write units (sum)", |_| "6000".to_owned());
    assert_near(&run(&["plan", &path, "--set", "scale=2", "--json"]).json()["figures"]["wcu"], 200.0);
    run(&["plan", &path, "--set", "region=mars"])
        .assert_fails(1, "--set region=mars: “mars” is not a Region");
    run(&["plan", &path, "--set", "colour=red"]).assert_fails(2, "no such key");
}

#[test]
fn no_form_loses_the_warnings() {
    let throttled = traffic("Write units (sum),WriteThrottleEvents (sum)", |at| {
        format!("6000,{}", if at < 7 { 900 } else { 0 })
    });
    let cases = [
        ("writes=100&peak-writes=9000&shape=sale&sale-date=2020-01-01", "This sale is already over"),
        ("writes=5000&hot-key=50", "hot"),
        (&throttled, "7 minutes"),
        (&throttled, "No series gives the table's reads"),
    ];
    for (input, words) in cases {
        run(&["plan", input]).assert_prints(words);
        run(&["plan", input, "--markdown"]).assert_prints(words);
        run(&["plan", input, "--json"]).assert_prints(words).assert_tells(words);
        run(&["plan", input, "--csv"]).assert_tells(words);
    }
}

#[test]
fn what_cannot_be_used_is_an_error() {
    run(&["plan", "reads=x&colour=red"]).assert_fails(1, "reads=x").assert_tells("colour=red");
    run(&["plan", "v=2&reads=1"]).assert_fails(1, "v=2");
    run(&["plan", "reads=1", "writes=1"]).assert_fails(1, "one link");
    run(&["plan", "missing.csv"]).assert_fails(1, "missing.csv: ");
    run(&["plan", "tests"]).assert_fails(1, "This is a folder");
    run(&["plan", "-"]).assert_fails(1, "Standard input: The file is empty");
    run(&["plan", &file("item.json", r#"{"id": {"S": "a=b"}}"#)]).assert_fails(1, "use item-size");
    run(&["plan"]).assert_fails(2, "<LINK_OR_FILE>");
}
