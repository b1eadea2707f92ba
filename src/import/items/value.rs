//! The bytes that one attribute value takes, in either notation.

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;

use super::Notation;
use super::error::ItemFault;
use super::json::{Fault, Json, Member};
use super::numeral::Numeral;
use crate::calc::{FLAG_BYTES, document_bytes, limits, pause};
use crate::import::progress::ROWS_AT_ONCE;
use crate::import::seen::Seen;

const TAGS: [&str; 10] = ["S", "N", "B", "BOOL", "NULL", "L", "M", "SS", "NS", "BS"];

pub struct Reading<'a> {
    pub notation: Notation,
    /// The first name that an object repeats.
    pub repeat: Option<Member<'a>>,
    /// How many values have been sized. One item can have a hundred thousand.
    pub values: usize,
}

/// The type and content of `{"S": "x"}` and its like.
pub fn typed(json: Json<'_>) -> Option<(&'static str, Json<'_>)> {
    let members = json.members()?;
    let [(name, content)] = members.as_slice() else { return None };
    Some((TAGS.into_iter().find(|tag| tag == name)?, *content))
}

/// A top-level attribute is at `level` 1.
pub async fn bytes<'a>(json: Json<'a>, reading: &mut Reading<'a>, level: usize) -> Result<usize, Fault<'a>> {
    if json.is_enormous() {
        return Err(json.fault(ItemFault::Enormous));
    }
    if level > limits::ITEM_DEPTH {
        return Err(json.fault(ItemFault::TooDeep));
    }
    reading.values += 1;
    if reading.values.is_multiple_of(ROWS_AT_ONCE) {
        pause().await;
    }
    if reading.notation == Notation::DynamoDb {
        return typed_bytes(json, reading, level).await;
    }
    match json.0 {
        "true" | "false" | "null" => Ok(FLAG_BYTES),
        _ if json.is_object() => Box::pin(map_bytes(json, reading, level)).await,
        _ if json.is_array() => Box::pin(list_bytes(json, reading, level)).await,
        _ if json.is_string() => Ok(json.text()?.len()),
        number => Ok(Numeral::parse(number).map_err(|cause| json.fault(cause))?.bytes()),
    }
}

async fn typed_bytes<'a>(
    json: Json<'a>,
    reading: &mut Reading<'a>,
    level: usize,
) -> Result<usize, Fault<'a>> {
    let (tag, content) = typed(json).ok_or_else(|| json.fault(ItemFault::Untyped(json.quoted())))?;
    let wrong = |wanted| Err(wrong_content(tag, wanted, content));
    match tag {
        "S" | "N" | "B" => scalar(tag, content).map(|(bytes, _)| bytes),
        "BOOL" if matches!(content.0, "true" | "false") => Ok(FLAG_BYTES),
        "BOOL" => wrong("true or false"),
        "NULL" if content.0 == "true" => Ok(FLAG_BYTES),
        "NULL" => wrong("true"),
        "M" if content.is_object() => Box::pin(map_bytes(content, reading, level)).await,
        "M" => wrong("an object"),
        _ if !content.is_array() => wrong("an array"),
        "L" => Box::pin(list_bytes(content, reading, level)).await,
        _ => set_bytes(tag, content),
    }
}

fn wrong_content<'a>(tag: &str, wanted: &'static str, content: Json<'a>) -> Fault<'a> {
    content.fault(ItemFault::WrongContent { tag: tag.to_owned(), wanted, found: content.quoted() })
}

/// The bytes of a string, number or binary, alone or in a set, and what tells it from other members.
fn scalar<'a>(tag: &str, json: Json<'a>) -> Result<(usize, String), Fault<'a>> {
    if !json.is_string() {
        return Err(wrong_content(tag, "text in double quotes", json));
    }
    let text = json.text()?;
    match tag {
        "N" | "NS" => {
            let numeral = Numeral::parse(&text).map_err(|cause| json.fault(cause))?;
            Ok((numeral.bytes(), numeral.canonical()))
        }
        "B" | "BS" => {
            let binary =
                STANDARD.decode(&text).map_err(|_| json.fault(ItemFault::NotBase64(json.quoted())))?;
            Ok((binary.len(), text))
        }
        _ => Ok((text.len(), text)),
    }
}

fn set_bytes<'a>(tag: &str, json: Json<'a>) -> Result<usize, Fault<'a>> {
    let members = json.elements();
    if members.is_empty() {
        return Err(json.fault(ItemFault::EmptySet));
    }
    let mut total = 0;
    let mut seen = Seen::default();
    let mut repeat = None;
    for member in members {
        let (bytes, key) = scalar(tag, member)?;
        total += bytes;
        repeat = repeat.or(seen.note(&key).and(Some(member)));
    }
    repeat.map_or(Ok(total), |member| Err(member.fault(ItemFault::RepeatedMember(member.quoted()))))
}

async fn list_bytes<'a>(json: Json<'a>, reading: &mut Reading<'a>, level: usize) -> Result<usize, Fault<'a>> {
    let elements = json.elements();
    let mut total = 0;
    for &element in &elements {
        total += bytes(element, reading, level + 1).await?;
    }
    Ok(document_bytes(elements.len(), total))
}

async fn map_bytes<'a>(json: Json<'a>, reading: &mut Reading<'a>, level: usize) -> Result<usize, Fault<'a>> {
    let members = json.last_members(&mut reading.repeat)?;
    let mut total = 0;
    for (name, member) in &members {
        total += name.len() + bytes(*member, reading, level + 1).await?;
    }
    Ok(document_bytes(members.len(), total))
}
