//! What every view of the plan's results needs.

use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use leptos::prelude::*;

use crate::calc::{Mode, Plan, SECONDS_PER_MINUTE};
use crate::ui::browser::countdown::Countdown;
use crate::ui::browser::slices::Job;
use crate::ui::kit::*;
use crate::ui::state::app;
use crate::{export, text};

const TYPING_PAUSE: Duration = Duration::from_millis(250);

type SlowWork<T> = Pin<Box<dyn Future<Output = T>>>;

pub fn with_plan(render: impl Fn(&Plan) -> AnyView + Send + Sync + 'static) -> AnyView {
    let plan = app().plan;
    live(move || render(&plan.get()))
}

/// The result of work that takes several whole plans, and so waits for a pause in typing. It is `None` until then.
pub fn in_background<T: Send + Sync + 'static>(work: fn(Arc<Plan>) -> SlowWork<T>) -> RwSignal<Option<T>> {
    let app = app();
    let job = Job::new();
    let result = RwSignal::new(None);
    let start = move || job.start(async move { result.set(Some(work(app.plan.get_untracked()).await)) });
    let typing_pause = StoredValue::new_local(Countdown::default());
    effect(move || {
        job.cancel();
        result.maybe_update(|result| result.take().is_some());
        app.plan.track();
        if app.updating.get() {
            typing_pause.read_value().stop();
        } else {
            typing_pause.read_value().start(TYPING_PAUSE, Box::new(start));
        }
    });
    result
}

/// Marks its figures as out of date while they are.
#[component]
pub fn Results(class: &'static str, children: Children) -> impl IntoView {
    let app = app();
    let stale = move || (app.is_late.get() || app.refused_field().is_some()).to_string();
    let busy = move || app.updating.get().to_string();
    any_view! { <div class=class data-stale=live_value(stale) aria-busy=live_value(busy)>{children()}</div> }
}

/// Says why the figures are out of date, if they are.
#[component]
pub fn Staleness() -> impl IntoView {
    let app = app();
    let why = move || match app.refused_field() {
        Some(label) => format!("Out of date until you fix “{label}”"),
        None if app.is_late.get() => "Updating…".to_owned(),
        None => String::new(),
    };
    any_view! { <p class="staleness">{live_text(why)}</p> }
}

/// Picks one of the ways in which this table can be set up, if there are several.
pub fn mode_picker(
    shown: Memo<Option<Mode>>,
    choose: impl Fn(Mode) + Copy + Send + Sync + 'static,
) -> AnyView {
    let plan = app().plan;
    let modes = move || export::setups(&plan.read());
    keyed(modes, move |modes: Vec<Mode>| {
        let list =
            |mode: &Option<Mode>| Listed::new(mode.map_or("", text::mode_name), mode.map_or("", text::mode));
        let values = Vec::from_iter(modes.iter().copied().map(Some));
        let picker =
            Picker::new(&values, list, move || shown.get(), move |mode| mode.into_iter().for_each(choose));
        (modes.len() > 1 || shown.get_untracked().is_none())
            .then(|| any_view! { <div class="options"><Segments label="Option" picker /></div> })
            .into_any()
    })
}

/// A warning if a dated sale, or a step before it, is already past.
pub fn lateness(plan: &Plan) -> AnyView {
    let now = Duration::from_millis(js_sys::Date::now() as u64).as_secs() as f64 / SECONDS_PER_MINUTE;
    text::event::lateness(plan, now as i64).map(|words| warning(&words.to_string())).into_any()
}
