//! The simple form for the first read or the first write.

use leptos::prelude::*;

use crate::calc::{Access, Direction};
use crate::link::settings::{CONSISTENCIES, Key, ScenarioKey};
use crate::text::{self, named};
use crate::ui::cards::*;
use crate::ui::kit::*;
use crate::ui::state::app;

#[component]
pub fn Traffic(direction: Direction) -> impl IntoView {
    let app = app();
    let requests = text::requests(direction);
    let rates = move || any_view! { <Field key=Key::Rate(direction) /><Field key=Key::Peak(direction) /> };
    // A Query or Scan cannot be a transaction.
    let can_transact = app.follow(move |scenario| !scenario.workload.first(direction).kind.pages());
    let group = move || {
        any_view! {
            <Fieldset legend=text::capitalised(requests)>
                {when(move || !app.has_trace(), rates)}
                <Field key=Key::Size(direction) />
                {peak_note(Key::Rate(direction))}
                {keyed(move || can_transact.get(), move |can_transact| access(direction, can_transact))}
            </Fieldset>
        }
    };
    // A cache is sized by the item, even where a trace has its units already.
    let is_needed = app.follow(move |scenario| {
        scenario.cache.hits.is_some() || scenario.workload.sized_directions().contains(&direction)
    });
    when(is_needed, group)
}

/// Says that the example's peaks gave way to this field, and offers them back.
pub fn peak_note(field: Key) -> AnyView {
    let app = app();
    let has_gone = app.follow_tab(move |tab| tab.desk().line.example_peaks.gave_way_to() == Some(field));
    let bring_back = move |()| {
        app.change(|tab| tab.editor.bring_back_peaks());
        // The button goes. The focus could go to a field, but that would open a phone's keyboard.
        focus_soon(&format!(".control:has([name={field}]) select"));
    };
    let note = move || {
        any_view! { <p>"The example's peak was removed."</p><Button label="Bring it back" class="plain" on_click=bring_back /> }
    };
    any_view! { <div class="peak-note" aria-live="polite">{when(has_gone, note)}</div> }
}

fn access(direction: Direction, can_transact: bool) -> AnyView {
    let key = Key::from(direction.pick(ScenarioKey::Consistency, ScenarioKey::WriteType));
    let mut options = options_of(key);
    let is_transaction =
        |option: &Listed| named(CONSISTENCIES, &option.name) == Some(Access::TransactionalRead);
    options.retain(|option| can_transact || !is_transaction(option));
    any_view! { <Choice key options segments=true /> }
}
