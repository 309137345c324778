//! Baltes's learner and its parts, against the paper's trace and tables and under random input.

mod appendix;
mod checks;
mod cover;
mod disjunctive;
mod elimination;
mod evaluation;
mod lattice;
mod learner;
#[cfg(feature = "serde")]
mod saved;
mod similarity;
#[path = "../pattern/strategy.rs"]
mod strategy;
mod unit;

/// The 96 file names of the paper's Table 10.
fn names() -> impl Iterator<Item = &'static str> {
    include_str!("../../benches/corpus/baltes/pools/baltes.txt").lines()
}
