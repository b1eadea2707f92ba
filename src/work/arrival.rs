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
    async fn whole(store: &dyn Store, entry: &ShelfEntry) -> Option<Self> {
        let link = entry.open(store).await.ok().filter(|link| link.problems.is_empty())?;
        Some(Self::stored(store, entry, link.scenario))
    }

    /// Of the first wanted entry that can be opened whole: the one with the `preferred` key, or else the newest on each shelf in turn.
    async fn search(
        store: &dyn Store,
        preferred: Option<&str>,
        shelves: &[Shelf],
        is_wanted: &dyn Fn(&ShelfEntry) -> bool,
    ) -> Option<Self> {
        let mut entries = Vec::from_iter(preferred.and_then(|key| ShelfEntry::read(store, key)));
        let mut shelves = shelves.iter();
        loop {
            for entry in &entries {
                if is_wanted(entry)
                    && let Some(opening) = Self::whole(store, entry).await
                {
                    return Some(opening);
                }
            }
            entries = shelves.next()?.list(store);
        }
    }

    /// What the user last worked on, in any tab.
    pub async fn latest(store: &dyn Store) -> Option<Self> {
        let key = store.get(LATEST);
        if key.as_deref() == Some("") {
            return None;
        }
        let is_wanted = |entry: &ShelfEntry| entry.name() != TRIAL || Some(&entry.key) == key.as_ref();
        let mut latest = Self::search(store, key.as_deref(), &[Shelf::Drafts], &is_wanted).await?;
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
pub(super) async fn read_address(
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
    let written = link::without_page(fragment);
    let is_copy = |entry: &ShelfEntry| link::for_address(entry.link()) == written;
    let stored = match is_own_page {
        true => Opening::search(store, preferred, &[Shelf::Named, Shelf::Drafts], &is_copy).await,
        false => None,
    };
    let problems = link
        .problems
        .iter()
        .filter(|&problem| stored.is_none() || *problem != link::LinkProblem::TraceOmitted);
    let alerts = problems.map(ToString::to_string).collect();
    let opening = stored.or_else(|| link.has_scenario.then(|| Opening::public(link.scenario, "")));
    (Arrival { page: link.page, alerts }, opening)
}
