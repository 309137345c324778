//! Any two concepts combine and compare as matching says, or are refused.

#![no_main]

#[path = "../../tests/concept/laws.rs"]
mod laws;

use coverset::Concept;

/// Not UTF-8, so it takes nothing away from the concepts.
const SEPARATOR: u8 = 0xF8;

// The input is two concepts and then items, so that the fuzzer can copy text among them.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let pieces: Vec<_> = bytes
        .split(|&byte| byte == SEPARATOR)
        .map(Vec::from)
        .collect();
    let mut concepts = pieces
        .iter()
        .map(|source| String::from_utf8_lossy(source).parse::<Concept>());
    if let (Some(Ok(a)), Some(Ok(b))) = (concepts.next(), concepts.next()) {
        // A refusal is allowed. A wrong answer panics.
        let _ = laws::hold(&a, &b, &pieces);
    }
});
