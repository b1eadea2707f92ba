//! One command of a script, as words.

use crate::import::template::fault::{LineStarts, Spot, Stop, TemplateFault};
use crate::import::template::value::{Entries, Value};

/// Steps that only wait, print or protect the table.
const PASSIVE: [&str; 7] = [
    "settle",
    "show_table",
    "begin_changes",
    "look_at_scaling",
    "update --deletion-protection-enabled",
    r#"[ -n "${DRY_RUN:-}" ] || settle"#,
    r#"[ -n "${DRY_RUN:-}" ] || aws dynamodb wait table-exists --table-name="$table""#,
];
/// Checks, and the removal of actions that an earlier table of the same name left behind.
const PASSIVE_WITH_ARGUMENTS: [&str; 4] =
    ["expect_before", "expect_quota", "expect_table", "remove_actions_except"];

#[derive(Debug)]
pub struct Step {
    /// As they are written, with their quotes.
    words: Vec<String>,
    /// Its first line.
    pub at: Spot,
}

/// It follows single quotes, comments, and a backslash at the end of a line. The export needs no more.
pub fn split(text: &str, start: &Spot) -> Vec<Step> {
    let lines = LineStarts::of(text, start);
    let mut steps = Vec::new();
    let mut open: Option<Step> = None;
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        if let Some(below) = rest.strip_prefix("\\\n").or_else(|| rest.strip_prefix("\\\r\n")) {
            rest = below;
        } else if first == '#' {
            rest = rest.trim_start_matches(|character| character != '\n');
        } else if first.is_whitespace() {
            steps.extend(open.take_if(|_| first == '\n'));
            rest = &rest[first.len_utf8()..];
        } else {
            let offset = text.len() - rest.len();
            let step = open.get_or_insert_with(|| Step { words: Vec::new(), at: lines.spot(offset) });
            let (word, after) = rest.split_at(word_length(rest));
            step.words.push(word.to_owned());
            rest = after;
        }
    }
    steps.extend(open);
    steps
}

fn word_length(text: &str) -> usize {
    let mut is_quoted = false;
    let ends_word = |character: char| {
        is_quoted ^= character == '\'';
        !is_quoted && character.is_whitespace()
    };
    text.find(ends_word).unwrap_or(text.len())
}

/// `None` where the shell could make something else of the word, as it would of `$units`.
fn literal(word: &str) -> Option<&str> {
    let is_plain = |character: char| character.is_ascii_alphanumeric() || "-_.,:/=+".contains(character);
    match word.strip_circumfix('\'', '\'') {
        Some(quoted) => Some(quoted).filter(|quoted| !quoted.contains('\'')),
        None => Some(word).filter(|word| word.chars().all(is_plain)),
    }
}

impl Step {
    pub fn words(&self) -> Vec<&str> {
        self.words.iter().map(String::as_str).collect()
    }

    /// Whether it leaves the table's setup as it is.
    pub fn is_passive(&self) -> bool {
        let is_call = |(name, arguments): (&String, &[String])| {
            PASSIVE_WITH_ARGUMENTS.contains(&name.as_str())
                && arguments.iter().all(|word| literal(word).is_some())
        };
        PASSIVE.contains(&self.words.join(" ").as_str()) || self.words.split_first().is_some_and(is_call)
    }

    pub fn unknown(&self) -> Stop {
        let written = self.words.join(" ");
        self.edited(written.lines().next().unwrap_or_default())
    }

    fn edited(&self, part: &str) -> Stop {
        self.at.stop(TemplateFault::Edited(part.to_owned()))
    }

    pub fn text<'a>(&self, word: &'a str) -> Result<&'a str, Stop> {
        literal(word).ok_or_else(|| self.edited(word.lines().next().unwrap_or_default()))
    }

    pub fn value(&self, word: &str) -> Result<Value, Stop> {
        Ok(self.at.text(self.text(word)?))
    }

    /// The AWS CLI's `Key=value,Key=value`, with each of these keys once at most.
    pub fn shorthand(&self, word: &str, keys: &[&str]) -> Result<Value, Stop> {
        let mut entries = Entries::new();
        for entry in self.text(word)?.split(',') {
            let (key, value) = entry.split_once('=').unwrap_or_default();
            if !keys.contains(&key) || value.is_empty() || entries.contains_key(key) {
                return Err(self.edited(entry));
            }
            entries.insert(key.to_owned(), self.at.text(value));
        }
        Ok(self.at.map(entries))
    }
}
