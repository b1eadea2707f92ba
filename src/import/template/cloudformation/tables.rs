//! The properties of CloudFormation's three kinds of table.

use std::collections::BTreeSet;

use super::intrinsics::deployed_in;
use super::tracking;
use crate::calc::{Current, Direction, IndexKind, Pair};
use crate::import::template::definition::{
    Capacity, Definition, IndexDefinition, Keys, billing, replicas_note,
};
use crate::import::template::fault::{Spot, Stop, TemplateFault};
use crate::import::template::inputs::{Inputs, Origin, Parameter};
use crate::import::template::scaling::{Scaled, Scaling, Setting};
use crate::import::template::value::Value;

/// Gives a property of a table or an index, by its name.
type Properties<'a> = &'a dyn Fn(&str) -> Value;

pub fn regional(address: &str, at: &Spot, property: Properties) -> Result<Definition, Stop> {
    let definitions = property("AttributeDefinitions");
    let attribute = |one: &Value| (one.get("AttributeName"), one.get("AttributeType"));
    let mut indexes = Vec::new();
    for (key, kind) in
        [("GlobalSecondaryIndexes", IndexKind::Global), ("LocalSecondaryIndexes", IndexKind::Local)]
    {
        for index in property(key).items()? {
            indexes.push(IndexDefinition {
                kind,
                name: index.get("IndexName"),
                keys: keys(&index.get("KeySchema"))?,
                projection: index.get("Projection").get("ProjectionType"),
                included: index.get("Projection").get("NonKeyAttributes"),
                capacity: capacity(&|key| index.get(key)),
            });
        }
    }
    Ok(Definition {
        address: address.to_owned(),
        at: at.clone(),
        name: property("TableName"),
        current: billing(&property("BillingMode"))?,
        class: property("TableClass"),
        recovery: recovery(property),
        attributes: definitions.items()?.iter().map(attribute).collect(),
        keys: keys(&property("KeySchema"))?,
        capacity: capacity(property),
        indexes,
        vector_indexes: property("VectorIndexes").items()?.len(),
        region: None,
        replicas: Vec::new(),
        scaling: Vec::new(),
        notes: Vec::new(),
    })
}

/// SAM's table is on-demand unless it has a capacity, and its key is the string `id` unless it names one.
pub fn simple(address: &str, at: &Spot, property: Properties) -> Result<Definition, Stop> {
    let key = property("PrimaryKey");
    let (name, kind) = match key.is_null() {
        true => (at.text("id"), "S"),
        false => match key.get("Type").optional_text()? {
            Some("String") => (key.get("Name"), "S"),
            Some("Number") => (key.get("Name"), "N"),
            Some("Binary") => (key.get("Name"), "B"),
            _ => return Err(key.get("Type").wrong("String, Number or Binary")),
        },
    };
    let is_on_demand = property("ProvisionedThroughput").known()?.is_null();
    Ok(Definition {
        current: if is_on_demand { Current::OnDemand } else { Current::Provisioned },
        attributes: vec![(name.clone(), at.text(kind))],
        keys: Keys { partition: vec![name], sort: Vec::new() },
        ..regional(address, at, property)?
    })
}

/// A global table holds its own auto scaling: writes once, and reads in each replica.
pub fn global(address: &str, at: &Spot, property: Properties, inputs: &Inputs) -> Result<Definition, Stop> {
    let mut table = regional(address, at, property)?;
    let replicas = property("Replicas");
    let replicas = replicas.items()?;
    for replica in replicas {
        table.replicas.push(replica.get("Region").required("the replica's Region")?.text()?.to_owned());
    }
    let home = home(&table.replicas, at, inputs)?;
    let replica = &replicas[home];
    table.region = Some(table.replicas[home].clone());
    table.class = replica.get("TableClass");
    table.recovery = recovery(&|key| replica.get(key));
    if replicas.len() > 1 {
        table.notes.push(replicas_note(&table.replicas[home]));
    }
    let mut lanes = GlobalLanes { current: table.current, scaling: Vec::new() };
    lanes.set(&mut table.capacity, None, &|key| replica.get(key), property);
    let own_settings = replica.get("GlobalSecondaryIndexes");
    for (index, shared) in table.indexes.iter_mut().zip(property("GlobalSecondaryIndexes").items()?) {
        let name = index.name.required("the index's name")?.text()?;
        let mut own = shared.at.null();
        for settings in own_settings.items()? {
            inputs.spend(1, at)?;
            if settings.get("IndexName").text()? == name {
                own = settings.clone();
            }
        }
        lanes.set(&mut index.capacity, Some(name), &|key| own.get(key), &|key| shared.get(key));
    }
    table.scaling = lanes.scaling;
    Ok(table)
}

/// The position of the replica to read. The user is asked, unless there is only one or one is in the scenario's Region.
fn home(regions: &[String], at: &Spot, inputs: &Inputs) -> Result<usize, Stop> {
    if regions.len() == 1 {
        return Ok(0);
    }
    let missing = || at.stop(TemplateFault::Missing("the global table's replicas"));
    regions.first().ok_or_else(missing)?;
    if regions.iter().collect::<BTreeSet<_>>().len() < regions.len() {
        return Err(at.stop(TemplateFault::Refused("two replicas are in the same Region")));
    }
    let preset = Some(deployed_in(inputs).clone()).filter(|region| regions.contains(region));
    let parameter = Parameter::new("Replica", at, Origin::Replica);
    let chosen = inputs.take(Parameter { preset, allowed: regions.to_vec(), ..parameter })?;
    let chosen = chosen.text()?;
    regions.iter().position(|region| region == chosen).ok_or_else(missing)
}

struct GlobalLanes {
    current: Current,
    scaling: Vec<Scaling>,
}

impl GlobalLanes {
    /// `replica` gives one replica's settings for the table or the index, and `shared` gives those of all replicas.
    fn set(&mut self, capacity: &mut Capacity, index: Option<&str>, replica: Properties, shared: Properties) {
        for direction in Direction::BOTH {
            let side = direction.pick("Read", "Write");
            let settings = |mode: &str| {
                let key = format!("{side}{mode}ThroughputSettings");
                let own = replica(&key);
                if direction == Direction::Write || own.is_null() { shared(&key) } else { own }
            };
            if self.current == Current::OnDemand {
                capacity.max[direction] = settings("OnDemand").get(&format!("Max{side}RequestUnits"));
                continue;
            }
            let provisioned = settings("Provisioned");
            let scaling = provisioned.get(&format!("{side}CapacityAutoScalingSettings"));
            let (min, max) = (scaling.get("MinCapacity"), scaling.get("MaxCapacity"));
            let starts = [provisioned.get(&format!("{side}CapacityUnits")), scaling.get("SeedCapacity")];
            capacity.provisioned[direction] =
                starts.into_iter().find(|start| !start.is_null()).unwrap_or_else(|| min.clone());
            if !scaling.is_null() {
                let of = Scaled { index: index.map(str::to_owned), direction };
                let bounds = Setting::Bounds { min, max, suspended: scaling.at.null() };
                let tracking = tracking(&scaling.get("TargetTrackingScalingPolicyConfiguration"));
                self.scaling.extend([bounds, tracking].map(|setting| Scaling { of: of.clone(), setting }));
            }
        }
    }
}

fn keys(schema: &Value) -> Result<Keys, Stop> {
    Keys::of_schema(schema, "AttributeName", "KeyType")
}

fn recovery(property: Properties) -> Value {
    property("PointInTimeRecoverySpecification").get("PointInTimeRecoveryEnabled")
}

fn capacity(property: Properties) -> Capacity {
    let pair = |key, read, write| {
        let units = property(key);
        Pair { read: units.get(read), write: units.get(write) }
    };
    Capacity {
        provisioned: pair("ProvisionedThroughput", "ReadCapacityUnits", "WriteCapacityUnits"),
        max: pair("OnDemandThroughput", "MaxReadRequestUnits", "MaxWriteRequestUnits"),
        warm: pair("WarmThroughput", "ReadUnitsPerSecond", "WriteUnitsPerSecond"),
    }
}
