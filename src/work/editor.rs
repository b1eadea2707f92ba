//! Edits and their history.
//!
//! Each keystroke in a field is applied to the scenario as it was before that field's edit began. So the figures
//! follow valid text, no fragment of refused text is left behind, and the whole edit is one step to undo.

use std::rc::Rc;

use super::desk::Desk;
use super::history::{History, MOST_STEPS};
use super::sample::Sample;
use crate::calc::Scenario;
use crate::link::settings::{self, Key, SettingError};
use crate::text::{self, Typed};

/// A field's text as the user left it.
#[derive(Clone, PartialEq)]
pub struct Entry {
    key: Key,
    label: String,
    pub typed: Typed,
    pub refusal: Option<SettingError>,
    /// The setting's value while this text stands. Any other value came from elsewhere.
    value: Option<String>,
    stage: Stage,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Typing,
    /// It was refused when its edit ended. Another edit may yet allow it, as a higher maximum does a minimum.
    Waiting,
    Taken,
}

/// What the latest action did, for the user to see beside a button that takes it back.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    pub words: String,
    pub is_undone: bool,
}

/// Something that is changed in many small moves.
#[derive(Clone, Copy, PartialEq)]
enum Subject {
    Field(Key),
    List(Key),
    Curve,
    Items,
}

struct OpenEdit {
    subject: Subject,
    before: Desk,
    /// Whether the history has a step for it.
    has_step: bool,
}

pub struct Editor {
    pub(super) history: History,
    open: Option<OpenEdit>,
    /// Latest last. Earlier ones stay, so that Undo brings a value back as it was typed.
    entries: Vec<Entry>,
    pub report: Option<Report>,
}

fn changed(label: &str) -> String {
    format!("Changed “{label}”.")
}

impl Entry {
    fn apply(&mut self, scenario: &mut Scenario) {
        let meaning = self.typed.meaning().map_err(SettingError::from);
        self.refusal = meaning.and_then(|text| settings::set(scenario, self.key, &text)).err();
        self.value = settings::get(scenario, self.key);
    }

    fn stands_in(&self, scenario: &Scenario) -> bool {
        self.value.is_some() && self.value == settings::get(scenario, self.key)
    }

    fn is_refused_in(&self, scenario: &Scenario) -> bool {
        self.refusal.is_some() && self.stands_in(scenario)
    }
}

impl Editor {
    pub(super) fn new(desk: Desk) -> Self {
        Self { history: History::new(desk), open: None, entries: Vec::new(), report: None }
    }

    pub fn desk(&self) -> &Desk {
        &self.history.now
    }

    pub fn scenario(&self) -> &Scenario {
        &self.desk().scenario
    }

    /// What the user typed for a setting, unless its value has since come from elsewhere.
    pub fn entry(&self, key: Key) -> Option<&Entry> {
        self.entries.iter().rfind(|entry| entry.key == key && entry.stands_in(self.scenario()))
    }

    /// The label of a field whose text is not in the figures, if there is one.
    pub fn refused_field(&self) -> Option<&str> {
        self.entries
            .iter()
            .find(|entry| entry.is_refused_in(self.scenario()))
            .map(|entry| entry.label.as_str())
    }

    /// The numbers with units that are on show as the user typed them.
    pub(super) fn spellings(&self) -> impl Iterator<Item = (Key, &Typed)> {
        let is_shown = |entry: &&Entry| entry.refusal.is_none() && entry.stands_in(self.scenario());
        let with_units = self.entries.iter().filter(|entry| !entry.typed.unit.is_empty());
        with_units.filter(is_shown).map(|entry| (entry.key, &entry.typed))
    }

    /// Shows a setting as this text, if that means the value which it has.
    pub(super) fn respell(&mut self, key: Key, typed: Typed) {
        let mut entry =
            Entry { key, label: String::new(), typed, refusal: None, value: None, stage: Stage::Taken };
        entry.apply(&mut self.scenario().clone());
        if entry.refusal.is_none() && entry.stands_in(self.scenario()) {
            self.entries.push(entry);
        }
    }

    pub fn type_in(&mut self, key: Key, label: &str, typed: Typed) {
        let mut desk = self.begin(Subject::Field(key));
        if settings::get(&desk.scenario, key).is_none() {
            return;
        }
        self.entries.retain(|entry| entry.stage == Stage::Taken || entry.key.unaliased() != key.unaliased());
        let mut entry =
            Entry { key, label: label.to_owned(), typed, refusal: None, value: None, stage: Stage::Typing };
        entry.apply(&mut desk.scenario);
        desk.line.example_peaks.typed(key, entry.refusal.is_none(), &mut desk.scenario);
        self.retry_waiting(&mut desk.scenario);
        self.entries.push(entry);
        self.revise(&changed(label), desk);
    }

    /// Puts back the example's peaks that gave way to a usual rate.
    pub fn bring_back_peaks(&mut self) {
        self.finish();
        let mut desk = self.desk().clone();
        desk.line.example_peaks.bring_back(&mut desk.scenario);
        self.report = None;
        self.history.push("Brought back the example's peak.", desk);
    }

    /// Each choice is a step. But it starts from the scenario before the first of them, so a value that is only
    /// passed on the way through the list does no harm.
    pub fn choose(&mut self, key: Key, label: &str, name: &str) -> Result<(), SettingError> {
        let before = self.begin(Subject::List(key)).scenario;
        let mut scenario = before.clone();
        settings::set(&mut scenario, key, name)?;
        let side_effects = text::edit::side_effects(&before, &scenario);
        self.step(&changed(label), scenario);
        self.report = side_effects.map(|words| Report { words, is_undone: false });
        Ok(())
    }

    /// One move in drawing the curve.
    pub fn draw(&mut self, change: &mut dyn FnMut(&mut Scenario)) {
        self.begin(Subject::Curve);
        let mut desk = self.desk().clone();
        change(&mut desk.scenario);
        self.revise("Drew the day's traffic.", desk);
    }

    pub fn type_items(&mut self, sample: Sample) {
        let desk = self.begin(Subject::Items);
        self.revise("Changed the items.", Desk { sample: Rc::new(sample), ..desk });
    }

    /// A small change that the user can see for themselves.
    pub fn edit(&mut self, done: &str, change: &mut dyn FnMut(&mut Scenario)) {
        self.finish();
        let mut scenario = self.scenario().clone();
        change(&mut scenario);
        self.step(done, scenario);
    }

    /// A change that removes or replaces something, and so is reported.
    pub fn overhaul(&mut self, done: &str, change: &mut dyn FnMut(&mut Scenario)) {
        let mut desk = self.desk().clone();
        change(&mut desk.scenario);
        desk.line.example_peaks.follow(self.scenario(), &desk.scenario);
        self.replace(done, desk);
        self.announce(done);
    }

    pub(super) fn replace(&mut self, done: &str, desk: Desk) {
        self.finish();
        // Parts may have been renumbered, so a key may no longer name the field that was typed in.
        self.entries.retain(|entry| entry.refusal.is_none());
        self.report = None;
        self.history.push(done, desk);
    }

    pub(super) fn announce(&mut self, words: &str) {
        self.report = Some(Report { words: words.to_owned(), is_undone: false });
    }

    /// Ends the open edit, as leaving its field does.
    pub fn finish(&mut self) {
        self.open = None;
        let scenario = &self.history.now.scenario;
        self.entries.retain(|entry| entry.refusal.is_none() || entry.stands_in(scenario));
        self.entries.drain(..self.entries.len().saturating_sub(MOST_STEPS));
        for entry in &mut self.entries {
            entry.stage = if entry.refusal.is_some() { Stage::Waiting } else { Stage::Taken };
        }
    }

    /// A field has gone from the page, so text that it could not use goes too.
    pub fn drop_refused(&mut self, key: Key) {
        self.entries.retain(|entry| entry.key != key || entry.refusal.is_none());
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo() || self.latest_refused().is_some()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    /// Refused text is the first thing to go, if it is the last that was typed.
    pub(super) fn undo(&mut self) {
        let refused = self.latest_refused();
        self.finish();
        match refused {
            Some(key) => self.drop_refused(key),
            None => self.travel(History::undo, "Undone", true),
        }
    }

    pub(super) fn redo(&mut self) {
        self.finish();
        self.travel(History::redo, "Redone", false);
    }

    fn travel(&mut self, shift: fn(&mut History) -> Option<String>, verb: &str, is_undone: bool) {
        if let Some(done) = shift(&mut self.history) {
            self.entries.retain(|entry| entry.refusal.is_none());
            self.report = Some(Report { words: format!("{verb}: {done}"), is_undone });
        }
    }

    fn latest_refused(&self) -> Option<Key> {
        let is_refused = |entry: &&Entry| entry.is_refused_in(self.scenario());
        self.entries.last().filter(is_refused).filter(|_| self.report.is_none()).map(|entry| entry.key)
    }

    /// Returns the desk from before this subject's edit began.
    fn begin(&mut self, subject: Subject) -> Desk {
        if self.open.as_ref().is_none_or(|open| open.subject != subject) {
            self.finish();
        }
        let now = &self.history.now;
        self.open
            .get_or_insert_with(|| OpenEdit { subject, before: now.clone(), has_step: false })
            .before
            .clone()
    }

    /// Makes this the outcome of the open edit.
    fn revise(&mut self, done: &str, mut desk: Desk) {
        let Some(open) = &mut self.open else { return };
        desk.line.example_peaks.follow(&open.before.scenario, &desk.scenario);
        let example_peaks = desk.line.example_peaks.clone();
        let has_step = !desk.shows_the_same(&open.before);
        match (std::mem::replace(&mut open.has_step, has_step), has_step) {
            (false, true) => self.history.push(done, desk),
            (true, true) => self.history.now = desk,
            (true, false) => self.history.cancel(),
            (false, false) => {}
        }
        // To type the example's peak again is no step, but it does make that peak the user's own.
        self.history.now.line.example_peaks = example_peaks;
        self.report = None;
    }

    fn step(&mut self, done: &str, mut scenario: Scenario) {
        self.entries.retain(|entry| entry.refusal.is_none() || entry.stands_in(&scenario));
        self.retry_waiting(&mut scenario);
        self.report = None;
        if scenario != *self.scenario() {
            let mut desk = Desk { scenario, ..self.desk().clone() };
            desk.line.example_peaks.follow(self.scenario(), &desk.scenario);
            self.history.push(done, desk);
        }
    }

    fn retry_waiting(&mut self, scenario: &mut Scenario) {
        self.entries
            .iter_mut()
            .filter(|entry| entry.stage == Stage::Waiting)
            .for_each(|entry| entry.apply(scenario));
    }
}
