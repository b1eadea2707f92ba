//! JSON as values.

use super::fault::{LineStarts, Spot, TemplateFault};
use super::value::{Entries, MOST_DEPTH, Value};
use crate::import::error::ImportError;
use crate::import::items::json::Json;
use crate::import::outline::Outline;
use crate::import::progress::{Progress, TextProgress, offset_in};

/// Where the JSON begins, if the file is JSON. A command line may be pasted above it.
pub fn start(text: &str) -> Option<usize> {
    let mut rest = text.trim_start();
    if let Some((first, below)) = rest.split_once('\n')
        && first.contains(" -json")
    {
        rest = below.trim_start();
    }
    rest.starts_with('{').then(|| offset_in(text, rest))
}

/// It leaves out the members named in `unused`, which saves most of the time that a large plan would take.
pub async fn parse(
    text: &str,
    first: &Spot,
    unused: &[&str],
    progress: Progress<'_>,
) -> Result<Value, ImportError> {
    let (outlining, reading) = progress.split(0.2);
    let mut reader = Reader {
        text,
        lines: LineStarts::of(text, first),
        unused,
        progress: TextProgress::new(text, reading),
    };
    let outline = Outline::of(&text[start(text).unwrap_or(0)..], outlining).await;
    match outline.documents[..] {
        [only] => reader.value(Json(only, &outline), 0).await,
        [_, second, ..] => Err(reader.spot(second).error(syntax("a second document begins here"))),
        [] => {
            let at = first.on_line(first.line as usize + outline.broken_line(text) - 1);
            Err(at.error(syntax("it is broken or cut short")))
        }
    }
}

fn syntax(problem: &str) -> TemplateFault {
    TemplateFault::Syntax { language: "JSON", problem: problem.to_owned() }
}

struct Reader<'a> {
    text: &'a str,
    lines: LineStarts,
    unused: &'a [&'a str],
    progress: TextProgress<'a>,
}

impl Reader<'_> {
    fn spot(&self, part: &str) -> Spot {
        self.lines.spot(offset_in(self.text, part))
    }

    async fn value(&mut self, json: Json<'_>, depth: usize) -> Result<Value, ImportError> {
        self.progress.reach(offset_in(self.text, json.0)).await;
        let at = self.spot(json.0);
        if depth > MOST_DEPTH {
            Err(at.error(TemplateFault::TooComplex))
        } else if json.is_object() {
            let members = json.members().ok_or_else(|| at.error(syntax("this object repeats a name")))?;
            let mut entries = Entries::new();
            for (name, member) in members {
                if depth > 0 || !self.unused.contains(&name.as_str()) {
                    entries.insert(name, Box::pin(self.value(member, depth + 1)).await?);
                }
            }
            Ok(at.map(entries))
        } else if json.is_array() {
            let mut items = Vec::new();
            for item in json.elements() {
                items.push(Box::pin(self.value(item, depth + 1)).await?);
            }
            Ok(at.list(items))
        } else if json.is_string() {
            let text: String =
                serde_json::from_str(json.0).map_err(|_| at.error(syntax("this text has a bad escape")))?;
            Ok(at.text(&text))
        } else {
            Ok(if json.0 == "null" { at.null() } else { at.text(json.0) })
        }
    }
}
