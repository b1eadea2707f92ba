//! The ways to Undo and Redo: the keys, the header's buttons, and the report of what was just done.

use leptos::prelude::*;

use crate::link::page::View;
use crate::ui::browser::undo_keys::{Shortcut, on_shortcut};
use crate::ui::kit::*;
use crate::ui::state::{App, OpenDialog, app};
use crate::work::{Report, Tab};

/// Learn does not show the scenario, so it is not changed from there.
fn shows_scenario(app: App) -> bool {
    app.page.read().view_shown() != View::Learn || app.is_trying()
}

pub fn listen_to_keys() {
    let app = app();
    on_shortcut(Box::new(move |shortcut| {
        let dialog = app.dialog.get_untracked();
        // The Saved dialog has an Undo of its own.
        if dialog != Some(OpenDialog::Saved) && untrack(|| shows_scenario(app)) {
            app.change(if shortcut == Shortcut::Undo { Tab::undo } else { Tab::redo });
        }
        rescue_focus(if dialog.is_some() { "dialog button" } else { ".toast .undo" });
    }));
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
