//! Show it one string, answer a few yes/no questions, and get the rest selected, with a rule that
//! you can read and reuse.

mod error;
mod item;
mod oracle;
#[cfg(feature = "serde")]
mod saved;

pub mod apt;
pub mod concept;
pub mod cover;
pub mod learner;
pub mod mcs;
pub mod pattern;
pub mod similarity;
pub mod svs;
pub mod taxonomy;
pub mod unit;

pub use concept::Concept;
pub use error::{Error, RunError};
pub use item::{Escaped, Item};
pub use learner::Learner;
pub use oracle::{Answer, Fallible, Oracle};
pub use svs::Svs;
