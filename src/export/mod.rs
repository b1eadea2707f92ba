//! A setup as commands and templates, and results as tables.

pub mod account;
mod cautions;
mod changes;
mod cli;
mod cloudformation;
mod code;
pub mod comparison;
mod node;
mod option;
mod replicas;
pub mod report;
mod schema;
mod settings;
mod target;
mod terraform;

pub use cautions::cautions;
pub use changes::{Change, Subject, in_brief};
pub use code::{Export, ExportError, Format, Part, PartKind, Scope, dry_run, export};
pub use option::{NOTHING_TO_RUN, offer_to_export, setups};
pub use settings::PLACEHOLDER;
