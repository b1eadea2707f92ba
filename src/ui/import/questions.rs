//! Questions as lists to choose from, under the file or column that they are about.

use leptos::prelude::*;

use crate::import::{Place, Question, QuestionTopic};
use crate::ui::kit::*;
use crate::ui::state::imports;

/// No choice has this id.
const UNANSWERED: &str = "?";

/// The file or column that some questions are about.
#[derive(Clone, PartialEq)]
struct Group {
    place: Place,
    subject: String,
}

impl Group {
    fn of(question: &Question) -> Self {
        Self { place: question.place, subject: question.subject.clone() }
    }
}

/// It changes with the choices, which a list takes only once.
#[derive(Clone, PartialEq)]
struct ListKey {
    group: Group,
    topic: QuestionTopic,
    choices: usize,
}

impl ListKey {
    fn of(question: &Question) -> Self {
        Self { group: Group::of(question), topic: question.topic, choices: question.choices.len() }
    }
}

/// Those that the files left open, or those that they settled.
pub fn questions(asked: bool) -> AnyView {
    let all = imports().questions;
    let keys = move || -> Vec<ListKey> {
        all.read()
            .iter()
            .filter(|(_, was_asked)| *was_asked == asked)
            .map(|(question, _)| ListKey::of(question))
            .collect()
    };
    let groups = move || {
        let mut groups: Vec<Group> = keys().into_iter().map(|key| key.group).collect();
        groups.dedup();
        groups
    };
    let group = move |group: Group| {
        let subject = group.subject.clone();
        let own_keys = move || keys().into_iter().filter(|key| key.group == group).collect();
        view! { <Fieldset legend=subject class="questions">{each(own_keys, select)}</Fieldset> }.into_any()
    };
    each(groups, group)
}

fn select(own: ListKey) -> AnyView {
    let imports = imports();
    let question = Memo::new(move |_| {
        imports
            .questions
            .read()
            .iter()
            .map(|(question, _)| question)
            .find(|question| ListKey::of(question) == own)
            .cloned()
    });
    let Some(first) = question.get_untracked() else { return ().into_any() };
    let mut choices = Vec::from_iter(first.chosen.is_none().then(|| Listed::new(UNANSWERED, "Choose…")));
    choices.extend(first.choices.iter().map(|choice| Listed::new(&choice.id, &choice.label)));
    let value = move || {
        let chosen = question.get().and_then(|question| Some(question.choices[question.chosen?].id.clone()));
        chosen.unwrap_or(UNANSWERED.to_owned())
    };
    let label = first.topic.prompt();
    let reason = first.reason.map(hint);
    let answer = Handler::from(move |id: String| imports.answer(&first, &id));
    view! { <Select label picker=Picker::by_name(choices, value.into(), answer) />{reason} }.into_any()
}
