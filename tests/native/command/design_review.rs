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
