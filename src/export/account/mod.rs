//! An account's rows as CSV, and its chosen changes as code.

mod advice;
mod code;
mod deletions;
mod document;
mod job;
mod rows;
mod together;

pub use code::{AccountCode, Code};
pub use rows::{UnreadRow, rows_csv};
