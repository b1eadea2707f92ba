//! The user's work, kept so that none is lost: edits and their history, opened files, drafts, saved scenarios, the course and practice.
//! These are plain state machines, which reach the browser only through `Store`.

mod account;
mod arrival;
mod autosave;
mod course;
mod desk;
mod drafts;
mod editor;
mod example_peaks;
mod history;
mod intake;
mod keeper;
mod library;
mod practice;
mod sample;
mod scorm;
mod shelf;
mod spellings;
mod step;
mod store;
mod tab;
mod visits;

pub use account::{
    Account, Census, Filter, Listing, Order, Pacing, Reminder, RowId, Source, SourceFile, TableName,
    TermsField, summarise,
};
pub use arrival::Arrival;
pub use course::Course;
pub use desk::{Desk, Line, Receipt};
pub use drafts::{MOST_DRAFT_LETTERS, MOST_DRAFTS};
pub use editor::{Editor, Entry, Report};
pub use example_peaks::ExamplePeaks;
pub use history::MOST_STEPS;
pub use intake::{Intake, QuestionGroup, ShownQuestion};
pub use keeper::{KeepError, Kept};
pub use library::Library;
pub use practice::{KeptRound, MOST_ROUNDS, Practice};
pub use sample::Sample;
pub use scorm::Runtime;
pub use shelf::{Shelf, ShelfEntry};
pub use step::{Outcome, Step};
pub use store::{Store, StoreError};
pub use tab::{Stores, Tab};
pub use visits::{Visit, Visits, corrected_address};
