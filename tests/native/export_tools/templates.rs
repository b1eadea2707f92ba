use dynamodb_capacity::calc::{Mode, TableClass};
use dynamodb_capacity::export::{Format, Part, Scope};
use serde_json::json;

use super::assert_awkward_keys;
use super::workspace::Workspace;
use crate::export_code::{SCHEDULE, auto_scaling, awkward, export, fixed, global, on_demand, plain};
use crate::export_safety::{exported, scaled_today};

/// Each part of every mode and scope, with its table's name: a different one each time.
fn every_part(format: Format) -> Vec<(String, Part)> {
    let mut long = awkward();
    long.table.name = "x".repeat(252);
    long.table.class = TableClass::InfrequentAccess;
    let mut parts = Vec::new();
    for table in [plain(), awkward(), long, global(plain()), global(awkward())] {
        for setup in
            [on_demand(&table), fixed(&table), auto_scaling(&table, &[]), auto_scaling(&table, &SCHEDULE)]
        {
            for scope in [Scope::Capacity, Scope::WholeTable] {
                let mut table = table.clone();
                table.table.name = format!("{}{}", parts.len(), table.table.name);
                let exported = export(&table, &setup, format, scope);
                assert!(exported.is_ok() || table.table.is_global());
                // Settings for a GSI are not valid until they are merged with its keys.
                let whole = |part: &Part| {
                    part.file.map_or(table.table.indexes.is_empty(), |file| !file.ends_with(".sh"))
                };
                let exported = exported.into_iter().flatten().filter(whole);
                parts.extend(exported.map(|part| (table.table.name.clone(), part)));
            }
        }
    }
    // A policy without its target, and a target without its policy.
    let edited = scaled_today()
        .replace("&write-target=70", "&write-target=60")
        .replace("&read-max=900", "&read-max=950");
    let partial = exported(&format!("table=Edited&{edited}"), Mode::AutoScaling, format).unwrap();
    parts.extend(
        partial.parts.into_iter().filter(|part| part.file.is_some()).map(|part| ("Edited".to_owned(), part)),
    );
    assert!(parts.len() > 30);
    parts
}

fn indented(text: &str, spaces: usize) -> String {
    text.lines().map(|line| format!("{:spaces$}{line}\n", "")).collect()
}

#[test]
#[ignore = "needs the tools of ./dev test exports"]
fn cloudformation_passes_cfn_lint_and_keeps_names() {
    let tools = Workspace::new("cloudformation");
    for (number, (_, part)) in every_part(Format::CloudFormation).into_iter().enumerate() {
        let kind = if part.text.contains("Replicas:") { "GlobalTable" } else { "Table" };
        let merged = format!(
            "Resources:\n  Mine:\n    Type: AWS::DynamoDB::{kind}\n    Properties:\n      \
               KeySchema: [{{AttributeName: pk, KeyType: HASH}}]\n      \
               AttributeDefinitions: [{{AttributeName: pk, AttributeType: S}}]\n      \
               StreamSpecification: {{StreamViewType: NEW_AND_OLD_IMAGES}}\n{}",
            indented(&part.text, 6)
        );
        // E1029 takes any `${…}` for a forgotten !Sub, but one of the attributes really has that name.
        let awkward = part.text.contains("${");
        let name = format!("{}/{number}.yaml", if awkward { "awkward" } else { "plain" });
        tools.write(&name, if part.file.is_some() { &part.text } else { &merged });
    }
    tools.run("cfn-lint --regions eu-west-1 --template plain/*.yaml");
    tools.run("cfn-lint --regions eu-west-1 --ignore-checks E1029 --template awkward/*.yaml");

    let setup = auto_scaling(&awkward(), &SCHEDULE);
    tools.write(
        "table.yaml",
        &export(&awkward(), &setup, Format::CloudFormation, Scope::WholeTable).unwrap()[0].text,
    );
    let template = tools.json(
        "python -c 'import json; from cfnlint.decode import cfn_yaml; print(json.dumps(cfn_yaml.load(\"table.yaml\")))'",
    );
    assert_awkward_keys(&template["Resources"]["Table15"]["Properties"]);
    assert_eq!(template["Resources"]["Table15"]["UpdateReplacePolicy"], "Retain");
    // The table, and a target and a policy for the reads and the writes of it and two GSIs.
    assert_eq!(template["Resources"].as_object().unwrap().len(), 1 + 2 * 2 * 3);
}

pub fn with_provider(tools: Workspace) -> Workspace {
    let (source, option) = match std::env::var("TOFU_PLUGINS") {
        Ok(_) => ("registry.terraform.io/hashicorp/aws", "-plugin-dir=\"$TOFU_PLUGINS\""),
        Err(_) => ("hashicorp/aws", ""),
    };
    let provider = format!(
        "terraform {{\n  required_providers {{\n    aws = {{ source = \"{source}\", version = \"~> 6.29\" }}\n  }}\n}}\n\
         provider \"aws\" {{\n  skip_metadata_api_check     = true\n  skip_credentials_validation = true\n  \
         skip_requesting_account_id  = true\n  max_retries                 = 3\n}}\n"
    );
    tools.write("provider.tf", &provider);
    tools.run(&format!("tofu init -no-color {option}"));
    tools
}

#[test]
#[ignore = "needs the tools of ./dev test exports"]
fn terraform_is_formatted_and_valid_for_the_aws_provider() {
    let tools = with_provider(Workspace::new("validate"));
    for (number, (name, part)) in every_part(Format::Terraform).into_iter().enumerate() {
        let merged = format!(
            "resource \"aws_dynamodb_table\" \"mine_{number}\" {{\n  name     = \"{name}\"\n  hash_key = \"pk\"\n\n{}}}\n",
            indented(&part.text, 2)
        );
        tools.write(&format!("{number}.tf"), if part.file.is_some() { &part.text } else { &merged });
    }
    tools.run("tofu fmt -check -diff -no-color");
    assert_eq!(tools.json("tofu validate -json || true")["diagnostics"], json!([]));
}

#[test]
#[ignore = "needs the tools of ./dev test exports"]
fn terraform_creates_the_table_and_will_not_destroy_it() {
    let tools = with_provider(Workspace::new("apply"));
    let setup = auto_scaling(&awkward(), &SCHEDULE);
    tools.write(
        "table.tf",
        &export(&awkward(), &setup, Format::Terraform, Scope::WholeTable).unwrap()[0].text,
    );
    // moto lacks a call that the provider makes for a scalable target, so the scaling is only planned.
    tools.run("tofu apply -auto-approve -no-color -target aws_dynamodb_table.table_15");
    assert_awkward_keys(&tools.table("-1.5"));
    let plan = tools.json("tofu plan -out plan >/dev/null; tofu show -json plan");
    let changes = plan["resource_changes"].as_array().unwrap();
    let change =
        |address: &str| &changes.iter().find(|change| change["address"] == address).unwrap()["change"];
    assert_eq!(changes.len(), 1 + 2 * 2 * 3 + SCHEDULE.len());
    assert_eq!(change("aws_dynamodb_table.table_15")["actions"], json!(["no-op"]));
    let target = &change("aws_appautoscaling_target.table_15_gsi2write")["after"];
    assert_eq!(
        json!([target["region"], target["resource_id"], target["min_capacity"], target["max_capacity"]]),
        json!(["eu-west-1", "table/-1.5/index/by_date", 15, 2000])
    );
    let policy = &change("aws_appautoscaling_policy.table_15_gsi2write")["after"];
    let tracking = &policy["target_tracking_scaling_policy_configuration"][0];
    assert_eq!(
        json!([tracking["target_value"], tracking["scale_in_cooldown"], tracking["scale_out_cooldown"]]),
        json!([50, 600, 30])
    );
    let action = &change("aws_appautoscaling_scheduled_action.table_15_write_1")["after"];
    assert_eq!(action["schedule"], "cron(45 8 ? * MON-FRI *)");
    assert_eq!(action["scalable_target_action"], json!([{"min_capacity": "800", "max_capacity": "3000"}]));
    let destroy = tools.attempt("tofu plan -destroy -no-color");
    assert!(String::from_utf8_lossy(&destroy.stderr).contains("prevent_destroy"));
}
