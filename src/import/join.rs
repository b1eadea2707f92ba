//! Joins new files to what is already on the page: a worked example, earlier files, or another table.

use std::sync::Arc;

use super::apply::Applied;
use super::draft::Draft;
use super::error::ImportError;
use super::progress::Progress;
use super::source::Source;
use super::templates::Templates;
use crate::calc::{Direction, Metric, Scenario, region_named};
use crate::link::settings::{self, ScenarioKey};
use crate::link::{self, examples};
use crate::text::number::size;

/// Values kept for correction. More would take as much memory again as the trace itself.
const MOST_KEPT: usize = 1_000_000;

impl Draft {
    /// These files, with the scenario's traffic before them. `earlier` is the files behind that, if still at hand.
    pub async fn after(mut self, earlier: Option<&Self>, scenario: &Scenario) -> Self {
        if self.sources.iter().any(|source| source.is_earlier) {
            return self;
        }
        self.home_created = earlier.and_then(Self::created);
        if let Some(earlier) = earlier {
            self.complete_templates(earlier).await;
        }
        let Some(trace) = &scenario.workload.trace else { return self };
        let mut sources = match earlier {
            Some(earlier) if !earlier.sources.is_empty() => {
                self.gaps.clone_from(&earlier.gaps);
                earlier.sources.clone()
            }
            _ if self.sources.is_empty() => return self,
            _ => vec![Source::of_trace(trace).await],
        };
        sources.iter_mut().for_each(|source| source.is_earlier = true);
        for column in sources.iter().flat_map(Source::columns) {
            column.meaning.index.iter().for_each(|name| self.add_index(name));
        }
        sources.append(&mut self.sources);
        self.sources = sources;
        self.review().await;
        self
    }

    /// These files, with others that are still waiting for answers. A file that comes again replaces itself.
    pub async fn with_waiting(mut self, mut waiting: Self) -> Self {
        let templates = match (self.take_templates(), waiting.take_templates()) {
            (Some(new), Some(old)) => Some(new.after(old).await),
            // A template that cannot be used must not hold up other files.
            (new, old) => new.or(old.filter(|old| old.error().is_none())),
        };
        for new in &self.sources {
            waiting.sources.retain(|old| old.is_earlier || !new.is_version_of(old));
        }
        waiting.sources.append(&mut self.sources);
        waiting.scaling.append(self.scaling);
        self.indexes.iter().for_each(|name| waiting.add_index(name));
        for new in &self.descriptions {
            waiting
                .descriptions
                .retain(|old| old.name != new.name || old.priced_region() != new.priced_region());
        }
        waiting.descriptions.append(&mut self.descriptions);
        waiting.recovery = self.recovery.or(waiting.recovery);
        waiting.caveats.append(&mut self.caveats);
        if let Some(templates) = templates {
            waiting.add_templates(templates);
        }
        waiting.choose_table();
        waiting.review().await;
        waiting
    }

    /// The scenario with the files in it. Files of another table start another one.
    /// The one given is not changed, so this serves as a preview too.
    pub async fn apply(&self, scenario: &Scenario, progress: Progress<'_>) -> Result<Applied, ImportError> {
        let mut notes = Vec::new();
        let is_new_table = self.is_of_another_table();
        let start = if is_new_table && self.has_template_table() && scenario.workload.trace.is_none() {
            renamed(without_example(scenario, &mut notes), &self.home, &mut notes)
        } else if is_new_table {
            let name = Some(self.table_name()).filter(|name| !name.is_empty()).unwrap_or("another table");
            let home = &self.home;
            let contrast = if name == home { " in another Region" } else { &format!(", not {home}") };
            notes.push(format!("These files are about {name}{contrast}, so they start another scenario."));
            self.another_scenario(scenario)
        } else {
            without_example(scenario, &mut notes)
        };
        let mut applied = self.lay_over(start, progress).await?;
        let table = &mut applied.scenario.table;
        // Metrics may spell the name in lower case, so they do not replace a description's.
        if table.opened.is_empty() || self.description().is_some() {
            table.opened = self.table_name().to_owned();
        }
        if table.name.is_empty() {
            table.name.clone_from(&table.opened);
        }
        let points = self.points();
        let has_added = |is_earlier: bool| points.iter().any(|points| points.source.is_earlier == is_earlier);
        if !is_new_table && has_added(true) && has_added(false) {
            notes.push(
                "The new traffic is joined to what was there. To replace it, remove the trace first."
                    .to_owned(),
            );
        }
        notes.extend(missing(&applied.scenario));
        notes.append(&mut applied.notes);
        Ok(Applied { notes, is_new_table, ..applied })
    }

    /// It keeps what belongs to the user and the account, and nothing of the table.
    fn another_scenario(&self, before: &Scenario) -> Scenario {
        let region = self.new_columns().find_map(|column| region_named(column.meaning.region.as_ref()?));
        let mut scenario = Scenario::new(region.unwrap_or(before.table.region));
        scenario.assumptions = before.assumptions;
        scenario.account.free_tier = before.account.free_tier;
        scenario
    }

    /// What stays open to correction once it is applied. A template's table is applied again only if an
    /// answer about it changes. The rest is in the scenario, where the user may edit it.
    pub fn into_traffic(mut self) -> Self {
        let home_created = self.created();
        if self.is_of_another_table() {
            self.sources.retain(|source| !source.is_earlier);
        }
        if self.value_count() > MOST_KEPT {
            return Self { home_created, ..Self::default() };
        }
        let applied = |templates: Arc<Templates>| Arc::new(Arc::unwrap_or_clone(templates).applied());
        let templates = self.templates.take().map(applied);
        let is_kept = |name: &&String| {
            Some(*name) == self.table.as_ref()
                || self.columns().any(|column| column.meaning.table.as_ref() == Some(name))
        };
        Self {
            home: self.table_name().to_owned(),
            tables: self.tables.iter().filter(is_kept).cloned().collect(),
            home_created,
            descriptions: Vec::new(),
            scaling: Default::default(),
            templates,
            recovery: None,
            caveats: Vec::new(),
            ..self
        }
    }
}

/// A design review tries one table or template after another on the same typed traffic and sizes.
fn renamed(mut scenario: Scenario, before: &str, notes: &mut Vec<String>) -> Scenario {
    notes.push(format!("The template's table takes the place of {before}, and has its traffic and sizes."));
    scenario.table.name.clear();
    scenario.table.opened.clear();
    scenario.table.described_in = None;
    scenario
}

/// An example's figures are made up, so they must not pass for the user's table. What the user changed stays.
fn without_example(scenario: &Scenario, notes: &mut Vec<String>) -> Scenario {
    let rates = |scenario: &Scenario| -> Vec<_> {
        scenario.workload.operations.iter().map(|operation| (operation.rate, operation.peak)).collect()
    };
    let mut own = scenario.clone();
    for example in examples::ALL.iter().map(examples::Example::scenario) {
        if rates(&example) == rates(scenario) {
            let made_up = link::write_settings(&example);
            let written = link::write_settings(scenario);
            let is_own = |pair: &&str| !made_up.split('&').any(|other| other == *pair);
            let kept = written.split('&').filter(is_own).collect::<Vec<_>>().join("&");
            own = link::read_any_length(&kept).map_or(own, |link| link.scenario);
            own.workload.trace.clone_from(&scenario.workload.trace);
            notes.push("The example's rates, sizes and other made-up values are cleared.".to_owned());
        } else if example.workload.clues == scenario.workload.clues && !example.workload.clues.is_empty() {
            // Its rates were edited, but the exam's words show where the scenario came from.
            own.workload.clues.clear();
            for direction in Direction::BOTH {
                if own.workload.first(direction).size == example.workload.first(direction).size {
                    own.workload.first_mut(direction).size = link::blank().workload.first(direction).size;
                }
            }
        }
    }
    own
}

/// What the files leave for the user to supply.
fn missing(scenario: &Scenario) -> Vec<String> {
    let Some(trace) = &scenario.workload.trace else {
        let words = "These files have no traffic in them. The rates are those that you type in the form, unless you open the table's metrics.";
        return vec![words.to_owned()];
    };
    let counts_requests = |&direction: &Direction| {
        trace.series.iter().any(|series| (series.direction, series.metric) == (direction, Metric::Requests))
    };
    let priced = |direction: Direction| {
        let one = direction.pick("read", "write");
        let kind = direction.pick(ScenarioKey::Consistency, ScenarioKey::WriteType);
        format!(
            "The trace counts requests, so each {one} is priced as in the form: {}, {}.",
            size(scenario.workload.first(direction).size),
            settings::get(scenario, kind.into()).unwrap_or_default(),
        )
    };
    Direction::BOTH.into_iter().filter(counts_requests).map(priced).collect()
}
