//! Saving and loading.

use coverset::Concept;
use coverset::pattern::Pattern;
use proptest::prelude::*;

use crate::{generate, seeded};

const VERSION_1: &str = include_str!("data/concept-v1.json");
const VERSION_2: &str = include_str!("data/concept-v2.json");

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_saved_concept_loads_equal(concept in generate::concept(4)) {
        let saved = serde_json::to_string(&concept)?;
        prop_assert_eq!(serde_json::from_str::<Concept>(&saved)?, concept);
    }
}

#[test]
fn version_1_keeps_its_meaning() {
    let concept: Concept = serde_json::from_str(VERSION_1).unwrap();
    for item in ["src/a.h", "doc/README.md", "v12.c", "v1.e"] {
        assert!(concept.matches(item), "{item}");
    }
    assert!(concept.matches(b"a/f\xFF r\xC3\xA9sum\xC3\xA9"));
    for item in ["src/test_a.c", "readme/a.o", "v.e", "f\u{FFFD} résumé"] {
        assert!(!concept.matches(item), "{item}");
    }
}

#[test]
fn version_2_keeps_its_meaning() {
    let concept: Concept = serde_json::from_str(VERSION_2).unwrap();
    for item in ["a.log", "build/keep.log"] {
        assert!(concept.matches(item), "{item}");
    }
    for item in ["a.txt", "build/make.log"] {
        assert!(!concept.matches(item), "{item}");
    }
    let saved = serde_json::to_string_pretty(&concept).unwrap();
    assert_eq!(saved, VERSION_2.trim_end());
}

#[test]
fn a_truncated_file_is_an_error() {
    for len in 0..VERSION_1.trim_end().len() {
        assert!(serde_json::from_slice::<Concept>(&VERSION_1.as_bytes()[..len]).is_err());
    }
}

#[test]
fn a_damaged_or_newer_file_says_what_is_wrong() {
    for (from, to, message) in [
        ("version\": 1", "version\": 3", "format version 3"),
        ("coverset.concept", "coverset.svs", "found `coverset.svs`"),
        ("\"exclude\"", "\"except\"", "unknown field `except`"),
        ("\"exclude\"", "\"include\"", "duplicate field `include`"),
        ("\"part\": \"base name\",", "", "missing field `part`"),
        ("base name", "stem", "expected `whole item`"),
        ("<digit+>", "<digits+>", "`digits` is not a character class"),
    ] {
        let error = serde_json::from_str::<Concept>(&VERSION_1.replace(from, to)).unwrap_err();
        assert!(error.to_string().contains(message), "{error}");
    }
}

#[test]
fn too_many_patterns_are_neither_saved_nor_loaded() {
    let patterns = vec![Default::default(); Concept::MAX_PATTERNS + 1];
    let saving = serde_json::to_string(&Concept::new(patterns, [])).unwrap_err();
    let file = VERSION_1.replace(
        "\"test_*\"",
        &("\"\",".repeat(Concept::MAX_PATTERNS) + "\"\""),
    );
    let loading = serde_json::from_str::<Concept>(&file).unwrap_err();
    for error in [saving, loading] {
        assert!(
            error.to_string().contains("more than 1048576 patterns"),
            "{error}"
        );
    }
}

#[test]
fn a_pattern_too_long_to_load_is_not_saved() {
    let of_len = |len| Concept::new([Pattern::literal("a".repeat(len))], []);
    let longest = of_len(Pattern::MAX_SOURCE_LEN);
    let saved = serde_json::to_string(&longest).unwrap();
    assert!(serde_json::from_str::<Concept>(&saved).unwrap() == longest);
    let error = serde_json::to_string(&of_len(Pattern::MAX_SOURCE_LEN + 1)).err();
    assert!(error.unwrap().to_string().contains("over the limit"));
}
