//! One panel for a frame in someone else's page.

use leptos::prelude::*;

use super::frame::{Footer, Messages, Views, page};
use crate::calc::{Direction, Lane};
use crate::link::page::{Lock, Panel};
use crate::link::settings::{Key, PolicyKey, ScenarioKey};
use crate::link::{self, embed};
use crate::ui::browser::{address, frame};
use crate::ui::calculate::{BreakEvenCard, Costs, Guide, Reverse, UnitCards, VerdictCard};
use crate::ui::cards::*;
use crate::ui::item_size::ItemSize;
use crate::ui::kit::*;
use crate::ui::learn::{FocusChoice, Quiz};
use crate::ui::simulate::TimelinePanel;
use crate::ui::state::{app, practice, work};

#[component]
pub fn Embed(panel: Panel) -> impl IntoView {
    frame::report_height();
    let practice = practice();
    let alone = move || {
        let has_prices = matches!(panel, Panel::Costs | Panel::BreakEven | Panel::Timeline);
        // The landmark has a name, so that a screen reader can tell it from the host page's own.
        view! {
            <main aria-label=panel.facts().title>
                {caption(panel)}
                <Messages />
                {content(panel)}
                {has_prices.then(|| view! { <Footer /> }.into_any())}
            </main>
        }
        .into_any()
    };
    let body = match panel {
        Panel::All => view! { {caption(panel)}{content(panel)} }.into_any(),
        // "Try it" opens in the frame, since a sandbox may block a new tab.
        _ => view! {
            {when(move || !practice.is_trying(), alone)}
            {when(move || practice.is_trying(), move || view! { {caption(panel)}<Views /> }.into_any())}
        }
        .into_any(),
    };
    // Links open in a new tab, because one that opened in the frame would join the host's history.
    view! { <div class="embed"><base target="_blank" />{body}</div> }
}

fn caption(panel: Panel) -> AnyView {
    let app = app();
    let work = work();
    let practice = practice();
    let full = move || {
        app.scenario.track();
        let mut page = app.page.read().in_full();
        let scenario = if panel == Panel::Practice {
            page.round = Some(practice.link());
            String::new()
        } else {
            link::for_address(&work.written())
        };
        address::with_fragment((scenario + &link::write_page(&page)).trim_start_matches('&'))
    };
    // A course page gets no link out, because answers given outside it would not be marked.
    let link = (!app.page.read_untracked().scorm).then(|| {
        view! { <a href=live_value(full) target="_blank">"Open the full calculator"</a> }.into_any()
    });
    match panel {
        Panel::All => view! { <aside class="caption" aria-label="Full page">{link}</aside> }.into_any(),
        _ => {
            view! { <header class="caption"><h1>{embed::default_title(panel)}</h1>{link}</header> }.into_any()
        }
    }
}

fn content(panel: Panel) -> AnyView {
    match panel {
        Panel::Units => with_inputs(panel, view! { <UnitCards /><Reverse /> }.into_any()),
        Panel::Costs => with_inputs(panel, view! { <VerdictCard /><Costs /> }.into_any()),
        Panel::BreakEven => with_inputs(panel, view! { <BreakEvenCard /> }.into_any()),
        Panel::Guide => view! { <Guide words_only=true /> }.into_any(),
        Panel::Practice => view! { <div class="stack"><FocusChoice /><Quiz /></div> }.into_any(),
        Panel::Timeline => with_inputs(panel, view! { <TimelinePanel /> }.into_any()),
        Panel::ItemSize => view! { <ItemSize /> }.into_any(),
        Panel::All => page(),
    }
}

fn inputs(panel: Panel) -> AnyView {
    let app = app();
    let shape = || view! { <ShapeGroup /> }.into_any();
    let has_shape = move || !app.has_trace();
    let target = |direction: Direction, label: &'static str| {
        let key = Key::Policy(Lane::table(direction), PolicyKey::Target);
        view! { <Field key label units=FieldUnit::Fixed("%") placeholder="automatic" /> }.into_any()
    };
    let more = match panel {
        Panel::Units => ().into_any(),
        Panel::Timeline => view! {
            {when(has_shape, shape)}
            <Fieldset legend="Auto scaling">
                {target(Direction::Read, "Read target")}
                {target(Direction::Write, "Write target")}
                <Check key=ScenarioKey::Burst label="Count on burst capacity" />
            </Fieldset>
        }
        .into_any(),
        _ => view! {
            {when(has_shape, move || view! { <Fold title="The peak">{shape()}</Fold> }.into_any())}
            <RegionAndStorage />
            <AssumptionsFold />
        }
        .into_any(),
    };
    view! { <Traffic direction=Direction::Read /><Traffic direction=Direction::Write />{more} }.into_any()
}

/// Inputs are folded away where they are all locked, or where a chart needs the width.
fn with_inputs(panel: Panel, results: AnyView) -> AnyView {
    let is_fixed = app().page.read_untracked().lock.contains(&Lock::All);
    let is_folded = is_fixed || panel == Panel::Timeline;
    let form = if is_folded {
        let title = if is_fixed { "See the workload" } else { "Change the workload" };
        view! { <Fold title><div class="columns">{inputs(panel)}</div></Fold> }.into_any()
    } else {
        view! { {(panel == Panel::Costs).then(|| view! { <AnswerStrip /> }.into_any())}{inputs(panel)} }
            .into_any()
    };
    let form = view! { <section class="card form" aria-label="The workload">{form}</section> }.into_any();
    // The other panels' headlines have a notice of their own.
    let staleness =
        matches!(panel, Panel::Units | Panel::BreakEven).then(|| view! { <Staleness /> }.into_any());
    let results = view! { <Results class="results">{results}{staleness}</Results> }.into_any();
    let (class, parts) =
        if is_folded { ("panel", vec![form, results]) } else { ("panel open", vec![results, form]) };
    view! { <div class=class>{parts}</div> }.into_any()
}
