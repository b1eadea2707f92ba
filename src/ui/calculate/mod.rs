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
    any_view! {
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
        any_view! {
            {headline(prose(&verdict::headline(plan)))}
            <p>{prose(&verdict::reason(plan))}</p>
            {list("notes", verdict::notes(plan))}
        }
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
    any_view! {
        <section class="card verdict" aria-label="Verdict">
            <Staleness />
            {words}
            <Button label=TUNE class="primary" on_click=tune shown=can_tune />
        </section>
    }
}
