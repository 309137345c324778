//! Cover sets and their update.

use coverset::Error;
use coverset::cover::{Cover, MAX_ITEM_LEN};
use coverset::pattern::{Pattern, Vocabulary};
use coverset::similarity::{Difference, Metric, Subsequence};
use coverset::unit::Prototype;
use proptest::prelude::*;

use crate::checks;
use crate::strategy::{config, text};

/// The cover of some words, each taken as one unit.
fn cover_of(words: &str, terms: usize, metric: impl Metric, vocabulary: &str) -> String {
    let vocabulary: Vocabulary = vocabulary.parse().unwrap();
    let mut cover = Cover::with_metric(Prototype::new("x"), terms, metric, vocabulary).unwrap();
    for word in words.split(' ') {
        cover.add(word).unwrap();
    }
    cover.to_string()
}

#[test]
fn a_full_list_merges_its_closest_pair() {
    for (words, terms, expected) in [
        ("a a b", 3, "(a b)"),
        ("a b", 1, "($l)"),
        // Section 4 of the paper: the new item need not be in the pair.
        ("file1 file2 Backup work", 3, "(Backup work file$d)"),
        // On a tie, a pair with the new item wins, and then the oldest term.
        ("A 1 b", 2, "(1 $b)"),
        // The merge drops the older terms that it subsumes, but not the new one.
        ("a b c d", 3, "($l)"),
        ("ab ac axyz", 2, "(axyz a$l)"),
        ("a b xyz c", 2, "(xyz $l)"),
    ] {
        assert_eq!(cover_of(words, terms, Subsequence, ""), expected, "{words}");
    }
}

#[test]
fn the_metric_is_replaceable() {
    let by_length = |a: &Pattern, b: &Pattern| {
        let gap = a.to_string().len().abs_diff(b.to_string().len());
        Difference::from_percent(gap as u8)
    };
    assert_eq!(
        cover_of("abc abcde xy-de", 2, Subsequence, ""),
        "(xy-de abc$L)"
    );
    assert_eq!(cover_of("abc abcde xy-de", 2, by_length, ""), "(abc $Cde)");
}

#[test]
fn a_word_group_is_one_term_and_merges_first() {
    assert_eq!(
        cover_of("c txt ss text", 3, Subsequence, ""),
        "(c ss t$Lxt)"
    );
    assert_eq!(
        cover_of("c txt ss text h", 3, Subsequence, "source = {c,h,ss}"),
        "(txt text {c,h,ss})"
    );
}

#[test]
fn a_cover_names_the_terms_that_match() {
    let mut cover = Cover::new(Prototype::new("a.c"), 2).unwrap();
    assert!(cover.is_empty());
    assert_eq!(
        (cover.to_string(), cover.match_value("")),
        ("()".into(), None)
    );
    for name in ["log1.c", "log2.c", "a $b"] {
        cover.add(name).unwrap();
    }
    assert_eq!(cover.to_string(), r"(a\  log$d) (. \$) (c b)");
    let terms = cover.matching_terms("log7.c").unwrap();
    assert_eq!(
        Vec::from_iter(terms.iter().map(|t| t.to_string())),
        ["log<digit>", ".", "c"]
    );
    assert_eq!(cover.matching_terms("log7.h"), None);
}

#[test]
fn limits_are_typed_errors() {
    assert_eq!(
        Cover::new(Prototype::new("a"), 0).err(),
        Some(Error::ZeroTerms)
    );
    let long = "a".repeat(MAX_ITEM_LEN + 1);
    let too_long = Some(Error::ItemTooLong {
        len: long.len(),
        limit: MAX_ITEM_LEN,
    });
    assert_eq!(Cover::new(Prototype::new(&long), 1).err(), too_long);
    let mut cover = Cover::new(Prototype::new("a"), usize::MAX).unwrap();
    assert_eq!(cover.add(&long).err(), too_long);
    assert_eq!(cover.add(&long[1..]), Ok(()));
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn a_cover_never_loses_an_item_or_exceeds_its_terms(
        items in prop::collection::vec(text(7), 1..14),
        terms in 1..=4usize,
        with_groups: bool,
    ) {
        checks::cover(&items, terms, with_groups);
    }
}
