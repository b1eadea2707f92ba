//! A setup as Terraform or OpenTofu, for version 6.29 or later of the AWS provider.

use super::node::{Map, map};
use super::schema::{Schema, projection};
use super::settings::{Resource, Settings, Target, both};
use super::{ExportError, Part};
use crate::calc::index::Index;

const PROVIDER: &str = "# For version 6.29 or later of the AWS provider.\n";

pub fn parts(settings: &Settings) -> Result<Vec<Part>, ExportError> {
    let table = format!("table_{}", settings.stem().to_ascii_lowercase());
    let Some(schema) = &settings.schema else {
        let mut text = format!(
            "{PROVIDER}# Merge into your aws_dynamodb_table, matching any index by its name.\n\
             # Keep its name and keys, and delete the throughput settings that are not here.\n"
        );
        text += match settings.targets.is_empty() {
            true => {
                "# Delete any aws_appautoscaling resources that it has, and any ignore_changes on its capacity.\n"
            }
            false => {
                "# If it is on-demand now, apply once without ignore_changes, which would hide the new capacity.\n"
            }
        };
        let mut parts =
            vec![Part { title: "Merge into your table", file: None, text: text + &capacity(settings).hcl() }];
        if !settings.targets.is_empty() {
            let text = format!(
                "{PROVIDER}# Apply once the table is provisioned, in place of any auto scaling that it has.\n{}",
                scaling(settings, &table, &map())
            );
            parts.push(Part { title: "Add the auto scaling", file: Some("scaling.tf"), text });
        }
        return Ok(parts);
    };
    if settings.is_global() && !settings.is_on_demand() {
        return Err(ExportError::GlobalProvisioned);
    }
    let body = definition(settings, schema).and(capacity(settings));
    let depends_on = map().raw("depends_on", &format!("[aws_dynamodb_table.{table}]"));
    let text = PROVIDER.to_owned()
        + &resource("aws_dynamodb_table", &table, body)
        + &scaling(settings, &table, &depends_on);
    Ok(vec![Part { title: "Add to your configuration", file: Some("table.tf"), text }])
}

fn resource(kind: &str, name: &str, body: Map) -> String {
    body.block(&format!("\nresource \"{kind}\" \"{name}\""))
}

/// What only a new table may be given: changing most of it replaces the table.
fn definition(settings: &Settings, schema: &Schema) -> Map {
    let sort_key =
        |index| schema.keys(index).1.first().map_or(map(), |key| map().text("range_key", &key.name));
    let lsis =
        schema.lsis().map(|lsi| map().text("name", &lsi.name).and(sort_key(Some(lsi))).and(projected(lsi)));
    let protected = map().raw("deletion_protection_enabled", "true");
    let replicas =
        settings.regions[1..].iter().map(|region| map().text("region_name", region).and(protected.clone()));
    let table = map()
        .text("region", settings.regions[0])
        .text("name", settings.name)
        .text("hash_key", &schema.keys(None).0[0].name)
        .and(sort_key(None))
        .maps("attribute", schema.definitions("name", "type"))
        .maps("local_secondary_index", lsis.collect())
        .maps("replica", replicas.collect())
        .and(protected);
    match settings.is_global() {
        true => table.raw("stream_enabled", "true").text("stream_view_type", "NEW_AND_OLD_IMAGES"),
        false => table,
    }
}

fn projected(index: &Index) -> Map {
    let (kind, names) = projection(index);
    map().text("projection_type", kind).texts("non_key_attributes", names)
}

fn capacity(settings: &Settings) -> Map {
    let throughput = |resource: &Resource| {
        both("read_capacity", "write_capacity", resource.units())
            .map(
                "on_demand_throughput",
                both("max_read_request_units", "max_write_request_units", settings.max),
            )
            .map("warm_throughput", both("read_units_per_second", "write_units_per_second", settings.warm))
    };
    let gsis = settings.resources.iter().filter_map(|resource| {
        let gsi = resource.gsi?;
        let keys = settings.schema.as_ref().map_or(map(), |schema| {
            projected(gsi).maps("key_schema", schema.key_schema(Some(gsi), "attribute_name", "key_type"))
        });
        Some(map().text("name", &gsi.name).and(keys).and(throughput(resource)))
    });
    // Some versions of the provider replace a table whose warm throughput is above the configured one.
    let mut lifecycle = map().raw("prevent_destroy", "true");
    if !settings.targets.is_empty() {
        // Otherwise each apply undoes auto scaling. A GSI's capacity cannot be ignored by itself.
        let gsis = if settings.resources.len() > 1 { ", global_secondary_index" } else { "" };
        lifecycle = lifecycle.raw("ignore_changes", &format!("[read_capacity, write_capacity{gsis}]"));
    }
    map()
        .text("billing_mode", settings.billing_mode())
        .text("table_class", settings.class)
        .and(throughput(&settings.resources[0]))
        .maps("global_secondary_index", gsis.collect())
        .map("lifecycle", lifecycle)
}

fn scaling(settings: &Settings, table: &str, depends_on: &Map) -> String {
    let mut text = String::new();
    if settings.targets.iter().any(|target| !target.policy.schedule.is_empty()) {
        text +=
            "\n# A bound that a schedule moves is in ignore_changes. To change it, change the schedule.\n";
    }
    for region in &settings.regions {
        let place = if settings.is_global() { format!("_{region}") } else { String::new() };
        for target in &settings.targets {
            let name = format!("{table}_{}{place}", target.label().to_ascii_lowercase());
            text += &scale(target, &name, region, depends_on.clone());
        }
    }
    text
}

fn scale(target: &Target, name: &str, region: &str, depends_on: Map) -> String {
    let bounds = |min, max| map().optional("min_capacity", min).optional("max_capacity", max);
    let place = map().text("region", region).text("service_namespace", "dynamodb");
    let dimension = map().text("scalable_dimension", &target.dimension());
    let mut scalable = (place.clone().text("resource_id", &target.id).and(dimension.clone()))
        .and(bounds(Some(target.policy.min), Some(target.policy.max)))
        .and(depends_on);
    // The schedule moves these bounds, and an apply must not move them back in the middle of a peak.
    let moved = ["min_capacity", "max_capacity"].into_iter().zip([
        target.policy.schedule.iter().any(|action| action.min.is_some()),
        target.policy.schedule.iter().any(|action| action.max.is_some()),
    ]);
    let moved: Vec<_> = moved.filter_map(|(bound, moves)| moves.then_some(bound)).collect();
    if !moved.is_empty() {
        scalable = scalable.map("lifecycle", map().raw("ignore_changes", &format!("[{}]", moved.join(", "))));
    }
    let owner =
        place.raw("resource_id", &format!("aws_appautoscaling_target.{name}.resource_id")).and(dimension);
    let tracking = map()
        .number("target_value", target.policy.target)
        .number("scale_in_cooldown", target.policy.scale_in_cooldown)
        .number("scale_out_cooldown", target.policy.scale_out_cooldown)
        .map("predefined_metric_specification", map().text("predefined_metric_type", &target.metric()));
    let policy =
        (owner.clone().text("name", &target.policy_name()).text("policy_type", "TargetTrackingScaling"))
            .map("target_tracking_scaling_policy_configuration", tracking);
    let mut text = resource("aws_appautoscaling_target", name, scalable)
        + &resource("aws_appautoscaling_policy", name, policy);
    for ((action_name, cron, action), number) in target.actions().into_iter().zip(1..) {
        let body = (owner.clone().text("name", &action_name).text("schedule", &cron).text("timezone", "UTC"))
            .map("scalable_target_action", bounds(action.min, action.max));
        text += &resource("aws_appautoscaling_scheduled_action", &format!("{name}_{number}"), body);
    }
    text
}
