//! What single changes would save.

use leptos::prelude::*;

use crate::calc::{Finding, Idea};
use crate::text::number::round_money;
use crate::text::{self, TermFinder};
use crate::ui::cards::*;
use crate::ui::kit::*;
use crate::ui::state::app;

/// A table with many unread GSIs has a saving for each. Those after the largest few are folded away.
const MOST_FINDINGS: usize = 5;

#[component]
pub fn Savings() -> impl IntoView {
    let app = app();
    let found = in_background(|plan| Box::pin(async move { plan.findings().await }));
    let unlocked = app.is_unlocked();
    let findings = move || {
        let plan = app.plan.read_untracked();
        // The last line of the card defines the table class.
        let finder = &mut TermFinder::after("table class");
        let mut finding = |&Finding { idea, saving }: &Finding| {
            let words = text::bill::idea(&plan.scenario, idea);
            let marked = prose_in(&words, finder);
            let saved = format!("{} a month", round_money(saving));
            let apply = move |()| {
                app.overhaul_and_focus_undo("Applied the saving.", |scenario| idea.apply(scenario));
            };
            // No export deletes an index, so a scenario without it would not be the table that the export changes.
            let can_be_tried = !matches!(idea, Idea::DropIndex(_));
            let button =
                || any_view! { <Button label="Try it" name=format!("Try it: {words}") on_click=apply /> };
            any_view! { <li><strong>{saved}</strong><span>{marked}</span>{(unlocked && can_be_tried).then(button)}</li> }
        };
        match found.read().as_deref() {
            None => hint("Looking for savings…"),
            Some([]) if plan.scenario.workload.trace.is_some() => hint(
                "A trace does not show item sizes or consistency. Enter your operations instead of the trace to look for savings there.",
            ),
            Some([]) => hint_in(
                "No saving found in a small change of item size, or in consistency, projections or the table class.",
                finder,
            ),
            Some(found) => {
                let mut listed = |found: &[Finding]| {
                    let items = Vec::from_iter(found.iter().map(&mut finding));
                    any_view! { <ul class="findings">{items}</ul> }
                };
                let (largest, rest) = found.split_at(found.len().min(MOST_FINDINGS));
                let largest = listed(largest);
                let rest = (!rest.is_empty()).then(|| {
                    let title = format!("{} more", rest.len());
                    any_view! { <details class="fold"><summary><span class="title">{title}</span></summary>{listed(rest)}</details> }
                });
                any_view! { {largest}{rest} }
            }
        }
    };
    any_view! {
        <section class="card">
            <h2>"Ways to save"</h2>
            {live(findings)}
            {with_plan(|plan| hint(text::bill::class_advice(plan)))}
        </section>
    }
}
