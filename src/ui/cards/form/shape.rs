//! When the peak rates apply.

use leptos::prelude::*;

use crate::calc::ShapeKind;
use crate::chart::timeline;
use crate::link::settings::ScenarioKey;
use crate::ui::cards::*;
use crate::ui::kit::*;
use crate::ui::state::app;

/// The settings that bear on each shape.
fn settings_of(kind: ShapeKind) -> &'static [ScenarioKey] {
    use ScenarioKey::*;
    match kind {
        ShapeKind::Steady | ShapeKind::Growth | ShapeKind::Curve => &[],
        ShapeKind::Smooth => &[PeakStart],
        ShapeKind::Daily | ShapeKind::Office => &[PeakStart, PeakHours, Ramp],
        ShapeKind::Batch => &[PeakStart, PeakHours, Ramp, Every],
        ShapeKind::Sale => &[PeakStart, PeakHours, Ramp, SaleDay],
        ShapeKind::Spikes => &[Spikes, PeakHours, Ramp, Seed],
    }
}

#[component]
pub fn ShapeGroup() -> impl IntoView {
    let app = app();
    let has_no_peak =
        app.follow(|scenario| scenario.workload.operations.iter().all(|operation| operation.peak.is_none()));
    let fields = |kind: ShapeKind| {
        let mut fields = Vec::from_iter(settings_of(kind).iter().map(|&key| any_view! { <Field key /> }));
        let hint = "Such as 2027-11-26, in UTC. It puts dates in the checklist and the exports, and changes no figure.";
        match kind {
            ShapeKind::Sale => fields.push(any_view! { <Field key=ScenarioKey::SaleDate wide=true hint /> }),
            ShapeKind::Curve => fields.push(later!(details, curve())),
            _ => {}
        }
        fields.into_any()
    };
    any_view! {
        <Fieldset legend="The peak" class="group peak">
            <Choice key=ScenarioKey::Shape />
            {keyed(move || app.scenario.read().workload.shape.kind, fields)}
            {hint_when(has_no_peak, "There is no peak rate, so the traffic is steady.")}
        </Fieldset>
    }
}

fn curve() -> AnyView {
    let app = app();
    let chart = memo(move || timeline::curve(&app.scenario.read().workload.shape.curve));
    let locked = app.is_locked(ScenarioKey::Curve.into());
    let hours = app.scenario.read_untracked().workload.shape.curve.len();
    let hint = format!("Drag the chart, use its arrow keys, or type {hours} numbers.");
    let drawn = move |gesture: Gesture| match gesture {
        _ if locked => {}
        Gesture::Touch { x: minute, y: level } => {
            app.change(|tab| tab.editor.draw(&mut |scenario| scenario.workload.shape.draw(minute, level)))
        }
        Gesture::Nudge { row: hour, step, .. } => {
            app.change(|tab| tab.editor.draw(&mut |scenario| scenario.workload.shape.nudge(hour, step)))
        }
        _ => {}
    };
    any_view! {
        <div class="draw" on:pointerup=listener(move |_| app.change(|tab| tab.editor.finish()))><Plot chart bare=true on_gesture=drawn /></div>
        <Field key=ScenarioKey::Curve wide=true hint />
    }
}
