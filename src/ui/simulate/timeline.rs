//! The timeline, with the controls that choose what it shows.

use leptos::prelude::*;

use super::viewer::Viewer;
use crate::calc::demand::{Lane, MINUTES_PER_WEEK};
use crate::calc::plan::Mode;
use crate::calc::quantity::{Direction, MINUTES_PER_DAY};
use crate::chart::timeline;
use crate::formats::export::report;
use crate::formats::words;
use crate::ui::app::app;
use crate::ui::browser::files;
use crate::ui::kit::*;

pub fn card(viewer: Viewer) -> AnyView {
    let app = app();
    let figures =
        Memo::new(move |_| timeline::figures(&viewer.timeline.get(), &viewer.window.get().minutes()));
    let [main, burst] = [0, 1].map(|at| Memo::new(move |_| figures.read()[at].clone()));
    let whole = Memo::new(move |_| timeline::overview(&viewer.timeline.get()));
    let overview = Memo::new(move |_| timeline::framed(&whole.read(), &viewer.window.get().minutes()));
    let cursor = RwSignal::new(None);
    let steered = move |gesture: Gesture| match gesture {
        Gesture::Pan(share) => viewer.steer(|window| window.panned(share)),
        Gesture::Zoom(factor, at) => viewer.steer(|window| window.zoomed(factor, at)),
        Gesture::Nudge(_, way) => {
            viewer.steer(|window| window.zoomed(if way > 0.0 { 0.5 } else { 2.0 }, 0.5))
        }
        Gesture::Touch(_) => {}
    };
    let jumped = move |gesture: Gesture| match gesture {
        Gesture::Touch((minute, _)) => viewer.steer(|window| window.centred(minute)),
        other => steered(other),
    };
    let has_burst = move || viewer.mode.get() != Mode::OnDemand && app.plan.read().scenario.burst;
    let mover = |label: &'static str, name: &'static str, gesture: Gesture| view! { <Button label name on_click=move |()| steered(gesture) /> };
    let span = |(label, minutes): (&'static str, usize)| {
        view! { <Button label on_click=move |()| viewer.steer(|window| window.sized(minutes as f64)) /> }
            .into_any()
    };
    let download =
        move |()| files::download("timeline", "csv", &report::timeline_csv(&viewer.timeline.get_untracked()));
    view! {
        <section class="card timeline">
            {pickers(viewer)}
            <Plot figure=main on_gesture=steered cursor />
            {when(has_burst, move || view! { <Plot figure=burst on_gesture=steered cursor /> }.into_any())}
            <Plot figure=overview on_gesture=jumped bare=true />
            <div class="buttons">
                {mover("←", "Earlier", Gesture::Pan(-0.5))}
                {mover("→", "Later", Gesture::Pan(0.5))}
                {mover("+", "Zoom in", Gesture::Zoom(0.5, 0.5))}
                {mover("−", "Zoom out", Gesture::Zoom(2.0, 0.5))}
                {Vec::from([("Hour", 60), ("Day", MINUTES_PER_DAY), ("Week", MINUTES_PER_WEEK), ("All", usize::MAX)].map(span))}
                <Button label="Most telling" on_click=move |()| viewer.chosen_window.set(None) />
                <Button label="Every minute as CSV" on_click=download />
            </div>
            {hint("Drag to move. Pinch, double-click, Ctrl+scroll or press + and − to zoom. Zoomed out, each point shows its worst minute.")}
        </section>
    }
    .into_any()
}

fn pickers(viewer: Viewer) -> AnyView {
    let app = app();
    let set_direction = move |name: String| {
        let direction = if name == "reads" { Direction::Read } else { Direction::Write };
        viewer.chosen_lane.set(Some(Lane { direction, ..viewer.lane.get_untracked() }));
    };
    let set_resource = move |number: String| {
        viewer
            .chosen_lane
            .set(Some(Lane { resource: number.parse().unwrap_or(0), ..viewer.lane.get_untracked() }));
    };
    let gsis = move || {
        let names: Vec<String> = app.plan.read().scenario.gsis().map(|gsi| gsi.name.clone()).collect();
        (!names.is_empty()).then(|| names.join(" ")).into_iter().collect()
    };
    let resources = move |names: &str| {
        let names = std::iter::once("The table").chain(names.split(' '));
        let options = names.enumerate().map(|(at, name)| (at.to_string(), name.to_owned())).collect();
        view! { <Select label="Table or GSI" options value=move || viewer.lane.get().resource.to_string() on_change=set_resource /> }.into_any()
    };
    view! {
        <div class="pickers">
            {mode_picker([Mode::AutoScaling, Mode::Fixed, Mode::OnDemand], viewer.mode)}
            <Segments
                label="Direction"
                options=options(&[("reads", "Reads"), ("writes", "Writes")])
                value=move || words::requests(viewer.lane.get().direction).to_owned()
                on_change=set_direction
            />
            {each(gsis, resources)}
        </div>
    }
    .into_any()
}
