//! CloudFormation, SAM, Terraform and exported scripts. `stack.yaml`, `main.tf` and `plan.json` define the same table.

mod cloudformation;
mod joining;
mod limits;
mod long;
mod round_trip;
pub mod script;
mod terraform;

use dynamodb_capacity::calc::{Action, Current, Days, KeyType, Live, Projection};
use dynamodb_capacity::import::Question;
use dynamodb_capacity::link;

use super::*;

pub const STACK: &str = include_str!("stack.yaml");
pub const CDK: &str = include_str!("cdk.json");
pub const MAIN: &str = include_str!("main.tf");
pub const VARIABLES: &str = include_str!("variables.tf");
pub const PLAN: &str = include_str!("plan.json");

fn typed(link: &str) -> Scenario {
    let link = link::read(link).unwrap();
    assert_eq!(link.problems, []);
    link.scenario
}

fn over(scenario: &Scenario, texts: &[&str], ids: &[&str]) -> Applied {
    let draft = draft_in(texts, scenario).unwrap_or_else(|error| panic!("{error}"));
    let draft = answered(draft.after(None, scenario).finished(), ids);
    draft.apply(scenario, Progress::UNSEEN).finished().unwrap_or_else(|error| panic!("{error}"))
}

/// The error of files that leave no question open.
fn error(texts: &[&str], ids: &[&str]) -> String {
    let apply = |draft| answered(draft, ids).apply(&blank(), Progress::UNSEEN).finished();
    draft_in(texts, &blank()).and_then(apply).expect_err("an error").to_string()
}

fn open_questions(draft: &Draft) -> Vec<Question> {
    draft.questions().into_iter().filter(|question| question.chosen.is_none()).collect()
}

fn open_parameters(draft: &Draft) -> Vec<String> {
    open_questions(draft).into_iter().map(|question| question.parameter.unwrap().name).collect()
}

fn choice_ids(question: &Question) -> Vec<&str> {
    question.choices.iter().map(|choice| choice.id.as_str()).collect()
}

fn capacity(scenario: &Scenario) -> (Option<u64>, Option<u64>) {
    (scenario.policy.read.live.capacity, scenario.policy.write.live.capacity)
}

#[track_caller]
fn assert_contains(text: &str, words: &str) {
    assert!(text.contains(words), "“{words}” is not in “{text}”");
}

#[track_caller]
fn assert_is_orders(scenario: &Scenario) {
    let table = &scenario.table;
    assert_eq!(
        (&*table.name, table.current, table.extras.pitr),
        ("orders-prod", Some(Current::Provisioned), true)
    );
    assert_eq!(table.keys.partition[0].name, "id");
    let morning = Action { days: Days::WEEKDAYS, minute: 8 * 60 + 30, min: Some(100), ..Action::default() };
    let writes = Live {
        capacity: Some(20),
        target: Some(60),
        min: Some(20),
        max: Some(400),
        scale_in_cooldown: Some(120),
        scale_out_cooldown: Some(0),
        schedule: Some(vec![morning]),
        ..Live::default()
    };
    assert_eq!(scenario.policy.write.live, writes);
    assert_eq!(
        scenario.policy.read.live,
        Live { capacity: Some(30), schedule: Some(Vec::new()), ..Live::default() }
    );
    let [gsi] = &table.indexes[..] else { panic!("{:?}", table.indexes) };
    assert_eq!((&*gsi.name, &gsi.projection), ("by-day", &Projection::KeysOnly));
    assert_eq!(gsi.keys.partition[0].kind, KeyType::Number);
    assert_eq!((gsi.policy.read.live.capacity, gsi.policy.write.live.capacity), (Some(7), Some(20)));
}
