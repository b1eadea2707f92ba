//! A CloudFormation or SAM template: its tables, and the resources that scale them.

mod intrinsics;
mod tables;

use self::intrinsics::Resolver;
use super::definition::Definition;
use super::fault::Stop;
use super::inputs::Inputs;
use super::scaling::{Scaling, Setting, name_or_stand_in, scaled};
use super::value::{Kind, Value};
use super::{Listed, Template};
use crate::calc::Current;
pub use tables::regional;

const TABLE: &str = "AWS::DynamoDB::Table";
const GLOBAL_TABLE: &str = "AWS::DynamoDB::GlobalTable";
const SIMPLE_TABLE: &str = "AWS::Serverless::SimpleTable";
const TABLES: [&str; 3] = [TABLE, GLOBAL_TABLE, SIMPLE_TABLE];
/// How the CDK adds a replica to an `AWS::DynamoDB::Table`.
const CDK_REPLICA: &str = "Custom::DynamoDBReplica";
const TARGET: &str = "AWS::ApplicationAutoScaling::ScalableTarget";
const POLICY: &str = "AWS::ApplicationAutoScaling::ScalingPolicy";

#[derive(Debug)]
pub struct Stack {
    document: Value,
}

impl Stack {
    pub fn new(document: Value) -> Self {
        Self { document }
    }

    /// The resources of these types, by their logical IDs. A loop that makes any is among them, since it cannot be ignored.
    fn resources(&self, types: &[&str]) -> Vec<(String, Value)> {
        let all = self.document.get("Resources");
        let is_wanted = |(id, resource): &(&String, &Value)| match id.starts_with("Fn::ForEach") {
            true => mentions(resource, types),
            false => resource.get("Type").text().is_ok_and(|kind| types.contains(&kind)),
        };
        let wanted = all.entries().into_iter().flatten().filter(is_wanted);
        wanted.map(|(id, resource)| (id.clone(), resource.clone())).collect()
    }

    fn added_replicas(&self, table: &Definition, resolver: &Resolver) -> Result<Vec<String>, Stop> {
        let name = name_or_stand_in(&table.name, &table.address);
        let mut regions = Vec::new();
        for (_, replica) in self.resources(&[CDK_REPLICA]) {
            if resolver.is_made(&replica)? && resolver.property(&replica, "TableName").text()? == name {
                regions.push(resolver.property(&replica, "Region").text()?.to_owned());
            }
        }
        Ok(regions)
    }

    fn scaling(&self, table: &Definition, resolver: &Resolver) -> Result<Vec<Scaling>, Stop> {
        let mut all = Vec::new();
        for (_, resource) in self.resources(&[TARGET, POLICY]) {
            let is_made = resolver.is_made(&resource);
            let property = |key| resolver.property(&resource, key);
            let owner = match is_made {
                Ok(false) => continue,
                _ => resolver.scaling_owner(&resource).and_then(|owner| match owner {
                    Some((id, dimension)) => scaled(&id, &dimension, &table.name, &table.address),
                    None => Ok(None),
                }),
            };
            // Whether it is made matters only if it may be this table's.
            if matches!(owner, Ok(None)) || !is_made? {
                continue;
            }
            let Some(of) = owner? else { continue };
            let mut settings = Vec::new();
            if resource.get("Type").text()? == POLICY {
                settings.push(tracking(&property("TargetTrackingScalingPolicyConfiguration")));
            } else {
                let (min, max) = (property("MinCapacity"), property("MaxCapacity"));
                settings.push(Setting::Bounds { min, max, suspended: property("SuspendedState") });
                settings.extend(property("ScheduledActions").items()?.iter().map(action));
            }
            all.extend(settings.into_iter().map(|setting| Scaling { of: of.clone(), setting }));
        }
        Ok(all)
    }
}

impl Template for Stack {
    fn tables(&self, inputs: &Inputs) -> Vec<Listed> {
        let resolver = Resolver::new(&self.document, inputs);
        let mut tables = self.resources(&TABLES);
        tables.retain(|(_, table)| resolver.is_made(table).unwrap_or(true));
        let listed = |(address, table): (String, Value)| Listed {
            address,
            name: resolver.property(&table, "TableName").text().ok().map(str::to_owned),
        };
        tables.into_iter().map(listed).collect()
    }

    fn define(&self, address: &str, inputs: &Inputs) -> Result<Definition, Stop> {
        let resolver = Resolver::new(&self.document, inputs);
        let resource = self.document.get("Resources").get(address);
        resolver.is_made(&resource)?;
        let property = |key: &str| resolver.property(&resource, key);
        let mut table = match resource.get("Type").text()? {
            GLOBAL_TABLE => tables::global(address, &resource.at, &property, inputs)?,
            SIMPLE_TABLE => tables::simple(address, &resource.at, &property)?,
            _ => regional(address, &resource.at, &property)?,
        };
        let mut replicas = self.added_replicas(&table, &resolver)?;
        table.replicas.append(&mut replicas);
        if table.current == Current::Provisioned {
            let mut scaling = self.scaling(&table, &resolver)?;
            table.scaling.append(&mut scaling);
        }
        table.notes.extend(resolver.region_note());
        Ok(table)
    }
}

fn mentions(value: &Value, types: &[&str]) -> bool {
    match &value.kind {
        Kind::Text(text) => types.contains(&&**text),
        Kind::List(items) => items.iter().any(|item| mentions(item, types)),
        Kind::Map(entries) => entries.values().any(|entry| mentions(entry, types)),
        _ => false,
    }
}

pub fn tracking(configuration: &Value) -> Setting {
    Setting::Tracking {
        target: configuration.get("TargetValue"),
        scale_in_cooldown: configuration.get("ScaleInCooldown"),
        scale_out_cooldown: configuration.get("ScaleOutCooldown"),
        never_scales_in: configuration.get("DisableScaleIn"),
    }
}

fn action(action: &Value) -> Setting {
    let bounds = action.get("ScalableTargetAction");
    Setting::Action {
        name: action.get("ScheduledActionName"),
        schedule: action.get("Schedule"),
        zone: action.get("Timezone"),
        start: action.get("StartTime"),
        end: action.get("EndTime"),
        min: bounds.get("MinCapacity"),
        max: bounds.get("MaxCapacity"),
    }
}
