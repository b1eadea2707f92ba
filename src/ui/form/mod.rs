//! The scenario's form. The first screen asks only what an exam question gives.

mod indexes;
mod operations;
mod shape;
mod table;
mod traffic;

use leptos::prelude::*;

pub use self::shape::Shape;
pub use self::table::{Assumptions, RegionAndStorage, regions};
pub use self::traffic::Traffic;
use super::app::app;
use super::kit::*;
use super::work::work;
use crate::calc::quantity::Direction;
use crate::formats::number::{counted, round_money};
use crate::formats::{examples, link, words};

#[component]
pub fn Form() -> impl IntoView {
    let app = app();
    let parts = move || {
        let scenario = app.scenario.read();
        let (operations, indexes) = (scenario.operations.len(), scenario.indexes.len());
        match indexes {
            0 if operations == 2 => "none".to_owned(),
            1 => format!("{}, 1 index", counted(operations as f64, "operation")),
            _ => format!("{}, {indexes} indexes", counted(operations as f64, "operation")),
        }
    };
    view! {
        <section class="card form" aria-label="Your workload">
            <AnswerStrip />
            {app.page.read_untracked().lock.is_empty().then(|| view! { <Examples /> })}
            {when(move || app.scenario.read().trace.is_some(), super::import::trace_card)}
            <Traffic direction=Direction::Read />
            <Traffic direction=Direction::Write />
            {when(move || app.scenario.read().trace.is_none(), || view! { <Shape /> }.into_any())}
            <Fold title="More operations and indexes" value=parts>
                <operations::Operations />
                <indexes::Indexes />
            </Fold>
            <RegionAndStorage />
            <table::Extras />
            <Assumptions />
        </section>
    }
}

/// On a phone, the answer stays in sight above the field being typed in.
#[component]
pub fn AnswerStrip() -> impl IntoView {
    let answer = with_plan(|plan| {
        let [reads, writes] = Direction::BOTH.map(|direction| words::units::summary(plan, direction));
        let cost =
            format!("{}: {} a month", words::mode(plan.verdict.winner), round_money(plan.winner().total()));
        view! { <strong>{cost}</strong><span>{reads}</span><span>{writes}</span> }.into_any()
    });
    view! { <div class="strip" aria-hidden="true">{answer}<super::calculate::Staleness /></div> }
}

#[component]
fn Examples() -> impl IntoView {
    let (app, work) = (app(), work());
    let scenarios =
        StoredValue::new(examples::ALL.iter().map(examples::Example::scenario).collect::<Vec<_>>());
    let current = Memo::new(move |_| {
        scenarios.read_value().iter().position(|example| *example == *app.scenario.read())
    });
    let mut choices = options(&[("own", "Your own workload")]);
    choices.extend(
        examples::ALL.iter().enumerate().map(|(at, example)| (at.to_string(), example.title.to_owned())),
    );
    choices.extend(options(&[("blank", "Start from nothing")]));
    let chosen = move |value: String| match value.parse::<usize>() {
        Ok(at) => work.open(scenarios.read_value()[at].clone(), ""),
        Err(_) if value == "blank" => {
            work.open(link::blank(), "");
            focus_soon("[name=reads]".to_owned());
        }
        Err(_) => {}
    };
    let lesson = move || {
        current.get().map_or("The answer follows as you type.", |at| examples::ALL[at].lesson).to_owned()
    };
    view! {
        <div class="group example">
            <Select label="Start from an example" options=choices value=move || current.get().map_or("own".to_owned(), |at| at.to_string()) on_change=chosen />
            <p class="hint">{text(lesson)}</p>
        </div>
    }
}
