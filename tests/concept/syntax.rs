//! Printing, parsing, explanation and parts.

use coverset::Concept;
use coverset::concept::{Explanation, Fields, FieldsError, Part};
use coverset::pattern::{ParseErrorKind, Pattern};
use proptest::prelude::*;

use crate::{concept, generate, seeded};

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_printed_concept_parses_back(concept in generate::concept(4)) {
        prop_assert_eq!(concept.to_string().parse(), Ok(concept));
    }

    #[test]
    fn fields_are_those_of_a_plain_split(text in "[ab, \t]{0,12}", first in 1..5usize, count in 1..4usize) {
        let fields = Fields::new(first, Some(first + count - 1)).unwrap();
        let expected: Vec<_> = text.split(',').skip(first - 1).take(count).collect();
        let found = Part::Fields(fields.split_at(',').unwrap()).of(text.as_bytes());
        prop_assert_eq!(found, expected.join(",").into_bytes());

        let expected: Vec<_> = text.split_whitespace().skip(first - 1).take(count).collect();
        let found = str::from_utf8(Part::Fields(fields).of(text.as_bytes())).unwrap();
        prop_assert_eq!(found.split_whitespace().collect::<Vec<_>>(), expected);
        prop_assert_eq!(found, found.trim());
    }
}

#[test]
fn prints_as_a_person_would_write() {
    for source in [
        "*.c or *.h, except vendor/*",
        "nothing",
        r#""* ERROR *" and *status=<500..>* or and and and"#,
        "*.log, except build/*, plus build/keep*, except *.old.log",
        "nothing, except plus, plus plus",
        "*, except *.o or *.{a,so}",
        r#""* ERROR *" or "" or "a," or "or" or "nothing", except "except" or a\"b"#,
        "field or base or fields, except name:",
        "base name: test_*",
        r#"field 2 split at "\t": Oslo"#,
        "fields 3-: *timeout*",
    ] {
        assert_eq!(concept(source).to_string(), source);
    }
}

#[test]
fn spacing_and_the_comma_are_free() {
    assert_eq!(
        concept("  a\n or\t\"b\"   except c "),
        concept("a or b, except c")
    );
    assert_eq!(concept("a , except c"), concept("a, except c"));
}

#[test]
fn errors_say_what_and_where() {
    for (source, message) in [
        ("", "expected a pattern, at byte 0"),
        ("a or", "expected a pattern, at byte 4"),
        ("a b", "expected `or`, `, except` or the end, at byte 2"),
        ("a, b", "expected `except`, at byte 3"),
        ("a, plus b", "expected `except`, at byte 3"),
        ("a, except b, except c", "expected `plus`, at byte 13"),
        ("a or nothing", "expected a pattern, at byte 5"),
        (
            "a or \"b",
            "expected a closing `\"` for this one, at byte 5",
        ),
        ("a or \"b[c\"", "expected `]`, at byte 9"),
        ("base name *.c", "expected `:`, at byte 10"),
        (
            "field 0: a",
            "expected a run of fields, such as `2`, `2-4` or `2-`, at byte 6",
        ),
        (
            "field 1 split at \"ab\": a",
            "expected `at` and one ASCII character in quotes, at byte 14",
        ),
    ] {
        assert_eq!(source.parse::<Concept>().unwrap_err().to_string(), message);
    }
}

#[test]
fn oversized_text_is_refused() {
    let refusal = |source: &str| {
        let error = source.parse::<Concept>().err().unwrap();
        assert!(source.is_char_boundary(error.offset()));
        error.kind().clone()
    };
    let limit = Concept::MAX_SOURCE_LEN;
    assert_eq!(
        refusal(&(" ".repeat(limit - 1) + "é")),
        ParseErrorKind::TooLong { limit }
    );
    let limit = Concept::MAX_PATTERNS;
    assert_eq!(
        refusal(&("* or ".repeat(limit) + "*")),
        ParseErrorKind::TooManyPatterns { limit }
    );
}

#[test]
fn the_first_deciding_pattern_explains() {
    let rule = concept("*.c or src/*, except *.o or *old*");
    let pattern = |source: &str| source.parse::<Pattern>().unwrap();
    assert_eq!(
        rule.explain("src/a.c"),
        Explanation::IncludedBy(&pattern("*.c"))
    );
    assert_eq!(
        rule.explain("src/old.c"),
        Explanation::ExceptedBy(&pattern("*old*"))
    );
    assert_eq!(rule.explain("src/a.h").pattern(), Some(&pattern("src/*")));
    assert_eq!(rule.explain("a.o"), Explanation::NoPattern);
}

#[test]
fn the_last_layer_that_matches_decides() {
    let rule = concept("*.log, except build/*, plus */keep*, except *.old");
    for (item, explanation) in [
        ("a.log", "included by *.log"),
        ("build/a.log", "excepted by build/*"),
        ("build/keep.log", "included by */keep*"),
        ("src/keep.txt", "included by */keep*"),
        ("build/keep.old", "excepted by *.old"),
        ("build/a.old", "no pattern matches"),
    ] {
        assert_eq!(rule.explain(item).to_string(), explanation);
        assert_eq!(rule.matches(item), rule.explain(item).is_selected());
    }
}

#[test]
fn an_empty_layer_joins_its_neighbours() {
    for (layers, joined) in [
        (["a", "", "c", ""], "a or c"),
        (["a", "b", "", "d"], "a, except b or d"),
        (["", "", "c", "d"], "c, except d"),
        (["", "", "", "d"], "nothing, except d"),
        (["", "", "", ""], "nothing"),
    ] {
        let layers = layers.map(|text| text.split_whitespace().map(Pattern::literal).collect());
        assert_eq!(Concept::from_layers(layers), concept(joined));
    }
}

#[test]
fn the_deciding_pattern_is_highlighted_in_the_whole_item() {
    for (rule, item, shown) in [
        ("*.c, except vendor/*", "vendor/a.c", &["vendor/"][..]),
        ("*.c", "a.h", &[]),
        ("base name: a*.c", "a/a.c/abc.c/", &["a", ".c"]),
        ("field 3: <400..>", "é 503 404 x", &["404"]),
        ("field 3: *", "a", &[]),
    ] {
        let ranges = concept(rule).matched_ranges(item);
        assert_eq!(
            Vec::from_iter(ranges.into_iter().map(|range| &item[range])),
            shown
        );
    }
}

#[test]
fn a_directory_has_a_base_name() {
    for (path, name) in [
        ("a/b.c", "b.c"),
        ("b.c", "b.c"),
        ("a/b/", "b"),
        ("/", ""),
        ("", ""),
    ] {
        assert_eq!(Part::BaseName.of(path.as_bytes()), name.as_bytes());
    }
}

#[test]
fn senseless_fields_are_refused() {
    for run in ["", "-", "0", "3-2", "1,3", "a"] {
        assert_eq!(run.parse::<Fields>(), Err(FieldsError::BadRun(run.into())));
    }
    assert_eq!("-2".parse(), Fields::new(1, Some(2)));
    assert_eq!(
        Fields::new(1, None).unwrap().split_at('é'),
        Err(FieldsError::BadDelimiter('é'))
    );
}

#[test]
fn quoted_fields_are_read_as_in_csv() {
    for (run, line, part) in [
        ("3", r#""Oak, K",Rome,open"#, "open"),
        ("1", r#""Oak, K",Rome,open"#, "Oak, K"),
        ("2", r#""a"",b","c""d",e"#, r#"c""d"#),
        ("2", r#"5" disk,Rome,7" tape"#, "Rome"),
        ("2-3", r#"a,"b,c",d,e"#, r#""b,c",d"#),
        ("2", r#"a,"",c"#, ""),
        ("2", r#"a,"b,c"#, "b,c"),
    ] {
        let fields = run.parse::<Fields>().unwrap().split_at(',').unwrap();
        let quoted = Part::Fields(fields.quoted());
        assert_eq!(quoted.of(line.as_bytes()), part.as_bytes(), "{line}");
        assert_eq!(quoted.to_string().parse(), Ok(quoted));
    }
    let plain: Part = r#"field 3 split at ",""#.parse().unwrap();
    assert_eq!(plain.of(br#""Oak, K",Rome,open"#), b"Rome");
}

#[test]
fn a_rule_on_paths_keeps_that_part_only_if_it_needs_it() {
    use coverset::concept::Dialect;

    for (rule, part) in [
        ("*.c or *test* or **/build/*", Part::Whole),
        ("*.c, except vendor/*", Part::Path),
        (".*", Part::Path),
        ("*.*", Part::Path),
        ("*/build/*", Part::Path),
        ("**/.*", Part::Path),
    ] {
        let rule = rule.parse::<Concept>().unwrap().on(Part::Path);
        assert_eq!(rule.part(), part, "{rule}");
        assert!(rule.to_globs().is_ok(), "{rule}");
        for &dialect in Dialect::ALL {
            assert!(rule.to_regex(dialect).is_ok(), "{rule} in {dialect}");
        }
    }
}
