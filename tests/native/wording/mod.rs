//! What users read, held as snapshots. A snapshot shows that wording has not changed by accident.
//! It does not show that a figure is right: the other tests do that, from independent working.
//!
//! After a change of wording, run `INSTA_UPDATE=always ./dev test native wording` and read the diff.

mod errors;
mod exports;
mod glossary;
mod results;

use std::fmt::Display;

/// A snapshot under construction.
#[derive(Default)]
struct Transcript(String);

impl Transcript {
    fn heading(&mut self, title: impl Display) {
        self.0 += &format!("\n## {title}\n");
    }

    fn say(&mut self, line: impl Display) {
        self.0 += &format!("{line}\n");
    }

    fn list(&mut self, items: impl IntoIterator<Item = impl Display>) {
        items.into_iter().for_each(|item| self.say(format!("- {item}")));
    }

    #[track_caller]
    fn matches(self, name: &str) {
        insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(name, self.0.trim());
        });
    }
}
