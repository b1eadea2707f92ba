//! Runs the tuner in slices, and offers what it found.

use std::sync::Arc;

use leptos::prelude::*;

use crate::calc::scenario::Scenario;
use crate::calc::tune::{Point, Tuning, tune, untuned};
use crate::chart::costs;
use crate::formats::number::{money, percent};
use crate::formats::words::tuning as words;
use crate::ui::app::app;
use crate::ui::browser::slices::Job;
use crate::ui::kit::*;

pub const TUNE: &str = "Find the cheapest safe policy";

#[component]
pub fn Tuner() -> impl IntoView {
    let (app, job) = (app(), Job::new());
    let (progress, result) = (RwSignal::new(None::<f64>), RwSignal::new(None::<Arc<(Scenario, Tuning)>>));
    // Applying a policy leaves the result standing. Any other edit outdates it, and ends a search.
    let question = Memo::new(move |_| untuned(&app.scenario.read()));
    let stop = move || (job.cancel(), progress.set(None));
    effect(move || question.with(|_| (stop(), result.set(None))));
    effect(move || {
        if app.wants_tuning.get() && !app.updating.get() {
            app.wants_tuning.set(false);
            let plan = app.plan.get_untracked();
            result.set(None);
            progress.set(Some(0.0));
            job.start(async move {
                let tuning = tune(&plan, &|share| progress.set(Some(share))).await;
                result.set(Some(Arc::new((plan.scenario.clone(), tuning))));
                progress.set(None);
            });
        }
    });
    let running = move || progress.read().is_some();
    let pressed = move |_| if untrack(running) { _ = stop() } else { app.wants_tuning.set(true) };
    let share = Text::from(move || progress.get().unwrap_or(0.0).to_string());
    let conclusion =
        move || result.get().map(|found| words::headline(&found.0, &found.1)).unwrap_or_default();
    view! {
        <section class="card tuner">
            <h2>"Tune auto scaling"</h2>
            {hint("Searches targets, minimums and schedules. A policy is safe only if it also holds when scaling takes 2 minutes longer.")}
            <div class="buttons">
                <button type="button" class="primary" on:click=listener(pressed)>{text(move || if running() { "Cancel" } else { TUNE }.to_owned())}</button>
                {when(running, move || view! { <progress aria-label="Searching" value=share.attribute()></progress> }.into_any())}
            </div>
            <p aria-live="polite" class="found">{text(conclusion)}</p>
            {when(move || result.read().is_some(), move || result.get_untracked().map(found).into_any())}
        </section>
    }
}

fn found(found: Arc<(Scenario, Tuning)>) -> AnyView {
    let (app, (scenario, tuning)) = (app(), &*found);
    let best = tuning.best.as_ref().ok().map(|best| &best.point);
    let chosen = RwSignal::new(tuning.points.iter().position(|point| Some(point) == best).unwrap_or(0));
    let label = |point: &Point| {
        let standing = match () {
            () if Some(point) == best => "the cheapest that holds",
            () if point.holds => "more margin",
            () => "not safe",
        };
        format!("{}, throttles {}: {standing}", money(point.cost), percent(point.throttled))
    };
    let options =
        tuning.points.iter().enumerate().map(|(at, point)| (at.to_string(), label(point))).collect();
    let cost = best.map(|best| view! { <p class="hint">"Costs here are for throughput alone. The cheapest policy that holds comes to "{figure("tuned-cost", best.cost.0, money(best.cost))}" a month."</p> }.into_any());
    let notes = list("notes", words::notes(scenario, tuning));
    let found = StoredValue::new(found);
    let chart = Memo::new(move |_| costs::frontier(&found.read_value().1, chosen.get()));
    let picked = move |gesture: Gesture| match gesture {
        Gesture::Touch((cost, _)) => chosen.set(chart.read_untracked().row_at(cost)),
        Gesture::Nudge(row, _) => chosen.set(row),
        _ => {}
    };
    let policy = move || {
        let (scenario, tuning) = &**found.read_value();
        let head =
            ["For", "Target", "Minimum", "Maximum", "Scheduled minimums (UTC)"].map(String::from).to_vec();
        table("The chosen policy", head, words::policy_rows(scenario, &tuning.points[chosen.get()]))
    };
    let apply = move |()| {
        app.edit_with_undo("Applied the policy. Export has it as code.", |scenario| {
            found.read_value().1.points[chosen.get_untracked()].apply(scenario)
        })
    };
    view! {
        {cost}
        {notes}
        <div class="pair">
            <Plot figure=chart on_gesture=picked />
            <div class="stack">
                <Select label="Policy" options value=move || chosen.get().to_string() on_change=move |at: String| chosen.set(at.parse().unwrap_or(0)) />
                {live(policy)}
                <div>{app.page.read_untracked().lock.is_empty().then(|| view! { <Button label="Apply this policy" class="primary" on_click=apply /> })}</div>
            </div>
        </div>
    }
    .into_any()
}
