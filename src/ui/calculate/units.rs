//! RCU and WCU with their working, and the reverse question.

use leptos::prelude::*;

use crate::calc::{Access, Direction, Resource, Units};
use crate::text::number::{number, size};
use crate::text::{self, input};
use crate::ui::cards::*;
use crate::ui::kit::*;
use crate::ui::state::app;

#[component]
pub fn UnitCards() -> impl IntoView {
    let card = |direction: Direction| {
        let content = with_baseline(move |plan| {
            let [peak, provisioned] = text::units::headline(plan, direction);
            let on_gsi = |gsi: Resource| {
                let units = plan.demand.peak_units(gsi.lane(direction));
                let title = plain_prose(&text::units::more_on(&plan.scenario, gsi, units, direction));
                let working = list("steps", text::units::gsi(&plan.scenario, gsi, direction));
                (units > 0.0).then(
                    || any_view! { <details class="on-gsi"><summary><span class="title">{title}</span></summary>{working}</details> },
                )
            };
            any_view! {
                <p class="units"><strong>{plain_prose(&peak)}</strong>{prose(&provisioned)}</p>
                {list("steps", text::units::table(&plan.scenario, direction))}
                {plan.scenario.table.gsi_resources().filter_map(on_gsi).collect::<Vec<_>>()}
            }
        });
        let name = direction.pick("Read capacity units (RCU)", "Write capacity units (WCU)");
        any_view! { <section class="card capacity"><h2>{term(name)}</h2>{content}</section> }
    };
    any_view! { <div class="pair">{Vec::from(Direction::BOTH.map(card))}</div> }
}

#[component]
pub fn Reverse() -> impl IntoView {
    any_view! {
        <section class="card slim">
            <Fold title="The reverse: what can a given capacity carry?">
                <div class="pair">{Vec::from(Direction::BOTH.map(carried))}</div>
            </Fold>
        </section>
    }
}

fn carried(direction: Direction) -> AnyView {
    let app = app();
    let given = RwSignal::new("100".to_owned());
    let capacity = move || input::number(&given.read()).map(Units);
    let rows = move || {
        let Ok(capacity) = capacity() else { return ().into_any() };
        let item = app.scenario.read().workload.first(direction).size;
        let row = |access: &Access| {
            let name = text::capitalised(text::access(*access));
            vec![name, number(access.units(item).0), number(access.carried(capacity, item))]
        };
        let rows = Access::ALL.iter().filter(|access| access.direction() == direction).map(row).collect();
        table(text::unit(direction), &[&format!("Items of {}", size(item)), "Units each", "A second"], rows)
    };
    let label = format!("Given {}", text::unit(direction));
    let attributes = view! { <{..} inputmode="decimal" value=given.get_untracked() /> }.into_any_attr();
    let error = move || capacity().err().map(|error| error.to_string()).unwrap_or_default();
    any_view! { <div><TextBox label text=given attributes error />{live(rows)}</div> }
}
