//! The advice: what to use, why, what to set, and the way to see it run.

use leptos::prelude::*;

use crate::calc::{Mode, Plan};
use crate::link::page::View;
use crate::link::recommended;
use crate::text::{self, verdict};
use crate::ui::cards::*;
use crate::ui::kit::*;
use crate::ui::state::app;

/// More would push the rest of the page away. The option's row in the table of costs has them all.
const MOST_SETTINGS: usize = 6;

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
    let winner = move || app.plan.read().winner().base();
    // Simulate shows the options, and today's table may be set up as none of them is.
    let can_be_shown = move || {
        app.plan.with(|plan| {
            plan.offer(winner()).is_some_and(|offer| offer.trial.setup == plan.winner().trial.setup)
        })
    };
    let loser = move || {
        app.plan
            .read()
            .cheaper_but_unsafe()
            .filter(|offer| offer.trial.outage.is_some())
            .map(|offer| offer.mode)
    };
    let simulate = move |mode: Mode| {
        app.page.update(|page| {
            page.view = View::Simulate;
            page.option = Some(mode);
        });
        focus_soon(".timeline .plot");
    };
    let why_not = move |mode: Option<Mode>| {
        let button = |mode: Mode| {
            let label = format!("See where {} throttles", text::phrase(mode));
            any_view! { <Button label on_click=move |()| simulate(mode) /> }
        };
        mode.map(button).into_any()
    };
    let buttons = move || {
        any_view! {
            <div class="buttons">
                <Button label="See it minute by minute" on_click=move |()| simulate(untrack(winner)) shown=can_be_shown />
                {keyed(loser, why_not)}
            </div>
        }
    };
    any_view! {
        <section class="card verdict" aria-label="Verdict">
            <Staleness />
            {words}
            {settings(!app.is_embedded())}
            {when(move || app.page.read().has_views() && app.plan.read().demand.total() > 0.0, buttons)}
        </section>
    }
}

/// An embed has a fixed height, so there it starts closed.
fn settings(is_open: bool) -> AnyView {
    let plan = app().plan;
    let lines = Memo::new(move |_| lines(&plan.read()));
    let title = with_plan(
        |plan| any_view! { <data data-figure=recommended::FIGURE value=recommended::keys(plan)>"What to set"</data> },
    );
    let class = move || if lines.read().is_empty() { "to-set empty" } else { "to-set" }.to_owned();
    any_view! {
        <details class=live_value(class) open=is_open>
            <summary><span class="title">{title}</span></summary>
            {live(move || list("notes", lines.get()))}
        </details>
    }
}

fn lines(plan: &Plan) -> Vec<String> {
    let mut lines = Vec::from_iter(text::tuning::advised(plan).iter().map(ToString::to_string));
    if lines.len() > MOST_SETTINGS {
        lines.truncate(MOST_SETTINGS);
        lines.push("Open this option in the table of costs to see the rest.".to_owned());
    }
    lines
}
