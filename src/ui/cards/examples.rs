//! What the page is for, and the workloads that a visitor can start from.

use leptos::prelude::*;

use super::setting::focus_field;
use crate::calc::Direction;
use crate::link::settings::Key;
use crate::link::{self, examples};
use crate::ui::kit::*;
use crate::ui::state::{app, imports};
use crate::work::Tab;

#[derive(Clone, Copy, PartialEq)]
enum Start {
    Example(usize),
    Blank,
    Own,
}

/// `purpose` says what the view does. `action` leads to the form, which a phone and the keyboard reach only after the answer.
pub fn intro(purpose: &'static str, action: &'static str) -> AnyView {
    let is_unlocked = app().is_unlocked();
    let to_form = move || {
        let on_click = |()| focus_soon(".form input:not(details *)");
        any_view! { <Button label=action class="plain" on_click /><span>", or start from an example."</span> }
    };
    any_view! {
        <div class="intro">
            <p>{term(purpose)}" "{is_unlocked.then(to_form)}</p>
            {is_unlocked.then(example_chips)}
        </div>
    }
}

fn example_chips() -> AnyView {
    let app = app();
    let blank = link::blank();
    let current = app.follow(move |scenario| {
        let other = if *scenario == blank { Start::Blank } else { Start::Own };
        examples::position_of(scenario).map_or(other, Start::Example)
    });
    let open = move |start: Start| match start {
        _ if start == current.get_untracked() => {}
        Start::Example(at) => app.change(|tab| tab.open_example(examples::ALL[at].scenario())),
        Start::Blank => {
            app.change(|tab| tab.open_example(link::blank()));
            focus_field(Key::Rate(Direction::Read));
        }
        Start::Own => app.change(Tab::open_own),
    };
    let chip = |start: Start| {
        let (label, class) = match start {
            Start::Example(at) => (examples::ALL[at].title, ""),
            Start::Blank => ("Start from nothing", "own"),
            Start::Own => ("My own workload", "own"),
        };
        let pressed = live_value(move || (current.get() == start).to_string());
        any_view! { <button type="button" class=class aria-pressed=pressed on:click=listener(move |_| open(start))>{label}</button> }
    };
    let starts = (0..examples::ALL.len()).map(Start::Example).chain([Start::Blank, Start::Own]);
    let is_importing = imports().is_open;
    let own_table = || any_view! { <Button label="My own table…" class="own" on_click=move |()| is_importing.set(true) /> };
    any_view! {
        <div class="examples" role="group" aria-label="Start from an example">
            {starts.map(chip).collect::<Vec<_>>()}
            {app.page.read_untracked().has_views().then(own_table)}
        </div>
    }
}
