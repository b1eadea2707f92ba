//! Where the values of a long JSON text lie.
//!
//! `serde_json` cannot pause, so it is given only short values. The long arrays and objects around them are opened here,
//! once, and every later look inside them costs next to nothing.

use serde_json::Deserializer;
use serde_json::value::RawValue;

use super::progress::{BYTES_AT_ONCE, Progress, TextProgress, line_in, offset_in};

/// Deeper than the long lists of any real file. Each level looks ahead again, so there must be a limit.
const MOST_LEVELS: usize = 12;

#[derive(Default)]
pub struct Outline<'a> {
    /// The values that stand one after another in the text, as JSON Lines do.
    pub documents: Vec<&'a str>,
    /// The text from the end of those. It is blank, unless it is not JSON.
    pub rest: &'a str,
    /// The part of `rest` from the sign or value that is wrong, and how many lines into that value the fault is.
    broken: &'a str,
    lines_further: usize,
    long: Vec<Container<'a>>,
}

struct Container<'a> {
    whole: &'a str,
    /// An array's elements, or an object's names and values in turn.
    parts: Vec<&'a str>,
}

impl<'a> Outline<'a> {
    pub async fn of(text: &'a str, progress: Progress<'_>) -> Self {
        let mut scanner = Scanner {
            text,
            at: 0,
            lines_further: 0,
            long: Vec::new(),
            progress: TextProgress::new(text, progress),
        };
        let mut documents = Vec::new();
        let mut rest = text;
        while let Some(document) = scanner.value(0).await {
            documents.push(document);
            rest = &text[scanner.at..];
        }
        Self {
            documents,
            rest,
            broken: &text[scanner.at..],
            lines_further: scanner.lines_further,
            long: scanner.long,
        }
    }

    /// `None` for a value that is short, or is not an array or an object.
    pub fn parts_of(&self, value: &str) -> Option<&[&'a str]> {
        if value.len() <= BYTES_AT_ONCE {
            return None;
        }
        self.long.iter().find(|long| std::ptr::eq(long.whole, value)).map(|long| &long.parts[..])
    }

    /// The line of `file`, which the text is all or part of, on which it stops being JSON.
    pub fn broken_line(&self, file: &str) -> usize {
        line_in(file, self.broken) + self.lines_further
    }

    /// Why the text stops being JSON, with a line and column in `text`, if it does.
    pub fn fault(&self, text: &str) -> Option<serde_json::Error> {
        let has_rest = !self.rest.trim_start_matches(is_space).is_empty();
        has_rest.then(|| first_fault(text))?
    }
}

/// Without reading the rest of the text.
pub fn first_value(text: &str) -> Option<&str> {
    Some(Deserializer::from_str(text).into_iter::<&RawValue>().next()?.ok()?.get())
}

fn first_fault(text: &str) -> Option<serde_json::Error> {
    Deserializer::from_str(text).into_iter::<&RawValue>().find_map(Result::err)
}

fn is_space(letter: char) -> bool {
    matches!(letter, ' ' | '\n' | '\r' | '\t')
}

struct Scanner<'a, 'p> {
    text: &'a str,
    at: usize,
    lines_further: usize,
    long: Vec<Container<'a>>,
    progress: TextProgress<'p>,
}

impl<'a> Scanner<'a, '_> {
    /// Passes the next value. `None` if there is none, or it is not well formed.
    async fn value(&mut self, level: usize) -> Option<&'a str> {
        self.progress.reach(self.at).await;
        let may_open = matches!(self.peek()?, b'[' | b'{') && level < MOST_LEVELS;
        let rest = &self.text[self.at..];
        let ahead = if may_open { &rest[..rest.floor_char_boundary(BYTES_AT_ONCE)] } else { rest };
        match first_value(ahead) {
            Some(value) => {
                self.at = offset_in(self.text, value) + value.len();
                Some(value)
            }
            None if may_open => Box::pin(self.container(level)).await,
            None => {
                self.lines_further = first_fault(rest).map_or(0, |error| error.line() - 1);
                None
            }
        }
    }

    async fn container(&mut self, level: usize) -> Option<&'a str> {
        let start = self.at;
        let is_object = self.peek()? == b'{';
        let close = if is_object { b'}' } else { b']' };
        self.at += 1;
        let mut parts = Vec::new();
        while self.pass(close).is_none() {
            if !parts.is_empty() {
                self.pass(b',')?;
            }
            if is_object {
                self.peek().filter(|&sign| sign == b'"')?;
                parts.push(self.value(level + 1).await?);
                self.pass(b':')?;
            }
            parts.push(self.value(level + 1).await?);
        }
        let whole = &self.text[start..self.at];
        self.long.push(Container { whole, parts });
        Some(whole)
    }

    /// Passes this sign, if it comes next.
    fn pass(&mut self, sign: u8) -> Option<()> {
        (self.peek()? == sign).then(|| self.at += 1)
    }

    /// Passes any spaces, and gives the byte after them.
    fn peek(&mut self) -> Option<u8> {
        let bytes = self.text.as_bytes();
        while let b' ' | b'\n' | b'\r' | b'\t' = bytes.get(self.at)? {
            self.at += 1;
        }
        Some(bytes[self.at])
    }
}
