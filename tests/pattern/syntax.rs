//! Parsing and printing.

use coverset::pattern::ParseErrorKind::*;
use coverset::pattern::{Pattern, Token};
use proptest::prelude::*;

use crate::strategy::{config, pattern_with_match, text};
use crate::{checks, pattern};

#[test]
fn every_token_prints_as_it_was_written() {
    for source in [
        "",
        "$HOME $l $L",
        r#"take\[2\]\{a\}\\b\*\?\<\".wav"#,
        r"\n\r\t\x00\xFF\u{202e}é",
        "src/**/*.{c,h}",
        r"{,a\,b}",
        "?<any+><any*>*",
        r"[0-9a-f][^/][\-\^][]",
        "<digit><upper*><[^/]+>",
        r"<anycase:read\>me>",
    ] {
        assert_eq!(pattern(source).to_string(), source);
    }
}

#[test]
fn other_spellings_mean_the_same() {
    for (source, usual) in [
        ("a**b", "a*b"),
        ("[!a]", "[^a]"),
        ("[cab-]", r"[\-a-c]"),
        ("{h,c,h}", "{c,h}"),
        (r"\xC3\xA9\x41\.", "éA."),
        ("<any>", "?"),
        ("<[a]>", "[a]"),
    ] {
        assert_eq!(pattern(source), pattern(usual));
    }
    assert_eq!(pattern("$L").tokens(), [Token::Literal(b"$L".to_vec())]);
}

#[test]
fn an_error_says_what_and_where() {
    for (source, kind, offset) in [
        ("a[bc", Expected("`]`"), 4),
        ("{a,b", Expected("`}`"), 4),
        ("<digit", Expected("`>`"), 6),
        ("<digits>", UnknownClass("digits".into()), 1),
        (r"é\d", BadEscape, 2),
        (r"a\", BadEscape, 1),
        (r"\xF", BadEscape, 0),
        (r"\u{D800}", BadEscape, 0),
        ("[z-a]", BackwardRange, 1),
        ("{a,*}", Nested('*'), 3),
        ("[[:digit:]]", Nested('['), 1),
        (r"[\xFF]", Expected("valid UTF-8"), 1),
        (r"<anycase:\xFF>", Expected("valid UTF-8"), 9),
    ] {
        let error = source.parse::<Pattern>().unwrap_err();
        assert_eq!((error.kind(), error.offset()), (&kind, offset), "{source}");
    }
}

#[test]
fn an_over_long_source_is_refused() {
    let limit = Pattern::MAX_SOURCE_LEN;
    let source = "é".repeat(limit / 2);
    assert!(source.parse::<Pattern>().is_ok());
    assert!(checks::parsing(&format!("a{source}")).is_none());
    assert_eq!(
        format!("{source}a").parse::<Pattern>().unwrap_err().kind(),
        &TooLong { limit }
    );
}

proptest! {
    #![proptest_config(config(2000))]

    #[test]
    fn any_pattern_round_trips((pattern, _) in pattern_with_match()) {
        checks::round_trip(&pattern);
    }

    #[test]
    fn any_text_parses_or_fails_cleanly(source in text(10)) {
        checks::parsing(&String::from_utf8_lossy(&source));
    }
}
