//! Moves the user's attention: the focus, the scroll position and the open dialog.

use leptos::prelude::{document, request_animation_frame};
use wasm_bindgen::JsCast;
use web_sys::{HtmlDialogElement, HtmlElement};

/// What stands in for a view that is still being loaded or built.
const UNFINISHED: &str = ".on-its-way, .being-built";

/// Acts on an element at the next frame, by when the view has been updated, or later if its view is not ready.
fn soon(selector: &str, action: fn(HtmlElement)) {
    let selector = selector.to_owned();
    request_animation_frame(move || {
        let find = |selector: &str| document().query_selector(selector).ok().flatten();
        match find(&selector) {
            Some(element) => action(element.unchecked_into()),
            None if find(UNFINISHED).is_some() => soon(&selector, action),
            None => {}
        }
    });
}

/// Moves the focus to an element that is about to appear, as when the focused button goes away.
pub fn focus_soon(selector: &str) {
    soon(selector, |element| drop(element.focus()));
}

/// Scrolls to a message that is about to appear, which may be far from where the user is looking.
pub fn show_soon(selector: &str) {
    soon(selector, |element| element.scroll_into_view_with_bool(false));
}

/// Goes to the top of a part of the page, as a link to it would.
pub fn jump_soon(selector: &str) {
    soon(selector, |element| {
        let _ = element.focus();
        element.scroll_into_view();
    });
}

/// Closes whichever dialog is open.
pub fn close_dialog() {
    if let Ok(Some(dialog)) = document().query_selector("dialog[open]") {
        dialog.unchecked_into::<HtmlDialogElement>().close();
    }
}

/// Moves the focus there only if the element that has it is about to go.
pub fn rescue_focus(selector: &str) {
    soon(selector, |element| {
        if document().active_element().is_none_or(|focused| focused.tag_name() == "BODY") {
            drop(element.focus());
        }
    });
}
