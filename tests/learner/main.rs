//! `Learner`, through its public API.

mod api;
mod bound;
mod checks;
#[allow(dead_code, reason = "the benchmark uses the rest")]
#[path = "../../benches/questions/corpus.rs"]
mod corpus;
mod large;
mod outline;
mod properties;
mod quality;
#[allow(dead_code, reason = "the benchmark uses the rest")]
#[path = "../../benches/questions/reader.rs"]
mod reader;
mod rules;
#[cfg(feature = "serde")]
mod saved;
#[allow(dead_code, reason = "the pattern tests use the rest")]
#[path = "../pattern/strategy.rs"]
mod strategy;
mod vocabulary;

use coverset::{Answer, Item, Learner};

fn pattern(text: &str) -> coverset::pattern::Pattern {
    text.parse().unwrap()
}

/// The 96 file names of Baltes's paper.
fn names() -> Vec<&'static str> {
    include_str!("../../docs/examples/names.txt")
        .lines()
        .collect()
}

fn shown<T: Item>(items: impl IntoIterator<Item = T>, example: impl Item) -> Learner<T> {
    let mut learner = Learner::new(items).unwrap();
    learner.teach(example, Answer::Yes).unwrap();
    learner
}

#[track_caller]
fn assert_selects(learner: &Learner<&String>, belongs: impl Fn(&str) -> bool) {
    let wanted = learner.items().iter().filter(|item| belongs(item));
    let selected = learner.selected().map(|(_, item)| item);
    assert!(selected.eq(wanted), "{}", learner.concept());
}
