//! Splitting into units.
