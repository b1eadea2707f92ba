//! Saving, deleting and bringing back, with what the dialog says about each.

use leptos::prelude::*;

use crate::link::saved::Saved;
use crate::text::input::excerpt;
use crate::ui::browser::storage;
use crate::ui::kit::focus_soon;
use crate::ui::state::Work;
use crate::ui::state::shelf::{self, Shelf, ShelfEntry};

#[derive(Clone, Copy)]
pub struct Library {
    /// Fires when storage may have changed.
    pub changed: Trigger,
    pub status: RwSignal<String>,
    /// Entries that were deleted or replaced, latest last.
    pub removed: RwSignal<Vec<ShelfEntry>>,
    pub compared: RwSignal<Vec<String>>,
}

impl Library {
    fn report(self, result: Result<String, storage::StorageError>) {
        self.status
            .set(result.unwrap_or_else(|error| format!("Not saved. {error} Download the file instead.")));
        self.changed.notify();
    }

    pub fn store(self, key: String, saved: Saved, done: &str) {
        let done = format!("{done} “{}”.", saved.name);
        self.report(shelf::store(key, saved).map(|_| done));
    }

    pub fn save(self, work: Work, name: &str) {
        let name = if name.trim().is_empty() { free_name("My scenario") } else { name.trim().to_owned() };
        let namesake = shelf::list(Shelf::Named).into_iter().find(|entry| title(entry) == name);
        let key = namesake.as_ref().map_or_else(|| Shelf::Named.new_key(), |entry| entry.key.clone());
        self.store(key, work.as_saved(&name), if namesake.is_some() { "Replaced" } else { "Saved" });
        self.removed.write().extend(namesake.filter(|entry| !entry.is_current()));
        work.name.set(name);
    }

    pub fn delete(self, entry: ShelfEntry) {
        storage::remove(&entry.key);
        self.report(Ok(format!("Deleted “{}”.", title(&entry))));
        self.removed.write().push(entry);
        focus_soon("dialog .undo");
    }

    pub fn undo(self) {
        let Some(entry) = self.removed.get_untracked().pop() else { return };
        let result = storage::set(&entry.key, &entry.text);
        if result.is_ok() {
            self.removed.write().pop();
            focus_soon("dialog input");
        }
        self.report(result.map(|()| format!("Brought back “{}”.", title(&entry))));
    }
}

pub fn title(entry: &ShelfEntry) -> String {
    match &entry.saved {
        Ok(saved) if saved.name.is_empty() => excerpt(saved.link.trim_start_matches("v=1&")),
        Ok(saved) => saved.name.clone(),
        Err(_) => "Unreadable scenario".to_owned(),
    }
}

pub fn free_name(name: &str) -> String {
    let taken: Vec<String> = shelf::list(Shelf::Named).iter().map(title).collect();
    let names = (1..).map(|number| if number == 1 { name.to_owned() } else { format!("{name} {number}") });
    names.into_iter().find(|name| !taken.contains(name)).unwrap_or_default()
}
