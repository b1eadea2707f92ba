//! Questions as lists to choose from or fields to type in, under the file or column that they are about.

use leptos::prelude::*;

use super::opener::{Request, opener};
use crate::import::{Place, Question, QuestionTopic};
use crate::ui::kit::*;
use crate::work::QuestionGroup;

/// No choice has this id.
const UNANSWERED: &str = "?";

/// The file or column that some questions are about.
#[derive(Clone, PartialEq)]
struct QuestionSubject {
    place: Place,
    name: String,
}

impl QuestionSubject {
    fn of(question: &Question) -> Self {
        Self { place: question.place, name: question.subject.clone() }
    }
}

/// Tells one list from another. A list is built once, so new choices make a new key.
#[derive(Clone, PartialEq)]
struct ListKey {
    subject: QuestionSubject,
    topic: QuestionTopic,
    /// Empty for a field, which must keep the focus while its value changes.
    choices: Vec<String>,
}

impl ListKey {
    fn of(question: &Question) -> Self {
        Self {
            subject: QuestionSubject::of(question),
            topic: question.topic,
            choices: question
                .choices
                .iter()
                .filter(|_| !is_typed(question))
                .map(|choice| choice.id.clone())
                .collect(),
        }
    }
}

fn is_typed(question: &Question) -> bool {
    question.parameter.as_ref().is_some_and(|parameter| parameter.is_typed)
}

pub fn questions(group: QuestionGroup) -> AnyView {
    let intake = opener().intake;
    let keys = move || -> Vec<ListKey> {
        intake
            .read()
            .questions
            .iter()
            .filter(|shown| shown.group == group)
            .map(|shown| ListKey::of(&shown.question))
            .collect()
    };
    let subjects = move || {
        let mut subjects: Vec<QuestionSubject> = keys().into_iter().map(|key| key.subject).collect();
        subjects.dedup();
        subjects
    };
    let fieldset = move |subject: QuestionSubject| {
        let legend = subject.name.clone();
        let own_keys = move || keys().into_iter().filter(|key| key.subject == subject).collect();
        any_view! { <Fieldset legend class="questions">{each(own_keys, control)}</Fieldset> }
    };
    each(subjects, fieldset)
}

fn control(own: ListKey) -> AnyView {
    let opener = opener();
    let key = own.clone();
    let question = Memo::new(move |_| {
        let intake = opener.intake.read();
        intake
            .questions
            .iter()
            .map(|shown| &shown.question)
            .find(|question| ListKey::of(question) == key)
            .cloned()
    });
    let Some(first) = question.get_untracked() else { return ().into_any() };
    if is_typed(&first) {
        return field(first);
    }
    let mut choices = Vec::from_iter(first.chosen.is_none().then(|| Listed::new(UNANSWERED, "Choose…")));
    choices.extend(first.choices.iter().map(|choice| Listed::new(&choice.id, &choice.label)));
    let value = move || {
        let chosen = question.get().and_then(|question| Some(question.choices[question.chosen?].id.clone()));
        // An answer shows while it is worked on, and goes if that is cancelled.
        let requested = opener.requests.read().iter().rev().find_map(|request| match request {
            Request::Answer(question, id) if ListKey::of(question) == own => Some(id.clone()),
            _ => None,
        });
        requested.or(chosen).unwrap_or(UNANSWERED.to_owned())
    };
    let label = first.topic.prompt();
    let reason = first.reason.map(hint);
    let answer = Handler::from(move |id: String| opener.request(Request::Answer(first.clone(), id)));
    any_view! { <Select label picker=Picker::by_name(choices, value.into(), answer) />{reason} }
}

/// The value counts once the user has finished typing it, since half of a value would only give errors.
fn field(question: Question) -> AnyView {
    let opener = opener();
    let id = new_id();
    let present = question.chosen.map(|at| question.choices[at].id.clone()).unwrap_or_default();
    let typed = StoredValue::new(present.clone());
    let label = question.topic.prompt();
    let reason = question.reason.map(hint);
    let answer =
        Handler::from(move |()| opener.request(Request::Answer(question.clone(), typed.get_value())));
    let on_click = answer.clone();
    any_view! {
        <div class="field wide">
            <label for=id.clone()>{label}</label>
            <div class="typed-answer">
                <div class="control">
                    <input id=id type="text" value=present spellcheck="false" autocapitalize="off" autocomplete="off"
                        on:input=with_value(move |text| typed.set_value(text.trim().to_owned()))
                        on:change=with_value(move |_| answer.run(())) />
                </div>
                <Button label="Set" on_click />
            </div>
        </div>
        {reason}
    }
}
