//! A setup as CloudFormation YAML. No name passes through `!Sub`.

use super::node::{Map, indented, map};
use super::settings::{Settings, Target, bounds};
use super::{ExportError, Part};
use crate::calc::quantity::Direction;

pub fn parts(settings: &Settings) -> Result<Vec<Part>, ExportError> {
    let (kind, properties, targets) = match settings.is_global() {
        true => ("AWS::DynamoDB::GlobalTable", global_table(settings)?, &[][..]),
        false => ("AWS::DynamoDB::Table", settings.table(), &settings.targets[..]),
    };
    let table = format!("Table{}", settings.stem());
    let template = |note: &str, resources: &str| {
        format!("# Deploy in {}.\n{note}Resources:\n{}", settings.regions[0], indented(resources))
    };
    let Some(schema) = &settings.schema else {
        let mut text = format!(
            "# Merge into the Properties of your {kind}, matching any list entry by its name.\n\
             # Keep its Type, name and keys, and delete the throughput settings that are not here.\n"
        );
        if settings.targets.is_empty() {
            text += "# Delete any ScalableTarget and ScalingPolicy that the table has.\n";
        }
        let mut parts =
            vec![Part { title: "Merge into your table", file: None, text: text + &properties.yaml() }];
        if !targets.is_empty() {
            let note = "# Deploy once the table is provisioned, in place of any auto scaling that it has.\n\
                        # In the table's own template, give each target a DependsOn for the table.\n";
            let text = template(note, &scaling(&table, targets, &map()));
            parts.push(Part { title: "Add the auto scaling", file: Some("scaling.yaml"), text });
        }
        return Ok(parts);
    };
    // CloudFormation resolves these in any string, and has no escape for them.
    if let Some(name) = schema.names().find(|name| name.contains("{{resolve:")) {
        return Err(ExportError::DynamicReference(name.clone()));
    }
    let retain = map().raw("DeletionPolicy", "Retain").raw("UpdateReplacePolicy", "Retain");
    let resources = resource(&table, kind, retain, properties)
        + &scaling(&table, targets, &map().raw("DependsOn", &table));
    Ok(vec![Part {
        title: "Deploy as a new stack",
        file: Some("table.yaml"),
        text: template("", &resources),
    }])
}

fn resource(id: &str, kind: &str, attributes: Map, properties: Map) -> String {
    format!(
        "{id}:\n{}",
        indented(&map().raw("Type", kind).and(attributes).map("Properties", properties).yaml())
    )
}

fn scaling(table: &str, targets: &[Target], depends_on: &Map) -> String {
    let mut text = String::new();
    for target in targets {
        let id = format!("{table}{}", target.label());
        let actions = target.actions().into_iter().map(|(name, cron, action)| {
            map()
                .text("ScheduledActionName", &name)
                .text("Schedule", &cron)
                .text("Timezone", "UTC")
                .map("ScalableTargetAction", bounds(action.min, action.max))
        });
        let scalable = map()
            .text("ServiceNamespace", "dynamodb")
            .text("ResourceId", &target.id)
            .text("ScalableDimension", &target.dimension())
            .and(bounds(Some(target.policy.min), Some(target.policy.max)))
            .maps("ScheduledActions", actions.collect());
        let policy = map()
            .text("PolicyName", &target.policy_name())
            .text("PolicyType", "TargetTrackingScaling")
            .raw("ScalingTargetId", &format!("!Ref {id}Target"))
            .map("TargetTrackingScalingPolicyConfiguration", target.tracking());
        text += &resource(
            &format!("{id}Target"),
            "AWS::ApplicationAutoScaling::ScalableTarget",
            depends_on.clone(),
            scalable,
        );
        text +=
            &resource(&format!("{id}Policy"), "AWS::ApplicationAutoScaling::ScalingPolicy", map(), policy);
    }
    text
}

/// A global table holds its own auto scaling: writes once, and reads in each replica.
fn global_table(settings: &Settings) -> Result<Map, ExportError> {
    if settings.targets.iter().any(|target| !target.policy.schedule.is_empty()) {
        return Err(ExportError::GlobalSchedule);
    }
    let mut writes = Vec::new();
    let mut reads = Vec::new();
    for (position, resource) in settings.resources.iter().enumerate() {
        let write = global_throughput(settings, position, Direction::Write);
        writes.push(settings.identity(resource).and(write).and(settings.warm_throughput()));
        let name = resource.gsi.map_or(map(), |gsi| map().text("IndexName", &gsi.name));
        reads.push(name.and(global_throughput(settings, position, Direction::Read)));
    }
    let replica = reads.remove(0).and(settings.class_and_protection()).maps("GlobalSecondaryIndexes", reads);
    let replicas = settings.regions.iter().map(|region| map().text("Region", region).and(replica.clone()));
    let stream =
        settings.schema.as_ref().map_or(map(), |_| map().text("StreamViewType", "NEW_AND_OLD_IMAGES"));
    Ok(writes
        .remove(0)
        .text("BillingMode", settings.billing_mode())
        .map("StreamSpecification", stream)
        .maps("GlobalSecondaryIndexes", writes)
        .maps("Replicas", replicas.collect()))
}

fn global_throughput(settings: &Settings, resource: usize, direction: Direction) -> Map {
    let target =
        settings.targets.iter().find(|target| (target.resource, target.direction) == (resource, direction));
    let Some(target) = target else {
        let max = map()
            .optional(direction.pick("MaxReadRequestUnits", "MaxWriteRequestUnits"), settings.max[direction]);
        return map()
            .map(direction.pick("ReadOnDemandThroughputSettings", "WriteOnDemandThroughputSettings"), max);
    };
    let scaling = bounds(Some(target.policy.min), Some(target.policy.max))
        .optional("SeedCapacity", settings.resources[resource].units()[direction])
        .map("TargetTrackingScalingPolicyConfiguration", target.target_and_cooldowns());
    map().map(
        direction.pick("ReadProvisionedThroughputSettings", "WriteProvisionedThroughputSettings"),
        map().map(
            direction.pick("ReadCapacityAutoScalingSettings", "WriteCapacityAutoScalingSettings"),
            scaling,
        ),
    )
}
