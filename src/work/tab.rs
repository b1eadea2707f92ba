//! One tab: what it has open, and how that is kept when the user opens something else, saves or leaves.

use std::rc::Rc;

use super::arrival::Opening;
use super::autosave::{Autosave, LATEST};
use super::desk::{Desk, Line, Origin, Receipt, TRIAL};
use super::editor::Editor;
use super::example_peaks::ExamplePeaks;
use super::library::Library;
use super::sample::Sample;
use super::shelf::ShelfEntry;
use super::spellings;
use super::store::{Store, StoreError};
use crate::calc::{Scenario, finish};
use crate::import::{Applied, Draft};
use crate::link::saved::Saved;
use crate::link::{self, examples};

#[derive(Clone)]
pub struct Stores {
    /// Shared by all tabs, and still there after a restart.
    pub shared: Rc<dyn Store>,
    /// This tab's alone. It survives a reload.
    pub own: Rc<dyn Store>,
}

pub struct Tab {
    pub editor: Editor,
    pub library: Library,
    /// Why the latest edits are not in storage.
    pub unsaved: Option<StoreError>,
    pub(super) stores: Stores,
    /// An embed keeps nothing.
    pub(super) is_embedded: bool,
    autosave: Autosave,
    /// The desk as it was last stored.
    kept: Desk,
    /// The desk whose stored copy the user deleted. It is not stored again unless it changes.
    deleted: Option<Desk>,
    lines: u32,
}

impl Tab {
    pub(super) fn new(stores: Stores, opening: Opening, sample: Sample, is_embedded: bool) -> Self {
        let desk =
            Desk { scenario: opening.scenario, line: opening.line, receipt: None, sample: Rc::new(sample) };
        Self {
            editor: Editor::new(desk.clone()),
            library: Library::default(),
            unsaved: None,
            stores,
            is_embedded,
            autosave: Autosave::default(),
            kept: desk,
            deleted: None,
            lines: 0,
        }
    }

    pub fn desk(&self) -> &Desk {
        self.editor.desk()
    }

    /// The whole scenario as a link's text, of any length.
    pub fn written(&self) -> String {
        link::write(self.editor.scenario())
    }

    pub fn as_saved(&self) -> Saved {
        Saved::new(&self.desk().line.name, self.written(), self.stores.shared.now())
    }

    /// Stores what has changed. The page calls it at each pause in editing.
    pub fn keep(&mut self) {
        let desk = self.desk().clone();
        if self.is_embedded {
            return;
        }
        if desk.sample != self.kept.sample {
            desk.sample.keep(&*self.stores.own);
        }
        self.deleted.take_if(|deleted| !deleted.shows_the_same(&desk));
        spellings::keep(&*self.stores.own, &self.editor);
        desk.line.example_peaks.keep(&*self.stores.own, &desk.scenario);
        let is_new = desk.line.number != self.kept.line.number || desk.scenario != self.kept.scenario;
        if is_new || desk.line.example_peaks != self.kept.line.example_peaks || self.unsaved.is_some() {
            self.unsaved = self.store_scenario().err();
        }
        self.kept = desk;
    }

    fn store_scenario(&mut self) -> Result<(), StoreError> {
        let store = self.stores.shared.clone();
        match self.draft() {
            Some(saved) => self.autosave.keep(&*store, saved).map(|key| self.point_to(&key)),
            None => {
                self.autosave.discard(&*store);
                Ok(())
            }
        }
    }

    /// What must be in storage, unless the address is enough to bring the scenario back.
    fn draft(&self) -> Option<Saved> {
        let Desk { scenario, line, .. } = self.desk();
        let is_unedited = line.start.as_deref() == Some(scenario);
        if self.is_embedded || self.deleted.as_ref().is_some_and(|desk| desk.shows_the_same(self.desk())) {
            return None;
        }
        Some(self.as_saved()).filter(|saved| !(is_unedited && link::fits(&saved.link)))
    }

    fn point_to(&self, key: &str) {
        let _ = self.stores.own.set(LATEST, key);
        let Desk { scenario, line, .. } = self.desk();
        if line.is_trial() {
            return;
        }
        if self.stores.shared.set(LATEST, key).is_err() {
            // The newest draft is then the next visit's.
            self.stores.shared.remove(LATEST);
        }
        line.example_peaks.keep(&*self.stores.shared, scenario);
    }

    /// Leaves the current line of work in storage, whatever other tabs have done there since.
    pub fn put_away(&mut self) {
        self.keep();
        if let Some(saved) = self.draft().filter(|_| self.unsaved.is_none()) {
            self.unsaved = self.autosave.close(&*self.stores.shared, saved).err();
        }
        self.autosave = Autosave::default();
    }

    /// The line before it stays in storage, and in the history.
    pub(super) fn start_line(&mut self, done: &str, opening: Opening, receipt: Option<Rc<Receipt>>) {
        self.put_away();
        self.lines += 1;
        let line = Line { number: self.lines, ..opening.line };
        let desk = Desk { scenario: opening.scenario, line, receipt, sample: self.desk().sample.clone() };
        let is_lost = self.unsaved.take().is_some() && desk.scenario != *self.editor.scenario();
        self.editor.replace(done, desk);
        if is_lost {
            self.editor.announce("The scenario before this one could not be saved.");
        }
    }

    /// A row of an account. An unedited row gives up its draft to the next, since it can be opened again from the list.
    /// So looking through many does not push the user's own work out of storage.
    pub fn open_row(&mut self, applied: Applied) {
        let desk = self.desk().clone();
        if desk.receipt.is_some() && desk.line.start.as_deref() == Some(&desk.scenario) {
            self.autosave.discard(&*self.stores.shared);
            self.deleted = Some(desk);
        }
        let opening = Opening::public(applied.scenario.clone(), "");
        self.start_line(
            "Opened a table.",
            opening,
            Some(Rc::new(Receipt { applied, files: Draft::default() })),
        );
    }

    /// Starts from an example, or from nothing.
    pub fn open_example(&mut self, scenario: Scenario) {
        let name = if self.stays_in_trial() { TRIAL } else { "" };
        self.start_line("Opened an example.", Opening::example(scenario, name), None);
    }

    /// An embedded round shows the calculator only for as long as its trial lasts.
    fn stays_in_trial(&self) -> bool {
        self.is_embedded && self.desk().line.is_trial()
    }

    /// Goes back to what was open before the examples.
    pub fn open_own(&mut self) {
        let mut starts = Vec::from_iter(examples::ALL.iter().map(examples::Example::scenario));
        starts.push(link::blank());
        let is_trial = self.stays_in_trial();
        if !self.go_back_to(&|desk| desk.line.is_trial() == is_trial && !starts.contains(&desk.scenario)) {
            self.open_example(link::blank());
        }
    }

    /// Shows a practice question's numbers. Edits to them never count as the user's latest work.
    pub fn try_out(&mut self, scenario: Scenario, pointer: &str) {
        let mut opening = Opening::public(scenario, TRIAL);
        opening.line.pointer = pointer.to_owned();
        self.start_line("Opened the question's numbers.", opening, None);
    }

    pub fn stop_trying(&mut self) {
        if self.desk().line.is_trial() && !self.go_back_to(&|desk| !desk.line.is_trial()) {
            self.start_line("Opened an example.", Opening::first_example(), None);
        }
    }

    /// Opens the latest desk that is wanted, or else the latest work in storage. Returns whether there was either.
    fn go_back_to(&mut self, is_wanted: &dyn Fn(&Desk) -> bool) -> bool {
        const DONE: &str = "Went back to your own work.";
        let desk = self.editor.history.desks().find(|desk| is_wanted(desk)).cloned();
        let stored = || finish(Opening::latest(&*self.stores.shared)).filter(|_| !self.is_embedded);
        if let Some(desk) = desk {
            self.reopen(DONE, desk);
        } else if let Some(opening) = stored() {
            self.start_line(DONE, opening, None);
        } else {
            return false;
        }
        true
    }

    pub(super) fn reopen(&mut self, done: &str, desk: Desk) {
        self.start_line(done, Opening { scenario: desk.scenario, line: desk.line }, desk.receipt);
        self.follow_rename();
    }

    /// `scenario` is what the entry holds.
    pub fn open_entry(&mut self, entry: &ShelfEntry, scenario: Scenario) {
        let opening = Opening::stored(&*self.stores.shared, entry, scenario);
        self.start_line(&format!("Opened “{}”.", entry.title()), opening, None);
    }

    pub fn open_items(&mut self, sample: Sample) {
        const DONE: &str = "Opened the items.";
        self.editor.replace(DONE, Desk { sample: Rc::new(sample), ..self.desk().clone() });
        self.editor.announce(DONE);
    }

    pub fn undo(&mut self) {
        self.travel(Editor::undo, Editor::redo);
    }

    pub fn redo(&mut self) {
        self.travel(Editor::redo, Editor::undo);
    }

    fn travel(&mut self, there: fn(&mut Editor), back: fn(&mut Editor)) {
        let line = self.desk().line.number;
        there(&mut self.editor);
        if self.desk().line.number != line {
            back(&mut self.editor);
            self.put_away();
            there(&mut self.editor);
            self.follow_rename();
        }
    }

    pub fn save(&mut self, name: &str) {
        self.editor.finish();
        self.keep();
        let origin = self.desk().line.origin.clone();
        let written = self.written();
        if let Some(entry) = self.library.save(&*self.stores.shared, name, written, origin.as_ref()) {
            self.continue_from(&entry);
        }
    }

    /// The open scenario has just been saved as this entry.
    fn continue_from(&mut self, entry: &ShelfEntry) {
        let origin = Some(Origin { key: entry.key.clone(), updated: Some(entry.updated()) });
        self.amend_line(Line {
            name: entry.name().to_owned(),
            origin,
            start: None,
            example_peaks: ExamplePeaks::default(),
            ..self.desk().line.clone()
        });
        self.autosave.discard(&*self.stores.shared);
        self.point_to(&entry.key);
        self.unsaved = None;
        self.deleted = None;
    }

    fn has_open(&self, entry: &ShelfEntry) -> bool {
        let written = self.written();
        entry.name() == self.desk().line.name
            && entry.holds(&*self.stores.shared, &written, &link::for_address(&written))
    }

    pub fn rename(&mut self, entry: &ShelfEntry, name: &str) {
        self.keep();
        let store = self.stores.shared.clone();
        let is_open_draft = entry.is_draft() && self.has_open(entry);
        let Some(renamed) = self.library.rename(&*store, entry, name) else { return };
        if is_open_draft {
            self.continue_from(&renamed);
        } else if store.get(LATEST).as_ref() == Some(&entry.key) {
            let _ = store.set(LATEST, &renamed.key);
        }
        self.follow_rename();
    }

    pub fn delete(&mut self, entry: &ShelfEntry) {
        if self.has_open(entry) {
            self.deleted = Some(self.desk().clone());
        }
        self.library.delete(&*self.stores.shared, entry);
    }

    /// Brings back what was last deleted or replaced.
    pub fn bring_back(&mut self) {
        self.deleted = None;
        self.library.undo(&*self.stores.shared);
    }

    /// Takes the name that the saved scenario has now, which any tab may have changed.
    pub fn follow_rename(&mut self) {
        let line = self.desk().line.clone();
        let saved =
            line.origin.as_ref().and_then(|origin| ShelfEntry::read(&*self.stores.shared, &origin.key));
        if let Some(name) = saved.as_ref().map(ShelfEntry::name).filter(|&name| name != line.name) {
            self.amend_line(Line { name: name.to_owned(), ..line });
        }
    }

    /// A name is not an edit, so Undo leaves it alone.
    fn amend_line(&mut self, line: Line) {
        self.editor.finish();
        let own = self.editor.history.all_desks_mut().filter(|desk| desk.line.number == line.number);
        own.for_each(|desk| desk.line = line.clone());
    }
}
