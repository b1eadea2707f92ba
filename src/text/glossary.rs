//! The definitions in `data/glossary.json`. `docs/questions.md` describes the format.

use std::sync::LazyLock;

use serde::Deserialize;

use super::terms::DefinedTerm;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    /// The heading of its definition.
    pub term: String,
    /// Each way in which a sentence may write it.
    pub words: Vec<String>,
    pub definition: String,
    /// A page of the DynamoDB developer guide.
    pub source: Option<String>,
}

pub fn entries() -> &'static [Entry] {
    static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
        serde_json::from_str(include_str!("../../data/glossary.json"))
            .expect("data/glossary.json has a mistake")
    });
    &ENTRIES
}

pub fn entry(term: DefinedTerm) -> Option<&'static Entry> {
    entries().get(term.0)
}

/// The address of a page of the DynamoDB developer guide.
pub fn guide_url(page: &str) -> String {
    format!("https://docs.aws.amazon.com/amazondynamodb/latest/developerguide/{page}.html")
}
