//! What the imported metrics say of throttling, and how well the model fits them.

use leptos::prelude::*;

use super::results::with_plan;
use crate::calc::{History, POOR_FIT, Percent, Plan, Scenario, recorded_throttling};
use crate::text::{Prose, history};
use crate::ui::kit::*;
use crate::ui::state::app;

/// A card for a table that was throttled. Otherwise it is a quiet line, or nothing.
#[component]
pub fn RecordedThrottling() -> impl IntoView {
    let app = app();
    when(move || app.has_trace(), || later!(details, recorded()))
}

fn recorded() -> AnyView {
    with_plan(|Plan { scenario, history, model_fit, .. }| {
        let fit = model_fit.map(fit);
        match history {
            Some(history) => card(scenario, history, fit),
            None => {
                let calm = recorded_throttling(scenario).map(|_| hint(history::no_throttling()));
                (calm.is_some() || fit.is_some())
                    .then(|| any_view! { <div class="calm">{calm}{fit}</div> })
                    .into_any()
            }
        }
    })
}

fn card(scenario: &Scenario, history: &History, fit: Option<AnyView>) -> AnyView {
    let worst = history.worst();
    let labelled =
        |label: &'static str, words: Prose| any_view! { <p><strong>{label}</strong>{prose(&words)}</p> };
    any_view! {
        <section class="card history">
            <h2 class="throttled">{prose(&history::headline(scenario, history))}</h2>
            <p>{prose(&history::extent(scenario, history))}</p>
            {labelled("Why: ", history::cause(scenario, worst))}
            {labelled("What would help: ", history::remedy(scenario, worst))}
            {list("notes", history::other_incidents(scenario, history))}
            {hint(history::estimate(scenario, history))}
            {fit}
        </section>
    }
}

fn fit(apart: Percent) -> AnyView {
    let words = history::fit(apart);
    if apart <= POOR_FIT {
        return hint(words);
    }
    any_view! { <p class="warning">{prose(&words)}</p> }
}
