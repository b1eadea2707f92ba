//! The throttling that a trace recorded: when, why, and how much demand it hid. See `docs/throttling.md`.

pub mod capacity;
pub mod cause;
mod diagnosis;
pub mod fit;
pub mod incident;
pub mod incidents;
pub mod lost;
mod merge;
mod readings;
pub mod record;
