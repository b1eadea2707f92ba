//! One panel for a frame in someone else's page.

use leptos::prelude::*;

use super::frame::{Footer, Messages, Views, item_size, page};
use crate::calc::{Direction, Lane};
use crate::learn::course::Place;
use crate::link::page::{Lock, Page, Panel};
use crate::link::settings::{Key, PolicyKey, Switch};
use crate::link::{self, embed};
use crate::ui::browser::{address, frame};
use crate::ui::calculate::{BreakEvenCard, Costs, Guide, Reverse, UnitCards, VerdictCard};
use crate::ui::cards::*;
use crate::ui::kit::*;
use crate::ui::learn::{course_panel, practice_panel};
use crate::ui::simulate::TimelinePanel;
use crate::ui::state::{app, course, practice};

#[component]
pub fn Embed(panel: Panel) -> impl IntoView {
    frame::report_height();
    let app = app();
    let alone = move || {
        let has_prices = matches!(panel, Panel::Costs | Panel::BreakEven | Panel::Timeline);
        // The landmark has a name, so that a screen reader can tell it from the host page's own.
        any_view! {
            <main aria-label=panel.facts().title>
                {caption(panel)}
                <Messages />
                {content(panel)}
                {has_prices.then(|| any_view! { <Footer /> })}
            </main>
        }
    };
    let body = match panel {
        Panel::All => any_view! { {caption(panel)}{content(panel)} },
        // "Try it" opens in the frame, since a sandbox may block a new tab.
        _ => any_view! {
            {when(move || !app.is_trying(), alone)}
            {when(move || app.is_trying(), move || any_view! { {caption(panel)}<Views /> })}
        },
    };
    // Links open in a new tab, because one that opened in the frame would join the host's history.
    any_view! { <div class="embed"><base target="_blank" />{body}</div> }
}

fn caption(panel: Panel) -> AnyView {
    let app = app();
    match panel {
        Panel::Practice => later!(learn, round_caption()),
        Panel::Lesson => later!(learn, lesson_caption()),
        _ => caption_with(panel, (move || app.fragment_for(&app.page.read().in_full())).into()),
    }
}

fn round_caption() -> AnyView {
    let app = app();
    let practice = practice();
    let fragment =
        move || link::page_alone(&Page { round: Some(practice.link()), ..app.page.read().in_full() });
    caption_with(Panel::Practice, fragment.into())
}

fn lesson_caption() -> AnyView {
    let app = app();
    let course = course();
    let fragment = move || {
        let mut page = app.page.read().in_full();
        Place::write(course.state.read().place(), &mut page);
        link::page_alone(&page)
    };
    caption_with(Panel::Lesson, fragment.into())
}

/// `fragment` opens the same thing in the full calculator.
fn caption_with(panel: Panel, fragment: LiveText) -> AnyView {
    let app = app();
    let full = move || address::with_fragment(&fragment.get());
    // A course page gets no link out, because answers given outside it would not be marked.
    let link = (!app.page.read_untracked().scorm).then(|| {
        any_view! { <a href=live_value(full) target="_blank">"Open the full calculator"</a> }
    });
    match panel {
        Panel::All => any_view! { <aside class="caption" aria-label="Full page">{link}</aside> },
        _ => {
            any_view! { <header class="caption"><h1>{embed::default_title(panel)}</h1>{link}</header> }
        }
    }
}

fn content(panel: Panel) -> AnyView {
    match panel {
        Panel::Units => with_inputs(panel, any_view! { <UnitCards /><Reverse /> }),
        Panel::Costs => with_inputs(panel, any_view! { <RecordedThrottling /><VerdictCard /><Costs /> }),
        Panel::BreakEven => with_inputs(panel, later!(details, any_view! { <BreakEvenCard /> })),
        Panel::Guide => later!(details, any_view! { <Guide words_only=true /> }),
        Panel::Practice => later!(learn, practice_panel()),
        Panel::Lesson => later!(learn, course_panel()),
        Panel::Timeline => with_inputs(panel, later!(simulate, any_view! { <TimelinePanel /> })),
        Panel::ItemSize => item_size(),
        Panel::All => page(),
    }
}

fn inputs(panel: Panel) -> AnyView {
    let app = app();
    let shape = || any_view! { <ShapeGroup /> };
    let has_shape = move || !app.has_trace();
    let more = match panel {
        Panel::Units => ().into_any(),
        Panel::Timeline => any_view! {
            {when(has_shape, shape)}
            {later!(simulate, scaling_inputs())}
        },
        _ => any_view! {
            {when(has_shape, move || any_view! { <Fold title="The peak">{shape()}</Fold> })}
            <RegionAndStorage />
            <AssumptionsFold />
        },
    };
    any_view! { <Traffic direction=Direction::Read /><Traffic direction=Direction::Write />{more} }
}

fn scaling_inputs() -> AnyView {
    let target = |direction: Direction, label: &'static str| {
        let key = Key::Policy(Lane::table(direction), PolicyKey::Target);
        any_view! { <Field key label /> }
    };
    any_view! {
        <Fieldset legend="Auto scaling">
            {target(Direction::Read, "Read target")}
            {target(Direction::Write, "Write target")}
            <Check switch=Switch::Burst />
        </Fieldset>
    }
}

/// Inputs are folded away where they are all locked, or where a chart needs the width.
fn with_inputs(panel: Panel, results: AnyView) -> AnyView {
    let is_fixed = app().page.read_untracked().lock.contains(&Lock::All);
    let is_folded = is_fixed || panel == Panel::Timeline;
    let form = if is_folded {
        let title = if is_fixed { "See the workload" } else { "Change the workload" };
        any_view! { <Fold title><div class="columns">{inputs(panel)}</div></Fold> }
    } else {
        any_view! { {(panel == Panel::Costs).then(|| any_view! { <AnswerStrip /> })}{inputs(panel)} }
    };
    let form = any_view! { <section class="card form" aria-label="The workload">{form}</section> };
    // The other panels' headlines have a notice of their own.
    let staleness = matches!(panel, Panel::Units | Panel::BreakEven).then(|| any_view! { <Staleness /> });
    let results = any_view! { <Results class="results">{results}{staleness}</Results> };
    let (class, parts) =
        if is_folded { ("panel", vec![form, results]) } else { ("panel open", vec![results, form]) };
    any_view! { <div class=class>{parts}</div> }
}
