//! Controls for one of a few values.

use std::sync::Arc;

use leptos::prelude::*;

use super::any_value::{AnyValue, Value};
use super::flow::{Flag, Handler, LiveText, Shared, listener, memo, with_value};
use super::new_id;

/// A value as a control lists it.
#[derive(Clone)]
pub struct Listed {
    /// The element's `value`, which forms and tests see.
    pub name: String,
    pub label: String,
    /// A browser that translates the page must leave it as it is.
    is_verbatim: bool,
}

impl Listed {
    pub fn new(name: &str, label: &str) -> Self {
        Self { name: name.to_owned(), label: label.to_owned(), is_verbatim: false }
    }

    /// For a label that is the user's or AWS's own name for something.
    pub fn verbatim(name: &str, label: &str) -> Self {
        Self { is_verbatim: true, ..Self::new(name, label) }
    }
}

/// What a list or a row of segments offers, which value is chosen, and what a choice does.
#[derive(Clone)]
pub struct Picker {
    options: Arc<Vec<(Listed, AnyValue)>>,
    chosen: Shared<AnyValue>,
    choose: Handler<AnyValue>,
}

impl Picker {
    pub fn new<T: Value>(
        values: &[T],
        list: impl Fn(&T) -> Listed,
        chosen: impl Fn() -> T + Send + Sync + 'static,
        choose: impl Fn(T) + Send + Sync + 'static,
    ) -> Self {
        Self {
            options: Arc::new(
                values.iter().map(|value| (list(value), AnyValue::new(value.clone()))).collect(),
            ),
            chosen: Arc::new(move || AnyValue::new(chosen())),
            choose: Handler::from(move |value: AnyValue| choose(value.get())),
        }
    }

    /// For a choice that only sets a signal.
    pub fn of_signal<T: Value>(values: &[T], list: impl Fn(&T) -> Listed, signal: RwSignal<T>) -> Self {
        Self::new(values, list, move || signal.get(), move |value| signal.set(value))
    }

    /// For a signal that holds a position in a list with these labels.
    pub fn of_position(labels: Vec<String>, position: RwSignal<usize>) -> Self {
        let list = |&at: &usize| Listed::new(&at.to_string(), &labels[at]);
        Self::of_signal(&Vec::from_iter(0..labels.len()), list, position)
    }

    /// For values that are text already, such as a setting's.
    pub fn by_name(options: Vec<Listed>, chosen: LiveText, choose: Handler<String>) -> Self {
        Self {
            options: Arc::new(
                options.iter().map(|option| (option.clone(), AnyValue::new(option.name.clone()))).collect(),
            ),
            chosen: Arc::new(move || AnyValue::new(chosen.get())),
            choose: Handler::from(move |name: AnyValue| choose.run(name.get())),
        }
    }

    /// A view of each option, given whether it is the chosen one.
    fn views(&self, view: &dyn Fn(Listed, Flag) -> AnyView) -> Vec<AnyView> {
        let Self { options, chosen, .. } = self.clone();
        let position = memo(move || {
            let chosen = chosen();
            options.iter().position(|(_, value)| *value == chosen)
        });
        let is_chosen = |at: usize| Flag::from(move || position.get() == Some(at));
        self.options.iter().enumerate().map(|(at, (option, _))| view(option.clone(), is_chosen(at))).collect()
    }

    fn on_change(&self) -> Box<dyn FnMut(web_sys::Event)> {
        let Self { options, choose, .. } = self.clone();
        with_value(move |name| {
            if let Some((_, value)) = options.iter().find(|(option, _)| option.name == name) {
                choose.run(value.clone());
            }
        })
    }
}

#[component]
pub fn Select(
    #[prop(into)] label: String,
    picker: Picker,
    #[prop(optional)] disabled: bool,
) -> impl IntoView {
    let id = new_id();
    let options = picker.views(&|Listed { name, label, is_verbatim }, is_chosen| {
        any_view! { <option value=name translate=if is_verbatim { "no" } else { "yes" } prop:selected=is_chosen.property()>{label}</option> }
    });
    any_view! {
        <div class="field wide">
            <label for=id.clone()>{label}</label>
            <select id=id disabled=disabled on:change=picker.on_change()>{options}</select>
        </div>
    }
}

/// Radio buttons in a row.
#[component]
pub fn Segments(
    #[prop(into)] label: String,
    picker: Picker,
    #[prop(optional)] disabled: bool,
) -> impl IntoView {
    let group = new_id();
    let options = picker.views(&|Listed { name, label, .. }, is_chosen| {
        any_view! {
            <label>
                <input
                    type="radio"
                    name=group.clone()
                    value=name
                    disabled=disabled
                    prop:checked=is_chosen.property()
                    on:change=picker.on_change()
                />
                {label}
            </label>
        }
    });
    any_view! { <div class="segments" role="radiogroup" aria-label=label>{options}</div> }
}

#[component]
pub fn Tick(
    #[prop(into)] label: String,
    #[prop(into)] is_on: Flag,
    #[prop(into)] on_change: Handler<bool>,
    /// `chip` looks like a button that stays pressed.
    #[prop(default = "check")]
    class: &'static str,
    #[prop(optional)] disabled: bool,
) -> impl IntoView {
    // A tick that reads a whole list would otherwise be set again at each change to it.
    let is_on = memo(is_on.property());
    let is_on = Flag::from(move || is_on.get());
    let changed = listener(move |event: web_sys::Event| on_change.run(event_target_checked(&event)));
    any_view! {
        <label class=class>
            <input type="checkbox" disabled=disabled prop:checked=is_on.property() on:change=changed />
            {label}
        </label>
    }
}

/// A row of ticks that look like buttons, under what they ask.
pub fn chips(legend: &'static str, ticks: Vec<AnyView>) -> AnyView {
    any_view! { <fieldset><legend class="hint">{legend}</legend><div class="chips">{ticks}</div></fieldset> }
}

/// Puts a value in a list, or takes it out, as its tick box does.
pub fn toggle<T: PartialEq>(list: &mut Vec<T>, value: T, is_on: bool) {
    list.retain(|each| *each != value);
    list.extend(is_on.then_some(value));
}
