//! The trace, in the form's place for rates and a shape.

use leptos::prelude::*;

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
    let picture = memo(move || timeline::shape(&app.plan.read()));
    let trace = memo(move || app.scenario.read().workload.trace.clone());
    let span = move || trace.read().as_deref().map(summary::span).unwrap_or_default();
    let names = move || -> Vec<String> {
        let trace = trace.read();
        let series = trace.iter().flat_map(|trace| &trace.series);
        series.map(|series| capitalised(&summary::name(series))).collect()
    };
    let remove = move |()| {
        app.overhaul_and_focus_undo("Removed the trace.", |scenario| {
            scenario.workload.trace = None;
            scenario.workload.trace_scale = 1.0;
        });
    };
    let can_change = app.is_unlocked();
    let can_correct = move || can_change && imports.is_current();
    any_view! {
        <Fieldset legend="Recorded traffic" class="group trace">
            <Plot chart=picture bare=true />
            {hint_of(live_text(span))}
            <Fold title="Series" value=move || names().len().to_string()>{live(move || list("notes", names()))}</Fold>
            <Field key=ScenarioKey::Scale wide=true hint="Enter 2 to see what happens if the traffic doubles." />
            <div class="buttons">
                <Button label="Change how the files were read" on_click=move |()| imports.is_open.set(true) shown=can_correct />
                {can_change.then(|| any_view! { <Button label="Remove" name="Remove the trace" on_click=remove /> })}
            </div>
        </Fieldset>
    }
}
