//! Runs the tuner in slices, and offers what it found.

use std::sync::Arc;

use leptos::prelude::*;

use crate::calc::{EXTRA_DELAY, Scenario, Tuning, tune, untuned};
use crate::chart::costs;
use crate::text;
use crate::text::tuning::TUNE;
use crate::ui::browser::slices::Job;
use crate::ui::kit::*;
use crate::ui::state::app;

/// What a search found, and the scenario that it searched.
struct TunerResult {
    scenario: Scenario,
    tuning: Tuning,
}

#[component]
pub fn Tuner() -> impl IntoView {
    let app = app();
    let job = Job::new();
    let progress = RwSignal::new(None::<f64>);
    let result = RwSignal::new(None::<Arc<TunerResult>>);
    // Applying a policy leaves the result standing. Any other edit outdates it, and ends a search.
    let question = Memo::new(move |_| untuned(&app.scenario.read()));
    let stop = move || {
        job.cancel();
        progress.set(None);
    };
    effect(move || {
        question.with(|_| ());
        stop();
        result.set(None);
    });
    effect(move || {
        if app.wants_tuning.get() && !app.updating.get() {
            app.wants_tuning.set(false);
            let plan = app.plan.get_untracked();
            result.set(None);
            progress.set(Some(0.0));
            job.start(async move {
                let tuning = tune(&plan, &|share| progress.set(Some(share))).await;
                result.set(Some(Arc::new(TunerResult { scenario: plan.scenario.clone(), tuning })));
                progress.set(None);
            });
        }
    });
    let running = move || progress.read().is_some();
    let pressed = move |_| if untrack(running) { stop() } else { app.wants_tuning.set(true) };
    let label = move || if running() { "Cancel" } else { TUNE }.to_owned();
    let share = move || progress.get().unwrap_or(0.0).to_string();
    let conclusion = move || {
        result.get().map(|found| text::tuning::headline(&found.scenario, &found.tuning)).unwrap_or_default()
    };
    any_view! {
        <section class="card tuner">
            <h2>"Tune auto scaling"</h2>
            {hint(&format!(
                "Searches targets, minimums and schedules. \
                 A policy is safe only if it also holds when scaling takes {EXTRA_DELAY} minutes longer."
            ))}
            <div class="buttons">
                <button type="button" class="primary" on:click=listener(pressed)>{live_text(label)}</button>
                {when(running, move || any_view! { <progress aria-label="Searching" value=live_value(share)></progress> })}
            </div>
            <p aria-live="polite" class="found">{live_text(conclusion)}</p>
            {when(move || result.read().is_some(), move || result.get_untracked().map(candidates).into_any())}
        </section>
    }
}

/// The policies that were found, to choose from and apply.
fn candidates(found: Arc<TunerResult>) -> AnyView {
    let app = app();
    let TunerResult { scenario, tuning } = &*found;
    let best = tuning.best.as_ref().ok().map(|best| &best.candidate);
    let chosen =
        RwSignal::new(tuning.candidates.iter().position(|candidate| Some(candidate) == best).unwrap_or(0));
    let label = |candidate| text::tuning::candidate(candidate, Some(candidate) == best);
    let picker = Picker::of_position(tuning.candidates.iter().map(label).collect(), chosen);
    let cost = best.map(|best| hint_of(prose(&text::tuning::cost(best))));
    let notes = list("notes", text::tuning::notes(scenario, tuning));
    let found = StoredValue::new(found);
    let chart = Memo::new(move |_| costs::frontier(&found.read_value().tuning, chosen.get()));
    let picked = move |gesture: Gesture| match gesture {
        Gesture::Touch { x: cost, .. } => chosen.set(chart.read_untracked().row_at(cost)),
        Gesture::Nudge { row, .. } => chosen.set(row),
        _ => {}
    };
    let policy = move || {
        let TunerResult { scenario, tuning } = &**found.read_value();
        let rows = text::tuning::policy_rows(scenario, &tuning.candidates[chosen.get()]);
        table("The chosen policy", &["For", "Target", "Minimum", "Maximum", "Scheduled minimums (UTC)"], rows)
    };
    let apply = move |()| {
        app.edit_with_undo("Applied the policy. Export has it as code.", |scenario| {
            found.read_value().tuning.candidates[chosen.get_untracked()].apply(scenario)
        })
    };
    any_view! {
        {cost}
        {notes}
        <div class="pair">
            <Plot chart on_gesture=picked />
            <div class="stack">
                <Select label="Policy" picker />
                {live(policy)}
                <div>{app.is_unlocked().then(|| any_view! { <Button label="Apply this policy" class="primary" on_click=apply /> })}</div>
            </div>
        </div>
    }
}
