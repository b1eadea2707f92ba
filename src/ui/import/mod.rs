//! Opening files: by the header's button, a drop or a paste.
//!
//! This file only collects them. All that reads them is behind `dialog::dialog` and `receipt::receipt`, so it can load later.

mod dialog;
mod fetch;
mod opener;
mod questions;
mod receipt;

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, DragEvent, Element, FileList};

use super::browser::listen;
use super::cards::*;
use super::kit::*;
use super::state::{Delivery, app, imports};
use crate::link::page::View;

/// The button, its dialog, and the page as a target for drops and pastes.
#[component]
pub fn OpenFile() -> impl IntoView {
    // Files would change what the link has locked.
    if !app().is_unlocked() {
        return ().into_any();
    }
    let imports = imports();
    let deliver = move |list: Option<FileList>| {
        if let Some(files) = listed_files(list) {
            imports.deliver(Delivery::Files(files));
        }
    };
    let is_over = RwSignal::new(false);
    let has_files = |event: &DragEvent| {
        event.data_transfer().is_some_and(|data| data.types().includes(&"Files".into(), 0))
    };
    let dragged = move |event: web_sys::Event| {
        let event: DragEvent = event.unchecked_into();
        if has_files(&event) {
            event.prevent_default();
            is_over.set(event.type_() == "dragover");
            if event.type_() == "drop" {
                deliver(event.data_transfer().and_then(|data| data.files()));
            }
        }
    };
    let pasted = move |event: web_sys::Event| {
        let event: ClipboardEvent = event.unchecked_into();
        let is_field =
            event_target::<Element>(&event).closest("input, textarea").is_ok_and(|field| field.is_some());
        if let Some(data) = event.clipboard_data().filter(|_| !is_field) {
            let text = data.get_data("text/plain").unwrap_or_default();
            // A stray word or address is not meant as a file.
            if text.trim().contains('\n') || text.trim_start().starts_with(['{', '[']) {
                imports.deliver(Delivery::Text(text));
            } else {
                deliver(data.files());
            }
        }
    };
    for name in ["dragover", "dragleave", "drop"] {
        listen(name, Box::new(dragged));
    }
    listen("paste", Box::new(pasted));
    any_view! {
        <Button label="Open file" class="open-file" on_click=move |()| imports.is_open.set(true) />
        {when(move || imports.is_active(), || later!(files, dialog::dialog()))}
        {when(move || is_over.get(), || any_view! { <div class="drop-target">"Drop to open"</div> })}
    }
}

/// What was read, above the answer that follows from it.
#[component]
pub fn Receipt() -> impl IntoView {
    let app = app();
    let imports = imports();
    let is_shown = move || {
        matches!(app.page.read().view, View::Calculate | View::Simulate)
            && imports.is_current()
            && !imports.is_dismissed.get()
    };
    when(is_shown, || later!(files, receipt::receipt()))
}

/// A phone may be hiding the button, and then the one that shows it keeps the focus.
fn focus_open_file() {
    focus_soon(".top .more");
    focus_soon(".open-file");
}
