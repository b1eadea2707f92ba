//! The keys and indexes of a whole table, checked as CreateTable would check them.

use super::ExportError;
use super::node::{Map, map};
use crate::calc::limits::{ATTRIBUTE_NAME_BYTES, GSI_KEY_ATTRIBUTES, PROJECTED_BY_INDEX, PROJECTED_BY_TABLE};
use crate::calc::{Direction, Index, KeyAttribute, KeyType, Projection, Scenario, steps};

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
            let written = scenario.workload.item_size();
            let is_narrow =
                steps(Direction::Write, index.entry_size(written)) < steps(Direction::Write, written);
            // A described table's projections are real, whatever size its entries are.
            if is_narrow && index.projection == Projection::All && scenario.table.current.is_none() {
                return Err(ExportError::Projection(index.name.clone()));
            }
            if included(index).len() > PROJECTED_BY_INDEX {
                return Err(ExportError::IndexProjectsTooMany(index.name.clone(), included(index).len()));
            }
        }
        let count = scenario.table.indexes.iter().map(|index| included(index).len()).sum();
        if count > PROJECTED_BY_TABLE { Err(ExportError::TableProjectsTooMany(count)) } else { Ok(schema) }
    }

    /// Of the table or an index. An LSI has the table's.
    pub fn partition_key(&self, index: Option<&'a Index>) -> &'a [KeyAttribute] {
        &index.filter(|index| index.is_global()).map_or(&self.scenario.table.keys, |gsi| &gsi.keys).partition
    }

    pub fn sort_key(&self, index: Option<&'a Index>) -> &'a [KeyAttribute] {
        &index.map_or(&self.scenario.table.keys, |index| &index.keys).sort
    }

    pub fn lsis(&self) -> impl Iterator<Item = &'a Index> {
        self.scenario.table.indexes.iter().filter(|index| !index.is_global())
    }

    fn add(&mut self, index: Option<&'a Index>) -> Result<(), ExportError> {
        let owner = index.map_or("the table".to_owned(), |index| format!("the index {}", index.name));
        let partition = self.partition_key(index);
        let sort = self.sort_key(index);
        let local = index.is_some_and(|index| !index.is_global());
        if partition.is_empty() || local && sort.is_empty() {
            return Err(ExportError::NoKeys(owner));
        }
        let refuse = |rule| Err(ExportError::Keys { owner: owner.clone(), rule });
        let most = if index.is_some() && !local { GSI_KEY_ATTRIBUTES } else { 1 };
        if partition.len().max(sort.len()) > most {
            return refuse("a partition or sort key is one attribute, or up to four in a GSI");
        }
        if local && self.sort_key(None).is_empty() {
            return refuse("an LSI needs a table with a sort key");
        }
        for key in partition.iter().chain(sort) {
            if !(1..=ATTRIBUTE_NAME_BYTES).contains(&key.name.len()) {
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
        let projected = self.scenario.table.indexes.iter().flat_map(included);
        self.attributes.iter().map(|key| &key.name).chain(projected)
    }

    /// A map for each key attribute, with its name and role under the two given keys.
    pub fn key_schema(&self, index: Option<&'a Index>, name: &'static str, role: &'static str) -> Vec<Map> {
        let partition =
            self.partition_key(index).iter().map(|key| map().text(name, &key.name).text(role, "HASH"));
        let sort = self.sort_key(index).iter().map(|key| map().text(name, &key.name).text(role, "RANGE"));
        partition.chain(sort).collect()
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
        keys.map("Projection", projection(index, "ProjectionType", "NonKeyAttributes"))
    }
}

/// The attributes that the index projects besides its keys, where it lists them.
fn included(index: &Index) -> &[String] {
    if let Projection::Include(names) = &index.projection { names } else { &[] }
}

/// The projection's type and its attributes, under the two given keys.
pub fn projection(index: &Index, kind: &'static str, attributes: &'static str) -> Map {
    let name = match index.projection {
        Projection::All => "ALL",
        _ if included(index).is_empty() => "KEYS_ONLY",
        _ => "INCLUDE",
    };
    map().text(kind, name).texts(attributes, included(index))
}
