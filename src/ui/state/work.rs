//! Keeps the current work in the address and in storage.
//!
//! Each line of work has its own draft. Opening a link writes nothing, and the first edit starts a new
//! draft. A draft that another tab has changed is left to that tab. So nothing is ever overwritten.

use std::sync::Arc;
use std::time::Duration;

use leptos::prelude::*;

use super::app::App;
use super::shelf::{self, Shelf, ShelfEntry};
use crate::calc::Scenario;
use crate::link::page::Page;
use crate::link::saved::{Saved, SavedError};
use crate::link::{self, Link, examples};
use crate::ui::browser::{address, files, listen, storage};
use crate::ui::kit::effect;

/// Safari allows 100 changes of address in 30 seconds.
const PAUSE: Duration = Duration::from_millis(310);

#[derive(Clone, Copy)]
pub struct Work {
    app: App,
    /// The name of the saved scenario or file that this came from.
    pub name: RwSignal<String>,
    /// Why the latest edits are not in storage.
    pub unsaved: RwSignal<Option<storage::StorageError>>,
    safe: StoredValue<SafeCopy>,
    trace_text: Memo<Arc<String>>,
}

/// The latest scenario that a reload could recover, and the draft that holds it, if one does.
struct SafeCopy {
    scenario: Scenario,
    draft: Option<ShelfEntry>,
}

/// What opening an address gives.
struct Arrival {
    safe: SafeCopy,
    page: Page,
    alerts: Vec<String>,
}

pub fn work() -> Work {
    expect_context()
}

fn alerts(link: &Link) -> Vec<String> {
    link.problems.iter().map(ToString::to_string).collect()
}

/// What an address shows: the draft that it belongs to, else its own scenario, else `otherwise`.
fn open_address(fragment: &str, otherwise: Option<SafeCopy>) -> Arrival {
    let link = link::read(fragment);
    let page = link.as_ref().map(|link| link.page.clone()).unwrap_or_default();
    let drafts = if page.embed.is_some() { Vec::new() } else { shelf::list(Shelf::Drafts) };
    let open = |entry: &ShelfEntry| {
        let link = entry.saved.as_ref().ok()?.open().ok().filter(|link| link.problems.is_empty())?;
        Some(SafeCopy { scenario: link.scenario, draft: Some(entry.clone()) })
    };
    let written = link::without_page(fragment);
    let is_own = |entry: &&ShelfEntry| {
        entry.saved.as_ref().is_ok_and(|saved| link::for_address(&saved.link) == written)
    };
    let (safe, alerts) = match (drafts.iter().filter(is_own).find_map(open), link) {
        // Prefer the draft, which also has any trace that was too long for the address.
        (Some(own), _) => (Some(own), Vec::new()),
        (None, Err(refusal)) => (None, vec![refusal.to_string()]),
        (None, Ok(link)) => {
            let alerts = alerts(&link);
            (link.has_scenario.then_some(SafeCopy { scenario: link.scenario, draft: None }), alerts)
        }
    };
    let safe = (safe.or(otherwise).or_else(|| drafts.iter().find_map(open)))
        .unwrap_or_else(|| SafeCopy { scenario: examples::ALL[0].scenario(), draft: None });
    Arrival { safe, page, alerts }
}

pub fn begin() {
    let mut fragment = address::fragment();
    // A reload straight after an edit asks for the address as it was before that edit.
    if !fragment.contains("embed=")
        && let Some((stale, fresh)) = storage::swap_note("").as_deref().and_then(|note| note.split_once('#'))
        && stale == fragment
    {
        fragment = fresh.to_owned();
        address::replace(fresh);
    }
    let Arrival { safe, page, alerts } = open_address(&fragment, None);
    let app = App::provide(safe.scenario.clone(), page);
    app.alerts.set(alerts);
    let trace = Memo::new(move |_| app.scenario.read().workload.trace.clone());
    let work = Work {
        app,
        name: RwSignal::default(),
        unsaved: RwSignal::new(None),
        safe: StoredValue::new(safe),
        trace_text: Memo::new(move |_| Arc::new(link::write_trace(trace.read().as_deref()))),
    };
    provide_context(work);

    let waiting = StoredValue::new(None::<TimeoutHandle>);
    let stop_waiting = move || waiting.write_value().take().inspect(TimeoutHandle::clear).is_some();
    let flush = move || {
        if stop_waiting() && !app.is_embedded() {
            let written = work.written();
            work.keep(&written);
            address::replace(&(link::for_address(&written) + &link::write_page(&app.page.read_untracked())));
        }
    };
    // An address that was just opened stays as it is, bad keys and all, until the first edit.
    let shown = StoredValue::new((app.scenario.get_untracked(), app.page.get_untracked()));
    effect(move || {
        let now = (app.scenario.get(), app.page.get());
        if now != *shown.read_value() {
            shown.set_value(now);
            stop_waiting();
            waiting.set_value(set_timeout_with_handle(flush, PAUSE).ok());
        }
    });
    let leave = move |_| {
        let stale = address::fragment();
        flush();
        if stale != address::fragment() {
            storage::swap_note(&format!("{stale}#{}", address::fragment()));
        }
    };
    listen("pagehide", Box::new(leave));
    listen("visibilitychange", Box::new(leave));
    let follow_address = move |_| {
        stop_waiting();
        work.keep(&work.written());
        let current =
            SafeCopy { scenario: app.scenario.get_untracked(), draft: work.safe.read_value().draft.clone() };
        let Arrival { safe, page, alerts } = open_address(&address::fragment(), Some(current));
        shown.set_value((safe.scenario.clone(), page.clone()));
        app.page.set(page);
        work.show(safe, "", alerts);
    };
    listen("hashchange", Box::new(follow_address));
}

impl Work {
    /// The whole scenario as a link's text, of any length.
    pub fn written(self) -> String {
        link::write_settings(&self.app.scenario.read_untracked()) + &self.trace_text.get_untracked()
    }

    pub fn as_saved(self, name: &str) -> Saved {
        Saved::new(name, self.written(), js_sys::Date::now() as u64)
    }

    /// Downloads the scenario file.
    pub fn download(self, name: &str) {
        files::download(name, "json", &self.as_saved(name).write());
    }

    /// Starts another line of work. The one before stays in its draft.
    pub fn open(self, scenario: Scenario, name: &str) {
        self.keep(&self.written());
        self.show(SafeCopy { scenario, draft: None }, name, Vec::new());
    }

    pub fn open_saved(self, saved: &Saved) -> Result<(), SavedError> {
        saved.open().map(|link| self.open_link(link, &saved.name))
    }

    /// Opens what a saved scenario or a scenario file holds.
    pub fn open_link(self, link: Link, name: &str) {
        let alerts = alerts(&link);
        self.open(link.scenario, name);
        self.app.alerts.set(alerts);
    }

    fn show(self, safe: SafeCopy, name: &str, alerts: Vec<String>) {
        let app = self.app;
        let before = self.app.scenario.get_untracked();
        let was_unsaved = self.unsaved.get_untracked().is_some();
        app.replace(safe.scenario.clone());
        if was_unsaved && before != safe.scenario {
            app.offer_undo("The scenario before this one could not be saved.", move |()| {
                app.replace(before.clone())
            });
        }
        app.alerts.set(alerts);
        self.name.set(name.to_owned());
        self.unsaved.set(None);
        self.safe.set_value(safe);
    }

    fn keep(self, written: &str) {
        let scenario = self.app.scenario.get_untracked();
        if self.app.is_embedded() {
            return;
        }
        // A scenario that has not been edited needs no draft, unless it is too long for the address.
        let is_held = self.safe.read_value().draft.is_some() || link::fits(written);
        if is_held && scenario == self.safe.read_value().scenario {
            return self.unsaved.set(None);
        }
        let draft = self.safe.read_value().draft.clone();
        let own_key = draft.filter(ShelfEntry::is_current).map(|draft| draft.key);
        let saved = Saved::new(&self.name.get_untracked(), written.to_owned(), js_sys::Date::now() as u64);
        let stored = shelf::store(own_key.unwrap_or_else(|| Shelf::Drafts.new_key()), saved);
        self.unsaved.set(stored.as_ref().err().copied());
        if let Ok(draft) = stored {
            self.safe.set_value(SafeCopy { scenario, draft: Some(draft) });
        }
    }
}
