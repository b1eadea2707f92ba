//! JSON read in place: nothing is copied until it is wanted, and every value knows its line.

use super::error::{FileFault, ImportError};
use super::items::json::{Json, Members, named};
use super::outline::Outline;
use super::progress::offset_in;
use super::source::Lines;
use super::stamp;

#[derive(Clone, Copy)]
pub struct JsonValue<'a> {
    file: &'a str,
    json: Json<'a>,
}

#[derive(Clone)]
pub struct Object<'a> {
    value: JsonValue<'a>,
    fields: Members<'a>,
}

/// Outputs that were saved one after another, up to any other text, such as a shell's prompt.
pub struct Pages<'a> {
    pub file: &'a str,
    outline: &'a Outline<'a>,
    documents: std::slice::Iter<'a, &'a str>,
}

impl<'a> Pages<'a> {
    /// The outline may begin part of the way through the file.
    pub fn new(file: &'a str, outline: &'a Outline<'a>) -> Self {
        Self { file, outline, documents: outline.documents.iter() }
    }

    pub fn next_page(&mut self) -> Result<Option<Object<'a>>, ImportError> {
        let Self { file, outline, .. } = *self;
        match self.documents.next() {
            Some(raw) if raw.starts_with('{') => {
                let value = JsonValue { file, json: Json(raw, outline) };
                value.object().map(Some).ok_or_else(|| value.blame(FileFault::BrokenJson))
            }
            None if outline.rest.trim_start().starts_with('{') => {
                Err(FileFault::BrokenJson.at(outline.broken_line(file) as u32))
            }
            _ => Ok(None),
        }
    }
}

impl<'a> JsonValue<'a> {
    pub fn offset(self) -> usize {
        offset_in(self.file, self.json.0)
    }

    /// As if it were all of its file, so that an error in it is quick to make.
    pub fn alone(self) -> Self {
        Self { file: self.json.0, ..self }
    }

    pub fn blame(self, cause: FileFault) -> ImportError {
        cause.at(Lines::new(self.file).at(self.offset()))
    }

    /// A number's digits, or a string that has no escapes.
    pub fn bare(self) -> &'a str {
        self.json.0.trim_matches('"')
    }

    pub fn number(self) -> Option<f64> {
        self.bare().parse().ok().filter(|number: &f64| number.is_finite())
    }

    pub fn text(self) -> Option<String> {
        serde_json::from_str(self.json.0).ok()
    }

    pub fn object(self) -> Option<Object<'a>> {
        Some(Object { value: self, fields: self.json.members()? })
    }

    /// As one of the objects in the list of this name.
    pub fn entry_of(self, key: &'static str) -> Result<Object<'a>, ImportError> {
        self.object().ok_or_else(|| self.blame(FileFault::Field(key)))
    }
}

impl<'a> Object<'a> {
    pub fn get(&self, key: &str) -> Option<JsonValue<'a>> {
        let json = named(&self.fields, key)?;
        (json.0 != "null").then_some(JsonValue { json, ..self.value })
    }

    pub fn text(&self, key: &str) -> Option<String> {
        self.get(key)?.text()
    }

    pub fn object(&self, key: &str) -> Option<Object<'a>> {
        self.get(key)?.object()
    }

    /// The text of a field that must be there and pass the test.
    pub fn valid_text(&self, key: &'static str, is_valid: fn(&str) -> bool) -> Result<String, ImportError> {
        self.text(key).filter(|text| is_valid(text)).ok_or_else(|| self.bad(key))
    }

    /// Seconds since 1970.
    pub fn time(&self, key: &str) -> Option<i64> {
        stamp::instant(self.get(key)?.bare())
    }

    /// `None` for a field that is left out, 0, or the -1 that removes a maximum.
    pub fn count(&self, key: &'static str, most: f64) -> Result<Option<u64>, ImportError> {
        let Some(value) = self.get(key) else { return Ok(None) };
        let number = value.number().filter(|number| (-1.0..=most).contains(number) && number.fract() == 0.0);
        Ok(Some(number.ok_or_else(|| self.bad(key))? as u64).filter(|&number| number > 0))
    }

    pub fn is_list(&self, key: &str) -> bool {
        self.get(key).is_some_and(|value| value.json.is_array())
    }

    pub fn blame(&self, cause: FileFault) -> ImportError {
        self.value.blame(cause)
    }

    /// The error for a field that is missing or wrong.
    pub fn bad(&self, key: &'static str) -> ImportError {
        self.get(key).unwrap_or(self.value).blame(FileFault::Field(key))
    }

    /// A list that is left out is empty.
    pub fn list(
        &self,
        key: &'static str,
    ) -> Result<impl ExactSizeIterator<Item = JsonValue<'a>> + use<'a>, ImportError> {
        let list = self.get(key).map_or(self.value.json.part("[]"), |value| value.json);
        if !list.is_array() {
            return Err(self.bad(key));
        }
        let file = self.value.file;
        Ok(list.elements().into_iter().map(move |json| JsonValue { file, json }))
    }

    /// Visits the objects of a list in turn.
    pub fn each(
        &self,
        key: &'static str,
        visit: &mut dyn FnMut(&Object<'a>) -> Result<(), ImportError>,
    ) -> Result<(), ImportError> {
        self.list(key)?.try_for_each(|value| visit(&value.entry_of(key)?))
    }
}
