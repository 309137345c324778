//! Under any items, answers and corrections, `Svs` keeps its answers, and saves and loads.

#![no_main]

#[allow(dead_code, reason = "other targets run the other checks")]
#[path = "../../tests/svs/checks.rs"]
mod checks;

libfuzzer_sys::fuzz_target!(|input: (u8, Vec<u8>, Vec<checks::Step>)| {
    let (variant, prototype, mut steps) = input;
    // Every step checks all earlier answers.
    steps.truncate(64);
    let items = steps.iter().map(|(item, _)| item.clone());
    let items: Vec<_> = [prototype].into_iter().chain(items).collect();
    if items
        .iter()
        .any(|item| item.len() > coverset::svs::MAX_ITEM_LEN)
    {
        return;
    }
    checks::cover(&items, 1 + usize::from(variant & 3), variant & 4 != 0);
    let svs = checks::learner(&items[0], variant, &steps);
    let saved = serde_json::to_string(&svs).unwrap();
    checks::same_state(&serde_json::from_str(&saved).unwrap(), &svs);
});
