//! Files on their way into the scenario. The scenario changes only once they can all be used.

use std::sync::Arc;

use leptos::prelude::*;

use super::app::{App, app};
use super::sample::Sample;
use super::work::{Work, work};
use crate::import::{self, Applied, Draft, File, FileFault, Question, items};
use crate::link::page::View;
use crate::link::saved::Saved;
use crate::ui::browser::focus::{close_dialog, focus_soon, show_soon};
use crate::ui::kit::Handler;

/// The files' text, or why one of them could not be had.
pub type Picked = Result<Vec<File>, String>;

#[derive(Clone, Copy)]
pub struct Imports {
    app: App,
    work: Work,
    sample: Sample,
    pub is_open: RwSignal<bool>,
    /// The user has hidden the receipt.
    pub is_dismissed: RwSignal<bool>,
    /// Shown in the dialog.
    pub error: RwSignal<String>,
    /// Files that wait for answers, or corrections that wait to be confirmed.
    unapplied: StoredValue<Option<Unapplied>>,
    /// The traffic files behind the scenario's trace.
    used: StoredValue<Arc<Draft>>,
    /// JSON that is opened as items only if the user says so.
    pub unknown: RwSignal<Vec<File>>,
    /// What the latest files gave.
    pub read: RwSignal<Option<Applied>>,
    /// What the unapplied files would give, once nothing is left to ask.
    pub preview: RwSignal<Option<Applied>>,
    pub questions: RwSignal<Vec<ShownQuestion>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum QuestionGroup {
    /// The files left it open. It stays in this group once it is answered.
    Asked,
    /// The files answered it, and the user may correct them.
    Settled,
}

pub struct ShownQuestion {
    pub question: Question,
    pub group: QuestionGroup,
}

struct Unapplied {
    draft: Draft,
    /// The draft is a copy of files already in use, with changed answers.
    is_correction: bool,
}

pub fn provide() {
    provide_context(Imports {
        app: app(),
        work: work(),
        sample: super::sample(),
        is_open: RwSignal::new(false),
        is_dismissed: RwSignal::new(false),
        error: RwSignal::default(),
        unapplied: StoredValue::new(None),
        used: StoredValue::default(),
        unknown: RwSignal::default(),
        read: RwSignal::new(None),
        preview: RwSignal::new(None),
        questions: RwSignal::default(),
    });
}

pub fn imports() -> Imports {
    expect_context()
}

impl Imports {
    /// Whether the scenario still holds what was last read.
    pub fn is_current(self) -> bool {
        let now = self.app.scenario.read();
        let read = self.read.read();
        read.as_ref().is_some_and(|Applied { scenario: then, .. }| {
            let is_same_table = now.workload.trace.is_some() || now.table.name == then.table.name;
            is_same_table
                && now.workload.trace == then.workload.trace
                && now.table.current == then.table.current
        })
    }

    pub fn has_unapplied(self) -> bool {
        self.questions.track();
        self.unapplied.read_value().is_some()
    }

    pub fn opener(self) -> Handler<Picked> {
        Handler::from(move |picked: Picked| self.receive(picked))
    }

    pub fn paste(self, text: String) {
        // Each paste gets its own name, because a file replaces a waiting one of the same name.
        let name =
            match self.unapplied.read_value().as_ref().map_or(0, |unapplied| unapplied.draft.traffic_files())
            {
                0 => "Pasted text".to_owned(),
                waiting => format!("Pasted text {}", waiting + 1),
            };
        self.receive(Ok(vec![File { name, text }]));
    }

    fn receive(self, picked: Picked) {
        if !self.is_open.get_untracked() {
            close_dialog();
        }
        self.app.alerts.set(Vec::new());
        self.unknown.set(Vec::new());
        self.report(untrack(|| picked.and_then(|files| self.open(files))));
    }

    /// An error goes in the dialog, which is in sight wherever the page is scrolled to.
    fn report(self, result: Result<(), String>) {
        if let Err(error) = result {
            self.error.set(error);
            self.is_open.set(true);
            show_soon("dialog [role=alert]");
        }
    }

    fn open(self, files: Vec<File>) -> Result<(), String> {
        self.error.set(String::new());
        let (saved, files): (Vec<File>, Vec<File>) = files.into_iter().partition(import::is_scenario);
        let saved = match &saved[..] {
            [] => None,
            [File { name, text }] => {
                let opened =
                    Saved::read(import::without_bom(text)).and_then(|saved| Ok((saved.open()?, saved.name)));
                Some(opened.map_err(|error| format!("{name}: {error}"))?)
            }
            [_, second, ..] => {
                return Err(format!("{}: {}", second.name, FileFault::Second("scenario file")));
            }
        };
        let scenario =
            saved.as_ref().map_or_else(|| self.app.scenario.get(), |(link, _)| link.scenario.clone());
        let mut opened = import::open(files, &scenario).map_err(|error| error.to_string())?;
        if self.app.page.read().view == View::ItemSize {
            opened.items.append(&mut opened.unknown);
        }
        for File { name, text } in &opened.unknown {
            if let Some(error) =
                items::read(text, None).err().filter(|error| error.other_notation().is_none())
            {
                return Err(format!("{name}: {error}"));
            }
        }
        let restore = self.restorer();
        if !opened.items.is_empty() {
            self.open_items(opened.items)?;
        }
        if let Some((link, name)) = saved {
            self.work.open_link(link, &name);
            self.show_scenario();
            self.close();
            focus_soon(".open-file");
        }
        if let Some(draft) = opened.draft {
            self.open_draft(draft, restore);
        }
        if !opened.unknown.is_empty() {
            self.unknown.set(opened.unknown);
            self.is_open.set(true);
            focus_soon(".unknown button");
        }
        Ok(())
    }

    /// What puts the scenario, the files behind it and the items back as they are now.
    fn restorer(self) -> Handler {
        let scenario = self.app.scenario.get_untracked();
        let used = self.used.get_value();
        let read = self.read.get_untracked();
        let items = self.sample.restorer();
        Handler::from(move |()| {
            self.app.replace(scenario.clone());
            self.used.set_value(used.clone());
            self.read.set(read.clone());
            items.run(());
        })
    }

    fn open_items(self, files: Vec<File>) -> Result<(), String> {
        let restore = self.sample.restorer();
        self.sample.open(files)?;
        self.app.offer_undo("Opened the items.", restore);
        self.app.page.write().view = View::ItemSize;
        if self.unapplied.read_value().is_none() {
            self.close();
            focus_soon("#item-text");
        }
        Ok(())
    }

    pub fn open_unknown_as_items(self) {
        let files = std::mem::take(&mut *self.unknown.write());
        self.report(self.open_items(files));
    }

    fn open_draft(self, draft: Draft, restore: Handler) {
        let waiting = self.unapplied.write_value().take().filter(|unapplied| !unapplied.is_correction);
        let draft = match waiting {
            Some(waiting) => draft.with_waiting(waiting.draft),
            None => draft,
        };
        let draft =
            draft.after(self.is_current().then_some(&**self.used.read_value()), &self.app.scenario.read());
        self.questions.set(Vec::new());
        self.apply(Unapplied { draft, is_correction: false }, restore);
    }

    /// Brings the questions and the preview up to date.
    pub fn refresh(self) {
        let unapplied = self.unapplied.read_value();
        let used = self.used.read_value();
        let draft = unapplied
            .as_ref()
            .map(|unapplied| &unapplied.draft)
            .or(untrack(|| self.is_current()).then_some(&used));
        let questions = draft.map(Draft::questions).unwrap_or_default();
        let is_settled = questions.iter().all(|question| question.chosen.is_some());
        if let Some(unapplied) = &*unapplied {
            let joined = is_settled.then(|| self.preview_of(unapplied)).transpose();
            self.error.set(joined.as_ref().err().cloned().unwrap_or_default());
            self.preview.set(joined.ok().flatten());
        }
        let mut shown = self.questions.write();
        let was_asked = |new: &Question| {
            let mut asked = shown.iter().filter(|old| old.group == QuestionGroup::Asked);
            asked.any(|old| (old.question.place, old.question.topic) == (new.place, new.topic))
        };
        let grouped = |question: Question| {
            let is_asked = question.chosen.is_none() || was_asked(&question);
            ShownQuestion {
                question,
                group: if is_asked { QuestionGroup::Asked } else { QuestionGroup::Settled },
            }
        };
        *shown = questions.into_iter().map(grouped).collect();
    }

    pub fn answer(self, question: &Question, id: &str) {
        self.unapplied.update_value(|unapplied| {
            let correction =
                || Unapplied { draft: Draft::clone(&self.used.read_value()), is_correction: true };
            unapplied.get_or_insert_with(correction).draft.answer(question, id);
        });
        self.refresh();
    }

    pub fn confirm(self) {
        let unapplied = self.unapplied.write_value().take();
        unapplied.into_iter().for_each(|unapplied| self.apply(unapplied, self.restorer()));
    }

    fn preview_of(self, unapplied: &Unapplied) -> Result<Applied, String> {
        let scenario = self.app.scenario.get_untracked();
        let mut applied = unapplied.draft.apply(&scenario).map_err(|error| error.to_string())?;
        if unapplied.is_correction && !applied.is_new_table {
            applied.scenario.workload.trace_scale = scenario.workload.trace_scale;
        }
        Ok(applied)
    }

    /// Files that cannot be applied yet wait in the dialog, where their answers can be changed.
    fn apply(self, unapplied: Unapplied, restore: Handler) {
        let Ok(applied) = self.preview_of(&unapplied) else {
            self.unapplied.set_value(Some(unapplied));
            self.is_open.set(true);
            self.refresh();
            show_soon("dialog [role=alert]");
            return focus_soon(".questions select");
        };
        let done = if unapplied.is_correction {
            "The trace is corrected."
        } else {
            "The files are in the scenario."
        };
        self.used.set_value(Arc::new(unapplied.draft.into_traffic()));
        if applied.is_new_table {
            self.work.open(applied.scenario.clone(), "");
        } else {
            self.app.replace(applied.scenario.clone());
        }
        self.app.offer_undo(done, restore);
        self.read.set(Some(applied));
        self.is_dismissed.set(false);
        self.show_scenario();
        self.close();
        focus_soon(".receipt button");
    }

    /// Goes to a view that shows the scenario.
    fn show_scenario(self) {
        if self.app.page.read_untracked().view != View::Simulate {
            self.app.page.write().view = View::Calculate;
        }
    }

    /// Drops whatever has not been confirmed.
    pub fn close(self) {
        self.is_open.set(false);
        self.unapplied.set_value(None);
        self.unknown.set(Vec::new());
        self.preview.set(None);
        self.questions.set(Vec::new());
        self.error.set(String::new());
    }
}
