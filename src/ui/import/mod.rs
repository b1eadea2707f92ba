//! Opening files.

pub mod pick;
