//! Scenario and prices in, plan out. No Leptos, clock, randomness or I/O.
//!
//! `DG/x` in a comment is `https://docs.aws.amazon.com/amazondynamodb/latest/developerguide/x.html`.

pub mod bill;
pub mod break_even;
pub mod demand;
pub mod exam;
pub mod hours;
pub mod index;
pub mod item;
pub mod limits;
pub mod load;
pub mod log;
pub mod notices;
pub mod operation;
pub mod plan;
pub mod policy;
pub mod prices;
pub mod quantity;
pub mod random;
pub mod reserve;
pub mod savings;
pub mod scenario;
pub mod schedule;
pub mod shape;
pub mod simulate;
pub mod sizing;
pub mod steps;
pub mod storage;
pub mod timeline;
pub mod today;
pub mod trace;
pub mod tune;
pub mod units;
pub mod verdict;
