//! The Calculate view: the verdict, and the figures behind it.

mod costs;
mod guide;
mod savings;
mod units;

use leptos::prelude::*;

pub use self::costs::{BreakEvenCard, Costs};
pub use self::guide::Guide;
pub use self::units::{Reverse, UnitCards};
use super::cards::*;
use super::kit::*;
use super::state::app;
use crate::calc::Mode;
use crate::link::page::View;
use crate::text::tuning::TUNE;
use crate::text::verdict;

#[component]
pub fn Calculate() -> impl IntoView {
    view! {
        <div class="workspace">
            <Results class="answer"><VerdictCard /></Results>
            <Form />
            <Results class="results">
                <UnitCards />
                <Costs />
                <div class="pair">
                    <BreakEvenCard />
                    <Guide />
                </div>
                <savings::Savings />
                <Reverse />
            </Results>
        </div>
    }
}

#[component]
pub fn VerdictCard() -> impl IntoView {
    let words = with_plan(|plan| {
        view! {
            <div aria-live="polite" aria-atomic="true">
                <h2 class="headline">{prose(&verdict::headline(plan))}</h2>
            </div>
            <p>{prose(&verdict::reason(plan))}</p>
            {list("notes", verdict::notes(plan))}
        }
        .into_any()
    });
    let app = app();
    let tune = move |()| {
        app.page.write().view = View::Simulate;
        app.wants_tuning.set(true);
        focus_soon(".tuner button");
    };
    let can_tune = move || {
        app.page.read().has_views() && app.plan.read().verdict.lost_on_throttling == Some(Mode::AutoScaling)
    };
    let offer =
        when(can_tune, move || view! { <Button label=TUNE class="primary" on_click=tune /> }.into_any());
    view! { <section class="card verdict" aria-label="Verdict"><Staleness />{words}{offer}</section> }
}
