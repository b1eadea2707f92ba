//! Files in and out: from a picker or a drop, and the scenario as a download.

use leptos::html;
use leptos::prelude::*;

use crate::link::saved::Saved;
use crate::ui::browser::files;
use crate::ui::kit::*;
use crate::ui::state::app;
use crate::work::Tab;

/// A copy, because the browser empties its list once the event is over. `None` if there are no files.
pub fn listed_files(list: Option<web_sys::FileList>) -> Option<Vec<web_sys::File>> {
    let list = list.filter(|list| list.length() > 0)?;
    Some((0..list.length()).filter_map(|position| list.get(position)).collect())
}

#[component]
pub fn FileButton(
    label: &'static str,
    #[prop(into)] on_choose: Handler<Vec<web_sys::File>>,
    #[prop(optional)] class: &'static str,
) -> impl IntoView {
    let input = NodeRef::<html::Input>::new();
    let chosen = listener(move |event: web_sys::Event| {
        let input = event_target::<web_sys::HtmlInputElement>(&event);
        listed_files(input.files()).into_iter().for_each(|files| on_choose.run(files));
        // Otherwise choosing the same file again would do nothing.
        input.set_value("");
    });
    any_view! {
        <Button label class on_click=move |()| input.get_untracked().iter().for_each(|input| input.click()) />
        <input node_ref=input type="file" multiple=true hidden=true on:change=chosen />
    }
}

#[component]
pub fn DownloadScenario() -> impl IntoView {
    let app = app();
    any_view! { <Button label="Download the scenario file" on_click=move |()| download_scenario(&untrack(|| app.with_tab(Tab::as_saved))) /> }
}

pub fn download_scenario(saved: &Saved) {
    files::download(&saved.name, "json", &saved.write());
}
