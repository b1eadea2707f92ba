//! The parts that several views share, and that read or edit the scenario.

mod collect;
mod examples;
mod field;
mod form;
mod grid;
mod history;
mod pick;
mod pinned;
mod reading;
mod report;
mod results;
mod savings_plan;
mod setting;

pub use collect::{collect_account, collecting};
pub use examples::intro;
pub use field::Field;
pub use form::{AnswerStrip, AssumptionsFold, Form, RegionAndStorage, ShapeGroup, Traffic};
pub use grid::grid;
pub use history::RecordedThrottling;
pub(super) use pick::{DownloadScenario, FileButton, download_scenario, listed_files};
pub use pinned::pinned;
pub(super) use reading::{Picked, Reading};
pub use report::print_button;
pub(super) use results::{Results, Staleness, in_background, lateness, mode_picker, with_plan};
pub(super) use savings_plan::savings_plan;
pub(super) use setting::{Check, Choice, focus_field, options_of};
use {form::peak_note, setting::label_of};
