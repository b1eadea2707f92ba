//! The parts that every view is made of.

mod choice;
mod controls;
mod field;
mod flow;
mod plot;

pub use choice::{Check, Choice, Options, Segments, Select, mode_picker, options, tick, yes_no};
pub use controls::{Button, CopyBox, Dialog, Fold, close_dialog, figure, focus_soon, list, show_soon, table};
pub use field::{Field, Units};
pub use flow::{Handler, Text, each, effect, listener, live, numbered, text, when, with_plan};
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
