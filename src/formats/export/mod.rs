//! A setup as commands and templates, and results as tables.
