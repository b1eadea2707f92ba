//! The bill over three years of growth.

use leptos::prelude::*;

use crate::ui::cards::*;
use crate::ui::kit::*;
use crate::{chart, text};

pub fn card() -> AnyView {
    let outlook = in_background(|plan| Box::pin(async move { plan.outlook().await }));
    let chart = memo(move || outlook.read().as_ref().map(chart::outlook::bills));
    let findings = move || {
        outlook.read().as_ref().map(|outlook| list("notes", text::outlook::findings(outlook))).into_any()
    };
    any_view! {
        <section class="card" aria-label="Three years of growth">
            {awaited_plot(chart, "Calculating three years of growth…")}
            {live(findings)}
        </section>
    }
}
