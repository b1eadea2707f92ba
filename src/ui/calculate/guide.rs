//! What the exam would answer, beside what the numbers say.

use leptos::prelude::*;

use crate::calc::{Clue, exam_guidance};
use crate::link::settings::{CLUES, ScenarioKey};
use crate::text::{TermFinder, exam};
use crate::ui::cards::*;
use crate::ui::kit::*;
use crate::ui::state::app;

const TITLE: &str = "What the SAA-C03 exam would say";

#[component]
pub fn Guide(
    /// Leaves out the comparison, where the workload's numbers are not on the page.
    #[prop(optional)]
    words_only: bool,
) -> impl IntoView {
    any_view! { <section class="card guide"><h2>{term(TITLE)}</h2>{content(words_only)}</section> }
}

pub fn folded() -> AnyView {
    any_view! { <section class="card slim guide"><Fold title=TITLE>{content(false)}</Fold></section> }
}

fn content(words_only: bool) -> AnyView {
    let app = app();
    let disabled = app.is_locked(ScenarioKey::Exam.into());
    let chip = |&(_, clue): &(&str, Clue)| {
        let is_on = app.follow(move |scenario| scenario.workload.clues.contains(&clue));
        let on_change = move |on: bool| {
            app.edit("Changed the exam's words.", |scenario| toggle(&mut scenario.workload.clues, clue, on))
        };
        any_view! { <Tick class="chip" label=exam::clue(clue).label is_on on_change disabled /> }
    };
    let answer = move |clues: Vec<Clue>| {
        let Some(guidance) = exam_guidance(&clues) else {
            return hint("Choose one or more to see the exam's answer.");
        };
        let judged = guidance.clone();
        let expected = guidance.clone();
        let mut finder = TermFinder::after(TITLE);
        let advised = prose_in(&exam::advised(&guidance), &mut finder);
        let ground = prose_in(&exam::ground(guidance.ground), &mut finder);
        let notes = list_in("notes", exam::notes(&guidance), &mut finder);
        let compared =
            with_plan(move |plan| prose_in(&exam::against_numbers(plan, &expected), &mut finder.clone()));
        any_view! {
            <p><strong>{advised}"."</strong>" "{ground}</p>
            {notes}
            {(!words_only).then(|| any_view! { <p class="comparison">{compared}</p> })}
            <Fold title="Why not the other modes?">{list("notes", exam::losers(&judged))}</Fold>
        }
    };
    any_view! {
        {chips("Choose what the exam question says about the workload.", CLUES.iter().map(chip).collect())}
        {keyed(move || app.scenario.read().workload.clues.clone(), answer)}
    }
}
