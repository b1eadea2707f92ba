//! Saving, deleting and bringing back named scenarios.

use super::shelf::{Shelf, ShelfEntry};
use super::store::{Store, StoreError};
use crate::link::saved::Saved;

#[derive(Clone, Default)]
pub struct Library {
    /// What the latest action did, or why it failed.
    pub status: String,
    /// Entries that were deleted or replaced, latest last.
    removed: Vec<ShelfEntry>,
}

impl Library {
    /// Saves a link's text, over any scenario of the same name. Returns the name that it used.
    pub fn save(&mut self, store: &dyn Store, name: &str, link: String) -> String {
        let name =
            if name.trim().is_empty() { free_name(store, "My scenario") } else { name.trim().to_owned() };
        let namesake = Shelf::Named.list(store).into_iter().find(|entry| entry.title() == name);
        let key = namesake.as_ref().map_or_else(|| Shelf::Named.new_key(store), |entry| entry.key.clone());
        let done = if namesake.is_some() { "Replaced" } else { "Saved" };
        self.write(store, key, Saved::new(&name, link, store.now()), done);
        self.removed.extend(namesake.filter(|entry| !entry.is_current(store)));
        name
    }

    pub fn rename(&mut self, store: &dyn Store, entry: ShelfEntry, name: &str) {
        let name = name.trim();
        if let Some(mut saved) = entry.saved.ok().filter(|saved| !name.is_empty() && name != saved.name) {
            saved.name = free_name(store, name);
            self.write(store, entry.key, saved, "Renamed to");
        }
    }

    pub fn duplicate(&mut self, store: &dyn Store, entry: ShelfEntry) {
        let name = free_name(store, &format!("{} (copy)", entry.title()));
        if let Ok(mut saved) = entry.saved {
            saved.name = name;
            self.write(store, Shelf::Named.new_key(store), saved, "Saved");
        }
    }

    pub fn delete(&mut self, store: &dyn Store, entry: ShelfEntry) {
        store.remove(&entry.key);
        self.report(Ok(format!("Deleted “{}”.", entry.title())));
        self.removed.push(entry);
    }

    pub fn can_undo(&self) -> bool {
        !self.removed.is_empty()
    }

    pub fn undo(&mut self, store: &dyn Store) {
        let Some(entry) = self.removed.last() else { return };
        let result =
            store.set(&entry.key, &entry.text).map(|()| format!("Brought back “{}”.", entry.title()));
        if result.is_ok() {
            self.removed.pop();
        }
        self.report(result);
    }

    fn write(&mut self, store: &dyn Store, key: String, saved: Saved, done: &str) {
        let done = format!("{done} “{}”.", saved.name);
        self.report(ShelfEntry::write(store, key, saved).map(|_| done));
    }

    fn report(&mut self, result: Result<String, StoreError>) {
        self.status = result.unwrap_or_else(|error| format!("Not saved. {error} Download the file instead."));
    }
}

fn free_name(store: &dyn Store, name: &str) -> String {
    let taken: Vec<String> = Shelf::Named.list(store).iter().map(ShelfEntry::title).collect();
    let names = (1..).map(|number| if number == 1 { name.to_owned() } else { format!("{name} {number}") });
    names.into_iter().find(|name| !taken.contains(name)).unwrap_or_default()
}
