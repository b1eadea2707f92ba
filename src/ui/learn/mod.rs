//! The Learn view: practice rounds, progress and the study sheet.

mod card;
mod keeper;
mod practice;
mod progress;
mod quiz;
mod sheet;
mod try_it;

use leptos::prelude::*;

pub use self::practice::{Practice, practice};
pub use self::quiz::{FocusChoice, Quiz};
pub use self::try_it::WayBack;
use super::app::app;
use super::browser::address;
use super::kit::*;
use super::work::work;
use crate::formats::page::View;

/// Where the focus goes when one step of a round replaces another.
const START: &str = ".quiz .start";

#[component]
pub fn Learn() -> impl IntoView {
    let (app, work, practice) = (app(), work(), practice());
    let part = RwSignal::new("practice".to_owned());
    // Once, on arrival.
    effect(move || {
        practice.end_trip(work, &app.scenario.get_untracked());
        if app.page.read_untracked().round.is_none() {
            practice.put_in_address();
        }
    });
    on_cleanup(move || {
        // A link to another view has no use for the round.
        if !app.is_embedded() && app.page.read_untracked().view != View::Learn {
            app.page.write().round = None;
        }
    });
    let link = move || address::with_fragment(&format!("view=learn&round={}", practice.link()));
    let shown = move |part: &str| {
        match part {
        "sheet" => view! { <sheet::Sheet /> }.into_any(),
        _ => view! {
            <FocusChoice />
            <Quiz />
            <div class="stack side">
                <progress::Topics />
                <section class="card slim">
                    <Fold title="Set this round for a class">
                        <CopyBox label="Link to this round" content=link />
                        {hint("Everyone gets the same questions in the same order. Your answers are not in it.")}
                    </Fold>
                </section>
            </div>
        }
        .into_any(),
    }
    };
    let parts = options(&[("practice", "Practice"), ("sheet", "Study sheet")]);
    view! {
        <div class="learn">
            <Segments label="Learn by" options=parts value=move || part.get() on_change=move |chosen| part.set(chosen) />
            {each(move || vec![part.get()], shown)}
        </div>
    }
}
