use super::*;

const ORDERS: &str = "table=Orders&writes=200";

#[test]
fn the_advice_is_code_on_standard_output_and_its_cautions_are_apart() {
    run(&["export", ORDERS, "--format=terraform"])
        .assert_prints("write_capacity = 240")
        .assert_tells("Writes: capacity becomes 240 WCU")
        .assert_tells("The scenario has no reads");
    run(&["export", ORDERS, "--format=cloudformation"]).assert_prints("WriteCapacityUnits: 240");
    let script = run(&["export", ORDERS]);
    script.assert_prints("capacity=(- 1 240)");
    assert_eq!(run(&["export", ORDERS, "--dry-run"]).out, format!("DRY_RUN=1 {}", script.out));
}

#[test]
fn another_option_is_exported_only_if_the_table_has_it() {
    run(&["export", ORDERS, "--option=on-demand", "--format=terraform"]).assert_prints("PAY_PER_REQUEST");
    run(&["export", ORDERS, "--option=auto-scaling", "--format=terraform"])
        .assert_prints("# ---- Merge into your table")
        .assert_prints("# ---- Add the auto scaling");
    run(&["export", ORDERS, "--option=pre-warmed"]).assert_fails(1, "Use --option=on-demand|provisioned|");
}

#[test]
fn what_the_code_lacks_names_the_setting_that_gives_it() {
    run(&["export", ORDERS, "--whole-table"]).assert_fails(1, "--set partition-key=id:S");
    run(&["export", ORDERS, "--whole-table", "--set", "partition-key=id:S"]).assert_prints("create-table");
    let sale = "writes=100&peak-writes=9000&shape=sale";
    run(&["export", sale]).assert_fails(1, "--set sale-date=");
    run(&["export", sale, "--set", "sale-date=2020-01-01"]).assert_tells("This sale is already over");
}
