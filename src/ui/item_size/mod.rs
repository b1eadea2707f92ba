//! The Item size view: paste or open items, and see their bytes and units.

mod results;

use leptos::prelude::*;

use super::cards::*;
use super::kit::*;
use super::state::{Picked, app, sample};
use crate::import::items::{ItemError, Notation};

#[component]
pub fn ItemSize() -> impl IntoView {
    let sample = sample();
    any_view! {
        <div class="workspace items">
            <div class="answer"><results::Answer /></div>
            <Source />
            <div class="results">{when(move || sample.read.read().is_ok(), results::details)}</div>
        </div>
    }
}

#[component]
fn Source() -> impl IntoView {
    let sample = sample();
    let app = app();
    let error = RwSignal::new(String::new());
    let opened = move |picked: Picked| {
        let restore = sample.restorer();
        match picked.and_then(|files| sample.open(files)) {
            Ok(()) => app.offer_undo("Opened the items.", restore),
            Err(message) => error.set(message),
        }
    };
    effect(move || {
        sample.read.track();
        error.set(String::new());
    });
    let other =
        move || sample.read.read().as_ref().map_or_else(ItemError::other_notation, |items| items.other);
    let switch = move |other_notation: Option<Notation>| {
        let Some(notation) = other_notation else { return ().into_any() };
        let read = move |()| {
            sample.read_as(Some(notation));
            focus_soon(if untrack(other).is_some() { "#item-note button" } else { "#item-text" });
        };
        any_view! { <Button label=format!("Read it as {}", notation.name()) class="plain" on_click=read /> }
    };
    let how = move || match &*sample.read.read() {
        Ok(_) if sample.is_example() => hint("This is an example. Paste your own over it."),
        Ok(items) => any_view! { {hint(items.read_as())}{list("warning", items.warnings())} },
        Err(ItemError::NoItems) => ().into_any(),
        Err(error) => any_view! { <p class="error">{error.to_string()}</p> },
    };
    let placeholder = move || match sample.large.get() {
        Some(names) => format!(
            "{names}: too long to show here, but all of it is read. Paste here to size something else."
        ),
        None => String::new(),
    };
    let typed = with_value(move |text| {
        // Undoing an opened file now would lose what has been typed since.
        app.undo.set(None);
        sample.set_text(text);
    });
    let is_wrong = move || sample.read.read().as_ref().is_err_and(|error| *error != ItemError::NoItems);
    any_view! {
        <section class="card form source" aria-label="Your items">
            <div class="row">
                <label for="item-text"><strong>"Items as JSON"</strong></label>
                <FileButton label="Open items" on_read=opened />
            </div>
            {alert(error.into())}
            <textarea
                id="item-text"
                spellcheck="false"
                autocapitalize="off"
                aria-describedby="item-note"
                aria-invalid=live_value(move || is_wrong().to_string())
                placeholder=live_value(placeholder)
                prop:value=live_value(move || sample.text_for_box())
                on:input=typed
            ></textarea>
            <div id="item-note">
                <div aria-live="polite">{live(how)}</div>
                {keyed(other, switch)}
            </div>
            {hint(
                "Plain JSON or DynamoDB JSON: one item, an array, JSON Lines, or the output of get-item, query or scan. \
                 It stays in your browser."
            )}
        </section>
    }
}
