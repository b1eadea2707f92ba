//! Keeps the current work in the address and in storage.
//!
//! Each line of work has its own draft. Opening a link writes nothing, and the first edit starts a new
//! draft. A draft that another tab has changed is left to that tab. So nothing is ever overwritten.

use std::sync::Arc;
use std::time::Duration;

use leptos::ev;
use leptos::prelude::*;

use super::app::App;
use super::browser::{address, storage};
use super::kit::effect;
use super::saved::shelf::{self, Entry, Shelf};
use crate::calc::scenario::Scenario;
use crate::formats::examples;
use crate::formats::link::{self, Link};
use crate::formats::page::Page;
use crate::formats::saved::Saved;

/// Safari allows 100 changes of address in 30 seconds.
const PAUSE: Duration = Duration::from_millis(310);

#[derive(Clone, Copy)]
pub struct Work {
    app: App,
    /// The name of the saved scenario or file that this came from.
    pub name: RwSignal<String>,
    /// Why the latest edits are not in storage.
    pub unsaved: RwSignal<Option<storage::Error>>,
    kept: StoredValue<Kept>,
    trace_text: Memo<Arc<String>>,
}

/// What is known to be safe, and the draft that holds it, if it is a draft.
struct Kept {
    scenario: Scenario,
    draft: Option<Entry>,
}

struct Opened {
    kept: Kept,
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
fn open_address(fragment: &str, otherwise: Option<Kept>) -> Opened {
    let link = link::read(fragment);
    let page = link.as_ref().map(|link| link.page.clone()).unwrap_or_default();
    let drafts = if page.embed.is_some() { Vec::new() } else { shelf::list(Shelf::Drafts) };
    let open = |entry: &Entry| {
        let link = entry.saved.as_ref().ok()?.open().ok().filter(|link| link.problems.is_empty())?;
        Some(Kept { scenario: link.scenario, draft: Some(entry.clone()) })
    };
    let written = link::without_page(fragment);
    let is_own =
        |entry: &&Entry| entry.saved.as_ref().is_ok_and(|saved| link::for_address(&saved.link) == written);
    let (kept, alerts) = match (drafts.iter().filter(is_own).find_map(open), link) {
        // The draft has what the address could not hold.
        (Some(own), _) => (Some(own), Vec::new()),
        (None, Err(refusal)) => (None, vec![refusal.to_string()]),
        (None, Ok(link)) => {
            let alerts = alerts(&link);
            (link.has_scenario.then_some(Kept { scenario: link.scenario, draft: None }), alerts)
        }
    };
    let kept = (kept.or(otherwise).or_else(|| drafts.iter().find_map(open)))
        .unwrap_or_else(|| Kept { scenario: examples::ALL[0].scenario(), draft: None });
    Opened { kept, page, alerts }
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
    let Opened { kept, page, alerts } = open_address(&fragment, None);
    let app = App::provide(kept.scenario.clone(), page);
    app.alerts.set(alerts);
    let trace = Memo::new(move |_| app.scenario.read().trace.clone());
    let work = Work {
        app,
        name: RwSignal::default(),
        unsaved: RwSignal::new(None),
        kept: StoredValue::new(kept),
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
    let leave = move || {
        let stale = address::fragment();
        flush();
        if stale != address::fragment() {
            storage::swap_note(&format!("{stale}#{}", address::fragment()));
        }
    };
    window_event_listener_untyped("pagehide", move |_| leave());
    window_event_listener_untyped("visibilitychange", move |_| leave());
    window_event_listener(ev::hashchange, move |_| {
        stop_waiting();
        work.keep(&work.written());
        let current =
            Kept { scenario: app.scenario.get_untracked(), draft: work.kept.read_value().draft.clone() };
        let Opened { kept, page, alerts } = open_address(&address::fragment(), Some(current));
        shown.set_value((kept.scenario.clone(), page.clone()));
        app.page.set(page);
        work.show(kept, "", alerts);
    });
}

impl Work {
    /// The whole scenario as a link's text, of any length.
    pub fn written(self) -> String {
        link::write_settings(&self.app.scenario.read_untracked()) + &self.trace_text.get_untracked()
    }

    pub fn as_saved(self, name: &str) -> Saved {
        Saved::new(name, self.written(), js_sys::Date::now() as u64)
    }

    /// Starts another line of work. The one before stays in its draft.
    pub fn open(self, scenario: Scenario, name: &str) {
        self.keep(&self.written());
        self.show(Kept { scenario, draft: None }, name, Vec::new());
    }

    pub fn open_saved(self, saved: &Saved) -> Result<(), crate::formats::saved::Error> {
        saved.open().map(|link| self.open_link(link, &saved.name))
    }

    /// Opens what a saved scenario or a scenario file holds.
    pub fn open_link(self, link: Link, name: &str) {
        let alerts = alerts(&link);
        self.open(link.scenario, name);
        self.app.alerts.set(alerts);
    }

    fn show(self, kept: Kept, name: &str, alerts: Vec<String>) {
        let (app, before) = (self.app, self.app.scenario.get_untracked());
        let was_unsaved = self.unsaved.get_untracked().is_some();
        app.replace(kept.scenario.clone());
        if was_unsaved && before != kept.scenario {
            app.offer_undo("The scenario before this one could not be saved.", move |()| {
                app.replace(before.clone())
            });
        }
        app.alerts.set(alerts);
        self.name.set(name.to_owned());
        self.unsaved.set(None);
        self.kept.set_value(kept);
    }

    fn keep(self, written: &str) {
        let scenario = self.app.scenario.get_untracked();
        if self.app.is_embedded() {
            return;
        }
        // What was only opened needs no draft, unless the address cannot hold it for a reload.
        let is_held = self.kept.read_value().draft.is_some() || link::fits(written);
        if is_held && scenario == self.kept.read_value().scenario {
            return self.unsaved.set(None);
        }
        let own = self
            .kept
            .read_value()
            .draft
            .as_ref()
            .filter(|draft| draft.is_current())
            .map(|draft| draft.key.clone());
        let saved = Saved::new(&self.name.get_untracked(), written.to_owned(), js_sys::Date::now() as u64);
        let stored = shelf::store(own.unwrap_or_else(|| Shelf::Drafts.new_key()), saved);
        self.unsaved.set(stored.as_ref().err().copied());
        if let Ok(draft) = stored {
            self.kept.set_value(Kept { scenario, draft: Some(draft) });
        }
    }
}
