//! Awkward concepts, each with items that it matches or nearly matches.

use coverset::Concept;
use coverset::concept::Part;
use coverset::pattern::{Pattern, Repeat, Token, WordGroup};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

/// Common characters stand several times, so that pieces meet by chance.
#[rustfmt::skip]
const TEXTS: &[&[u8]] = &[
    b"a", b"a", b"a", b"b", b"b", b"K", b"k", b"7", b"7", b"/", b"/", b"/", b"/", b".", b".", b",",
    b" ", b"-", b"ab", b".c", b"or",
];
const SIGNS: &str =
    "\\*?[]{}()<>|^$+!#&~:\"\t\n\r\0\x0B\x1BéÉжЖ中🙂\u{301}\u{212A}\u{85}\u{2028}\u{FEFF}";
const INVALID: &[&[u8]] = &[b"\xFF", b"\xC3", b"\xA9", b"\xE4\xB8"];

#[rustfmt::skip]
const WILDCARDS: &[&str] = &["*", "*", "*", "*", "*", "**/", "**/", "<[^/]*>"];
#[rustfmt::skip]
const SETS: &[&str] = &[
    "?", "<any+>", "<digit>", "<digit+>", "<digit*>", "<letter+>", "<upper>", "<lower*>", "<alnum+>",
    "<sign>", "<special+>", "<space+>", "<punct>", "<operator>", "<[^/]+>", "[^a]", "<[^é]*>", "[a-c]",
    "[aé]", "<[Ж-я]+>", r"[\]\-\^]", r"[\^\-]", r"[\[:\\]", "[&~|.]", "[]", "<[]*>", "[^]", r"[\n]",
    "<anycase:k>", "<anycase:ab.>", "<anycase:é/>", "{c,h}", "{,a}", "{a/,b}",
    "<7..>", "<..<77>", "<-7.0..7.7>", "<0.7<..>", "<whole>", "<7<..<8>", "<and>", "<and>",
    "<inside>", "<outside>",
];
#[rustfmt::skip]
const PARTS: &[&str] = &[
    "base name", "base name", "base name", "field 1", "field 2", "field 3", "fields 2-", "fields 1-2",
    r#"field 1 split at ",""#, r#"field 3 split at "/""#, r#"fields 2- split at ".""#,
    "relative path", "relative path", "relative path", r#"field 1 split at "," outside quotes"#,
    r#"field 2 split at "," outside quotes"#, r#"fields 2- split at "," outside quotes"#,
    r#"field 2 split at "k""#, r#"fields 2-3 split at "\"""#,
];

/// `PROPTEST_CASES` overrides the count.
pub(crate) fn seeded() -> Config {
    Config {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

fn piece() -> impl Strategy<Value = Vec<u8>> {
    let signs: Vec<_> = SIGNS.chars().collect();
    prop_oneof![
        24 => select(TEXTS).prop_map(Vec::from),
        8 => select(signs).prop_map(|c| c.to_string().into_bytes()),
        1 => select(INVALID).prop_map(Vec::from),
    ]
}

fn text(max_pieces: usize) -> impl Strategy<Value = Vec<u8>> {
    vec(piece(), 0..=max_pieces).prop_map(|pieces| pieces.concat())
}

fn pattern() -> impl Strategy<Value = Pattern> {
    let parsed = |source: &str| source.parse::<Pattern>().unwrap().tokens()[0].clone();
    let token = prop_oneof![
        8 => piece().prop_map(Token::Literal),
        7 => select(WILDCARDS).prop_map(parsed),
        3 => select(SETS).prop_map(parsed),
        1 => vec(text(2), 1..4).prop_map(|words| Token::Words(WordGroup::new(words).unwrap())),
    ];
    vec(token, 0..6).prop_map(Pattern::new)
}

/// A concept of up to `max_patterns` on each side.
pub(crate) fn concept(max_patterns: usize) -> impl Strategy<Value = Concept> {
    let part = prop_oneof![
        2 => Just(Part::Whole),
        1 => select(PARTS).prop_map(|part| part.parse().unwrap()),
    ];
    let include = prop_oneof![1 => Just(vec![]), 30 => vec(pattern(), 1..=max_patterns)];
    let deeper = prop_oneof![3 => Just(vec![]), 1 => vec(vec(pattern(), 0..3), 1..4)];
    (include, vec(pattern(), 0..max_patterns), deeper, part).prop_map(
        |(include, exclude, deeper, part)| {
            Concept::from_layers([include, exclude].into_iter().chain(deeper)).with_part(part)
        },
    )
}

pub(crate) fn case(max_patterns: usize) -> impl Strategy<Value = (Concept, Vec<Vec<u8>>)> {
    (concept(max_patterns), vec(piece(), 48), any::<u64>()).prop_map(|(concept, pieces, seed)| {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut items = vec![Vec::new()];
        for pattern in concept.layers().iter().flatten() {
            for _ in 0..8 {
                let mut item = instance(pattern, &pieces, &mut rng);
                // Some are spoilt at one place, and some are set among other text.
                let margins = match rng.u8(..6) {
                    0 => vec![rng.usize(..=item.len())],
                    1 => vec![item.len()],
                    2 => vec![item.len(), 0, 0, 0, 0],
                    _ => vec![],
                };
                for at in margins {
                    item.splice(at..at, rng.choice(&pieces).unwrap().clone());
                }
                if concept.part() != Part::Whole {
                    let lead = ["", "a/", "a/b/", " a ", "a  b\t", "a,", "a.", "ak"];
                    let (lead, ends): (&[_], &[_]) = match concept.part() {
                        Part::Path => (&["", "./", "./", ".", "././"], &[""]),
                        Part::Fields(fields) if fields.is_quoted() => (
                            &[
                                "",
                                "\"",
                                "a,",
                                "a,\"",
                                "\"a,b\",",
                                "\"a\"\",\",\"",
                                "a\",",
                                "\"a\"b,",
                            ],
                            &["", "", "\"", "\",a", "\"\"", ",a", "\"a"],
                        ),
                        _ => (&lead, &[""]),
                    };
                    item.extend(rng.choice(ends).unwrap().bytes());
                    item.splice(..0, rng.choice(lead).unwrap().bytes());
                }
                items.push(item);
            }
        }
        (concept, items)
    })
}

/// A text that `pattern` is likely to match.
fn instance(pattern: &Pattern, pieces: &[Vec<u8>], rng: &mut fastrand::Rng) -> Vec<u8> {
    let mut text = Vec::new();
    for token in pattern.tokens() {
        match token {
            Token::Literal(literal) => text.extend(literal),
            Token::Folded(folded) if rng.bool() => text.extend(folded.to_uppercase().bytes()),
            Token::Folded(folded) => text.extend(folded.bytes()),
            Token::Words(group) => text.extend(rng.choice(group.words()).unwrap()),
            Token::Set(set, repeat) => {
                let run = Pattern::new([Token::Set(set.clone(), Repeat::OneOrMore)]);
                let members: Vec<_> = pieces.iter().filter(|piece| run.matches(piece)).collect();
                let count = if *repeat == Repeat::One {
                    1
                } else {
                    rng.usize(..4)
                };
                text.extend(
                    (0..count)
                        .filter_map(|_| rng.choice(&members))
                        .copied()
                        .flatten(),
                );
            }
            Token::Number(_) => {
                let numerals = ["7", "007", "77", "-7", "7.70", "0.7", "0.71", "8"];
                text.extend(rng.choice(numerals).unwrap().bytes());
            }
            Token::Inside | Token::Outside if !text.is_empty() => text.push(b'/'),
            Token::Inside | Token::Outside => {}
            Token::And if rng.bool() => break,
            Token::And => {}
            _ => text.extend(rng.choice(["", "/", "a/", "a/\n/"]).unwrap().bytes()),
        }
    }
    text
}
