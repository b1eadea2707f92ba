//! A text field for one setting. `work::Editor` holds what was typed, and this shows it.

use leptos::html;
use leptos::prelude::*;

use super::setting::full_name;
use crate::link::settings::{self, FieldUnit, Key, Words};
use crate::text::Typed;
use crate::text::input::{PERIODS, SIZE_UNITS};
use crate::ui::kit;
use crate::ui::kit::*;
use crate::ui::state::app;
use crate::work::Tab;

/// How a link writes a size of zero, whichever unit the user chose.
const NO_BYTES: &str = "0B";
/// A number with more letters than this is set smaller, so that none is out of sight.
const LONG: usize = 7;

/// The units to choose from, and the one for a value that names none.
fn choices(units: FieldUnit) -> (Vec<&'static str>, &'static str) {
    let sizes = SIZE_UNITS.map(|(name, _)| name);
    match units {
        FieldUnit::Rate => (PERIODS.map(|(name, _)| name).to_vec(), "/s"),
        FieldUnit::ItemSize => (sizes[..2].to_vec(), "KB"),
        FieldUnit::DataSize => (sizes.to_vec(), "GB"),
        FieldUnit::SizeOrShare => ([&sizes[..], &["%"]].concat(), "GB"),
        _ => (Vec::new(), ""),
    }
}

/// The words beside the number, where there is no choice of unit.
fn fixed(units: FieldUnit) -> Option<String> {
    match units {
        FieldUnit::Fixed(unit) => Some(unit.to_owned()),
        FieldUnit::OutOf(most) => Some(format!("of {most}")),
        _ => None,
    }
}

/// A value that the user did not type. It has no commas, which an added digit would put out of place.
fn split(units: FieldUnit, value: &str) -> Typed {
    let (choices, usual) = choices(units);
    let (number, unit) = match choices.into_iter().rfind(|unit| value.ends_with(unit)) {
        _ if units == FieldUnit::Text => return Typed::words(value),
        _ if value == NO_BYTES => ("0", usual),
        Some(unit) => (&value[..value.len() - unit.len()], unit),
        None => (value, usual),
    };
    Typed::number(number, unit)
}

/// All that a field shows of its setting.
#[derive(PartialEq)]
struct Shown {
    typed: Typed,
    is_refused: bool,
    /// A value that conflicts with another setting gets a message too, though it is in the figures.
    message: String,
}

fn shown(tab: &Tab, key: Key, units: FieldUnit) -> Shown {
    let scenario = tab.editor.scenario();
    let (typed, refusal) = match tab.editor.entry(key) {
        Some(entry) => (entry.typed.clone(), entry.refusal.clone()),
        None => (split(units, &settings::get(scenario, key).unwrap_or_default()), None),
    };
    let is_refused = refusal.is_some();
    let error = refusal.or_else(|| settings::conflict(scenario, key));
    Shown { typed, is_refused, message: error.map(|error| error.to_string()).unwrap_or_default() }
}

/// All that a field shows besides its text: its unit, its notes and its styles. Most keystrokes change none of it.
#[derive(PartialEq)]
struct Surroundings {
    input_class: &'static str,
    unit: &'static str,
    unit_class: &'static str,
    message: String,
    reading: String,
}

impl Surroundings {
    fn of(Shown { typed, is_refused, message }: &Shown, units: FieldUnit) -> Self {
        Self {
            input_class: if typed.text.len() > LONG && units != FieldUnit::Text { "long" } else { "" },
            unit: typed.unit,
            // The list would contradict a unit that is typed in the text.
            unit_class: if typed.has_own_unit() && !is_refused { "unused" } else { "" },
            message: message.clone(),
            reading: typed.reading().filter(|_| message.is_empty()).unwrap_or_default(),
        }
    }
}

#[component]
pub fn Field(
    #[prop(into)] key: Key,
    /// For where the setting's own label would not say which table or index it is of.
    #[prop(optional, into)]
    label: Option<String>,
    /// For where more can be said of an empty field than the setting's own words do.
    #[prop(optional, into)]
    placeholder: Option<LiveText>,
    #[prop(optional, into)] hint: String,
    #[prop(optional)] wide: bool,
) -> impl IntoView {
    let app = app();
    let id = new_id();
    let locked = app.is_locked(key);
    let input = NodeRef::<html::Input>::new();
    let Words { label: own_label, unit: units, empty } = key.words(&app.scenario.read_untracked());
    let label = label.unwrap_or_else(|| own_label.to_owned());
    let placeholder = placeholder.unwrap_or_else(|| empty.into());
    let name = StoredValue::new(full_name(key, &label));
    let state = app.follow_tab(move |tab| shown(tab, key, units));
    let latest = move || untrack(|| app.with_tab(|tab| shown(tab, key, units)));
    let first = state.read_untracked().typed.clone();
    let around = RwSignal::new(Surroundings::of(&state.read_untracked(), units));
    effect(move || {
        let state = state.read();
        set_if_changed(around, Surroundings::of(&state, units));
        let text = &state.typed.text;
        // Writing the same text again could move the caret.
        if let Some(input) = input.get().filter(|input| input.value() != *text) {
            input.set_value(text);
        }
    });
    on_cleanup(move || {
        if latest().is_refused {
            app.change(|tab| tab.editor.drop_refused(key));
        }
    });

    let enter = move |typed: Typed| app.change(|tab| tab.editor.type_in(key, &name.read_value(), typed));
    let edited = with_value(move |text| enter(latest().typed.edited(&text)));
    let finish = move || app.change(|tab| tab.editor.finish());
    let pressed = listener(move |event: web_sys::KeyboardEvent| {
        if event.key() == "Enter" {
            finish();
        }
    });
    let beside = match (fixed(units), choices(units).0) {
        (Some(unit), _) => any_view! { <span class="unit" id=format!("{id}-unit")>{unit}</span> },
        (_, choices) if choices.is_empty() => ().into_any(),
        (_, choices) => {
            let known = choices.clone();
            let option = |name: &'static str| {
                any_view! { <option value=name selected=name == first.unit>{name}</option> }
            };
            let chosen = with_value(move |name| {
                known
                    .iter()
                    .filter(|unit| **unit == name)
                    .for_each(|unit| enter(latest().typed.in_unit(unit)));
            });
            let class = move || around.read().unit_class.to_owned();
            any_view! {
                <select class=live_value(class) aria-label=format!("Unit for {label}") disabled=locked translate="no" on:change=chosen prop:value=live_value(move || around.read().unit.to_owned())>
                    {choices.into_iter().map(option).collect::<Vec<_>>()}
                </select>
            }
        }
    };
    // A grid explains its terms once, and not in every row.
    let mark = key.part().is_none().then(|| term_mark(&label));
    let described =
        if fixed(units).is_some() { format!("{id}-unit {id}-note") } else { format!("{id}-note") };
    any_view! {
        <div class=if wide { "field wide" } else { "field" }>
            <label for=id.clone()>{label}</label>
            {mark}
            <div class="control" on:focusout=listener(move |_| finish())>
                <input
                    node_ref=input
                    id=id.clone()
                    name=key.to_string()
                    type="text"
                    class=live_value(move || around.read().input_class.to_owned())
                    inputmode=if matches!(units, FieldUnit::Text | FieldUnit::NumberOrWord) { "text" } else { "decimal" }
                    autocomplete="off"
                    spellcheck="false"
                    readonly=locked
                    placeholder=live_value(placeholder)
                    aria-invalid=live_value(move || (!around.read().message.is_empty()).to_string())
                    aria-describedby=described
                    value=first.text
                    on:input=edited
                    on:keydown=pressed
                />
                {beside}
            </div>
            <div id=format!("{id}-note")>
                <p class="error" aria-live="polite">{live_text(move || around.read().message.clone())}</p>
                <p class="hint reading" aria-live="polite">{live_text(move || around.read().reading.clone())}</p>
                {(!hint.is_empty()).then(|| kit::hint(hint.as_str()))}
            </div>
        </div>
    }
}
