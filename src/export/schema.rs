//! The keys and indexes of a whole table, checked as CreateTable would check them.

use super::ExportError;
use super::node::{Map, map};
use crate::calc::limits::{PROJECTED_BY_INDEX, PROJECTED_BY_TABLE};
use crate::calc::{Direction, Index, KeyAttribute, KeySchema, KeyType, Projection, Scenario, steps};

/// In each part of a GSI's key (DG/GSI).
const GSI_ATTRIBUTES: usize = 4;

pub struct Schema<'a> {
    scenario: &'a Scenario,
    /// Each key attribute, once.
    pub attributes: Vec<&'a KeyAttribute>,
}

impl<'a> Schema<'a> {
    pub fn new(scenario: &'a Scenario) -> Result<Self, ExportError> {
        let mut schema = Self { scenario, attributes: Vec::new() };
        schema.add(None)?;
        for index in &scenario.table.indexes {
            schema.add(Some(index))?;
            let written = scenario.workload.first(Direction::Write).size;
            let is_narrow =
                steps(Direction::Write, index.entry_size(written)) < steps(Direction::Write, written);
            // A described table's projections are real, whatever size its entries are.
            if is_narrow && index.projection == Projection::All && scenario.table.current.is_none() {
                return Err(ExportError::Projection(index.name.clone()));
            }
            let included = projection(index).1.len();
            if included > PROJECTED_BY_INDEX {
                return Err(ExportError::IndexProjectsTooMany(index.name.clone(), included));
            }
        }
        let included = scenario.table.indexes.iter().map(|index| projection(index).1.len()).sum();
        if included > PROJECTED_BY_TABLE {
            Err(ExportError::TableProjectsTooMany(included))
        } else {
            Ok(schema)
        }
    }

    /// The partition and sort keys of the table or an index. An LSI has the table's partition key.
    pub fn keys(&self, index: Option<&'a Index>) -> (&'a [KeyAttribute], &'a [KeyAttribute]) {
        let table: &KeySchema = &self.scenario.table.keys;
        match index {
            None => (&table.partition, &table.sort),
            Some(index) if index.is_global() => (&index.keys.partition, &index.keys.sort),
            Some(index) => (&table.partition, &index.keys.sort),
        }
    }

    pub fn lsis(&self) -> impl Iterator<Item = &'a Index> {
        self.scenario.table.indexes.iter().filter(|index| !index.is_global())
    }

    fn add(&mut self, index: Option<&'a Index>) -> Result<(), ExportError> {
        let owner = index.map_or("the table".to_owned(), |index| format!("the index {}", index.name));
        let (partition, sort) = self.keys(index);
        let local = index.is_some_and(|index| !index.is_global());
        if partition.is_empty() || local && sort.is_empty() {
            return Err(ExportError::NoKeys(owner));
        }
        let refuse = |rule| Err(ExportError::Keys { owner: owner.clone(), rule });
        let most = if index.is_some() && !local { GSI_ATTRIBUTES } else { 1 };
        if partition.len().max(sort.len()) > most {
            return refuse("a partition or sort key is one attribute, or up to four in a GSI");
        }
        if local && self.keys(None).1.is_empty() {
            return refuse("an LSI needs a table with a sort key");
        }
        for key in partition.iter().chain(sort) {
            if !(1..=255).contains(&key.name.len()) {
                return refuse("a key's name is 1 to 255 bytes long");
            }
            if partition.iter().chain(sort).filter(|other| other.name == key.name).count() > 1 {
                return refuse("an attribute may appear in them only once");
            }
            match self.attributes.iter().find(|known| known.name == key.name) {
                None => self.attributes.push(key),
                Some(known) if known.kind == key.kind => {}
                Some(_) => return Err(ExportError::KeyType(key.name.clone())),
            }
        }
        Ok(())
    }

    /// Every attribute name that a definition holds.
    pub fn names(&self) -> impl Iterator<Item = &String> {
        let projected = self.scenario.table.indexes.iter().flat_map(|index| projection(index).1);
        self.attributes.iter().map(|key| &key.name).chain(projected)
    }

    /// A map for each key attribute, with its name and role under the two given keys.
    pub fn key_schema(&self, index: Option<&'a Index>, name: &'static str, role: &'static str) -> Vec<Map> {
        let (partition, sort) = self.keys(index);
        let roles = partition.iter().map(|key| (key, "HASH")).chain(sort.iter().map(|key| (key, "RANGE")));
        roles.map(|(key, value)| map().text(name, &key.name).text(role, value)).collect()
    }

    /// A map for each key attribute, with its name and type under the two given keys.
    pub fn definitions(&self, name: &'static str, kind: &'static str) -> Vec<Map> {
        let code = |key: &KeyAttribute| match key.kind {
            KeyType::String => "S",
            KeyType::Number => "N",
            KeyType::Binary => "B",
        };
        self.attributes.iter().map(|key| map().text(name, &key.name).text(kind, code(key))).collect()
    }

    /// The table's or an index's part of a definition, as the API and CloudFormation spell it.
    pub fn api(&self, index: Option<&'a Index>) -> Map {
        let keys = map().maps("KeySchema", self.key_schema(index, "AttributeName", "KeyType"));
        let Some(index) = index else {
            let lsis = self.lsis().map(|lsi| map().text("IndexName", &lsi.name).and(self.api(Some(lsi))));
            return keys
                .maps("AttributeDefinitions", self.definitions("AttributeName", "AttributeType"))
                .maps("LocalSecondaryIndexes", lsis.collect());
        };
        let (kind, names) = projection(index);
        keys.map("Projection", map().text("ProjectionType", kind).texts("NonKeyAttributes", names))
    }
}

/// The projection's type, and the attributes that it includes.
pub fn projection(index: &Index) -> (&'static str, &[String]) {
    match &index.projection {
        Projection::All => ("ALL", &[]),
        Projection::Include(names) if !names.is_empty() => ("INCLUDE", names),
        _ => ("KEYS_ONLY", &[]),
    }
}
