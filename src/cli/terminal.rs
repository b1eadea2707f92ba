//! All that the command writes, and the status with which it ends.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub enum Status {
    Done = 0,
    Failed = 1,
    WrongArguments = 2,
    OverBudget = 3,
}

#[derive(Default)]
pub struct Output {
    /// For standard output.
    pub text: String,
    /// For standard error: what the reader must know, where the text has no place for it.
    pub notes: Vec<String>,
    /// By how much the bill is over its budget, if it is.
    pub over_budget: Option<String>,
}

/// Why there is no output. Each message is one line.
pub struct Failure(pub Vec<String>);

impl<E: Display> From<E> for Failure {
    fn from(error: E) -> Self {
        Self(vec![error.to_string()])
    }
}

impl Output {
    pub fn of(text: String) -> Self {
        Self { text, ..Self::default() }
    }

    pub fn print(self) -> Status {
        let mut out = io::stdout();
        let written = out.write_all(printable(&self.text).as_bytes()).and_then(|()| out.flush());
        self.notes.iter().for_each(|note| say("Note", note));
        // A reader such as `head` closes the pipe once it has had enough, and that is no fault.
        if let Some(error) = written.err().filter(|error| error.kind() != ErrorKind::BrokenPipe) {
            return Failure::from(format!("The output could not be written: {error}")).print();
        }
        let Some(words) = self.over_budget else { return Status::Done };
        say("Over budget", &words);
        Status::OverBudget
    }
}

impl Failure {
    pub fn print(self) -> Status {
        self.0.iter().for_each(|message| say("Error", message));
        Status::Failed
    }
}

/// The help, the version, or what is wrong with the arguments.
pub fn print_usage(usage: &clap::Error) -> Status {
    if !usage.use_stderr() {
        return Output::of(usage.to_string()).print();
    }
    write_to_stderr(&usage.to_string());
    Status::WrongArguments
}

/// It is drawn only where standard error is a terminal, and leaves nothing behind.
pub fn progress_bar(doing: &'static str, tables: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos} of {len} tables");
    ProgressBar::new(tables as u64)
        .with_style(style.expect("the template is fixed"))
        .with_message(doing)
        .with_finish(ProgressFinish::AndClear)
}

/// One line, so that a user's name cannot pass for a message of its own.
fn say(label: &str, message: &str) {
    write_to_stderr(&format!("{label}: {}\n", message.replace('\n', " ")));
}

fn write_to_stderr(text: &str) {
    // If this fails, there is nowhere left to say so.
    let _ = io::stderr().write_all(printable(text).as_bytes());
}

/// A terminal obeys control characters, and users' names may hold them. JSON reads these escapes as the same letters.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for letter in text.chars() {
        let reorders_text = matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if letter.is_control() && !matches!(letter, '\n' | '\t') || reorders_text {
            shown += &format!("\\u{:04x}", u32::from(letter));
        } else {
            shown.push(letter);
        }
    }
    shown
}
