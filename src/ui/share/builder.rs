//! The teacher's part of the Share dialog: an iframe to paste, and the packages to download.

use leptos::prelude::*;

use crate::learn::course::{Place, lessons};
use crate::link;
use crate::link::embed::{self, LockGroup};
use crate::link::page::{PANELS, Page, Panel, THEMES, Theme, View};
use crate::text::{name_of, values};
use crate::ui::browser::address;
use crate::ui::kit::*;
use crate::ui::state::{app, practice};
use crate::work::Tab;

/// Stands for the address of the offline file, until the teacher has uploaded it.
const UPLOADED: &str = "ADDRESS-OF-THE-FILE";
const ON_DISK: &str =
    "This calculator is a file on your own disk. Upload it to your course, and put its address before the #.";

#[component]
pub fn Embedding() -> impl IntoView {
    // Only the published site links to its wasm by a hashed name, and only it has the packages beside it.
    let is_site = matches!(document().query_selector("link#wasm[href*='app-']"), Ok(Some(_)));
    let packages = || {
        any_view! {
            <Fold title="Use it offline, or in a learning system">
                {package("calculator.html", "The whole calculator in one file. It runs from disk, with no connection.")}
                {package("scorm.zip", "A practice round as a SCORM 1.2 package. It reports the score to your course, and lets a student continue later.")}
                {package("scorm-course.zip", "The lessons as a SCORM 1.2 package. It reports completion and a score, and lets a student continue later.")}
            </Fold>
        }
    };
    any_view! {
        <div class="embedding">
            <Fold title="Embed in a course">{builder()}</Fold>
            {is_site.then(packages)}
        </div>
    }
}

fn package(file: &'static str, what: &'static str) -> AnyView {
    any_view! { <div><a href=file download=file>{format!("Download {file}")}</a>{hint(what)}</div> }
}

/// Such a panel brings its own numbers, so its link needs no scenario.
fn is_about_learning(panel: Panel) -> bool {
    panel.facts().view == View::Learn
}

fn builder() -> AnyView {
    let app = app();
    let round = untrack(|| practice().link());
    let here = app.page.get_untracked();
    let lesson = RwSignal::new(Place::from_page(&here).map(|place| place.lesson));
    let first = match here.view {
        View::Learn if here.lesson.is_some() => Panel::Lesson,
        View::Calculate | View::Account => Panel::Costs,
        View::Simulate => Panel::Timeline,
        View::ItemSize => Panel::ItemSize,
        View::Learn => Panel::Practice,
    };
    let panel = RwSignal::new(first);
    let theme = RwSignal::new(Theme::Auto);
    let title = RwSignal::new(String::new());
    let locked = RwSignal::new(Vec::<LockGroup>::new());
    let same_round = RwSignal::new(false);
    let written = move || app.with_tab(Tab::written);
    let fragment = Memo::new(move |_| {
        let panel = panel.get();
        let groups = panel.facts().locks.iter().filter(|group| locked.read().contains(group));
        let here = app.page.get();
        let mut page = Page {
            lock: groups.flat_map(|group| group.locks()).collect(),
            theme: theme.get(),
            round: (panel == Panel::Practice && same_round.get()).then(|| round.clone()),
            ..here.in_panel(panel)
        };
        if panel == Panel::Lesson {
            page.lesson = lesson.get().map(|lesson| lesson.to_string());
        }
        let scenario = if is_about_learning(panel) { "v=1".to_owned() } else { written() };
        link::join(&scenario, &app.with_tab(|tab| tab.linked_page(&page)))
    });

    let chip = move |&group: &LockGroup| {
        let is_on = move || locked.read().contains(&group);
        any_view! { <Tick class="chip" label=group.label() is_on on_change=move |on| toggle(&mut locked.write(), group, on) /> }
    };
    let particular = move |panel: Panel| match (panel, panel.facts().locks) {
        (Panel::Practice, _) => {
            let label = "Give everyone the round that is open in Learn";
            any_view! { <Tick label is_on=same_round on_change=move |on| same_round.set(on) /> }
        }
        (Panel::Lesson, _) => {
            let list = |lesson: &Option<usize>| match *lesson {
                Some(lesson) => Listed::new(&lesson.to_string(), &Place::start_of(lesson).lesson_name()),
                None => Listed::new("all", "The whole course"),
            };
            let choices = Vec::from_iter([None].into_iter().chain((1..=lessons().len()).map(Some)));
            any_view! { <Select label="Lesson" picker=Picker::of_signal(&choices, list, lesson) /> }
        }
        (_, []) => ().into_any(),
        (_, locks) => chips("Choose what students cannot change", locks.iter().map(chip).collect()),
    };
    let output = move || {
        // A new frame each time, because a change of address in the old one would join the history.
        let preview = move |address: String| {
            any_view! { <iframe class="preview" title="Preview" src=address height=panel.get().facts().height.to_string()></iframe> }
        };
        let is_on_disk = address::is_on_disk();
        let snippet = move || {
            let fragment = fragment.get();
            let address =
                if is_on_disk { format!("{UPLOADED}#{fragment}") } else { address::with_fragment(&fragment) };
            embed::snippet(&address, &title.read(), panel.get())
        };
        any_view! {
            <CopyBox label="HTML to paste into your page" rows=4 content=snippet />
            {is_on_disk.then(|| warning(ON_DISK))}
            {keyed(move || address::with_fragment(&fragment.read()), preview)}
        }
    };
    let has_link = move || link::fits(&written()) || is_about_learning(panel.get());
    let list_panel = |&panel: &Panel| Listed::new(name_of(PANELS, panel), panel.facts().title);
    let list_theme = |&theme: &Theme| {
        let label = match theme {
            Theme::Auto => "Reader's theme",
            Theme::Light => "Light",
            Theme::Dark => "Dark",
        };
        Listed::new(name_of(THEMES, theme), label)
    };
    let panels = Picker::of_signal(&values(PANELS), list_panel, panel);
    let themes = Picker::of_signal(&values(THEMES), list_theme, theme);
    let attributes =
        view! { <{..} placeholder=live_value(move || embed::default_title(panel.get())) /> }.into_any_attr();
    any_view! {
        <div class="fields">
            <Select label="Panel" picker=panels />
            <TextBox label="Title, for screen readers" text=title attributes wide=true />
            {keyed(move || panel.get(), particular)}
            <Segments label="Theme" picker=themes />
        </div>
        {when(has_link, output)}
        {hint_when(move || !has_link(), "This scenario is too large for a link, and an embedded panel needs one. Remove the trace, or import a shorter one.")}
    }
}
