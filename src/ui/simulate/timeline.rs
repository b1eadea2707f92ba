//! The timeline, with the controls that choose what it shows.

use leptos::prelude::*;
use leptos::task::spawn_local;

use super::viewer::Viewer;
use crate::calc::{
    Direction, Lane, MINUTES_PER_DAY, MINUTES_PER_HOUR, MINUTES_PER_WEEK, Mode, Notice, Plan, Resource,
};
use crate::chart::timeline;
use crate::export::report;
use crate::text;
use crate::ui::browser::files;
use crate::ui::browser::pace::Pace;
use crate::ui::cards::*;
use crate::ui::kit::*;
use crate::ui::state::app;
use crate::work::Pacing;

/// Halfway along the chart.
const MIDDLE: f64 = 0.5;

pub fn card(viewer: Viewer) -> AnyView {
    let app = app();
    let charts = Memo::new(move |_| timeline::charts(&viewer.timeline.get(), &viewer.window.get().minutes()));
    let main = Memo::new(move |_| charts.read().main.clone());
    let burst = Memo::new(move |_| charts.read().burst.clone());
    let whole = Memo::new(move |_| timeline::overview(&viewer.timeline.get()));
    let overview = Memo::new(move |_| timeline::framed(&whole.read(), &viewer.window.get().minutes()));
    let cursor = RwSignal::new(None);
    let zoom_on = move |factor: f64, minute: Option<f64>| match minute {
        Some(minute) => viewer.steer(|window| window.zoomed_on(factor, minute as usize)),
        None => viewer.steer(|window| window.zoomed(factor, MIDDLE)),
    };
    let steered = move |gesture: Gesture| match gesture {
        Gesture::Pan { share } => viewer.steer(|window| window.panned(share)),
        Gesture::Zoom { factor, about } => viewer.steer(|window| window.zoomed(factor, about)),
        Gesture::ZoomOn { factor, x } => zoom_on(factor, x),
        Gesture::Nudge { x, step, .. } => zoom_on(if step > 0.0 { 0.5 } else { 2.0 }, x),
        Gesture::Touch { .. } => {}
    };
    let jumped = move |gesture: Gesture| match gesture {
        Gesture::Touch { x: minute, .. } => viewer.steer(|window| window.centred(minute)),
        other => steered(other),
    };
    let has_burst = move || !viewer.mode.get().is_on_demand() && app.plan.read().scenario.assumptions.burst;
    let span = |label: &'static str, minutes: usize| {
        any_view! { <Button label on_click=move |()| viewer.steer(|window| window.sized(minutes as f64)) /> }
    };
    any_view! {
        <section class="card timeline">
            {pickers(viewer)}
            {with_plan(scope)}
            <Plot chart=main on_gesture=steered cursor />
            {when(has_burst, move || any_view! { <Plot chart=burst on_gesture=steered cursor /> })}
            <Plot chart=overview on_gesture=jumped bare=true />
            <div class="buttons">
                <Button label="←" name="Earlier" repeats=true on_click=move |()| steered(Gesture::EARLIER) />
                <Button label="→" name="Later" repeats=true on_click=move |()| steered(Gesture::LATER) />
                <Button label="+" name="Zoom in" repeats=true on_click=move |()| steered(Gesture::zoom_in(None)) />
                <Button label="−" name="Zoom out" repeats=true on_click=move |()| steered(Gesture::zoom_out(None)) />
                {span("Hour", MINUTES_PER_HOUR)}
                {span("Day", MINUTES_PER_DAY)}
                {span("Week", MINUTES_PER_WEEK)}
                {span("All", usize::MAX)}
                <Button label="Worst moment" on_click=move |()| viewer.chosen_window.set(None) />
                {csv_button(viewer)}
            </div>
            <Fold title="How to move and zoom">
                {hint("Drag to move. Pinch, double-click, Ctrl+scroll or press + and − to zoom. When you zoom out, each point shows its worst minute.")}
            </Fold>
        </section>
    }
}

/// A long trace takes some seconds to write, and its file comes even if the user leaves the view.
fn csv_button(viewer: Viewer) -> AnyView {
    let doing = RwSignal::new(String::new());
    let download = move |()| {
        let timeline = viewer.timeline.get_untracked();
        doing.set("Writing the file…".to_owned());
        spawn_local(async move {
            files::download("timeline", "csv", &Pace::default().run(report::timeline_csv(&timeline)).await);
            doing.try_set(String::new());
        });
    };
    any_view! { <Button label="Every minute as CSV" on_click=download />{status(doing)} }
}

/// Says so if this is a later month, or one replica of several.
fn scope(plan: &Plan) -> AnyView {
    let notices = plan.notices(plan.winner());
    let about_scope = notices.iter().filter(|notice| matches!(notice, Notice::Grown | Notice::OneReplica));
    list("notes", about_scope.map(|notice| text::notice::notice(plan, notice)).collect())
}

fn pickers(viewer: Viewer) -> AnyView {
    let app = app();
    let show = move |lane: Lane| app.page.write().timeline = Some(lane);
    let list_direction = |&direction: &Direction| {
        let name = text::requests(direction);
        Listed::new(name, &text::capitalised(name))
    };
    let show_direction = move |direction: Direction| show(Lane { direction, ..viewer.lane.get_untracked() });
    let directions =
        Picker::new(&Direction::BOTH, list_direction, move || viewer.lane.get().direction, show_direction);
    let gsi_names = move || -> Vec<String> {
        app.plan.read().scenario.table.gsis().map(|gsi| gsi.name.clone()).collect()
    };
    let resources = move |names: Vec<String>| {
        let table = &app.plan.get_untracked().scenario.table;
        let list = |&resource: &Resource| {
            let name = resource.position().to_string();
            table
                .gsi_name(resource)
                .map_or(Listed::new(&name, "The table"), |gsi| Listed::verbatim(&name, gsi))
        };
        let show_resource = move |resource: Resource| show(Lane { resource, ..viewer.lane.get_untracked() });
        let shown = move || viewer.lane.get().resource;
        let picker = Picker::new(&Vec::from_iter(table.resources()), list, shown, show_resource);
        (!names.is_empty()).then(|| any_view! { <Select label="Table or GSI" picker /> }).into_any()
    };
    any_view! {
        <div class="pickers">
            {mode_picker(Memo::new(move |_| Some(viewer.mode.get())), move |mode: Mode| app.page.write().option = Some(mode))}
            <Segments label="Direction" picker=directions />
            {keyed(gsi_names, resources)}
        </div>
    }
}
