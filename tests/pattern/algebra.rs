//! Generalize and subsumption.

use std::cell::Cell;

use coverset::pattern::Pattern;
use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use crate::strategy::{config, pattern_with_match, text};
use crate::{checks, pattern};

#[test]
fn known_generalisations() {
    for (a, b, expected) in [
        ("a", "b", "$l"),
        ("test", "1", "$A"),
        ("test1.ss", "test2.c", "test$d.$L"),
        ("cdab", "abcd", "$Lcd$L"),
        ("", "_", "$P"),
        ("", "", r#""""#),
        ("CTEST", "FTEST2", "$uTEST$D"),
        ("#script<digit*>", "#test", "#$Ls$Lt$D"),
        ("*a*us<lower*>", "#<lower*>s<lower*>t<digit*>", "$Cs$A"),
        ("clerk", "delgif", "$Le$L"),
        ("clerk-state", "concepts", "c$Le$Cs$L"),
        ("xaa", "a", "$La$L"),
        ("<lower>", "A", "$b"),
        ("[a-f]", "{x,yz}", "$L"),
        ("[0-7]", "<anycase:a>", "$a"),
        ("$a", "$b", r"\$$l"),
        ("v🙂", "v🚀", "v$s"),
        ("é", "è", "$l"),
        (r"f\xFF", r"f\xFE", "f$s"),
        // A mark is not parted from its letter.
        ("re\u{301}s", "ra\u{301}s", "r$Ls"),
        ("e\u{301}1", "e2", "$A"),
        ("e\u{301}1", "e\u{301}2", "e\u{301}$d"),
    ] {
        assert_eq!(
            pattern(a).generalize(&pattern(b)).baltes().to_string(),
            expected,
            "{a} {b}"
        );
    }
}

#[test]
fn known_subsumptions() {
    for (wide, narrow) in [
        ("<lower>", "a"),
        ("<letter>", "<lower>"),
        ("<lower*>", "<lower>"),
        ("<lower*>", "<lower+>"),
        ("<lower+>", "<lower*>a"),
        ("<lower+>", "a<lower*>"),
        ("*s<alnum*>", "*a*us<lower*>"),
        ("<alnum*>", "<[0-9a-f]*>"),
        ("[^/]", "<digit>"),
        ("*", "<[^/]*>"),
        ("?", r"[\x00-\u{10FFFF}]"),
        ("{a,b,c}", "{a,b}"),
        ("*.{c,hh}", "*.hh"),
        ("<lower+>", "{c,hh}"),
        ("<anycase:é>*", "É*"),
        ("<letter>", "<anycase:a>"),
        ("<anycase:aé>*", "<anycase:AÉ>?"),
        ("**/a", "*/a"),
        ("**/a", "x/**/a"),
        ("*", "**/"),
    ] {
        assert!(pattern(wide).subsumes(&pattern(narrow)), "{wide} {narrow}");
        assert!(!pattern(narrow).subsumes(&pattern(wide)), "{narrow} {wide}");
    }
}

#[test]
fn subsumption_finds_pieces_that_lie_far_apart() {
    let filler = "ab?".repeat(100);
    let narrow = pattern(&format!("{filler}one{filler}two{filler}"));
    for (wide, expected) in [
        ("*one*two*", true),
        ("a*{one,ones}a*tw<lower>*b?", true),
        ("*two*one*", false),
        ("*one*one*", false),
        ("*one*two", false),
        ("one*two*", false),
        ("*one<lower*>two*", false),
    ] {
        assert_eq!(pattern(wide).subsumes(&narrow), expected, "{wide}");
    }
}

#[test]
fn a_list_may_span_the_surrogate_gap() {
    let outside = pattern(r"[^\u{D7FF}\u{E000}]");
    assert!(!outside.subsumes(&pattern(r"[\u{D7FF}]")));
    assert!(!outside.subsumes(&pattern(r"[\u{E000}]")));
}

#[test]
fn subsumption_is_sound() {
    let subsumed = Cell::new(0);
    let pairs = (pattern_with_match(), pattern_with_match(), 0..6usize);
    let outcome = TestRunner::new(config(3000)).run(&pairs, |((narrow, text), (other, _), at)| {
        assert!(narrow.subsumes(&narrow));
        // Replacing a token or two makes near misses, which unrelated patterns seldom are.
        for (old, new) in [(0, 1), (1, 1), (2, 1), (1, 2)] {
            let mut tokens = narrow.tokens().to_vec();
            let replaced = at.min(tokens.len())..(at + old).min(tokens.len());
            tokens.splice(replaced, other.tokens().iter().take(new).cloned());
            let holds = checks::subsuming(&Pattern::new(tokens), &narrow, &[&text]);
            subsumed.update(|count| count + usize::from(holds));
        }
        Ok(())
    });
    outcome.unwrap();
    assert!((2000..10_000).contains(&subsumed.get()), "{subsumed:?}");
}

proptest! {
    #![proptest_config(config(1500))]

    #[test]
    fn generalize_matches_both_texts(a in text(10), b in text(10)) {
        checks::generalizing(&Pattern::literal(&a), &Pattern::literal(&b), &[&a, &b]);
    }

    #[test]
    fn generalize_matches_what_both_patterns_do((a, in_a) in pattern_with_match(), (b, in_b) in pattern_with_match()) {
        checks::generalizing(&a, &b, &[&in_a, &in_b]);
    }
}
