//! Combining and comparing concepts, against brute force.

use std::sync::LazyLock;

use coverset::Concept;
use coverset::concept::AlgebraError;
use coverset::pattern::Pattern;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::{concept, generate, laws, seeded};

/// Every text of up to four characters: those that [`small`] names, and one that it does not.
pub(crate) static TEXTS: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let longer = |texts: &Vec<String>| {
        let texts = texts
            .iter()
            .flat_map(|text| "a1/.é".chars().map(move |c| format!("{text}{c}")));
        Some(texts.collect())
    };
    let texts = std::iter::successors(Some(vec![String::new()]), longer).take(5);
    texts.flatten().map(String::into_bytes).collect()
});

/// Concepts so short that two often overlap, or are the same.
pub(crate) fn small() -> impl Strategy<Value = Concept> {
    #[rustfmt::skip]
    const PIECES: &[&str] = &[
        "a", "a", "1", "/", "/", ".", "*", "*", "*", "*", "*", "?", "**/", "<[^/]*>", "{a,1}", "[^a]",
        "<letter+>", "<1..>", "*<and>*", "<inside>", "<outside>",
    ];
    let pattern =
        vec(select(PIECES), 1..4).prop_map(|pieces| pieces.concat().parse::<Pattern>().unwrap());
    let part = select(
        &[
            "whole item",
            "whole item",
            "whole item",
            "relative path",
            "base name",
        ][..],
    );
    (vec(vec(pattern, 1..3), 1..5), part)
        .prop_map(|(layers, part)| Concept::from_layers(layers).with_part(part.parse().unwrap()))
}

fn is_same(a: &Concept, b: &Concept) -> bool {
    a.compare(b).unwrap().is_equivalent()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: seeded().cases / 2, ..seeded() })]

    #[test]
    fn every_result_agrees_with_brute_force(a in small(), b in small()) {
        laws::hold(&a, &b, &TEXTS)?;
    }

    #[test]
    fn awkward_concepts_obey_the_laws((a, ours) in generate::case(2), (b, theirs) in generate::case(2)) {
        let b = b.with_part(a.part());
        let outcome = laws::hold(&a, &b, &[ours, theirs].concat());
        prop_assert!(matches!(outcome, Ok(()) | Err(AlgebraError::Fields(_))), "`{a}` and `{b}`: {outcome:?}");
    }

    #[test]
    fn the_operations_form_a_boolean_algebra(a in small(), b in small(), c in small()) {
        let (b, c) = (b.with_part(a.part()), c.with_part(a.part()));
        let (either, both) = (a.union(&b)?, a.intersection(&b)?);
        prop_assert!(is_same(&either, &b.union(&a)?) && is_same(&both, &b.intersection(&a)?));
        prop_assert!(is_same(&either.complement(), &a.complement().difference(&b)?));
        prop_assert!(is_same(&a.complement().complement(), &a) && is_same(&a.union(&both)?, &a));
        prop_assert!(is_same(&c.intersection(&either)?, &c.intersection(&a)?.union(&c.intersection(&b)?)?));
        prop_assert_eq!(a.difference(&a)?.witness()?, None);
        prop_assert_eq!(a.witness_outside(&either)?, None);
    }

    #[test]
    fn a_simplified_rule_needs_each_of_its_patterns(rule in small()) {
        let rule = rule.with_part(Default::default()).simplified();
        for (depth, layer) in rule.layers().iter().enumerate() {
            for at in 0..layer.len() {
                let mut layers = rule.layers().to_vec();
                layers[depth].remove(at);
                prop_assert!(!is_same(&rule, &Concept::from_layers(layers)), "{rule}");
            }
        }
    }

    #[test]
    fn near_misses_part_every_rival_that_differs(rule in small(), rivals in vec(small(), 2)) {
        let items = ["a/1.a", "a1/a"];
        let misses = rule.near_misses(&rivals, items, 2);
        for (at, rival) in rivals.iter().enumerate() {
            for miss in &misses {
                prop_assert_eq!(miss.is_selected, rule.matches(&miss.text));
                prop_assert_eq!(miss.rivals.contains(&at), rival.matches(&miss.text) != miss.is_selected);
                prop_assert!(!items.iter().any(|item| item.as_bytes() == miss.text));
            }
            if items.iter().all(|item| rule.matches(item) == rival.matches(item)) {
                prop_assert_eq!(misses.iter().any(|miss| miss.rivals.contains(&at)), !is_same(&rule, rival));
            }
        }
    }
}

#[test]
fn other_spellings_are_equivalent() {
    for (a, b) in [
        ("*.[ch]", "*.{c,h}"),
        ("*?", "?*"),
        ("<400..499>", "<[0]*>4<digit><digit>"),
        ("<..5> or <6..>", "<whole>"),
        ("*a* and *b*", "*a*b* or *b*a*"),
        ("<letter>", "<upper> or <lower>"),
        ("base name: *.c", "*.c or *.c/"),
        ("relative path: build/*", "build/* or ./build/*"),
        ("field 2: a or \"a b\"", "field 2: a"),
        ("<inside>**/build", "**/build/*"),
        // Side by side, the two bytes are `é`.
        (r"\xC3*\xA9", r"\xC3?*\xA9"),
    ] {
        assert!(is_same(&concept(a), &concept(b)), "`{a}` and `{b}`");
    }
}

#[test]
fn witnesses_are_short_and_readable() {
    for (a, b, witness) in [
        ("*.c or *.h", "*.c", "x.h"),
        ("*.c", "*.c, except vendor/*", "vendor/x.c"),
        ("src/*.rs", "src/<[^/]*>.rs", "src/x/x.rs"),
        ("*status=<400..>", "*status=<500..>", "status=411"),
        ("<letter+>", "<[a-zA-Z]+>", "é"),
        ("field 3: <digit+>", "field 3: <digit>", "x x 11"),
    ] {
        let found = concept(a).witness_outside(&concept(b)).unwrap();
        assert_eq!(String::from_utf8(found.unwrap()).unwrap(), witness);
    }
}

#[test]
fn results_read_as_a_person_would_write_them() {
    let (logs, built) = (
        concept("*.log, except tmp/*"),
        concept("build/*, except *.keep.log"),
    );
    for (result, text) in [
        (
            logs.union(&concept("*.txt")),
            "*.log, except tmp/*, plus *.txt",
        ),
        (logs.intersection(&built), "build/*.log, except *.keep.log"),
        (
            logs.difference(&built),
            "*.log, except build/*, plus *.keep.log, except tmp/*",
        ),
        (
            concept("*ERROR*").intersection(&concept("*disk*")),
            "*ERROR* and *disk*",
        ),
        (Ok(logs.complement()), "*, except *.log, plus tmp/*"),
    ] {
        assert_eq!(result.unwrap().to_string(), text);
    }
}

#[test]
fn many_floating_patterns_and_many_names_are_decided() {
    let floating = |n| format!("**/dir{n}/*.e{n}*").parse::<Pattern>().unwrap();
    let names = (0..20_000).map(|n| Pattern::literal(format!("名前/{n}.txt")));
    let rule = Concept::new((0..20).map(floating).chain(names), []);
    let other = Concept::new(
        rule.include()
            .iter()
            .rev()
            .cloned()
            .chain([concept("a/dir7/*b.e7").include()[0].clone()]),
        [],
    );
    assert!(is_same(&rule, &other));
    assert!(is_same(&rule, &rule.simplified()));
}

#[test]
fn what_cannot_be_decided_is_refused() {
    let tail = "?".repeat(40);
    let either = concept(&format!("*a{tail} or *[^a]{tail}"));
    let long = concept(&format!("*?{tail}"));
    assert_eq!(long.compare(&either), Err(AlgebraError::TooIntricate));

    let (field, whole) = (concept("field 2: a"), concept("a"));
    let message = field.union(&whole).unwrap_err().to_string();
    assert_eq!(
        message,
        "a rule on `field 2` cannot be set beside one on `whole item`"
    );
}

#[test]
fn near_misses_look_like_the_list() {
    let paths = [
        "tools/build/gen.py",
        "dist/app-3.2.tar.gz",
        "migrations/init.sql",
        "src/main.py",
    ];
    let lines = [
        "GET /cart status=503 in 2 ms",
        "GET /home status=200 in 1 ms",
    ];
    for (items, rule, rival, text) in [
        (
            &paths[..],
            "**/build/*",
            "*build/*",
            "tools/prebuild/gen.py",
        ),
        (&paths, "dist/*", "*-<digit+>.*", "src/app-3.2.tar.gz"),
        (&paths, "src/*", "**/src/*", "dist/src/main.py"),
        (
            &lines,
            "\"*=<400..> *\"",
            "\"*=<500..> *\"",
            "GET /cart status=411 in 2 ms",
        ),
    ] {
        let misses = concept(rule).near_misses(&[concept(rival)], items, 3);
        assert_eq!(
            Vec::from_iter(
                misses
                    .iter()
                    .map(|miss| str::from_utf8(&miss.text).unwrap())
            ),
            [text]
        );
    }
}
