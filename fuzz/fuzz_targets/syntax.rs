//! Whatever parses as a pattern, a vocabulary or a concept prints as text that parses back to it.

#![no_main]

#[allow(dead_code, reason = "other targets run the other checks")]
#[path = "../../tests/pattern/checks.rs"]
mod checks;

use coverset::Concept;
use coverset::pattern::{Pattern, Vocabulary};

libfuzzer_sys::fuzz_target!(|input: (&str, &[u8])| {
    let (source, text) = input;
    checks::round_trip(&Pattern::literal(text));
    // The naive matcher is cubic.
    if let Some(pattern) =
        checks::parsing(source).filter(|_| source.len() <= 100 && text.len() <= 140)
    {
        checks::matching(&pattern, text);
    }
    if let Ok(vocabulary) = source.parse::<Vocabulary>() {
        assert_eq!(vocabulary.to_string().parse(), Ok(vocabulary));
    }
    match source.parse::<Concept>() {
        Ok(concept) => {
            let again: Concept = concept.to_string().parse().unwrap();
            assert_eq!(again, concept);
            assert_eq!(again.matches(text), concept.matches(text));
        }
        Err(error) => assert!(source.is_char_boundary(error.offset()), "{error}"),
    }
});
