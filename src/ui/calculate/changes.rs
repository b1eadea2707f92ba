//! A real table's changes of capacity, GSIs and class together, as its row in an account has them.

use leptos::prelude::*;

use crate::calc::account::Action;
use crate::text::account as words;
use crate::ui::cards::*;
use crate::ui::kit::*;

pub fn card() -> AnyView {
    let found = in_background(|plan| {
        Box::pin(async move { plan.as_row().await.filter(|row| !row.actions.is_empty()) })
    });
    let content = move || {
        let Some(Some(row)) = found.get() else {
            return any_view! { <h2>"With every change"</h2>{hint("Adding up the changes…")} };
        };
        let step =
            |Action { finding, saving, .. }: &Action| vec![words::action(finding), words::saving(*saving)];
        let steps = row.actions.iter().map(step).collect();
        any_view! {
            <h2>{words::every_change(&row)}</h2>
            {table("The changes, in order", &["Do this", "Saves a month"], steps)}
            {hint("Each saving comes on top of those above it, and before any new reservation. The verdict above is about capacity alone.")}
        }
    };
    let has_content = move || found.read().as_ref().is_none_or(Option::is_some);
    when(
        has_content,
        move || any_view! { <section class="card worded" aria-label="Every change">{live(content)}</section> },
    )
}
