//! The simple form for the first read or the first write.

use leptos::prelude::*;

use crate::calc::{Access, Direction};
use crate::link::settings::{CONSISTENCIES, Key, ScenarioKey, WRITE_TYPES};
use crate::text;
use crate::ui::cards::*;
use crate::ui::kit::*;
use crate::ui::state::app;

#[component]
pub fn Traffic(direction: Direction) -> impl IntoView {
    let app = app();
    let requests = text::requests(direction);
    let rates = move || {
        any_view! {
            <Field key=Key::Rate(direction) label=format!("Usual {requests}") units=FieldUnit::Rate />
            <Field key=Key::Peak(direction) label=format!("Peak {requests}") units=FieldUnit::Rate placeholder="none" />
        }
    };
    // A Query or Scan cannot be a transaction.
    let can_transact = move || !app.scenario.read().workload.first(direction).kind.pages();
    let group = move || {
        any_view! {
            <Fieldset legend=text::capitalised(requests)>
                {when(move || !app.has_trace(), rates)}
                <Field key=Key::Size(direction) label=direction.pick("Read item size", "Write item size") units=FieldUnit::ItemSize />
                {keyed(can_transact, move |can_transact| access(direction, can_transact))}
            </Fieldset>
        }
    };
    when(move || app.scenario.read().workload.sized_directions().contains(&direction), group)
}

fn access(direction: Direction, can_transact: bool) -> AnyView {
    let (key, label, choices) = match direction {
        Direction::Read => (ScenarioKey::Consistency, "Consistency", CONSISTENCIES),
        Direction::Write => (ScenarioKey::WriteType, "Write type", WRITE_TYPES),
    };
    let offered = choices.iter().filter(|&&(_, access)| can_transact || access != Access::TransactionalRead);
    let options = offered.map(|(name, _)| Listed::new(name, &text::capitalised(name))).collect();
    any_view! { <Choice key label options segments=true /> }
}
