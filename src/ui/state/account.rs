//! Joins an account to the page. It outlives the Account view, so its reading goes on and its list stays as it was left.

use std::ops::ControlFlow;
use std::sync::Arc;

use leptos::prelude::*;
use leptos::task::spawn_local;

use super::account_files::Source;
use super::app::{App, app};
use super::imports::{Imports, imports};
use crate::calc::account::Statement;
use crate::import::account::{Entry, TableEntry};
use crate::link;
use crate::link::page::View;
use crate::ui::browser::pace::Pace;
use crate::ui::browser::storage::Browser;
use crate::ui::kit::{effect, focus_soon};
use crate::work::{self, Census, Listing, Pacing, Reminder, TableName, summarise};

/// While a file is read, the list is drawn again this often at most.
const REDRAW_MS: f64 = 400.0;

/// The work that is under way. There is one at a time.
#[derive(Clone, Copy, PartialEq)]
pub enum Task {
    Counting,
    Analysing { done: usize, total: usize },
    Finding,
    Exporting { done: usize, total: usize },
}

#[derive(Clone, Copy)]
pub struct Account {
    app: App,
    imports: Imports,
    pub state: RwSignal<work::Account>,
    pub statement: Memo<Arc<Statement>>,
    pub listing: RwSignal<Listing>,
    pub task: RwSignal<Option<Task>>,
    pub error: RwSignal<String>,
    /// What was open before a reload.
    pub reminder: RwSignal<Option<Reminder>>,
    pub source: RwSignal<Option<Source>, LocalStorage>,
    /// Back returns to its row.
    pub last_opened: StoredValue<Option<TableName>>,
    census: StoredValue<Census>,
    /// Rises with each new task, so that an earlier one stops.
    turn: StoredValue<u32>,
}

impl Account {
    pub(super) fn start() -> Self {
        let app = app();
        let state = RwSignal::new(work::Account::default());
        let account = Self {
            app,
            imports: imports(),
            state,
            statement: Memo::new_with_compare(move |_| Arc::new(state.read().statement()), |_, _| true),
            listing: RwSignal::default(),
            task: RwSignal::new(None),
            error: RwSignal::default(),
            reminder: RwSignal::new(Reminder::kept(&Browser::ThisTab).filter(|_| !app.is_embedded())),
            source: RwSignal::new_local(None),
            last_opened: StoredValue::default(),
            census: StoredValue::default(),
            turn: StoredValue::new(0),
        };
        effect(move || {
            if let Some(source @ Source::Files(_)) = &*account.source.read()
                && !app.is_embedded()
            {
                Reminder::new(source.names(), &state.read()).keep(&Browser::ThisTab);
            }
        });
        account
    }

    /// Takes the place of any task that is under way. `work` is given a test of whether it is still wanted.
    fn begin(
        self,
        task: Task,
        work: impl AsyncFnOnce(&Pace, &dyn Fn() -> bool) -> Result<(), String> + 'static,
    ) {
        self.cancel();
        let turn = self.turn.get_value();
        self.task.set(Some(task));
        self.error.set(String::new());
        spawn_local(async move {
            let is_wanted = move || self.turn.try_get_value() == Some(turn);
            let result = work(&Pace::default(), &is_wanted).await;
            if is_wanted() {
                self.task.set(None);
                self.error.set(result.err().unwrap_or_default());
            }
        });
    }

    /// An account that is only partly analysed is closed, since its totals would leave tables out.
    pub fn cancel(self) {
        *self.turn.write_value() += 1;
        if matches!(self.task.get_untracked(), Some(Task::Analysing { .. })) {
            self.close();
        }
        self.task.set(None);
    }

    pub fn is_example(self) -> bool {
        matches!(*self.source.read(), Some(Source::Example))
    }

    pub fn close(self) {
        self.source.set(None);
        self.reminder.set(None);
        self.state.set(work::Account::default());
        self.last_opened.set_value(None);
        Reminder::forget(&Browser::ThisTab);
    }

    /// The account that is open stays, if these files are refused before their analysis starts.
    pub fn open(self, source: Source) {
        self.begin(Task::Counting, async move |pace, is_wanted| {
            let census = Census::of(&source, pace, is_wanted).await?;
            if is_wanted() {
                self.analyse(source, census, pace, is_wanted).await.inspect_err(|_| self.close())?;
            }
            Ok(())
        });
    }

    async fn analyse(
        self,
        source: Source,
        census: Census,
        pace: &Pace,
        is_wanted: &dyn Fn() -> bool,
    ) -> Result<(), String> {
        let reminder = self.reminder.get_untracked().filter(|reminder| reminder.files == source.names());
        self.close();
        self.state.set(reminder.map(|reminder| reminder.choices()).unwrap_or_default());
        self.listing.set(Listing::default());
        let total = census.total();
        self.census.set_value(census);
        self.source.set(Some(source.clone()));
        self.task.set(Some(Task::Analysing { done: 0, total }));
        let mut done = 0;
        let mut drawn = 0.0;
        let visit = async |entry: Entry| {
            done += usize::from(matches!(entry, Entry::Table(_)));
            let summary = pace.run(summarise(entry)).await;
            if !is_wanted() {
                return ControlFlow::Break(());
            }
            self.state.write_untracked().add(summary);
            if js_sys::Date::now() > drawn + REDRAW_MS {
                pace.rest().await;
                self.state.notify();
                self.task.try_update(|task| *task = task.map(|_| Task::Analysing { done, total }));
                pace.rest().await;
                drawn = js_sys::Date::now();
            }
            ControlFlow::Continue(())
        };
        source.read(pace, visit).await?;
        self.state.notify();
        Ok(())
    }

    /// Reads the source again, and gives `visit` each of these tables.
    async fn revisit(
        self,
        wanted: &[TableName],
        pace: &Pace,
        is_wanted: &dyn Fn() -> bool,
        visit: impl AsyncFnMut(TableEntry),
    ) -> Result<(), String> {
        let Some(source) = self.source.get_untracked() else { return Ok(()) };
        self.census.get_value().revisit(&source, wanted, pace, is_wanted, visit).await
    }

    /// Opens one table in Calculate.
    pub fn open_table(self, name: TableName) {
        self.last_opened.set_value(Some(name.clone()));
        self.begin(Task::Finding, async move |pace, is_wanted| {
            let mut opened = None;
            self.revisit(&[name], pace, is_wanted, async |table| opened = Some(pace.run(table.open()).await))
                .await?;
            let Some(opened) = opened else { return Ok(()) };
            let mut applied = opened.map_err(|unread| unread.why)?;
            if self.is_example() {
                applied.overview.insert(0, "This table is made up, and so are its files.".to_owned());
                // Its export must not reach a real table of the same name.
                let table = &mut applied.scenario.table;
                table.name.insert_str(0, "made-up.");
                table.opened.clone_from(&table.name);
            }
            pace.run(link::write_trace(&applied.scenario)).await;
            if is_wanted() {
                self.app.change(|tab| tab.open_row(applied));
                self.imports.is_dismissed.set(false);
                self.app.page.write().view = View::Calculate;
                focus_soon(".receipt button");
            }
            Ok(())
        });
    }

    /// Reads these tables again, for their code. `finish` runs once `each` has had them all.
    pub fn export(
        self,
        wanted: Vec<TableName>,
        mut each: impl AsyncFnMut(TableEntry) + 'static,
        finish: impl FnOnce() + 'static,
    ) {
        let total = wanted.len();
        self.begin(Task::Exporting { done: 0, total }, async move |pace, is_wanted| {
            let mut done = 0;
            let visit = async |table| {
                pace.run(each(table)).await;
                done += 1;
                if is_wanted() {
                    self.task.set(Some(Task::Exporting { done, total }));
                }
            };
            self.revisit(&wanted, pace, is_wanted, visit).await?;
            if is_wanted() {
                finish();
            }
            Ok(())
        });
    }
}
