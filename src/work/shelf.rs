//! Scenarios in storage. Each has a key of its own, so two tabs never write over each other's.

use super::store::{Store, StoreError};
use crate::calc::sorted_by;
use crate::link::saved::{Saved, SavedError};
use crate::text::input::excerpt;

/// No browser stores more for one site, so a longer text need not be tried.
const MOST_LETTERS: usize = 5 << 20;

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

    pub(super) fn new_key(self, store: &dyn Store) -> String {
        format!("{}{}-{}", self.prefix(), store.now(), store.random())
    }

    /// Newest first.
    pub fn list(self, store: &dyn Store) -> Vec<ShelfEntry> {
        let keys = store.keys();
        let own = keys.iter().filter(|key| key.starts_with(self.prefix()));
        sorted_by(own.filter_map(|key| ShelfEntry::read(store, key)), |entry| {
            std::cmp::Reverse(entry.updated())
        })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct ShelfEntry {
    pub key: String,
    /// As stored, so that one which cannot be read can still be downloaded or put back.
    pub text: String,
    pub saved: Result<Saved, SavedError>,
}

impl ShelfEntry {
    pub fn read(store: &dyn Store, key: &str) -> Option<Self> {
        store.get(key).map(|text| Self { key: key.to_owned(), saved: Saved::read(&text), text })
    }

    pub(super) fn write(store: &dyn Store, key: String, saved: Saved) -> Result<Self, StoreError> {
        if saved.link.len() > MOST_LETTERS {
            return Err(StoreError::Full);
        }
        let text = saved.write();
        store.set(&key, &text).map(|()| Self { key, text, saved: Ok(saved) })
    }

    /// Whether storage still holds exactly this.
    pub(super) fn is_current(&self, store: &dyn Store) -> bool {
        store.get(&self.key).as_ref() == Some(&self.text)
    }

    pub fn title(&self) -> String {
        match &self.saved {
            Ok(saved) if saved.name.is_empty() => excerpt(saved.link.trim_start_matches("v=1&")),
            Ok(saved) => saved.name.clone(),
            Err(_) => "Unreadable scenario".to_owned(),
        }
    }

    fn updated(&self) -> u64 {
        self.saved.as_ref().map_or(0, |saved| saved.updated)
    }
}
