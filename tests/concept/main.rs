//! Concepts: printing, parsing, saving, bulk matching and export.

mod algebra;
mod check;
mod export;
mod generate;
mod laws;
mod layered;
mod learned;
mod matcher;
#[cfg(feature = "serde")]
mod saved;
mod syntax;

use coverset::Concept;
use generate::seeded;

fn concept(source: &str) -> Concept {
    source.parse().unwrap()
}
