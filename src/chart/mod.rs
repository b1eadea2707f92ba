//! Data to geometry. A builder turns results into a `Figure`, `Layout` gives it scales, and `svg` draws it.

pub mod bars;
pub mod costs;
pub mod figure;
mod labels;
pub mod layout;
pub mod svg;
pub mod timeline;
pub mod window;
