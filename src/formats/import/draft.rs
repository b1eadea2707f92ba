//! What the files hold, open to answers and corrections until it is applied.

use super::description::{self, Description};
use super::error::{Cause, Error, MOST_COLUMNS, short};
use super::label::{self, Basis, Meaning, Unused};
use super::resample::Points;
use super::source::{Column, Source};
use super::{clock, traffic};
use crate::calc::index::{Index, IndexKind};
use crate::calc::limits::GSIS;
use crate::calc::scenario::{Scenario, is_valid_name};
use crate::calc::trace::Metric;
use crate::formats::trace_text;

#[derive(Clone, Debug, Default)]
pub struct Draft {
    pub(super) sources: Vec<Source>,
    pub(super) description: Option<Description>,
    /// The GSIs that a column could belong to.
    pub(super) indexes: Vec<String>,
    /// The tables that labels name, and the one to use.
    pub(super) tables: Vec<String>,
    pub(super) table: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Applied {
    pub scenario: Scenario,
    /// What was read, a sentence each: the table, the span and period, and each series with its gaps.
    pub summary: Vec<String>,
    /// What was assumed, left out or changed, a sentence each.
    pub notes: Vec<String>,
}

impl Applied {
    /// The table and the span, without the series.
    pub fn overview(&self) -> String {
        let lines =
            usize::from(self.scenario.table.current.is_some()) + usize::from(self.scenario.trace.is_some());
        self.summary[..lines.min(self.summary.len())].join(" ")
    }
}

impl Draft {
    /// The scenario with the files in it. The one given is not changed, so this serves as a preview too.
    pub fn apply(&self, scenario: &Scenario) -> Result<Applied, Error> {
        if let Some(open) = self.questions().into_iter().find(|question| question.chosen.is_none()) {
            return Err(Cause::Unanswered(open.subject, open.topic.prompt()).into());
        }
        let (mut scenario, mut summary, mut notes) = (scenario.clone(), Vec::new(), Vec::new());
        if let Some(description) = &self.description {
            description.apply(&mut scenario, &mut notes);
        }
        summary.extend(description::summary(&scenario));
        if !self.sources.is_empty() {
            let columns = self.points(&scenario, &mut notes)?;
            scenario.trace = Some(traffic::build(&columns, &mut summary, &mut notes)?.into());
            scenario.trace_scale = 1.0;
        }
        add_indexes(&mut scenario, &mut notes)?;
        let mut distinct: Vec<String> = Vec::new();
        for note in notes {
            if !distinct.contains(&note) {
                distinct.push(note);
            }
        }
        Ok(Applied { scenario, summary, notes: distinct })
    }

    pub(super) fn add_table(&mut self, description: Description) -> Result<(), Error> {
        self.description
            .replace(description)
            .map_or(Ok(()), |_| Err(Cause::Second("table description").into()))
    }

    pub(super) fn add_source(&mut self, mut source: Source) -> Result<(), Error> {
        source.order = clock::order(&source)?;
        measure_spacing(&mut source);
        self.sources.push(source);
        // Room for a file a day of each metric.
        if self.columns().count() > 4 * MOST_COLUMNS { Err(Cause::TooManyColumns.into()) } else { Ok(()) }
    }

    fn columns(&self) -> impl Iterator<Item = &Column> {
        self.sources.iter().flat_map(Source::columns)
    }

    /// Reads the labels, now that every file has had its say. `None` if there is nothing to apply.
    pub(super) fn interpreted(mut self, scenario: &Scenario) -> Result<Option<Self>, Error> {
        let known = self.description.as_ref().map_or(&scenario.indexes, |description| &description.indexes);
        self.indexes =
            known.iter().filter(|index| index.is_global()).map(|index| index.name.clone()).collect();
        for source in &mut self.sources {
            let labels: Vec<_> = source.columns().map(|column| column.label.clone()).collect();
            for column in source.tracks.iter_mut().flat_map(|track| &mut track.columns) {
                let mut meaning = label::meaning(&column.label, &self.indexes);
                if meaning.named && meaning.table.is_none() && meaning.index.is_none() {
                    meaning.index = extra_name(&column.label, &labels);
                }
                // A Sum of consumed units comes in halves, which an average or a rate would not keep to.
                if source.from_api
                    && meaning.named
                    && meaning.is_traffic()
                    && meaning.basis.is_none()
                    && column.values.iter().all(|value| (value * 2.0).fract() == 0.0)
                {
                    meaning.basis = Some(Basis::Period);
                    source.notes.push(format!(
                        "{} does not state its statistic, so it is taken as Sum.",
                        source.name
                    ));
                }
                for (name, names) in [(&meaning.table, &mut self.tables), (&meaning.index, &mut self.indexes)]
                {
                    names.extend(name.clone().filter(|name| !names.contains(name)));
                }
                column.meaning = meaning;
            }
        }
        let own = self.description.as_ref().map_or(&scenario.table.name, |description| &description.name);
        self.table = self.tables.iter().find(|&table| table == own || self.tables.len() == 1).cloned();
        self.check_statistics()?;
        Ok((self.description.is_some() || !self.sources.is_empty()).then_some(self))
    }

    /// Refuses consumed units of the wrong statistic, unless their Sum came too.
    fn check_statistics(&self) -> Result<(), Error> {
        let usable =
            || self.columns().map(|column| &column.meaning).filter(|meaning| meaning.unused.is_none());
        for source in &self.sources {
            for Column { label, meaning, .. } in source.columns() {
                let stands_in = |other: &Meaning| {
                    let is_twin = (other.direction, &other.index) == (meaning.direction, &meaning.index);
                    other.is_traffic() && (is_twin || !meaning.named || !meaning.is_traffic())
                };
                if let Some(Unused::Statistic(statistic)) = meaning.unused
                    && !usable().any(stands_in)
                {
                    return Err(Error::from(Cause::Statistic { label: label.clone(), statistic })
                        .within(&source.name));
                }
            }
        }
        if self.sources.is_empty() || usable().any(Meaning::is_traffic) {
            Ok(())
        } else {
            Err(Cause::NoTraffic.into())
        }
    }

    pub(super) fn is_of_table(&self, meaning: &Meaning) -> bool {
        meaning.table.is_none() || meaning.table == self.table
    }

    /// The columns in use.
    fn points(&self, scenario: &Scenario, notes: &mut Vec<String>) -> Result<Vec<Points<'_>>, Error> {
        let mut all = Vec::new();
        for source in &self.sources {
            notes.extend_from_slice(&source.notes);
            if source.zone == 0 && source.stamps().any(|stamp| !stamp.zoned) {
                notes.push(format!(
                    "{} names no time zone, so it is taken as UTC. Schedules and the daily quota of decreases depend on it.",
                    source.name
                ));
            }
            for track in &source.tracks {
                for column in track.columns.iter().filter(|column| self.is_of_table(&column.meaning)) {
                    notes.extend(remark(column, scenario));
                    if let (None, Some(metric)) = (column.meaning.unused, column.meaning.metric) {
                        let period = source.period_of(track, column).unwrap_or(60);
                        all.push(Points { source, track, column, metric, period });
                    }
                }
            }
        }
        if let Some(table) =
            self.table.as_ref().filter(|&table| ![table, ""].contains(&scenario.table.name.as_str()))
        {
            notes.push(format!(
                "The metrics are of table {table}, but the scenario is of {}.",
                scenario.table.name
            ));
        }
        Ok(all)
    }
}

pub(super) fn measure_spacing(source: &mut Source) {
    for position in 0..source.tracks.len() {
        source.tracks[position].spacing = clock::spacing(&clock::rows(source, &source.tracks[position]).0);
    }
}

fn remark(column: &Column, scenario: &Scenario) -> Option<String> {
    let (label, priced) = (short(&column.label), &scenario.table.region.code);
    match column.meaning.unused {
        Some(Unused::Statistic(statistic)) => {
            Some(format!("“{label}” is left out: its {statistic} does not measure load."))
        }
        Some(Unused::OtherMetric) => Some(format!("“{label}” is left out: it does not measure capacity.")),
        Some(Unused::ByChoice) => None,
        None => {
            let region = column.meaning.region.as_ref().filter(|&region| region != priced)?;
            Some(format!("The metrics come from {}, but the prices stay those of {priced}.", short(region)))
        }
    }
}

/// CloudWatch's own label for a GSI's metric is the table's label and the GSI's name.
fn extra_name(label: &str, labels: &[String]) -> Option<String> {
    let terms: Vec<_> = label::terms(label).take(8).collect();
    let is_name = |term: &&str| is_valid_name(term) && !["Customer", "GlobalTable"].contains(term);
    let names = terms.iter().copied().filter(is_name).filter(|term| !label::STATISTICS.contains(term));
    let mut names = names.filter(|name| {
        labels.iter().any(|other| label::terms(other).eq(terms.iter().copied().filter(|term| term != name)))
    });
    names.next().map(str::to_owned)
}

/// Every GSI that the trace names must be in the scenario.
fn add_indexes(scenario: &mut Scenario, notes: &mut Vec<String>) -> Result<(), Error> {
    let Some(trace) = scenario.trace.clone() else { return Ok(()) };
    for name in trace.series.iter().filter_map(|series| series.index.as_ref()) {
        match scenario.indexes.iter().find(|index| &index.name == name) {
            Some(index) if index.is_global() => {}
            Some(_) => return Err(Cause::LocalIndex(name.clone()).into()),
            None if scenario.gsis().count() >= GSIS => return Err(trace_text::Error::TooManyGsis.into()),
            None => {
                notes.push(format!("GSI {name} is added to the scenario, since the trace names it."));
                scenario.indexes.push(Index::new(name, IndexKind::Global));
            }
        }
    }
    for Index { name, .. } in scenario.gsis() {
        let mut own = trace.series.iter().filter(|series| series.index.as_ref() == Some(name));
        if !own.any(|series| matches!(series.metric, Metric::Units | Metric::Requests)) {
            notes.push(format!(
                "The trace has no metrics for GSI {name}, so its writes follow the table's and it has no reads."
            ));
        }
    }
    Ok(())
}
