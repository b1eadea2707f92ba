//! A one-off sale's own cost, and its checklist.

use leptos::prelude::*;

use crate::text::event;
use crate::ui::cards::*;
use crate::ui::kit::*;

const MILLISECONDS_PER_DAY: f64 = 86_400_000.0;

#[component]
pub fn Sale() -> impl IntoView {
    with_plan(|plan| {
        let Some(cost) = plan.sale_cost else { return ().into_any() };
        let steps = plan.checklist().iter().map(|step| event::step(plan, step)).collect();
        let is_undated = plan.scenario.workload.shape.sale_date.is_none();
        let today = (js_sys::Date::now() / MILLISECONDS_PER_DAY) as i64;
        let late = event::lateness(plan, today).map(|words| warning(&words.to_string()));
        any_view! {
            <section class="card worded" aria-label="The sale">
                <h2>{prose(&event::headline(cost))}</h2>
                {late}
                {table("Checklist for the sale", &["When", "What to do"], steps)}
                {is_undated.then(|| hint("Enter the sale's date under “Traffic shape” to date this list and the exports."))}
            </section>
        }
    })
}
