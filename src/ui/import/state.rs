//! Files on their way into the scenario. It changes only once they can all be used.

use leptos::prelude::*;

use super::pick::Picked;
use crate::calc::scenario::Scenario;
use crate::formats::import::{self, Applied, Draft, File, Joined, Question};
use crate::formats::page::View;
use crate::formats::saved::Saved;
use crate::ui::app::{App, app};
use crate::ui::item_size::{Sample, sample};
use crate::ui::kit::{Handler, focus_soon};
use crate::ui::work::{Work, work};

#[derive(Clone, Copy)]
pub struct Imports {
    app: App,
    work: Work,
    sample: Sample,
    pub is_open: RwSignal<bool>,
    pub is_dismissed: RwSignal<bool>,
    /// Shown in the dialog.
    pub error: RwSignal<String>,
    /// Files that wait for answers, or corrections that wait to be confirmed.
    pending: StoredValue<Option<Pending>>,
    /// The traffic files behind the scenario's trace.
    used: StoredValue<Draft>,
    pub read: RwSignal<Option<Applied>>,
    /// What the pending files would give, once nothing is left to ask.
    pub preview: RwSignal<Option<Applied>>,
    /// Each with whether the files left it open.
    pub questions: RwSignal<Vec<(Question, bool)>>,
}

struct Pending {
    draft: Draft,
    is_correction: bool,
}

pub fn provide() {
    provide_context(Imports {
        app: app(),
        work: work(),
        sample: sample(),
        is_open: RwSignal::new(false),
        is_dismissed: RwSignal::new(false),
        error: RwSignal::default(),
        pending: StoredValue::new(None),
        used: StoredValue::default(),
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
        let (now, read) = (self.app.scenario.read(), self.read.read());
        read.as_ref().is_some_and(|Applied { scenario: then, .. }| {
            let is_same_table = now.trace.is_some() || now.table.name == then.table.name;
            is_same_table && now.trace == then.trace && now.table.current == then.table.current
        })
    }

    pub fn is_pending(self) -> bool {
        self.questions.track();
        self.pending.read_value().is_some()
    }

    pub fn opener(self) -> Handler<Picked> {
        Handler::from(move |picked: Picked| self.receive(picked))
    }

    pub fn paste(self, text: String) {
        self.receive(Ok(vec![File { name: "Pasted text".to_owned(), text }]));
    }

    fn receive(self, picked: Picked) {
        self.error.set(String::new());
        self.app.alerts.set(Vec::new());
        match untrack(|| picked.and_then(|files| self.open(files))) {
            Ok(()) => {}
            Err(error) if self.is_open.get_untracked() => self.error.set(error),
            Err(error) => self.app.alerts.set(vec![error]),
        }
    }

    fn open(self, files: Vec<File>) -> Result<(), String> {
        let opened = import::open(files, &self.app.scenario.get()).map_err(|error| error.to_string())?;
        let has_items = !opened.items.is_empty();
        if has_items {
            self.sample.open(opened.items)?;
        }
        if let Some(File { name, text }) = &opened.scenario {
            let saved = Saved::read(text.trim_start_matches('\u{feff}'));
            saved
                .and_then(|saved| self.work.open_saved(&saved))
                .map_err(|error| format!("{name}: {error}"))?;
        }
        match opened.draft {
            Some(draft) => return self.open_draft(draft),
            None if opened.scenario.is_some() => self.finish(),
            None => self.app.page.write().view = View::ItemSize,
        }
        self.close();
        focus_soon(if has_items { "#item-text" } else { ".open-file" }.to_owned());
        Ok(())
    }

    fn open_draft(self, draft: Draft) -> Result<(), String> {
        let waiting = self.pending.with_value(|pending| draft.after(&pending.as_ref()?.draft));
        let pending = Pending { draft: waiting.unwrap_or(draft), is_correction: false };
        if pending.draft.questions().iter().all(|question| question.chosen.is_some()) {
            return self.apply(&pending);
        }
        self.pending.set_value(Some(pending));
        self.questions.set(Vec::new());
        self.is_open.set(true);
        self.refresh();
        focus_soon(".questions select".to_owned());
        Ok(())
    }

    /// Brings the questions and the preview up to date.
    pub fn refresh(self) {
        let (pending, used) = (self.pending.read_value(), self.used.read_value());
        let draft =
            pending.as_ref().map(|pending| &pending.draft).or(untrack(|| self.is_current()).then_some(&used));
        let questions = draft.map(Draft::questions).unwrap_or_default();
        let is_settled = questions.iter().all(|question| question.chosen.is_some());
        let joined = pending.as_ref().filter(|_| is_settled).map(|pending| self.join(pending)).transpose();
        self.error.set(joined.as_ref().err().cloned().unwrap_or_default());
        self.preview.set(joined.ok().flatten().map(|joined| joined.applied));
        self.questions.update(|known| {
            let was_asked = |new: &Question| {
                known.iter().any(|(old, asked)| *asked && (old.place, old.topic) == (new.place, new.topic))
            };
            let mark = |question: Question| {
                let asked = question.chosen.is_none() || was_asked(&question);
                (question, asked)
            };
            *known = questions.into_iter().map(mark).collect();
        });
    }

    pub fn answer(self, question: &Question, id: &str) {
        self.pending.update_value(|pending| {
            let correction = || Pending { draft: self.used.get_value(), is_correction: true };
            pending.get_or_insert_with(correction).draft.answer(question, id);
        });
        self.refresh();
    }

    pub fn confirm(self) {
        let Some(pending) = self.pending.write_value().take() else { return };
        self.error.set(self.apply(&pending).err().unwrap_or_default());
    }

    fn join(self, pending: &Pending) -> Result<Joined<'_>, String> {
        let (scenario, used) = (self.app.scenario.get_untracked(), self.used.read_value());
        let earlier = (!pending.is_correction && untrack(|| self.is_current())).then_some(&*used);
        let mut joined = pending.draft.join(earlier, &scenario).map_err(|error| error.to_string())?;
        if pending.is_correction {
            joined.applied.scenario.trace_scale = scenario.trace_scale;
        }
        Ok(joined)
    }

    fn apply(self, pending: &Pending) -> Result<(), String> {
        let Joined { draft, applied } = self.join(pending)?;
        self.used.set_value(draft.traffic());
        let done =
            if pending.is_correction { "The trace is corrected." } else { "The files are in the scenario." };
        self.app.edit_with_undo(done, |scenario: &mut Scenario| scenario.clone_from(&applied.scenario));
        self.read.set(Some(applied));
        self.is_dismissed.set(false);
        self.finish();
        self.close();
        focus_soon(".receipt button".to_owned());
        Ok(())
    }

    /// Goes to a view that shows the scenario.
    fn finish(self) {
        if self.app.page.read_untracked().view != View::Simulate {
            self.app.page.write().view = View::Calculate;
        }
    }

    /// Drops whatever has not been confirmed.
    pub fn close(self) {
        self.is_open.set(false);
        self.pending.set_value(None);
        self.preview.set(None);
        self.questions.set(Vec::new());
        self.error.set(String::new());
    }
}
