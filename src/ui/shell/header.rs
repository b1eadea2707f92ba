//! The bar at the top: the views, and the buttons that act on the whole scenario.

use leptos::prelude::*;

use super::undo;
use crate::link::page::View;
use crate::ui::import::OpenFile;
use crate::ui::kit::*;
use crate::ui::state::{OpenDialog, app};

#[component]
pub fn Header() -> impl IntoView {
    let app = app();
    let tab = |(target, label): (View, &'static str)| {
        let current = move || if app.page.read().view == target { "page" } else { "false" }.to_owned();
        let go = listener(move |_| app.page.write().view = target);
        any_view! { <button type="button" aria-current=live_value(current) on:click=go>{label}</button> }
    };
    let opener = move |target: OpenDialog, label: &'static str, class: &'static str| {
        any_view! { <Button label class on_click=move |()| app.dialog.set(Some(target)) /> }
    };
    let tabs = [
        (View::Calculate, "Calculate"),
        (View::Simulate, "Simulate"),
        (View::Account, "Account"),
        (View::ItemSize, "Item size"),
        (View::Learn, "Learn"),
    ];
    // An account has exports of its own, and the scenario is out of sight there.
    let exports_the_scenario = move || app.page.read().view != View::Account;
    // A phone has no room for the menu's buttons until they are asked for.
    let is_menu_open = RwSignal::new(false);
    let expanded = live_value(move || is_menu_open.get().to_string());
    let toggle_menu = listener(move |_| is_menu_open.set(!is_menu_open.get_untracked()));
    any_view! {
        <header class="top">
            <h1><span>"DynamoDB "<span>"Capacity Calculator"</span></span></h1>
            <nav aria-label="Views">{Vec::from(tabs.map(tab))}</nav>
            {undo::buttons()}
            <button type="button" class="more" aria-label="More actions" aria-expanded=expanded on:click=toggle_menu></button>
            <div class="menu">
                <OpenFile />
                {(!app.is_embedded()).then(|| opener(OpenDialog::Saved, "Saved", ""))}
                {when(exports_the_scenario, move || opener(OpenDialog::Export, "Export", ""))}
            </div>
            {opener(OpenDialog::Share, "Share", "primary")}
        </header>
    }
}
