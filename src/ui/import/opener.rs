//! Reads the files that wait, and takes the page to what they gave.

use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::import::{Applied, File, Question};
use crate::link::page::View;
use crate::ui::browser::focus::show_soon;
use crate::ui::cards::texts;
use crate::ui::kit::*;
use crate::ui::state::{App, Delivery, Imports, app, imports};
use crate::work::{Intake, Outcome};

/// It lasts for as long as the dialog is open or files wait.
#[derive(Clone, Copy)]
pub struct Opener {
    app: App,
    imports: Imports,
    pub intake: RwSignal<Intake>,
    is_reading: RwSignal<bool>,
}

pub fn opener() -> Opener {
    expect_context()
}

/// What the latest files gave, if the scenario still holds it.
pub fn applied(app: App) -> Option<Applied> {
    app.with_tab(|tab| Some(tab.desk().current_receipt()?.applied.clone()))
}

impl Opener {
    pub fn provide() {
        let opener = Self {
            app: app(),
            imports: imports(),
            intake: RwSignal::default(),
            is_reading: RwSignal::new(false),
        };
        provide_context(opener);
        effect(move || {
            if !opener.is_reading.get()
                && let Some(delivery) = opener.imports.waiting.read().first().cloned()
            {
                opener.is_reading.set(true);
                spawn_local(opener.read(delivery));
            }
        });
    }

    async fn read(self, delivery: Delivery) {
        let files = match delivery {
            Delivery::Files(files) => texts(files).await,
            Delivery::Text(text) => Ok(vec![self.intake.read_untracked().pasted(text)]),
        };
        if self.is_reading.try_set(false).is_none() {
            self.imports.waiting.write().remove(0);
            self.receive(files);
        }
    }

    fn receive(self, files: Result<Vec<File>, String>) {
        let view = self.app.page.read_untracked().view;
        let outcomes = self.app.change(|tab| self.intake.write().receive(tab, files, view));
        self.app.alerts.set(self.intake.read_untracked().alerts.clone());
        self.follow(&outcomes);
    }

    pub fn open_unknown_as_items(self) {
        self.follow(&[self.app.change(|tab| self.intake.write().open_unknown_as_items(tab))]);
    }

    pub fn refresh(self) {
        untrack(|| self.app.with_tab(|tab| self.intake.write().refresh(tab.desk())));
    }

    pub fn answer(self, question: &Question, id: &str) {
        untrack(|| self.app.with_tab(|tab| self.intake.write().answer(tab.desk(), question, id)));
    }

    pub fn confirm(self) {
        self.follow(self.app.change(|tab| self.intake.write().confirm(tab)).as_slice());
    }

    fn follow(self, outcomes: &[Outcome]) {
        let is_pending = self.intake.read_untracked().is_pending();
        if is_pending {
            self.imports.is_open.set(true)
        } else {
            self.close()
        }
        for outcome in outcomes {
            match outcome {
                Outcome::OpenedItems => self.app.page.write().view = View::ItemSize,
                Outcome::OpenedScenario | Outcome::Applied => self.show_scenario(),
                // An error is in the dialog, which is in sight wherever the page is scrolled to.
                Outcome::Asked | Outcome::Refused => show_soon("dialog [role=alert]"),
                Outcome::Unknown => {}
            }
        }
        match outcomes.last() {
            Some(Outcome::OpenedItems) if !is_pending => focus_soon("#item-text"),
            Some(Outcome::OpenedScenario) => focus_soon(".open-file"),
            Some(Outcome::Applied) => focus_soon(".receipt button"),
            Some(Outcome::Asked) => focus_soon(".questions select"),
            Some(Outcome::Unknown) => focus_soon(".unknown button"),
            _ => {}
        }
    }

    /// Goes to a view that shows the scenario, and what was read.
    fn show_scenario(self) {
        self.imports.is_dismissed.set(false);
        if self.app.page.read_untracked().view != View::Simulate {
            self.app.page.write().view = View::Calculate;
        }
    }

    /// Drops whatever has not been confirmed.
    pub fn close(self) {
        self.imports.is_open.set(false);
        self.intake.set(Intake::default());
    }
}
