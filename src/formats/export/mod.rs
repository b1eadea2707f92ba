//! A setup as commands and templates, and results as tables.

mod cli;
mod cloudformation;
mod code;
mod node;
pub mod report;
mod schema;
mod settings;
mod terraform;

pub use code::{ExportError, Format, Part, Scope, code, idle_lanes};
