//! A whole account.

mod example;
pub mod files;
mod fuzz;
mod opening;
mod outputs;
mod pool;
mod pool_search;
mod ranking;
mod stream;
pub mod takeaway;
