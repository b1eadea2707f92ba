//! The flags that answer what a file leaves open.

use super::terminal::Failure;
use crate::calc::finish;
use crate::import::{AskedParameter, Draft, Question, QuestionTopic};

/// In the order of asking, since an answer can settle or raise a later question.
const TOPICS: &[QuestionTopic] = &[
    QuestionTopic::Table,
    QuestionTopic::Dates,
    QuestionTopic::Decimal,
    QuestionTopic::Zone,
    QuestionTopic::Direction,
    QuestionTopic::Metric,
    QuestionTopic::Basis,
    QuestionTopic::Period,
    QuestionTopic::Gaps,
    QuestionTopic::Index,
];

#[derive(clap::Args)]
#[command(
    next_help_heading = "Answers to what a file leaves open (a list such as reads,writes answers in turn)"
)]
pub struct Answers {
    /// Which table, where the files hold several
    #[arg(long, value_name = "NAME")]
    pub table: Option<String>,
    /// The value of a template's parameter or variable. It can be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = parameter)]
    parameter: Vec<(String, String)>,
    /// day-first or month-first
    #[arg(long, value_name = "ORDER")]
    dates: Option<String>,
    /// point or comma
    #[arg(long, value_name = "MARK")]
    decimal: Option<String>,
    /// The time zone's offset, such as +01:00
    #[arg(long, value_name = "OFFSET", allow_hyphen_values = true)]
    zone: Option<String>,
    /// reads, writes or neither
    #[arg(long)]
    direction: Option<String>,
    /// units, requests, provisioned or throttles
    #[arg(long)]
    metric: Option<String>,
    /// What each value is per: period, second, minute, hour and so on
    #[arg(long, value_name = "TIME")]
    per: Option<String>,
    /// The length of each period
    #[arg(long, value_name = "SECONDS")]
    period: Option<String>,
    /// For time that no file covers: idle, latest or earliest
    #[arg(long)]
    gaps: Option<String>,
    /// Whose traffic it is: a GSI's name, or '' for the table. @none leaves it out, @only leaves out its rivals, and @same uses it where they overlap
    #[arg(long, value_name = "NAME")]
    index: Option<String>,
}

fn parameter(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("Write it like Stage=prod.")?;
    Ok((name.to_owned(), value.to_owned()))
}

impl Answers {
    /// The flag for a topic, and the list that it was given. Parameters are given by name instead.
    fn flag(&self, topic: QuestionTopic) -> (&'static str, &Option<String>) {
        match topic {
            QuestionTopic::Parameter => ("--parameter", &None),
            QuestionTopic::Table => ("--table", &self.table),
            QuestionTopic::Dates => ("--dates", &self.dates),
            QuestionTopic::Decimal => ("--decimal", &self.decimal),
            QuestionTopic::Zone => ("--zone", &self.zone),
            QuestionTopic::Direction => ("--direction", &self.direction),
            QuestionTopic::Metric => ("--metric", &self.metric),
            QuestionTopic::Basis => ("--per", &self.per),
            QuestionTopic::Period => ("--period", &self.period),
            QuestionTopic::Gaps => ("--gaps", &self.gaps),
            QuestionTopic::Index => ("--index", &self.index),
        }
    }

    /// It fails with each question that is still open, and the flag that answers it.
    pub fn settle(&self, mut draft: Draft, notes: &mut Vec<String>) -> Result<Draft, Failure> {
        for (name, value) in &self.parameter {
            finish(draft.set_parameter(name, value));
        }
        for &topic in TOPICS {
            self.answer(&mut draft, topic)?;
        }
        let questions = draft.questions();
        let asked = || questions.iter().flat_map(|each| &each.parameter).map(|asked| &asked.name);
        for (name, _) in self.parameter.iter().filter(|(name, _)| asked().all(|asked| asked != name)) {
            if let Some(meant) = asked().find(|asked| asked.eq_ignore_ascii_case(name)) {
                return Err(format!("--parameter {name}: The template spells it {meant}.").into());
            }
            notes.push(format!("--parameter {name} is not used: no setting of this table depends on it."));
        }
        let ask = |question: &Question| {
            let reason = question.reason.map(|reason| format!(" {reason}")).unwrap_or_default();
            format!("{}: {}{reason} Add {}", question.subject, question.topic.prompt(), self.usage(question))
        };
        let open = Vec::from_iter(questions.iter().filter(|each| each.chosen.is_none()).map(ask));
        if open.is_empty() { Ok(draft) } else { Err(Failure(open)) }
    }

    /// `--dates=day-first|month-first`.
    fn usage(&self, question: &Question) -> String {
        let (flag, _) = self.flag(question.topic);
        match &question.parameter {
            Some(AskedParameter { name, is_typed: true }) => format!("{flag} {name}=VALUE"),
            Some(AskedParameter { name, .. }) => format!("{flag} {name}={}", ids(question)),
            None => format!("{flag}={}", ids(question)),
        }
    }

    /// A flag answers its open questions. If none is open, it corrects the answered ones.
    fn answer(&self, draft: &mut Draft, topic: QuestionTopic) -> Result<(), Failure> {
        let (flag, Some(list)) = self.flag(topic) else { return Ok(()) };
        let mut questions = draft.questions();
        questions.retain(|question| question.topic == topic);
        let only = draft.table_name();
        if topic == QuestionTopic::Table
            && questions.is_empty()
            && !only.is_empty()
            && !only.eq_ignore_ascii_case(list)
        {
            return Err(format!("{flag}={list}: The only table in the files is {only}.").into());
        }
        if questions.iter().any(|question| question.chosen.is_none()) {
            questions.retain(|question| question.chosen.is_none());
        }
        let given = Vec::from_iter(questions.iter().zip(list.split(',').cycle()));
        let is_wrong =
            |(question, id): &&(&Question, &str)| question.choices.iter().all(|choice| choice.id != *id);
        if let Some((question, id)) = given.iter().find(is_wrong) {
            return Err(format!("{flag}={id} is not an answer. Use {}", self.usage(question)).into());
        }
        finish(draft.answer_each(&given));
        Ok(())
    }
}

fn ids(question: &Question) -> String {
    let is_plain = |id: &str| !id.is_empty() && !id.contains(['"', '[', ' ']);
    let for_a_shell = |id: &String| if is_plain(id) { id.clone() } else { format!("'{id}'") };
    Vec::from_iter(question.choices.iter().map(|choice| for_a_shell(&choice.id))).join("|")
}
