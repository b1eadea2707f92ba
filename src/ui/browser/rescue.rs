//! The user's work, left where the loader's script can still reach it if the wasm stops.

use std::cell::RefCell;
use std::sync::Arc;

use leptos::prelude::window;

use crate::calc::finish;
use crate::link;
use crate::work::Tab;

thread_local! {
    static LEFT_TRACE: RefCell<Option<Arc<str>>> = const { RefCell::new(None) };
}

pub fn leave(tab: &Tab) {
    let set = |name: &str, text: &str| drop(js_sys::Reflect::set(&window(), &name.into(), &text.into()));
    let trace = finish(link::write_trace(tab.editor.scenario()));
    // A trace can be many megabytes, so it is copied only when it changes.
    if !LEFT_TRACE.replace(Some(trace.clone())).is_some_and(|left| Arc::ptr_eq(&left, &trace)) {
        set("rescuedTrace", &trace);
    }
    set("rescuedSettings", &link::write_settings(tab.editor.scenario()));
    set("rescuedName", &tab.desk().line.name);
}
