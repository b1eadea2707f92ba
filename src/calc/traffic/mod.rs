//! From a pattern or a recording to the units demanded in each minute.

pub mod demand;
mod harder;
pub mod load;
pub mod patterned;
pub mod recorded;
pub mod shape;
pub mod trace;
mod usual;
