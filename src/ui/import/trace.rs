//! The trace, in the form's place for rates and a shape.

use leptos::prelude::*;

use super::state::imports;
use crate::calc::scenario::Scenario;
use crate::chart::timeline;
use crate::formats::import::summary;
use crate::formats::words::capitalised;
use crate::ui::app::app;
use crate::ui::kit::*;

pub fn card() -> AnyView {
    let (app, imports) = (app(), imports());
    let picture = Memo::new(move |_| timeline::shape(&app.plan.read()));
    let trace = Memo::new(move |_| app.scenario.read().trace.clone());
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
            (scenario.trace, scenario.trace_scale) = (None, 1.0)
        });
        focus_soon(".toast .undo".to_owned());
    };
    let can_change = app.page.read_untracked().lock.is_empty();
    let can_correct = move || can_change && imports.is_current();
    view! {
        <fieldset class="group trace">
            <legend>"Recorded traffic"</legend>
            <div class="fields">
                <Plot figure=picture bare=true />
                <p class="hint">{text(span)}</p>
                <Fold title="Series" value=move || names().len().to_string()>{live(move || list("notes", names()))}</Fold>
                <Field key="scale" label="Scale the traffic by" units=Units::Fixed("times") wide=true hint="What if traffic doubles? Try 2." />
                <div class="buttons">
                    {when(can_correct, move || view! { <Button label="Correct" name="Correct the trace" on_click=move |()| imports.is_open.set(true) /> }.into_any())}
                    {can_change.then(|| view! { <Button label="Remove" name="Remove the trace" on_click=remove /> }.into_any())}
                </div>
            </div>
        </fieldset>
    }
    .into_any()
}
