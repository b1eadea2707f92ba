//! Which option to choose, why, and what else the user should know.

mod about_today;
mod alternative;
pub mod baseline;
pub mod cache;
pub mod caveats;
mod class;
pub mod commitment;
pub mod event;
pub mod exam;
pub mod margins;
pub mod notices;
pub mod outlook;
pub mod plan;
pub mod planner;
pub mod reason;
pub mod sample_day;
pub mod savings;
pub mod shares;
pub mod sizing;
mod steps;
pub mod timeline;
pub mod today;
pub mod tune;
pub mod verdict;
