//! What is asked about templates: which table, and the values of their parameters.

use super::choices::{Answer, choice};
use super::error::short;
use super::questions::{Asker, Place, QuestionTopic};
use super::template::{Findings, Listed, Origin, Parameter};
use super::templates::Templates;

/// The parameter that a question is about.
#[derive(Clone, Debug, PartialEq)]
pub struct AskedParameter {
    pub name: String,
    /// Any text is an answer. The only choice is then the present value, if there is one.
    pub is_typed: bool,
}

impl Templates {
    pub(super) fn ask(&self, asker: &mut Asker) {
        let Findings { tables, chosen, parameters, .. } = &self.findings;
        if tables.len() > 1 {
            asker.place = Place::Template;
            asker.subject = "The template".to_owned();
            let answer = |table: &Listed| Answer::TemplateTable(table.address.clone());
            let offer = |table: &Listed| match &table.name {
                Some(name) => {
                    let is_shared = tables.iter().filter(|other| other.name == table.name).count() > 1;
                    let id = if is_shared { &table.address } else { name };
                    choice(id, &format!("{} ({})", short(name), short(&table.address)), answer(table))
                }
                None => choice(&table.address, &short(&table.address), answer(table)),
            };
            asker.ask(
                QuestionTopic::Table,
                tables.iter().map(offer).collect(),
                chosen.map(|at| answer(&tables[at])),
            );
        }
        for (position, name) in self.parameter_names.iter().enumerate() {
            if let Some(parameter) = parameters.iter().find(|parameter| parameter.name == *name) {
                asker.place = Place::Parameter(position);
                self.ask_for(parameter, asker);
            }
        }
    }

    fn ask_for(&self, Parameter { name, at, origin, preset, allowed }: &Parameter, asker: &mut Asker) {
        asker.subject = format!("{}, line {}: {}", at.file, at.line, short(name));
        let is_doubted =
            *origin == Origin::Declared && preset.as_ref().is_some_and(|preset| self.is_in_doubt(preset));
        let value = self.given.values.get(name).or(preset.as_ref().filter(|_| !is_doubted));
        let is_typed = allowed.is_empty();
        let answer = |value: &String| Answer::Parameter { name: name.clone(), value: value.clone() };
        let offered = allowed.iter().chain(value.filter(|_| is_typed));
        let choices = offered.map(|value| choice(value, &short(value), answer(value))).collect();
        let question = asker.ask(QuestionTopic::Parameter, choices, value.map(answer));
        question.parameter = Some(AskedParameter { name: name.clone(), is_typed });
        question.reason = match origin {
            _ if is_doubted => Some("Its default would name another table than the one that you have."),
            Origin::Declared | Origin::ValuesFile if preset.is_some() => None,
            Origin::Declared => Some("It has no default."),
            Origin::ValuesFile => Some("The .tfvars files give it different values."),
            Origin::Elsewhere => Some("Its value comes from outside these files."),
            Origin::Region => Some("This is the Region that the template is deployed in."),
            Origin::Replica => {
                Some("Each replica of a global table has settings of its own. Choose the one to use.")
            }
        };
    }
}
