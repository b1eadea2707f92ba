//! The Share dialog.

mod builder;

use leptos::prelude::*;

use super::browser::address;
use super::cards::*;
use super::kit::*;
use super::state::app;
use crate::calc::limits;
use crate::link;
use crate::link::page::View;

const ON_DISK: &str = "This calculator is a file on your own disk, so nobody else can open its address. Send the scenario file, \
                       or put this text after the address of a copy that is on the web.";

#[component]
pub fn ShareDialog(on_close: Handler) -> impl IntoView {
    let app = app();
    let fits = move || app.with_tab(|tab| link::fits(&tab.written()));
    let content = |fits: bool| if fits { the_link() } else { the_file() };
    any_view! { <Dialog title="Share" on_close>{keyed(fits, content)}<builder::Embedding /></Dialog> }
}

fn the_link() -> AnyView {
    let app = app();
    let fragment = move || app.fragment_for(&app.page.read().in_full());
    let lacks_items = move || {
        let is_own = app.with_tab(|tab| !tab.desk().sample.is_example());
        is_own && app.page.read().view == View::ItemSize && !fragment().contains("&item=")
    };
    let link = match address::is_on_disk() {
        true => any_view! {
            {warning(ON_DISK)}
            <DownloadScenario />
            <CopyBox label="The end of a link to this scenario" content=move || format!("#{}", fragment()) />
        },
        false => any_view! {
            <CopyBox label="Link to this scenario" content=move || address::with_fragment(&fragment()) copy_at_once=true />
            {hint("The link holds the whole scenario. Nothing is sent to a server.")}
        },
    };
    let is_on_account = move || app.page.read().view == View::Account;
    any_view! {
        {link}
        {hint_when(lacks_items, "Your items are not in the link, because it has room for only one short item.")}
        {hint_when(is_on_account, "An account is never in a link. To share one, send its report.")}
    }
}

fn the_file() -> AnyView {
    let words = format!(
        "This scenario does not fit in a link, which holds {} kB. Send the file instead: it has everything, the trace included.",
        limits::LINK_BYTES / 1000
    );
    any_view! { {warning(&words)}<DownloadScenario /> }
}
