//! The frame around the views: header, messages, dialogs and footer.

use leptos::prelude::*;

use super::app::app;
use super::calculate::Calculate;
use super::embed::Embed;
use super::export::ExportDialog;
use super::kit::*;
use super::learn::{Learn, Practice, WayBack};
use super::saved::SavedDialog;
use super::share::{DownloadScenario, ShareDialog};
use super::simulate::Simulate;
use super::work::work;
use crate::formats::page::{THEMES, VIEWS, View};
use crate::formats::settings::name_of;

/// A long list of faults would push the page out of sight.
const MOST_ALERTS: usize = 12;

#[component]
pub fn Shell() -> impl IntoView {
    let app = app();
    effect(move || {
        let theme = name_of(THEMES, app.page.read().theme);
        document().document_element().map(|html| html.set_attribute("data-theme", theme).is_ok())
    });
    // A new address can change what is locked, so the inputs are built again.
    let layout = move || {
        app.page.with(|page| {
            vec![format!("{} {}", page.embed.map_or(0, |panel| panel as u8 + 1), page.lock.join(","))]
        })
    };
    each(layout, move |_| {
        Practice::provide();
        match app.page.get_untracked().embed {
            Some(panel) => view! { <Embed panel /> }.into_any(),
            None => view! { <Header /><Views /><Footer /> }.into_any(),
        }
    })
}

#[component]
pub fn Views() -> impl IntoView {
    let app = app();
    let shown = move |_: &str| match app.page.read_untracked().view {
        View::ItemSize => view! { <super::item_size::ItemSize /> }.into_any(),
        View::Simulate => view! { <Simulate /> }.into_any(),
        View::Learn => view! { <Learn /> }.into_any(),
        _ => view! { <Calculate /> }.into_any(),
    };
    view! {
        <main>
            <Messages />
            <WayBack />
            <super::import::Receipt />
            {each(move || vec![name_of(VIEWS, app.page.read().view).to_owned()], shown)}
        </main>
    }
}

#[component]
pub fn Header() -> impl IntoView {
    let (app, dialog) = (app(), RwSignal::new(String::new()));
    let tab = |(target, label): (View, &'static str)| {
        let current =
            Text::from(move || if app.page.read().view == target { "page" } else { "false" }.to_owned());
        let go = listener(move |_| app.page.write().view = target);
        view! { <button type="button" aria-current=current.attribute() on:click=go>{label}</button> }
            .into_any()
    };
    let opener = |label: &'static str, class: &'static str| view! { <Button label class on_click=move |()| dialog.set(label.to_owned()) /> };
    let shown = move |name: &str| {
        let on_close = Handler::from(move |()| dialog.set(String::new()));
        match name {
            "Saved" => view! { <SavedDialog on_close /> }.into_any(),
            "Export" => view! { <ExportDialog on_close /> }.into_any(),
            "Share" => view! { <ShareDialog on_close /> }.into_any(),
            _ => ().into_any(),
        }
    };
    let tabs = [
        (View::Calculate, "Calculate"),
        (View::Simulate, "Simulate"),
        (View::ItemSize, "Item size"),
        (View::Learn, "Learn"),
    ];
    view! {
        <header class="top">
            <h1>"DynamoDB Capacity Calculator"</h1>
            <nav aria-label="Views">{Vec::from(tabs.map(tab))}</nav>
            <div class="buttons">
                <super::import::OpenFile />
                {(!app.is_embedded()).then(|| opener("Saved", ""))}
                {opener("Export", "")}
                {opener("Share", "primary")}
            </div>
        </header>
        {each(move || vec![dialog.get()], shown)}
    }
}

#[component]
pub fn Messages() -> impl IntoView {
    let (app, work) = (app(), work());
    let alerts = move || {
        let mut alerts = app.alerts.get();
        if alerts.len() > MOST_ALERTS {
            let more = alerts.split_off(MOST_ALERTS).len();
            alerts.push(format!("And {more} more."));
        }
        list("", alerts)
    };
    let undo = move |()| {
        let last = app.undo.write().take();
        last.into_iter().for_each(|(_, restore)| restore.run(()));
    };
    effect(move || {
        (!app.alerts.read().is_empty() && !app.is_embedded()).then(|| show_soon("main > .warning"))
    });
    view! {
        {when(move || !app.alerts.read().is_empty(), move || view! {
            <div class="warning row">
                <div role="alert">{live(alerts)}</div>
                <Button label="Dismiss" on_click=move |()| app.alerts.set(Vec::new()) />
            </div>
        }.into_any())}
        {when(move || work.unsaved.read().is_some(), move || view! {
            <div class="toast unsaved">
                <p role="alert">"Your work is not saved. "{text(move || work.unsaved.get().map(|error| error.to_string()).unwrap_or_default())}</p>
                <DownloadScenario />
            </div>
        }.into_any())}
        <div role="status">
            {when(move || app.undo.read().is_some(), move || view! {
                <div class="toast">
                    <p>{text(move || app.undo.read().as_ref().map(|(done, _)| done.clone()).unwrap_or_default())}</p>
                    <Button label="Undo" class="undo" on_click=undo />
                    <Button label="Dismiss" on_click=move |()| app.undo.set(None) />
                </div>
            }.into_any())}
        </div>
    }
}

#[component]
pub fn Footer() -> impl IntoView {
    let app = app();
    let prices = each(
        move || vec![app.get("region")],
        move |_| {
            let region = app.scenario.read_untracked().table.region;
            view! {
            <p>
                {format!("Prices in US dollars for {}, published on {} in ", region.name, region.published)}
                <a href=region.source.clone() rel="noreferrer">"AWS's price list"</a>
                ". A month is 730 hours. Data transfer, DAX, pre-warming and tax are left out."
            </p>
        }
        .into_any()
        },
    );
    view! {
        <footer>
            {prices}
            <p>"Everything is calculated in your browser. This project is not affiliated with AWS."</p>
        </footer>
    }
}
