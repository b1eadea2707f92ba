//! The arguments of `aws_dynamodb_table` and of the `aws_appautoscaling_*` resources.

use std::sync::Arc;

use super::{Instance, Instances, TABLE};
use crate::calc::{Current, IndexKind, Pair};
use crate::import::error::short;
use crate::import::template::Listed;
use crate::import::template::definition::{Capacity, Definition, IndexDefinition, Keys, billing};
use crate::import::template::fault::{Stop, TemplateFault};
use crate::import::template::scaling::{Scaling, Setting, scaled};
use crate::import::template::value::Value;

type SettingOf = fn(&Instance) -> Setting;

const SCALING: [(&str, SettingOf); 3] = [
    ("aws_appautoscaling_target", bounds),
    ("aws_appautoscaling_policy", tracking),
    ("aws_appautoscaling_scheduled_action", action),
];

/// Each adds to a table from outside its own resource.
const UNREAD: [&str; 3] =
    ["aws_dynamodb_table_replica", "aws_dynamodb_global_table", "aws_dynamodb_global_secondary_index"];

pub fn tables(instances: Instances) -> Vec<Listed> {
    let listed = |table: Instance| Listed {
        name: table.get("name").text().ok().map(str::to_owned),
        address: table.address,
    };
    instances(TABLE).into_iter().map(listed).collect()
}

pub fn define(address: &str, instances: Instances) -> Result<Definition, Stop> {
    let table = instances(TABLE).into_iter().find(|table| table.address == address);
    let table = table.ok_or_else(|| Stop::Fault(Arc::new(TemplateFault::NoTable.into())))?;
    let current = billing(&table.get("billing_mode"))?;
    let mut indexes = Vec::new();
    for (key, kind) in
        [("global_secondary_index", IndexKind::Global), ("local_secondary_index", IndexKind::Local)]
    {
        for index in table.get(key).items()? {
            let mut keys = keys(&|key| index.get(key))?;
            if kind == IndexKind::Local {
                keys.partition = vec![table.get("hash_key")];
            }
            indexes.push(IndexDefinition {
                kind,
                name: index.get("name"),
                keys,
                projection: index.get("projection_type"),
                included: index.get("non_key_attributes"),
                capacity: capacity(&|key| index.get(key)),
            });
        }
    }
    let mut replicas = Vec::new();
    for replica in table.get("replica").items()? {
        replicas.push(replica.get("region_name").required("the replica's Region")?.text()?.to_owned());
    }
    let unread = UNREAD.iter().filter_map(|kind| instances(kind).into_iter().next()).map(|resource| {
        format!("{} is not read. If it belongs to this table, add it in the form.", short(&resource.address))
    });
    Ok(Definition {
        address: address.to_owned(),
        at: table.at.clone(),
        name: table.get("name"),
        current,
        class: table.get("table_class"),
        recovery: only(table.get("point_in_time_recovery")).get("enabled"),
        attributes: table
            .get("attribute")
            .items()?
            .iter()
            .map(|one| (one.get("name"), one.get("type")))
            .collect(),
        keys: keys(&table.get)?,
        capacity: capacity(&table.get),
        indexes,
        vector_indexes: 0,
        region: region(&table)?,
        replicas,
        scaling: if current == Current::Provisioned { scaling(&table, instances)? } else { Vec::new() },
        notes: unread.collect(),
    })
}

/// The one block in a list of blocks, or null if there is none.
fn only(blocks: Value) -> Value {
    match blocks.items() {
        Ok(items) => items.first().cloned().unwrap_or_else(|| blocks.at.null()),
        Err(_) => blocks,
    }
}

fn keys(get: &dyn Fn(&str) -> Value) -> Result<Keys, Stop> {
    let keys = Keys::of_schema(&get("key_schema"), "attribute_name", "key_type")?;
    if !keys.partition.is_empty() {
        return Ok(keys);
    }
    let part = |key| -> Result<Vec<Value>, Stop> {
        let name = get(key);
        Ok(name.optional_text()?.map(|_| name.clone()).into_iter().collect())
    };
    Ok(Keys { partition: part("hash_key")?, sort: part("range_key")? })
}

fn capacity(get: &dyn Fn(&str) -> Value) -> Capacity {
    let pair = |key, read, write| {
        let block = only(get(key));
        Pair { read: block.get(read), write: block.get(write) }
    };
    Capacity {
        provisioned: Pair { read: get("read_capacity"), write: get("write_capacity") },
        max: pair("on_demand_throughput", "max_read_request_units", "max_write_request_units"),
        warm: pair("warm_throughput", "read_units_per_second", "write_units_per_second"),
    }
}

/// One that cannot be worked out is the scenario's. One that waits for a variable is asked for.
fn region(resource: &Instance) -> Result<Option<String>, Stop> {
    match resource.get("region").optional_text() {
        Ok(code) => Ok(code.map(str::to_owned)),
        Err(open @ Stop::Open(_)) => Err(open),
        Err(Stop::Fault(_)) => Ok(None),
    }
}

fn scaling(table: &Instance, instances: Instances) -> Result<Vec<Scaling>, Stop> {
    let name = table.get("name");
    let home = region(table)?;
    let mut all = Vec::new();
    for (kind, setting) in SCALING {
        for resource in instances(kind) {
            let is_of_a_replica = match (&home, region(&resource).ok().flatten()) {
                (Some(home), Some(own)) => *home != own,
                _ => !resource.get("provider").equals(&table.get("provider")).unwrap_or(true),
            };
            let service = resource.get("service_namespace");
            if is_of_a_replica || service.required("the service namespace")?.text()? != "dynamodb" {
                continue;
            }
            let (id, dimension) = (resource.get("resource_id"), resource.get("scalable_dimension"));
            let of = scaled(&id, &dimension, &name, &table.address)?;
            all.extend(of.map(|of| Scaling { of, setting: setting(&resource) }));
        }
    }
    Ok(all)
}

fn bounds(target: &Instance) -> Setting {
    let suspended = only(target.get("suspended_state"));
    Setting::Bounds { min: target.get("min_capacity"), max: target.get("max_capacity"), suspended }
}

fn tracking(policy: &Instance) -> Setting {
    let configuration = only(policy.get("target_tracking_scaling_policy_configuration"));
    Setting::Tracking {
        target: configuration.get("target_value"),
        scale_in_cooldown: configuration.get("scale_in_cooldown"),
        scale_out_cooldown: configuration.get("scale_out_cooldown"),
        never_scales_in: configuration.get("disable_scale_in"),
    }
}

fn action(action: &Instance) -> Setting {
    let bounds = only(action.get("scalable_target_action"));
    Setting::Action {
        name: action.get("name"),
        schedule: action.get("schedule"),
        zone: action.get("timezone"),
        start: action.get("start_time"),
        end: action.get("end_time"),
        min: bounds.get("min_capacity"),
        max: bounds.get("max_capacity"),
    }
}
