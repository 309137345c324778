//! Concepts: printing, parsing, saving, bulk matching and export.

mod algebra;
mod check;
mod export;
mod generate;
mod laws;
mod layered;
mod learned;
mod matcher;
mod paths;
#[cfg(feature = "serde")]
mod saved;
mod syntax;
mod trees;

use coverset::Concept;
use generate::seeded;

fn concept(source: &str) -> Concept {
    source.parse().unwrap()
}
