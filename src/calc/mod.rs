//! Scenario and prices in, plan out. No Leptos, clock, randomness or I/O.
//!
//! `DG/x` in a comment is `https://docs.aws.amazon.com/amazondynamodb/latest/developerguide/x.html`.

pub mod exam;
pub mod index;
pub mod item;
pub mod limits;
pub mod operation;
pub mod policy;
pub mod prices;
pub mod quantity;
pub mod scenario;
pub mod shape;
pub mod trace;
pub mod units;
