//! A real table's changes of capacity, GSIs and class together, as its row in an account has them.

use leptos::prelude::*;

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
        let steps = Vec::from_iter(row.actions.iter().map(|each| words::action(&each.finding)));
        any_view! {
            <h2>{words::every_change(&row)}</h2>
            {list("notes", steps)}
            {hint("The verdict above is about capacity alone.")}
        }
    };
    let has_content = move || found.read().as_ref().is_none_or(Option::is_some);
    when(
        has_content,
        move || any_view! { <section class="card worded" aria-label="Every change">{live(content)}</section> },
    )
}
