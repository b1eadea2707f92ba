//! A DynamoDB capacity calculator. Imports run one way:
//! `{ui, cli} -> work -> learn -> {chart, import, export} -> link -> text -> calc`.

pub mod calc;
pub mod chart;
#[cfg(not(target_arch = "wasm32"))]
pub mod cli;
pub mod export;
pub mod import;
pub mod learn;
pub mod link;
pub mod text;
#[cfg(target_arch = "wasm32")]
pub mod ui;
pub mod work;
