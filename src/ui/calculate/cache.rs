//! Whether a DAX cache would pay.

use leptos::prelude::*;

use crate::calc::Plan;
use crate::link::settings::ScenarioKey;
use crate::text::TermFinder;
use crate::ui::cards::*;
use crate::ui::kit::*;
use crate::ui::state::app;
use crate::{chart, text};

pub fn card() -> AnyView {
    let app = app();
    let is_asked = app.follow(|scenario| scenario.cache.hits.is_some());
    let is_open = RwSignal::new(is_asked.get_untracked());
    // A link or a file that has a hit rate shows its answer.
    effect(move || is_asked.get().then(|| is_open.set(true)));
    let content = move || {
        let has_cluster = move || app.plan.read().cache.as_ref().is_some_and(|cache| cache.cluster.is_ok());
        any_view! {
            <div class="fields">
                <Field key=ScenarioKey::DaxHits hint="The share of eventually consistent reads that the cache answers. From 85% to 95% is typical." />
                <Field key=ScenarioKey::DaxData hint="The size of the items that are read often." />
            </div>
            <div aria-live="polite">{with_plan(conclusion)}</div>
            {when(has_cluster, details)}
        }
    };
    any_view! { <section class="card slim cache"><Fold title="What a DAX cache would save" is_open>{content()}</Fold></section> }
}

fn conclusion(plan: &Plan) -> AnyView {
    let Some(cache) = &plan.cache else {
        return hint("Enter a hit rate to size a DAX cluster and price it.");
    };
    let finder = &mut TermFinder::default();
    let title = prose_in(&text::cache::headline(cache), finder);
    any_view! { <h3>{title}</h3>{list_in("notes", text::cache::findings(plan, cache), finder)} }
}

fn details() -> AnyView {
    let app = app();
    let curve = in_background(|plan| Box::pin(async move { plan.cache_curve().await }));
    let chart = memo(move || {
        let curve = curve.read();
        Some(chart::cache::break_even(curve.as_ref()?, app.plan.read_untracked().cache.as_ref()?.hits))
    });
    let working = || {
        with_plan(|plan| {
            let cluster = plan.cache.as_ref().and_then(|cache| cache.cluster.ok());
            cluster.map(|cluster| list("notes", text::cache::working(plan, cluster))).into_any()
        })
    };
    any_view! {
        <Fold title="How the cluster is sized">{working()}</Fold>
        {awaited_plot(chart, "Finding the hit rate at which it pays…")}
    }
}
