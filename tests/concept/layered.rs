//! Regexes for conjunctions and for exceptions to exceptions.

use coverset::concept::Dialect;
use proptest::prelude::*;

use crate::algebra::{TEXTS, small};
use crate::{check, concept, seeded};

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn layered_regexes_agree_with_brute_force(rule in small()) {
        check::regexes(&rule, &TEXTS);
    }
}

#[test]
fn learned_shapes_export_to_every_dialect() {
    let items = [
        "a.log",
        "build/a.log",
        "build/keep.log",
        "build/é.log",
        "./build/keep/a.log",
        "x/build/keep/a.log",
        "x/build/keeps/a.log",
        "éé.log",
    ];
    let items = items.map(Vec::from);
    for source in [
        "*.log, except build/*, plus build/keep.log or build/é.log",
        "*.log, except **/build/*, plus build/keep.log",
        "relative path: *.log, except build/*, plus build/keep/*",
        "*.log, except **/build/*, plus **/build/keep/*",
        "base name: *.log, except *e*, plus *keep*",
        "*.log and *keep* and *build*, except *s/*",
        "<inside>**/build<outside>x/*",
    ] {
        let rule = concept(source);
        check::regexes(&rule, &items);
        for &dialect in Dialect::ALL {
            assert!(rule.to_regex(dialect).is_ok(), "`{source}` as {dialect}");
        }
    }
}

#[test]
fn look_ahead_keeps_the_shape_of_the_rule() {
    for (source, regex) in [
        (
            "*.log, except build/*, plus build/keep.log",
            r"(?s)^((?!build/).*\.log\z|build/keep\.log\z)",
        ),
        ("*ERROR* and *disk*", "(?s)^(?=.*ERROR)(?=.*disk)"),
    ] {
        assert_eq!(
            concept(source).to_regex(Dialect::Pcre).unwrap().include,
            regex
        );
    }
}
