//! Exports, through the engines that are Rust crates. `tests/conformance.rs` runs the others.

use coverset::Concept;
use coverset::concept::{Dialect, Obstacle};
use coverset::pattern::Pattern;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::{check, concept, generate, seeded};

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn regexes_agree_with_the_concept((rule, items) in generate::case(3)) {
        check::regexes(&rule, &items);
    }

    #[test]
    fn globs_agree_with_the_concept((rule, items) in generate::case(3)) {
        check::globs(&rule, &items);
    }

    #[test]
    fn a_suggested_dialect_works(rule in generate::concept(2)) {
        let regexes = Dialect::ALL.iter().filter_map(|&dialect| rule.to_regex(dialect).err());
        for nearest in regexes.chain(rule.to_globs().err()).filter_map(|error| error.nearest()) {
            prop_assert!(rule.to_regex(nearest).is_ok());
        }
    }
}

#[test]
fn the_generator_makes_exportable_concepts_with_items_on_both_sides() {
    let mut runner = TestRunner::new(seeded());
    let mut useful = 0;
    for _ in 0..200 {
        let (rule, items) = generate::case(3).new_tree(&mut runner).unwrap().current();
        let selected = items.iter().filter(|item| rule.matches(item)).count();
        useful += usize::from(rule.to_globs().is_ok() && (1..items.len()).contains(&selected));
    }
    assert!(useful >= 40, "{useful}");
}

/// A concept, its `rust` regex, and its globs if it has any.
const COMMON: &[(&str, &str, &[&str])] = &[
    ("dir/*", "^dir/", &["dir/*"]),
    ("*.c or *.cpp", r"\.(c|cpp)$", &["*.c", "*.cpp"]),
    ("*.{c,h}", r"\.(c|h)$", &["*.{c,h}"]),
    ("src/* or tests/*", "^(src|tests)/", &["src/*", "tests/*"]),
    ("*word*", "word", &["*word*"]),
    ("src/*.py", r"(?s)^src/.*\.py$", &["src/*.py"]),
    ("**/Makefile", "(^|/)Makefile$", &["**/Makefile"]),
    ("**/test_*", "(^|/)test_", &["**/test_*"]),
    ("*/tests/*", "/tests/", &["*/tests/*"]),
    ("**/tests/*", "(^|/)tests/", &["**/tests/*"]),
    ("src/<[^/]*>", "^src/[^/]*$", &["src/*"]),
    (
        "src/<[^/]*> or doc/* or *.c",
        r"^src/[^/]*$|^doc/|\.c$",
        &["src/*", "doc/**", "**/*.c"],
    ),
    (
        "<anycase:read.me>*",
        r"^[Rr][Ee][Aa][Dd]\.[Mm][Ee]",
        &["[Rr][Ee][Aa][Dd].[Mm][Ee]*"],
    ),
    ("v<digit+>.*", r"^v[0-9]+\.", &[]),
    (
        r#""* ERROR *Timeout*""#,
        "(?s) ERROR .*Timeout",
        &["* ERROR *Timeout*"],
    ),
    ("<10000..>-*", "^0*[1-9][0-9]{4}[0-9]*-", &[]),
    ("a.txt or b.txt", r"^(a|b)\.txt$", &["a.txt", "b.txt"]),
    ("*, except *.o", "^", &["*"]),
    ("base name: *.c", r"\.c/?$", &["**/*.c", "**/*.c/"]),
    (r#"field 3 split at ",": NO"#, "^([^,]*,){2}NO(,|$)", &[]),
];

#[test]
fn common_concepts_read_as_a_person_would_write_them() {
    for &(source, regex, globs) in COMMON {
        let rule = concept(source);
        assert_eq!(rule.to_regex(Dialect::Rust).unwrap().include, regex);
        assert_eq!(
            rule.to_globs()
                .map(|globs| globs.include)
                .unwrap_or_default(),
            globs
        );
        for &dialect in Dialect::ALL {
            let cannot_say = dialect == Dialect::Posix && source.contains("<letter");
            assert_eq!(
                rule.to_regex(dialect).is_err(),
                cannot_say,
                "{source} in {dialect}"
            );
        }
    }
}

#[test]
fn look_ahead_puts_the_exceptions_in_the_one_regex() {
    for &dialect in Dialect::ALL {
        let export = concept("src/*, except *.o").to_regex(dialect).unwrap();
        let expected = match dialect {
            Dialect::Pcre => (r"(?s)^(?!.*\.o\z)src/", None),
            Dialect::Portable => (r"(?s)^(?!.*\.o(?![\s\S]))src/", None),
            _ => ("^src/", Some(r"\.o$")),
        };
        assert_eq!((&*export.include, export.exclude.as_deref()), expected);
        assert_eq!(dialect.has_look_ahead(), export.exclude.is_none());
    }
}

#[test]
fn refusals_give_the_reason_and_the_nearest_dialect() {
    for (source, dialect, obstacle, nearest) in [
        (
            r"f\xFF",
            Dialect::Rust,
            Obstacle::InvalidUtf8,
            Some(Dialect::RustBytes),
        ),
        (
            "v?",
            Dialect::RustBytes,
            Obstacle::Characters,
            Some(Dialect::Rust),
        ),
        (
            "<any+><any+>",
            Dialect::Posix,
            Obstacle::Characters,
            Some(Dialect::Pcre),
        ),
        (
            r"a\nb",
            Dialect::Posix,
            Obstacle::LineBreak,
            Some(Dialect::Pcre),
        ),
        (r"*\xA9", Dialect::RustBytes, Obstacle::Characters, None),
        ("fields 2-3: a", Dialect::Pcre, Obstacle::Part, None),
    ] {
        let error = concept(source).to_regex(dialect).unwrap_err();
        assert_eq!(
            (error.obstacle(), error.nearest()),
            (&obstacle, nearest),
            "{source}"
        );
    }
    assert_eq!(
        concept("*.c or v<digit+>")
            .to_globs()
            .unwrap_err()
            .to_string(),
        "cannot export `v<digit+>`: a glob cannot repeat a class; the `rust-bytes` regex dialect can say it"
    );
}

#[test]
fn a_glob_that_ends_in_a_dot_takes_the_parent_directory() {
    for source in ["*.", "**/..", "a/*."] {
        check::globs(&concept(source), &[b"..".into(), b"a/..".into()]);
    }
}

#[test]
fn thousands_of_names_export() {
    let names: Vec<_> = (0..5000)
        .map(|n| format!("dir{}/file-{n}.txt", n % 7).into_bytes())
        .collect();
    let rule = Concept::new(names.iter().step_by(2).map(Pattern::literal), []);
    check::everything(&rule, &names[4900..]);
    for &dialect in Dialect::ALL {
        let obstacle = rule
            .to_regex(dialect)
            .err()
            .map(|error| error.obstacle().clone());
        assert_eq!(
            obstacle,
            (dialect == Dialect::Pcre).then_some(Obstacle::TooLarge)
        );
    }
}

#[test]
fn a_regex_that_the_engine_would_refuse_is_refused_here() {
    let error = concept(&"<letter>".repeat(400))
        .to_regex(Dialect::Rust)
        .unwrap_err();
    assert_eq!(
        (error.obstacle(), error.nearest()),
        (&Obstacle::TooLarge, Some(Dialect::Portable))
    );
}

#[test]
fn oversized_exports_are_refused() {
    let many_sets = concept(&"?".repeat(Concept::MAX_EXPORT_SETS + 1));
    let long = Concept::new(
        [Pattern::literal("a".repeat(Concept::MAX_EXPORT_LEN + 1))],
        [],
    );
    for rule in [many_sets, long] {
        for error in [
            rule.to_regex(Dialect::Portable).err(),
            rule.to_globs().err(),
        ] {
            assert_eq!(error.unwrap().obstacle(), &Obstacle::TooLarge);
        }
    }
}

#[test]
fn one_pattern_becomes_a_bounded_number_of_globs() {
    let globs = |optional, text| {
        let rule = concept(&("{,a}".repeat(optional) + &"b".repeat(text)));
        let globs = rule.to_globs().map_err(|error| error.obstacle().clone());
        globs.map(|globs| globs.include.len())
    };
    assert_eq!(globs(6, 4000), Ok(64));
    assert_eq!(globs(1, 300_000), Ok(2));
    assert_eq!(globs(7, 0), Err(Obstacle::TooLarge));
    assert_eq!(globs(6, 5000), Err(Obstacle::TooLarge));
}

#[test]
fn fields_export_up_to_the_256th() {
    let field = |number| concept(&format!("field {number}: x"));
    let items = [255, 256].map(|before| ("a ".repeat(before) + "x").into_bytes());
    assert!(field(256).to_regex(Dialect::Rust).is_ok());
    check::regexes(&field(256), &items);
    let error = field(257).to_regex(Dialect::Rust).unwrap_err();
    assert_eq!(error.obstacle(), &Obstacle::TooLarge);
}

#[test]
fn dialect_names_parse_back() {
    for &dialect in Dialect::ALL {
        assert_eq!(dialect.to_string().parse(), Ok(dialect));
    }
    assert!(
        "perl"
            .parse::<Dialect>()
            .unwrap_err()
            .to_string()
            .contains("rust, rust-bytes")
    );
}
