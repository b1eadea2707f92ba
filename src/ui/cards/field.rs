//! A text field for one setting. It holds what was typed, commits whenever that is a value, and
//! tidies it only when the focus leaves, so it never moves the caret.

use leptos::prelude::*;

use crate::link::settings::{self, Key};
use crate::text::input::{self, PERIODS, SIZE_UNITS};
use crate::ui::kit;
use crate::ui::kit::*;
use crate::ui::state::app;

/// How a link writes a size of zero, whichever unit the user chose.
const NO_BYTES: &str = "0B";

/// What stands beside the number.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum FieldUnit {
    #[default]
    None,
    Fixed(&'static str),
    /// The highest number allowed, as in "3 of 7".
    OutOf(usize),
    Rate,
    ItemSize,
    DataSize,
    /// Not a number at all.
    Text,
}

impl FieldUnit {
    /// The units to choose from, and the one for a value that names none.
    fn choices(self) -> (Vec<&'static str>, &'static str) {
        let sizes = SIZE_UNITS.map(|(name, _)| name);
        match self {
            Self::Rate => (PERIODS.map(|(name, _)| name).to_vec(), "/s"),
            Self::ItemSize => (sizes[..2].to_vec(), "KB"),
            Self::DataSize => (sizes.to_vec(), "GB"),
            _ => (Vec::new(), ""),
        }
    }

    /// The words beside the number, where there is no choice of unit.
    fn fixed(self) -> Option<String> {
        match self {
            Self::Fixed(unit) => Some(unit.to_owned()),
            Self::OutOf(most) => Some(format!("of {most}")),
            _ => None,
        }
    }

    /// A setting as the field's text and its unit.
    fn split(self, value: &str) -> (String, &'static str) {
        let (choices, usual) = self.choices();
        // Nine digits of a rate would not fit the field.
        let grouped = |plain: &str| match plain.strip_suffix("000000") {
            Some(millions) if self == Self::Rate && millions.len() > 1 && !millions.contains('.') => {
                input::grouped(millions) + "M"
            }
            _ => input::grouped(plain),
        };
        match choices.into_iter().rfind(|unit| value.ends_with(unit)) {
            _ if self == Self::Text => (value.to_owned(), usual),
            _ if value == NO_BYTES => ("0".to_owned(), usual),
            Some(unit) => (grouped(&value[..value.len() - unit.len()]), unit),
            None => (grouped(value), usual),
        }
    }
}

#[component]
pub fn Field(
    #[prop(into)] key: Key,
    #[prop(into)] label: String,
    #[prop(optional)] units: FieldUnit,
    /// What an empty field means.
    #[prop(optional, into)]
    placeholder: LiveText,
    #[prop(optional, into)] hint: String,
    #[prop(optional)] wide: bool,
) -> impl IntoView {
    let app = app();
    let id = new_id();
    let locked = app.is_locked(key);
    let value = Memo::new(move |_| app.get(key));
    let (first_text, first_unit) = units.split(&value.get_untracked());
    let draft = RwSignal::new(first_text);
    let unit = RwSignal::new(first_unit.to_owned());
    let error = RwSignal::new(String::new());
    // The value as this field last set or showed it. Any other value came from elsewhere.
    let own_value = StoredValue::new(value.get_untracked());

    // A value that conflicts with another setting gets a message too. It is still in the scenario, so
    // the figures are current and the field does not count as invalid.
    let message = Memo::new(move |_| match error.get() {
        none if none.is_empty() => {
            settings::conflict(&app.scenario.read(), key).map_or(none, |error| error.to_string())
        }
        error => error,
    });

    let name = StoredValue::new(label.clone());
    let report = move |message: String| {
        let was_wrong = !error.read_untracked().is_empty();
        let is_wrong = !message.is_empty();
        error.set(message);
        if is_wrong && !was_wrong {
            app.invalid.write().push(name.get_value());
        } else if was_wrong && !is_wrong {
            let mut invalid = app.invalid.write();
            let at = invalid.iter().position(|each| *each == *name.read_value());
            at.map(|at| invalid.remove(at));
        }
    };
    let show_value = move || {
        let value = value.get_untracked();
        let (words, its_unit) = units.split(&value);
        draft.set(words);
        if !matches!(value.as_str(), "" | NO_BYTES) {
            unit.set(its_unit.to_owned());
        }
        own_value.set_value(value);
        report(String::new());
    };
    let commit = move || {
        let words = draft.get_untracked();
        let unit = unit.get_untracked();
        let result = app.set(key, &if unit.is_empty() { words } else { input::with_unit(&words, &unit) });
        own_value.set_value(value.get_untracked());
        report(result.err().map(|error| error.to_string()).unwrap_or_default());
    };
    effect(move || (value.get() != *own_value.read_value()).then(show_value));
    effect(move || {
        app.replaced.track();
        show_value();
    });
    on_cleanup(move || report(String::new()));

    let edited = with_value(move |text| {
        // The input already shows this, and writing it back could move the caret.
        *draft.write_untracked() = text;
        commit();
    });
    let left = listener(move |_| {
        // Another field may have changed what this one allows, as a maximum does for a minimum.
        if error.try_get_untracked().is_some_and(|error| !error.is_empty()) {
            commit();
        }
        if error.try_get_untracked().is_some_and(|error| error.is_empty()) {
            show_value();
        }
    });
    let beside = match (units.fixed(), units.choices().0) {
        (Some(unit), _) => any_view! { <span class="unit" id=format!("{id}-unit")>{unit}</span> },
        (_, choices) if choices.is_empty() => ().into_any(),
        (_, choices) => {
            let option = |name: &'static str| {
                any_view! { <option value=name selected=name == first_unit>{name}</option> }
            };
            let chosen = with_value(move |name| {
                unit.set(name);
                commit();
            });
            any_view! {
                <select aria-label=format!("Unit for {label}") disabled=locked on:change=chosen prop:value=live_value(unit)>
                    {choices.into_iter().map(option).collect::<Vec<_>>()}
                </select>
            }
        }
    };
    let described =
        if units.fixed().is_some() { format!("{id}-unit {id}-note") } else { format!("{id}-note") };
    any_view! {
        <div class=if wide { "field wide" } else { "field" }>
            <label for=id.clone()>{label}</label>
            <div class="control">
                <input
                    id=id.clone()
                    name=key.to_string()
                    type="text"
                    inputmode=if units == FieldUnit::Text { "text" } else { "decimal" }
                    autocomplete="off"
                    spellcheck="false"
                    readonly=locked
                    placeholder=live_value(placeholder)
                    aria-invalid=live_value(move || (!message.read().is_empty()).to_string())
                    aria-describedby=described
                    prop:value=live_value(draft)
                    on:input=edited
                    on:blur=left
                />
                {beside}
            </div>
            <div id=format!("{id}-note")>
                <p class="error" aria-live="polite">{live_text(move || message.get())}</p>
                {(!hint.is_empty()).then(|| kit::hint(hint.as_str()))}
            </div>
        </div>
    }
}
