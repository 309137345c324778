//! No file makes loading panic, and whatever loads is saved as a file that loads as the same value.

#![no_main]

use coverset::apt::{Apt, Rule, Theory};
use coverset::learner::Transcript;
use coverset::pattern::Vocabulary;
use coverset::taxonomy::Taxonomy;
use coverset::{Answer, Concept, Learner, Svs};

/// Random bytes are seldom JSON, so the input also serves as a list of edits to one of these.
const SAMPLES: &[&str] = &[
    include_str!("../../tests/apt/data/apt-v1.json"),
    include_str!("../../tests/apt/data/rule-v1.json"),
    include_str!("../../tests/apt/data/taxonomy-v1.json"),
    include_str!("../../tests/apt/data/theory-v1.json"),
    include_str!("../../tests/concept/data/concept-v1.json"),
    include_str!("../../tests/learner/data/transcript-v1.json"),
    include_str!("../../tests/svs/data/version-1.json"),
    r#"{"format":"coverset.vocabulary","format_version":1,"value":["hex = [0-9a-f]","c = {c,h}"]}"#,
];

/// Not every kind is `Eq`, so those that are not are compared by their saved forms alone.
macro_rules! reload {
    ($file:expr; equal: $($eq:ty),*; others: $($other:ty),*) => {
        $(reload!($file, $eq, |a, b| assert_eq!(a, b));)*
        $(reload!($file, $other, |_, _| ());)*
    };
    ($file:expr, $kind:ty, $compare:expr) => {
        if let Ok(loaded) = serde_json::from_slice::<$kind>($file) {
            let saved = serde_json::to_string(&loaded).unwrap();
            let again: $kind = serde_json::from_str(&saved).unwrap();
            assert_eq!(serde_json::to_string(&again).unwrap(), saved);
            $compare(&loaded, &again);
        }
    };
}

fn check(file: &[u8]) {
    reload!(file; equal: Concept, Taxonomy, Transcript, Vocabulary; others: Apt, Rule, Svs, Theory);

    // A learner that loads must also work, and keep the answers in its file.
    if let Ok(apt) = serde_json::from_slice::<Apt>(file) {
        let rules = apt.rules();
        for (example, _) in apt.answers().filter(|(_, answer)| *answer == Answer::No) {
            assert!(rules.iter().all(|rule| rule.covers(&example) == Ok(false)));
        }
    }
    if let Ok(transcript) = serde_json::from_slice::<Transcript>(file) {
        let learner = Learner::resume(["a.c", "b.o"], transcript).unwrap();
        for (text, answer) in learner.answers() {
            let selected = learner.concept().matches(text);
            assert!(answer.as_bool().is_none_or(|belongs| belongs == selected));
        }
    }
}

/// Each edit is an offset of two bytes, the number of bytes to cut there, and up to seven to add.
fn edited(sample: &str, mut edits: &[u8]) -> Vec<u8> {
    let value: serde_json::Value = serde_json::from_str(sample).unwrap();
    let mut file = value.to_string().into_bytes();
    while let [high, low, lengths, rest @ ..] = edits {
        let start = usize::from(u16::from_be_bytes([*high, *low])) % (file.len() + 1);
        let end = file.len().min(start + usize::from(lengths >> 3));
        let added;
        (added, edits) = rest.split_at(rest.len().min(usize::from(lengths & 7)));
        file.splice(start..end, added.iter().copied());
    }
    file
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check(bytes);
    if let [choice, edits @ ..] = bytes {
        check(&edited(
            SAMPLES[usize::from(*choice) % SAMPLES.len()],
            edits,
        ));
    }
});
