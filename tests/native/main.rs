//! The calculation and the rooms above it, tested without a browser.
#![cfg(not(target_arch = "wasm32"))]

mod account;
mod advice;
mod bills;
mod cache;
mod cases;
mod charts;
mod command;
mod comparison;
mod embed;
mod exam;
mod export_code;
mod export_safety;
mod export_tools;
mod generate;
mod growth;
mod history;
mod import;
mod items;
mod layers;
mod learn;
mod links;
mod manual;
mod misses;
mod one_offs;
mod price_update;
mod shares;
mod simulation;
mod slices;
mod trace_text;
mod units;
mod wording;
mod work;
mod working;
mod zoom;

/// Prose without its tags.
fn words(prose: &[dynamodb_capacity::text::Prose]) -> Vec<String> {
    prose.iter().map(ToString::to_string).collect()
}
