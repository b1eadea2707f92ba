//! What every view of the plan's results needs.

use leptos::prelude::*;

use crate::calc::{Mode, Plan};
use crate::text::{self, Figure, Prose};
use crate::ui::kit::*;
use crate::ui::state::app;

pub fn with_plan(render: impl Fn(&Plan) -> AnyView + Send + Sync + 'static) -> AnyView {
    let plan = app().plan;
    live(move || render(&plan.get()))
}

pub fn figure(figure: Figure) -> AnyView {
    prose(&Prose::figure(figure))
}

/// Marks its figures as out of date while they are.
#[component]
pub fn Results(class: &'static str, children: Children) -> impl IntoView {
    let app = app();
    let stale = move || (app.updating.get() || !app.invalid.read().is_empty()).to_string();
    let busy = move || app.updating.get().to_string();
    any_view! { <div class=class data-stale=live_value(stale) aria-busy=live_value(busy)>{children()}</div> }
}

/// Says why the figures are out of date, if they are.
#[component]
pub fn Staleness() -> impl IntoView {
    let app = app();
    let why = move || match app.invalid.read().first() {
        Some(label) => format!("Out of date until you fix “{label}”"),
        None if app.updating.get() => "Updating…".to_owned(),
        None => String::new(),
    };
    any_view! { <p class="staleness">{live_text(why)}</p> }
}

/// Picks one of these capacity modes. A table that must be on-demand has no choice.
pub fn mode_picker(modes: [Mode; 3], mode: RwSignal<Mode>) -> AnyView {
    let plan = app().plan;
    let has_choice = move || !plan.read().scenario.table.must_be_on_demand();
    effect(move || (!has_choice() && mode.get() != Mode::OnDemand).then(|| mode.set(Mode::OnDemand)));
    when(has_choice, move || {
        let list = |&mode: &Mode| Listed::new(text::mode_name(mode), text::mode(mode));
        let picker = Picker::of_signal(&modes, list, mode);
        any_view! { <Segments label="Option" picker /> }
    })
}
