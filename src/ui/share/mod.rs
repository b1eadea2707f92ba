//! The Share dialog.

mod builder;

use leptos::prelude::*;

use super::browser::address;
use super::cards::*;
use super::kit::*;
use super::state::{app, work};
use crate::calc::limits;
use crate::link;

#[component]
pub fn ShareDialog(on_close: Handler) -> impl IntoView {
    let app = app();
    let work = work();
    let written = work.written();
    let content = if link::fits(&written) {
        let address =
            address::with_fragment(&(written + &link::write_page(&app.page.read_untracked().in_full())));
        any_view! {
            <CopyBox label="Link to this scenario" content=move || address.clone() copy_at_once=true />
            {hint("The link holds the whole scenario. Nothing is sent to a server.")}
        }
    } else {
        let words = format!(
            "This scenario does not fit in a link, which holds {} kB. Send the file instead: it has everything, the trace included.",
            limits::LINK_BYTES / 1000
        );
        any_view! { {warning(&words)}<DownloadScenario /> }
    };
    any_view! { <Dialog title="Share" on_close>{content}<builder::Embedding /></Dialog> }
}
