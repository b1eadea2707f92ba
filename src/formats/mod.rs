//! Text to calculation types and back: links, saved files, imports and exports.

pub mod export;
pub mod import;
pub mod items;
pub mod number;
pub mod prices;
pub mod trace_text;
