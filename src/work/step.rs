//! What a step of opening files has found. Nothing changes until it is taken, so a step can be cancelled at any pause.

use std::rc::Rc;

use super::arrival::Opening;
use super::desk::{Line, Receipt};
use super::intake::Intake;
use super::sample::Sample;
use super::tab::Tab;

/// One thing that came of some files. A set of files can have several outcomes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    OpenedItems,
    OpenedScenario,
    Applied,
    Asked,
    Unknown,
    Refused,
}

#[must_use]
#[derive(Default)]
pub struct Step {
    /// As it is after the step.
    pub(super) intake: Intake,
    pub(super) items: Option<Sample>,
    pub(super) scenario_file: Option<Opening>,
    /// The files that go into the scenario, and the words for that.
    pub(super) applied: Option<(Receipt, &'static str)>,
    /// Those that leave the tab as it is.
    pub(super) notices: Vec<Outcome>,
    /// A file is a template. The step is then not to be taken, but worked out again with a reader for it.
    pub lacks_reader: bool,
}

impl Step {
    /// Whether the user will have questions to answer or an error to read.
    pub fn needs_the_user(&self) -> bool {
        self.intake.is_pending()
    }

    /// Makes the changes, as one step for Undo. The tab must have the desk that the step was worked out for.
    pub fn take(self, tab: &mut Tab) -> (Intake, Vec<Outcome>) {
        let mut outcomes = Vec::new();
        if let Some(sample) = self.items {
            tab.open_items(sample);
            outcomes.push(Outcome::OpenedItems);
        }
        if let Some(opening) = self.scenario_file {
            tab.start_line("Opened a scenario file.", opening, None);
            outcomes.push(Outcome::OpenedScenario);
        }
        if let Some((receipt, done)) = self.applied {
            apply(tab, receipt, done);
            outcomes.push(Outcome::Applied);
        }
        tab.editor.history.join_latest(outcomes.len());
        outcomes.extend(self.notices);
        (self.intake, outcomes)
    }
}

fn apply(tab: &mut Tab, receipt: Receipt, done: &str) {
    let earlier = &tab.desk().line;
    let is_same_work = !receipt.applied.is_new_table && !earlier.is_trial();
    let line = if is_same_work { Line { start: None, ..earlier.clone() } } else { Line::default() };
    let opening = Opening { scenario: receipt.applied.scenario.clone(), line };
    tab.start_line(done, opening, Some(Rc::new(receipt)));
    // A warning that the scenario before could not be saved matters more.
    if tab.editor.report.is_none() {
        tab.editor.announce(done);
    }
}
