//! The versioned JSON in which progress and a round are kept.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub(super) const VERSION: u64 = 1;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum StoredError {
    #[error("Your saved practice cannot be read, so it has been left as it is. Clear it to save again.")]
    Unreadable,
    #[error(
        "Your practice was saved by a newer version (format {0}), so it has been left as it is. Reload the page to update."
    )]
    Newer(u64),
    #[error(
        "The browser would not save your practice, so it lasts until this page closes. Allow or free up its storage."
    )]
    Refused,
}

/// The version is read first, since a newer format may have any other fields.
pub(super) fn read<T: DeserializeOwned>(text: &str) -> Result<T, StoredError> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u64,
    }
    match serde_json::from_str(text) {
        Ok(Versioned { version: VERSION }) => serde_json::from_str(text).map_err(|_| StoredError::Unreadable),
        Ok(Versioned { version }) if version > VERSION => Err(StoredError::Newer(version)),
        _ => Err(StoredError::Unreadable),
    }
}

pub(super) fn write(stored: &impl Serialize) -> String {
    serde_json::to_string(stored).expect("stored practice has only strings as keys")
}
