//! A setup as a script for the AWS CLI. UpdateTable refuses a capacity that would not change, and
//! any call while another is under way, so each step looks first and then waits. It can run twice.

use super::Part;
use super::node::{Map, Node, indented, map};
use super::settings::{Resource, Settings, Target, bounds};
use crate::calc::quantity::Direction;

const HELPERS: &str = include_str!("helpers.sh");
const REMOVE_SCALING: &str = include_str!("remove_scaling.sh");

pub fn script(settings: &Settings) -> Part {
    let (name, region) = (settings.name, settings.regions[0]);
    let mut steps = vec![format!("table={name}\nregion={region}\n{HELPERS}")];
    match settings.schema {
        Some(_) => create(settings, &mut steps),
        None => change(settings, &mut steps),
    }
    // Its own shell, so that pasting works in zsh too, and an error does not close the terminal.
    let text = format!(
        "bash <<'SCRIPT'\nset -euo pipefail\n{}\necho \"$table is ready.\"\nSCRIPT\n",
        steps.join("\n")
    );
    Part { title: "Paste into a terminal", file: Some("capacity.sh"), text }
}

fn create(settings: &Settings, steps: &mut Vec<String>) {
    let mut table = settings.table();
    if settings.is_global() {
        let stream = map().raw("StreamEnabled", "true").text("StreamViewType", "NEW_AND_OLD_IMAGES");
        table = table.map("StreamSpecification", stream);
    }
    steps.push(format!(
        "# This fails, and changes nothing, if the table exists.\n\
         aws dynamodb create-table --cli-input-json '{}' >/dev/null\n\
         aws dynamodb wait table-exists --table-name=\"$table\"\n",
        Node::Map(table).json()
    ));
    // Replicas can join a provisioned table only once it has auto scaling.
    steps.extend(settings.targets.iter().map(scale));
    if settings.is_global() {
        let replicas = &settings.regions[1..];
        let add = |region| format!("update --replica-updates 'Create={{RegionName={region}}}'\n");
        steps.push("settle\n".to_owned() + &replicas.iter().map(add).collect::<String>());
        let mut each = "settle\nupdate --deletion-protection-enabled\n".to_owned();
        if !settings.is_on_demand() {
            each = each + "\n" + &replace_scaling(settings);
        }
        steps.push(in_each(replicas, &each));
    }
}

fn change(settings: &Settings, steps: &mut Vec<String>) {
    let gsis = settings.resources.iter().filter_map(|resource| resource.gsi);
    let names = gsis.map(|gsi| format!("\"{}\"", gsi.name)).collect::<Vec<_>>().join(", ");
    steps.push(format!(
        "if ! holds 'sort(GlobalSecondaryIndexes[].IndexName || `[]`) == sort(`[{names}]`)'; then\n  \
           echo \"Nothing was changed: the GSIs of $table are not the scenario's. \
                  Import its description and export again.\" >&2\n  \
           exit 1\n\
         fi\n\
         settle\n"
    ));
    let mut scaling = replace_scaling(settings);
    if settings.is_global() {
        scaling = in_each(&settings.regions, &format!("settle\n{scaling}"));
    }
    if settings.is_on_demand() {
        steps.push(format!(
            "# A table can switch to on-demand four times in 24 hours.\n\
             holds '{ON_DEMAND}' || update --billing-mode PAY_PER_REQUEST\n"
        ));
        steps.push(scaling);
        steps.extend(settings.resources.iter().map(|resource| on_demand_limits(settings, resource)));
    } else if settings.targets.is_empty() {
        steps.push(provision(settings));
        steps.push(scaling);
        steps.push("settle\n".to_owned() + &settings.resources.iter().map(fix).collect::<String>());
    } else {
        steps.push(provision(settings));
        steps.push(scaling + "settle\n");
    }
    let class = settings.class;
    steps.push(format!(
        "# The table class that was priced. It can change twice in 30 days.\n\
         holds '(TableClassSummary.TableClass || `\"STANDARD\"`) == `\"{class}\"`' || update --table-class {class}\n"
    ));
}

/// A table that was always provisioned may have no summary at all.
const ON_DEMAND: &str = "BillingModeSummary.BillingMode == `\"PAY_PER_REQUEST\"`";

fn provision(settings: &Settings) -> String {
    let capacity = |resource: &Resource| option(resource, "ProvisionedThroughput", resource.provisioned());
    let mut arguments = capacity(&settings.resources[0]);
    for (position, gsi) in settings.resources[1..].iter().enumerate() {
        let gsi = capacity(gsi);
        arguments =
            arguments + " \\\n    " + if position == 0 { &gsi } else { gsi.trim_start_matches(GSI_OPTION) };
    }
    format!(
        "# Leaving on-demand needs a capacity for the table and every GSI in one call.\n\
         if holds '{ON_DEMAND}'; then\n  update --billing-mode PROVISIONED {arguments}\nfi\n"
    )
}

fn fix(resource: &Resource) -> String {
    let units = resource.capacity.unwrap_or_default();
    format!(
        "holds '{}ProvisionedThroughput | [ReadCapacityUnits, WriteCapacityUnits] == `[{}, {}]`' ||\n  update {}\n",
        path(resource),
        units.read,
        units.write,
        option(resource, "ProvisionedThroughput", resource.provisioned())
    )
}

fn on_demand_limits(settings: &Settings, resource: &Resource) -> String {
    let path = path(resource);
    let [read, write] =
        [settings.max.read, settings.max.write].map(|max| max.map_or("-1".to_owned(), |max| max.to_string()));
    let max = map().raw("MaxReadRequestUnits", &read).raw("MaxWriteRequestUnits", &write);
    let mut text = format!(
        "# The maximum throughput. -1 is no maximum.\n\
         holds '({path}OnDemandThroughput || `{{}}`) |\n  \
           [MaxReadRequestUnits || `-1`, MaxWriteRequestUnits || `-1`] == `[{read}, {write}]`' ||\n  \
           update {}\n",
        option(resource, "OnDemandThroughput", max)
    );
    if settings.warm.read.or(settings.warm.write).is_some() {
        text += "# Warm throughput only rises, and raising it is charged.\n";
        let mut warm = map();
        for direction in Direction::BOTH {
            let Some(units) = settings.warm[direction] else { continue };
            let (key, variable) =
                direction.pick(("ReadUnitsPerSecond", "reads"), ("WriteUnitsPerSecond", "writes"));
            text += &format!("{variable}=$(get 'max([{path}WarmThroughput.{key} || `0`, `{units}`])')\n");
            warm = warm.raw(key, &format!("${variable}"));
        }
        text += &format!("update {}\n", option(resource, "WarmThroughput", warm));
    }
    text
}

/// Where a resource is in a table's description, in JMESPath.
fn path(resource: &Resource) -> String {
    resource.gsi.map_or(String::new(), |gsi| {
        format!("(GlobalSecondaryIndexes[?IndexName == `\"{}\"`] | [0]).", gsi.name)
    })
}

const GSI_OPTION: &str = "--global-secondary-index-updates ";

/// The option of update-table that sets one `…Throughput` of a resource.
fn option(resource: &Resource, key: &'static str, value: Map) -> String {
    match resource.gsi {
        Some(gsi) => {
            let update = map().map("Update", map().text("IndexName", &gsi.name).map(key, value));
            format!("{GSI_OPTION}\"{}\"", update.shorthand())
        }
        None => {
            let kind = key.trim_end_matches("Throughput").replace("OnD", "on-d").to_ascii_lowercase();
            format!("--{kind}-throughput \"{}\"", value.shorthand())
        }
    }
}

fn replace_scaling(settings: &Settings) -> String {
    settings.targets.iter().fold(REMOVE_SCALING.to_owned(), |text, target| text + "\n" + &scale(target))
}

fn scale(target: &Target) -> String {
    let mut text = format!(
        "target=(--resource-id {} --scalable-dimension {})\n\
         scaling register-scalable-target \"${{target[@]}}\" --min-capacity {} --max-capacity {}\n\
         scaling put-scaling-policy \"${{target[@]}}\" --policy-name {} --policy-type TargetTrackingScaling \\\n  \
           --target-tracking-scaling-policy-configuration \\\n  '{}'\n",
        target.id,
        target.dimension(),
        target.policy.min,
        target.policy.max,
        target.policy_name(),
        target.tracking().shorthand()
    );
    for (name, cron, action) in target.actions() {
        text += &format!(
            "scaling put-scheduled-action \"${{target[@]}}\" --scheduled-action-name {name} \\\n  \
               --schedule '{cron}' --timezone UTC --scalable-target-action {}\n",
            bounds(action.min, action.max).shorthand()
        );
    }
    text
}

/// In a subshell, so that later steps are in the table's own Region again.
fn in_each(regions: &[&str], steps: &str) -> String {
    format!("(for region in {}; do\n{}done)\n", regions.join(" "), indented(steps))
}
