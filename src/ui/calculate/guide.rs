//! What the exam would answer, beside what the numbers say.

use leptos::prelude::*;

use crate::calc::exam::{Trait, guide};
use crate::formats::words::verdict::against_exam;
use crate::ui::app::app;
use crate::ui::kit::*;

#[component]
pub fn Guide(
    /// Leaves out the comparison, where the workload's numbers are not on the page.
    #[prop(optional)]
    words_only: bool,
) -> impl IntoView {
    let app = app();
    let locked = app.page.read_untracked().is_locked("exam");
    let chip = |chosen: Trait| {
        let toggle = move |on: bool| {
            app.edit(|scenario| {
                scenario.traits.retain(|&each| each != chosen);
                scenario.traits.extend(on.then_some(chosen));
            });
        };
        let is_on = move || yes_no(app.scenario.read().traits.contains(&chosen));
        tick("chip", chosen.label().to_owned(), is_on.into(), toggle.into(), locked)
    };
    let answer = move |_: &str| {
        let Some(guidance) = guide(&app.scenario.read_untracked().traits) else {
            return hint("Pick one or more to see the exam's answer.");
        };
        let deciding: Vec<&str> = guidance.deciding.iter().map(|each| each.words()).collect();
        let mut notes = vec![format!("The words that decide it: {}.", deciding.join(", "))];
        notes.extend(guidance.conflicts.iter().map(|&conflict| conflict.to_owned()));
        let losers: Vec<String> =
            guidance.losers.iter().map(|(answer, why)| format!("{}: {why}", answer.label())).collect();
        let compared = text(move || against_exam(&app.plan.read(), guidance.answer));
        view! {
            <p><strong>{guidance.answer.label()}"."</strong>" "{guidance.reason}</p>
            {list("notes", notes)}
            {(!words_only).then(|| view! { <p class="comparison">{compared}</p> }.into_any())}
            <Fold title="Why not the other modes?">{list("notes", losers.clone())}</Fold>
        }
        .into_any()
    };
    view! {
        <section class="card guide">
            <h2>"What the SAA-C03 exam would say"</h2>
            <fieldset>
                <legend class="hint">"Pick what the question tells you."</legend>
                <div class="chips">{Vec::from(Trait::ALL.map(chip))}</div>
            </fieldset>
            {each(move || vec![app.get("exam")], answer)}
        </section>
    }
}
