//! What the page is for, and the workloads that a visitor can start from.

use leptos::prelude::*;

use super::setting::focus_field;
use crate::calc::Direction;
use crate::link::settings::Key;
use crate::link::{self, examples};
use crate::ui::kit::*;
use crate::ui::state::app;
use crate::work::Tab;

#[derive(Clone, Copy, PartialEq)]
enum Start {
    Own,
    Example(usize),
    Blank,
}

#[component]
pub fn Examples() -> impl IntoView {
    let app = app();
    let scenarios =
        StoredValue::new(examples::ALL.iter().map(examples::Example::scenario).collect::<Vec<_>>());
    let current = Memo::new(move |_| {
        scenarios.read_value().iter().position(|example| *example == *app.scenario.read())
    });
    let mut starts = vec![Start::Own];
    starts.extend((0..examples::ALL.len()).map(Start::Example));
    starts.push(Start::Blank);
    let list = |&start: &Start| match start {
        Start::Own => Listed::new("own", "Your own workload"),
        Start::Example(at) => Listed::new(&at.to_string(), examples::ALL[at].title),
        Start::Blank => Listed::new("blank", "Start from nothing"),
    };
    let open = move |start: Start| match start {
        Start::Own => app.change(Tab::open_own),
        Start::Example(at) => app.change(|tab| tab.open_example(scenarios.read_value()[at].clone())),
        Start::Blank => {
            app.change(|tab| tab.open_example(link::blank()));
            focus_field(Key::Rate(Direction::Read));
        }
    };
    let shown = move || match current.get() {
        Some(at) => Start::Example(at),
        None if *app.scenario.read() == link::blank() => Start::Blank,
        None => Start::Own,
    };
    let picker = Picker::new(&starts, list, shown, open);
    let lesson = move || {
        current.get().map_or("The answer follows as you type.", |at| examples::ALL[at].lesson).to_owned()
    };
    any_view! {
        <div class="group example">
            <Select label="Start from an example" picker />
            {hint_of(live_text(lesson))}
        </div>
    }
}
