//! One step: its sentences, a prediction if it has one, and then its task, picture and control.

use std::sync::Arc;

use leptos::prelude::*;

use super::picture::picture;
use crate::learn::course::{
    Edge, Inputs, Place, Prediction, Scene, Scenes, Screen, Standing, Step, definitions_in,
};
use crate::link;
use crate::link::page::Page;
use crate::text::TermFinder;
use crate::ui::browser::address;
use crate::ui::kit::*;
use crate::ui::state::{Course, course};

pub fn step(course: Course, step: &'static Step) -> AnyView {
    let scenes = Arc::new(Scenes::of(step));
    let mut finder = TermFinder::default();
    let paragraphs =
        Vec::from_iter(step.text.iter().map(|text| paragraph(&scenes.start().fill(text), &mut finder)));
    // Someone who has done the task knows the answer.
    let is_new = !course.state.read_untracked().record().is_done(Screen::Step(step));
    let prediction = step.prediction.as_ref().filter(|_| is_new);
    let guess = RwSignal::new(None);
    let rest = move |guessed: Option<usize>| {
        let finder = &mut finder.clone();
        match (prediction, guessed) {
            (Some(prediction), None) => ask(prediction, scenes.start(), guess, finder),
            (Some(prediction), Some(guessed)) => {
                let revealed = reveal(prediction, scenes.start(), guessed, finder);
                any_view! { {revealed}{task(course, scenes.clone(), finder)} }
            }
            (None, _) => task(course, scenes.clone(), finder),
        }
    };
    any_view! { <div class="step">{paragraphs}{keyed(move || guess.get(), rest)}</div> }
}

fn paragraph(text: &str, finder: &mut TermFinder) -> AnyView {
    let piece = |(words, is_defined): (&str, bool)| {
        let words = prose_in(&words.into(), finder);
        if is_defined {
            any_view! { <dfn>{words}</dfn> }
        } else {
            words
        }
    };
    any_view! { <p>{Vec::from_iter(definitions_in(text).map(piece))}</p> }
}

fn ask(
    prediction: &Prediction,
    scene: &Scene,
    guess: RwSignal<Option<usize>>,
    finder: &mut TermFinder,
) -> AnyView {
    let id = new_id();
    let question = prose_in(&scene.fill(&prediction.question).into(), finder);
    let option = |(words, number): (&String, usize)| {
        let choose = move |()| {
            guess.set(Some(number));
            focus_soon(".revealed");
        };
        any_view! { <Button label=scene.fill(words) on_click=choose /> }
    };
    any_view! {
        <div class="card prediction" role="group" aria-labelledby=id.clone()>
            <p id=id.clone()><strong>"Guess first. "</strong>{question}</p>
            {Vec::from_iter(prediction.options.iter().zip(1..).map(option))}
        </div>
    }
}

fn reveal(prediction: &Prediction, scene: &Scene, guessed: usize, finder: &mut TermFinder) -> AnyView {
    let (class, verdict) = match guessed == prediction.right {
        true => ("revealed right", "Good guess. "),
        false => ("revealed wrong", "Not quite. "),
    };
    let [question, why] =
        [&prediction.question, &prediction.why].map(|words| prose_in(&scene.fill(words).into(), finder));
    any_view! {
        <p>{question}</p>
        <p class=class tabindex="-1"><strong>{verdict}</strong>{why}</p>
    }
}

fn task(course: Course, scenes: Arc<Scenes>, finder: &mut TermFinder) -> AnyView {
    let step = scenes.step;
    let start = step.control.start();
    let position = RwSignal::new(start);
    let words = prose_in(&scenes.start().fill(&step.task).into(), finder);
    let scenes = StoredValue::new(scenes);
    let standing = move |at: usize| scenes.read_value().standing(at);
    // A slider that only passes the answer on its way somewhere else has not found it.
    let settle = move |at: usize| {
        position.set(at);
        if standing(at) == Standing::Solved {
            course.act(&|state, store| state.solve(store, step));
        }
    };
    let is_done = move || course.state.read_untracked().record().is_done(Screen::Step(step));
    let finder = finder.clone();
    let feedback = move |at: usize| match standing(at) {
        _ if at == start => is_done().then(|| hint("You have done this task.")).into_any(),
        Standing::Solved => {
            let why = prose_in(&scenes.read_value().at(at).fill(&step.why).into(), &mut finder.clone());
            any_view! { <p class="revealed right"><strong>"That's it. "</strong>{why}</p> }
        }
        Standing::ShortOf(Edge::Lowest) => hint("Not yet. A lower value also works, so move to the left."),
        Standing::ShortOf(Edge::Highest) => hint("Not yet. A higher value also works, so move to the right."),
        Standing::NotYet if matches!(step.control.inputs, Inputs::Choices(_)) => {
            hint("That does not do it. Try another.")
        }
        Standing::NotYet => ().into_any(),
    };
    let shown = memo(move || scenes.read_value().at(position.get()).picture());
    let value = move || scenes.read_value().at(position.get()).value();
    any_view! {
        <p class="task"><strong>"Your turn. "</strong>{words}</p>
        <div class="card stage">{picture(shown, control(step, position, value.into(), settle.into()))}</div>
        <div class="feedback" role="status">{keyed(move || position.get(), feedback)}</div>
    }
}

/// `settle` is given a position once the user has let go there.
fn control(
    step: &'static Step,
    position: RwSignal<usize>,
    value: LiveText,
    settle: Handler<usize>,
) -> AnyView {
    let id = new_id();
    let control = &step.control;
    let label = control.label.clone();
    let number = |text: String| text.parse::<usize>().unwrap_or(0).min(control.positions() - 1);
    let settled = || {
        let settle = settle.clone();
        with_value(move |text| settle.run(number(text)))
    };
    match &control.inputs {
        Inputs::Slider { .. } => any_view! {
            <div class="slider">
                <label for=id.clone()>{label}</label>
                <strong aria-hidden="true">{live_text(value.clone())}</strong>
                <input
                    id=id
                    type="range"
                    max=(control.positions() - 1).to_string()
                    value=control.start().to_string()
                    aria-valuetext=live_value(value)
                    on:input=with_value(move |text| position.set(number(text)))
                    on:change=settled()
                />
            </div>
        },
        Inputs::Choices(choices) => {
            let choice = |(at, (words, _)): (usize, &(String, String))| {
                any_view! {
                    <label class="reply">
                        <input type="radio" name=id.clone() value=at.to_string() checked=at == 0 on:change=settled() />
                        {words.clone()}
                    </label>
                }
            };
            any_view! { <fieldset class="replies"><legend class="hint">{label}</legend>{Vec::from_iter(choices.iter().enumerate().map(choice))}</fieldset> }
        }
    }
}

/// A link to the step that teaches a missed question. A plain click opens it over the page, so that the round stays in place.
pub fn step_link(place: Place) -> AnyView {
    let Screen::Step(taught) = place.shown() else { return ().into_any() };
    let mut page = Page::default();
    Place::write(Some(place), &mut page);
    let href = address::with_fragment(&link::page_alone(&page));
    let is_open = RwSignal::new(false);
    let clicked = listener(move |event: web_sys::MouseEvent| {
        if !(event.ctrl_key() || event.meta_key() || event.shift_key()) {
            event.prevent_default();
            is_open.set(true);
        }
    });
    let dialog = move || {
        any_view! {
            <Dialog title=taught.title.as_str() on_close=move |()| _ = is_open.try_set(false)>{step(course(), taught)}</Dialog>
        }
    };
    any_view! {
        <p><a href=href on:click=clicked>{format!("Learn this in lesson {}: {}", place.lesson, taught.title)}</a></p>
        {when(is_open, dialog)}
    }
}
