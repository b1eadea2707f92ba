//! Terms that open their definitions.
//!
//! A term is plain markup, and the window listens for all of them. So a term costs no listener, and still works
//! after a translator has copied it. It is a control, so it must not stand in a summary, a label or a button.

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, KeyboardEvent};

use super::definition::definition;
use super::element::element;
use super::flow::when;
use crate::text::{DefinedTerm, TermFinder};
use crate::ui::browser::listen;

/// The words, with the glossary's terms marked. For a heading, a legend or a sentence.
pub fn term(words: &str) -> AnyView {
    marked(words, &mut TermFinder::default()).into_any()
}

/// A round “?” that defines the first term in the words, if there is one. It goes beside a label or a summary.
pub fn term_mark(words: &str) -> AnyView {
    let mark = |(words, term): (&str, Option<DefinedTerm>)| {
        Some(control("term-mark", term?, Some(format!("Explain “{words}”")), ""))
    };
    TermFinder::default().split(words).into_iter().find_map(mark).into_any()
}

pub(super) fn marked(words: &str, finder: &mut TermFinder) -> Vec<AnyView> {
    let piece = |(words, term): (&str, Option<DefinedTerm>)| match term {
        Some(term) => Some(control("term", term, None, words)),
        None => (!words.is_empty()).then(|| words.to_owned().into_any()),
    };
    finder.split(words).into_iter().filter_map(piece).collect()
}

/// A real button would not wrap with its sentence.
fn control(class: &'static str, term: DefinedTerm, name: Option<String>, words: &str) -> AnyView {
    let mut attributes = vec![
        ("class", class.into()),
        ("role", "button".into()),
        ("tabindex", "0".into()),
        ("aria-haspopup", "dialog".into()),
        ("data-term", term.0.to_string().into()),
    ];
    attributes.extend(name.map(|name| ("aria-label", name.into())));
    element("span", attributes, words.to_owned().into_any())
}

/// The definition that the user asked for, and where.
#[derive(Clone, Copy)]
pub(super) struct Asked {
    pub term: RwSignal<Option<DefinedTerm>>,
    pub at: StoredValue<Option<Element>, LocalStorage>,
}

/// Shows the definition of any term that is pressed. The page has one of these.
pub fn definitions() -> AnyView {
    let asked = Asked { term: RwSignal::new(None), at: StoredValue::new_local(None) };
    provide_context(asked);
    for name in ["click", "keydown"] {
        listen(name, Box::new(move |event| _ = open(asked, &event)));
    }
    when(move || asked.term.read().is_some(), || later!(details, definition()))
}

fn open(asked: Asked, event: &Event) -> Option<()> {
    if event.type_() == "keydown" {
        // A browser that fills in a form sends this event without a key.
        let key = event.dyn_ref::<KeyboardEvent>()?.key();
        (key == "Enter" || key == " ").then_some(())?;
    }
    let element = event.target()?.dyn_into::<Element>().ok()?.closest("[data-term]").ok()??;
    let term = DefinedTerm(element.get_attribute("data-term")?.parse().ok()?);
    event.prevent_default();
    // A term within a definition takes that definition's place.
    if element.closest(".definition").ok()?.is_none() {
        asked.at.set_value(Some(element));
    }
    asked.term.set(Some(term));
    Some(())
}
