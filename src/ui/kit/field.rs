//! A text field for one setting. It holds what was typed, commits whenever that is a value, and
//! tidies it only when the focus leaves, so it never moves the caret.

use leptos::prelude::*;

use super::flow::{Text, effect, listener, text};
use super::{hint as hint_view, new_id};
use crate::formats::settings;
use crate::formats::typed::{self, PERIODS, SIZE_UNITS};
use crate::ui::app::app;

/// What stands beside the number.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Units {
    #[default]
    None,
    Fixed(&'static str),
    Rate,
    ItemSize,
    DataSize,
    /// Not a number at all.
    Text,
}

impl Units {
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

    /// A setting as the field's text and its unit.
    fn split(self, value: &str) -> (String, &'static str) {
        let (choices, usual) = self.choices();
        // Nine digits of a rate would not fit the field.
        let grouped = |plain: &str| match plain.strip_suffix("000000") {
            Some(millions) if self == Self::Rate && millions.len() > 1 && !millions.contains('.') => {
                typed::grouped(millions) + "M"
            }
            _ => typed::grouped(plain),
        };
        match choices.into_iter().rfind(|unit| value.ends_with(unit)) {
            _ if self == Self::Text => (value.to_owned(), usual),
            _ if value == "0B" => ("0".to_owned(), usual),
            Some(unit) => (grouped(&value[..value.len() - unit.len()]), unit),
            None => (grouped(value), usual),
        }
    }
}

#[component]
pub fn Field(
    #[prop(into)] key: String,
    #[prop(into)] label: String,
    #[prop(optional)] units: Units,
    /// What an empty field means.
    #[prop(optional, into)]
    placeholder: Text,
    #[prop(optional)] hint: &'static str,
    #[prop(optional)] wide: bool,
) -> impl IntoView {
    let (app, id, key) = (app(), new_id(), StoredValue::new(key));
    let locked = app.page.read_untracked().is_locked(&key.read_value());
    let value = Memo::new(move |_| app.get(&key.read_value()));
    let (first_text, first_unit) = units.split(&value.get_untracked());
    let (draft, unit) = (RwSignal::new(first_text), RwSignal::new(first_unit.to_owned()));
    let (error, own_value) = (RwSignal::new(String::new()), StoredValue::new(value.get_untracked()));

    // Such a value is kept, so the figures are current and the field is not among the invalid ones.
    let message = Memo::new(move |_| match error.get() {
        none if none.is_empty() => settings::conflict(&app.scenario.read(), &key.read_value())
            .map_or(none, |error| error.to_string()),
        error => error,
    });

    let name = StoredValue::new(label.clone());
    let report = move |message: String| {
        let (was_wrong, is_wrong) = (!error.read_untracked().is_empty(), !message.is_empty());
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
        if !matches!(value.as_str(), "" | "0B") {
            unit.set(its_unit.to_owned());
        }
        own_value.set_value(value);
        report(String::new());
    };
    let commit = move || {
        let (words, unit) = (draft.get_untracked(), unit.get_untracked());
        let result = app
            .set(&key.read_value(), &if unit.is_empty() { words } else { typed::with_unit(&words, &unit) });
        own_value.set_value(value.get_untracked());
        report(result.err().map(|error| error.to_string()).unwrap_or_default());
    };
    effect(move || (value.get() != *own_value.read_value()).then(show_value));
    effect(move || (app.replaced.track(), show_value()));
    on_cleanup(move || report(String::new()));

    let typed = listener(move |event: web_sys::Event| {
        // The input already shows this, and writing it back could move the caret.
        *draft.write_untracked() = event_target_value(&event);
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
    let beside = match (units, units.choices().0) {
        (Units::Fixed(unit), _) => {
            view! { <span class="unit" id=format!("{id}-unit")>{unit}</span> }.into_any()
        }
        (_, choices) if choices.is_empty() => ().into_any(),
        (_, choices) => {
            let option = |name: &'static str| {
                view! { <option value=name selected=name == first_unit>{name}</option> }.into_any()
            };
            let chosen = listener(move |event: web_sys::Event| {
                unit.set(event_target_value(&event));
                commit();
            });
            view! {
                <select aria-label=format!("Unit for {label}") disabled=locked on:change=chosen prop:value=Text::from(move || unit.get()).attribute()>
                    {choices.into_iter().map(option).collect::<Vec<_>>()}
                </select>
            }
            .into_any()
        }
    };
    let described =
        if matches!(units, Units::Fixed(_)) { format!("{id}-unit {id}-note") } else { format!("{id}-note") };
    view! {
        <div class=if wide { "field wide" } else { "field" }>
            <label for=id.clone()>{label}</label>
            <div class="control">
                <input
                    id=id.clone()
                    name=key.get_value()
                    type="text"
                    inputmode=if units == Units::Text { "text" } else { "decimal" }
                    autocomplete="off"
                    spellcheck="false"
                    readonly=locked
                    placeholder=placeholder.attribute()
                    aria-invalid=Text::from(move || (!message.read().is_empty()).to_string()).attribute()
                    aria-describedby=described
                    prop:value=Text::from(move || draft.get()).attribute()
                    on:input=typed
                    on:blur=left
                />
                {beside}
            </div>
            <div id=format!("{id}-note")>
                <p class="error" aria-live="polite">{text(move || message.get())}</p>
                {(!hint.is_empty()).then(|| hint_view(hint))}
            </div>
        </div>
    }
}
