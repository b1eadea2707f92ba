//! A round from its first card to its score and review.

use leptos::prelude::*;

use super::card::{card, marking};
use super::step;
use crate::learn::{Focus, Round};
use crate::ui::kit::*;
use crate::ui::state::{Keeper, Practice, practice};

#[component]
pub fn Quiz() -> impl IntoView {
    let practice = practice();
    let place = move || {
        let round = practice.round.read();
        (round.link(), practice.shown.get(), round.score().answered)
    };
    let shown = move |_| {
        let round = practice.round.get();
        let position = practice.shown.get();
        let total = round.score().total;
        let Some(current) = round.card(position) else { return results(practice, &round) };
        any_view! {
            <section class="card quiz">
                <div class="row">
                    <h2>{format!("Question {} of {total}", position + 1)}</h2>
                    {hint(current.topic.label())}
                </div>
                {pips(&round, position)}
                {card(current, if position + 1 == total { "See your score" } else { "Next question" })}
            </section>
        }
    };
    let save_error = move || practice.save_error.read().as_ref().map(ToString::to_string).unwrap_or_default();
    let go_back = step(move || practice.go_back());
    let can_go_back = move || practice.unfinished.read().is_some();
    any_view! {
        <div class="stack">
            {alert(save_error.into())}
            {keyed(place, shown)}
            <Button label="Return to your unfinished round" class="plain" on_click=go_back shown=can_go_back />
        </div>
    }
}

fn pips(round: &Round, shown: usize) -> AnyView {
    let score = round.score();
    let missed = round.missed();
    let pip = |position: usize| {
        let class = match position {
            _ if missed.contains(&position) => "wrong",
            _ if position < score.answered => "right",
            _ if position == shown => "now",
            _ => "",
        };
        any_view! { <span class=class></span> }
    };
    let label = format!("{} right of {} answered", score.right, score.answered);
    any_view! { <div class="pips" role="img" aria-label=label>{(0..score.total).map(pip).collect::<Vec<_>>()}</div> }
}

fn results(practice: Practice, round: &Round) -> AnyView {
    let score = round.score();
    let missed = round.missed();
    let review = |&position: &usize| {
        let card = round.card(position)?;
        Some(any_view! {
            <section class="card quiz review">
                <h3>{format!("Question {}: {}", position + 1, card.topic.label())}</h3>
                <p class="prompt">{card.prompt}</p>
                {marking(card.outcome?, ().into_any())}
            </section>
        })
    };
    let retry = step(move || practice.retry());
    let again = step(move || practice.start(practice.focus.get_untracked()));
    let advice = match practice.keeper {
        Keeper::Course => "Your course keeps your best score from a whole round. Retries are not marked.",
        _ if missed.is_empty() => "Nothing to review.",
        _ => "What you missed is below, with the reasons. A retry gives each problem new numbers.",
    };
    let label = if practice.is_set_by_link() { "Start again" } else { "New round" };
    any_view! {
        <section class="card quiz">
            <h2 class="headline start" tabindex="-1">{format!("You scored {} out of {}", score.right, score.total)}</h2>
            {pips(round, score.total)}
            <p>{advice}</p>
            <div class="buttons actions">
                {(!missed.is_empty()).then(|| any_view! { <Button label="Retry what you missed" class="primary" on_click=retry /> })}
                <Button label class=if missed.is_empty() { "primary" } else { "" } on_click=again />
            </div>
        </section>
        {missed.iter().filter_map(review).collect::<Vec<_>>()}
    }
}

/// Starts a new round on what is chosen. There is no choice where a teacher or a course sets the round.
#[component]
pub fn FocusChoice() -> impl IntoView {
    let practice = practice();
    let list = |focus: &Focus| Listed::new(focus.label(), focus.label());
    let start = move |focus| practice.start(focus);
    let picker = Picker::new(&Vec::from_iter(Focus::all()), list, move || practice.focus.get(), start);
    let has_choice = !practice.is_set_by_link() && practice.keeper != Keeper::Course;
    has_choice.then(|| any_view! { <div class="focus"><Select label="Topic" picker /></div> })
}
