//! One table of an account, and opening it the way that its own files would be opened.

use std::ops::Range;
use std::sync::Arc;

use super::faults::{Why, list_name};
use super::made_up::MadeUp;
use super::numbers::Lifted;
use super::{Unread, line, series};
use crate::calc::{Current, Direction, Region, Scenario};
use crate::import::description::{self, Description};
use crate::import::error::FileFault;
use crate::import::outline::Outline;
use crate::import::scaling::{LISTS, ScalingLists};
use crate::import::{Applied, Draft, File, Progress, read};
use crate::{link, text};

#[derive(Clone, Debug)]
pub struct TableEntry {
    pub name: String,
    pub region: &'static Region,
    /// Only its own entries.
    pub(super) scaling: ScalingLists,
    pub(super) content: Content,
}

#[derive(Clone, Debug)]
pub(super) enum Content {
    /// Its line of an account file, and the run's span in seconds since 1970.
    Line {
        text: String,
        span: Range<i64>,
    },
    /// The files of its metrics, and what its other files said.
    Outputs {
        metrics: Vec<Arc<File>>,
        description: Box<Description>,
        recovery: Option<bool>,
    },
    MadeUp(MadeUp),
}

impl TableEntry {
    /// The table as a scenario of its own. This is the costly part of reading an account.
    pub async fn open(self) -> Result<Applied, Unread> {
        self.applied().await.map_err(|why| self.unread(&why))
    }

    /// The table as `import::open` would give it, to be laid over a scenario. Unlike `open`, it can ask questions.
    pub async fn draft(self, scenario: &Scenario) -> Result<Draft, Unread> {
        self.drafted(scenario).await.map_err(|why| self.unread(&why))
    }

    fn unread(&self, why: &Why) -> Unread {
        why.about(Some(&self.name), Some(&self.region.code))
    }

    async fn applied(&self) -> Result<Applied, Why> {
        let blank = link::blank();
        let mut draft = self.drafted(&blank).await?;
        // Nobody is asked for a zone's offset, so its schedules are left out and named.
        draft.scaling.zones.clear();
        let mut applied = draft.apply(&blank, Progress::UNSEEN).await.map_err(|error| match error.cause {
            FileFault::Unanswered(subject, prompt) => Why::Question(subject, prompt),
            _ => self.without_place(error.into()),
        })?;
        let trace = applied.scenario.workload.trace.as_ref().ok_or(Why::LacksMetrics)?;
        let lacks =
            |index| Direction::BOTH.into_iter().any(|direction| trace.traffic(index, direction).is_none());
        if lacks(None) {
            return Err(Why::LacksMetrics);
        }
        for gsi in applied.scenario.table.gsis().filter(|gsi| lacks(Some(&gsi.name))) {
            let caveat = format!("The metrics of GSI {} are missing, so its cost is not sure.", gsi.name);
            applied.notes.push(caveat.clone());
            applied.caveats.push(caveat);
        }
        Ok(applied)
    }

    async fn drafted(&self, scenario: &Scenario) -> Result<Draft, Why> {
        let draft = match &self.content {
            Content::Line { text, span } => self.read_line(text, span).await,
            Content::MadeUp(table) => self.read_line(&table.line().await, &MadeUp::SPAN).await,
            Content::Outputs { metrics, description, recovery } => {
                read_outputs(metrics, description, *recovery).await
            }
        };
        let mut draft = draft.map_err(|why| self.without_place(why))?;
        draft.scaling = self.scaling.clone();
        draft.caveats = unknown_settings(&draft);
        draft.interpreted(scenario, None).await?.ok_or(Why::LacksMetrics)
    }

    fn without_place(&self, why: Why) -> Why {
        match (why, &self.content) {
            (Why::File(error), Content::Line { .. }) => Why::in_line(error),
            (why, _) => why,
        }
    }

    async fn read_line(&self, text: &str, span: &Range<i64>) -> Result<Draft, Why> {
        let lifted = Lifted::of(text).await;
        let outline = Outline::of(&lifted.rest, Progress::UNSEEN).await;
        let line = line::object(&lifted.rest, &outline).ok_or(Why::BrokenTable)?;
        let mut description = description::read(&line.object("Table").ok_or(Why::BrokenTable)?)?;
        description.region = Some(self.region.code.clone());
        if description.created.is_some_and(|created| created >= span.end) {
            return Err(Why::TooNew);
        }
        let mut draft = Draft::default();
        draft.add_source(series::read(&line, &lifted, &description, span).await?).await?;
        draft.add_table(description)?;
        draft.recovery =
            description::recovery(&line).ok().flatten().filter(|_| !line::is_set(&line, "BackupsFailed"));
        Ok(draft)
    }
}

async fn read_outputs(
    metrics: &[Arc<File>],
    description: &Description,
    recovery: Option<bool>,
) -> Result<Draft, Why> {
    let mut draft = Draft::default();
    for file in metrics {
        read(file, &mut draft, Progress::UNSEEN).await.map_err(|error| error.within(&file.name))?;
        // A file may describe other tables too.
        draft.descriptions.clear();
    }
    Ok(Draft { descriptions: vec![description.clone()], recovery, ..draft })
}

fn unknown_settings(draft: &Draft) -> Vec<String> {
    let mut caveats = Vec::new();
    let unopened = LISTS.into_iter().filter(|(_, list)| !draft.scaling.opened.contains(list));
    let unopened: Vec<String> = unopened.map(|(_, list)| list_name(list).to_owned()).collect();
    if !unopened.is_empty() && draft.descriptions.iter().any(|table| table.current == Current::Provisioned) {
        caveats.push(format!(
            "The table's auto scaling is not fully known, because nothing gives its {}.",
            text::any_of(&unopened)
        ));
    }
    if draft.recovery.is_none() {
        caveats.push(
            "It is not known whether point-in-time recovery is on, so the bill may lack its cost.".to_owned(),
        );
    }
    caveats
}
