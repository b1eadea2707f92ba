//! Controls for one of a few values.

use std::sync::Arc;

use leptos::prelude::*;

use super::flow::{Handler, LiveText, Shared, listener};
use super::new_id;

/// A value as a control lists it.
#[derive(Clone)]
pub struct Listed {
    /// The element's `value`, which forms and tests see.
    pub name: String,
    pub label: String,
}

impl Listed {
    pub fn new(name: &str, label: &str) -> Self {
        Self { name: name.to_owned(), label: label.to_owned() }
    }
}

/// What a list or a row of segments offers. It knows values only by their positions, so that the
/// controls are compiled once for every type.
#[derive(Clone)]
pub struct Picker {
    options: Vec<Listed>,
    chosen: Shared<Option<usize>>,
    choose: Handler<usize>,
}

impl Picker {
    pub fn new<T: PartialEq + Clone + Send + Sync + 'static>(
        values: &[T],
        list: impl Fn(&T) -> Listed,
        chosen: impl Fn() -> T + Send + Sync + 'static,
        choose: impl Fn(T) + Send + Sync + 'static,
    ) -> Self {
        let known = values.to_vec();
        let offered = values.to_vec();
        let position = move || {
            let chosen = chosen();
            known.iter().position(|value| *value == chosen)
        };
        Self {
            options: values.iter().map(list).collect(),
            chosen: Arc::new(position),
            choose: Handler::from(move |at: usize| choose(offered[at].clone())),
        }
    }

    /// For values that are text already, such as a setting's.
    pub fn by_name(options: Vec<Listed>, chosen: LiveText, choose: Handler<String>) -> Self {
        let names: Vec<String> = options.iter().map(|option| option.name.clone()).collect();
        Self {
            options,
            ..Self::new(
                &names,
                |name| Listed::new(name, ""),
                chosen.attribute(),
                move |name| choose.run(name),
            )
        }
    }

    fn views(&self, view: &dyn Fn(Listed, Shared<bool>) -> AnyView) -> Vec<AnyView> {
        let chosen = self.chosen.clone();
        let chosen = Memo::new(move |_| chosen());
        let view =
            |(at, option): (usize, &Listed)| view(option.clone(), Arc::new(move || chosen.get() == Some(at)));
        self.options.iter().enumerate().map(view).collect()
    }

    fn on_change(&self) -> Box<dyn FnMut(web_sys::Event)> {
        let Self { options, choose, .. } = self.clone();
        listener(move |event: web_sys::Event| {
            let name = event_target_value(&event);
            options.iter().position(|option| option.name == name).into_iter().for_each(|at| choose.run(at));
        })
    }
}

fn property(is_on: Shared<bool>) -> impl Fn() -> bool + Clone + Send + Sync {
    move || is_on()
}

#[component]
pub fn Select(
    #[prop(into)] label: String,
    picker: Picker,
    #[prop(optional)] disabled: bool,
) -> impl IntoView {
    let id = new_id();
    let options = picker.views(&|Listed { name, label }, is_chosen| {
        view! { <option value=name prop:selected=property(is_chosen)>{label}</option> }.into_any()
    });
    view! {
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
    let options = picker.views(&|Listed { name, label }, is_chosen| {
        view! {
            <label>
                <input type="radio" name=group.clone() value=name disabled=disabled prop:checked=property(is_chosen) on:change=picker.on_change() />
                {label}
            </label>
        }
        .into_any()
    });
    view! { <div class="segments" role="radiogroup" aria-label=label>{options}</div> }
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
    let changed = listener(move |event: web_sys::Event| on_change.run(event_target_checked(&event)));
    view! { <label class=class><input type="checkbox" disabled=disabled prop:checked=property(is_on.0) on:change=changed />{label}</label> }.into_any()
}

/// Something that is on or off, and may change.
pub struct Flag(Shared<bool>);

impl<F: Fn() -> bool + Send + Sync + 'static> From<F> for Flag {
    fn from(is_on: F) -> Self {
        Self(Arc::new(is_on))
    }
}

/// Puts a value in a list, or takes it out, as its tick box does.
pub fn toggle<T: PartialEq>(list: &mut Vec<T>, value: T, is_on: bool) {
    list.retain(|each| *each != value);
    list.extend(is_on.then_some(value));
}
