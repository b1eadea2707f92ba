//! The box that defines a term. It is a modal dialog, so it can stand above another one, and the browser
//! gives it the focus, closes it on Escape and gives the focus back.

use leptos::html;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlDialogElement, HtmlElement, MouseEvent};

use super::term::{Asked, marked};
use super::*;
use crate::text::{DefinedTerm, TermFinder, glossary};

/// Between the box and its term, and between the box and the edge of the window, in pixels.
const GAP: f64 = 8.0;

/// The page's only way to the definitions.
pub fn definition() -> AnyView {
    let Some(asked) = use_context::<Asked>() else { return ().into_any() };
    let node = NodeRef::<html::Dialog>::new();
    let close = move || node.get_untracked().iter().for_each(|dialog| dialog.close());
    let clicked = listener(move |event: MouseEvent| {
        // The content fills the box, so only the backdrop is the dialog itself. The second half of a double click is not meant.
        if event.target() == event.current_target() && event.detail() < 2 {
            close();
        }
    });
    let shown = move |term: Option<DefinedTerm>| {
        effect(move || show(&node.get()?, &asked.at.get_value()?));
        term.and_then(|term| content(term, (move |()| close()).into())).into_any()
    };
    any_view! {
        <dialog
            node_ref=node
            class="definition"
            aria-labelledby="defined-term"
            aria-describedby="definition"
            on:click=clicked
            on:close=listener(move |_| asked.term.set(None))
        >
            {keyed(move || asked.term.get(), shown)}
        </dialog>
    }
}

fn content(term: DefinedTerm, on_click: Handler) -> Option<AnyView> {
    let entry = glossary::entry(term)?;
    let source = entry.source.as_deref().map(|page| {
        any_view! { <a href=glossary::guide_url(page) target="_blank" rel="noreferrer">"More in AWS's guide"</a> }
    });
    Some(any_view! {
        <div tabindex="-1">
            <h2 id="defined-term">{entry.term.clone()}</h2>
            <p id="definition">{marked(&entry.definition, &mut TermFinder::without(term))}</p>
            <p class="ends">{source}<Button label="Close" class="plain" on_click /></p>
        </div>
    })
}

/// Puts the box under its term, or above it where there is no room. The stylesheet keeps it within the window's width.
fn show(dialog: &HtmlDialogElement, term: &Element) -> Option<()> {
    let place = term.get_bounding_client_rect();
    dialog.show_modal().ok()?;
    let height = dialog.get_bounding_client_rect().height();
    let lowest = window().inner_height().ok()?.as_f64()? - GAP - height;
    let below = place.bottom() + GAP;
    let top = if below <= lowest { below } else { (place.top() - GAP - height).min(lowest).max(GAP) };
    let style = HtmlElement::style(dialog);
    style.set_property("--top", &format!("{top}px")).ok()?;
    style.set_property("--left", &format!("{}px", place.left())).ok()?;
    dialog.first_element_child()?.unchecked_into::<HtmlElement>().focus().ok()
}
