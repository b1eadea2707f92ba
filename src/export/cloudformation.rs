//! A setup as CloudFormation YAML. No name passes through `!Sub`.

use super::code::PartKind;
use super::node::{Map, commented, indented, map};
use super::settings::{Maximum, ResourceSettings, Settings};
use super::target::{Target, bounds};
use super::{ExportError, Part, cli};
use crate::calc::{Direction, Pair};

const SCALING_NOTE: &str = "Deploy once the table is provisioned. In the table's own template, give each target a \
    DependsOn for the table. Where you have a target or policy already, change only its bounds, scheduled actions, \
    target value and cooldowns to these, and keep all else: replacing the old one would remove the new one too.";

pub fn parts(settings: &Settings) -> Result<Vec<Part>, ExportError> {
    let kind = if settings.is_global() { "AWS::DynamoDB::GlobalTable" } else { "AWS::DynamoDB::Table" };
    let properties = if settings.is_global() { global_table(settings)? } else { settings.definition() };
    let targets = if settings.is_global() { &[] } else { settings.targets.as_slice() };
    let table = format!("Table{}", settings.stem());
    let template = |note: &str, resources: &str| {
        let deadline = settings.deadline_note();
        format!("# Deploy in {}.\n{note}{deadline}Resources:\n{}", settings.home(), indented(resources))
    };
    let Some(schema) = &settings.schema else {
        let text = merge_notes(settings, kind) + &properties.yaml();
        let mut parts = vec![Part { kind: PartKind::TableSettings, file: None, text }];
        let resources = scaling(&table, targets, &|target| map().comment(&target.advice_on_actions()));
        if !resources.is_empty() {
            let text = template(&commented(SCALING_NOTE), &resources);
            parts.push(Part { kind: PartKind::AutoScaling, file: Some("scaling.yaml"), text });
        }
        let why = commented(
            "A template cannot give the -1 that removes a maximum, so run this once it is deployed.",
        );
        let removal = cli::after_template(settings, &why, |resource| {
            if removes_maximum(resource) { cli::set_maximums(resource) } else { String::new() }
        });
        let kind = PartKind::RemoveMaximum;
        parts.extend(removal.map(|text| Part { kind, file: Some("maximum.sh"), text }));
        return Ok(parts);
    };
    // CloudFormation resolves these in any string, and has no escape for them.
    if let Some(name) = schema.names().find(|name| name.contains("{{resolve:")) {
        return Err(ExportError::DynamicReference(name.clone()));
    }
    let retain = map().raw("DeletionPolicy", "Retain").raw("UpdateReplacePolicy", "Retain");
    let resources = resource(&table, kind, retain, properties)
        + &scaling(&table, targets, &|_| map().raw("DependsOn", &table));
    Ok(vec![Part { kind: PartKind::NewStack, file: Some("table.yaml"), text: template("", &resources) }])
}

fn removes_maximum(resource: &ResourceSettings) -> bool {
    [resource.max.read, resource.max.write].contains(&Maximum::Removed)
}

fn merge_notes(settings: &Settings, kind: &str) -> String {
    let outdated = match (settings.is_on_demand, settings.is_global()) {
        (true, false) => "ProvisionedThroughput",
        (true, true) => "the provisioned throughput settings",
        (false, false) => "OnDemandThroughput",
        (false, true) => "the on-demand throughput settings",
    };
    let mut notes = commented(&format!(
        "Set these in the Properties of your {kind}, matching any list entry by its name. \
         Delete {outdated} from the table and its GSIs, and leave the rest as it is."
    ));
    if settings.resources.iter().any(removes_maximum) {
        notes += &commented("Also delete each on-demand maximum that is not here.");
    }
    if settings.resources.iter().any(|resource| resource.warm != Pair::default()) {
        notes += &commented("Leave out a warm throughput that is lower than today's: DynamoDB refuses it.");
    }
    if !settings.followers().is_empty() {
        notes += &commented(&format!(
            "In {}, a replica that has read settings of its own for this mode keeps them.",
            settings.followers().join(" and ")
        ));
    }
    if settings.is_global() && settings.is_on_demand {
        notes += &commented(
            "If the table is provisioned now, first deploy your earlier template with a SeedCapacity in each of its \
             auto scaling settings. Without one, a rollback of this change fails.",
        );
    } else if settings.targets.is_empty() {
        notes += &commented(
            "Delete any ScalableTarget and ScalingPolicy of the table in the same update. CloudFormation removes \
             them only once the table's change has succeeded.",
        );
    }
    notes
}

fn resource(id: &str, kind: &str, attributes: Map, properties: Map) -> String {
    let body = map().raw("Type", kind).and(attributes).map("Properties", properties);
    format!("{id}:\n{}", indented(&body.yaml()))
}

/// `attributes` gives what a ScalableTarget has besides its type and properties.
fn scaling(table: &str, targets: &[Target], attributes: &dyn Fn(&Target) -> Map) -> String {
    let mut text = String::new();
    for target in targets {
        let id = format!("{table}{}", target.label());
        let mut owner = map()
            .text("ServiceNamespace", "dynamodb")
            .text("ResourceId", &target.id)
            .text("ScalableDimension", &target.dimension());
        if target.replaces.bounds {
            let actions = target.actions().into_iter().map(|(name, action)| {
                map()
                    .text("ScheduledActionName", &name)
                    .text("Schedule", &target.expression(action))
                    .text("Timezone", "UTC")
                    .map("ScalableTargetAction", bounds(action.min, action.max))
            });
            let scalable = owner
                .and(bounds(Some(target.min), Some(target.max)))
                .maps("ScheduledActions", actions.collect());
            let kind = "AWS::ApplicationAutoScaling::ScalableTarget";
            text += &resource(&format!("{id}Target"), kind, attributes(target), scalable);
            owner = map().raw("ScalingTargetId", &format!("!Ref {id}Target"));
        }
        if target.replaces.tracking {
            let policy = map()
                .text("PolicyName", &target.policy_name())
                .text("PolicyType", "TargetTrackingScaling")
                .and(owner)
                .map("TargetTrackingScalingPolicyConfiguration", target.tracking());
            let kind = "AWS::ApplicationAutoScaling::ScalingPolicy";
            text += &resource(&format!("{id}Policy"), kind, map(), policy);
        }
    }
    text
}

/// A global table holds its own auto scaling: writes once, and reads in each replica.
fn global_table(settings: &Settings) -> Result<Map, ExportError> {
    let joined = settings.joined.iter().flat_map(|replica| replica.targets_of(Direction::Read));
    if settings.targets.iter().chain(joined).any(|target| !target.policy.schedule.is_empty()) {
        return Err(ExportError::GlobalSchedule);
    }
    let writes = |own| {
        let throughput = global_throughput(settings, own, Direction::Write);
        settings.identity(own).and(throughput).and(own.warm_throughput())
    };
    let own = |region| settings.joined_in(region).unwrap_or(settings);
    let replicas = settings.regions.iter().map(|region| replica(own(region), region));
    let stream =
        map().optional_text("StreamViewType", settings.is_new_table().then_some("NEW_AND_OLD_IMAGES"));
    Ok(writes(settings.table())
        .text("BillingMode", settings.billing_mode())
        .map("StreamSpecification", stream)
        .maps("GlobalSecondaryIndexes", settings.gsis().map(writes).collect())
        .maps("Replicas", replicas.collect()))
}

fn replica(settings: &Settings, region: &str) -> Map {
    let reads = |own: &ResourceSettings| {
        let target = settings.target(own.resource.lane(Direction::Read));
        let is_set =
            region == settings.home() || target.is_none_or(|target| settings.reaches_replicas(target));
        if is_set { global_throughput(settings, own, Direction::Read) } else { map() }
    };
    let gsis =
        settings.gsis().filter_map(|own| Some(map().text("IndexName", &own.gsi?.name).and(reads(own))));
    (map().text("Region", region).and(reads(settings.table())).and(settings.class_and_protection()))
        .maps("GlobalSecondaryIndexes", gsis.collect())
}

fn global_throughput(settings: &Settings, own: &ResourceSettings, direction: Direction) -> Map {
    let Some(target) = settings.target(own.resource.lane(direction)) else {
        let units = own.max[direction].units();
        let max = map().optional(direction.pick("MaxReadRequestUnits", "MaxWriteRequestUnits"), units);
        return map()
            .map(direction.pick("ReadOnDemandThroughputSettings", "WriteOnDemandThroughputSettings"), max);
    };
    let scaling = bounds(Some(target.min), Some(target.max))
        .optional("SeedCapacity", own.units()[direction])
        .map("TargetTrackingScalingPolicyConfiguration", target.target_and_cooldowns());
    let outer = direction.pick("ReadProvisionedThroughputSettings", "WriteProvisionedThroughputSettings");
    let inner = direction.pick("ReadCapacityAutoScalingSettings", "WriteCapacityAutoScalingSettings");
    map().map(outer, map().map(inner, scaling))
}
