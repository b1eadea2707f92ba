//! The files that users bring.
