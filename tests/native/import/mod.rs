//! Traffic and table files.

mod dialects;
pub mod fuzz;
mod joining;
mod owners;
mod refusals;
mod scaling;
mod slices;
mod spans;
mod tables;
mod template;
mod traffic;
mod ways;

use crate::slices::Finished;
use dynamodb_capacity::calc::{Scenario, Trace};
use dynamodb_capacity::import::Progress;
use dynamodb_capacity::import::{self, Applied, Draft, File, ImportError, QuestionTopic};
use dynamodb_capacity::link::blank;
use time::OffsetDateTime;

/// 2026-06-05 21:58 UTC, a Friday: 20,609 days and 1,318 minutes after 1970 began.
const START: i64 = 20_609 * 1440 + 1318;

const CONSOLE: &str = include_str!("console.csv");
const TABLE: &str = include_str!("table.json");

/// A file that an earlier release misread.
pub fn fault(name: &str) -> String {
    String::from_utf8_lossy(&std::fs::read(format!("tests/faults/{name}")).unwrap()).into_owned()
}

fn files(texts: &[&str]) -> Vec<File> {
    let file = |(number, text): (usize, &&str)| File {
        name: format!("file{}", number + 1),
        text: (*text).to_owned(),
    };
    texts.iter().enumerate().map(file).collect()
}

fn draft_in(texts: &[&str], scenario: &Scenario) -> Result<Draft, ImportError> {
    Ok(import::open(files(texts), scenario, Progress::UNSEEN).finished()?.draft.expect("traffic or a table"))
}

fn draft(texts: &[&str]) -> Draft {
    draft_in(texts, &blank()).unwrap_or_else(|error| panic!("{error}"))
}

fn open_topics(draft: &Draft) -> Vec<QuestionTopic> {
    draft
        .questions()
        .iter()
        .filter(|question| question.chosen.is_none())
        .map(|question| question.topic)
        .collect()
}

/// Answers the open questions in turn, which must be just as many.
fn answered(mut draft: Draft, ids: &[&str]) -> Draft {
    for id in ids {
        let open = draft.questions().into_iter().find(|question| question.chosen.is_none());
        assert!(draft.answer(open.as_ref().expect("an open question"), id).finished(), "{id} for {open:?}");
    }
    assert_eq!(open_topics(&draft), []);
    draft
}

fn correct(draft: &mut Draft, topic: QuestionTopic, id: &str) {
    let question = draft.questions().into_iter().find(|question| question.topic == topic).unwrap();
    assert!(draft.answer(&question, id).finished());
}

pub fn applied(texts: &[&str], ids: &[&str]) -> Applied {
    answered(draft(texts), ids)
        .apply(&blank(), Progress::UNSEEN)
        .finished()
        .unwrap_or_else(|error| panic!("{error}"))
}

fn trace(texts: &[&str], ids: &[&str]) -> Trace {
    Trace::clone(&applied(texts, ids).scenario.workload.trace.unwrap())
}

/// A time in a pattern of `Y`, `m`, `d`, `H`, `I`, `p`, `M` and `S`, as in strftime.
fn written(seconds: i64, pattern: &str) -> String {
    let at = OffsetDateTime::from_unix_timestamp(seconds).unwrap();
    let part = |letter| match letter {
        'Y' => at.year().to_string(),
        'm' => format!("{:02}", at.month() as u8),
        'd' => format!("{:02}", at.day()),
        'H' => format!("{:02}", at.hour()),
        'I' => ((at.hour() + 11) % 12 + 1).to_string(),
        'p' => if at.hour() < 12 { "AM" } else { "PM" }.to_owned(),
        'M' => format!("{:02}", at.minute()),
        'S' => format!("{:02}", at.second()),
        other => other.to_string(),
    };
    pattern.chars().map(part).collect()
}
