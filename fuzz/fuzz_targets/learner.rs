//! Under any items and calls, `Learner` keeps its answers, undoes, replays, saves and loads.

#![no_main]

#[path = "../../tests/learner/checks.rs"]
mod checks;

use coverset::learner::Transcript;

libfuzzer_sys::fuzz_target!(|input: (Vec<Vec<u8>>, Vec<checks::Step>)| {
    let (items, steps) = input;
    // Every step checks all items and all earlier answers.
    let learner = checks::play(&items[..items.len().min(24)], &steps[..steps.len().min(16)]);
    let saved = serde_json::to_string(learner.transcript()).unwrap();
    assert_eq!(
        &serde_json::from_str::<Transcript>(&saved).unwrap(),
        learner.transcript()
    );
});
