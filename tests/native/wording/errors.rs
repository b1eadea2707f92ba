//! What a user is told about a bad link or file.

use crate::slices::Finished;
use dynamodb_capacity::import::Progress;
use std::fs;

use dynamodb_capacity::import::{self, File, items};
use dynamodb_capacity::link::saved::Saved;
use dynamodb_capacity::link::{self, settings};

use super::Transcript;
use crate::generate::{key, scenario};
use crate::import::fault;

const BAD_KEYS: &str = "v=2 reads=lots reads=-1 reads=2.500 reads=1e30 reads=200M reads=1/week reads=1e-12 size=4 \
    size=401KB peak-start=25:00 shape=square region=mars table=x delay=1.5 op1=PutItem op101=Scan op3-index=absent \
    gsi1=abc&gsi2=abc gsi1=abc&op1-index=abc gsi41=abc lsi6=abc read-min=9&read-max=3 read-action51=09:00 \
    read-action1-days=someday read-current-schedule=9 curve=1,2 exam=easy gsi1-projection=some partition-key=id:X \
    reads=1&op1-rate=2 write-type=transactional&op2=PutItem colour=red op3-=1 lock=reads,colour view=map scorm=1 \
    trace=1~2 trace=9~1 trace=omitted-1 trace=1~0~1440~500~1";

#[test]
fn links() {
    let mut said = Transcript::default();
    for text in BAD_KEYS.split(' ') {
        said.say(text);
        match link::read(text) {
            Ok(link) => said.list(link.problems),
            Err(refusal) => said.list([refusal]),
        }
    }
    said.heading("Too long");
    said.list(link::read(&"x".repeat(70_000)).err());
    said.heading("Values that conflict");
    let crossed = scenario("replicas=us-gov-west-1&read-max=5&read-action1-min=9");
    said.list(["replicas", "read-max"].map(|name| settings::conflict(&crossed, key(name)).unwrap()));
    said.heading("Scenario files");
    let files = ["{", "{}", r#"{"format": "dynamodb-capacity-scenario", "version": 2}"#];
    said.list(files.map(|text| Saved::read(text).unwrap_err()));
    said.heading("Items");
    let texts = ["", "{", "{'a': 1}", "[1]", r#"{"": 1}"#, r#"{"a": {"N": "x"}}"#, r#"{"a": {"SS": []}}"#];
    said.list(texts.map(|text| items::read(text, None).unwrap_err()));
    said.matches("link-errors");
}

/// Each file that is easy to misread: its error, its questions, or what was read.
#[test]
fn files() {
    let mut said = Transcript::default();
    let entries = fs::read_dir("tests/faults").unwrap();
    let mut names: Vec<String> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    for name in names {
        said.heading(&name);
        let file = File { text: fault(&name), name };
        match import::open(vec![file], &link::blank(), Progress::UNSEEN).finished().map(|opened| opened.draft)
        {
            Err(error) => said.say(error),
            Ok(None) => said.say("Items."),
            Ok(Some(draft)) => match draft.apply(&link::blank(), Progress::UNSEEN).finished() {
                Ok(applied) => said.list(applied.summary.iter().chain(&applied.notes)),
                Err(error) => {
                    said.say(error);
                    let open = draft.questions().into_iter().filter(|question| question.chosen.is_none());
                    said.list(open.flat_map(|question| question.choices).map(|choice| choice.label));
                }
            },
        }
    }
    said.matches("files");
}
