//! All that a tab has open at one moment. Undo puts back a whole desk.

use std::rc::Rc;

use super::example_peaks::ExamplePeaks;
use super::sample::Sample;
use crate::calc::Scenario;
use crate::import::{Applied, Draft};

/// The name of a scenario that “Try it” opened.
pub(super) const TRIAL: &str = "Practice question";

#[derive(Clone)]
pub struct Desk {
    pub scenario: Scenario,
    pub line: Line,
    /// The files that were last applied.
    pub receipt: Option<Rc<Receipt>>,
    pub sample: Rc<Sample>,
}

/// A line of work: something that was opened, and the edits that followed. No line writes over another's draft.
#[derive(Clone, Default)]
pub struct Line {
    /// Tells it from the tab's other lines.
    pub number: u32,
    /// The name of the saved scenario or file that it came from, or nothing.
    pub name: String,
    /// What to look at in a practice question's numbers.
    pub pointer: String,
    pub example_peaks: ExamplePeaks,
    pub(super) origin: Option<Origin>,
    /// The link or example that it began as. That can be opened again, so it needs no draft.
    pub(super) start: Option<Rc<Scenario>>,
}

/// The saved scenario that a line was opened from, or last saved as.
#[derive(Clone, PartialEq)]
pub(super) struct Origin {
    pub key: String,
    /// The time of the version that the user had in front of them, where that is known.
    pub updated: Option<u64>,
}

pub struct Receipt {
    pub applied: Applied,
    /// The traffic files, so that an answer about them can be corrected.
    pub(super) files: Draft,
}

impl Line {
    pub fn is_trial(&self) -> bool {
        self.name == TRIAL && self.origin.is_none()
    }
}

impl Desk {
    /// The receipt, if the scenario still holds what it says.
    pub fn current_receipt(&self) -> Option<&Rc<Receipt>> {
        let now = &self.scenario;
        self.receipt.as_ref().filter(|receipt| {
            let then = &receipt.applied.scenario;
            let is_same_table = now.workload.trace.is_some() || now.table.name == then.table.name;
            is_same_table
                && now.workload.trace == then.workload.trace
                && now.table.current == then.table.current
        })
    }

    pub fn shows_the_same(&self, other: &Self) -> bool {
        self.line.number == other.line.number
            && self.scenario == other.scenario
            && self.sample == other.sample
    }

    /// Roughly, the bytes of traces and items that it does not share with `other`.
    pub(super) fn bytes_beside(&self, other: &Self) -> usize {
        // A value is in the trace, and with its time in the file that gave it.
        const BYTES_PER_VALUE: usize = 24;
        let trace = self
            .scenario
            .workload
            .trace
            .iter()
            .filter(|_| self.scenario.workload.trace != other.scenario.workload.trace);
        let values: usize = trace.flat_map(|trace| &trace.series).map(|series| series.values.len()).sum();
        let letters = if Rc::ptr_eq(&self.sample, &other.sample) { 0 } else { self.sample.text.len() };
        values * BYTES_PER_VALUE + letters
    }
}
