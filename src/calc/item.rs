//! The size of an item.
