//! What an address shows: the stored work that it belongs to, else its own scenario, else the user's latest work.

use std::rc::Rc;

use super::autosave::LATEST;
use super::desk::{Line, Origin, TRIAL};
use super::example_peaks::ExamplePeaks;
use super::library::named;
use super::shelf::{Shelf, ShelfEntry};
use super::store::Store;
use crate::calc::Scenario;
use crate::link::page::Page;
use crate::link::{self, examples};

/// The first state of a line of work.
pub(super) struct Opening {
    pub scenario: Scenario,
    pub line: Line,
}

impl Opening {
    /// Of a link or an example.
    pub fn public(scenario: Scenario, name: &str) -> Self {
        let start = Some(Rc::new(scenario.clone()));
        Self { scenario, line: Line { name: name.to_owned(), start, ..Line::default() } }
    }

    /// Of an example, whose peaks are nobody's own.
    pub fn example(scenario: Scenario, name: &str) -> Self {
        let mut opening = Self::public(scenario, name);
        opening.line.example_peaks = ExamplePeaks::of(&opening.scenario);
        opening
    }

    /// Of what the entry holds, which is `scenario`.
    pub fn stored(store: &dyn Store, entry: &ShelfEntry, scenario: Scenario) -> Self {
        let origin = match entry.is_draft() {
            true => named(store, entry.name()).map(|saved| Origin { key: saved.key, updated: None }),
            false => Some(Origin { key: entry.key.clone(), updated: Some(entry.updated()) }),
        };
        Self { scenario, line: Line { name: entry.name().to_owned(), origin, ..Line::default() } }
    }

    /// Nothing if any of the entry would be left out.
    fn whole(store: &dyn Store, entry: &ShelfEntry) -> Option<Self> {
        let link = entry.whole(store).ok()?.open().ok().filter(|link| link.problems.is_empty())?;
        Some(Self::stored(store, entry, link.scenario))
    }

    /// What the user last worked on, in any tab.
    pub fn latest(store: &dyn Store) -> Option<Self> {
        let key = store.get(LATEST);
        if key.as_deref() == Some("") {
            return None;
        }
        let open = |entry: &ShelfEntry| Self::whole(store, entry);
        let newest = || Shelf::Drafts.list(store).iter().filter(|draft| draft.name() != TRIAL).find_map(open);
        let mut latest = key.and_then(|key| open(&ShelfEntry::read(store, &key)?)).or_else(newest)?;
        latest.line.example_peaks = ExamplePeaks::kept(store, &latest.scenario).unwrap_or_default();
        Some(latest)
    }

    pub fn first_example() -> Self {
        Self::example(examples::ALL[0].scenario(), "")
    }
}

/// What an address says besides its scenario.
pub struct Arrival {
    pub page: Page,
    pub alerts: Vec<String>,
}

/// `preferred` is the key of the entry to take, if several hold this scenario.
pub(super) fn read_address(
    store: &dyn Store,
    fragment: &str,
    preferred: Option<&str>,
) -> (Arrival, Option<Opening>) {
    let link = match link::read(fragment) {
        Ok(link) => link,
        Err(refusal) => return (Arrival { page: Page::default(), alerts: vec![refusal.to_string()] }, None),
    };
    let is_own_page = link.page.embed.is_none() && link.has_scenario;
    // The stored copy has the name, and any trace that was too long for the address.
    let stored = is_own_page.then(|| find_stored(store, &link::without_page(fragment), preferred)).flatten();
    let problems = link
        .problems
        .iter()
        .filter(|&problem| stored.is_none() || *problem != link::LinkProblem::TraceOmitted);
    let alerts = problems.map(ToString::to_string).collect();
    let opening = stored.or_else(|| link.has_scenario.then(|| Opening::public(link.scenario, "")));
    (Arrival { page: link.page, alerts }, opening)
}

fn find_stored(store: &dyn Store, written: &str, preferred: Option<&str>) -> Option<Opening> {
    let open = |entry: &ShelfEntry| {
        Some(entry)
            .filter(|entry| link::for_address(entry.link()) == written)
            .and_then(|entry| Opening::whole(store, entry))
    };
    let on = |shelf: Shelf| shelf.list(store).iter().find_map(open);
    let preferred = preferred.and_then(|key| open(&ShelfEntry::read(store, key)?));
    preferred.or_else(|| on(Shelf::Named)).or_else(|| on(Shelf::Drafts))
}
