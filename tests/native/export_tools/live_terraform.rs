//! Terraform, merged into the configuration of a table that is in use as its comments say, and applied by OpenTofu.

use dynamodb_capacity::calc::Mode;
use dynamodb_capacity::export::{Export, Format, Subject};

use super::live::*;
use super::stand_in::StandIn;
use super::templates::with_provider;
use super::workspace::Workspace;
use crate::export_safety::exported;

const APPLY: &str = "tofu apply -auto-approve -no-color";
const GSI: &str = "global_secondary_index {\n";
const OWN_MAXIMUM: &str = "on_demand_throughput {\nmax_read_request_units = 300\n}\n";

/// The user's resource with the export's settings in it. `kept` is what their GSI has that the export leaves alone.
fn merged(settings: &str, kept: &str) -> String {
    let own_gsi = format!("{GSI}hash_key = \"day\"\nprojection_type = \"ALL\"\n{kept}");
    let settings = match settings.contains(GSI) {
        true => settings.replace(GSI, &own_gsi),
        false => format!("{settings}{own_gsi}name = \"by-date\"\n}}\n"),
    };
    let attribute = |name: &str| format!("attribute {{\nname = \"{name}\"\ntype = \"S\"\n}}\n");
    format!(
        "resource \"aws_dynamodb_table\" \"mine\" {{\nregion = \"eu-west-1\"\nname = \"Orders\"\nhash_key = \"pk\"\n{}{}{settings}}}\n",
        attribute("pk"),
        attribute("day")
    )
}

pub fn start(name: &str) -> (StandIn, Workspace) {
    let aws = StandIn::start(on_demand_table());
    let tools = with_provider(Workspace::at(name, aws.port));
    tools.write("table.tf", &merged("billing_mode = \"PAY_PER_REQUEST\"\n", OWN_MAXIMUM));
    tools.write("scaling.tf", "");
    tools.run("tofu import -no-color aws_dynamodb_table.mine Orders@eu-west-1");
    (aws, tools)
}

/// The table first, with its earlier auto scaling still there. Then the rest.
pub fn apply(tools: &Workspace, export: &Export, kept: &str) {
    let part =
        |file: &str| export.parts.iter().find(|part| part.file == Some(file)).map_or("", |part| &part.text);
    tools.write("table.tf", &merged(&export.parts[0].text, kept));
    tools.run(APPLY);
    if std::fs::read_to_string(tools.folder.join("scaling.tf")).unwrap() != part("scaling.tf") {
        tools.write("scaling.tf", part("scaling.tf"));
        tools.run(APPLY);
    }
    tools.run(part("warm.sh"));
}

#[test]
#[ignore = "needs the tools of ./dev test exports"]
fn terraform_between_any_two_modes_changes_what_it_lists() {
    let (aws, tools) = start("terraform-walk");
    for number in 0..WALK.len() {
        let (before, export) = (aws.account().clone(), step(number, Format::Terraform));
        if number == 7 {
            aws.account().refuses = Some(before.changes.len());
            tools.write("table.tf", &merged(&export.parts[0].text, ""));
            assert!(!tools.attempt(APPLY).status.success());
            assert_eq!(
                (aws.account().targets.len(), before.policies.len()),
                (4, 4),
                "a refusal leaves the scaling"
            );
            assert_eq!(aws.account().policies, before.policies);
        }
        apply(&tools, &export, if number == 0 { OWN_MAXIMUM } else { "" });
        assert_only_listed_changes(&before, &aws.account(), &export);
        assert_step_arrived(number, &aws.account());
    }
}

#[test]
#[ignore = "needs the tools of ./dev test exports"]
fn terraform_removes_a_maximum_and_never_lowers_warm_throughput() {
    let (aws, tools) = start("terraform-limits");
    let export = |settings: &str| {
        exported(&format!("{ORDERS}&{settings}"), Mode::OnDemand, Format::Terraform).unwrap()
    };
    let [reads, writes, gsi_reads, _] = lanes()[..] else { unreachable!() };
    apply(&tools, &export("read-on-demand-max=900&write-on-demand-max=800"), OWN_MAXIMUM);
    let removal = "read-current-on-demand-max=900&write-current-on-demand-max=800&write-on-demand-max=800\
                   &gsi1-read-current-on-demand-max=300";
    apply(&tools, &export(removal), "");
    let maximums = [reads, writes, gsi_reads]
        .map(|lane| setting(&aws.account(), Subject::OnDemandMaximum(lane)).as_u64());
    assert_eq!(maximums, [None, Some(800), None]);

    aws.account().table["WarmThroughput"]["WriteUnitsPerSecond"] = 17_194.into();
    aws.account().changes.clear();
    tools.write("table.tf", &merged(&export("write-warm=8000").parts[0].text, ""));
    assert!(String::from_utf8_lossy(&tools.attempt(APPLY).stderr).contains("prevent_destroy"));
    assert_eq!(aws.account().changes, []);
}

#[test]
#[ignore = "needs the tools of ./dev test exports"]
fn terraform_leaves_the_capacity_that_auto_scaling_has_reached() {
    let (aws, tools) = start("terraform-scaled");
    *aws.account() = scaled_table();
    aws.account().policies.clear();
    let link = format!(
        "{ORDERS}&reads=100&writes=100&current=provisioned&read-current=60&write-current=120&write-max=900"
    );
    apply(&tools, &exported(&link, Mode::AutoScaling, Format::Terraform).unwrap(), "");
    assert!(aws.account().changes.iter().all(|(operation, _)| operation != "UpdateTable"));
    assert_eq!(setting(&aws.account(), Subject::Capacity(lanes()[1])), 500);
}
