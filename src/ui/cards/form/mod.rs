//! The scenario's form. The first screen asks only what an exam question gives.

mod shape;
mod table;
mod trace;
mod traffic;

use leptos::prelude::*;

pub use self::shape::ShapeGroup;
pub use self::table::{AssumptionsFold, RegionAndStorage};
pub use self::traffic::{Traffic, peak_note};
use super::*;
use crate::calc::Direction;
use crate::link::page::View;
use crate::text;
use crate::text::number::{counted, round_money};
use crate::ui::browser::focus::jump_soon;
use crate::ui::kit::*;
use crate::ui::state::app;

#[component]
pub fn Form() -> impl IntoView {
    let app = app();
    any_view! {
        <section class="card form" aria-label="Your workload">
            {app.is_embedded().then(|| any_view! { <AnswerStrip /> })}
            {when(move || app.has_trace(), || later!(details, trace::card()))}
            {staged(|| any_view! { <Traffic direction=Direction::Read /> })}
            {staged(|| any_view! { <Traffic direction=Direction::Write /> })}
            {when(move || !app.has_trace(), || staged(|| any_view! { <ShapeGroup /> }))}
            {staged(|| any_view! { <RegionAndStorage /><table::GrowthFold /><table::ExtrasFold /><AssumptionsFold /> })}
            {way_to_grid()}
        </section>
    }
}

/// The form edits only the first read and the first write, so it says what else there is.
fn way_to_grid() -> AnyView {
    let app = app();
    let parts = app.follow(|scenario| {
        let indexes = match scenario.table.indexes.len() {
            0 => "no indexes".to_owned(),
            1 => "1 index".to_owned(),
            count => format!("{count} indexes"),
        };
        match scenario.workload.trace {
            Some(_) => indexes,
            None => format!("{}, {indexes}", counted(scenario.workload.operations.len() as f64, "pattern")),
        }
    });
    let go = listener(move |_| {
        app.page.write().view = View::Calculate;
        jump_soon("#patterns");
    });
    any_view! {
        <button type="button" class="to-grid" on:click=go>
            <span>"Access patterns"</span>" "<small>{live_text(parts)}</small>
        </button>
    }
}

/// On a phone, the answer stays in sight above the field being typed in.
#[component]
pub fn AnswerStrip() -> impl IntoView {
    let answer = with_plan(|plan| {
        let [reads, writes] =
            Direction::BOTH.map(|direction| plain_prose(&text::units::summary(plan, direction)));
        let cost = format!("{}: {} a month", text::verdict::label(plan), round_money(plan.winner().total()));
        any_view! { <strong>{cost}</strong><span>{reads}</span><span>{writes}</span> }
    });
    any_view! { <div class="strip" aria-hidden="true">{answer}<Staleness /></div> }
}
