//! The scenario's form. The first screen asks only what an exam question gives.

mod indexes;
mod operations;
mod shape;
mod table;
mod trace;
mod traffic;

use leptos::prelude::*;

pub use self::shape::ShapeGroup;
pub use self::table::{AssumptionsFold, RegionAndStorage};
pub use self::traffic::Traffic;
use super::*;
use crate::calc::Direction;
use crate::text;
use crate::text::number::{counted, round_money};
use crate::ui::kit::*;
use crate::ui::state::app;

#[component]
pub fn Form() -> impl IntoView {
    let app = app();
    let parts = move || {
        let scenario = app.scenario.read();
        let operations = scenario.workload.operations.len();
        let indexes = scenario.table.indexes.len();
        match indexes {
            0 if operations == Direction::BOTH.len() => "none".to_owned(),
            1 => format!("{}, 1 index", counted(operations as f64, "operation")),
            _ => format!("{}, {indexes} indexes", counted(operations as f64, "operation")),
        }
    };
    any_view! {
        <section class="card form" aria-label="Your workload">
            <AnswerStrip />
            {when(move || app.has_trace(), trace::card)}
            <Traffic direction=Direction::Read />
            <Traffic direction=Direction::Write />
            {when(move || !app.has_trace(), || any_view! { <ShapeGroup /> })}
            <Fold title="More operations and indexes" value=parts>
                <operations::Operations />
                <indexes::Indexes />
            </Fold>
            <RegionAndStorage />
            <table::ExtrasFold />
            <AssumptionsFold />
        </section>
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
