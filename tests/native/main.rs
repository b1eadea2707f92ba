//! The calculation and the formats, tested without a browser.
#![cfg(not(target_arch = "wasm32"))]

mod trace_text;
