//! Answers, undo, questions, the outline and verdicts. This layer knows items and their indices,
//! and not how terms are found or weighed.

mod bases;
pub(super) mod check;
pub(super) mod group;
pub(super) mod learner;
mod outline;
mod plan;
mod pool;
pub(super) mod report;
#[cfg(feature = "table")]
mod rows;
mod sample;
#[cfg(feature = "serde")]
mod saved;
mod space;
mod state;
mod steer;
mod summary;
mod survey;
pub(super) mod transcript;
mod verdicts;
