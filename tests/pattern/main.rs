//! The pattern language, against a naive matcher and the `regex` crate's Unicode tables.

mod algebra;
mod checks;
mod matching;
mod numbers;
mod strategy;
mod syntax;
mod vocabulary;

use coverset::pattern::Pattern;

fn pattern(source: &str) -> Pattern {
    source.parse().unwrap()
}
