//! Exam practice: generated problems, questions, marking and progress.
//!
//! A view needs `Round` (which deals `Card`s), `Progress` and `sheet`.

mod card;
mod deal;
mod exercise;
pub mod problem;
mod progress;
pub mod question;
mod round;
mod sheet;
pub mod slip;
mod stored;
mod topic;

mod wording;

pub use card::{Card, Input, MarkedOption, Outcome, Reply};
pub use deal::{Focus, ROUND_LENGTH};
pub use exercise::RoundLinkError;
pub use progress::{Progress, Tally};
pub use round::{ReplyError, Round, Score};
pub use sheet::{Lesson, sheet};
pub use stored::StoredError;
pub use topic::Topic;
