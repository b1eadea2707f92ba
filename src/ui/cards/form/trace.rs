//! The trace, in the form's place for rates and a shape.

use leptos::prelude::*;

use crate::calc::Scenario;
use crate::chart::timeline;
use crate::import::summary;
use crate::link::settings::ScenarioKey;
use crate::text::capitalised;
use crate::ui::cards::*;
use crate::ui::kit::*;
use crate::ui::state::{app, imports};

pub fn card() -> AnyView {
    let app = app();
    let imports = imports();
    let picture = Memo::new(move |_| timeline::shape(&app.plan.read()));
    let trace = Memo::new(move |_| app.scenario.read().workload.trace.clone());
    let span = move || trace.read().as_deref().map(summary::span).unwrap_or_default();
    let names = move || -> Vec<String> {
        trace
            .read()
            .iter()
            .flat_map(|trace| &trace.series)
            .map(|series| capitalised(&summary::name(series)))
            .collect()
    };
    let remove = move |()| {
        app.edit_with_undo("Removed the trace.", |scenario: &mut Scenario| {
            scenario.workload.trace = None;
            scenario.workload.trace_scale = 1.0;
        });
        focus_soon(".toast .undo");
    };
    let can_change = app.is_unlocked();
    let can_correct = move || can_change && imports.is_current();
    view! {
        <fieldset class="group trace">
            <legend>"Recorded traffic"</legend>
            <div class="fields">
                <Plot chart=picture bare=true />
                <p class="hint">{live_text(span)}</p>
                <Fold title="Series" value=move || names().len().to_string()>{live(move || list("notes", names()))}</Fold>
                <Field key=ScenarioKey::Scale label="Scale the traffic by" units=FieldUnit::Fixed("times") wide=true hint="What if traffic doubles? Try 2." />
                <div class="buttons">
                    {when(can_correct, move || view! { <Button label="Correct" name="Correct the trace" on_click=move |()| imports.is_open.set(true) /> }.into_any())}
                    {can_change.then(|| view! { <Button label="Remove" name="Remove the trace" on_click=remove /> }.into_any())}
                </div>
            </div>
        </fieldset>
    }
    .into_any()
}
