//! Taxonomies and APT, through their public API.

mod invariants;
mod learner;
mod limits;
mod repairs;
#[cfg(feature = "serde")]
mod saved;
#[cfg(feature = "serde")]
mod script;
mod taxonomy;
mod worked;
mod world;

use coverset::apt::{Apt, Example};
use proptest::test_runner::{Config, RngSeed};

fn config(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1992),
        failure_persistence: None,
        ..Config::default()
    }
}

fn shown<T: ToString>(items: impl IntoIterator<Item = T>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}

/// Answers every question, and returns the questions.
fn ask_all(apt: &mut Apt, mut belongs: impl FnMut(&Example) -> bool) -> Vec<Example> {
    let mut asked = Vec::new();
    let mut oracle = |example: &Example| {
        asked.push(example.clone());
        belongs(example)
    };
    apt.run(&mut oracle).unwrap();
    asked
}
