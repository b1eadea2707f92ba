//! The teacher's part of the Share dialog: an iframe to paste, and the packages to download.

use leptos::prelude::*;

use crate::formats::embed::{self, Lock};
use crate::formats::link;
use crate::formats::page::{PANELS, Page, Panel, THEMES, View};
use crate::formats::settings::{choose, name_of};
use crate::ui::app::app;
use crate::ui::browser::address;
use crate::ui::kit::*;
use crate::ui::learn::practice;
use crate::ui::work::work;

#[component]
pub fn Embedding() -> impl IntoView {
    // Only the published site links to its wasm by a hashed name, and only it has the packages beside it.
    let is_site = matches!(document().query_selector("link#wasm[href*='app-']"), Ok(Some(_)));
    let packages = || {
        view! {
            <Fold title="Use it offline, or in a learning system">
                {package("calculator.html", "The whole calculator in one file. It runs from disk, with no connection.")}
                {package("scorm.zip", "A practice round as a SCORM 1.2 package. It reports its score, and resumes.")}
            </Fold>
        }
        .into_any()
    };
    view! {
        <div class="embedding">
            <Fold title="Embed in a course">{builder()}</Fold>
            {is_site.then(packages)}
        </div>
    }
}

fn package(file: &'static str, what: &'static str) -> AnyView {
    view! { <div><a href=file download=file>{format!("Download {file}")}</a>{hint(what)}</div> }.into_any()
}

fn builder() -> AnyView {
    let (here, written, round) =
        (app().page.get_untracked(), work().written(), untrack(|| practice().link()));
    let first = match here.view {
        View::Calculate => Panel::Costs,
        View::Simulate => Panel::Timeline,
        View::ItemSize => Panel::ItemSize,
        View::Learn => Panel::Practice,
    };
    let (name, theme) = (RwSignal::new(name_of(PANELS, first).to_owned()), RwSignal::new("auto".to_owned()));
    let (title, locked) = (RwSignal::new(String::new()), RwSignal::new(Vec::<String>::new()));
    let same_round = RwSignal::new(false);
    let panel = move || choose(PANELS, &name.read()).unwrap_or(first);
    let fits = link::fits(&written);
    let address = Memo::new(move |_| {
        let (panel, locked) = (panel(), locked.read());
        let keys = panel.facts().locks.iter().map(|lock| lock.1.to_owned());
        let page = Page {
            view: if panel == Panel::All { here.view } else { View::default() },
            embed: Some(panel),
            lock: keys.filter(|keys| locked.contains(keys)).collect(),
            theme: choose(THEMES, &theme.read()).unwrap_or_default(),
            round: (panel == Panel::Practice && same_round.get()).then(|| round.clone()),
            scorm: false,
        };
        let scenario = if panel == Panel::Practice { "v=1" } else { &written };
        address::with_fragment(&[scenario, &link::write_page(&page)].concat())
    });

    let chip = move |&(label, keys): &Lock| {
        let toggle = move |on: bool| {
            let mut locked = locked.write();
            locked.retain(|each| each != keys);
            locked.extend(on.then(|| keys.to_owned()));
        };
        let is_on = move || yes_no(locked.read().iter().any(|each| each == keys));
        tick("chip", label.to_owned(), is_on.into(), toggle.into(), false)
    };
    let particular = move |_: &str| match (panel(), panel().facts().locks) {
        (Panel::Practice, _) => {
            let label = "Give everyone the round that is open in Learn".to_owned();
            tick(
                "check",
                label,
                (move || yes_no(same_round.get())).into(),
                (move |on| same_round.set(on)).into(),
                false,
            )
        }
        (_, []) => ().into_any(),
        (_, locks) => view! {
            <fieldset>
                <legend class="hint">"Lock, so that students cannot change"</legend>
                <div class="chips">{locks.iter().map(chip).collect::<Vec<_>>()}</div>
            </fieldset>
        }
        .into_any(),
    };
    let output = move || {
        // A new frame each time, because a change of address in the old one would join the history.
        let preview = move |address: &str| {
            view! { <iframe class="preview" title="Preview" src=address.to_owned() height=panel().facts().height.to_string()></iframe> }.into_any()
        };
        let on_disk = address.read().starts_with("file:");
        view! {
            <CopyBox label="HTML to paste into your page" rows=4 content=move || embed::snippet(&address.read(), &title.read(), panel()) />
            {on_disk.then(|| view! { <p class="warning">"This address is on your own disk. Upload the file to your course, and put its address before the #."</p> }.into_any())}
            {each(move || vec![address.get()], preview)}
        }
        .into_any()
    };
    let has_link = move || fits || panel() == Panel::Practice;
    let panels =
        PANELS.iter().map(|&(name, panel)| (name.to_owned(), panel.facts().title.to_owned())).collect();
    let themes = options(&[("auto", "Reader's theme"), ("light", "Light"), ("dark", "Dark")]);
    let id = new_id();
    view! {
        <div class="fields">
            <Select label="Panel" options=panels value=move || name.get() on_change=move |chosen| name.set(chosen) />
            <div class="field wide">
                <label for=id.clone()>"Title, for screen readers"</label>
                <div class="control">
                    <input
                        id=id
                        type="text"
                        placeholder=Text::from(move || embed::default_title(panel())).attribute()
                        on:input=listener(move |event: web_sys::Event| title.set(event_target_value(&event)))
                    />
                </div>
            </div>
            {each(move || vec![name.get()], particular)}
            <Segments label="Theme" options=themes value=move || theme.get() on_change=move |chosen| theme.set(chosen) />
        </div>
        {when(has_link, output)}
        {when(move || !has_link(), || hint("A frame takes its scenario from a link. Remove the trace, or import a shorter one."))}
    }
    .into_any()
}
