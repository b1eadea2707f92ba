//! Saving, deleting and bringing back named scenarios.

use std::slice;

use super::desk::Origin;
use super::drafts;
use super::shelf::{Shelf, ShelfEntry};
use super::store::{Store, StoreError};
use crate::link;
use crate::link::saved::Saved;

const MOST_REMOVED: usize = 20;

#[derive(Default)]
pub struct Library {
    /// What the latest action did, or why it failed.
    pub status: String,
    /// Latest last.
    removed: Vec<Removed>,
}

/// An entry that was deleted or replaced.
struct Removed {
    /// With its trace, if it shared one.
    entry: ShelfEntry,
    /// What this tab left under its key.
    successor: Option<ShelfEntry>,
}

impl Library {
    /// Saves a link's text, over any scenario of the same name.
    pub(super) fn save(
        &mut self,
        store: &dyn Store,
        name: &str,
        link: String,
        origin: Option<&Origin>,
    ) -> Option<ShelfEntry> {
        let name =
            if name.trim().is_empty() { free_name(store, "My scenario") } else { name.trim().to_owned() };
        let namesake = named(store, &name);
        let key = namesake.as_ref().map_or_else(|| Shelf::Named.new_key(store), |entry| entry.key.clone());
        let done = if namesake.is_some() { "Replaced" } else { "Saved" };
        let short = link::for_address(&link);
        let mut twins = Shelf::Drafts.list(store);
        twins.retain(|draft| ["", &name].contains(&draft.name()) && draft.holds(store, &link, &short));
        let written = drafts::replace(store, &twins, key, Saved::new(&name, link, store.now()));
        let entry = self.report_written(written, done)?;
        if let Some(replaced) = namesake.filter(|replaced| replaced.link() != entry.link()) {
            let is_seen =
                origin == Some(&Origin { key: replaced.key.clone(), updated: Some(replaced.updated()) });
            if !is_seen && keep_as_draft(store, &replaced) {
                self.status += " The version before it is under “Earlier work”.";
            }
            self.remember(Removed { entry: replaced, successor: Some(entry.clone()) });
        }
        Some(entry)
    }

    /// A draft that is given a name becomes a saved scenario. Unsaved edits of a saved one take its new name too.
    pub(super) fn rename(&mut self, store: &dyn Store, entry: &ShelfEntry, name: &str) -> Option<ShelfEntry> {
        let name = name.trim();
        let is_new_name = !name.is_empty() && (entry.is_draft() || name != entry.name());
        let mut saved = entry.whole(store).ok().filter(|_| is_new_name)?;
        saved.name = free_name(store, name);
        if entry.is_draft() {
            let written = drafts::replace(store, slice::from_ref(entry), Shelf::Named.new_key(store), saved);
            return self.report_written(written, "Saved");
        }
        let renamed =
            self.report_written(ShelfEntry::write(store, entry.key.clone(), saved), "Renamed to")?;
        for draft in Shelf::Drafts.list(store).into_iter().filter(|draft| draft.name() == entry.name()) {
            if let Ok(mut saved) = draft.saved {
                saved.name = renamed.name().to_owned();
                let _ = ShelfEntry::write(store, draft.key, saved);
            }
        }
        Some(renamed)
    }

    pub fn duplicate(&mut self, store: &dyn Store, entry: &ShelfEntry) {
        if let Ok(mut saved) = entry.whole(store) {
            saved.name = free_name(store, &format!("{} (copy)", entry.title()));
            self.report_written(ShelfEntry::write(store, Shelf::Named.new_key(store), saved), "Saved");
        }
    }

    pub(super) fn delete(&mut self, store: &dyn Store, entry: &ShelfEntry) {
        let whole = ShelfEntry { saved: entry.whole(store), ..entry.clone() };
        if entry.is_draft() {
            drafts::remove(store, entry)
        } else {
            store.remove(&entry.key)
        }
        self.report(Ok(format!("Deleted “{}”.", entry.title())));
        self.remember(Removed { entry: whole, successor: None });
    }

    /// The title of what Undo would bring back.
    pub fn last_removed(&self) -> Option<String> {
        self.removed.last().map(|removed| removed.entry.title())
    }

    pub(super) fn undo(&mut self, store: &dyn Store) {
        let Some(removed) = self.removed.last() else { return };
        let result = removed.restore(store).map(|entry| format!("Brought back “{}”.", entry.title()));
        if result.is_ok() {
            self.removed.pop();
        }
        self.report(result);
    }

    fn remember(&mut self, removed: Removed) {
        self.removed.push(removed);
        self.removed.drain(..self.removed.len().saturating_sub(MOST_REMOVED));
    }

    fn report_written(&mut self, written: Result<ShelfEntry, StoreError>, done: &str) -> Option<ShelfEntry> {
        self.report(
            written.as_ref().map(|entry| format!("{done} “{}”.", entry.name())).map_err(|&error| error),
        );
        written.ok()
    }

    fn report(&mut self, result: Result<String, StoreError>) {
        self.status = result.unwrap_or_else(|error| format!("Not saved. {error} Download the file instead."));
    }
}

impl Removed {
    /// If its place or its name has been taken since, it comes back beside what took it.
    fn restore(&self, store: &dyn Store) -> Result<ShelfEntry, StoreError> {
        let Self { entry, successor } = self;
        let Ok(mut saved) = entry.saved.clone() else {
            return store.set(&entry.key, &entry.text).map(|()| entry.clone());
        };
        if entry.is_draft() {
            return drafts::write(store, saved, Some(entry));
        }
        let is_as_left =
            ShelfEntry::read(store, &entry.key) == *successor && named(store, &saved.name) == *successor;
        if !is_as_left {
            saved.name = free_name(store, &saved.name);
            return ShelfEntry::write(store, Shelf::Named.new_key(store), saved);
        }
        let restored = ShelfEntry::write(store, entry.key.clone(), saved)?;
        successor.iter().for_each(|successor| _ = keep_as_draft(store, successor));
        Ok(restored)
    }
}

/// Whether there was room.
fn keep_as_draft(store: &dyn Store, entry: &ShelfEntry) -> bool {
    entry.saved.clone().is_ok_and(|saved| drafts::write(store, saved, None).is_ok())
}

pub(super) fn named(store: &dyn Store, name: &str) -> Option<ShelfEntry> {
    Shelf::Named.list(store).into_iter().find(|entry| !name.is_empty() && entry.name() == name)
}

fn free_name(store: &dyn Store, name: &str) -> String {
    let taken: Vec<String> = Shelf::Named.list(store).iter().map(ShelfEntry::title).collect();
    let names = (1..).map(|number| if number == 1 { name.to_owned() } else { format!("{name} {number}") });
    names.into_iter().find(|name| !taken.contains(name)).unwrap_or_default()
}
