//! A named scenario, as a file and in the browser's storage: versioned JSON around a link's text.

use serde::{Deserialize, Serialize};
use serde_json::error::Category;

use super::Link;
use crate::calc::{Scenario, finish};
use crate::link;

pub const FORMAT: &str = "dynamodb-capacity-scenario";
const VERSION: u64 = 1;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SavedError {
    #[error("This is not a whole scenario file: {0}.")]
    Malformed(String),
    #[error(
        "This scenario has version {0}, and this calculator reads only version 1. Open it in a newer release."
    )]
    Version(u64),
    #[error(transparent)]
    Link(#[from] link::Refusal),
}

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(default)]
pub struct Saved {
    format: String,
    version: u64,
    pub name: String,
    /// Milliseconds since 1970.
    pub updated: u64,
    /// The scenario as a link's fragment, of any length.
    pub link: String,
}

impl Saved {
    pub fn new(name: &str, link: String, updated: u64) -> Self {
        Self { format: FORMAT.to_owned(), version: VERSION, name: name.to_owned(), updated, link }
    }

    pub fn of(name: &str, scenario: &Scenario) -> Self {
        Self::new(name, link::write(scenario), 0)
    }

    pub fn read(text: &str) -> Result<Self, SavedError> {
        let saved: Self = serde_json::from_str(text).map_err(malformed)?;
        match saved.version {
            _ if saved.format != FORMAT => Err(SavedError::Malformed(format!("its format is not {FORMAT}"))),
            VERSION if saved.link.is_empty() => Err(SavedError::Malformed("it has no link".to_owned())),
            VERSION => Ok(saved),
            other => Err(SavedError::Version(other)),
        }
    }

    pub fn write(&self) -> String {
        serde_json::to_string(self).expect("strings and whole numbers always serialise")
    }

    pub fn open(&self) -> Result<Link, SavedError> {
        finish(self.open_in_slices())
    }

    pub async fn open_in_slices(&self) -> Result<Link, SavedError> {
        Ok(link::read_in_slices(&self.link).await?)
    }
}

fn malformed(error: serde_json::Error) -> SavedError {
    let fault = match error.classify() {
        Category::Eof => "it is cut short",
        Category::Data => "a value is not of the kind that belongs there",
        Category::Syntax | Category::Io => "its JSON is broken",
    };
    SavedError::Malformed(format!("{fault}, at line {}. Download it again", error.line().max(1)))
}
