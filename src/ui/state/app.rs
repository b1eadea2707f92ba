//! The page's state: one scenario, and the plan that follows from it.

use std::sync::Arc;
use std::time::Duration;

use leptos::prelude::*;

use crate::calc::{Baseline, Plan, Scenario, plan};
use crate::link::LinkProblem;
use crate::link::page::Page;
use crate::link::settings::{self, Key};
use crate::ui::browser::slices::Job;
use crate::ui::kit::{Handler, effect, focus_soon};

/// The budget for a verdict. A mark that came and went in less time would only be a flicker on each keystroke.
const INSTANT: Duration = Duration::from_millis(50);

#[derive(Clone, Copy)]
pub struct App {
    pub scenario: RwSignal<Scenario>,
    pub page: RwSignal<Page>,
    /// The units and the options that need no search. They are ready before the plan is.
    pub baseline: RwSignal<Arc<Baseline>>,
    /// The latest plan that is finished. Results read its own copy of the scenario.
    pub plan: RwSignal<Arc<Plan>>,
    /// The scenario has changed since then.
    pub updating: RwSignal<bool>,
    /// And it did so long enough ago to be seen, so the page must say that its figures are old.
    pub is_late: RwSignal<bool>,
    /// What was wrong with the latest link or file.
    pub alerts: RwSignal<Vec<String>>,
    /// The labels of fields whose text is not a value yet.
    pub invalid: RwSignal<Vec<String>>,
    /// Fires when the scenario is replaced, so that fields drop their text.
    pub replaced: Trigger,
    /// On offer until the next edit.
    pub undo: RwSignal<Option<Undo>>,
}

#[derive(Clone)]
pub struct Undo {
    /// What was done, as a sentence.
    pub done: String,
    pub restore: Handler,
}

pub fn app() -> App {
    expect_context()
}

impl App {
    pub fn provide(scenario: Scenario, page: Page) -> Self {
        let plan = plan(&scenario);
        let app = Self {
            baseline: RwSignal::new(Arc::new(plan.baseline())),
            plan: RwSignal::new(Arc::new(plan)),
            scenario: RwSignal::new(scenario),
            page: RwSignal::new(page),
            updating: RwSignal::new(false),
            is_late: RwSignal::new(false),
            alerts: RwSignal::default(),
            invalid: RwSignal::default(),
            replaced: Trigger::new(),
            undo: RwSignal::new(None),
        };
        let job = Job::new();
        effect(move || {
            let scenario = app.scenario.get();
            let is_stale = app.plan.read_untracked().scenario != scenario;
            app.updating.set(is_stale);
            job.cancel();
            if is_stale {
                let earlier = app.plan.read_untracked().tuning.clone();
                let show_first = move |baseline: &Baseline| {
                    app.baseline.set(Arc::new(baseline.clone()));
                    job.rest();
                };
                job.start(async move {
                    app.plan.set(Arc::new(Plan::after(&earlier, scenario, &show_first).await));
                    app.updating.set(false);
                });
            } else if app.baseline.read_untracked().scenario != scenario {
                // The edit was taken back before its search had ended.
                app.baseline.set(Arc::new(app.plan.read_untracked().baseline()));
            }
        });
        let updating = Memo::new(move |_| app.updating.get());
        effect(move || {
            if !updating.get() {
                app.is_late.set(false);
            } else if let Ok(timer) = set_timeout_with_handle(move || app.is_late.set(true), INSTANT) {
                on_cleanup(move || timer.clear());
            }
        });
        provide_context(app);
        app
    }

    /// A setting as links write it, or nothing if its part has been removed.
    pub fn get(self, key: Key) -> String {
        settings::get(&self.scenario.read(), key).unwrap_or_default()
    }

    pub fn set(self, key: Key, text: &str) -> Result<(), settings::SettingError> {
        let mut scenario = self.scenario.get_untracked();
        settings::set(&mut scenario, key, text)?;
        self.commit(scenario);
        Ok(())
    }

    /// For a list, which has no place of its own for an error.
    pub fn choose(self, key: Key, name: &str) {
        if let Err(error) = self.set(key, name) {
            self.alerts.write().push(LinkProblem::Setting(format!("{key}={name}"), error).to_string());
        }
    }

    pub fn edit(self, change: impl FnOnce(&mut Scenario)) {
        let mut scenario = self.scenario.get_untracked();
        change(&mut scenario);
        self.commit(scenario);
    }

    /// For a change that would be hard to take back by hand.
    pub fn edit_with_undo(self, done: &str, change: impl FnOnce(&mut Scenario)) {
        let before = self.scenario.get_untracked();
        self.edit(change);
        self.replaced.notify();
        self.offer_undo(done, move |()| self.replace(before.clone()));
    }

    /// For a button that the change removes, so that the keyboard's focus is not lost.
    pub fn edit_and_focus_undo(self, done: &str, change: impl FnOnce(&mut Scenario)) {
        self.edit_with_undo(done, change);
        focus_soon(".toast .undo");
    }

    pub fn offer_undo(self, done: &str, restore: impl Into<Handler>) {
        self.undo.set(Some(Undo { done: done.to_owned(), restore: restore.into() }));
    }

    pub fn replace(self, scenario: Scenario) {
        self.commit(scenario);
        self.replaced.notify();
    }

    fn commit(self, scenario: Scenario) {
        if self.undo.read_untracked().is_some() {
            self.undo.set(None);
        }
        self.scenario.set(scenario);
    }

    pub fn has_trace(self) -> bool {
        self.scenario.read().workload.trace.is_some()
    }

    pub fn is_locked(self, key: Key) -> bool {
        self.page.read_untracked().is_locked(key)
    }

    /// Whether parts may be added, removed or replaced, which could change any input that a link has locked.
    pub fn is_unlocked(self) -> bool {
        self.page.read_untracked().lock.is_empty()
    }

    pub fn is_embedded(self) -> bool {
        self.page.read_untracked().embed.is_some()
    }
}
