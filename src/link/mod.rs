//! A scenario as a URL fragment. This is a permanent interface: see `docs/links.md`.

pub mod embed;
pub mod examples;
pub mod page;
pub mod recommended;
pub mod saved;
pub mod settings;
pub mod trace_text;

use std::borrow::Cow;
use std::sync::Arc;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use self::page::{Page, View};
use self::settings::{Key, ScenarioKey};
use crate::calc::limits::LINK_BYTES;
use crate::calc::{Scenario, default_region, finish};
use crate::text::input::excerpt;

const VERSION: &str = "1";
/// After `replace=yes`, a key is meant to replace an earlier one, so that is no mistake.
const REPLACE: &str = "replace";
const TRACE: &str = "&trace=";
/// Stands in an address for a trace that does not fit.
const OMITTED: &str = "omitted-";
/// A file of nothing but faults must not take many times its size to report.
const MOST_PROBLEMS: usize = 100;
/// More than the largest scenario has: 50 actions on each lane of 40 GSIs, and 100 operations.
const MOST_KEYS: usize = 20_000;
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'-')
    .remove(b'_')
    .remove(b'.')
    .remove(b'~')
    .remove(b'/')
    .remove(b':')
    .remove(b',');

/// Nothing of the link was loaded.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("This link has v={0}, and this calculator reads only v=1. Open it in a newer release.")]
    Version(String),
    #[error("This link is longer than the limit of {} kB. Ask for the scenario file instead.", LINK_BYTES / 1000)]
    TooLong,
    #[error("This has more than {MOST_KEYS} different keys, which no scenario has.")]
    TooManyKeys,
}

/// One key was left out, and the rest loaded.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum LinkProblem {
    #[error("{0} was left out. {1}")]
    Setting(String, settings::SettingError),
    #[error("{0} was left out, because a later key sets the same thing.")]
    Repeated(String),
    #[error("The trace was left out. {0}")]
    Trace(String),
    #[error(
        "This link was made from a trace that did not fit in it, so the figures here are not the sender's. \
         Ask for the scenario file."
    )]
    TraceOmitted,
    #[error("Some other keys were left out too.")]
    More,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub scenario: Scenario,
    /// False for a link such as `#view=learn`, which leaves the choice of scenario to the page.
    pub has_scenario: bool,
    pub page: Page,
    pub problems: Vec<LinkProblem>,
}

impl Link {
    pub fn alerts(&self) -> Vec<String> {
        self.problems.iter().map(ToString::to_string).collect()
    }

    fn report(&mut self, problem: impl FnOnce() -> LinkProblem) {
        match self.problems.len() {
            ..MOST_PROBLEMS => self.problems.push(problem()),
            MOST_PROBLEMS => self.problems.push(LinkProblem::More),
            _ => {}
        }
    }
}

/// The scenario of a link with no keys.
pub fn blank() -> Scenario {
    Scenario::new(default_region())
}

/// Reads a fragment, or a whole address.
pub fn read(address: &str) -> Result<Link, Refusal> {
    // A `#` after a key is part of a value, such as an operation's name, and does not start the fragment.
    let split = address.split_once('#').filter(|(before, _)| before.contains("://") || !before.contains('='));
    let fragment = split.map_or(address, |(_, fragment)| fragment);
    if fragment.len() > LINK_BYTES { Err(Refusal::TooLong) } else { read_any_length(fragment) }
}

/// A setting that waits for its turn, with its key as the link spelt it.
struct Pending<'a> {
    key: Key,
    spelling: String,
    value: Cow<'a, str>,
}

/// Saved scenarios hold the same text, with room for a long trace.
pub fn read_any_length(fragment: &str) -> Result<Link, Refusal> {
    finish(read_in_slices(fragment))
}

pub async fn read_in_slices(fragment: &str) -> Result<Link, Refusal> {
    let mut link =
        Link { scenario: blank(), has_scenario: false, page: Page::default(), problems: Vec::new() };
    let mut pending: Vec<Pending> = Vec::new();
    let shown = |key: &str, value: &str| format!("{}={}", excerpt(key), excerpt(value));
    let mut trace = None;
    let mut replaces = false;
    let mut names_view = false;
    for pair in fragment.trim().split('&').filter(|pair| !pair.is_empty()) {
        // A link copied out of HTML source has `&amp;` between its keys.
        let (key, value) = pair.trim_start_matches("amp;").split_once('=').unwrap_or((pair, ""));
        let key = percent_decode_str(key).decode_utf8_lossy().trim().to_ascii_lowercase();
        // A trace has nothing to decode, and may be megabytes long.
        let value =
            if value.contains('%') { percent_decode_str(value).decode_utf8_lossy() } else { value.into() };
        names_view |= key == "view";
        if let Some(result) = link.page.set(&key, value.trim()) {
            result.unwrap_or_else(|error| link.report(|| LinkProblem::Setting(shown(&key, &value), error)));
            continue;
        }
        match (key.as_str(), key.parse().map(Key::unaliased)) {
            ("v", _) if value.trim() == VERSION => {}
            ("v", _) => return Err(Refusal::Version(excerpt(&value))),
            (REPLACE, _) => {
                match settings::choose(settings::FLAGS, value.trim()) {
                    Ok(flag) => replaces = flag,
                    Err(error) => link.report(|| LinkProblem::Setting(shown(&key, &value), error)),
                }
                continue;
            }
            // A short text can unpack to a long trace, so only the last is read.
            ("trace", _) => {
                if let Some(earlier) = trace.replace(value).filter(|_| !replaces) {
                    link.report(|| LinkProblem::Repeated(shown(&key, &earlier)));
                }
            }
            (_, Ok(known)) => {
                let new = Pending { key: known, spelling: key, value };
                match pending.binary_search_by_key(&known, |each| each.key) {
                    Ok(at) => {
                        let old = std::mem::replace(&mut pending[at], new);
                        if !replaces {
                            link.report(|| LinkProblem::Repeated(shown(&old.spelling, &old.value)));
                        }
                    }
                    Err(_) if pending.len() == MOST_KEYS => return Err(Refusal::TooManyKeys),
                    Err(at) => pending.insert(at, new),
                }
            }
            (_, Err(error)) => {
                link.report(|| LinkProblem::Setting(shown(&key, &value), error));
                continue;
            }
        }
        link.has_scenario = true;
    }
    // A link that is only about learning opens Learn. One that also has a scenario opens on that.
    if link.page.names_part_of_learn()
        && !names_view
        && link.page.has_views()
        && pending.is_empty()
        && trace.is_none()
    {
        link.page.view = View::Learn;
    }
    match trace {
        Some(text) if text.starts_with(OMITTED) => link.problems.insert(0, LinkProblem::TraceOmitted),
        Some(text) => match trace_text::read(&text).await {
            Ok(trace) => {
                // Writing it anew would take as long as reading it did.
                link.scenario
                    .workload
                    .trace
                    .insert(trace.into())
                    .text()
                    .get_or_init(|| [TRACE, &text].concat().into());
            }
            Err(error) => link.problems.insert(0, LinkProblem::Trace(error.to_string())),
        },
        None => {}
    }
    let mut transactions = Vec::new();
    for setting in &pending {
        match settings::set(&mut link.scenario, setting.key, &setting.value) {
            Err(error) => {
                link.report(|| LinkProblem::Setting(shown(&setting.spelling, &setting.value), error))
            }
            Ok(())
                if matches!(
                    setting.key,
                    Key::Scenario(ScenarioKey::Consistency | ScenarioKey::WriteType)
                ) =>
            {
                transactions.push((setting, settings::get(&link.scenario, setting.key)));
            }
            Ok(()) => {}
        }
    }
    // An operation's own kind, as in `op2=UpdateItem`, overrides these two.
    for (setting, as_set) in transactions {
        if as_set != settings::get(&link.scenario, setting.key) {
            link.report(|| LinkProblem::Repeated(shown(&setting.spelling, &setting.value)));
        }
    }
    Ok(link)
}

/// The whole scenario, however long.
pub fn write(scenario: &Scenario) -> String {
    write_settings(scenario) + &finish(write_trace(scenario))
}

/// The keys that differ from what a reader would have without them.
pub fn write_settings(scenario: &Scenario) -> String {
    let mut text = format!("v={VERSION}");
    let mut read_so_far = blank();
    for key in Key::all(scenario) {
        if let Some(value) = settings::get(scenario, key)
            && settings::get(&read_so_far, key).as_ref() != Some(&value)
        {
            // A value that a reader refuses is still written, so that the reader names it.
            // One of the simple form's waits for its other name, which comes after the operation's kind.
            let is_taken = settings::set(&mut read_so_far, key, &value).is_ok();
            if is_taken || key.unaliased() == key {
                text += &pair(&key.to_string(), &value);
            }
        }
    }
    text
}

/// What follows the settings. A long trace is slow to write, so it keeps its text, and gives the same `Arc` each time.
pub async fn write_trace(scenario: &Scenario) -> Arc<str> {
    let Some(trace) = &scenario.workload.trace else { return Arc::default() };
    if let Some(text) = trace.text().get() {
        return text.clone();
    }
    let mut text = TRACE.to_owned();
    trace_text::append(trace, &mut text).await;
    trace.text().get_or_init(|| text.into()).clone()
}

/// A written scenario and a page as one fragment. An item is left out if it would make that too long.
pub fn join(written: &str, page: &Page) -> String {
    let whole = [written, &write_page(page)].concat();
    if whole.len() <= LINK_BYTES {
        return whole;
    }
    [written, &write_page(&Page { item: None, notation: None, ..page.clone() })].concat()
}

pub fn write_page(page: &Page) -> String {
    page.pairs().iter().map(|(key, value)| pair(key, value)).collect()
}

/// A fragment that leaves the choice of scenario to whoever opens it.
pub fn page_alone(page: &Page) -> String {
    write_page(page).trim_start_matches('&').to_owned()
}

fn pair(key: &str, value: &str) -> String {
    format!("&{key}={}", utf8_percent_encode(value, ESCAPED))
}

/// Whether a written scenario can be shared as a link, with room left for the page's keys.
pub fn fits(written: &str) -> bool {
    written.len() + 1000 <= LINK_BYTES
}

/// A written scenario for the address bar. A trace that does not fit gives way to a mark, by which
/// this browser finds it again and any other says that it is missing.
pub fn for_address(written: &str) -> String {
    match written.split_once(TRACE) {
        Some((settings, trace)) if !fits(written) => {
            let (words, _) = trace.as_bytes().as_chunks::<8>();
            let mix = |hash: u64, word: &[u8; 8]| {
                (hash.rotate_left(5) ^ u64::from_le_bytes(*word)).wrapping_mul(0x517c_c1b7_2722_0a95)
            };
            let hash = words.iter().fold(trace.len() as u64, mix);
            format!("{settings}{TRACE}{OMITTED}{hash}")
        }
        _ => written.to_owned(),
    }
}

/// A written scenario's settings, and the text of its trace if it has one.
pub fn split_trace(written: &str) -> (&str, Option<&str>) {
    written.split_once(TRACE).map_or((written, None), |(settings, trace)| (settings, Some(trace)))
}

/// The mark that `for_address` left in place of a trace, if it left one.
pub fn trace_mark(written: &str) -> Option<&str> {
    split_trace(written).1.filter(|trace| trace.starts_with(OMITTED))
}

/// The part of a fragment that describes the scenario, as it was written.
pub fn without_page(fragment: &str) -> String {
    let is_page = |pair: &str| Page::default().set(pair.split('=').next().unwrap_or(""), "").is_some();
    fragment.split('&').filter(|pair| !is_page(pair)).collect::<Vec<_>>().join("&")
}
