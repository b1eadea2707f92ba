//! Results in words, number formats, and reading what users type. It words what `calc` has decided.

pub mod account;
pub mod alike;
pub mod answer;
pub mod bill;
pub mod cache;
pub mod calendar;
mod caveats;
mod choices;
pub mod commitment;
pub mod edit;
pub mod event;
pub mod exam;
mod figure;
pub mod glossary;
pub mod history;
pub mod input;
pub mod item;
pub mod log;
mod names;
pub mod notice;
pub mod number;
pub mod outlook;
mod prose;
pub mod shares;
mod terms;
pub mod tuning;
mod typed;
pub mod typed_date;
pub mod units;
pub mod verdict;

pub use choices::{Choices, name_of, named, values};
pub use figure::{Figure, FigureValue, mode_name};
pub use names::{
    KINDS, access, all_of, any_of, capacity, capitalised, class, escaped_markup, lane, mode, operation,
    phrase, requests, resource, term, throttling, unit,
};
pub(crate) use prose::prose;
pub use prose::{Prose, Span, Tag};
pub use terms::{DefinedTerm, TermFinder};
pub use typed::Typed;
