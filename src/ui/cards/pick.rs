//! Files in and out: from a picker or a drop to text, and the scenario as a download.

use leptos::html;
use leptos::prelude::*;

use crate::import::{self, File};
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

/// The files' text, or why one of them could not be had.
pub async fn texts(files: Vec<web_sys::File>) -> Result<Vec<File>, String> {
    let files = &Vec::from_iter(files.into_iter().map(gloo_file::File::from));
    for file in files {
        import::check_size(&file.name(), file.size()).map_err(|error| error.to_string())?;
    }
    let mut texts = Vec::new();
    for file in files {
        let name = file.name();
        let text = gloo_file::futures::read_as_text(file).await;
        let unread = |_| {
            format!("{name}: the browser could not read it. If it is a folder, open the files inside it.")
        };
        texts.push(File { text: text.map_err(unread)?, name });
    }
    Ok(texts)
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
