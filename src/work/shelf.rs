//! Scenarios in storage. Each has a key of its own, so two tabs never write over each other's.

use super::store::{Store, StoreError};
use crate::calc::{pause, sorted_by};
use crate::link::saved::{Saved, SavedError};
use crate::link::{self, Link};
use crate::text::edit::outline;

/// No browser stores more for one site, so a longer text need not be tried.
pub(super) const MOST_LETTERS: usize = 5 << 20;
/// Drafts share a long trace, which is stored once under the mark that stands for it in their links.
pub(super) const TRACES: &str = "trace/";
/// Only drafts under this prefix make way for newer ones. Version 1 kept its drafts for good, so those stay.
const RECENT: &str = "draft/recent-";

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
        let prefix = if self == Self::Named { self.prefix() } else { RECENT };
        format!("{prefix}{}-{}", store.now(), store.random())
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
    /// A draft's link may have only a mark for its trace. `whole` puts the trace in.
    pub saved: Result<Saved, SavedError>,
}

impl ShelfEntry {
    pub fn read(store: &dyn Store, key: &str) -> Option<Self> {
        store.get(key).map(|text| Self { key: key.to_owned(), saved: Saved::read(&text), text })
    }

    /// One that is not in storage yet.
    pub(super) fn new(key: String, saved: Saved) -> Result<Self, StoreError> {
        if saved.link.len() > MOST_LETTERS {
            return Err(StoreError::Full);
        }
        Ok(Self { key, text: saved.write(), saved: Ok(saved) })
    }

    pub(super) fn write(store: &dyn Store, key: String, saved: Saved) -> Result<Self, StoreError> {
        let entry = Self::new(key, saved)?;
        store.set(&entry.key, &entry.text).map(|()| entry)
    }

    pub fn whole(&self, store: &dyn Store) -> Result<Saved, SavedError> {
        let mut saved = self.saved.clone()?;
        if let Some(mark) = self.trace_mark()
            && let Some(trace) = store.get(&[TRACES, mark].concat())
        {
            saved.link = saved.link.replace(mark, &trace);
        }
        Ok(saved)
    }

    pub async fn open(&self, store: &dyn Store) -> Result<Link, SavedError> {
        let saved = self.whole(store)?;
        pause().await;
        saved.open_in_slices().await
    }

    /// The text of its scenario file.
    pub fn file(&self, store: &dyn Store) -> String {
        self.whole(store).map_or_else(|_| self.text.clone(), |saved| saved.write())
    }

    pub(super) fn trace_mark(&self) -> Option<&str> {
        link::trace_mark(self.link())
    }

    /// Nothing if it cannot be read.
    pub(super) fn link(&self) -> &str {
        self.saved.as_ref().map_or("", |saved| &saved.link)
    }

    pub(super) fn name(&self) -> &str {
        self.saved.as_ref().map_or("", |saved| &saved.name)
    }

    pub(super) fn updated(&self) -> u64 {
        self.saved.as_ref().map_or(0, |saved| saved.updated)
    }

    /// Whether this is that link's scenario. `short` is the link as the address has it.
    pub(super) fn holds(&self, store: &dyn Store, link: &str, short: &str) -> bool {
        self.link() == link || self.link() == short && self.whole(store).is_ok_and(|saved| saved.link == link)
    }

    /// Whether storage still holds exactly this.
    pub(super) fn is_current(&self, store: &dyn Store) -> bool {
        store.get(&self.key).as_ref() == Some(&self.text)
    }

    pub fn is_draft(&self) -> bool {
        self.key.starts_with(Shelf::Drafts.prefix())
    }

    /// One that cannot be read may be a newer release's, and is left for the user to delete.
    pub(super) fn may_make_way(&self) -> bool {
        self.key.starts_with(RECENT) && self.saved.is_ok()
    }

    pub(super) fn uses_trace(&self, key: &str) -> bool {
        let mark = key.trim_start_matches(TRACES);
        if self.saved.is_ok() { self.trace_mark() == Some(mark) } else { self.text.contains(mark) }
    }

    pub fn title(&self) -> String {
        let (settings, trace) = link::split_trace(self.link());
        let outline = || link::read_any_length(settings).map(|link| outline(&link.scenario, trace.is_some()));
        match self.name() {
            _ if self.saved.is_err() => "Unreadable scenario".to_owned(),
            "" => outline().unwrap_or_else(|_| "Unreadable scenario".to_owned()),
            name if self.is_draft() => format!("{name} (not saved)"),
            name => name.to_owned(),
        }
    }
}
