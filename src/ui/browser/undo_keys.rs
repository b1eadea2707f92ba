//! The keyboard's shortcuts for Undo and Redo.

use leptos::prelude::event_target;
use wasm_bindgen::JsCast;
use web_sys::{Element, KeyboardEvent};

use super::listen;

/// Text that is neither a setting nor the items has the browser's own undo.
const OTHER_TEXT: &str = "input[type=text]:not([name]), textarea:not([readonly], #item-text)";

#[derive(Clone, Copy, PartialEq)]
pub enum Shortcut {
    Undo,
    Redo,
}

/// Takes the shortcuts from the browser, until the calling component goes.
pub fn on_shortcut(act: Box<dyn Fn(Shortcut)>) {
    let pressed = move |event: web_sys::Event| {
        // A browser's autofill fires this event without a key.
        if let Some(shortcut) = event.dyn_ref::<KeyboardEvent>().and_then(shortcut)
            && !event_target::<Element>(&event).matches(OTHER_TEXT).unwrap_or(false)
        {
            event.prevent_default();
            act(shortcut);
        }
    };
    listen("keydown", Box::new(pressed));
}

fn shortcut(event: &KeyboardEvent) -> Option<Shortcut> {
    let is_command = (event.ctrl_key() || event.meta_key()) && !event.alt_key();
    let key = event.key().to_ascii_lowercase();
    // On a keyboard with another alphabet, the shortcut is where the Latin letter would be.
    let is_letter = |letter: &str, code: &str| key == letter || !key.is_ascii() && event.code() == code;
    if !is_command {
        None
    } else if is_letter("z", "KeyZ") {
        Some(if event.shift_key() { Shortcut::Redo } else { Shortcut::Undo })
    } else {
        (is_letter("y", "KeyY") && event.ctrl_key()).then_some(Shortcut::Redo)
    }
}
