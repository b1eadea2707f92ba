//! Buttons, folds, dialogs, tables and the like.

use leptos::html;
use leptos::prelude::*;
use leptos::task::spawn_local;
use web_sys::{HtmlDetailsElement, HtmlElement};

use super::flow::{Handler, LiveText, effect, listener, live_text, when};
use super::new_id;
use crate::text::{FigureValue, Prose, Span, Tag};
use crate::ui::browser::files;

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
) -> impl IntoView {
    view! { <button type="button" class=class aria-label=name on:click=listener(move |_| on_click.run(()))>{label}</button> }
}

/// A heading with the current value beside it. Its content exists only while it is open.
#[component]
pub fn Fold(
    #[prop(into)] title: String,
    #[prop(optional, into)] value: LiveText,
    #[prop(optional)] open: bool,
    children: ChildrenFn,
) -> impl IntoView {
    let is_open = RwSignal::new(open);
    let toggled = listener(move |event: web_sys::Event| {
        is_open.try_set(event_target::<HtmlDetailsElement>(&event).open());
    });
    view! {
        <details class="fold" open=open on:toggle=toggled>
            <summary><span class="title">{title}</span>" "<span class="value">{live_text(value)}</span></summary>
            {when(move || is_open.get(), move || children())}
        </details>
    }
}

/// A modal dialog, open for as long as it is in the view.
#[component]
pub fn Dialog(title: &'static str, #[prop(into)] on_close: Handler, children: Children) -> impl IntoView {
    let dialog = NodeRef::<html::Dialog>::new();
    let id = new_id();
    effect(move || dialog.get().map(|dialog| dialog.show_modal().is_ok()));
    // Closing through the element returns the focus to where it was.
    let close = move |()| dialog.get_untracked().iter().for_each(|dialog| dialog.close());
    view! {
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
    let status = RwSignal::new(String::new());
    let content = Memo::new(move |_| content.get());
    let copy = move |()| {
        let text = content.get_untracked();
        spawn_local(async move {
            let blocked = "Copying is blocked here. Select the text and copy it.";
            status.try_set(if files::copy(text).await { "Copied." } else { blocked }.to_owned());
        });
    };
    if copy_at_once {
        copy(());
    }
    effect(move || content.with(|_| status.set(String::new())));
    let download = file.rsplit_once('.').map(|(name, extension)| {
        view! { <Button label="Download" on_click=move |()| files::download(name, extension, &content.get_untracked()) /> }
    });
    view! {
        <div class="field wide">
            <label for=id.clone()>{label}</label>
            <textarea id=id readonly=true rows=rows.to_string() spellcheck="false" prop:value=LiveText::from(move || content.get()).attribute()></textarea>
        </div>
        <div class="buttons">
            <Button label="Copy" name=format!("Copy: {label}") on_click=copy />
            {download}
            <span role="status">{live_text(move || status.get())}</span>
        </div>
    }
}

/// A figure carries its unrounded value, for tests and course pages.
pub fn prose(words: &Prose) -> AnyView {
    let span = |spans: &[Span]| {
        let text: String = spans.iter().map(|span| span.text.as_str()).collect();
        let Tag::Figure(figure) = spans[0].tag else { return text.into_any() };
        let value = match figure.value() {
            FigureValue::Number(number) => number.to_string(),
            FigureValue::Name(name) => name.to_owned(),
        };
        view! { <data data-figure=figure.name() value=value>{text}</data> }.into_any()
    };
    // The page does not mark defined terms, so they join the words around them.
    let is_words = |span: &Span| !matches!(span.tag, Tag::Figure(_));
    words.spans().chunk_by(|a, b| is_words(a) && is_words(b)).map(span).collect::<Vec<_>>().into_any()
}

pub fn list(class: &'static str, items: Vec<impl Into<Prose>>) -> AnyView {
    let item = |item: Prose| view! { <li>{prose(&item)}</li> }.into_any();
    let items: Vec<AnyView> = items.into_iter().map(Into::into).map(item).collect();
    (!items.is_empty()).then(|| view! { <ul class=class>{items}</ul> }.into_any()).into_any()
}

/// The first cell of each row is its heading. A table too large for its place scrolls.
pub fn table(name: &str, head: Vec<String>, rows: Vec<Vec<String>>) -> AnyView {
    let heading = |scope: &'static str, cell: String| view! { <th scope=scope>{cell}</th> }.into_any();
    let row = |cells: Vec<AnyView>| view! { <tr>{cells}</tr> }.into_any();
    let cell = |(at, cell): (usize, String)| {
        if at == 0 { heading("row", cell) } else { view! { <td>{cell}</td> }.into_any() }
    };
    let body: Vec<AnyView> =
        rows.into_iter().map(|cells| row(cells.into_iter().enumerate().map(cell).collect())).collect();
    view! {
        <div class="scroll" tabindex="0" role="group" aria-label=name.to_owned()>
            <table>
                <thead>{row(head.into_iter().map(|cell| heading("col", cell)).collect())}</thead>
                <tbody>{body}</tbody>
            </table>
        </div>
    }
    .into_any()
}

/// Moves the focus to an element that is about to appear, as when the focused button goes away.
pub fn focus_soon(selector: &str) {
    let selector = selector.to_owned();
    request_animation_frame(move || {
        if let Ok(Some(element)) = document().query_selector(&selector) {
            let _ = wasm_bindgen::JsCast::unchecked_into::<HtmlElement>(element).focus();
        }
    });
}

/// Scrolls to a message that is about to appear, which may be far from where the user is looking.
pub fn show_soon(selector: &'static str) {
    request_animation_frame(move || {
        if let Ok(Some(element)) = document().query_selector(selector) {
            element.scroll_into_view_with_bool(false);
        }
    });
}

/// Uncovers the page, or makes way for another dialog.
pub fn close_dialog() {
    if let Ok(Some(dialog)) = document().query_selector("dialog[open]") {
        wasm_bindgen::JsCast::unchecked_into::<web_sys::HtmlDialogElement>(dialog).close();
    }
}
