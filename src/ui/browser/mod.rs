//! The browser's services. Each can be denied, as in a sandboxed frame, and none of them panics then.

pub mod address;
pub mod countdown;
pub mod double_click;
pub mod files;
pub mod focus;
pub mod frame;
pub mod pace;
pub mod rescue;
pub mod scorm;
pub mod size;
pub mod slices;
pub mod storage;
pub mod style;
pub mod undo_keys;

use leptos::prelude::{on_cleanup, window_event_listener_untyped};

/// Listens to one of the window's events, until the calling component goes.
pub fn listen(event: &str, handle: Box<dyn Fn(web_sys::Event)>) {
    let listening = window_event_listener_untyped(event, handle);
    on_cleanup(move || listening.remove());
}
