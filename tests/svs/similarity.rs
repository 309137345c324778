//! The difference metric.

use coverset::pattern::Pattern;
use coverset::similarity::{Difference, Metric, Subsequence};
use proptest::prelude::*;

use crate::strategy::{config, pattern_with_match, text};

#[test]
fn known_differences() {
    for (a, b, expected) in [
        ("", "", 0),
        ("log", "", 60),
        ("a", "b", 50),
        ("é", "è", 50),
        (r"\xFF", r"\xFE", 50),
        ("test", "1", 71),
        ("test1.ss", "test2.c", 29),
        ("cdab", "abcd", 40),
        ("", "_", 33),
        ("CTEST", "FTEST2", 23),
        ("#script<digit*>", "#test", 50),
        ("*a*us<lower*>", "#<lower*>s<lower*>t<digit*>", 50),
        ("clerk", "delgif", 69),
        ("clerk-state", "concepts", 61),
        ("*a*us<lower*>", "adjust", 52),
        ("<alnum*>", "clerk", 77),
        ("<lower>", "<lower*>", 33),
        ("<lower*>", "$L", 66),
        ("{a,b}x[0-3]", "{a,b}x[0-4]", 16),
    ] {
        let (a, b): (Pattern, Pattern) = (a.parse().unwrap(), b.parse().unwrap());
        assert_eq!(
            Subsequence.difference(&a, &b).percent(),
            expected,
            "{a} {b}"
        );
        assert_eq!(
            Subsequence.difference(&b, &a).percent(),
            expected,
            "{b} {a}"
        );
    }
}

#[test]
fn a_difference_is_always_a_percentage() {
    assert_eq!(Difference::from_percent(200).percent(), 100);
    assert_eq!(Difference::from_lengths(1, 1, 5), Difference::ZERO);
    assert_eq!(
        Difference::from_lengths(usize::MAX, usize::MAX, 0).percent(),
        99
    );
}

#[test]
fn a_slight_difference_is_still_one() {
    let (same, other) = ("a".repeat(200), "a".repeat(199) + "b");
    let slight = Difference::between(&same, &other);
    assert!(Difference::ZERO < slight && slight < Difference::from_percent(1));
    assert_eq!((slight.percent(), slight.to_string()), (1, "1".into()));
    let [same, other] = [same, other].map(Pattern::literal);
    assert_eq!(Subsequence.difference(&same, &other), slight);
}

proptest! {
    #![proptest_config(config(1000))]

    #[test]
    fn the_shortcut_for_a_match_gives_the_same_value((pattern, text) in pattern_with_match()) {
        if pattern.matches(&text) {
            let long_way = Subsequence.difference(&pattern, &Pattern::literal(&text));
            prop_assert_eq!(Subsequence.fit(&pattern, &text), long_way);
        }
        prop_assert_eq!(Subsequence.difference(&pattern, &pattern), Difference::ZERO);
    }

    #[test]
    fn only_equal_texts_do_not_differ(a in text(6), b in text(6)) {
        prop_assert_eq!(Difference::between(&a, &b) == Difference::ZERO, a == b);
    }
}
