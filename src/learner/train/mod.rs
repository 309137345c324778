//! Refitting the model's weights on tasks whose answers are known. It needs the feature `train`.
//!
//! `cargo bench --features train --bench train` drives this. One round goes so:
//!
//! 1. [`Model::learner`] gives each task's learner the weights so far.
//! 2. [`Evidence::of`] finds the likeliest rule for the task's true selection, and measures how the
//!    weights should change to make each of its terms likelier than the terms that it passed over.
//! 3. [`Model::refit`] takes a Newton step on the sum of the evidence.
//!
//! After a few rounds, [`Model::calibrate`] scales stated doubt to the errors in real dialogues.

mod calibration;
mod evidence;
mod model;

pub use calibration::Forecast;
pub use evidence::Evidence;
pub use model::{Model, UnknownWeight};
