//! Files on their way into the scenario. The scenario changes only once they can all be used.
//!
//! Work that takes time is done on a clone of the intake, and gives a [`Step`].

use std::rc::Rc;
use std::sync::Arc;

use super::arrival::Opening;
use super::desk::{Desk, Line, Receipt};
use super::sample::Sample;
use super::step::{Outcome, Step};
use crate::calc::pause;
use crate::import::account::TableEntry;
use crate::import::{self, Applied, Draft, File, FileFault, Progress, Question, TemplateReader, items};
use crate::link::page::View;
use crate::link::saved::Saved;
use crate::link::{self, Link};

#[derive(Clone, Default)]
pub struct Intake {
    pub error: String,
    /// Files that wait for answers, or corrections that wait to be confirmed.
    unapplied: Option<Unapplied>,
    /// JSON that is opened as items only if the user says so.
    pub unknown: Vec<Arc<File>>,
    /// What the unapplied files would give, once nothing is left to ask.
    pub preview: Option<Applied>,
    pub questions: Vec<ShownQuestion>,
    /// What a scenario file had that was left out.
    pub alerts: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum QuestionGroup {
    /// The files left it open. It stays in this group once it is answered.
    Asked,
    /// The files answered it, and the user may correct them.
    Settled,
}

#[derive(Clone)]
pub struct ShownQuestion {
    pub question: Question,
    pub group: QuestionGroup,
}

#[derive(Clone)]
struct Unapplied {
    draft: Draft,
    /// The draft is a copy of files already in use, with changed answers.
    is_correction: bool,
}

impl Intake {
    pub fn has_unapplied(&self) -> bool {
        self.unapplied.is_some()
    }

    /// Whether the user has something to read or answer.
    pub fn is_pending(&self) -> bool {
        self.has_unapplied() || !self.unknown.is_empty() || !self.error.is_empty()
    }

    /// Each paste gets its own name, because a file replaces a waiting one of the same name.
    pub fn pasted(&self, text: String) -> File {
        let name = match self.unapplied.as_ref().map_or(0, |unapplied| unapplied.draft.traffic_files()) {
            0 => "Pasted text".to_owned(),
            waiting => format!("Pasted text {}", waiting + 1),
        };
        File { name, text }
    }

    /// `files` is an error if the browser could not read one.
    pub async fn receive(
        mut self,
        desk: &Desk,
        files: Result<Vec<File>, String>,
        view: View,
        reader: Option<TemplateReader>,
        progress: Progress<'_>,
    ) -> Step {
        self.forget_messages();
        let step = async { self.clone().open(desk, files?, view, reader, progress).await };
        step.await.unwrap_or_else(|error| self.refuse(error))
    }

    /// The one table of an account's file. It is opened as its own files would be, with any question that they leave.
    pub async fn receive_table(mut self, desk: &Desk, table: TableEntry, progress: Progress<'_>) -> Step {
        self.forget_messages();
        match table.draft(&desk.scenario).await {
            Ok(draft) => self.open_draft(desk, draft, progress).await,
            Err(unread) => self.refuse(unread.why),
        }
    }

    fn forget_messages(&mut self) {
        self.error.clear();
        self.unknown.clear();
        self.alerts.clear();
    }

    fn refuse(self, error: String) -> Step {
        Step { intake: Self { error, ..self }, notices: vec![Outcome::Refused], ..Step::default() }
    }

    async fn open(
        mut self,
        desk: &Desk,
        files: Vec<File>,
        view: View,
        reader: Option<TemplateReader>,
        progress: Progress<'_>,
    ) -> Result<Step, String> {
        let (saved, files) = import::scenarios_apart(files).await;
        let mut desk = desk.clone();
        let mut scenario_file = None;
        if let Some((link, name)) = read_scenario(saved).await? {
            self = Self { alerts: link.alerts(), ..Self::default() };
            desk = Desk { scenario: link.scenario.clone(), receipt: None, ..desk };
            scenario_file = Some(Opening { scenario: link.scenario, line: Line { name, ..Line::default() } });
        }
        // Traffic takes most of its time to parse, and items take most of theirs to measure.
        let (parsing, progress) = progress.split(if view == View::ItemSize { 0.2 } else { 0.7 });
        let mut opened = import::open_with(files, &desk.scenario, reader, parsing)
            .await
            .map_err(|error| error.to_string())?;
        if opened.lacks_reader {
            return Ok(Step { lacks_reader: true, ..Step::default() });
        }
        if view == View::ItemSize {
            opened.items.append(&mut opened.unknown);
        }
        for File { name, text } in &opened.unknown {
            let read = items::read_in_slices(text, None, progress).await;
            if let Some(error) = read.err().filter(|error| error.other_notation().is_none()) {
                return Err(format!("{name}: {error}"));
            }
        }
        let mut items = None;
        if !opened.items.is_empty() {
            items = Some(Sample::of_files(opened.items, progress).await?);
        }
        let mut step = match opened.draft {
            Some(draft) => self.open_draft(&desk, draft, progress).await,
            None => Step { intake: self, ..Step::default() },
        };
        step.notices.extend((!opened.unknown.is_empty()).then_some(Outcome::Unknown));
        step.intake.unknown = opened.unknown.into_iter().map(Arc::new).collect();
        Ok(Step { items, scenario_file, ..step })
    }

    pub async fn open_unknown_as_items(mut self, progress: Progress<'_>) -> Step {
        let files = self.unknown.drain(..).map(Arc::unwrap_or_clone).collect();
        match Sample::of_files(files, progress).await {
            Ok(sample) => Step { intake: self, items: Some(sample), ..Step::default() },
            Err(error) => self.refuse(error),
        }
    }

    async fn open_draft(mut self, desk: &Desk, draft: Draft, progress: Progress<'_>) -> Step {
        let draft = match self.unapplied.take().filter(|unapplied| !unapplied.is_correction) {
            Some(waiting) => draft.with_waiting(waiting.draft).await,
            None => draft,
        };
        let draft = draft.after(desk.current_receipt().map(|receipt| &receipt.files), &desk.scenario).await;
        self.questions.clear();
        self.unapplied = Some(Unapplied { draft, is_correction: false });
        self.confirm(desk, progress).await
    }

    /// Brings the questions up to date: those about the files that wait, or else about the ones in use.
    pub fn list_questions(&mut self, desk: &Desk) {
        let in_use = desk.current_receipt().map(|receipt| &receipt.files);
        let draft = self.unapplied.as_ref().map(|unapplied| &unapplied.draft).or(in_use);
        let questions = draft.map(Draft::questions).unwrap_or_default();
        let was_asked = |new: &Question| {
            let mut asked = self.questions.iter().filter(|old| old.group == QuestionGroup::Asked);
            asked.any(|old| (old.question.place, old.question.topic) == (new.place, new.topic))
        };
        let grouped = |question: Question| {
            let is_asked = question.chosen.is_none() || was_asked(&question);
            ShownQuestion {
                question,
                group: if is_asked { QuestionGroup::Asked } else { QuestionGroup::Settled },
            }
        };
        self.questions = questions.into_iter().map(grouped).collect();
    }

    pub async fn answer(
        mut self,
        desk: &Desk,
        question: &Question,
        id: &str,
        progress: Progress<'_>,
    ) -> Step {
        let correction =
            |receipt: &Rc<Receipt>| Unapplied { draft: receipt.files.clone(), is_correction: true };
        if let Some(mut unapplied) = self.unapplied.take().or_else(|| desk.current_receipt().map(correction))
        {
            unapplied.draft.answer(question, id).await;
            let applied = unapplied.applied_to(desk, progress).await;
            self.hold(desk, unapplied, applied);
        }
        Step { intake: self, ..Step::default() }
    }

    /// Keeps the files waiting, and shows what they would give.
    fn hold(&mut self, desk: &Desk, unapplied: Unapplied, applied: Result<Applied, String>) {
        // A question that is still open is no error.
        self.error =
            applied.as_ref().err().filter(|_| unapplied.draft.is_settled()).cloned().unwrap_or_default();
        self.preview = applied.ok();
        self.unapplied = Some(unapplied);
        self.list_questions(desk);
    }

    /// Files that cannot be applied yet go on waiting, and their answers can be changed.
    pub async fn confirm(mut self, desk: &Desk, progress: Progress<'_>) -> Step {
        let Some(unapplied) = self.unapplied.take() else { return Step { intake: self, ..Step::default() } };
        let (applying, writing) = progress.split(0.7);
        let applied = match unapplied.applied_to(desk, applying).await {
            Ok(applied) => applied,
            refused => {
                self.hold(desk, unapplied, refused);
                return Step { intake: self, notices: vec![Outcome::Asked], ..Step::default() };
            }
        };
        let done = if unapplied.is_correction {
            "The files were read again with your changes."
        } else {
            "The files are in the scenario."
        };
        let receipt = Receipt { applied, files: unapplied.draft.into_traffic() };
        writing.reach(0, 1).await;
        // Storage and the address will need this at once, when there is no time to pause.
        link::write_trace(&receipt.applied.scenario).await;
        let intake = Self { alerts: self.alerts, ..Self::default() };
        Step { intake, applied: Some((receipt, done)), ..Step::default() }
    }
}

impl Unapplied {
    async fn applied_to(
        &self,
        Desk { scenario, .. }: &Desk,
        progress: Progress<'_>,
    ) -> Result<Applied, String> {
        let mut applied = self.draft.apply(scenario, progress).await.map_err(|error| error.to_string())?;
        if self.is_correction && !applied.is_new_table {
            applied.scenario.workload.trace_scale = scenario.workload.trace_scale;
        }
        Ok(applied)
    }
}

/// What the scenario file holds, with its name, if there is such a file.
async fn read_scenario(files: Vec<File>) -> Result<Option<(Link, String)>, String> {
    match &files[..] {
        [] => Ok(None),
        [File { name, text }] => {
            let saved = Saved::read(import::without_bom(text)).map_err(|error| format!("{name}: {error}"))?;
            pause().await;
            let link = link::read_in_slices(&saved.link).await.map_err(|error| format!("{name}: {error}"))?;
            link::write_trace(&link.scenario).await;
            Ok(Some((link, saved.name)))
        }
        [_, second, ..] => Err(format!("{}: {}", second.name, FileFault::Second("scenario file"))),
    }
}
