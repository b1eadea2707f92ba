//! A setting as a list, as segments or as a tick box.

use leptos::prelude::*;

use crate::link::settings::{self, Key, Switch};
use crate::ui::kit;
use crate::ui::kit::*;
use crate::ui::state::app;

pub fn focus_field(key: Key) {
    focus_soon(&format!("[name={key}]"));
}

pub fn label_of(key: Key) -> &'static str {
    key.words(&app().scenario.read_untracked()).label
}

/// What a message calls a setting. The rows of a grid all have the same labels.
pub fn full_name(key: Key, label: &str) -> String {
    key.part().map_or_else(|| label.to_owned(), |part| format!("{part}: {label}"))
}

pub fn options_of(key: Key) -> Vec<Listed> {
    key.choices().iter().map(|(name, label)| Listed::new(name, label)).collect()
}

#[component]
pub fn Choice(
    #[prop(into)] key: Key,
    /// Where they depend on the scenario.
    #[prop(optional)]
    options: Option<Vec<Listed>>,
    #[prop(optional)] segments: bool,
) -> impl IntoView {
    let app = app();
    let label = label_of(key);
    let disabled = app.is_locked(key);
    let choose = Handler::from(move |name: String| app.choose(key, &full_name(key, label), &name));
    let chosen = app.follow(move |scenario| settings::get(scenario, key).unwrap_or_default());
    let options = options.unwrap_or_else(|| options_of(key));
    let words = options.iter().fold(label.to_owned(), |words, option| words + " " + &option.label);
    let picker = Picker::by_name(options, chosen.into(), choose);
    if segments {
        let mark = term_mark(&words);
        any_view! { <div class="marked"><Segments label picker disabled />{mark}</div> }
    } else {
        any_view! { <Select label picker disabled /> }
    }
}

#[component]
pub fn Check(switch: Switch, #[prop(optional, into)] hint: String) -> impl IntoView {
    let app = app();
    let key = switch.key();
    let label = label_of(key);
    let is_on = app.follow(move |scenario| switch.is_on(scenario));
    let on_change = move |is_on: bool| {
        app.edit(&format!("Changed “{}”.", full_name(key, label)), |scenario| switch.set(scenario, is_on))
    };
    any_view! {
        <div class="field wide">
            <div class="marked"><Tick label is_on on_change disabled=app.is_locked(key) />{term_mark(label)}</div>
            {(!hint.is_empty()).then(|| kit::hint(hint.as_str()))}
        </div>
    }
}
