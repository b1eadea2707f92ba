//! JSON as values.

use super::fault::{LineStarts, Spot, TemplateFault};
use super::value::{Entries, MOST_DEPTH, Value};
use crate::calc::finish;
use crate::import::error::ImportError;
use crate::import::items::json::Json;
use crate::import::outline::Outline;
use crate::import::progress::{Progress, offset_in};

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
pub fn parse(text: &str, first: &Spot, unused: &[&str]) -> Result<Value, ImportError> {
    let reader = Reader { text, lines: LineStarts::of(text, first), unused };
    let json = &text[start(text).unwrap_or(0)..];
    let outline = finish(Outline::of(json, Progress::UNSEEN));
    match outline.documents[..] {
        [only] => reader.value(Json(only, &outline), 0),
        [_, second, ..] => Err(reader.spot(second).error(syntax("a second document begins here"))),
        [] => {
            let line = outline.fault(json).map_or(1, |error| error.line());
            let at = first.on_line(reader.spot(json).line as usize + line.saturating_sub(1));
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
}

impl Reader<'_> {
    fn spot(&self, part: &str) -> Spot {
        self.lines.spot(offset_in(self.text, part))
    }

    fn value(&self, json: Json, depth: usize) -> Result<Value, ImportError> {
        let at = self.spot(json.0);
        if depth > MOST_DEPTH {
            Err(at.error(TemplateFault::TooComplex))
        } else if json.is_object() {
            let members = json.members().ok_or_else(|| at.error(syntax("this object repeats a name")))?;
            let mut entries = Entries::new();
            for (name, member) in members {
                if depth > 0 || !self.unused.contains(&name.as_str()) {
                    entries.insert(name, self.value(member, depth + 1)?);
                }
            }
            Ok(at.map(entries))
        } else if json.is_array() {
            let items = json.elements().into_iter().map(|item| self.value(item, depth + 1));
            Ok(at.list(items.collect::<Result<_, _>>()?))
        } else if json.is_string() {
            let text: String =
                serde_json::from_str(json.0).map_err(|_| at.error(syntax("this text has a bad escape")))?;
            Ok(at.text(&text))
        } else {
            Ok(if json.0 == "null" { at.null() } else { at.text(json.0) })
        }
    }
}
