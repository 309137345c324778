//! Generalize matches both inputs, subsumption is sound, and adjusting follows the paper.

#![no_main]

#[allow(dead_code, reason = "other targets run the other checks")]
#[path = "../../tests/pattern/checks.rs"]
mod pattern_checks;
#[allow(dead_code, reason = "other targets run the other checks")]
#[path = "../../tests/svs/checks.rs"]
mod svs_checks;

use coverset::pattern::Pattern;

libfuzzer_sys::fuzz_target!(|input: (&[u8], &[u8], &str)| {
    let (a, b, source) = input;
    svs_checks::adjust(a, b);

    let (first, second) = (Pattern::literal(a), Pattern::literal(b));
    pattern_checks::generalizing(&first, &second, &[a, b]);
    if let Ok(pattern) = source.parse::<Pattern>() {
        let merged = first.generalize(&second);
        pattern_checks::generalizing(&merged, &pattern, &[a, b]);
        pattern_checks::subsuming(&pattern, &merged, &[a, b]);
        pattern_checks::subsuming(&merged, &pattern, &[a, b]);
    }
});
