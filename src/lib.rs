//! A DynamoDB capacity calculator. Imports run one way: `ui -> {formats, learn, chart} -> calc`.

pub mod calc;
pub mod chart;
pub mod formats;
pub mod learn;
#[cfg(target_arch = "wasm32")]
pub mod ui;
