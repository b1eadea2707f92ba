//! Signals that follow something in the tab, and wake their readers only when that changes.
//!
//! A memo would do the same, but Leptos runs a task for each of a memo's readers to ask whether it has changed. A
//! keystroke changes few of the page's values, and a long grid has hundreds of fields.

use leptos::prelude::*;

use crate::ui::kit::set_if_changed;
use crate::work::Tab;

/// Brings a signal up to date. It returns false once that signal has gone.
type Follower = Box<dyn Fn(&Tab) -> bool>;

#[derive(Clone, Copy)]
pub struct Followers(StoredValue<Vec<Follower>, LocalStorage>);

impl Followers {
    pub fn new() -> Self {
        Self(StoredValue::new_local(Vec::new()))
    }

    pub fn add<T: PartialEq + Send + Sync + 'static>(
        self,
        tab: &Tab,
        read: Box<dyn Fn(&Tab) -> T>,
    ) -> RwSignal<T> {
        let value = RwSignal::new(read(tab));
        self.0.write_value().push(Box::new(move |tab| {
            let is_there = !value.is_disposed();
            if is_there {
                set_if_changed(value, read(tab));
            }
            is_there
        }));
        value
    }

    pub fn update(self, tab: &Tab) {
        self.0.write_value().retain(|follow| follow(tab));
    }
}
