//! RCU and WCU with their working, and the reverse question.

use leptos::prelude::*;

use crate::calc::{Access, Direction, Lane, Resource, Units};
use crate::text::number::{number, size};
use crate::text::{self, Figure, input};
use crate::ui::cards::*;
use crate::ui::kit::*;
use crate::ui::state::app;

#[component]
pub fn UnitCards() -> impl IntoView {
    let card = |direction: Direction| {
        let content = with_plan(move |plan| {
            let lane = Lane::table(direction);
            let fixed = number(plan.break_even.capacity[lane] as f64);
            let how = if plan.scenario.policy[direction].fixed.is_some() {
                "fixed by you"
            } else {
                "with headroom"
            };
            let on_gsi = |gsi: Resource| {
                let units = plan.peak_units(gsi.lane(direction));
                (units > 0.0).then(|| {
                    format!(
                        "{} more on {}",
                        text::capacity(units, direction),
                        text::resource(&plan.scenario, gsi)
                    )
                })
            };
            view! {
                <h2 class="units">
                    <strong>{figure(Figure::PeakUnits(direction, plan.peak_units(lane)))}" "{text::unit(direction)}</strong>
                    <span>{format!(" at peak · {fixed} {how}")}</span>
                </h2>
                {list("steps", text::units::table(&plan.scenario, direction))}
                {list("notes", plan.scenario.table.resources().skip(1).filter_map(on_gsi).collect())}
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
    let app = app();
    let id = new_id();
    let given = RwSignal::new("100".to_owned());
    let capacity = move || input::number(&given.read()).map(Units);
    let rows = move || {
        let Ok(capacity) = capacity() else { return ().into_any() };
        let item = app.scenario.read().workload.first(direction).size;
        let row = |access: &Access| {
            let cells = [
                text::capitalised(text::access(*access)),
                number(access.units(item).0),
                number(access.carried(capacity, item)),
            ];
            cells.to_vec()
        };
        let head = vec![format!("Items of {}", size(item)), "Units each".to_owned(), "A second".to_owned()];
        table(
            text::unit(direction),
            head,
            Access::ALL.iter().filter(|access| access.direction() == direction).map(row).collect(),
        )
    };
    view! {
        <div>
            <div class="field">
                <label for=id.clone()>{format!("Given {}", text::unit(direction))}</label>
                <div class="control">
                    <input
                        id=id.clone()
                        type="text"
                        inputmode="decimal"
                        value="100"
                        aria-describedby=format!("{id}-note")
                        on:input=listener(move |event: web_sys::Event| given.set(event_target_value(&event)))
                    />
                </div>
                <p class="error" id=format!("{id}-note") aria-live="polite">{live_text(move || capacity().err().map(|error| error.to_string()).unwrap_or_default())}</p>
            </div>
            {live(rows)}
        </div>
    }
    .into_any()
}
