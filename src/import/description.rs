//! The output of `aws dynamodb describe-table`, `create-table`, `update-table` and `describe-continuous-backups`.

use super::error::{FileFault, ImportError, short};
use super::json::Object;
use super::label::is_same_name;
use crate::calc::limits::{self, GSIS, ITEM_SIZE, LSIS, PROJECTED_BY_TABLE, REQUESTS_PER_SECOND};
use crate::calc::{
    Bytes, Current, Direction, Index, IndexKind, KeyAttribute, KeySchema, KeyType, Operation, Pair, Percent,
    PolicySettings, Projection, Region, Scenario, TableClass, is_valid_name, region_named,
};
use crate::text::number::{counted, size};

/// An index entry that has nothing but its keys, where no file gives its size.
const KEYS_ALONE: Bytes = Bytes(100.0);

/// Far more than any table has.
const MOST_BYTES: f64 = 1e18;
const MOST_ITEMS: f64 = 1e15;
pub const MOST_REPLICAS: usize = 64;

pub const BACKUPS: &str = "ContinuousBackupsDescription";

#[derive(Clone, Debug)]
pub struct Description {
    /// Empty for a template's table that has no name yet.
    pub name: String,
    pub keys: KeySchema,
    /// From the ARN. Its account id is not kept.
    pub region: Option<String>,
    pub replicas: Vec<String>,
    pub class: TableClass,
    /// `None` in a template.
    pub contents: Option<Contents>,
    pub current: Current,
    pub throughput: Throughput,
    /// Seconds since 1970.
    pub created: Option<i64>,
    pub indexes: Vec<Index>,
    /// In the order of `indexes`.
    pub index_throughputs: Vec<Throughput>,
    pub vector_indexes: usize,
}

/// What a table or a GSI has of its own.
#[derive(Clone, Copy, Debug, Default)]
pub struct Throughput {
    pub capacity: Pair<Option<u64>>,
    pub max: Pair<Option<u64>>,
    pub warm: Pair<Option<u64>>,
}

impl Throughput {
    fn read(owner: &Object) -> Result<Self, ImportError> {
        Ok(Self {
            capacity: provisioned(owner)?,
            max: pair(owner, "OnDemandThroughput", "MaxReadRequestUnits", "MaxWriteRequestUnits")?,
            warm: pair(owner, "WarmThroughput", "ReadUnitsPerSecond", "WriteUnitsPerSecond")?,
        })
    }

    fn apply(self, scaling: &mut Pair<PolicySettings>, current: Current) {
        for direction in Direction::BOTH {
            let PolicySettings { warm, on_demand_max, live, .. } = &mut scaling[direction];
            live.capacity = self.capacity[direction].filter(|_| current == Current::Provisioned);
            *warm = self.warm[direction];
            live.warm = self.warm[direction];
            *on_demand_max = self.max[direction];
            live.on_demand_max = self.max[direction];
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Contents {
    bytes: f64,
    items: f64,
}

impl Contents {
    fn read(owner: &Object, size_key: &'static str) -> Result<Self, ImportError> {
        let count = |key, most| owner.count(key, most).map(|count| count.unwrap_or(0) as f64);
        Ok(Self { bytes: count(size_key, MOST_BYTES)?, items: count("ItemCount", MOST_ITEMS)? })
    }

    /// Sizes and counts are refreshed apart, so their ratio can be impossible.
    fn mean(self) -> Option<Bytes> {
        Some(Bytes((self.bytes / self.items).ceil())).filter(|&mean| mean >= Bytes(1.0) && mean <= ITEM_SIZE)
    }

    fn apply(self, scenario: &mut Scenario, notes: &mut Vec<String>) {
        self.apply_item_size(scenario, notes);
        scenario.table.storage = Bytes(self.bytes);
        scenario.table.item_count = Some(self.items as u64).filter(|&items| items > 0);
    }

    /// A size that the user typed or measured is of the items in use, which the mean of all of them may not be.
    fn apply_item_size(self, scenario: &mut Scenario, notes: &mut Vec<String>) {
        let Some(mean) = self.mean() else {
            notes.push("The description gives no item size, so the size in the form is kept. DynamoDB refreshes its counts only from time to time.".to_owned());
            return;
        };
        let table = &scenario.table;
        let earlier = Self { bytes: table.storage.0, items: table.item_count.unwrap_or(0) as f64 }.mean();
        for direction in Direction::BOTH {
            let operation = scenario.workload.first_mut(direction);
            let is_unset =
                operation.size == Operation::new(operation.kind).size || Some(operation.size) == earlier;
            if is_unset && operation.mean_steps.is_none() {
                operation.size = mean;
            } else if operation.size != mean {
                notes.push(format!(
                    "Your {} item size of {} stays. The table's items average {}.",
                    direction.pick("read", "write"),
                    size(operation.size),
                    size(mean)
                ));
            }
        }
    }
}

/// The description in a command's output, which `--query Table` leaves bare.
pub fn find<'a>(page: &Object<'a>) -> Option<Object<'a>> {
    let table =
        page.object("Table").or_else(|| page.object("TableDescription")).unwrap_or_else(|| page.clone());
    let is_described = table.get("KeySchema").is_some() || table.get("TableArn").is_some();
    (is_described && table.text("TableName").is_some()).then_some(table)
}

pub fn read(table: &Object) -> Result<Description, ImportError> {
    let contents = Contents::read(table, "TableSizeBytes")?;
    let throughput = Throughput::read(table)?;
    let (indexes, index_throughputs) = indexes(table, contents)?.into_iter().unzip();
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
        name: table.valid_text("TableName", is_valid_name)?,
        keys: keys(table, table, 1)?,
        region: table.text("TableArn").and_then(|arn| arn.split(':').nth(3).map(str::to_owned)),
        replicas,
        class,
        contents: Some(contents),
        // Only an on-demand table shows no capacity.
        current: if throughput.capacity == Pair::default() { Current::OnDemand } else { current },
        throughput,
        created: table.time("CreationDateTime"),
        indexes,
        index_throughputs,
        vector_indexes: table.list("VectorIndexes")?.len().min(GSIS),
    })
}

/// Whether point-in-time recovery is on, if the output says. `ContinuousBackupsStatus` is on for every table.
pub fn recovery(page: &Object) -> Result<Option<bool>, ImportError> {
    const KEY: &str = "PointInTimeRecoveryDescription";
    let Some(backups) = page.object(BACKUPS) else { return Ok(None) };
    let status = backups.object(KEY).and_then(|recovery| recovery.text("PointInTimeRecoveryStatus"));
    Ok(Some(status.ok_or_else(|| backups.bad(KEY))? == "ENABLED"))
}

fn pair(
    owner: &Object,
    key: &str,
    read: &'static str,
    write: &'static str,
) -> Result<Pair<Option<u64>>, ImportError> {
    let Some(units) = owner.object(key) else { return Ok(Pair::default()) };
    Ok(Pair {
        read: units.count(read, REQUESTS_PER_SECOND)?,
        write: units.count(write, REQUESTS_PER_SECOND)?,
    })
}

fn provisioned(owner: &Object) -> Result<Pair<Option<u64>>, ImportError> {
    let units = pair(owner, "ProvisionedThroughput", "ReadCapacityUnits", "WriteCapacityUnits")?;
    if units.read.is_some() == units.write.is_some() {
        Ok(units)
    } else {
        Err(owner.bad("ProvisionedThroughput"))
    }
}

pub fn is_attribute(name: &str) -> bool {
    (1..=limits::ATTRIBUTE_NAME_BYTES).contains(&name.len())
}

/// `most` is how many attributes each part may have.
fn keys(owner: &Object, table: &Object, most: usize) -> Result<KeySchema, ImportError> {
    let mut schema = KeySchema::default();
    owner.each("KeySchema", &mut |key| {
        let name = key.valid_text("AttributeName", is_attribute)?;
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
        part.push(KeyAttribute { name, kind: kind.ok_or_else(|| table.bad("AttributeDefinitions"))? });
        Ok(())
    })?;
    Ok(schema)
}

fn indexes(table: &Object, whole: Contents) -> Result<Vec<(Index, Throughput)>, ImportError> {
    let mut indexes: Vec<(Index, Throughput)> = Vec::new();
    for (key, kind, noun, limit) in [
        ("GlobalSecondaryIndexes", IndexKind::Global, "GSIs", GSIS),
        ("LocalSecondaryIndexes", IndexKind::Local, "LSIs", LSIS),
    ] {
        let count = table.list(key)?.len();
        if count > limit {
            return Err(FileFault::TooManyIndexes { kind: noun, count, limit }.into());
        }
        table.each(key, &mut |described| {
            let mut index = Index::new(&described.valid_text("IndexName", is_valid_name)?, kind);
            if indexes.iter().any(|(other, _)| other.name == index.name) {
                return Err(described.bad("IndexName"));
            }
            index.keys = keys(described, table, limits::GSI_KEY_ATTRIBUTES)?;
            index.projection = projection(described)?;
            let contents = Contents::read(described, "IndexSizeBytes")?;
            // An index with no items is more often new, and not yet counted, than unused.
            if contents.items > 0.0 && contents.items < whole.items {
                index.share = Percent::share(contents.items, whole.items).max(Percent(1e-6));
            }
            let is_whole_item = index.projection == Projection::All && contents.mean() == whole.mean();
            index.entry = contents.mean().filter(|_| !is_whole_item);
            indexes.push((index, Throughput::read(described)?));
            Ok(())
        })?;
    }
    Ok(indexes)
}

fn projection(index: &Object) -> Result<Projection, ImportError> {
    let Some(projection) = index.object("Projection") else { return Ok(Projection::All) };
    match projection.text("ProjectionType").as_deref() {
        Some("ALL") => Ok(Projection::All),
        Some("KEYS_ONLY") => Ok(Projection::KeysOnly),
        Some("INCLUDE") => {
            let mut names = Vec::new();
            for name in projection.list("NonKeyAttributes")? {
                let name = name.text().filter(|name| is_attribute(name) && !names.contains(name));
                let name = name.filter(|_| names.len() < PROJECTED_BY_TABLE);
                names.push(name.ok_or_else(|| projection.bad("NonKeyAttributes"))?);
            }
            Ok(Projection::Include(names))
        }
        _ => Err(projection.bad("ProjectionType")),
    }
}

impl Description {
    pub fn is_from_template(&self) -> bool {
        self.contents.is_none()
    }

    /// A table without a name may be any.
    pub fn may_be(&self, name: &str) -> bool {
        self.name.is_empty() || is_same_name(&self.name, name)
    }

    pub fn priced_region(&self) -> Option<&'static Region> {
        region_named(self.region.as_ref()?)
    }

    pub fn apply(&self, scenario: &mut Scenario, notes: &mut Vec<String>) {
        self.apply_regions(scenario, notes);
        self.apply_indexes(scenario, notes);
        match self.contents {
            Some(contents) => contents.apply(scenario, notes),
            None if self.region.is_some() => {
                notes.push("A template gives no sizes, so those in the form stay.".to_owned())
            }
            None => {
                notes.push("The template gives no sizes and no Region, so those in the form stay.".to_owned())
            }
        }
        self.throughput.apply(&mut scenario.policy, self.current);
        let table = &mut scenario.table;
        if !self.name.is_empty() {
            table.name = self.name.clone();
        }
        table.keys = self.keys.clone();
        table.class = self.class;
        table.current_class = Some(self.class);
        table.current = Some(self.current);
        table.is_from_template = self.is_from_template();
        table.described_in = self.priced_region().or(table.described_in.filter(|_| self.is_from_template()));
        table.vector_indexes = self.vector_indexes as u64;
    }

    fn apply_regions(&self, scenario: &mut Scenario, notes: &mut Vec<String>) {
        let mut priced = |code: &String, outcome: &str| {
            let found = region_named(code);
            if found.is_none() {
                notes.push(format!("There are no prices for “{}”, so {outcome}.", short(code)));
            }
            found
        };
        let table = &mut scenario.table;
        table.region =
            self.region.as_ref().and_then(|code| priced(code, "your Region stays")).unwrap_or(table.region);
        table.replicas.clear();
        for replica in
            self.replicas.iter().filter_map(|code| priced(code, "the bill leaves out that replica"))
        {
            if table.regions().all(|other| other.code != replica.code) {
                table.replicas.push(replica);
            }
        }
    }

    /// An index that the scenario already has keeps its policy, its write pattern and its readers.
    fn apply_indexes(&self, scenario: &mut Scenario, notes: &mut Vec<String>) {
        for position in (0..scenario.table.indexes.len()).rev() {
            let Index { name, kind, .. } = &scenario.table.indexes[position];
            if !self.indexes.iter().any(|index| (&index.name, &index.kind) == (name, kind)) {
                notes.push(format!("The table has no index “{name}”, so it is removed from the scenario."));
                scenario.remove_index(position);
            }
        }
        for (described, throughput) in self.indexes.iter().zip(&self.index_throughputs) {
            let mut index = described.clone();
            let earlier = scenario.table.indexes.iter_mut().find(|earlier| earlier.name == index.name);
            if let Some(earlier) = &earlier {
                index.key_changes = earlier.key_changes;
                index.touched = earlier.touched;
                index.policy = earlier.policy.clone();
                if self.is_from_template() {
                    index.entry = earlier.entry;
                    index.share = earlier.share;
                }
            }
            if index.entry.is_none() && index.projection != Projection::All {
                index.entry = (index.projection == Projection::KeysOnly).then_some(KEYS_ALONE);
                notes.push(format!(
                    "The {} gives no entry size for “{}”. The calculator assumes that it holds {}.",
                    if self.is_from_template() { "template" } else { "description" },
                    index.name,
                    index.entry.map_or("whole items".to_owned(), |entry| format!("{} of keys", size(entry)))
                ));
            }
            if index.is_global() {
                throughput.apply(&mut index.policy, self.current);
            }
            match earlier {
                Some(earlier) => *earlier = index,
                None => scenario.table.indexes.push(index),
            }
        }
    }
}

/// The table in a sentence, if a description has said how it is billed.
pub fn summary(scenario: &Scenario) -> Option<String> {
    let table = &scenario.table;
    let mode = if table.current? == Current::OnDemand { "on-demand" } else { "provisioned" };
    let name = if table.name.is_empty() { "The table".to_owned() } else { format!("Table {}", table.name) };
    // A template has no items to count, and DynamoDB has not yet counted those of a new table.
    let contents = table
        .item_count
        .map(|items| format!("{} in {}, ", size(table.storage), counted(items as f64, "item")));
    Some(format!(
        "{name} in {}: {mode}, {}{} and {}.",
        table.region.code,
        contents.unwrap_or_default(),
        counted(table.index_count(IndexKind::Global) as f64, "GSI"),
        counted(table.index_count(IndexKind::Local) as f64, "LSI"),
    ))
}
