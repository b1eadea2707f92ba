//! A tab and its address: the first load, links that are opened in it, and the browser's Back button.

use std::rc::Rc;

use super::arrival::{Arrival, Opening, read_address};
use super::autosave::LATEST;
use super::desk::{Desk, TRIAL};
use super::editor::Editor;
use super::example_peaks::ExamplePeaks;
use super::sample::Sample;
use super::spellings;
use super::tab::{Stores, Tab};
use crate::calc::finish;
use crate::link;
use crate::link::page::{Page, View};

/// Each may hold a long trace.
const MOST_REMEMBERED: usize = 5;
/// In the tab's own store: the address before its latest change, a `#`, and the address after it.
const CORRECTION: &str = "address";
/// In the tab's own store: the scenario's address, while that is a practice question's.
const TRYING: &str = "trying";
const TRAVELLED: &str = "Went to another page in the browser's history.";

/// A run of entries in the browser's history that began with one link. Moving among them changes the view, and keeps the edits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Visit(pub u32);

pub struct Visits {
    pub current: Visit,
    /// What each earlier visit showed when it was left, latest last.
    left: Vec<(Visit, Desk)>,
}

/// The address that a page load should open. A reload straight after an edit asks for the one from before that edit.
pub fn corrected_address(stores: &Stores, fragment: &str, is_reload: bool) -> String {
    let note = stores.own.get(CORRECTION).filter(|_| is_reload && !fragment.contains("embed="));
    stores.own.remove(CORRECTION);
    if !is_reload {
        // This is someone's link, even if the tab last showed an example with the same numbers.
        ExamplePeaks::forget(&*stores.own);
    }
    let correction = note.as_deref().and_then(|note| note.split_once('#'));
    correction.filter(|(stale, _)| *stale == fragment).map_or(fragment, |(_, fresh)| fresh).to_owned()
}

impl Tab {
    pub async fn load(stores: Stores, fragment: &str) -> (Self, Arrival) {
        let (mut arrival, opening) =
            read_address(&*stores.shared, fragment, stores.own.get(LATEST).as_deref()).await;
        let is_embedded = arrival.page.embed.is_some();
        let is_in_address = opening.is_some();
        let opening = match is_in_address || is_embedded {
            true => opening,
            false => Opening::latest(&*stores.shared).await,
        };
        let mut opening = opening.unwrap_or_else(Opening::first_example);
        if !is_embedded && stores.own.get(TRYING) == Some(link::without_page(fragment)) {
            opening = Opening::public(opening.scenario, TRIAL);
        }
        if !arrival.page.lock.is_empty() {
            opening.line.example_peaks = ExamplePeaks::default();
        } else if !is_embedded && let Some(peaks) = ExamplePeaks::kept(&*stores.own, &opening.scenario) {
            opening.line.example_peaks = peaks;
        }
        let linked = Sample::take_from(&mut arrival.page);
        if is_embedded {
            return (Self::new(stores, opening, linked.unwrap_or_else(Sample::example), true), arrival);
        }
        let own = stores.own.clone();
        // The address holds an item only in its own view.
        let sample = linked.inspect(|sample| sample.keep(&*own)).or_else(|| Sample::kept(&*own));
        let mut tab = Self::new(stores, opening, sample.unwrap_or_else(Sample::example), false);
        spellings::restore(&*own, &mut tab.editor);
        // Another tab may have made other work the latest by the time that this one is reloaded.
        if !is_in_address && tab.desk().line.start.is_none() && arrival.alerts.is_empty() {
            tab.correct_address(fragment, &tab.address(&arrival.page));
        }
        (tab, arrival)
    }

    /// Back or Forward has led out of Learn. If “Try it” made that entry, its numbers come back as they were left.
    pub fn resume_trial(&mut self, fragment: &str) {
        let Ok(link) = link::read(fragment) else { return };
        let desks = || self.editor.history.desks();
        let tried = desks().find(|desk| desk.line.is_trial() && desk.scenario == link.scenario);
        let latest = tried.and_then(|tried| desks().find(|desk| desk.line.number == tried.line.number));
        if let Some(desk) = latest.cloned().filter(|_| link.page.view != View::Learn) {
            self.reopen(TRAVELLED, desk);
        }
    }

    /// The page with the items that a link to it would carry. Only a link to Item size does.
    pub fn linked_page(&self, page: &Page) -> Page {
        let mut page = page.clone();
        if page.view_shown() == View::ItemSize {
            self.desk().sample.put_in(&mut page);
        }
        page
    }

    /// The fragment for the address bar, with a note of what a reload must know besides.
    pub fn address(&self, page: &Page) -> String {
        let scenario = link::for_address(&self.written());
        match self.desk().line.is_trial() {
            true => self.stores.own.set(TRYING, &scenario).unwrap_or_default(),
            false => self.stores.own.remove(TRYING),
        }
        link::join(&scenario, &self.linked_page(page))
    }

    /// Call it at each change of address, since a reload that is under way has already taken the `stale` one.
    pub fn correct_address(&self, stale: &str, fresh: &str) {
        if stale != fresh {
            let _ = self.stores.own.set(CORRECTION, &format!("{stale}#{fresh}"));
        }
    }
}

impl Visits {
    /// `visit` is the one that the history's entry has from before a reload.
    pub fn new(tab: &Tab, visit: Option<Visit>) -> Self {
        Self { current: visit.unwrap_or_else(|| Visit(tab.stores.shared.random())), left: Vec::new() }
    }

    /// Follows the address, which Back or Forward has changed if its entry has a visit, and else a link has.
    pub fn go_to(&mut self, tab: &mut Tab, fragment: &str, visit: Option<Visit>) -> Arrival {
        const DONE: &str = "Opened a link.";
        tab.keep();
        tab.stores.own.remove(CORRECTION);
        let store = tab.stores.shared.clone();
        let remembered = self.left.iter().position(|(each, _)| Some(*each) == visit);
        let is_same_visit = visit == Some(self.current);
        let (mut arrival, opening) = if is_same_visit || remembered.is_some() {
            // The tab still has that work, so a long trace need not be read again.
            let page = link::read(fragment).map(|link| link.page).unwrap_or_default();
            (Arrival { page, alerts: Vec::new() }, None)
        } else {
            finish(read_address(&*store, fragment, None))
        };
        let mut sample = Sample::take_from(&mut arrival.page).map(Rc::new);
        if is_same_visit {
            return arrival;
        }
        // A link that names only a view is like choosing that view.
        let is_confined = tab.is_embedded || arrival.page.embed.is_some() || !arrival.page.lock.is_empty();
        if visit.is_none() && opening.is_none() && sample.is_none() && !is_confined {
            return arrival;
        }
        let remembered = remembered.map(|at| self.left.remove(at).1);
        self.left.push((self.current, tab.desk().clone()));
        self.left.drain(..self.left.len().saturating_sub(MOST_REMEMBERED));
        self.current = visit.unwrap_or_else(|| Visit(store.random()));
        // A new link with no scenario keeps the one that is open. An old entry with none had the user's own work.
        let own = || visit.map(|_| finish(Opening::latest(&*store)).unwrap_or_else(Opening::first_example));
        // After a reload no visit is remembered, but the tab's store still has its items.
        if visit.is_some() && remembered.is_none() && sample.is_none() {
            sample = Sample::kept(&*tab.stores.own).map(Rc::new);
        }
        if let Some(desk) = remembered {
            // Long items are in no address, so they stay on show.
            sample = tab.desk().sample.fits_in_link().then(|| desk.sample.clone());
            tab.reopen(TRAVELLED, desk);
        } else if let Some(opening) = opening.or_else(own) {
            tab.start_line(DONE, opening, None);
        } else if sample.is_some() {
            tab.editor.replace(DONE, tab.desk().clone());
        }
        // The items are part of the step that was just made.
        if let Some(sample) = sample {
            tab.editor.history.now.sample = sample;
        }
        tab.is_embedded = arrival.page.embed.is_some();
        // Undo must not lead out of what a link has locked.
        if !arrival.page.lock.is_empty() {
            tab.editor.history.now.line.example_peaks = ExamplePeaks::default();
            tab.editor = Editor::new(tab.desk().clone());
        }
        arrival
    }
}
