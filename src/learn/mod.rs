//! Exam practice: generated problems, questions, marking and progress.
//!
//! A view needs `Round` (which deals `Card`s), `Progress` and `sheet`.

mod card;
mod deal;
mod item;
pub mod problem;
mod progress;
pub mod question;
mod round;
mod sheet;
pub mod slip;
mod stored;
mod topic;
mod try_it;
mod wording;

pub use card::{Card, Choice, Input, Outcome, Reply};
pub use deal::{Focus, ROUND_LENGTH};
pub use item::LinkError;
pub use progress::{Progress, Tally};
pub use round::{ReplyError, Round, Score};
pub use sheet::{Lesson, sheet};
pub use stored::StoredError;
pub use topic::Topic;
