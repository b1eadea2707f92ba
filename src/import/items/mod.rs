//! Items as people paste them: plain JSON or DynamoDB JSON, bare or inside a request or a response.

mod envelope;
mod error;
pub(super) mod json;
mod numeral;
mod value;

use self::json::{Fault, Json};
use self::value::Reading;
use super::outline::Outline;
use super::progress::{Progress, offset_in};
use super::seen::Seen;
use super::without_bom;
use crate::calc::{AttributeTotal, ItemReport, finish, limits};
pub use crate::text::item::Notation;
pub use error::{ItemError, ItemFault};

#[derive(Clone, Debug, PartialEq)]
pub struct Items {
    pub report: ItemReport,
    pub notation: Notation,
    /// The notation to offer instead, where the text fits both.
    pub other: Option<Notation>,
    /// Where some attributes have a type and others do not, the line of the first that does not.
    /// It may be a slip in DynamoDB JSON, and the types have been counted as data.
    pub untyped_line: Option<usize>,
    /// The items were inside a request, a response or an export, and the rest was left out.
    pub unwrapped: bool,
    /// The line of the first name that an object repeats, and the name, quoted. Only its last value counts.
    pub repeat: Option<(usize, String)>,
}

impl Items {
    pub fn read_as(&self) -> String {
        let wrapper = if self.unwrapped { ", without the request or response around it" } else { "" };
        format!("Read as {}{wrapper}.", self.notation.name())
    }

    /// What may have been read otherwise than it was meant.
    pub fn warnings(&self) -> Vec<String> {
        let untyped = self.untyped_line.map(|line| {
            format!(
                "Line {line} has no DynamoDB type, though other attributes have. So this is read as plain JSON, and \
                 the types count as data. If it is meant as DynamoDB JSON, give that value a type."
            )
        });
        let repeat = self.repeat.as_ref().map(|(line, name)| {
            format!("Line {line} repeats the name {name}. Only its last value counts, as in AWS's SDKs.")
        });
        untyped.into_iter().chain(repeat).collect()
    }
}

/// Whether `text` begins with what can only be items: DynamoDB JSON, or a request, response or export.
/// The outline is of the JSON in it.
pub(super) async fn is_sure(text: &str, outline: &Outline<'_>, progress: Progress<'_>) -> bool {
    let start = text.trim_start();
    let document = outline.documents.first().filter(|first| offset_in(start, first) == 0);
    // An array that breaks further on still shows what it was meant to hold.
    let first = Json(document.unwrap_or(&start), outline).first_element();
    let Some(first) = first.or(document.map(|document| Json(document, outline))) else { return false };
    let mut found = envelope::Found::default();
    found.search(&[first], text, progress).await.is_ok()
        && (found.unwrapped || found.any_typed && found.untyped.is_none())
}

/// Sizes every item in `text`. Without a `notation`, text that fits both is taken as DynamoDB JSON.
pub fn read(text: &str, notation: Option<Notation>) -> Result<Items, ItemError> {
    finish(read_in_slices(text, notation, Progress::UNSEEN))
}

pub async fn read_in_slices(
    text: &str,
    notation: Option<Notation>,
    progress: Progress<'_>,
) -> Result<Items, ItemError> {
    if text.len() > limits::FILE_BYTES {
        return Err(ItemError::TooLong);
    }
    let text = without_bom(text);
    let (outlining, progress) = progress.split(0.1);
    let (searching, measuring) = progress.split(0.4);
    let outline = Outline::of(text, outlining).await;
    if let Some(error) = outline.fault(text) {
        return Err(ItemError::unparsed(text, &error));
    }
    let documents: Vec<Json> = outline.documents.iter().map(|document| Json(document, &outline)).collect();
    let located =
        |fault: Fault, other| ItemError::At { line: fault.at.line(text), cause: fault.cause, other };

    let mut found = envelope::Found::default();
    found.search(&documents, text, searching).await.map_err(|fault| located(fault, None))?;
    let fits_both = found.untyped.is_none();
    let notation = notation.unwrap_or(if fits_both { Notation::DynamoDb } else { Notation::Plain });
    let other = match notation {
        Notation::DynamoDb => Some(Notation::Plain),
        Notation::Plain => fits_both.then_some(Notation::DynamoDb),
    };
    let mut reading = Reading { notation, repeat: found.repeat, values: 0 };
    let report =
        measure(&found.items, &mut reading, measuring).await.map_err(|fault| located(fault, other))?;
    Ok(Items {
        report: report.ok_or(ItemError::NoItems)?,
        notation,
        other,
        untyped_line: found.untyped.filter(|_| found.any_typed).map(|json| json.line(text)),
        unwrapped: found.unwrapped,
        repeat: reading.repeat.map(|(name, json)| (json.line(text), error::quoted(&name))),
    })
}

async fn measure<'a>(
    items: &[Json<'a>],
    reading: &mut Reading<'a>,
    progress: Progress<'_>,
) -> Result<Option<ItemReport>, Fault<'a>> {
    let mut sizes = Vec::with_capacity(items.len());
    let mut attributes: Vec<AttributeTotal> = Vec::new();
    let mut names = Seen::default();
    for item in items {
        let mut size = 0;
        for (name, json) in item.last_members(&mut reading.repeat)? {
            if name.is_empty() {
                return Err(json.fault(ItemFault::EmptyName));
            }
            let bytes = value::bytes(json, reading, 1).await?;
            size += name.len() + bytes;
            let position = names.note(&name).unwrap_or_else(|| {
                attributes.push(AttributeTotal { name, items: 0, value_bytes: 0 });
                attributes.len() - 1
            });
            attributes[position].items += 1;
            attributes[position].value_bytes += bytes;
        }
        sizes.push(size as f64);
        progress.reach(sizes.len(), items.len()).await;
    }
    Ok(ItemReport::new(sizes, attributes))
}
