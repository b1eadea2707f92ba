//! Things to read: sentences, messages, lists and tables.

use leptos::prelude::*;

use super::element::{element, element_of_class};
use super::flow::{Flag, LiveText, live_text, when};
use super::term::{marked, term};
use crate::calc::Percent;
use crate::text::{Figure, FigureValue, Prose, Span, Tag, TermFinder};

/// Sentences whose terms open their definitions.
pub fn prose(words: &Prose) -> AnyView {
    prose_in(words, &mut TermFinder::default())
}

/// With no terms marked, for the inside of a summary, a label or a button, and for what screen readers skip.
pub fn plain_prose(words: &Prose) -> AnyView {
    spans(words, &mut |text| Vec::from_iter((!text.is_empty()).then(|| text.to_owned().into_any())))
}

/// One part of a card, list or table in which each term is marked only once.
pub fn prose_in(words: &Prose, finder: &mut TermFinder) -> AnyView {
    spans(words, &mut |text| marked(text, finder))
}

/// Gives the nodes that show some words.
type Shown<'a> = &'a mut dyn FnMut(&str) -> Vec<AnyView>;

fn spans(words: &Prose, shown: Shown) -> AnyView {
    let mut nodes = Vec::new();
    for Span { tag, text } in words.spans() {
        match tag {
            Tag::Plain => nodes.append(&mut shown(text)),
            Tag::Figure(figure) => nodes.push(figure_in(text, figure, shown)),
        }
    }
    nodes.into_any()
}

/// A figure carries its unrounded value, for tests and course pages.
fn figure_in(text: &str, figure: &Figure, shown: Shown) -> AnyView {
    let value = match figure.value() {
        FigureValue::Number(number) => number.to_string(),
        FigureValue::Name(name) => name.to_owned(),
    };
    // A browser may translate the words around a figure's number, but not the number.
    let start = text.find(|letter: char| letter == '$' || letter.is_ascii_digit()).unwrap_or(text.len());
    let (before, rest) = text.split_at(start);
    let (number, after) = rest.split_at(rest.find(' ').unwrap_or(rest.len()));
    let mut nodes = shown(before);
    nodes.push(element("bdi", vec![("translate", "no".into())], number.to_owned().into_any()));
    nodes.append(&mut shown(after));
    element("data", vec![("data-figure", figure.name().into()), ("value", value.into())], nodes.into_any())
}

/// Quiet text under something.
pub fn hint(words: impl Into<Prose>) -> AnyView {
    hint_of(prose(&words.into()))
}

pub fn hint_in(words: impl Into<Prose>, finder: &mut TermFinder) -> AnyView {
    hint_of(prose_in(&words.into(), finder))
}

/// A hint that holds changing text.
pub fn hint_of(content: AnyView) -> AnyView {
    element_of_class("p", "hint", content)
}

pub fn hint_when(shown: impl Into<Flag>, words: &'static str) -> AnyView {
    when(shown, move || hint(words))
}

pub fn warning(words: &str) -> AnyView {
    any_view! { <p class="warning">{term(words)}</p> }
}

/// A warning that screen readers announce. It is there only while it has words.
pub fn alert(words: LiveText) -> AnyView {
    let watched = words.clone();
    let shown = move || any_view! { <p class="warning" role="alert">{live_text(words.clone())}</p> };
    when(move || !watched.get().is_empty(), shown)
}

/// Says what a button beside it has just done.
pub fn status(words: impl Into<LiveText>) -> AnyView {
    any_view! { <span role="status">{live_text(words)}</span> }
}

/// A card's conclusion, which screen readers announce when it changes.
pub fn headline(words: AnyView) -> AnyView {
    any_view! { <div aria-live="polite" aria-atomic="true"><h2 class="headline">{words}</h2></div> }
}

/// The filled part of a bar.
pub fn fill(length: Percent) -> AnyView {
    any_view! { <span style:width=format!("{}%", length.0)></span> }
}

/// An empty list shows nothing.
pub fn list(class: &'static str, items: Vec<impl Into<Prose>>) -> AnyView {
    list_in(class, items.into_iter().map(Into::into).collect(), &mut TermFinder::default())
}

pub fn list_in(class: &'static str, items: Vec<Prose>, finder: &mut TermFinder) -> AnyView {
    let item = |content: AnyView| any_view! { <li>{content}</li> };
    let items: Vec<AnyView> = items.iter().map(|words| item(prose_in(words, finder))).collect();
    (!items.is_empty()).then(|| element_of_class("ul", class, items.into_any())).into_any()
}

/// The first cell of each row is its heading. A table too large for its place scrolls.
pub fn table(name: &str, head: &[&str], rows: Vec<Vec<impl Into<Prose>>>) -> AnyView {
    table_in(name, head, rows, &mut TermFinder::default())
}

pub fn table_in(
    name: &str,
    head: &[&str],
    rows: Vec<Vec<impl Into<Prose>>>,
    finder: &mut TermFinder,
) -> AnyView {
    fn framed(name: &str, head: AnyView, body: Vec<AnyView>) -> AnyView {
        scrolling(name, any_view! { <table><thead>{head}</thead><tbody>{body}</tbody></table> })
    }
    let head = table_row(&mut head.iter().map(|&cell| cell.into()), true, finder);
    let row = |cells: Vec<_>| table_row(&mut cells.into_iter().map(Into::into), false, finder);
    framed(name, head, rows.into_iter().map(row).collect())
}

fn table_row(cells: &mut dyn Iterator<Item = Prose>, is_head: bool, finder: &mut TermFinder) -> AnyView {
    let scope = if is_head { "col" } else { "row" };
    let cell = |(at, cell): (usize, Prose)| {
        let content = prose_in(&cell, finder);
        match is_head || at == 0 {
            true => any_view! { <th scope=scope>{content}</th> },
            false => any_view! { <td>{content}</td> },
        }
    };
    let cells: Vec<AnyView> = cells.enumerate().map(cell).collect();
    any_view! { <tr>{cells}</tr> }
}

/// A named region that the keyboard can scroll.
pub fn scrolling(name: &str, content: AnyView) -> AnyView {
    any_view! { <div class="scroll" tabindex="0" role="group" aria-label=name.to_owned()>{content}</div> }
}
