//! Controls for one of a few values.

use leptos::prelude::*;

use super::flow::{Handler, Text, effect, listener, when};
use super::{hint as hint_view, new_id};
use crate::calc::plan::Mode;
use crate::formats::settings::{MODES, choose, name_of};
use crate::formats::words;
use crate::ui::app::app;

/// Each value with its label.
pub type Options = Vec<(String, String)>;

pub fn options(pairs: &[(&str, &str)]) -> Options {
    pairs.iter().map(|&(value, label)| (value.to_owned(), label.to_owned())).collect()
}

fn is(value: &Text, option: &str) -> impl Fn() -> bool + Clone + Send + Sync + use<> {
    let (value, option) = (value.clone(), option.to_owned());
    move || value.get() == option
}

#[component]
pub fn Select(
    #[prop(into)] label: String,
    options: Options,
    #[prop(into)] value: Text,
    #[prop(into)] on_change: Handler<String>,
    #[prop(optional)] disabled: bool,
) -> impl IntoView {
    let id = new_id();
    let memo = Memo::new(move |_| value.get());
    let value = Text::from(move || memo.get());
    let option = |(option, label): (String, String)| {
        view! { <option value=option.clone() prop:selected=is(&value, &option)>{label}</option> }.into_any()
    };
    view! {
        <div class="field wide">
            <label for=id.clone()>{label}</label>
            <select id=id disabled=disabled on:change=listener(move |event: web_sys::Event| on_change.run(event_target_value(&event)))>
                {options.into_iter().map(option).collect::<Vec<_>>()}
            </select>
        </div>
    }
}

/// Radio buttons in a row.
#[component]
pub fn Segments(
    #[prop(into)] label: String,
    options: Options,
    #[prop(into)] value: Text,
    #[prop(into)] on_change: Handler<String>,
    #[prop(optional)] disabled: bool,
) -> impl IntoView {
    let group = new_id();
    let option = |(option, label): (String, String)| {
        let on_change = on_change.clone();
        let chosen = listener(move |event: web_sys::Event| on_change.run(event_target_value(&event)));
        view! {
            <label>
                <input type="radio" name=group.clone() value=option.clone() disabled=disabled prop:checked=is(&value, &option) on:change=chosen />
                {label}
            </label>
        }
        .into_any()
    };
    view! { <div class="segments" role="radiogroup" aria-label=label>{options.into_iter().map(option).collect::<Vec<_>>()}</div> }
}

/// A setting as a list, or as segments.
#[component]
pub fn Choice(
    #[prop(into)] key: String,
    label: &'static str,
    options: Options,
    #[prop(optional)] segments: bool,
) -> impl IntoView {
    let app = app();
    let (disabled, key) = (app.page.read_untracked().is_locked(&key), StoredValue::new(key));
    let value = Text::from(move || app.get(&key.read_value()));
    // Every option is a value that the setting takes.
    let on_change = Handler::from(move |value: String| drop(app.set(&key.read_value(), &value)));
    if segments {
        view! { <Segments label options value on_change disabled /> }.into_any()
    } else {
        view! { <Select label options value on_change disabled /> }.into_any()
    }
}

/// A tick box whose value is `yes` or `no`.
pub fn tick(
    class: &'static str,
    label: String,
    value: Text,
    on_change: Handler<bool>,
    disabled: bool,
) -> AnyView {
    let changed = listener(move |event: web_sys::Event| on_change.run(event_target_checked(&event)));
    view! { <label class=class><input type="checkbox" disabled=disabled prop:checked=is(&value, "yes") on:change=changed />{label}</label> }.into_any()
}

pub fn yes_no(on: bool) -> String {
    if on { "yes" } else { "no" }.to_owned()
}

/// A setting that is on or off.
#[component]
pub fn Check(
    #[prop(into)] key: String,
    label: &'static str,
    #[prop(optional)] hint: &'static str,
) -> impl IntoView {
    let app = app();
    let (locked, key) = (app.page.read_untracked().is_locked(&key), StoredValue::new(key));
    let on_change = move |on: bool| drop(app.set(&key.read_value(), &yes_no(on)));
    view! {
        <div class="field wide">
            {tick("check", label.to_owned(), (move || app.get(&key.read_value())).into(), on_change.into(), locked)}
            {(!hint.is_empty()).then(|| hint_view(hint))}
        </div>
    }
}

/// Picks one of these capacity modes. A table that must be on-demand has no choice.
pub fn mode_picker(modes: [Mode; 3], mode: RwSignal<Mode>) -> AnyView {
    let plan = app().plan;
    let has_choice = move || plan.read().not_sold(Mode::Fixed).is_none();
    effect(move || (!has_choice() && mode.get() != Mode::OnDemand).then(|| mode.set(Mode::OnDemand)));
    when(has_choice, move || {
        let options = options(&modes.map(|mode| (name_of(MODES, mode), words::mode(mode))));
        let on_change =
            move |name: String| choose(MODES, &name).into_iter().for_each(|chosen| mode.set(chosen));
        view! { <Segments label="Option" options value=move || name_of(MODES, mode.get()).to_owned() on_change /> }.into_any()
    })
}
