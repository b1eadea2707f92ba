//! Buttons, text boxes, and the folds, groups and dialogs that hold them.

use leptos::attr::any_attribute::AnyAttribute;
use leptos::html;
use leptos::prelude::*;
use leptos::task::spawn_local;
use web_sys::HtmlDetailsElement;

use super::*;
use crate::ui::browser::{double_click, files};

#[component]
pub fn Button(
    #[prop(into)] label: String,
    #[prop(into)] on_click: Handler,
    /// `primary`, or `plain` to look like a link.
    #[prop(optional)]
    class: &'static str,
    /// A fuller name for screen readers, where many buttons share a label.
    #[prop(optional, into)]
    name: Option<String>,
    /// For a button that comes and goes.
    #[prop(optional, into)]
    shown: Option<Flag>,
    /// A double click counts as two, as for zooming in.
    #[prop(optional)]
    repeats: bool,
) -> impl IntoView {
    let button = move || {
        let on_click = on_click.clone();
        let clicked = listener(move |event: web_sys::MouseEvent| {
            if !repeats {
                double_click::ignore_second_half_of(&event);
            }
            on_click.run(());
        });
        any_view! { <button type="button" class=class aria-label=name.clone() on:click=clicked>{label.clone()}</button> }
    };
    match shown {
        Some(shown) => when(shown, button),
        None => button(),
    }
}

/// A labelled input for text that is not one of the scenario's settings.
#[component]
pub fn TextBox(
    #[prop(into)] label: String,
    /// Receives what is typed.
    text: RwSignal<String>,
    /// More attributes for the input.
    attributes: AnyAttribute,
    #[prop(optional)] wide: bool,
    #[prop(optional, into)] error: Option<LiveText>,
) -> impl IntoView {
    let id = new_id();
    let note_id = error.is_some().then(|| format!("{id}-note"));
    let note = error.map(|error| {
        any_view! { <p class="error" id=format!("{id}-note") aria-live="polite">{live_text(error)}</p> }
    });
    let typed = with_value(move |value| text.set(value));
    any_view! {
        <div class=if wide { "field wide" } else { "field" }>
            <label for=id.clone()>{label}</label>
            <div class="control"><input {..attributes} id=id aria-describedby=note_id on:input=typed type="text" /></div>
            {note}
        </div>
    }
}

/// Fields under a legend.
#[component]
pub fn Fieldset(
    #[prop(into)] legend: String,
    #[prop(default = "group")] class: &'static str,
    children: Children,
) -> impl IntoView {
    any_view! { <fieldset class=class><legend>{term(&legend)}</legend><div class="fields">{children()}</div></fieldset> }
}

/// A heading with the current value beside it. Its content exists only while it is open.
#[component]
pub fn Fold(
    #[prop(into)] title: String,
    #[prop(optional, into)] value: LiveText,
    #[prop(optional)] is_open: RwSignal<bool>,
    children: ChildrenFn,
) -> impl IntoView {
    any_view! {
        <details class="fold" prop:open=is_open on:toggle=follow_toggle(is_open)>
            <summary><span class="title">{title}</span>" "<span class="value">{live_text(value)}</span></summary>
            {when(is_open, move || children())}
        </details>
    }
}

/// A listener that records whether a `<details>` is open.
pub fn follow_toggle(is_open: RwSignal<bool>) -> Box<dyn FnMut(web_sys::Event)> {
    listener(move |event: web_sys::Event| {
        is_open.try_set(event_target::<HtmlDetailsElement>(&event).open());
    })
}

/// A modal dialog, open for as long as it is in the view.
#[component]
pub fn Dialog(title: &'static str, #[prop(into)] on_close: Handler, children: Children) -> impl IntoView {
    let dialog = NodeRef::<html::Dialog>::new();
    let id = new_id();
    effect(move || dialog.get().map(|dialog| dialog.show_modal().is_ok()));
    // Closing through the element returns the focus to where it was.
    let close = move |()| dialog.get_untracked().iter().for_each(|dialog| dialog.close());
    any_view! {
        <dialog node_ref=dialog aria-labelledby=id.clone() on:close=listener(move |_| on_close.run(()))>
            <div class="row">
                <h2 id=id.clone()>{title}</h2>
                <Button label="Close" on_click=close />
            </div>
            {children()}
        </dialog>
    }
}

/// Text to take away. It can always be selected, since a sandbox blocks the clipboard and downloads.
#[component]
pub fn CopyBox(
    label: &'static str,
    #[prop(into)] content: LiveText,
    #[prop(default = 3)] rows: u32,
    /// Offers a download under this file name.
    #[prop(optional)]
    file: &'static str,
    #[prop(optional)] copy_at_once: bool,
) -> impl IntoView {
    let id = new_id();
    let outcome = RwSignal::new(String::new());
    let content = memo(move || content.get());
    let copy = move |()| {
        let text = content.get_untracked();
        spawn_local(async move {
            let blocked = "Copying is blocked here. Select the text and copy it.";
            outcome.try_set(if files::copy(text).await { "Copied." } else { blocked }.to_owned());
        });
    };
    if copy_at_once {
        copy(());
    }
    effect(move || content.with(|_| outcome.set(String::new())));
    let download = file.rsplit_once('.').map(|(name, extension)| {
        any_view! { <Button label="Download" on_click=move |()| files::download(name, extension, &content.get_untracked()) /> }
    });
    any_view! {
        <div class="field wide">
            <label for=id.clone()>{label}</label>
            <textarea id=id readonly=true rows=rows.to_string() spellcheck="false" translate="no" prop:value=live_value(move || content.get())></textarea>
        </div>
        <div class="buttons">
            <Button label="Copy" name=format!("Copy: {label}") on_click=copy />
            {download}
            {status(outcome)}
        </div>
    }
}
