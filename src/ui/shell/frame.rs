//! What stands around a view: dialogs, messages and the footer.

use std::time::Duration;

use leptos::prelude::*;

use super::header::Header;
use super::undo;
use crate::calc::{HOURS_PER_MONTH, Planner, Region};
use crate::link::page::View;
use crate::ui::account::AccountView;
use crate::ui::browser::focus::show_soon;
use crate::ui::calculate::Calculate;
use crate::ui::cards::*;
use crate::ui::export::ExportDialog;
use crate::ui::import::Receipt;
use crate::ui::item_size::ItemSize;
use crate::ui::kit::*;
use crate::ui::learn::{Learn, way_back};
use crate::ui::saved::SavedDialog;
use crate::ui::share::ShareDialog;
use crate::ui::simulate::Simulate;
use crate::ui::state::{OpenDialog, app};

/// A long list of faults would push the page out of sight.
const MOST_ALERTS: usize = 12;

/// By then the first view has what it needs, and the connection is idle.
const SETTLED: Duration = Duration::from_millis(500);

/// The whole page.
pub fn page() -> AnyView {
    set_timeout(|| fetch_parts!(details, simulate, files, items, learn, account), SETTLED);
    any_view! { <Header />{dialogs()}<Views /><Footer /> }
}

#[component]
pub fn Views() -> impl IntoView {
    let app = app();
    let shown = move |view: View| match view {
        View::ItemSize => item_size(),
        View::Simulate => later!(simulate, any_view! { <Simulate /> }),
        View::Account => later!(account, any_view! { <AccountView /> }),
        View::Learn => later!(learn, any_view! { <Learn /> }),
        View::Calculate => staged(|| any_view! { <Calculate /> }),
    };
    any_view! {
        <main>
            <Messages />
            {when(move || app.is_trying(), || later!(learn, way_back()))}
            <Receipt />
            {keyed(move || app.page.read().view, shown)}
        </main>
    }
}

pub fn item_size() -> AnyView {
    later!(items, any_view! { <ItemSize /> })
}

fn dialogs() -> AnyView {
    let app = app();
    let shown =
        |open: Option<OpenDialog>| open.map(|open| later!(files, dialog(open), open: OpenDialog)).into_any();
    keyed(move || app.dialog.get(), shown)
}

fn dialog(open: OpenDialog) -> AnyView {
    let app = app();
    let on_close = Handler::from(move |()| app.dialog.set(None));
    match open {
        OpenDialog::Saved => any_view! { <SavedDialog on_close /> },
        OpenDialog::Export => any_view! { <ExportDialog on_close /> },
        OpenDialog::Share => any_view! { <ShareDialog on_close /> },
    }
}

#[component]
pub fn Messages() -> impl IntoView {
    let app = app();
    let alerts = move || {
        let mut alerts = app.alerts.get();
        if alerts.len() > MOST_ALERTS {
            let more = alerts.split_off(MOST_ALERTS).len();
            alerts.push(format!("And {more} more."));
        }
        list("", alerts)
    };
    effect(move || {
        (!app.alerts.read().is_empty() && !app.is_embedded()).then(|| show_soon("main > .warning"))
    });
    let alerts_box = move || {
        any_view! {
            <div class="warning row">
                <div role="alert">{live(alerts)}</div>
                <Button label="Dismiss" on_click=move |()| app.alerts.set(Vec::new()) />
            </div>
        }
    };
    any_view! {
        {when(move || !app.alerts.read().is_empty(), alerts_box)}
        {when(app.follow_tab(|tab| tab.unsaved.is_some()), unsaved_toast)}
        {when(app.follow(|scenario| Planner::light_for(scenario).is_none()), || later!(details, whole_planner()))}
        {undo::report()}
    }
}

/// It shows nothing. Being a view, it is loaded and tried again as the others are.
fn whole_planner() -> AnyView {
    app().plan_with(Planner::WHOLE);
    ().into_any()
}

fn unsaved_toast() -> AnyView {
    let app = app();
    let why = move || app.with_tab(|tab| tab.unsaved).map(|error| error.to_string()).unwrap_or_default();
    any_view! { <div class="toast unsaved"><p role="alert">"Your work is not saved. "{live_text(why)}</p><DownloadScenario /></div> }
}

#[component]
pub fn Footer() -> impl IntoView {
    let app = app();
    let prices = |region: &'static Region| {
        any_view! {
            <p>
                {format!("Prices in US dollars for {}, published on {} in ", region.name, region.published)}
                <a href=region.source.clone() rel="noreferrer">"AWS's price list"</a>
                {term(&format!(". A month is {HOURS_PER_MONTH} hours. Data transfer, pre-warming and tax are left out."))}
            </p>
        }
    };
    any_view! {
        <footer>
            {keyed(move || app.scenario.read().table.region, prices)}
            <p>"Everything is calculated in your browser. This project is not affiliated with AWS."</p>
        </footer>
    }
}
