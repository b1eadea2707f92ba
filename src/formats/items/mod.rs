//! Items, as users paste them.
