//! A sale's one-off actions, put on a table by each tool.

use dynamodb_capacity::calc::Mode;
use dynamodb_capacity::export::{Export, Format, Subject};
use serde_json::json;

use super::live::*;
use super::live_terraform;
use super::stand_in::{Account, StandIn};
use super::workspace::Workspace;
use crate::export_safety::exported;
use crate::one_offs::SALE;

/// The script reads the clock, so this must stay in the future.
const FAR_OFF: &str = "2099-12-31";

fn sale(date: &str, format: Format) -> Export {
    exported(&format!("{ORDERS}&{SALE}&sale-date={date}"), Mode::AutoScaling, format).unwrap()
}

/// The table has its usual bounds, and the 500 WCU that put 350 writes at 70%. The sale's minimum waits.
fn assert_awaits_the_sale(account: &Account) {
    let writes = lanes()[1];
    assert_eq!(setting(account, Subject::Capacity(writes)), 500);
    assert_eq!(setting(account, Subject::Scaling(writes))[0], json!([[100, 20_000]]));
    assert_eq!(
        setting(account, Subject::Schedule(writes)),
        json!([
            ["at(2099-12-31T11:50:00)", "UTC", {"MinCapacity": 10_000}],
            ["at(2100-01-01T00:30:00)", "UTC", {"MinCapacity": 100}]
        ])
    );
}

#[test]
#[ignore = "needs the tools of ./dev test exports"]
fn a_script_schedules_a_sale_unless_it_is_past() {
    let aws = StandIn::start(on_demand_table());
    let shell = Workspace::at("sale-script", aws.port);
    let late = shell.attempt(&sale("2020-11-27", Format::Cli).parts[0].text);
    assert!(String::from_utf8_lossy(&late.stderr).contains("2020-11-27T11:50:00 UTC is in the past"));
    assert_eq!(aws.account().changes, []);

    let before = aws.account().clone();
    let export = sale(FAR_OFF, Format::Cli);
    let script = &export.parts[0].text;
    for _ in 0..2 {
        shell.run(script);
        assert_only_listed_changes(&before, &aws.account(), &export);
        assert_awaits_the_sale(&aws.account());
    }
    shell.write(
        "capacity.sh",
        script.strip_prefix("bash <<'SCRIPT'\n").unwrap().strip_suffix("SCRIPT\n").unwrap(),
    );
    shell.run("shellcheck --shell bash --severity warning --exclude SC2034,SC2120 capacity.sh");
}

#[test]
#[ignore = "needs the tools of ./dev test exports"]
fn terraform_schedules_a_sale() {
    let (aws, tools) = live_terraform::start("sale-terraform");
    let before = aws.account().clone();
    let export = sale(FAR_OFF, Format::Terraform);
    live_terraform::apply(&tools, &export, "");
    tools.run("tofu fmt -check -diff -no-color scaling.tf");
    assert_only_listed_changes(&before, &aws.account(), &export);
    assert_awaits_the_sale(&aws.account());
}

#[test]
#[ignore = "needs the tools of ./dev test exports"]
fn cloudformation_for_a_sale_passes_cfn_lint() {
    let tools = Workspace::new("sale-cloudformation");
    tools.write("scaling.yaml", &sale(FAR_OFF, Format::CloudFormation).parts[1].text);
    tools.run("cfn-lint --regions eu-west-1 --template scaling.yaml");
}
