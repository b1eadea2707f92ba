//! The versioned JSON in which progress and a round are kept.

use serde_json::Value;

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

pub(super) fn read(text: &str) -> Result<Value, StoredError> {
    let value: Value = serde_json::from_str(text).map_err(|_| StoredError::Unreadable)?;
    match value["version"].as_u64() {
        Some(VERSION) => Ok(value),
        Some(version) if version > VERSION => Err(StoredError::Newer(version)),
        _ => Err(StoredError::Unreadable),
    }
}
