//! Combining and comparing rules, exactly.
//!
//! Every question comes down to one: is there a text that some patterns all match, and that none
//! of some others does? [`search`] answers it, by running a [`machine`].

mod alphabet;
mod combine;
mod compare;
mod directories;
mod flatten;
mod graph;
mod machine;
mod near_miss;
mod parts;
mod search;
mod simplify;
mod states;
mod work;

pub use compare::Comparison;
pub(super) use flatten::Piece;
pub(super) use graph::Graph;
pub use near_miss::NearMiss;
pub use work::AlgebraError;
pub(super) use work::Work;
