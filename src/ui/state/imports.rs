//! Files that wait to be read. The code that reads them is in `ui/import`, and may load later than they arrive.

use leptos::prelude::*;

use super::app::{App, app};
use crate::ui::browser::focus::close_dialog;

/// What one drop, paste or choice of files gave.
#[derive(Clone)]
pub enum Delivery {
    Files(Vec<web_sys::File>),
    Text(String),
}

#[derive(Clone, Copy)]
pub struct Imports {
    app: App,
    /// In the order of their arrival. Each stays here until it has been read.
    pub waiting: RwSignal<Vec<Delivery>>,
    /// The Open file dialog is in sight.
    pub is_open: RwSignal<bool>,
    /// The user has hidden the receipt.
    pub is_dismissed: RwSignal<bool>,
}

pub fn provide() {
    provide_context(Imports {
        app: app(),
        waiting: RwSignal::default(),
        is_open: RwSignal::new(false),
        is_dismissed: RwSignal::new(false),
    });
}

pub fn imports() -> Imports {
    expect_context()
}

impl Imports {
    /// Whether the scenario still holds what was last read.
    pub fn is_current(self) -> bool {
        self.app.with_tab(|tab| tab.desk().current_receipt().is_some())
    }

    /// Whether there is a dialog to show, or something to read.
    pub fn is_active(self) -> bool {
        self.is_open.get() || !self.waiting.read().is_empty()
    }

    pub fn deliver(self, delivery: Delivery) {
        if !self.is_open.get_untracked() {
            close_dialog();
        }
        self.waiting.write().push(delivery);
    }
}
