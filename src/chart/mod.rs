//! Data to geometry. A builder turns results into a `Chart`, `Layout` gives it scales, and `svg` draws it.

pub mod account;
pub mod bars;
pub mod cache;
pub mod costs;
pub mod cursor;
mod labels;
pub mod layout;
pub mod model;
pub mod outlook;
pub mod sample_day;
pub mod steps;
pub mod svg;
pub mod timeline;
pub mod window;
