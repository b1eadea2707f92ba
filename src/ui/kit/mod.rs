//! The parts that every view is made of. They know nothing of the page's state.

mod any_value;
mod blocks;
mod choice;
mod controls;
mod definition;
mod element;
mod flow;
#[cfg(feature = "split")]
mod loading;
mod plot;
mod staged;
mod term;

pub use blocks::*;
pub use choice::*;
pub use controls::*;
pub use element::element_of_class;
pub use flow::*;
#[cfg(feature = "split")]
pub use loading::{loading_failures, when_loaded};
pub use plot::*;
pub use staged::*;
pub use term::*;

pub use crate::ui::browser::focus::{focus_soon, rescue_focus};

/// An id that no other element has.
pub fn new_id() -> String {
    use std::sync::atomic::{AtomicU32, Ordering};
    static NEXT: AtomicU32 = AtomicU32::new(0);
    format!("id{}", NEXT.fetch_add(1, Ordering::Relaxed))
}
