//! The calculation and the formats, tested without a browser.
#![cfg(not(target_arch = "wasm32"))]

mod exam;
mod trace_text;
