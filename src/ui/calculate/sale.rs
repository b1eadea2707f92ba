//! A one-off sale's own cost, and its checklist.

use leptos::prelude::*;

use crate::text::event;
use crate::ui::cards::*;
use crate::ui::kit::*;

#[component]
pub fn Sale() -> impl IntoView {
    with_plan(|plan| {
        let Some(cost) = plan.sale_cost else { return ().into_any() };
        let steps = plan.checklist().iter().map(|step| event::step(plan, step)).collect();
        let is_undated = plan.scenario.workload.shape.sale_date.is_none();
        any_view! {
            <section class="card worded" aria-label="The sale">
                <h2>{prose(&event::headline(cost))}</h2>
                {lateness(plan)}
                {table("Checklist for the sale", &["When", "What to do"], steps)}
                {is_undated.then(|| hint("Enter the sale's date under “Traffic shape” to put dates in this list and in the exports."))}
            </section>
        }
    })
}
