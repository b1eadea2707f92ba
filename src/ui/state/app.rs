//! The page's state: the tab's work, and the plan that follows from its scenario.

use std::sync::Arc;
use std::time::Duration;

use leptos::prelude::*;

use super::followers::Followers;
use crate::calc::{Baseline, Plan, Planner, Scenario, pause};
use crate::link::page::Page;
use crate::link::settings::{self, Key};
use crate::link::{self, LinkProblem};
use crate::ui::browser::countdown::Countdown;
use crate::ui::browser::slices::Job;
use crate::ui::kit::{effect, focus_soon, memo};
use crate::work::{Arrival, Tab};

/// The budget for a verdict. A mark that came and went in less time would only be a flicker on each keystroke.
const INSTANT: Duration = Duration::from_millis(50);

#[derive(Clone, Copy, PartialEq)]
pub enum OpenDialog {
    Saved,
    Export,
    Share,
}

#[derive(Clone, Copy)]
pub struct App {
    tab: StoredValue<Tab, LocalStorage>,
    tab_changed: Trigger,
    followers: Followers,
    has_trace: RwSignal<bool>,
    is_trying: RwSignal<bool>,
    refused_field: RwSignal<Option<String>>,
    /// What an imported table or a cache is planned with, once its code has arrived.
    whole_planner: StoredValue<Option<Planner>>,
    planner_arrived: Trigger,
    /// Follows the tab's. Edits go through `change`.
    pub scenario: RwSignal<Scenario>,
    pub page: RwSignal<Page>,
    pub dialog: RwSignal<Option<OpenDialog>>,
    /// The units and the bills that need no search. They are ready before the plan is.
    pub baseline: RwSignal<Arc<Baseline>>,
    /// The latest plan that is finished. Results read its own copy of the scenario.
    pub plan: RwSignal<Arc<Plan>>,
    /// The scenario has changed since then.
    pub updating: RwSignal<bool>,
    /// And it did so long enough ago to be seen, so the page must say that its figures are old.
    pub is_late: RwSignal<bool>,
    /// What was wrong with the latest link or file.
    pub alerts: RwSignal<Vec<String>>,
    /// Fires when another line of work takes the place of this one.
    pub opened: Trigger,
}

pub fn app() -> App {
    expect_context()
}

impl App {
    /// `plan` is of the tab's scenario.
    pub fn provide(tab: Tab, Arrival { page, alerts }: Arrival, plan: Plan) -> Self {
        let scenario = tab.editor.scenario().clone();
        let followers = Followers::new();
        let app = Self {
            followers,
            has_trace: followers.add(&tab, Box::new(|tab| tab.editor.scenario().workload.trace.is_some())),
            is_trying: followers.add(&tab, Box::new(|tab| tab.desk().line.is_trial())),
            refused_field: followers.add(&tab, Box::new(|tab| tab.editor.refused_field().map(str::to_owned))),
            tab: StoredValue::new_local(tab),
            tab_changed: Trigger::new(),
            whole_planner: StoredValue::new(None),
            planner_arrived: Trigger::new(),
            baseline: RwSignal::new(Arc::new(plan.baseline())),
            plan: RwSignal::new(Arc::new(plan)),
            scenario: RwSignal::new(scenario),
            page: RwSignal::new(page),
            dialog: RwSignal::new(None),
            updating: RwSignal::new(false),
            is_late: RwSignal::new(false),
            alerts: RwSignal::new(alerts),
            opened: Trigger::new(),
        };
        let job = Job::new();
        effect(move || {
            let scenario = app.scenario.get();
            let is_stale = app.plan.read_untracked().scenario != scenario;
            app.updating.set(is_stale);
            job.cancel();
            if is_stale {
                let Some(planner) = Planner::light_for(&scenario).or(app.whole_planner.get_value()) else {
                    return app.planner_arrived.track();
                };
                let earlier = app.plan.read_untracked().tuning.clone();
                let show_first = move |baseline: &Baseline| {
                    app.baseline.set(Arc::new(baseline.clone()));
                    job.rest();
                };
                let is_new_trace =
                    app.plan.read_untracked().scenario.workload.trace != scenario.workload.trace;
                job.start(async move {
                    // Another trace brings another form, and building that takes much of this task.
                    if is_new_trace {
                        job.rest();
                        pause().await;
                    }
                    app.plan.set(Arc::new(Plan::after(planner, &earlier, scenario, &show_first).await));
                    app.updating.set(false);
                });
            } else if app.baseline.read_untracked().scenario != scenario {
                // The edit was taken back before its search had ended.
                app.baseline.set(Arc::new(app.plan.read_untracked().baseline()));
            }
        });
        let updating = memo(move || app.updating.get());
        let lateness = Countdown::default();
        effect(move || {
            if updating.get() {
                lateness.start(INSTANT, Box::new(move || app.is_late.set(true)));
            } else {
                lateness.stop();
                app.is_late.set(false);
            }
        });
        provide_context(app);
        app
    }

    pub fn plan_with(self, planner: Planner) {
        self.whole_planner.set_value(Some(planner));
        self.planner_arrived.notify();
    }

    /// A setting as links write it, or nothing if its part has been removed.
    pub fn get(self, key: Key) -> String {
        settings::get(&self.scenario.read(), key).unwrap_or_default()
    }

    pub fn with_tab<T>(self, read: impl FnOnce(&Tab) -> T) -> T {
        self.tab_changed.track();
        read(&self.tab.read_value())
    }

    /// Follows something in the tab, and wakes its readers only when that changes.
    /// `read` runs in the middle of `change`, so it must use only what it is given.
    pub fn follow_tab<T: PartialEq + Send + Sync + 'static>(
        self,
        read: impl Fn(&Tab) -> T + 'static,
    ) -> RwSignal<T> {
        self.followers.add(&self.tab.read_value(), Box::new(read))
    }

    /// The same for something in the scenario.
    pub fn follow<T: PartialEq + Send + Sync + 'static>(
        self,
        read: impl Fn(&Scenario) -> T + 'static,
    ) -> RwSignal<T> {
        self.follow_tab(move |tab| read(tab.editor.scenario()))
    }

    /// Every change to the tab comes through here, so that the page follows it.
    pub fn change<T>(self, change: impl FnOnce(&mut Tab) -> T) -> T {
        let line = self.tab.read_value().desk().line.number;
        let result = change(&mut self.tab.write_value());
        self.show_tab(line);
        result
    }

    fn show_tab(self, earlier_line: u32) {
        // They go first, so that a view which they remove is gone before it reads the new scenario.
        self.followers.update(&self.tab.read_value());
        let desk = self.tab.read_value().desk().clone();
        if desk.scenario != *self.scenario.read_untracked() {
            self.scenario.set(desk.scenario);
        }
        if desk.line.number != earlier_line {
            self.page.write().timeline = None;
            self.alerts.set(Vec::new());
            self.opened.notify();
        }
        self.tab_changed.notify();
    }

    /// For a list, which has no place of its own for an error.
    pub fn choose(self, key: Key, label: &str, name: &str) {
        if let Err(error) = self.change(|tab| tab.editor.choose(key, label, name)) {
            self.alerts.write().push(LinkProblem::Setting(format!("{key}={name}"), error).to_string());
        }
    }

    /// `done` says what the edit does, for when it is undone.
    pub fn edit(self, done: &str, mut change: impl FnMut(&mut Scenario)) {
        self.change(|tab| tab.editor.edit(done, &mut change));
    }

    /// For a change that would be hard to take back by hand. The page reports it beside an Undo button.
    pub fn overhaul(self, done: &str, mut change: impl FnMut(&mut Scenario)) {
        self.change(|tab| tab.editor.overhaul(done, &mut change));
    }

    /// For a button that the change removes, so that the keyboard's focus is not lost.
    pub fn overhaul_and_focus_undo(self, done: &str, change: impl FnMut(&mut Scenario)) {
        self.overhaul(done, change);
        focus_soon(".toast .undo");
    }

    /// The label of a field whose text is not in the figures, if there is one.
    pub fn refused_field(self) -> Option<String> {
        self.refused_field.get()
    }

    /// A link to the scenario and any short item, as `page` would show them.
    pub fn fragment_for(self, page: &Page) -> String {
        self.with_tab(|tab| link::join(&link::for_address(&tab.written()), &tab.linked_page(page)))
    }

    pub fn has_trace(self) -> bool {
        self.has_trace.get()
    }

    pub fn is_locked(self, key: Key) -> bool {
        self.page.read_untracked().is_locked(key)
    }

    /// Whether parts may be added, removed or replaced, which could change any input that a link has locked.
    pub fn is_unlocked(self) -> bool {
        self.page.read_untracked().lock.is_empty()
    }

    /// Whether the calculator shows a practice question's numbers.
    pub fn is_trying(self) -> bool {
        self.is_trying.get()
    }

    pub fn is_embedded(self) -> bool {
        self.page.read_untracked().embed.is_some()
    }

    pub fn alert_once(self, problem: String) {
        if !self.alerts.read_untracked().contains(&problem) {
            self.alerts.write().push(problem);
        }
    }
}
