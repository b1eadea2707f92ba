//! Finds the items in arrays, and in the requests, responses and exports that hold them.
//!
//! An item may itself have an attribute called `Item` or `Items`. So an object is an envelope only
//! if every one of its names belongs to one.

use super::Notation;
use super::error::ItemFault;
use super::json::{Fault, Json, Member, Members, named};
use super::value::{self, Reading};
use crate::calc::finish;
use crate::import::progress::{Progress, offset_in};

/// Names that hold one item. `NewImage` is from a stream or an incremental export.
const ITEM: [&str; 3] = ["Item", "Attributes", "NewImage"];

/// Names that hold envelopes in turn.
const ENVELOPE: [&str; 3] = ["Put", "PutRequest", "TransactItems"];

/// Names that show an envelope, though it may hold no item.
const NO_ITEM: &str = "ConsumedCapacity ResponseMetadata $metadata DeleteRequest OldImage";

/// The other names that envelopes have, from the API reference and the SDKs.
const BESIDE: &str = "Count ScannedCount LastEvaluatedKey NextToken UnprocessedKeys ItemCollectionMetrics \
    TableName ConditionExpression ConditionalOperator Expected ExpressionAttributeNames \
    ExpressionAttributeValues ReturnValues ReturnValuesOnConditionCheckFailure ReturnConsumedCapacity \
    ReturnItemCollectionMetrics ClientRequestToken Metadata Keys";

/// Deeper than any real envelope.
const MOST_LAYERS: usize = 6;

#[derive(Default)]
pub struct Found<'a> {
    pub items: Vec<Json<'a>>,
    /// The first attribute that is not in DynamoDB JSON.
    pub untyped: Option<Json<'a>>,
    pub any_typed: bool,
    pub unwrapped: bool,
    pub repeat: Option<Member<'a>>,
}

/// What a member of an envelope holds.
enum Holding<'a> {
    Items(Vec<Json<'a>>),
    Envelopes(Vec<Json<'a>>),
    Nothing,
}

/// Something that has yet to be looked at.
enum Pending<'a> {
    Item(Json<'a>),
    /// An item, an array or an envelope, inside this many others.
    Unknown(Json<'a>, usize),
}

impl<'a> Found<'a> {
    /// The documents are slices of `text`, in order.
    pub async fn search(
        &mut self,
        documents: &[Json<'a>],
        text: &str,
        progress: Progress<'_>,
    ) -> Result<(), Fault<'a>> {
        // The next one is last.
        let mut pending: Vec<Pending> =
            documents.iter().rev().map(|&json| Pending::Unknown(json, 0)).collect();
        while let Some(next) = pending.pop() {
            let (Pending::Item(json) | Pending::Unknown(json, _)) = next;
            progress.reach(offset_in(text, json.0), text.len()).await;
            match next {
                Pending::Item(item) => self.add(item, &item.last_members(&mut None)?)?,
                Pending::Unknown(json, layer) => pending.extend(self.open(json, layer)?.into_iter().rev()),
            }
        }
        Ok(())
    }

    /// Returns what it holds, unless it is an item itself.
    fn open(&mut self, json: Json<'a>, layer: usize) -> Result<Vec<Pending<'a>>, Fault<'a>> {
        if layer > MOST_LAYERS {
            return Err(json.fault(ItemFault::NotAnItem(json.quoted())));
        }
        let inner = |json| Pending::Unknown(json, layer + 1);
        if json.is_array() {
            return Ok(json.elements().into_iter().map(inner).collect());
        }
        let members = json.last_members(&mut self.repeat)?;
        let mut held = Vec::new();
        let Some(contents) = contents(&members) else {
            // In a transaction, a missing item or an update is an entry with no item to size.
            let is_empty = json.0 == "null" || json.is_object() && members.is_empty();
            if !(layer > 0 && self.unwrapped && is_empty) {
                self.add(json, &members)?;
            }
            return Ok(held);
        };
        self.unwrapped = true;
        for content in contents {
            match content {
                Holding::Items(items) => held.extend(items.into_iter().map(Pending::Item)),
                Holding::Envelopes(envelopes) => held.extend(envelopes.into_iter().map(inner)),
                Holding::Nothing => {}
            }
        }
        Ok(held)
    }

    fn add(&mut self, item: Json<'a>, attributes: &Members<'a>) -> Result<(), Fault<'a>> {
        if item.is_enormous() {
            return Err(item.fault(ItemFault::Enormous));
        }
        if attributes.is_empty() {
            return Err(item.fault(ItemFault::NotAnItem(item.quoted())));
        }
        for &(_, json) in attributes {
            match value::typed(json) {
                Some(_) => self.any_typed = true,
                None => self.untyped = self.untyped.or(Some(json)),
            }
        }
        self.items.push(item);
        Ok(())
    }
}

/// `None` if these are the attributes of an item.
fn contents<'a>(members: &Members<'a>) -> Option<Vec<Holding<'a>>> {
    if let Some(known) = stream_or_model(members) {
        return Some(known);
    }
    let mut contents = Vec::new();
    for (name, json) in members {
        if !is_one_of(BESIDE, name) {
            contents.push(content(name, *json)?);
        }
    }
    (!contents.is_empty()).then_some(contents)
}

/// A stream's records and a NoSQL Workbench model have many other names, but a shape that no item has.
fn stream_or_model<'a>(members: &Members<'a>) -> Option<Vec<Holding<'a>>> {
    let own = |name: &str| named(members, name);
    let is_record = |json: Json| member(json, "dynamodb").is_some_and(|change| has_member(change, "Keys"));
    if let Some(records) = own("Records").filter(|records| records.first_element().is_some_and(is_record)) {
        return Some(vec![Holding::Envelopes(vec![records])]);
    }
    if let Some(change) = own("dynamodb").filter(|&change| has_member(change, "Keys")) {
        return Some(vec![Holding::Items(member(change, "NewImage").into_iter().collect())]);
    }
    let tables = own("DataModel").filter(|_| own("ModelName").is_some())?.elements();
    let list = |owner: Json<'a>, name: &str| member(owner, name).map(Json::elements).unwrap_or_default();
    let with_facets = tables.into_iter().flat_map(|table| [vec![table], list(table, "TableFacets")].concat());
    Some(with_facets.map(|holder| Holding::Items(list(holder, "TableData"))).collect())
}

fn content<'a>(name: &str, json: Json<'a>) -> Option<Holding<'a>> {
    // `{"Item": {"S": "pen"}}` is an item with a typed attribute, and not an envelope.
    let typed = || Reading { notation: Notation::DynamoDb, repeat: None, values: 0 };
    let is_holder = || json.is_object() && finish(value::bytes(json, &mut typed(), 1)).is_err();
    let is_write_request = |json| has_member(json, "PutRequest") || has_member(json, "DeleteRequest");
    match name {
        _ if is_one_of(NO_ITEM, name) => Some(Holding::Nothing),
        _ if ITEM.contains(&name) => is_holder().then(|| Holding::Items(vec![json])),
        "Items" => objects(json).map(Holding::Items),
        "Responses" if json.is_array() => Some(Holding::Envelopes(vec![json])),
        "Responses" => by_table(json).map(Holding::Items),
        "RequestItems" => by_table(json).map(Holding::Envelopes),
        "Update" | "Delete" | "ConditionCheck" => has_member(json, "Key").then_some(Holding::Nothing),
        _ if ENVELOPE.contains(&name) => {
            (json.is_array() || is_holder()).then(|| Holding::Envelopes(vec![json]))
        }
        // The file of `batch-write-item --request-items`, whose names are its tables'.
        _ if json.first_element().is_some_and(is_write_request) => objects(json).map(Holding::Envelopes),
        _ => None,
    }
}

fn is_one_of(names: &str, name: &str) -> bool {
    names.split(' ').any(|known| known == name)
}

fn has_member(json: Json, name: &str) -> bool {
    member(json, name).is_some()
}

fn member<'a>(json: Json<'a>, name: &str) -> Option<Json<'a>> {
    named(&json.members()?, name)
}

/// The elements of an array that holds only objects.
fn objects(json: Json<'_>) -> Option<Vec<Json<'_>>> {
    json.is_array().then(|| json.elements()).filter(|all| all.iter().all(|element| element.is_object()))
}

/// The objects of `{"Table": [...], "Other table": [...]}`.
fn by_table(json: Json<'_>) -> Option<Vec<Json<'_>>> {
    let mut all = Vec::new();
    for (_, list) in json.members()? {
        all.extend(objects(list)?);
    }
    Some(all)
}
