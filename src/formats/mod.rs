//! Text to calculation types and back: links, saved files, imports and exports.

pub mod calendar;
pub mod comparison;
pub mod embed;
pub mod examples;
pub mod export;
pub mod figures;
pub mod import;
pub mod items;
pub mod link;
pub mod number;
pub mod page;
pub mod prices;
pub mod saved;
pub mod settings;
pub mod trace_text;
pub mod typed;
pub mod words;
