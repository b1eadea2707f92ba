//! What the user has: a table, its workload and its settings.

pub mod consumption;
pub mod definition;
mod factors;
pub mod growth;
pub mod index;
pub mod item;
pub mod keys;
mod one_offs;
pub mod operation;
mod pin;
pub mod policy;
pub mod scenario;
pub mod schedule;
pub mod units;
pub mod workload;
