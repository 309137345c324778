//! What must hold for any input, and a naive matcher to hold it against. The fuzz targets run
//! these too.

use std::collections::BTreeSet;
use std::ops::RangeBounds;
use std::sync::LazyLock;

use coverset::pattern::{CharSet, Class, Decimal, Pattern, Repeat, Token, Vocabulary};
use regex::Regex;

/// A character, or a byte that is not part of one.
type Symbol = Result<char, u8>;

fn decode(text: &[u8]) -> Vec<Symbol> {
    let symbols = text.utf8_chunks().flat_map(|chunk| {
        let invalid = chunk.invalid().iter().copied().map(Err);
        chunk.valid().chars().map(Ok).chain(invalid)
    });
    symbols.collect()
}

/// The classes that hold `symbol`, as the documentation lists them.
pub(crate) fn classes(symbol: Symbol) -> &'static [Class] {
    use Class::*;
    static LETTERS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        [r"[\p{Lu}\p{Lt}]", r"[\p{L}\p{M}]"].map(|class| Regex::new(class).unwrap())
    });
    match symbol {
        Ok(c) if LETTERS[0].is_match(c.encode_utf8(&mut [0; 4])) => {
            &[Upper, Letter, Alphanumeric, Any]
        }
        Ok(c) if LETTERS[1].is_match(c.encode_utf8(&mut [0; 4])) => {
            &[Lower, Letter, Alphanumeric, Any]
        }
        Ok('0'..='9') => &[Digit, Alphanumeric, Any],
        Ok(c) if "!\"'(),.:;?[]_`{}".contains(c) => &[Punctuation, Sign, Any],
        Ok(c) if "%&*+-/<=>^|".contains(c) => &[Operator, Sign, Any],
        Ok(' ' | '\t'..='\r') => &[Space, Sign, Any],
        _ => &[Special, Sign, Any],
    }
}

fn holds(set: &CharSet, symbol: Symbol) -> bool {
    match (set, symbol) {
        (CharSet::Class(class), _) => classes(symbol).contains(class),
        (CharSet::Group(group), Ok(c)) => group.contains(c),
        (CharSet::Group(group), Err(_)) => group.is_negated(),
    }
}

fn same_letter(a: char, b: Symbol) -> bool {
    let folds = |b: char| {
        let any_case = Regex::new(&format!("(?i){}", regex::escape(&a.to_string()))).unwrap();
        any_case.is_match(&b.to_string())
    };
    match b {
        Ok(b) if a.is_ascii() || b.is_ascii() => a.eq_ignore_ascii_case(&b),
        Ok(b) => a == b || folds(b),
        Err(_) => false,
    }
}

fn takes(token: &Token, text: &[Symbol]) -> bool {
    match token {
        Token::Literal(literal) => decode(literal) == text,
        Token::Folded(word) => {
            word.chars().count() == text.len()
                && word.chars().zip(text).all(|(a, &b)| same_letter(a, b))
        }
        Token::Set(set, repeat) => {
            let counts = match repeat {
                Repeat::One => 1..=1,
                Repeat::ZeroOrMore => 0..=usize::MAX,
                Repeat::OneOrMore => 1..=usize::MAX,
            };
            counts.contains(&text.len()) && text.iter().all(|&symbol| holds(set, symbol))
        }
        Token::Words(group) => group.words().any(|word| decode(word) == text),
        Token::Directories => matches!(text, [] | [.., Ok('/')]),
        Token::Number(range) => {
            let text: String = text.iter().map(|symbol| symbol.unwrap_or('?')).collect();
            text.parse()
                .is_ok_and(|value: Decimal| range.contains(&value))
                && !(range.is_whole() && text.contains('.'))
        }
        other => panic!("no reference for {other:?}"),
    }
}

/// Matching agrees with trying every way to cut the text. Returns whether it matches.
pub(crate) fn matching(pattern: &Pattern, text: &[u8]) -> bool {
    let symbols = decode(text);
    let expected = pattern.conjuncts().all(|tokens| {
        let cuts = tokens.iter().fold(BTreeSet::from([0]), |starts, token| {
            let reached = |&end: &usize| {
                starts
                    .range(..=end)
                    .rev()
                    .any(|&start| takes(token, &symbols[start..end]))
            };
            (0..=symbols.len()).filter(reached).collect()
        });
        cuts.contains(&symbols.len())
    });
    let ranges = pattern.matched_ranges(text);
    assert_eq!(ranges.is_some(), expected);
    let edges = ranges
        .iter()
        .flatten()
        .flat_map(|range| [range.start, range.end]);
    assert!(edges.chain([text.len() + 1]).is_sorted_by(|a, b| a < b));
    assert_eq!(pattern.matches(text), expected, "{pattern:?} on {text:?}");
    expected
}

/// A pattern prints, with no control characters, as text that parses back to it.
pub(crate) fn round_trip(pattern: &Pattern) {
    let printed = pattern.to_string();
    assert!(!printed.contains(char::is_control), "{printed:?}");
    assert_eq!(printed.parse().as_ref(), Ok(pattern));
}

/// Text parses to a pattern that round-trips, or fails at a place inside it.
pub(crate) fn parsing(source: &str) -> Option<Pattern> {
    let parsed = source.parse::<Pattern>();
    match &parsed {
        Ok(pattern) => round_trip(pattern),
        Err(error) => assert!(source.is_char_boundary(error.offset()), "{error}"),
    }
    parsed.ok()
}

/// Generalize subsumes both patterns, and so matches each of `texts` that either does.
pub(crate) fn generalizing(a: &Pattern, b: &Pattern, texts: &[&[u8]]) {
    static GROUPS: LazyLock<Vocabulary> = LazyLock::new(|| {
        "hex = [0-9a-f]\nname = [^/]\nshort = {,a,b,ab}"
            .parse()
            .unwrap()
    });
    for merged in [a.generalize(b), a.generalize_with(b, &GROUPS)] {
        round_trip(&merged);
        for narrow in [a, b] {
            assert!(
                subsuming(&merged, narrow, texts),
                "{merged:?} over {narrow:?}"
            );
        }
    }
}

/// Subsumption is sound on `texts`. Returns whether `wide` subsumes `narrow`.
pub(crate) fn subsuming(wide: &Pattern, narrow: &Pattern, texts: &[&[u8]]) -> bool {
    let subsumes = wide.subsumes(narrow);
    for text in texts.iter().filter(|text| subsumes && narrow.matches(text)) {
        assert!(
            wide.matches(text),
            "{wide:?} over {narrow:?} misses {text:?}"
        );
    }
    subsumes
}
