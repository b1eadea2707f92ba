//! The ways to Undo and Redo: the keys, the header's buttons, and the report of what was just done.

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, KeyboardEvent};

use crate::link::page::View;
use crate::ui::browser::listen;
use crate::ui::kit::*;
use crate::ui::state::{App, OpenDialog, app};
use crate::work::{Report, Tab};

/// Text that is neither a setting nor the items has the browser's own undo.
const OTHER_TEXT: &str = "input[type=text]:not([name]), textarea:not([readonly], #item-text)";

/// Learn does not show the scenario, so it is not changed from there.
fn shows_scenario(app: App) -> bool {
    app.page.read().view_shown() != View::Learn || app.is_trying()
}

pub fn listen_to_keys() {
    let app = app();
    let dialog = app.dialog;
    let pressed = move |event: web_sys::Event| {
        // A browser's autofill fires this event without a key.
        let Ok(event) = event.dyn_into::<KeyboardEvent>() else { return };
        let is_command = (event.ctrl_key() || event.meta_key()) && !event.alt_key();
        let key = event.key().to_ascii_lowercase();
        // On a keyboard with another alphabet, the shortcut is where the Latin letter would be.
        let is_letter = |letter: &str, code: &str| key == letter || !key.is_ascii() && event.code() == code;
        let is_undo = is_letter("z", "KeyZ") && !event.shift_key();
        let is_redo =
            is_letter("z", "KeyZ") && event.shift_key() || is_letter("y", "KeyY") && event.ctrl_key();
        let is_in_other_text = || event_target::<Element>(&event).matches(OTHER_TEXT).unwrap_or(false);
        if !is_command || !(is_undo || is_redo) || is_in_other_text() {
            return;
        }
        event.prevent_default();
        match dialog.get_untracked() {
            Some(OpenDialog::Saved) if is_undo => app.change(Tab::bring_back),
            Some(OpenDialog::Saved) => {}
            _ if untrack(|| shows_scenario(app)) => app.change(if is_undo { Tab::undo } else { Tab::redo }),
            _ => {}
        }
        rescue_focus(if dialog.get_untracked().is_some() { "dialog button" } else { ".toast .undo" });
    };
    listen("keydown", Box::new(pressed));
}

pub fn buttons() -> AnyView {
    let app = app();
    let button = |class: &'static str, name: &'static str, can: fn(&Tab) -> bool, act: fn(&mut Tab)| {
        let can = app.follow_tab(can);
        let is_possible = move || shows_scenario(app) && can.get();
        let clicked = listener(move |_| {
            if untrack(is_possible) {
                app.change(act);
            }
        });
        // A button that was really disabled would drop the keyboard's focus at the last step.
        let is_disabled = live_value(move || (!is_possible()).to_string());
        any_view! { <button type="button" class=class aria-label=name title=name aria-disabled=is_disabled on:click=clicked></button> }
    };
    any_view! {
        <div class="steps-back">
            {button("arrow", "Undo the last change", |tab| tab.editor.can_undo(), Tab::undo)}
            {button("arrow forward", "Redo the last change", |tab| tab.editor.can_redo(), Tab::redo)}
        </div>
    }
}

pub fn report() -> AnyView {
    let app = app();
    let report = move || app.with_tab(|tab| tab.editor.report.clone());
    let words = move || report().map(|report| report.words).unwrap_or_default();
    let is_undone = move || report().is_some_and(|Report { is_undone, .. }| is_undone);
    let reverse = move |is_undone: bool| {
        let act = move |()| {
            app.change(if is_undone { Tab::redo } else { Tab::undo });
            focus_soon(".toast .undo");
        };
        any_view! { <Button label=if is_undone { "Redo" } else { "Undo" } class="undo" on_click=act /> }
    };
    let toast = move || {
        any_view! {
            <div class="toast">
                <p>{live_text(words)}</p>
                {keyed(is_undone, reverse)}
                <Button label="Dismiss" on_click=move |()| app.change(|tab| tab.editor.report = None) />
            </div>
        }
    };
    any_view! { <div role="status">{when(move || report().is_some() && shows_scenario(app), toast)}</div> }
}
