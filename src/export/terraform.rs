//! A setup as Terraform or OpenTofu, for version 6.29 or later of the AWS provider.

use super::code::PartKind;
use super::node::{Map, commented, map};
use super::schema::{Schema, projection};
use super::settings::{Maximum, ResourceSettings, Settings, both};
use super::target::Target;
use super::{ExportError, Part, cli};
use crate::calc::{Direction, Index, Pair};

const PROVIDER: &str = "# For version 6.29 or later of the AWS provider.\n";

pub fn parts(settings: &Settings) -> Result<Vec<Part>, ExportError> {
    let table = format!("table_{}", settings.stem().to_ascii_lowercase());
    let mut parts = match &settings.schema {
        Some(schema) => vec![new_table(settings, schema, &table)?],
        None => existing_table(settings, &table),
    };
    let why = commented(
        "Run this after the apply. Never give a GSI a warm_throughput block: once the GSI has grown past it, \
         the provider deletes and rebuilds the GSI, and its plan shows only an update.",
    );
    let warming = cli::after_template(settings, &why, |resource| {
        if resource.gsi.is_some() { cli::raise_warm(resource) } else { String::new() }
    });
    parts.extend(warming.map(|text| Part { kind: PartKind::WarmGsis, file: Some("warm.sh"), text }));
    Ok(parts)
}

fn new_table(settings: &Settings, schema: &Schema, table: &str) -> Result<Part, ExportError> {
    if settings.is_global() && !settings.is_on_demand {
        return Err(ExportError::GlobalProvisioned);
    }
    let body = definition(settings, schema).and(capacity(settings));
    let depends_on = map().raw("depends_on", &format!("[aws_dynamodb_table.{table}]"));
    let text = PROVIDER.to_owned()
        + &settings.deadline_note()
        + &resource("aws_dynamodb_table", table, body)
        + &scaling(settings, table, &depends_on);
    Ok(Part { kind: PartKind::NewConfiguration, file: Some("table.tf"), text })
}

fn existing_table(settings: &Settings, table: &str) -> Vec<Part> {
    let notes: String = merge_notes(settings).iter().map(|note| commented(note)).collect();
    let text = PROVIDER.to_owned() + &notes + &capacity(settings).hcl();
    let mut parts = vec![Part { kind: PartKind::TableSettings, file: None, text }];
    let resources = scaling(settings, table, &map());
    if !resources.is_empty() {
        let notes = commented(
            "Apply once the table is provisioned. Where you have a target or policy already, change only its bounds, \
             target value and cooldowns to these, and keep all else: destroying the old one would remove the new one too.",
        );
        let text = PROVIDER.to_owned() + &notes + &settings.deadline_note() + &resources;
        parts.push(Part { kind: PartKind::AutoScaling, file: Some("scaling.tf"), text });
    }
    parts
}

fn merge_notes(settings: &Settings) -> Vec<String> {
    let outdated =
        if settings.is_on_demand { "read_capacity and write_capacity" } else { "on_demand_throughput" };
    // An ignore_changes would hide a new capacity, but it must stay where the capacity is auto scaling's.
    let ignoring =
        if settings.keeps_capacity() { "" } else { " Delete any ignore_changes on their capacity too." };
    let mut notes = vec![format!(
        "Set these in your aws_dynamodb_table, matching any index by its name. Delete {outdated} from the table and \
         its GSIs, and any warm_throughput from its GSIs.{ignoring} Leave the rest as it is."
    )];
    let mut maximums = settings.resources.iter().flat_map(|resource| [resource.max.read, resource.max.write]);
    if maximums.any(|max| max == Maximum::Removed) {
        notes.push(
            "-1 removes a maximum. Deleting its line does not, so do that only after the apply.".to_owned(),
        );
    }
    if settings.table().warm != Pair::default() {
        notes.push(
            "If the plan stops at prevent_destroy, the table has more warm throughput already: delete that block."
                .to_owned(),
        );
    }
    if settings.targets.is_empty() {
        notes.push(
            "Delete the table's aws_appautoscaling resources only after this apply has succeeded. In the same apply they \
             would go first, and a refusal would leave the table without them."
                .to_owned(),
        );
    }
    notes
}

fn resource(kind: &str, name: &str, body: Map) -> String {
    body.block(&format!("\nresource \"{kind}\" \"{name}\""))
}

/// What only a new table may be given: changing most of it replaces the table.
fn definition(settings: &Settings, schema: &Schema) -> Map {
    let sort_key =
        |index| map().optional_text("range_key", schema.sort_key(index).first().map(|key| &*key.name));
    let lsis =
        schema.lsis().map(|lsi| map().text("name", &lsi.name).and(sort_key(Some(lsi))).and(projected(lsi)));
    let protected = map().raw("deletion_protection_enabled", "true");
    let replicas =
        settings.replicas().iter().map(|region| map().text("region_name", region).and(protected.clone()));
    let table = map()
        .text("region", settings.home())
        .text("name", settings.name)
        .text("hash_key", &schema.partition_key(None)[0].name)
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
    projection(index, "projection_type", "non_key_attributes")
}

fn capacity(settings: &Settings) -> Map {
    let gsis = settings.resources.iter().filter_map(|resource| {
        let gsi = resource.gsi?;
        let keys = settings.schema.as_ref().map_or(map(), |schema| {
            projected(gsi).maps("key_schema", schema.key_schema(Some(gsi), "attribute_name", "key_type"))
        });
        let body = keys.and(throughput(resource));
        (!body.is_empty()).then(|| map().text("name", &gsi.name).and(body))
    });
    let table = settings.table();
    let mut drifting = Vec::new();
    if !settings.targets.is_empty() {
        // A GSI's capacity cannot be ignored by itself.
        drifting.extend(["read_capacity", "write_capacity"]);
        drifting.extend(settings.gsis().next().and(Some("global_secondary_index")));
    }
    // The provider replaces a table whose warm throughput has grown past the configured one.
    drifting.extend((table.warm != Pair::default()).then_some("warm_throughput"));
    let sets_values = !settings.is_new_table() && !settings.keeps_capacity();
    map()
        .text("billing_mode", settings.billing_mode())
        .optional_text("table_class", settings.class_name())
        .and(throughput(table))
        .map("warm_throughput", both("read_units_per_second", "write_units_per_second", table.warm))
        .maps("global_secondary_index", gsis.collect())
        .map("lifecycle", map().raw("prevent_destroy", "true").and(ignored(sets_values, &drifting)))
}

fn throughput(resource: &ResourceSettings) -> Map {
    let maximum = |direction: Direction| {
        let key = direction.pick("max_read_request_units", "max_write_request_units");
        match resource.max[direction] {
            Maximum::Removed => map().raw(key, "-1"),
            other => map().optional(key, other.units()),
        }
    };
    both("read_capacity", "write_capacity", resource.units())
        .map("on_demand_throughput", maximum(Direction::Read).and(maximum(Direction::Write)))
}

/// Keeps later applies from undoing what AWS moves. It has to wait where this apply sets those very values.
fn ignored(must_wait: bool, arguments: &[&str]) -> Map {
    let list = format!("[{}]", arguments.join(", "));
    match must_wait {
        _ if arguments.is_empty() => map(),
        false => map().raw("ignore_changes", &list),
        true => map().comment(&format!("After this apply, add: ignore_changes = {list}")),
    }
}

fn scaling(settings: &Settings, table: &str, depends_on: &Map) -> String {
    let mut text = String::new();
    for region in &settings.regions {
        let place = if settings.is_global() { format!("_{region}") } else { String::new() };
        let follows = settings.followers().contains(region);
        for (settings, target) in settings.targets_in(region) {
            let name = format!("{table}_{}{place}", target.label().to_ascii_lowercase());
            if follows && target.lane.direction == Direction::Read && !settings.is_new_table() {
                text += "\n";
                text +=
                    &commented(&format!("Leave out {name} if these reads have auto scaling of their own."));
            }
            text += &scale(settings, target, &name, region, depends_on.clone());
        }
    }
    text
}

fn scale(settings: &Settings, target: &Target, name: &str, region: &str, depends_on: Map) -> String {
    let bounds = |min, max| map().optional("min_capacity", min).optional("max_capacity", max);
    let place = map().text("region", region).text("service_namespace", "dynamodb");
    let dimension = map().text("scalable_dimension", &target.dimension());
    let mut owner = place.clone().text("resource_id", &target.id).and(dimension.clone());
    let mut text = String::new();
    if target.replaces.bounds {
        let is_existing = !settings.is_new_table();
        let advice = if is_existing { map().comment(&target.advice_on_actions()) } else { map() };
        let scalable = (owner.and(bounds(Some(target.min), Some(target.max))).and(depends_on))
            .map("lifecycle", ignored(is_existing, &scheduled_bounds(target)))
            .and(advice);
        text += &resource("aws_appautoscaling_target", name, scalable);
        owner =
            place.raw("resource_id", &format!("aws_appautoscaling_target.{name}.resource_id")).and(dimension);
    }
    if target.replaces.tracking {
        let tracking = map()
            .number("target_value", target.policy.target)
            .number("scale_in_cooldown", target.policy.scale_in_cooldown)
            .number("scale_out_cooldown", target.policy.scale_out_cooldown)
            .map("predefined_metric_specification", map().text("predefined_metric_type", &target.metric()));
        let policy =
            (owner.clone().text("name", &target.policy_name()).text("policy_type", "TargetTrackingScaling"))
                .map("target_tracking_scaling_policy_configuration", tracking);
        text += &resource("aws_appautoscaling_policy", name, policy);
    }
    for ((action_name, action), number) in target.actions().into_iter().zip(1..) {
        let body = (owner
            .clone()
            .text("name", &action_name)
            .text("schedule", &target.expression(action))
            .text("timezone", "UTC"))
        .map("scalable_target_action", bounds(action.min, action.max));
        text += &resource("aws_appautoscaling_scheduled_action", &format!("{name}_{number}"), body);
    }
    text
}

/// The bounds that the schedule moves, which each apply would put back at their highest.
fn scheduled_bounds(target: &Target) -> Vec<&'static str> {
    let actions = &target.policy.schedule;
    let min = actions.iter().find_map(|action| action.min).and(Some("min_capacity"));
    let max = actions.iter().find_map(|action| action.max).and(Some("max_capacity"));
    min.into_iter().chain(max).collect()
}
