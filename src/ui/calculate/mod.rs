//! The Calculate view: the verdict, and the figures behind it.

mod costs;
mod guide;
mod savings;
mod units;

use leptos::prelude::*;

pub use self::costs::{BreakEven, Costs};
pub use self::guide::Guide;
pub use self::units::{Reverse, UnitCards};
use super::app::app;
use super::form::Form;
use super::kit::*;
use super::simulate::TUNE;
use crate::calc::plan::Mode;
use crate::formats::page::{Panel, View};
use crate::formats::settings::{MODES, name_of};
use crate::formats::words::verdict;

#[component]
pub fn Calculate() -> impl IntoView {
    view! {
        <div class="workspace">
            <Results class="answer"><Verdict /></Results>
            <Form />
            <Results class="results">
                <UnitCards />
                <Costs />
                <div class="pair">
                    <BreakEven />
                    <Guide />
                </div>
                <savings::Savings />
                <Reverse />
            </Results>
        </div>
    }
}

/// Marks its figures as out of date while they are.
#[component]
pub fn Results(class: &'static str, children: Children) -> impl IntoView {
    let app = app();
    let stale = Text::from(move || (app.updating.get() || !app.invalid.read().is_empty()).to_string());
    let busy = Text::from(move || app.updating.get().to_string());
    view! { <div class=class data-stale=stale.attribute() aria-busy=busy.attribute()>{children()}</div> }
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
    view! { <p class="staleness">{text(why)}</p> }
}

#[component]
pub fn Verdict() -> impl IntoView {
    let words = with_plan(|plan| {
        view! {
            <div aria-live="polite" aria-atomic="true">
                <h2 class="headline">{figure("verdict", name_of(MODES, plan.verdict.winner), verdict::headline(plan))}</h2>
            </div>
            <p>{verdict::reason(plan)}</p>
            {list("notes", verdict::notes(plan))}
        }
        .into_any()
    });
    let app = app();
    let tune = move |()| {
        app.page.write().view = View::Simulate;
        app.wants_tuning.set(true);
        focus_soon(".tuner button".to_owned());
    };
    let can_tune = move || {
        let has_views = matches!(app.page.read().embed, None | Some(Panel::All));
        has_views && app.plan.read().verdict.lost_on_throttling == Some(Mode::AutoScaling)
    };
    let offer =
        when(can_tune, move || view! { <Button label=TUNE class="primary" on_click=tune /> }.into_any());
    view! { <section class="card verdict" aria-label="Verdict"><Staleness />{words}{offer}</section> }
}
