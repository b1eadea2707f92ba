//! A settled draft, laid over a scenario, with what was read and assumed in words.

use super::draft::Draft;
use super::error::{FileFault, ImportError, short};
use super::grid::{COARSE, Grid};
use super::label::{Unused, is_same_name};
use super::progress::Progress;
use super::resample::Points;
use super::seen::Seen;
use super::source::{Column, Source};
use super::{description, scaling, summary, traffic};
use crate::calc::limits::GSIS;
use crate::calc::{Current, Index, IndexKind, Scenario, pause};
use crate::link::trace_text;
use crate::text;

#[derive(Clone, Debug, PartialEq)]
pub struct Applied {
    pub scenario: Scenario,
    /// What was read, a sentence each: the table, the span and period, each series and the auto scaling.
    pub summary: Vec<String>,
    /// The part of that which is always in sight: all but the GSIs, capacity and throttle events.
    pub overview: Vec<String>,
    /// What was assumed, left out or changed, a sentence each.
    pub notes: Vec<String>,
    /// The notes that put the figures in doubt: a setting that is unknown, or that the model cannot follow.
    pub caveats: Vec<String>,
    /// The files are of another table, so nothing of the one before is in the scenario.
    pub is_new_table: bool,
}

#[derive(Default)]
struct Summary {
    all: Vec<String>,
    overview: Vec<String>,
}

impl Summary {
    fn add_to_both(&mut self, line: String) {
        self.overview.push(line.clone());
        self.all.push(line);
    }
}

impl Draft {
    pub(super) async fn lay_over(
        &self,
        mut scenario: Scenario,
        progress: Progress<'_>,
    ) -> Result<Applied, ImportError> {
        if let Some(open) = self.questions().into_iter().find(|question| question.chosen.is_none()) {
            return Err(FileFault::Unanswered(open.subject, open.topic.prompt()).into());
        }
        if let Some(error) = self.templates.as_ref().and_then(|templates| templates.error()) {
            return Err(error.clone());
        }
        self.check_statistics()?;
        self.check_described_once(self.table_name())?;
        let mut caveats = self.caveats.clone();
        let mut notes = caveats.clone();
        let was_one_replica = is_one_replica(&scenario);
        let others = self.tables.iter().filter(|name| !is_same_name(name, self.table_name()));
        let others: Vec<String> = others.cloned().collect();
        if !others.is_empty() {
            notes.push(format!("Nothing that the files say of {} is used.", text::any_of(&others)));
        }
        if let Some(described) = self.description() {
            if described.is_from_template() {
                if scenario.table.current.is_some() && !scenario.table.is_from_template {
                    notes.push("The template's capacity and auto scaling take the place of those that the live table had.".to_owned());
                }
                scaling::forget(&mut scenario);
                notes.append(&mut self.template_notes());
            }
            let mode_before = scenario.table.current;
            described.apply(&mut scenario, &mut notes);
            if scenario.table.current == Some(Current::OnDemand) && mode_before != Some(Current::OnDemand) {
                scaling::retire(&mut scenario, &mut notes);
            }
        }
        let blanks = self.apply_traffic(&mut scenario, &mut notes, progress).await?;
        add_indexes(&mut scenario, &mut notes)?;
        caveats.extend(self.scaling_lists().apply(self.table_name(), &mut scenario, &mut notes));
        scenario.table.extras.pitr = self.has_recovery().unwrap_or(scenario.table.extras.pitr);
        // Only once, so that a further file does not undo the user's choice.
        scenario.table.prices_one_replica |= is_one_replica(&scenario) && !was_one_replica;
        let mut seen = Seen::default();
        notes.retain(|note| seen.note(note).is_none());
        let Summary { all, overview } = self.summary(&scenario, &blanks).await;
        Ok(Applied { scenario, summary: all, overview, notes, caveats, is_new_table: false })
    }

    /// Returns how many periods of each series had no data.
    async fn apply_traffic(
        &self,
        scenario: &mut Scenario,
        notes: &mut Vec<String>,
        progress: Progress<'_>,
    ) -> Result<Vec<usize>, ImportError> {
        let is_used =
            |source: &&Source| source.columns().any(|column| self.is_of_table(source, &column.meaning));
        let sources: Vec<&Source> = self.sources.iter().filter(is_used).collect();
        if sources.is_empty() {
            return Ok(Vec::new());
        }
        notes.extend(zone_remark(&sources));
        for source in &sources {
            notes.extend_from_slice(&source.notes);
            if let Some(line) = source.tracks.iter().find_map(|track| track.clock_change) {
                notes.push(format!(
                    "{}: the clock goes back an hour at line {line}, so later rows are moved an hour on.",
                    source.name
                ));
            }
            let columns = source.columns().filter(|column| self.is_of_table(source, &column.meaning));
            notes.extend(columns.filter_map(|column| remark(column, scenario)));
        }
        let points = self.points();
        notes.extend(points.iter().find_map(period_remark));
        let (trace, blanks) =
            traffic::build(&points, &Grid::of(&points, &self.clip(), notes)?, notes, progress).await?;
        scenario.workload.trace = Some(trace.into());
        if sources.iter().any(|source| !source.is_earlier) {
            scenario.workload.trace_scale = 1.0;
        }
        Ok(blanks)
    }

    async fn summary(&self, scenario: &Scenario, blanks: &[usize]) -> Summary {
        let mut lines = Summary::default();
        if let Some(line) = description::summary(scenario) {
            lines.add_to_both(line);
        }
        if let Some(trace) = &scenario.workload.trace {
            lines.add_to_both(summary::span(trace));
            let has_own_traffic =
                trace.series.iter().any(|one| one.metric.is_traffic() && one.index.is_none());
            for (at, series) in trace.series.iter().enumerate() {
                pause().await;
                let line = summary::series(scenario, trace, series, blanks.get(at).copied().unwrap_or(0));
                let is_main = series.metric.is_traffic() && (series.index.is_none() || !has_own_traffic);
                if is_main { lines.add_to_both(line) } else { lines.all.push(line) }
            }
        }
        let mut scaling = scaling::summary(scenario);
        if scaling.is_empty() && !self.scaling_lists().is_empty() {
            scaling.push(match self.has_template_table() {
                true => "No auto scaling is defined beside the table. Any that another template, a nested stack or a module adds is not read.",
                false => "These files list no auto scaling settings for the table.",
            }.to_owned());
        }
        lines.overview.extend_from_slice(&scaling[..scaling.len().min(2)]);
        lines.all.append(&mut scaling);
        if let Some(is_on) = self.has_recovery() {
            lines.add_to_both(format!("Point-in-time recovery is {}.", if is_on { "on" } else { "off" }));
        }
        lines
    }
}

/// Metrics are of one Region, and say nothing of the reads or the capacity of a described table's other replicas.
fn is_one_replica(scenario: &Scenario) -> bool {
    scenario.table.is_global() && scenario.table.current.is_some() && scenario.workload.trace.is_some()
}

fn zone_remark(sources: &[&Source]) -> Option<String> {
    let mut unzoned = sources.iter().filter(|source| source.zone == 0 && source.lacks_zone());
    let subject = match (unzoned.next()?, unzoned.count()) {
        (first, 0) => format!("{} names no time zone, so it is", first.name),
        (first, others) => format!("{} and {others} more name no time zone, so they are", first.name),
    };
    Some(format!(
        "{subject} read as UTC. The time zone matters for schedules, and for the daily limit on lowering capacity."
    ))
}

/// CloudWatch leaves out idle periods, so an hourly job looks just like periods of an hour.
fn period_remark(points: &Points) -> Option<String> {
    let meaning = &points.column.meaning;
    let is_from_spacing = points.source.period.or(meaning.period).is_none();
    (is_from_spacing && meaning.is_aws_metric && points.metric.is_traffic() && points.period > COARSE).then(|| {
        format!(
            "The points are {} apart, so the calculator assumes that each covers that long. If you asked CloudWatch for a shorter period, choose it under “Change the time zone, period or series”, because the real peak is then higher.",
            summary::duration(points.period)
        )
    })
}

fn remark(column: &Column, scenario: &Scenario) -> Option<String> {
    let label = short(&column.label);
    let priced = &scenario.table.region.code;
    let Some(unused) = column.meaning.unused else {
        let region = column.meaning.region.as_ref().filter(|&region| region != priced)?;
        return Some(format!(
            "The metrics come from {}, but the prices are still those of {priced}.",
            short(region)
        ));
    };
    let why = match unused {
        Unused::Statistic(statistic) => &format!("its {statistic} does not measure load"),
        Unused::OtherMetric => "it does not measure capacity",
        Unused::Empty => "it has no values",
        Unused::ByChoice => return None,
    };
    Some(format!("“{label}” is left out: {why}."))
}

/// Every GSI that the trace names must be in the scenario.
fn add_indexes(scenario: &mut Scenario, notes: &mut Vec<String>) -> Result<(), ImportError> {
    let Some(trace) = scenario.workload.trace.clone() else { return Ok(()) };
    for name in trace.series.iter().filter_map(|series| series.index.as_ref()) {
        match scenario.table.indexes.iter().find(|index| &index.name == name) {
            Some(index) if index.is_global() => {}
            Some(_) => return Err(FileFault::LocalIndex(name.clone()).into()),
            None if scenario.table.gsis().count() >= GSIS => {
                return Err(trace_text::TraceError::TooManyGsis.into());
            }
            None => {
                notes.push(format!("GSI {name} is added to the scenario, since the trace names it."));
                scenario.table.indexes.push(Index::new(name, IndexKind::Global));
            }
        }
    }
    let is_measured = |name: &str| {
        trace.series.iter().any(|one| one.metric.is_traffic() && one.index.as_deref() == Some(name))
    };
    let lacking: Vec<&str> =
        scenario.table.gsis().map(|gsi| gsi.name.as_str()).filter(|name| !is_measured(name)).collect();
    if !lacking.is_empty() {
        notes.push(format!(
            "The trace has no metrics for GSI {}. Writes to such a GSI are estimated from the table's, and its reads are left out.",
            lacking.join(", ")
        ));
    }
    Ok(())
}
