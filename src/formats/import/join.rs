//! Files meet what is already on the page: a worked example, earlier files, or another table.

use std::borrow::Cow;

use super::draft::{Applied, Draft};
use super::error::Error;
use super::source::{Column, Source};
use crate::calc::quantity::Direction;
use crate::calc::scenario::{Scenario, is_valid_name};
use crate::calc::trace::Metric;
use crate::formats::number::size;
use crate::formats::{examples, link, settings};

/// Values kept for correction. More would take as much memory again as the trace itself.
const MOST_KEPT: usize = 1_000_000;

pub struct Joined<'a> {
    /// The files that were used, earlier ones included.
    pub draft: Cow<'a, Draft>,
    pub applied: Applied,
}

impl Draft {
    /// Applies these files, and those `earlier` ones that they do not replace.
    pub fn join(&self, earlier: Option<&Self>, scenario: &Scenario) -> Result<Joined<'_>, Error> {
        let mut notes = Vec::new();
        let mut start = without_example(scenario, &mut notes);
        let known = &scenario.table.name;
        if self.sources.is_empty()
            && !known.is_empty()
            && self.table_name().is_some_and(|name| name != known)
            && start.trace.take().is_some()
        {
            notes.push(format!("The trace was of table {known}, so it is removed."));
        }
        // A description leaves the trace alone, and with it the user's scale.
        let scale = if self.sources.is_empty() { start.trace_scale } else { 1.0 };
        let together = earlier.filter(|_| start.trace.is_some()).and_then(|earlier| self.after(earlier));
        let (draft, mut applied) = match together.and_then(|draft| Some((draft.apply(&start).ok()?, draft))) {
            Some((applied, draft)) => (Cow::Owned(draft), applied),
            None => (Cow::Borrowed(self), self.apply(&start)?),
        };
        applied.scenario.trace_scale = scale;
        if let (true, Some(name)) = (known.is_empty(), draft.table_name().filter(|name| is_valid_name(name)))
        {
            applied.scenario.table.name.clone_from(name);
        }
        notes.extend(missing(&applied.scenario));
        applied.notes.splice(..0, notes);
        Ok(Joined { draft, applied })
    }

    /// These files with the earlier ones that give other series of the same table, if there are any.
    pub fn after(&self, earlier: &Self) -> Option<Self> {
        if self.table_name().zip(earlier.table_name()).is_some_and(|(own, other)| own != other) {
            return None;
        }
        let stays = |old: &&Source| !self.sources.iter().any(|new| replaces(new, old));
        let mut draft = Self {
            sources: earlier.sources.iter().filter(stays).cloned().collect(),
            description: self.description.clone().or_else(|| earlier.description.clone()),
            table: self.table.clone().or_else(|| earlier.table.clone()),
            indexes: earlier.indexes.clone(),
            tables: earlier.tables.clone(),
        };
        if draft.sources.is_empty() && draft.description.is_some() == self.description.is_some() {
            return None;
        }
        draft.sources.extend_from_slice(&self.sources);
        for (names, own) in [(&mut draft.indexes, &self.indexes), (&mut draft.tables, &self.tables)] {
            names.retain(|name| !own.contains(name));
            names.extend_from_slice(own);
        }
        Some(draft)
    }

    /// What stays open to correction. The description is in the scenario now, where the user may edit it.
    pub fn traffic(&self) -> Self {
        let values: usize =
            self.sources.iter().flat_map(Source::columns).map(|column| column.values.len()).sum();
        if values > MOST_KEPT { Self::default() } else { Self { description: None, ..self.clone() } }
    }

    fn table_name(&self) -> Option<&String> {
        self.description.as_ref().map(|description| &description.name).or(self.table.as_ref())
    }
}

/// Whether two files give the same reads or writes. Of two that are not answered yet, only their names tell.
fn replaces(new: &Source, old: &Source) -> bool {
    fn lane(Column { meaning, .. }: &Column) -> Option<(Direction, &Option<String>)> {
        let is_used = meaning.unused.is_none() && meaning.is_traffic();
        Some((meaning.direction.filter(|_| is_used)?, &meaning.index))
    }
    match new.columns().find_map(lane) {
        Some(_) => {
            new.columns().filter_map(lane).any(|own| old.columns().any(|other| lane(other) == Some(own)))
        }
        None => new.name == old.name,
    }
}

/// An example's figures are made up, so they must not pass for the user's table. What the user changed stays.
fn without_example(scenario: &Scenario, notes: &mut Vec<String>) -> Scenario {
    let rates = |scenario: &Scenario| -> Vec<_> {
        scenario.operations.iter().map(|operation| (operation.rate, operation.peak)).collect()
    };
    let mut own = scenario.clone();
    for example in examples::ALL.iter().map(examples::Example::scenario) {
        if rates(&example) == rates(scenario) {
            let made_up = link::write_settings(&example);
            let written = link::write_settings(scenario);
            let is_own = |pair: &&str| !made_up.split('&').any(|other| other == *pair);
            let kept = written.split('&').filter(is_own).collect::<Vec<_>>().join("&");
            own = link::read_any_length(&kept).map_or(own, |link| link.scenario);
            own.trace.clone_from(&scenario.trace);
            notes.push("The example's rates, sizes and other made-up values are cleared.".to_owned());
        } else if example.traits == scenario.traits {
            own.traits.clear();
        }
    }
    own
}

/// What the files leave for the user to supply.
fn missing(scenario: &Scenario) -> Vec<String> {
    let Some(trace) = &scenario.trace else {
        let has_rates = scenario.operations.iter().any(|operation| operation.has_traffic());
        let next = if has_rates {
            "The rates are the ones in the form"
        } else {
            "Open its metrics, or type its rates"
        };
        return vec![format!("A description says nothing of traffic. {next}.")];
    };
    let mut notes = Vec::new();
    for direction in Direction::BOTH {
        if trace
            .series
            .iter()
            .any(|series| (series.direction, series.metric) == (direction, Metric::Requests))
        {
            let (one, kind) = direction.pick(("read", "consistency"), ("write", "write-type"));
            notes.push(format!(
                "The trace counts requests, so each {one} is priced as in the form: {}, {}.",
                size(scenario.first(direction).size),
                settings::get(scenario, kind).unwrap_or_default(),
            ));
        }
    }
    notes
}
