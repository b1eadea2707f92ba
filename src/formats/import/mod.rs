//! The traffic and table files that users bring.
//!
//! [`open`] parses them once into a [`Draft`]. The draft lists its [`Question`]s, takes answers and
//! corrections, and gives a new scenario with a summary of what was read.

mod cell;
mod clock;
mod delimited;
mod description;
mod draft;
mod error;
pub mod fetch;
mod join;
mod json;
mod label;
mod layout;
mod metrics;
mod questions;
mod resample;
mod source;
mod stamp;
pub mod traffic;

pub use draft::{Applied, Draft};
pub use error::{Cause, Error};
pub use join::Joined;
pub use questions::{Choice, Place, Question, Topic};

use super::saved;
use crate::calc::limits::FILE_BYTES;
use crate::calc::scenario::Scenario;

#[derive(Clone, Debug, PartialEq)]
pub struct File {
    pub name: String,
    pub text: String,
}

/// The files, sorted by what they hold.
#[derive(Clone, Debug, Default)]
pub struct Opened {
    /// The traffic and the table, if any file held either.
    pub draft: Option<Draft>,
    /// JSON of any other shape, untouched, for the item reader.
    pub items: Vec<File>,
    /// A scenario file, untouched.
    pub scenario: Option<File>,
}

/// Refuses a file by its size, so that a caller need not read it first.
pub fn check_size(name: &str, bytes: u64) -> Result<(), Error> {
    if bytes > FILE_BYTES as u64 { Err(Error::from(Cause::TooLarge(bytes)).within(name)) } else { Ok(()) }
}

/// Reads several files at once. The scenario lends its GSIs' names, to match against labels.
pub fn open(files: Vec<File>, scenario: &Scenario) -> Result<Opened, Error> {
    let mut opened = Opened::default();
    let mut draft = Draft::default();
    for file in files {
        check_size(&file.name, file.text.len() as u64)?;
        match read(&file, &mut draft).map_err(|error| error.within(&file.name))? {
            Content::Drafted => {}
            Content::Items => opened.items.push(file),
            Content::Scenario if opened.scenario.is_none() => opened.scenario = Some(file),
            Content::Scenario => return Err(Error::from(Cause::Second("scenario file")).within(&file.name)),
        }
    }
    opened.draft = draft.interpreted(scenario)?;
    Ok(opened)
}

enum Content {
    Drafted,
    Items,
    Scenario,
}

fn read(file: &File, draft: &mut Draft) -> Result<Content, Error> {
    let text = file.text.trim_start_matches('\u{feff}');
    let head = &text[..(0..=text.len().min(65_536)).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0)];
    if let Some(cause) = refusal(head.trim_start()) {
        return Err(cause.into());
    }
    let Some(start) = json_start(head) else {
        draft.add_source(delimited::read(&file.name, text)?)?;
        return Ok(Content::Drafted);
    };
    let mut pages = json::Pages { file: text, start };
    let first = match pages.next_page() {
        Ok(Some(first)) => first,
        Err(error) if marker(head).is_some() => return Err(error),
        Err(_) if head.contains(saved::FORMAT) => return Ok(Content::Scenario),
        Ok(None) | Err(_) => return Ok(Content::Items),
    };
    if first.text("format").is_some_and(|format| format == saved::FORMAT) {
        return Ok(Content::Scenario);
    }
    if metrics::recognises(&first) {
        draft.add_source(metrics::read(&file.name, first, pages)?)?;
    } else if let Some(table) = description::find(&first) {
        draft.add_table(description::read(&table)?)?;
        if pages.next_page()?.is_some() {
            return Err(Cause::Second("output in one file").into());
        }
    } else {
        return Ok(Content::Items);
    }
    Ok(Content::Drafted)
}

/// Files that people bring by mistake, known by how they begin.
fn refusal(head: &str) -> Option<Cause> {
    let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| head.starts_with(prefix));
    if head.is_empty() {
        Some(Cause::Empty)
    } else if starts(&["PK\u{3}"]) {
        Some(Cause::Binary("a spreadsheet or ZIP archive"))
    } else if starts(&["\u{1f}"]) {
        Some(Cause::Binary("a gzip archive"))
    } else if starts(&["%PDF"]) || head.contains('\0') {
        Some(Cause::Binary("a binary file"))
    } else if starts(&["$ion_", "{Item:"]) {
        Some(Cause::Ion)
    } else if starts(&["{"]) && head.contains("\"offerCode\"") && head.contains("\"formatVersion\"") {
        Some(Cause::PriceList)
    } else if starts(&[
        "METRICDATARESULTS\t",
        "TABLE\t",
        "Table:\n",
        "Table:\r",
        "Messages: []",
        "Datapoints:",
    ]) || head.contains("\nDATAPOINTS\t")
    {
        Some(Cause::NotJson)
    } else {
        None
    }
}

/// Where a key that only the AWS CLI's metrics and table descriptions have first appears.
fn marker(head: &str) -> Option<usize> {
    let keys = ["\"MetricDataResults\"", "\"Datapoints\"", "\"Table\"", "\"TableDescription\""];
    let is_key = |at: usize, key: &str| head[at + key.len()..].trim_start().starts_with(':');
    keys.into_iter().filter_map(|key| head.find(key).filter(|&at| is_key(at, key))).min()
}

/// Where the JSON begins, past any command line pasted above it.
fn json_start(head: &str) -> Option<usize> {
    let start = head.len() - head.trim_start().len();
    if head[start..].starts_with(['{', '[']) {
        return Some(start);
    }
    match marker(head) {
        Some(marker) => head[..marker].rfind('{'),
        None => head.find("\n{").map(|at| at + 1),
    }
}
