//! Questions as lists to choose from, under the file or column that they are about.

use leptos::prelude::*;

use super::state::imports;
use crate::formats::import::{Place, Question};
use crate::ui::kit::*;

/// No choice has this id.
const UNANSWERED: &str = "?";

fn group_key(question: &Question) -> String {
    let place = match question.place {
        Place::AllFiles => "all".to_owned(),
        Place::File(file) => file.to_string(),
        Place::Column((file, column)) => format!("{file}.{column}"),
        Place::Schedule(zone) => format!("zone{zone}"),
    };
    format!("{place} {}", question.subject)
}

/// It changes with the choices, which a list takes only once.
fn key(question: &Question) -> String {
    format!("{} {} {}", question.topic as u8, question.choices.len(), group_key(question))
}

/// Those that the files left open, or those that they settled.
pub fn questions(asked: bool) -> AnyView {
    let all = imports().questions;
    let keys = move |key: fn(&Question) -> String, group: Option<&str>| {
        let all = all.read();
        let is_here = |(question, was_asked): &&(Question, bool)| {
            *was_asked == asked && group.is_none_or(|group| group == group_key(question))
        };
        let mut keys: Vec<String> = all.iter().filter(is_here).map(|(question, _)| key(question)).collect();
        keys.dedup();
        keys
    };
    let group = move |group: &str| {
        let (subject, group) = (group.splitn(2, ' ').last().unwrap_or_default().to_owned(), group.to_owned());
        view! {
            <fieldset class="questions">
                <legend>{subject}</legend>
                <div class="fields">{each(move || keys(key, Some(&group)), select)}</div>
            </fieldset>
        }
        .into_any()
    };
    each(move || keys(group_key, None), group)
}

fn select(own: &str) -> AnyView {
    let (imports, own) = (imports(), own.to_owned());
    let question = Memo::new(move |_| {
        imports
            .questions
            .read()
            .iter()
            .map(|(question, _)| question)
            .find(|question| key(question) == own)
            .cloned()
    });
    let Some(first) = question.get_untracked() else { return ().into_any() };
    let mut choices = options(if first.chosen.is_none() { &[(UNANSWERED, "Choose…")] } else { &[] });
    choices.extend(first.choices.iter().map(|choice| (choice.id.clone(), choice.label.clone())));
    let value = move || {
        let chosen = question.get().and_then(|question| Some(question.choices[question.chosen?].id.clone()));
        chosen.unwrap_or(UNANSWERED.to_owned())
    };
    let label = first.topic.prompt();
    let reason = first.reason.map(hint);
    view! { <Select label options=choices value on_change=move |id: String| imports.answer(&first, &id) />{reason} }.into_any()
}
