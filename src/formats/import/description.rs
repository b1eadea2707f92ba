//! The output of `aws dynamodb describe-table`, `create-table` and `update-table`.

use super::error::{Cause, Error, short};
use super::json::Object;
use crate::calc::index::{Index, IndexKind, Projection};
use crate::calc::limits::{GSIS, ITEM_SIZE, LSIS, REQUESTS_PER_SECOND};
use crate::calc::prices::TableClass;
use crate::calc::quantity::{Bytes, Direction, Pair, percent};
use crate::calc::scenario::{Current, Key, KeySchema, KeyType, Scenario, is_valid_name};
use crate::formats::number::{counted, size};
use crate::formats::prices::region;

/// Far more than any table has.
const MOST_BYTES: f64 = 1e18;
const MOST_ITEMS: f64 = 1e15;
const MOST_REPLICAS: usize = 64;
/// The attributes that a table's indexes may name (DG/Constraints).
const PROJECTED: usize = 100;

#[derive(Clone, Debug)]
pub struct Description {
    pub name: String,
    keys: KeySchema,
    /// From the ARN. Its account id is not kept.
    region: Option<String>,
    replicas: Vec<String>,
    class: TableClass,
    contents: Contents,
    current: Current,
    capacity: Pair<Option<u64>>,
    max: Pair<Option<u64>>,
    warm: Pair<Option<u64>>,
    pub indexes: Vec<Index>,
}

#[derive(Clone, Copy, Debug)]
struct Contents {
    bytes: f64,
    items: f64,
}

impl Contents {
    fn read(owner: &Object, size_key: &'static str) -> Result<Self, Error> {
        let count = |key, most| whole(owner, key, most).map(|count| count.unwrap_or(0) as f64);
        Ok(Self { bytes: count(size_key, MOST_BYTES)?, items: count("ItemCount", MOST_ITEMS)? })
    }

    /// Sizes and counts are refreshed apart, so their ratio can be impossible.
    fn mean(self) -> Option<Bytes> {
        Some(Bytes((self.bytes / self.items).ceil())).filter(|&mean| mean >= Bytes(1.0) && mean <= ITEM_SIZE)
    }
}

/// The description in a command's output, which `--query Table` leaves bare.
pub fn find<'a>(page: &Object<'a>) -> Option<Object<'a>> {
    let table =
        page.object("Table").or_else(|| page.object("TableDescription")).unwrap_or_else(|| page.clone());
    let is_described = table.get("KeySchema").is_some() || table.get("TableArn").is_some();
    (is_described && table.text("TableName").is_some()).then_some(table)
}

pub fn read(table: &Object) -> Result<Description, Error> {
    let contents = Contents::read(table, "TableSizeBytes")?;
    let capacity = provisioned(table)?;
    let setting =
        |summary, key| table.object(summary).and_then(|summary| summary.text(key)).or(table.text(key));
    let current = match setting("BillingModeSummary", "BillingMode").as_deref() {
        Some("PAY_PER_REQUEST") => Current::OnDemand,
        Some("PROVISIONED") | None => Current::Provisioned,
        Some(_) => return Err(table.bad("BillingModeSummary")),
    };
    let class = match setting("TableClassSummary", "TableClass").as_deref() {
        Some("STANDARD_INFREQUENT_ACCESS") => TableClass::InfrequentAccess,
        Some("STANDARD") | None => TableClass::Standard,
        Some(_) => return Err(table.bad("TableClassSummary")),
    };
    let mut replicas = Vec::new();
    table.each("Replicas", &mut |replica| {
        replicas.push(replica.text("RegionName").ok_or_else(|| replica.bad("RegionName"))?);
        if replicas.len() > MOST_REPLICAS { Err(table.bad("Replicas")) } else { Ok(()) }
    })?;
    Ok(Description {
        name: name(table, "TableName")?,
        keys: keys(table, table, 1)?,
        region: table.text("TableArn").and_then(|arn| arn.split(':').nth(3).map(str::to_owned)),
        replicas,
        class,
        contents,
        // Only an on-demand table shows no capacity.
        current: if capacity == Pair::default() { Current::OnDemand } else { current },
        capacity,
        max: pair(table, "OnDemandThroughput", ["MaxReadRequestUnits", "MaxWriteRequestUnits"])?,
        warm: pair(table, "WarmThroughput", ["ReadUnitsPerSecond", "WriteUnitsPerSecond"])?,
        indexes: indexes(table, contents)?,
    })
}

fn name(owner: &Object, key: &'static str) -> Result<String, Error> {
    owner.text(key).filter(|name| is_valid_name(name)).ok_or_else(|| owner.bad(key))
}

/// `None` for a field that is left out, 0, or the -1 that removes a maximum.
fn whole(owner: &Object, key: &'static str, most: f64) -> Result<Option<u64>, Error> {
    let Some(value) = owner.get(key) else { return Ok(None) };
    let number = value.number().filter(|number| (-1.0..=most).contains(number) && number.fract() == 0.0);
    Ok(Some(number.ok_or_else(|| owner.bad(key))? as u64).filter(|&number| number > 0))
}

fn pair(owner: &Object, key: &str, [read, write]: [&'static str; 2]) -> Result<Pair<Option<u64>>, Error> {
    let Some(units) = owner.object(key) else { return Ok(Pair::default()) };
    Ok(Pair {
        read: whole(&units, read, REQUESTS_PER_SECOND)?,
        write: whole(&units, write, REQUESTS_PER_SECOND)?,
    })
}

fn provisioned(owner: &Object) -> Result<Pair<Option<u64>>, Error> {
    let units = pair(owner, "ProvisionedThroughput", ["ReadCapacityUnits", "WriteCapacityUnits"])?;
    if units.read.is_some() == units.write.is_some() {
        Ok(units)
    } else {
        Err(owner.bad("ProvisionedThroughput"))
    }
}

/// Keys and projections name attributes of 1 to 255 bytes (DG/Constraints).
fn is_attribute(name: &str) -> bool {
    (1..=255).contains(&name.len())
}

/// `most` is how many attributes each part may have.
fn keys(owner: &Object, table: &Object, most: usize) -> Result<KeySchema, Error> {
    let mut schema = KeySchema::default();
    owner.each("KeySchema", &mut |key| {
        let name = key
            .text("AttributeName")
            .filter(|name| is_attribute(name))
            .ok_or_else(|| key.bad("AttributeName"))?;
        let mut kind = None;
        table.each("AttributeDefinitions", &mut |attribute| {
            if attribute.text("AttributeName").as_ref() == Some(&name) {
                kind = match attribute.text("AttributeType").as_deref() {
                    Some("S") => Some(KeyType::String),
                    Some("N") => Some(KeyType::Number),
                    Some("B") => Some(KeyType::Binary),
                    _ => return Err(attribute.bad("AttributeType")),
                };
            }
            Ok(())
        })?;
        let part = match key.text("KeyType").as_deref() {
            Some("HASH") => &mut schema.partition,
            Some("RANGE") => &mut schema.sort,
            _ => return Err(key.bad("KeyType")),
        };
        if part.len() == most || part.iter().any(|other| other.name == name) {
            return Err(owner.bad("KeySchema"));
        }
        part.push(Key { name, kind: kind.ok_or_else(|| table.bad("AttributeDefinitions"))? });
        Ok(())
    })?;
    Ok(schema)
}

fn indexes(table: &Object, whole: Contents) -> Result<Vec<Index>, Error> {
    let mut indexes: Vec<Index> = Vec::new();
    for (key, kind, noun, limit) in [
        ("GlobalSecondaryIndexes", IndexKind::Global, "GSIs", GSIS),
        ("LocalSecondaryIndexes", IndexKind::Local, "LSIs", LSIS),
    ] {
        let count = table.list(key)?.len();
        if count > limit {
            return Err(Cause::TooManyIndexes { kind: noun, count, limit }.into());
        }
        table.each(key, &mut |described| {
            let mut index = Index::new(&name(described, "IndexName")?, kind);
            if indexes.iter().any(|other| other.name == index.name) {
                return Err(described.bad("IndexName"));
            }
            index.keys = keys(described, table, 4)?;
            index.projection = projection(described)?;
            let (contents, capacity) =
                (Contents::read(described, "IndexSizeBytes")?, provisioned(described)?);
            // An index with no items is more often new, and not yet counted, than unused.
            if contents.items > 0.0 && contents.items < whole.items {
                index.share = percent(contents.items, whole.items).max(1e-6);
            }
            index.entry =
                contents.mean().filter(|_| index.projection != Projection::All || index.share < 100.0);
            Direction::BOTH
                .into_iter()
                .for_each(|direction| index.scaling[direction].current = capacity[direction]);
            indexes.push(index);
            Ok(())
        })?;
    }
    Ok(indexes)
}

fn projection(index: &Object) -> Result<Projection, Error> {
    let Some(projection) = index.object("Projection") else { return Ok(Projection::All) };
    match projection.text("ProjectionType").as_deref() {
        Some("ALL") => Ok(Projection::All),
        Some("KEYS_ONLY") => Ok(Projection::KeysOnly),
        Some("INCLUDE") => {
            let mut names = Vec::new();
            for name in projection.list("NonKeyAttributes")? {
                let name = name.text().filter(|name| is_attribute(name) && !names.contains(name));
                names.push(
                    name.filter(|_| names.len() < PROJECTED)
                        .ok_or_else(|| projection.bad("NonKeyAttributes"))?,
                );
            }
            Ok(Projection::Include(names))
        }
        _ => Err(projection.bad("ProjectionType")),
    }
}

impl Description {
    pub fn apply(&self, scenario: &mut Scenario, notes: &mut Vec<String>) {
        self.apply_regions(scenario, notes);
        self.apply_indexes(scenario, notes);
        let table = &mut scenario.table;
        (table.name, table.keys) = (self.name.clone(), self.keys.clone());
        (table.class, table.current) = (self.class, Some(self.current));
        table.storage = Bytes(self.contents.bytes);
        table.item_count = Some(self.contents.items as u64).filter(|&items| items > 0);
        for direction in Direction::BOTH {
            scenario.scaling[direction].current = self.capacity[direction];
            scenario.on_demand[direction].max = self.max[direction];
            scenario.on_demand[direction].warm = self.warm[direction];
            if let Some(mean) = self.contents.mean() {
                let operation = scenario.first_mut(direction);
                (operation.size, operation.mean_steps) = (mean, None);
            }
        }
        if self.current == Current::OnDemand {
            scenario
                .scalings_mut()
                .for_each(|scaling| (scaling.read.current, scaling.write.current) = (None, None));
        }
        if self.contents.mean().is_none() {
            notes.push("The description gives no item size, so yours stays. DynamoDB refreshes its counts only from time to time.".to_owned());
        }
    }

    fn apply_regions(&self, scenario: &mut Scenario, notes: &mut Vec<String>) {
        let mut priced = |code: &String, outcome: &str| {
            let found = region(code);
            notes.extend(
                found.is_none().then(|| format!("There are no prices for “{}”, so {outcome}.", short(code))),
            );
            found
        };
        let table = &mut scenario.table;
        table.region =
            self.region.as_ref().and_then(|code| priced(code, "your Region stays")).unwrap_or(table.region);
        table.replicas.clear();
        for replica in
            self.replicas.iter().filter_map(|code| priced(code, "the bill leaves out that replica"))
        {
            if replica.code != table.region.code
                && table.replicas.iter().all(|other| other.code != replica.code)
            {
                table.replicas.push(replica);
            }
        }
    }

    /// An index that the scenario already has keeps its policy, its write pattern and its readers.
    fn apply_indexes(&self, scenario: &mut Scenario, notes: &mut Vec<String>) {
        for position in (0..scenario.indexes.len()).rev() {
            let Index { name, kind, .. } = &scenario.indexes[position];
            if !self.indexes.iter().any(|index| (&index.name, &index.kind) == (name, kind)) {
                notes.push(format!("The table has no index “{name}”, so it is removed from the scenario."));
                scenario.remove_index(position);
            }
        }
        for described in &self.indexes {
            if described.entry.is_none() && described.projection != Projection::All {
                notes.push(format!(
                    "The description gives no entry size for “{}”. It is taken as the whole item.",
                    described.name
                ));
            }
            let Some(index) = scenario.indexes.iter_mut().find(|index| index.name == described.name) else {
                scenario.indexes.push(described.clone());
                continue;
            };
            let mut scaling = index.scaling.clone();
            (scaling.read.current, scaling.write.current) =
                (described.scaling.read.current, described.scaling.write.current);
            *index = Index {
                key_changes: index.key_changes,
                touched: index.touched,
                scaling,
                ..described.clone()
            };
        }
    }
}

/// The table in a sentence, if a description has said how it is billed.
pub fn summary(scenario: &Scenario) -> Option<String> {
    let table = &scenario.table;
    let mode = if table.current? == Current::OnDemand { "on-demand" } else { "provisioned" };
    Some(format!(
        "Table {} in {}: {mode}, {} in {}, {} and {}.",
        table.name,
        table.region.code,
        size(table.storage),
        counted(table.item_count.unwrap_or(0) as f64, "item"),
        counted(scenario.index_count(IndexKind::Global) as f64, "GSI"),
        counted(scenario.index_count(IndexKind::Local) as f64, "LSI"),
    ))
}
