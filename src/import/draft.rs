//! What the files hold, open to answers and corrections until it is applied.

use std::ops::Range;
use std::sync::Arc;

use super::description::Description;
use super::error::{FileFault, ImportError};
use super::grid::{self, Clip, Grid};
use super::label::{self, Meaning, Unused, is_same_name};
use super::resample::Points;
use super::scaling::ScalingLists;
use super::source::{Column, ColumnPlace, Source};
use super::stamp::MINUTE;
use super::templates::Templates;
use super::{clock, owners, traffic};
use crate::calc::limits::TRACE_MINUTES;
use crate::calc::{Region, Scenario};

#[derive(Clone, Debug, Default)]
pub struct Draft {
    pub(super) sources: Vec<Source>,
    pub(super) descriptions: Vec<Description>,
    pub(super) scaling: ScalingLists,
    /// Their chosen table is in `descriptions`, `scaling` and `recovery` too.
    pub(super) templates: Option<Arc<Templates>>,
    /// Whether point-in-time recovery is on.
    pub(super) recovery: Option<bool>,
    /// What an account's files leave unknown about the table, a sentence each.
    pub(super) caveats: Vec<String>,
    /// The GSIs that a column could belong to.
    pub(super) indexes: Vec<String>,
    /// The tables that the files name, and the one to use.
    pub(super) tables: Vec<String>,
    pub(super) table: Option<String>,
    /// The table of the scenario that the files are opened over. Empty if it has none.
    pub(super) home: String,
    /// Its Region, if a description has given its exact name.
    pub(super) home_region: Option<&'static Region>,
    /// When it was made, in seconds since 1970.
    pub(super) home_created: Option<i64>,
    pub(super) gaps: Option<Gaps>,
}

/// The files leave much of their span uncovered.
#[derive(Clone, Debug)]
pub(super) struct Gaps {
    pub covered: Vec<Range<i64>>,
    pub answer: Option<Uncovered>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Uncovered {
    WasIdle,
    UseOnly(Range<i64>),
}

impl Draft {
    pub(super) fn add_table(&mut self, description: Description) -> Result<(), ImportError> {
        let name = description.name.clone();
        self.descriptions.push(description);
        self.check_described_once(&name)
    }

    pub(super) fn check_described_once(&self, name: &str) -> Result<(), ImportError> {
        match self.descriptions.iter().filter(|one| one.may_be(name)).count() {
            0 | 1 => Ok(()),
            _ => Err(FileFault::Second("description of a table of that name").into()),
        }
    }

    pub fn traffic_files(&self) -> usize {
        self.sources.iter().filter(|source| !source.is_earlier).count()
    }

    /// The chosen table's.
    pub(super) fn description(&self) -> Option<&Description> {
        self.descriptions.iter().find(|one| one.may_be(self.table_name()))
    }

    pub(super) fn created(&self) -> Option<i64> {
        let earlier = self.home_created.filter(|_| !self.is_of_another_table());
        self.description().and_then(|description| description.created).or(earlier)
    }

    pub(super) fn add_index(&mut self, name: &String) {
        if !self.indexes.contains(name) {
            self.indexes.push(name.clone());
        }
    }

    pub(super) fn value_count(&self) -> usize {
        self.sources.iter().map(Source::value_count).sum()
    }

    pub(super) async fn add_source(&mut self, mut source: Source) -> Result<(), ImportError> {
        // Files may overlap, so together they may hold more than a trace does.
        if self.value_count() + source.value_count() > 2 * TRACE_MINUTES {
            return Err(FileFault::TooManyValues.into());
        }
        source.order = clock::order(&source)?;
        clock::measure(&mut source).await;
        self.sources.push(source);
        Ok(())
    }

    pub(super) fn columns(&self) -> impl Iterator<Item = &Column> {
        self.sources.iter().flat_map(Source::columns)
    }

    /// Those of the files that are being opened.
    pub(super) fn new_columns(&self) -> impl Iterator<Item = &Column> {
        self.sources.iter().filter(|source| !source.is_earlier).flat_map(Source::columns)
    }

    pub(super) fn places(&self) -> impl Iterator<Item = ColumnPlace> {
        let files = self.sources.iter().enumerate();
        files.flat_map(|(file, source)| {
            (0..source.columns().count()).map(move |column| ColumnPlace { file, column })
        })
    }

    pub(super) fn column(&self, ColumnPlace { file, column }: ColumnPlace) -> &Column {
        self.sources[file].columns().nth(column).expect("a place is that of a column")
    }

    pub(super) fn column_mut(&mut self, ColumnPlace { file, column }: ColumnPlace) -> &mut Column {
        self.sources[file].columns_mut().nth(column).expect("a place is that of a column")
    }

    /// Reads the labels, once every file is in. `None` if there is nothing to apply.
    pub(super) async fn interpreted(
        mut self,
        scenario: &Scenario,
        templates: Option<Templates>,
    ) -> Result<Option<Self>, ImportError> {
        let has_settings = !self.scaling.is_empty() || self.recovery.is_some() || templates.is_some();
        if self.sources.is_empty() && self.descriptions.is_empty() && !has_settings {
            return Ok(None);
        }
        let table = &scenario.table;
        self.home.clone_from(if table.opened.is_empty() { &table.name } else { &table.opened });
        self.home_region = table.described_in;
        if let Some(templates) = templates {
            self.add_templates(templates);
        }
        let described = self.descriptions.iter().flat_map(|description| &description.indexes);
        let known = described.chain(scenario.table.indexes.iter().filter(|_| self.descriptions.is_empty()));
        let known: Vec<String> =
            known.filter(|index| index.is_global()).map(|gsi| gsi.name.clone()).collect();
        known.iter().for_each(|name| self.add_index(name));
        for source in self.sources.iter_mut().filter(|source| !source.has_meanings) {
            source.columns_mut().for_each(|column| column.meaning = label::meaning(column, &self.indexes));
            owners::from_neighbours(source);
            for index in source.columns_mut().filter_map(|column| column.meaning.index.as_mut()) {
                let exact = self.indexes.iter().find(|known| *known == index);
                match exact.or_else(|| self.indexes.iter().find(|known| is_same_name(known, index))) {
                    Some(known) => index.clone_from(known),
                    None => self.indexes.push(index.clone()),
                }
            }
        }
        // The labels may have named one of the template's tables.
        if !self.sources.is_empty() {
            self.tell_templates(&|given| given.table = None);
        }
        self.find_tables_by_index();
        self.check_statistics()?;
        self.choose_table();
        self.review().await;
        Ok(Some(self))
    }

    /// Refuses consumed units of the wrong statistic, unless their Sum came too.
    pub(super) fn check_statistics(&self) -> Result<(), ImportError> {
        let usable =
            || self.columns().map(|column| &column.meaning).filter(|meaning| meaning.unused.is_none());
        for source in &self.sources {
            for Column { label, meaning, .. } in source.columns() {
                let stands_in = |other: &Meaning| {
                    let is_twin = (other.direction, &other.index) == (meaning.direction, &meaning.index);
                    !meaning.is_traffic() || other.is_traffic() && (is_twin || !meaning.is_aws_metric)
                };
                if let Some(Unused::Statistic(statistic)) = meaning.unused
                    && !usable().any(stands_in)
                {
                    return Err(ImportError::from(FileFault::Statistic { label: label.clone(), statistic })
                        .within(&source.name));
                }
            }
        }
        Ok(())
    }

    /// The chosen table's name, or else the scenario's.
    pub fn table_name(&self) -> &str {
        self.table.as_ref().unwrap_or(&self.home)
    }

    pub(super) fn is_of_another_table(&self) -> bool {
        // Two descriptions are of one table only if the letter case and the Region agree too.
        let is_namesake = self.description().zip(self.home_region).is_some_and(|(new, home)| {
            !new.name.is_empty() && new.name != self.home
                || new.priced_region().is_some_and(|region| region != home)
        });
        is_namesake || !self.home.is_empty() && !is_same_name(self.table_name(), &self.home)
    }

    pub(super) fn is_of_table(&self, source: &Source, meaning: &Meaning) -> bool {
        let is_left_behind = source.is_earlier && self.is_of_another_table();
        !is_left_behind && meaning.table.as_ref().is_none_or(|table| is_same_name(table, self.table_name()))
    }

    /// The columns in use.
    pub(super) fn points(&self) -> Vec<Points<'_>> {
        let mut all = Vec::new();
        for (file, source) in self.sources.iter().enumerate() {
            let columns = source
                .tracks
                .iter()
                .flat_map(|track| track.columns.iter().map(move |column| (track, column)));
            for (position, (track, column)) in columns.enumerate() {
                if let (None, Some(metric)) = (column.meaning.unused, column.meaning.metric)
                    && self.is_of_table(source, &column.meaning)
                {
                    let period = source.period_of(track, column).unwrap_or(MINUTE);
                    let place = ColumnPlace { file, column: position };
                    all.push(Points { place, source, track, column, metric, period });
                }
            }
        }
        all
    }

    pub(super) fn clip(&self) -> Clip {
        let chosen = match &self.gaps {
            Some(Gaps { answer: Some(Uncovered::UseOnly(stretch)), .. }) => Some(stretch.clone()),
            _ => None,
        };
        Clip { created: self.created(), chosen }
    }

    /// Finds what shows only once the columns are side by side: gaps between files, and rival columns.
    pub(super) async fn review(&mut self) {
        let table = self.table_name().to_owned();
        self.scaling.find_zones(&table);
        for Column { ownership, .. } in self.sources.iter_mut().flat_map(Source::columns_mut) {
            ownership.has_rival = false;
            ownership.has_doubtful_name &= ownership.ruling.is_some();
        }
        let before = self.gaps.take();
        if !self.is_settled() {
            return;
        }
        let covered = grid::covered_stretches(&traffic::by_series(&self.points()), self.created());
        self.gaps = covered.map(|covered| {
            let answer = before.filter(|before| before.covered == covered).and_then(|before| before.answer);
            Gaps { covered, answer }
        });
        let points = self.points();
        // An error here comes again when the draft is applied, and is reported then.
        let disputed = match Grid::of(&points, &self.clip(), &mut Vec::new()) {
            Ok(grid) => traffic::disputed(&points, &grid).await.unwrap_or_default(),
            Err(_) => Vec::new(),
        };
        for place in disputed {
            self.column_mut(place).ownership.has_rival = true;
        }
        self.sources.iter_mut().for_each(|source| owners::mark_doubtful_names(source, &table));
    }
}
