//! Reads the files that wait, and takes the page to what they gave.

use leptos::prelude::*;

use crate::import::{Applied, Progress, Question, TemplateReader};
use crate::link::page::View;
use crate::ui::browser::focus::show_soon;
use crate::ui::cards::{Picked, Reading};
use crate::ui::kit::*;
use crate::ui::state::{App, Delivery, Holding, Imports, Source, account_inbox, app, holding, imports};
use crate::work::{Desk, Intake, Outcome, Step};

/// What the user has asked for in the dialog.
#[derive(Clone)]
pub enum Request {
    /// With the id of the choice, or the text that was typed.
    Answer(Question, String),
    Confirm,
    SizeAsItems,
}

/// The part of the wasm that reads templates, which is fetched only when a file needs it.
#[derive(Clone, Copy)]
enum Templates {
    NotWanted,
    Wanted,
    Missing,
    Here(TemplateReader),
}

const NO_READER: &str = "The part of the calculator that reads templates could not be loaded. Check your connection, and open the file again.";

/// Does one thing at a time, in slices. It lasts for as long as the dialog is open or files wait.
#[derive(Clone, Copy)]
pub struct Opener {
    app: App,
    imports: Imports,
    account_inbox: RwSignal<Option<Source>, LocalStorage>,
    pub intake: RwSignal<Intake>,
    /// Each stays here until it has been done. They go before the files that wait, which could change the questions.
    pub requests: RwSignal<Vec<Request>>,
    pub reading: Reading,
    /// The dialog came into sight only to show the progress bar.
    is_open_for_bar: StoredValue<bool>,
    /// Why files were refused while later ones waited. The dialog shows only the latest error.
    earlier_errors: StoredValue<Vec<String>>,
    templates: StoredValue<Templates>,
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
            account_inbox: account_inbox(),
            intake: RwSignal::default(),
            requests: RwSignal::default(),
            reading: Reading::new(),
            is_open_for_bar: StoredValue::new(false),
            earlier_errors: StoredValue::default(),
            templates: StoredValue::new(Templates::NotWanted),
        };
        provide_context(opener);
        effect(move || opener.start_next());
        effect(move || {
            if opener.reading.is_slow.get() && !opener.imports.is_open.get_untracked() {
                opener.is_open_for_bar.set_value(true);
                opener.imports.is_open.set(true);
            }
        });
    }

    pub fn request(self, request: Request) {
        if self.requests.read_untracked().is_empty() {
            // Any files that are being read start again afterwards.
            self.reading.cancel();
        }
        self.requests.write().push(request);
    }

    fn start_next(self) {
        let request = self.requests.read().first().cloned();
        let delivery = self.imports.waiting.read().first().cloned();
        if self.reading.is_busy.get() {
            return;
        }
        untrack(|| match (request, delivery) {
            (Some(request), _) => {
                self.reading.start(async move |progress: Progress| self.serve(request, progress).await)
            }
            (None, Some(_)) if matches!(self.templates.get_value(), Templates::Wanted) => {
                self.reading.after(
                    fetched!(templates, TemplateReader::ALL_FORMATS, TemplateReader),
                    move |reader| {
                        self.templates.set_value(reader.map_or(Templates::Missing, Templates::Here));
                        // The files still wait, so they are read again.
                        self.reading.cancel();
                    },
                );
            }
            (None, Some(Delivery::Files(files))) => {
                self.reading.after(holding(files.clone()), move |holds| self.route(files, holds));
            }
            (None, Some(Delivery::Text(text))) => {
                let files = Ok(vec![self.intake.read().pasted(text)]);
                self.reading.start(async move |progress: Progress| self.receive(files, progress).await);
            }
            (None, None) => {}
        });
    }

    /// The Account view takes any account's file, and takes several other files to be its tables'.
    fn route(self, files: Vec<web_sys::File>, holding: Holding) {
        let is_in_account = self.app.page.read_untracked().view == View::Account;
        match holding {
            Holding::NoAccount if !is_in_account || files.len() == 1 => {
                self.reading.start_on(files, async move |files, progress: Progress| {
                    self.receive(files, progress).await
                });
            }
            Holding::OneTable(table) if !is_in_account => {
                self.reading.start(async move |progress: Progress| {
                    let desk = self.desk();
                    self.take_delivery(self.intake.get().receive_table(&desk, *table, progress).await, &desk)
                        .await;
                })
            }
            _ => {
                self.imports.waiting.write().remove(0);
                self.reading.cancel();
                self.close();
                self.account_inbox.set(Some(Source::Files(files)));
                self.app.page.write().view = View::Account;
            }
        }
    }

    async fn serve(self, request: Request, progress: Progress<'_>) {
        let desk = self.desk();
        let intake = self.intake.get();
        let step = match request {
            Request::Answer(question, id) => intake.answer(&desk, &question, &id, progress).await,
            Request::Confirm => intake.confirm(&desk, progress).await,
            Request::SizeAsItems => intake.open_unknown_as_items(progress).await,
        };
        let Some(outcomes) = self.take(step, &desk).await else { return self.requests.write().clear() };
        self.requests.write().remove(0);
        if !outcomes.is_empty() {
            // What the user chose in the meantime was about files that no longer wait.
            self.requests.write().clear();
            self.follow(&outcomes);
        }
    }

    async fn receive(self, files: Picked, progress: Progress<'_>) {
        let desk = self.desk();
        let view = self.app.page.read().view;
        let (files, reader) = match self.templates.get_value() {
            Templates::Here(reader) => (files, Some(reader)),
            Templates::Missing => {
                self.templates.set_value(Templates::NotWanted);
                (Err(NO_READER.to_owned()), None)
            }
            _ => (files, None),
        };
        let step = self.intake.get().receive(&desk, files, view, reader, progress).await;
        if step.lacks_reader {
            return self.templates.set_value(Templates::Wanted);
        }
        self.take_delivery(step, &desk).await;
    }

    async fn take_delivery(self, step: Step, desk: &Desk) {
        // Files that are not taken go on waiting, so they are read again against the new scenario.
        let Some(outcomes) = self.take(step, desk).await else { return };
        self.imports.waiting.write().remove(0);
        self.app.alerts.set([&self.earlier_errors.read_value()[..], &self.intake.read().alerts].concat());
        if self.imports.waiting.read().is_empty() {
            self.earlier_errors.set_value(Vec::new());
        } else if outcomes == [Outcome::Refused] {
            self.earlier_errors.write_value().push(self.intake.read().error.clone());
        }
        self.follow(&outcomes);
    }

    fn desk(self) -> Desk {
        self.app.with_tab(|tab| tab.desk().clone())
    }

    /// `None` if an edit, Undo or a link has changed the desk since the step began. Taking it would then undo that.
    async fn take(self, step: Step, began_on: &Desk) -> Option<Vec<Outcome>> {
        let is_current = || self.desk().shows_the_same(began_on);
        self.reading.rest().await;
        if self.is_open_for_bar.get_value() && is_current() && !step.needs_the_user() {
            // Closing a modal dialog restyles the whole page, so it gets a task of its own.
            self.imports.is_open.set(false);
            self.reading.rest().await;
        }
        if !is_current() {
            return None;
        }
        let (intake, outcomes) = self.app.change(|tab| step.take(tab));
        self.intake.set(intake);
        Some(outcomes)
    }

    /// Lists the questions about the files in use, which Undo can change while the dialog is open.
    pub fn follow_receipt(self) {
        let desk = self.desk();
        if !self.intake.read_untracked().has_unapplied() {
            self.intake.write().list_questions(&desk);
        }
    }

    fn follow(self, outcomes: &[Outcome]) {
        let is_pending = self.intake.read_untracked().is_pending();
        if is_pending {
            self.is_open_for_bar.set_value(false);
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
            Some(Outcome::OpenedScenario) => super::focus_open_file(),
            Some(Outcome::Applied) => focus_soon(".receipt button"),
            Some(Outcome::Asked) => focus_soon(".questions :is(select, input)"),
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

    /// Stops the work, and drops what waits for its turn. Files that wait for answers stay.
    pub fn cancel(self) {
        self.reading.cancel();
        self.requests.write().clear();
        self.imports.waiting.write().clear();
        if let Templates::Wanted = self.templates.get_value() {
            self.templates.set_value(Templates::NotWanted);
        }
        if self.is_open_for_bar.get_value() {
            self.close();
        }
    }

    /// Drops whatever has not been confirmed.
    pub fn close(self) {
        self.is_open_for_bar.set_value(false);
        self.imports.is_open.set(false);
        self.intake.set(Intake::default());
    }
}
