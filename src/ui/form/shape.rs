//! When the peak rates apply, with a picture of it.

use leptos::prelude::*;

use crate::calc::shape::ShapeKind;
use crate::chart::timeline;
use crate::formats::settings::{SHAPES, name_of};
use crate::ui::app::app;
use crate::ui::kit::*;

const LABELS: [(ShapeKind, &str); 9] = [
    (ShapeKind::Steady, "Steady, at the usual rates"),
    (ShapeKind::Daily, "A daily peak"),
    (ShapeKind::Smooth, "Smooth day and night"),
    (ShapeKind::Office, "Office hours, quiet weekends"),
    (ShapeKind::Batch, "Repeating batch jobs"),
    (ShapeKind::Sale, "A one-off flash sale"),
    (ShapeKind::Spikes, "Random spikes"),
    (ShapeKind::Growth, "Steady growth to the peak"),
    (ShapeKind::Curve, "A day that you draw"),
];

#[component]
pub fn Shape() -> impl IntoView {
    let app = app();
    let picture = Memo::new(move |_| timeline::shape(&app.plan.read()));
    let choices = options(&LABELS.map(|(kind, label)| (name_of(SHAPES, kind), label)));
    let has_peak = move || app.scenario.read().operations.iter().any(|operation| operation.peak.is_some());
    let fields = move |_: &str| {
        let kind = app.scenario.read_untracked().shape.kind;
        let mut fields = Vec::new();
        let mut add = |key: &'static str, label: &'static str, units: Units| {
            fields.push(view! { <Field key label units /> }.into_any())
        };
        match kind {
            ShapeKind::Steady | ShapeKind::Growth => {}
            ShapeKind::Curve => return view! { <Curve /> }.into_any(),
            ShapeKind::Smooth => add("peak-start", "Busiest at (UTC)", Units::Text),
            _ => {
                add("peak-hours", "Peak lasts", Units::Fixed("hours"));
                add("ramp", "Ramp up and down", Units::Fixed("min"));
                match kind {
                    ShapeKind::Spikes => add("spikes", "Spikes", Units::Fixed("a day")),
                    _ => add("peak-start", "Starts at (UTC)", Units::Text),
                }
                match kind {
                    ShapeKind::Spikes => add("seed", "Random seed", Units::None),
                    ShapeKind::Batch => add("every", "Repeats every", Units::Fixed("hours")),
                    ShapeKind::Sale => add("sale-day", "On day", Units::Fixed("of 28")),
                    _ => {}
                }
            }
        }
        fields.into_any()
    };
    view! {
        <fieldset class="group">
            <legend>"Traffic shape"</legend>
            <div class="fields">
                <Choice key="shape" label="When the peak comes" options=choices />
                <Plot figure=picture bare=true />
                {when(move || !has_peak(), || hint("With no peak rate, traffic is steady whatever the shape."))}
                {each(move || vec![app.get("shape")], fields)}
            </div>
        </fieldset>
    }
}

#[component]
fn Curve() -> impl IntoView {
    let app = app();
    let figure = Memo::new(move |_| timeline::curve(&app.scenario.read().shape.curve));
    let locked = app.page.read_untracked().is_locked("curve");
    let drawn = move |gesture: Gesture| match gesture {
        _ if locked => {}
        Gesture::Touch((minute, level)) => app.edit(|scenario| scenario.shape.draw(minute, level)),
        Gesture::Nudge(hour, way) => app.edit(|scenario| scenario.shape.nudge(hour, way)),
        _ => {}
    };
    view! {
        <div class="draw"><Plot figure bare=true on_gesture=drawn /></div>
        <Field key="curve" label="Level at each hour, from 00:00 UTC" units=Units::Text wide=true hint="Drag the chart, use its arrow keys, or type 24 numbers." />
    }
}
