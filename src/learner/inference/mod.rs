//! The probability model. It sees sets of rows, their features and their labels, and no text.
//!
//! A rule is written one term at a time. The odds of each next term are its own weight times a
//! factor for its place in the rule ([`prior`]). Rules that contradict a label have no chance. The
//! rest are found in two parts:
//!
//! - the *rivals*, in which every term is needed for some label ([`search`], [`rivals`]);
//! - the best of those with one *further* term that no label rules out ([`further`]).
//!
//! Doubt, questions, the outline's lines and the stop all follow from those ([`belief`]).

pub(crate) mod belief;
#[cfg(test)]
mod brute_force;
pub(crate) mod further;
pub(crate) mod prior;
pub(crate) mod rivals;
pub(crate) mod search;
pub(crate) mod terms;
