//! Ties the tab to the browser: its storage, its address and its Back button.

use std::rc::Rc;
use std::time::Duration;

use leptos::prelude::*;

use super::app::App;
use crate::calc::{Plan, Scenario, pause};
use crate::link::page::{Page, View};
use crate::ui::browser::countdown::Countdown;
use crate::ui::browser::slices::in_next_task;
use crate::ui::browser::storage::Browser;
use crate::ui::browser::{address, listen, rescue};
use crate::ui::kit::{build_whole_in_this_task, effect};
use crate::work::{Arrival, Desk, Stores, Tab, Visits, corrected_address};

/// Safari allows 100 changes of address in 30 seconds.
const PAUSE: Duration = Duration::from_millis(310);

struct Navigation {
    app: App,
    visits: Visits,
    /// What the address holds, or will once `waiting` is over.
    shown: (Desk, Page),
    waiting: Countdown,
    /// The address as it was last read or written here.
    fragment: String,
}

pub fn browser_stores() -> Stores {
    Stores { shared: Rc::new(Browser::AllTabs), own: Rc::new(Browser::ThisTab) }
}

/// What the address opened.
pub struct Opened {
    tab: Tab,
    arrival: Arrival,
    visits: Visits,
    fragment: String,
}

impl Opened {
    pub async fn from_address() -> Self {
        let stores = browser_stores();
        let (tab, arrival, correction) = loop {
            let asked_for = address::fragment();
            let fragment = corrected_address(&stores, &asked_for, address::is_reload());
            let (tab, arrival) = Tab::load(stores.clone(), &fragment).await;
            pause().await;
            // Another link may have been opened while a long trace was read.
            if address::fragment() == asked_for {
                break (tab, arrival, (fragment != asked_for).then_some(fragment));
            }
        };
        let visits = Visits::new(&tab, address::visit());
        // An address that was just opened stays as it is, bad keys and all, until the first edit.
        address::replace(visits.current, correction.as_deref());
        rescue::leave(&tab);
        Self { tab, arrival, visits, fragment: address::fragment() }
    }

    pub fn scenario(&self) -> &Scenario {
        self.tab.editor.scenario()
    }
}

pub fn begin(Opened { tab, arrival, visits, fragment }: Opened, plan: Plan) {
    let shown = (tab.desk().clone(), arrival.page.clone());
    let app = App::provide(tab, arrival, plan);
    let has_moved = address::fragment() != fragment;
    let navigation =
        StoredValue::new_local(Navigation { app, visits, shown, waiting: Countdown::default(), fragment });

    effect(move || {
        let desk = app.with_tab(|tab| tab.desk().clone());
        let page = app.page.get();
        navigation.write_value().show(desk, page, Box::new(move || navigation.write_value().write()));
    });
    // Copying a long trace out of the wasm takes half a task, and so does storing it. So the copy is made ahead.
    effect(move || {
        app.opened.track();
        in_next_task(move || app.with_tab(rescue::leave));
    });
    // Another link may have been opened while the first plan was worked out.
    if has_moved {
        navigation.write_value().follow_address();
    }
    listen("hashchange", Box::new(move |_| navigation.write_value().follow_address()));
    listen("visibilitychange", Box::new(move |_| navigation.write_value().flush()));
    let close = move |_| {
        navigation.write_value().flush();
        app.change(Tab::put_away);
    };
    listen("pagehide", Box::new(close));
}

impl Navigation {
    fn show(&mut self, desk: Desk, page: Page, write_later: Box<dyn FnOnce()>) {
        if desk.shows_the_same(&self.shown.0) && page == self.shown.1 {
            return;
        }
        let before = &self.shown.1;
        let is_new_lesson = page.lesson.is_some() && before.lesson.is_some() && page.lesson != before.lesson;
        let is_new_view = (page.view != before.view || is_new_lesson) && page.embed.is_none();
        if is_new_view {
            self.flush();
            address::push(self.visits.current);
        }
        self.shown = (desk, page);
        self.waiting.start(PAUSE, write_later);
        if is_new_view {
            self.flush();
        }
    }

    /// Puts the latest edits in storage and in the address.
    fn flush(&mut self) {
        if self.waiting.stop() {
            self.write();
        }
    }

    fn write(&mut self) {
        // A link or Back changes the address some time before the browser says so, and it must not be written over.
        let is_own_address = address::fragment() == self.fragment;
        let page = &self.shown.1;
        self.app.change(|tab| {
            rescue::leave(tab);
            tab.keep();
            if page.embed.is_none() && is_own_address {
                let fresh = tab.address(page);
                tab.correct_address(&address::fragment(), &fresh);
                address::replace(self.visits.current, Some(&fresh));
            }
        });
        self.fragment = address::fragment();
    }

    fn follow_address(&mut self) {
        build_whole_in_this_task();
        self.waiting.stop();
        let app = self.app;
        let visit = address::visit();
        let fragment = address::fragment();
        self.fragment.clone_from(&fragment);
        let Arrival { page, alerts } = app.change(|tab| self.visits.go_to(tab, &fragment, visit));
        if visit.is_some() && self.shown.1.view == View::Learn {
            app.change(|tab| tab.resume_trial(&fragment));
        }
        let desk = app.change(|tab| tab.desk().clone());
        // An old entry's address is from before the latest edits, and a link to a view alone lacks the scenario.
        let is_view_alone = desk.shows_the_same(&self.shown.0) && alerts.is_empty() && page.embed.is_none();
        let is_behind = visit.is_some() || is_view_alone;
        self.shown = (desk, page.clone());
        app.page.set(page);
        app.alerts.set(alerts);
        if is_behind {
            self.write();
        } else {
            address::replace(self.visits.current, None);
            app.change(|tab| rescue::leave(tab));
        }
    }
}
