//! RCU and WCU with their working, and the reverse question.

use leptos::prelude::*;

use crate::calc::quantity::{self, Direction};
use crate::calc::units::Access;
use crate::formats::number::{number, size};
use crate::formats::{typed, words};
use crate::ui::app::app;
use crate::ui::kit::*;

#[component]
pub fn UnitCards() -> impl IntoView {
    let card = |direction: Direction| {
        let content = with_plan(move |plan| {
            let (units, name) = (plan.peak_units(0, direction), direction.pick("rcu", "wcu"));
            let fixed = number(plan.break_even.capacity[0][direction] as f64);
            let how = if plan.scenario.scaling[direction].fixed.is_some() {
                "fixed by you"
            } else {
                "with headroom"
            };
            let gsi = |at: usize| {
                let units = words::capacity(plan.peak_units(at, direction), direction);
                format!("{units} more on {}", words::resource(&plan.scenario, at))
            };
            view! {
                <h2 class="units">
                    <strong>{figure(name, units, number(units))}" "{words::unit(direction)}</strong>
                    <span>{format!(" at peak · {fixed} {how}")}</span>
                </h2>
                {list("steps", words::units::table(&plan.scenario, direction))}
                {list("notes", (1..plan.demand.loads.len()).filter(|&at| plan.peak_units(at, direction) > 0.0).map(gsi).collect())}
            }
            .into_any()
        });
        view! { <section class="card">{content}</section> }.into_any()
    };
    view! { <div class="pair">{Vec::from(Direction::BOTH.map(card))}</div> }
}

#[component]
pub fn Reverse() -> impl IntoView {
    view! {
        <section class="card slim">
            <Fold title="The reverse: what can a given capacity carry?">
                <div class="pair">{Vec::from(Direction::BOTH.map(carried))}</div>
            </Fold>
        </section>
    }
}

fn carried(direction: Direction) -> AnyView {
    let (app, id, typed) = (app(), new_id(), RwSignal::new("100".to_owned()));
    let capacity = move || typed::number(&typed.read()).map(quantity::Units);
    let rows = move || {
        let Ok(capacity) = capacity() else { return ().into_any() };
        let item = app.scenario.read().first(direction).size;
        let row = |access: &Access| {
            let cells = [
                words::capitalised(words::units::access(*access)),
                number(access.units(item).0),
                number(access.carried(capacity, item)),
            ];
            cells.to_vec()
        };
        let head = vec![format!("Items of {}", size(item)), "Units each".to_owned(), "A second".to_owned()];
        table(
            words::unit(direction),
            head,
            Access::ALL.iter().filter(|access| access.direction() == direction).map(row).collect(),
        )
    };
    view! {
        <div>
            <div class="field">
                <label for=id.clone()>{format!("Given {}", words::unit(direction))}</label>
                <div class="control">
                    <input
                        id=id.clone()
                        type="text"
                        inputmode="decimal"
                        value="100"
                        aria-describedby=format!("{id}-note")
                        on:input=listener(move |event: web_sys::Event| typed.set(event_target_value(&event)))
                    />
                </div>
                <p class="error" id=format!("{id}-note") aria-live="polite">{text(move || capacity().err().map(|error| error.to_string()).unwrap_or_default())}</p>
            </div>
            {live(rows)}
        </div>
    }
    .into_any()
}
