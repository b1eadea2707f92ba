//! The Share dialog.

use leptos::prelude::*;

use super::app::app;
use super::browser::{address, files};
use super::kit::*;
use super::work::work;
use crate::formats::link;

#[component]
pub fn ShareDialog(on_close: Handler) -> impl IntoView {
    let (app, work) = (app(), work());
    let written = work.written();
    let content = if link::fits(&written) {
        let address =
            address::with_fragment(&(written + &link::write_page(&app.page.read_untracked().in_full())));
        view! {
            <CopyBox label="Link to this scenario" content=move || address.clone() copy_at_once=true />
            {hint("The link holds the whole scenario. Nothing is sent to a server.")}
        }
        .into_any()
    } else {
        view! {
            <p class="warning">"This scenario does not fit in a link, which holds 64 kB. Send the file instead: it has everything, the trace included."</p>
            <DownloadScenario />
        }
        .into_any()
    };
    view! { <Dialog title="Share" on_close>{content}<super::embed::Embedding /></Dialog> }
}

#[component]
pub fn DownloadScenario() -> impl IntoView {
    let work = work();
    let download = move |()| {
        work.name.with_untracked(|name| files::download(name, "json", &work.as_saved(name).write()))
    };
    view! { <Button label="Download the scenario file" on_click=download /> }
}
