//! A number is selected when the user enters its field, so that typing replaces it. A second tap places the caret.

use std::cell::Cell;

use leptos::prelude::document;
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlInputElement};

use super::listen;

thread_local! {
    /// The focus came with the press that is under way.
    static IS_ENTERING: Cell<bool> = const { Cell::new(false) };
    /// The whole window lost the focus, perhaps in the middle of a number.
    static IS_AWAY: Cell<bool> = const { Cell::new(false) };
}

pub fn select_numbers_on_entry() {
    for name in ["pointerdown", "focusin", "click", "focusout"] {
        listen(name, Box::new(move |event| _ = follow(name, &event)));
    }
}

fn follow(name: &str, event: &Event) -> Option<()> {
    let input = event.target()?.dyn_into::<HtmlInputElement>().ok()?;
    input.get_attribute("inputmode").filter(|mode| mode == "decimal")?;
    match name {
        "focusout" => IS_AWAY.set(document().active_element().as_ref() == Some(input.as_ref())),
        "focusin" if !IS_AWAY.take() => {
            IS_ENTERING.set(true);
            input.select();
        }
        // Some browsers place the caret after the focus has come. A drag selects what it likes.
        "click" if IS_ENTERING.take() && input.selection_start() == input.selection_end() => input.select(),
        _ => IS_ENTERING.set(false),
    }
    Some(())
}
