//! The difference metric.
