//! Baltes's symmetric version space learner.

/// Baltes's learner.
#[derive(Debug)]
pub struct Svs;
