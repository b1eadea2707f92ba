//! YAML as values. CloudFormation's short tags become their long forms: `!Ref a` is `{"Ref": "a"}`.

use std::collections::BTreeMap;

use saphyr_parser::{Event, Parser, ScalarStyle, StrInput, Tag};

use super::fault::{Spot, TemplateFault};
use super::value::{Entries, Kind, MOST_DEPTH, Value};
use crate::import::error::ImportError;
use crate::import::progress::{Progress, TextProgress};

/// The key under which a map takes in the entries of others.
const MERGE: &str = "<<";
const MOST_MERGED_ENTRIES: usize = 100_000;

struct Reader<'a> {
    parser: Parser<'a, StrInput<'a>>,
    start: &'a Spot,
    anchors: BTreeMap<usize, Value>,
    copies_left: usize,
    progress: TextProgress<'a>,
}

pub async fn parse(text: &str, start: &Spot, progress: Progress<'_>) -> Result<Value, ImportError> {
    let mut reader = Reader {
        parser: Parser::new_from_str(text),
        start,
        anchors: BTreeMap::new(),
        copies_left: MOST_MERGED_ENTRIES,
        progress: TextProgress::new(text, progress),
    };
    let document = reader.next_value(0).await?.unwrap_or_else(|| start.null());
    while let Some(other) = reader.next_value(0).await? {
        if !other.is_null() {
            return Err(other.at.error(syntax("a template is one document, and a second begins here")));
        }
    }
    Ok(document)
}

fn syntax(problem: &str) -> TemplateFault {
    TemplateFault::Syntax { language: "YAML", problem: problem.to_owned() }
}

impl Reader<'_> {
    /// `None` at the end of a list, a map or the file.
    async fn next_value(&mut self, depth: usize) -> Result<Option<Value>, ImportError> {
        while let Some(next) = self.parser.next_event() {
            let (event, span) =
                next.map_err(|error| self.start.on_line(error.marker().line()).error(syntax(error.info())))?;
            self.progress.reach(span.start.index()).await;
            let at = self.start.on_line(span.start.line());
            if depth > MOST_DEPTH {
                return Err(at.error(TemplateFault::TooComplex));
            }
            let (value, anchor, tag) = match event {
                Event::SequenceEnd | Event::MappingEnd | Event::StreamEnd => break,
                Event::Nothing | Event::StreamStart | Event::DocumentStart(_) | Event::DocumentEnd => {
                    continue;
                }
                Event::Alias(anchor) => {
                    // An anchor that is not here yet is on a value that holds this alias.
                    let value =
                        self.anchors.get(&anchor).ok_or_else(|| at.error(TemplateFault::TooComplex))?;
                    return Ok(Some(value.clone()));
                }
                Event::Scalar(text, style, anchor, tag) => (
                    if style == ScalarStyle::Plain { unquoted(&text, &at) } else { at.text(&text) },
                    anchor,
                    tag,
                ),
                Event::SequenceStart(anchor, tag) => {
                    (at.list(Box::pin(self.items(depth + 1)).await?), anchor, tag)
                }
                Event::MappingStart(anchor, tag) => {
                    (at.map(Box::pin(self.entries(depth + 1)).await?), anchor, tag)
                }
            };
            let value = long_form(value, tag.as_deref());
            if value.is_too_complex() {
                return Err(at.error(TemplateFault::TooComplex));
            }
            if anchor != 0 {
                self.anchors.insert(anchor, value.clone());
            }
            return Ok(Some(value));
        }
        Ok(None)
    }

    async fn items(&mut self, depth: usize) -> Result<Vec<Value>, ImportError> {
        let mut items = Vec::new();
        while let Some(item) = self.next_value(depth).await? {
            items.push(item);
        }
        Ok(items)
    }

    async fn entries(&mut self, depth: usize) -> Result<Entries, ImportError> {
        let mut entries = Entries::new();
        while let Some(key) = self.next_value(depth).await? {
            let name = key.text().map_err(|_| key.at.error(syntax("a key must be text")))?;
            let value = self.next_value(depth).await?.unwrap_or_else(|| key.at.null());
            if entries.insert(name.to_owned(), value).is_some() {
                return Err(key.at.error(TemplateFault::Twice(name.to_owned())));
            }
        }
        if let Some(merged) = entries.remove(MERGE) {
            self.merge(&merged, &mut entries)?;
        }
        Ok(entries)
    }

    fn merge(&mut self, merged: &Value, entries: &mut Entries) -> Result<(), ImportError> {
        for other in merged.items().unwrap_or(std::slice::from_ref(merged)) {
            let Kind::Map(others) = &other.kind else {
                return Err(merged.at.error(syntax("only a map can be merged")));
            };
            // Merging copies, where an alias only shares.
            self.copies_left = (self.copies_left.checked_sub(others.len()))
                .ok_or_else(|| merged.at.error(TemplateFault::TooComplex))?;
            for (name, value) in others.iter() {
                entries.entry(name.clone()).or_insert_with(|| value.clone());
            }
        }
        Ok(())
    }
}

fn unquoted(text: &str, at: &Spot) -> Value {
    match text {
        "" | "~" | "null" => at.null(),
        "True" | "TRUE" => at.flag(true),
        "False" | "FALSE" => at.flag(false),
        _ => at.text(text),
    }
}

fn long_form(value: Value, tag: Option<&Tag>) -> Value {
    let name = match tag.filter(|tag| tag.handle == "!").map(|tag| tag.suffix.as_str()) {
        None | Some("") => return value,
        Some(name @ ("Ref" | "Condition")) => name.to_owned(),
        Some(name) => format!("Fn::{name}"),
    };
    value.at.clone().map(Entries::from([(name, value)]))
}
