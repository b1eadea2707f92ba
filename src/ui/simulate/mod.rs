//! The Simulate view: why a table throttles, and what to do about it.

mod commitments;
mod log;
mod policy;
mod timeline;
mod tuned;
mod viewer;

use leptos::prelude::*;

use self::viewer::Viewer;
use super::browser::style::Styles;
use super::cards::*;
use super::kit::*;
use super::state::app;
use crate::calc::Mode;
use crate::text::number::round_money;
use crate::text::{self, TermFinder};

static STYLES: Styles = Styles::new(include_str!("../../../style/simulate.css"));

#[component]
pub fn Simulate() -> impl IntoView {
    STYLES.adopt();
    let viewer = Viewer::new();
    let plan = app().plan;
    any_view! {
        {intro("See when a table throttles, and why, minute by minute.", "Change the traffic")}
        {pinned(move || in_brief(viewer))}
        <div class="workspace">
            <Results class="answer"><RecordedThrottling />{conclusion(viewer)}</Results>
            <Results class="results">
                {timeline::card(viewer)}
                {out_of_sight(move || any_view! { <div class="pair">{log::card(viewer)}{policy::card(viewer)}</div> })}
                {when(move || plan.read().offer(Mode::Tuned).is_some(), || out_of_sight(|| any_view! { <tuned::TunedCard /> }))}
                {out_of_sight(|| any_view! { <commitments::Commitments /> })}
                {out_of_sight(savings_plan)}
            </Results>
            {staged(|| any_view! { <Form /> })}
        </div>
    }
}

/// The timeline with its conclusion and its log, for an embed.
#[component]
pub fn TimelinePanel() -> impl IntoView {
    STYLES.adopt();
    let viewer = Viewer::new();
    any_view! { <Results class="results"><RecordedThrottling />{conclusion(viewer)}{timeline::card(viewer)}{log::card(viewer)}</Results> }
}

fn in_brief(viewer: Viewer) -> AnyView {
    let words = live(move || {
        let timeline = viewer.timeline.get();
        let [finding, _] = text::log::headline(&timeline.plan, timeline.offer());
        let bill = format!("{} a month", round_money(timeline.offer().total()));
        any_view! { <strong>{finding.to_string()}</strong><span>{bill}</span> }
    });
    any_view! { <div class="strip" aria-hidden="true">{words}<Staleness /></div> }
}

fn conclusion(viewer: Viewer) -> AnyView {
    let words = live(move || {
        let timeline = viewer.timeline.get();
        let [finding, detail] = text::log::headline(&timeline.plan, timeline.offer());
        let finder = &mut TermFinder::default();
        let [finding, detail] = [finding, detail].map(|words| prose_in(&words, finder));
        any_view! { {headline(finding)}<p>{detail}</p> }
    });
    any_view! { <section class="card verdict" aria-label="Conclusion"><Staleness />{words}</section> }
}
