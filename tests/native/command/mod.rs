//! The real program, run as a user runs it.
//!
//! Bills are worked by hand at us-east-1's prices: $0.625 a million writes on-demand, and $0.00065 a WCU
//! and $0.00013 an RCU for each of a month's 730 hours.

mod account;
mod design_review;
mod export;
mod item_size;
mod output;
mod plan;

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;

/// 100 writes a second, on 120 WCU and 1 RCU.
const BILL_OF_100: f64 = 57.0349;
/// 200 writes a second, on 240 WCU and 1 RCU.
const BILL_OF_200: f64 = 113.9749;

#[derive(Debug, PartialEq)]
struct Ran {
    status: i32,
    out: String,
    errors: String,
}

fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_dynamodb-capacity"));
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn run(arguments: &[&str]) -> Ran {
    run_on(b"", arguments)
}

fn run_on(input: &[u8], arguments: &[&str]) -> Ran {
    let mut child = command(arguments).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    let ended = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { status: ended.status.code().unwrap(), out: text(ended.stdout), errors: text(ended.stderr) }
}

/// Writes a file in a folder of the running test's own, and gives its path.
fn file(name: &str, content: impl AsRef<[u8]>) -> String {
    let test = std::thread::current().name().unwrap().replace("::", "-");
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(test);
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join(name), content).unwrap();
    folder.join(name).to_str().unwrap().to_owned()
}

impl Ran {
    #[track_caller]
    fn json(&self) -> Value {
        assert_eq!(self.status, 0, "{}", self.errors);
        serde_json::from_str(&self.out).unwrap()
    }

    /// Wherever its lines were wrapped, and however its columns were padded.
    #[track_caller]
    fn assert_prints(&self, words: &str) -> &Self {
        let flowing = Vec::from_iter(self.out.split_whitespace()).join(" ");
        assert!(flowing.contains(words), "no “{words}” in:\n{}{}", self.out, self.errors);
        self
    }

    #[track_caller]
    fn assert_tells(&self, words: &str) -> &Self {
        assert!(self.errors.contains(words), "no “{words}” in:\n{}", self.errors);
        self
    }

    #[track_caller]
    fn assert_fails(&self, status: i32, words: &str) -> &Self {
        assert_eq!((self.status, self.out.as_str()), (status, ""), "{}", self.errors);
        self.assert_tells(words)
    }
}

#[track_caller]
fn assert_near(found: &Value, expected: f64) {
    assert!(
        found.as_f64().is_some_and(|found| (found - expected).abs() <= 0.01),
        "{found} is not {expected}"
    );
}
