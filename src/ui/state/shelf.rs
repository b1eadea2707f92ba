//! Scenarios in storage. Each has a key of its own, so two tabs never write over each other's.

use crate::calc::sorted_by;
use crate::link::saved::{self, Saved};
use crate::ui::browser::storage;

#[derive(Clone, Copy, PartialEq)]
pub enum Shelf {
    Named,
    /// Work that the page kept without being asked.
    Drafts,
}

impl Shelf {
    fn prefix(self) -> &'static str {
        if self == Self::Named { "saved/" } else { "draft/" }
    }

    pub fn new_key(self) -> String {
        format!("{}{}-{}", self.prefix(), js_sys::Date::now() as u64, (js_sys::Math::random() * 1e9) as u32)
    }
}

#[derive(Clone, PartialEq)]
pub struct ShelfEntry {
    pub key: String,
    /// As stored, so that one which cannot be read can still be downloaded or put back.
    pub text: String,
    pub saved: Result<Saved, saved::SavedError>,
}

impl ShelfEntry {
    pub fn read(key: &str) -> Option<Self> {
        storage::get(key).map(|text| Self { key: key.to_owned(), saved: Saved::read(&text), text })
    }

    /// Whether storage still holds exactly this.
    pub fn is_current(&self) -> bool {
        storage::get(&self.key).as_ref() == Some(&self.text)
    }

    fn updated(&self) -> u64 {
        self.saved.as_ref().map_or(0, |saved| saved.updated)
    }
}

/// Newest first.
pub fn list(shelf: Shelf) -> Vec<ShelfEntry> {
    let keys = storage::keys();
    let entries =
        keys.iter().filter(|key| key.starts_with(shelf.prefix())).filter_map(|key| ShelfEntry::read(key));
    sorted_by(entries, |entry| std::cmp::Reverse(entry.updated()))
}

pub fn store(key: String, saved: Saved) -> Result<ShelfEntry, storage::StorageError> {
    if saved.link.len() > storage::MOST_LETTERS {
        return Err(storage::StorageError::Full);
    }
    let text = saved.write();
    storage::set(&key, &text).map(|()| ShelfEntry { key, text, saved: Ok(saved) })
}
