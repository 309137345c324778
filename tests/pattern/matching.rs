//! Classes and matching.

use std::cell::Cell;

use coverset::pattern::{Class, Pattern, Token};
use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use crate::strategy::{config, pattern_with_match, text};
use crate::{checks, pattern};

#[test]
fn every_character_has_its_documented_class() {
    for c in ('\0'..'\u{3100}').chain(('\u{3100}'..=char::MAX).step_by(37)) {
        assert_eq!(Class::of(c), checks::classes(Ok(c))[0], "{c:?}");
    }
}

#[test]
fn two_classes_join_at_their_lowest_common_ancestor() {
    let chains = "Aa1.- ~".chars().map(|c| checks::classes(Ok(c)));
    let chains: Vec<_> = chains
        .flat_map(|chain| (0..chain.len()).map(|at| &chain[at..]))
        .collect();
    for a in &chains {
        for b in &chains {
            assert_eq!(
                Some(&a[0].join(b[0])),
                a.iter().find(|class| b.contains(class))
            );
            assert_eq!(a[0].includes(b[0]), b.contains(&a[0]));
        }
    }
}

#[test]
fn each_token_matches_what_the_syntax_table_says() {
    for (source, matching, other) in [
        ("", "", "a"),
        ("$L", "$L", "abc"),
        ("*.c", "src/a\n.c", "a.cc"),
        ("v?.png", "v🙂.png", "v\u{1F469}\u{200D}\u{1F4BB}.png"),
        ("**/a", "a", "ba"),
        ("x/**/a", "x/y/z/a", "x/ya"),
        ("[a-c_]", "_", "d"),
        ("<[^/]*>.c", "é.c", "a/b.c"),
        ("<digit+>", "042", ""),
        ("<upper><lower*>", "Éte\u{301}", "éte"),
        ("*aa?", "aaab", "aa"),
        ("{a,ab}{c,}", "abc", "b"),
        ("<anycase:σk>", "ςK", "σ\u{212A}"),
        ("<anycase:ⓐ>", "Ⓐ", "a"),
    ] {
        assert!(
            checks::matching(&pattern(source), matching.as_bytes()),
            "{source}"
        );
        assert!(
            !checks::matching(&pattern(source), other.as_bytes()),
            "{source}"
        );
    }
}

#[test]
fn folding_follows_unicode() {
    let letters = ('\u{80}'..'\u{3000}').filter(|c| c.is_uppercase() || c.is_lowercase());
    for c in letters {
        let folded = Pattern::new([Token::Folded(c.into())]);
        for other in [c.to_uppercase().to_string(), c.to_lowercase().to_string()] {
            if other != c.to_string() {
                checks::matching(&folded, other.as_bytes());
            }
        }
    }
}

#[test]
fn no_pattern_matches_part_of_a_character() {
    for source in [r"\xC3*", r"*\xA9", r"*\xA9*", r"*\xC3*", r"{\xC3}?", "??"] {
        assert!(!pattern(source).matches("é"), "{source}");
    }
    assert!(pattern(r"?\x82<special>[^a]").matches(b"\xE2\x82\xFF\xFF"));
}

#[test]
fn many_stars_do_not_backtrack() {
    let hostile = pattern(&("<lower*>a".repeat(200) + "<digit>"));
    assert!(!hostile.matches("a".repeat(2000)));
    assert!(hostile.matches("a".repeat(2000) + "1"));
}

#[test]
fn matching_agrees_with_the_naive_matcher() {
    let matches = Cell::new(0);
    let cases = (pattern_with_match(), text(2), any::<prop::sample::Index>());
    let outcome = TestRunner::new(config(3000)).run(&cases, |((pattern, text), noise, at)| {
        matches.update(|count| count + usize::from(checks::matching(&pattern, &text)));
        let (head, tail) = text.split_at(at.index(text.len() + 1));
        checks::matching(&pattern, &[head, &noise, tail].concat());
        checks::matching(&pattern, head);
        Ok(())
    });
    outcome.unwrap();
    assert!(matches.get() > 1500, "{matches:?}");
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn matching_holds_across_word_borders(
        (inner, text) in pattern_with_match(),
        lead in prop::sample::select(vec!["*", "<lower*>", "<lower+>a", "*a"]),
        padding in prop_oneof![50..70usize, 115..135usize],
    ) {
        let tokens: Vec<Token> = [pattern(lead).tokens(), inner.tokens()].concat();
        checks::matching(&Pattern::new(tokens), &[vec![b'a'; padding], text].concat());
    }
}
