//! Templates, a cache and growth, through the command.

use super::{BILL_OF_100, assert_near, file, run};

const TEMPLATE: &str = r#"
variable "writes" {}
variable "stage" { default = "dev" }
variable "live_reads" {}

resource "aws_dynamodb_table" "orders" {
  name           = "orders"
  hash_key       = "id"
  read_capacity  = var.stage == "prod" ? var.live_reads : 1
  write_capacity = var.writes
  attribute {
    name = "id"
    type = "S"
  }
}
"#;

#[test]
fn a_variable_that_a_template_leaves_open_names_its_flag() {
    let template = file("main.tf", TEMPLATE);
    let planned =
        |flags: &[&str]| run(&[&["plan", "#reads=1&writes=100", &template, "--json"], flags].concat());
    planned(&[]).assert_fails(1, "Add --parameter writes=VALUE");
    assert_near(&planned(&["--parameter=writes=120"]).json()["figures"]["today"], BILL_OF_100);

    // The reads are asked for only once the stage is known. 100 more RCU cost $9.49.
    let live = planned(&["--parameter=live_reads=101", "--parameter=writes=120", "--parameter=stage=prod"]);
    assert_near(&live.json()["figures"]["today"], BILL_OF_100 + 9.49);
    planned(&["--parameter=writes=120", "--parameter=stgae=prod"])
        .assert_tells("--parameter stgae is not used");
}

#[test]
fn the_report_has_the_break_even_hit_rate_and_the_years_ahead() {
    // Both are worked out in `cache.rs` and `growth.rs`.
    run(&["plan", "#reads=20000&size=4KB&dax-hits=90"])
        .assert_prints("DAX would save $280")
        .assert_prints("from a hit rate of 82%");
    run(&["plan", "#writes=1000&traffic-growth=12"])
        .assert_prints("After 31 months, it needs more than the default quota");
}

const STAGED: &str = r#"
Parameters:
  Stage: {Type: String, Default: dev}
  Writes: {Type: Number, Default: 120}
Resources:
  Orders:
    Type: AWS::DynamoDB::Table
    Properties:
      TableName: !Sub orders-${Stage}
      AttributeDefinitions: [{AttributeName: id, AttributeType: S}]
      KeySchema: [{AttributeName: id, KeyType: HASH}]
      ProvisionedThroughput: {ReadCapacityUnits: 1, WriteCapacityUnits: !Ref Writes}
      PointInTimeRecoverySpecification: {PointInTimeRecoveryEnabled: true}
"#;
const LIVE: &str = "#table=orders-prod&reads=1&writes=100";

#[test]
fn a_slip_with_a_template_does_not_pass_for_a_bill() {
    let template = file("stack.yaml", STAGED);
    run(&["plan", LIVE, &template])
        .assert_fails(1, "would name another table")
        .assert_tells("--parameter Stage=VALUE");
    run(&["plan", LIVE, &template, "--parameter=stage=prod"]).assert_fails(1, "spells it Stage");
    run(&["plan", "#writes=1", &template, "--table=audit"])
        .assert_fails(1, "The only table in the files is orders-dev");
    run(&["plan", &template, "--budget=100"]).assert_fails(1, "no traffic");
    run(&["export", &template]).assert_fails(1, "no traffic");
}

#[test]
fn a_review_says_what_the_template_itself_costs_and_whether_it_throttles() {
    let before = file("before.yaml", STAGED);
    let after = file("after.yaml", STAGED.replace("120", "1120"));
    let staged = |arguments: &[&str]| run(&[arguments, &["--parameter=Stage=prod"]].concat());
    // 1,000 more WCU.
    staged(&["plan", LIVE, &after, "--against", LIVE, "--against", &before, "--budget=100"])
        .assert_prints("this costs $474.50 a month more than before. The recommended setup costs the same")
        .assert_prints("the table costs $531.53 a month, which is over the budget");
    staged(&["plan", LIVE, &before, "--against", &before])
        .assert_prints("The earlier scenario has no traffic");
    staged(&["plan", LIVE, &after, "--set=reads=50"]).assert_prints("The table throttles as it is");
    staged(&["export", LIVE, &after]).assert_tells("Today's settings are those of a template");
}

#[test]
fn a_template_of_another_table_changes_nothing() {
    let template = file("stack.yaml", STAGED);
    let described = ["plan", "tests/native/import/table.json", "--json"];
    let alone = run(&described).json();
    let name =
        alone["settings"].as_str().unwrap().split('&').find_map(|pair| pair.strip_prefix("table=")).unwrap();
    let both = run(&[&described[..], &[&template, "--parameter=Stage=dev", "--table", name]].concat()).json();
    assert_eq!(both["settings"], alone["settings"]);
}

#[test]
fn a_region_that_is_a_variable_is_asked_for() {
    let template = file(
        "main.tf",
        format!("variable \"region\" {{}}\nprovider \"aws\" {{ region = var.region }}\n{TEMPLATE}"),
    );
    let values = file("prod.tfvars", "writes=120");
    run(&["plan", &template, &values]).assert_fails(1, "--parameter region=VALUE");
    run(&["plan", &template, &values, "--parameter=region=sa-east-1"]).assert_prints("sa-east-1");
}

#[test]
fn an_index_of_keys_alone_is_not_priced_as_whole_items() {
    let planned =
        run(&["plan", "#writes=100&size=4KB", "tests/native/import/template/stack.yaml", "--json"]).json();
    assert!(planned["settings"].as_str().unwrap().contains("gsi1-entry=100B"), "{planned}");
}
