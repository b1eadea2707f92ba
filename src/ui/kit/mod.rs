//! The parts that every view is made of. They know nothing of the page's state.

mod any_value;
mod choice;
mod controls;
mod flow;
mod plot;

pub use choice::{Listed, Picker, Segments, Select, Tick, toggle};
pub use controls::{Button, CopyBox, Dialog, Fold, close_dialog, focus_soon, list, prose, show_soon, table};
pub use flow::{Handler, LiveText, each, effect, keyed, listener, live, live_text, numbered, when};
pub use plot::{Gesture, Plot};

use leptos::prelude::*;

/// An id that no other element has.
pub fn new_id() -> String {
    use std::sync::atomic::{AtomicU32, Ordering};
    static NEXT: AtomicU32 = AtomicU32::new(0);
    format!("id{}", NEXT.fetch_add(1, Ordering::Relaxed))
}

/// Quiet text under something.
pub fn hint(words: &str) -> AnyView {
    view! { <p class="hint">{words.to_owned()}</p> }.into_any()
}
