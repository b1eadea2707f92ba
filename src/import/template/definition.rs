//! A table as any template defines it, and its check against DynamoDB's rules.

use super::Defined;
use super::fault::{Spot, Stop, TemplateFault};
use super::inputs::{Inputs, Origin, Parameter};
use super::scaling::{self, Scaling};
use super::value::Value;
use crate::calc::limits::{GSI_KEY_ATTRIBUTES, GSIS, PROJECTED_BY_TABLE, REQUESTS_PER_SECOND};
use crate::calc::{
    Current, Index, IndexKind, KeyAttribute, KeySchema, KeyType, Pair, Projection, TableClass, is_valid_name,
    region_named,
};
use crate::import::description::{Description, MOST_REPLICAS, Throughput, is_attribute};
use crate::import::error::{FileFault, short};

pub struct Definition {
    pub address: String,
    pub at: Spot,
    pub name: Value,
    pub current: Current,
    pub class: Value,
    pub recovery: Value,
    /// Each key attribute's name and type.
    pub attributes: Vec<(Value, Value)>,
    pub keys: Keys,
    pub capacity: Capacity,
    pub indexes: Vec<IndexDefinition>,
    pub vector_indexes: usize,
    pub region: Option<String>,
    pub replicas: Vec<String>,
    pub scaling: Vec<Scaling>,
    pub notes: Vec<String>,
}

/// The names of the attributes in each part of a key.
#[derive(Default)]
pub struct Keys {
    pub partition: Vec<Value>,
    pub sort: Vec<Value>,
}

pub struct Capacity {
    pub provisioned: Pair<Value>,
    pub max: Pair<Value>,
    pub warm: Pair<Value>,
}

pub struct IndexDefinition {
    pub kind: IndexKind,
    pub name: Value,
    pub keys: Keys,
    pub projection: Value,
    pub included: Value,
    pub capacity: Capacity,
}

/// For a format in which each replica could have settings of its own.
pub fn replicas_note(home: &str) -> String {
    format!("Every replica is priced with the settings of the one in {home}.")
}

/// No billing mode means provisioned.
pub fn billing(mode: &Value) -> Result<Current, Stop> {
    match mode.optional_text()? {
        Some("PAY_PER_REQUEST") => Ok(Current::OnDemand),
        Some("PROVISIONED") | None => Ok(Current::Provisioned),
        Some(_) => Err(mode.wrong("PROVISIONED or PAY_PER_REQUEST")),
    }
}

/// `None` for what is left out, 0, or the -1 that removes a maximum.
pub fn count(value: &Value, most: f64, wanted: &'static str) -> Result<Option<u64>, Stop> {
    if value.optional_text()?.is_none() {
        return Ok(None);
    }
    let number = value.number().ok().filter(|number| (-1.0..=most).contains(number) && number.fract() == 0.0);
    Ok(Some(number.ok_or_else(|| value.wrong(wanted))? as u64).filter(|&number| number > 0))
}

pub fn units(value: &Value) -> Result<Option<u64>, Stop> {
    count(value, REQUESTS_PER_SECOND, "a whole number of units, up to 100 million")
}

pub fn required_units(value: &Value, what: &'static str) -> Result<u64, Stop> {
    units(value.required(what)?)?.ok_or_else(|| value.wrong("at least 1"))
}

impl Keys {
    /// From a list of maps, which have an attribute's name and its role under these two keys.
    pub fn of_schema(schema: &Value, name: &str, role: &str) -> Result<Self, Stop> {
        let mut keys = Self::default();
        for key in schema.items()? {
            match key.get(role).optional_text()? {
                Some("HASH") => keys.partition.push(key.get(name)),
                Some("RANGE") => keys.sort.push(key.get(name)),
                _ => return Err(key.get(role).wrong("HASH or RANGE")),
            }
        }
        Ok(keys)
    }
}

impl Capacity {
    /// Those that the mode uses.
    fn values(&self, current: Current) -> [&Value; 4] {
        let own = if current == Current::OnDemand { &self.max } else { &self.provisioned };
        [&own.read, &own.write, &self.warm.read, &self.warm.write]
    }

    fn check(&self, current: Current) -> Result<Throughput, Stop> {
        let both = |pair: &Pair<Value>| Ok(Pair { read: units(&pair.read)?, write: units(&pair.write)? });
        let mut throughput =
            Throughput { capacity: Pair::default(), max: Pair::default(), warm: both(&self.warm)? };
        match current {
            Current::OnDemand => throughput.max = both(&self.max)?,
            Current::Provisioned => {
                let Pair { read, write } = &self.provisioned;
                throughput.capacity = Pair {
                    read: Some(required_units(read, "the read capacity, which provisioned mode needs")?),
                    write: Some(required_units(write, "the write capacity, which provisioned mode needs")?),
                }
            }
        }
        Ok(throughput)
    }
}

impl Definition {
    pub fn check(self, inputs: &Inputs) -> Result<Defined, Stop> {
        self.ask_for_all_figures()?;
        let name = match self.name.optional_text() {
            Ok(Some(_)) => valid_name(&self.name)?,
            _ => "",
        };
        if self.replicas.len() > MOST_REPLICAS {
            return Err(self
                .at
                .stop(TemplateFault::Refused("the table has more replicas than there are Regions")));
        }
        let (indexes, index_throughputs) = self.checked_indexes()?.into_iter().unzip();
        let description = Description {
            name: name.to_owned(),
            keys: self.key_schema(&self.keys, &self.at, 1)?,
            region: self.own_region(inputs)?,
            replicas: self.replicas.clone(),
            class: match self.class.optional_text()? {
                Some("STANDARD_INFREQUENT_ACCESS") => TableClass::InfrequentAccess,
                Some("STANDARD") | None => TableClass::Standard,
                Some(_) => return Err(self.class.wrong("STANDARD or STANDARD_INFREQUENT_ACCESS")),
            },
            contents: None,
            current: self.current,
            throughput: self.capacity.check(self.current)?,
            created: None,
            indexes,
            index_throughputs,
            vector_indexes: self.vector_indexes.min(GSIS),
        };
        let mut notes = Vec::from_iter(inputs.defaults_note());
        if name.is_empty() {
            notes.push(format!(
                "The template leaves the name of {} open until it is deployed. Check the table's name before you export.",
                short(&self.address)
            ));
        }
        let scaling = scaling::entries(&self.scaling, name)?;
        notes.extend(self.notes);
        Ok(Defined { description, scaling, recovery: self.recovery.is_true()?, notes })
    }

    /// The scenario's Region stands for one that is left out, unless a replica is there.
    fn own_region(&self, inputs: &Inputs) -> Result<Option<String>, Stop> {
        if self.region.is_some() || !self.replicas.contains(&inputs.given.region) {
            return Ok(self.region.clone());
        }
        let region = inputs.take(Parameter::new("Region", &self.at, Origin::Region))?;
        let code = region.text()?.to_owned();
        if region_named(&code).is_none() || self.replicas.contains(&code) {
            return Err(region.wrong("a Region that has no replica of this table, such as us-west-2"));
        }
        Ok(Some(code))
    }

    /// Asks for every open figure at once, where checking them in turn would ask for one at a time.
    fn ask_for_all_figures(&self) -> Result<(), Stop> {
        let gsis = self.indexes.iter().filter(|index| index.kind == IndexKind::Global);
        let capacities = std::iter::once(&self.capacity).chain(gsis.map(|gsi| &gsi.capacity));
        let figures = (capacities.flat_map(|capacity| capacity.values(self.current)))
            .chain(self.scaling.iter().flat_map(Scaling::values))
            .chain([&self.class, &self.recovery]);
        let mut names = Vec::new();
        for figure in figures {
            if let Err(Stop::Open(open)) = figure.known() {
                names.extend_from_slice(&open);
            }
        }
        if names.is_empty() { Ok(()) } else { Err(Stop::Open(names.into())) }
    }

    fn checked_indexes(&self) -> Result<Vec<(Index, Throughput)>, Stop> {
        for (kind, noun) in [(IndexKind::Global, "GSIs"), (IndexKind::Local, "LSIs")] {
            let count = self.indexes.iter().filter(|index| index.kind == kind).count();
            if count > kind.limit() {
                return Err(self.at.stop(FileFault::TooManyIndexes {
                    kind: noun,
                    count,
                    limit: kind.limit(),
                }));
            }
        }
        let mut indexes: Vec<(Index, Throughput)> = Vec::new();
        for defined in &self.indexes {
            let at = &defined.name.at;
            let mut index = Index::new(valid_name(defined.name.required("the index's name")?)?, defined.kind);
            if indexes.iter().any(|(other, _)| other.name == index.name) {
                return Err(at.stop(TemplateFault::Twice(index.name)));
            }
            index.keys = self.key_schema(&defined.keys, at, GSI_KEY_ATTRIBUTES)?;
            index.projection = defined.checked_projection()?;
            let throughput = match defined.kind {
                IndexKind::Global => defined.capacity.check(self.current)?,
                IndexKind::Local => Throughput::default(),
            };
            indexes.push((index, throughput));
        }
        Ok(indexes)
    }

    /// `most` is how many attributes each part may have.
    fn key_schema(&self, keys: &Keys, at: &Spot, most: usize) -> Result<KeySchema, Stop> {
        if keys.partition.is_empty() {
            return Err(at.stop(TemplateFault::Missing("the partition key")));
        }
        let part = |names: &[Value]| {
            let mut part: Vec<KeyAttribute> = Vec::new();
            for name in names {
                let key = self.key_attribute(name)?;
                if part.len() == most || part.contains(&key) {
                    return Err(
                        at.stop(TemplateFault::Refused("a key has too many attributes, or one twice"))
                    );
                }
                part.push(key);
            }
            Ok(part)
        };
        Ok(KeySchema { partition: part(&keys.partition)?, sort: part(&keys.sort)? })
    }

    fn key_attribute(&self, name: &Value) -> Result<KeyAttribute, Stop> {
        let text = attribute_name(name)?;
        for (defined, kind) in &self.attributes {
            if defined.required("this attribute's name")?.text()? == text {
                let kind = match kind.optional_text()? {
                    Some("S") => KeyType::String,
                    Some("N") => KeyType::Number,
                    Some("B") => KeyType::Binary,
                    _ => return Err(kind.wrong("S, N or B")),
                };
                return Ok(KeyAttribute { name: text.to_owned(), kind });
            }
        }
        Err(name.at.stop(TemplateFault::Missing("the type of this key attribute")))
    }
}

impl IndexDefinition {
    fn checked_projection(&self) -> Result<Projection, Stop> {
        match self.projection.required("the index's projection")?.text()? {
            "ALL" => Ok(Projection::All),
            "KEYS_ONLY" => Ok(Projection::KeysOnly),
            "INCLUDE" => {
                let mut names: Vec<String> = Vec::new();
                for name in self.included.items()? {
                    let name = attribute_name(name)?.to_owned();
                    if names.len() == PROJECTED_BY_TABLE || names.contains(&name) {
                        let rule = "the index projects too many attributes, or one twice";
                        return Err(self.included.at.stop(TemplateFault::Refused(rule)));
                    }
                    names.push(name);
                }
                Ok(if names.is_empty() { Projection::KeysOnly } else { Projection::Include(names) })
            }
            _ => Err(self.projection.wrong("ALL, KEYS_ONLY or INCLUDE")),
        }
    }
}

fn valid_name(name: &Value) -> Result<&str, Stop> {
    let wanted = "a name of 3 to 255 letters, digits, dots, hyphens and underscores";
    Some(name.text()?).filter(|text| is_valid_name(text)).ok_or_else(|| name.wrong(wanted))
}

fn attribute_name(name: &Value) -> Result<&str, Stop> {
    Some(name.text()?).filter(|text| is_attribute(text)).ok_or_else(|| name.wrong("a name of 1 to 255 bytes"))
}
