//! The SAA-C03 decision rules.
