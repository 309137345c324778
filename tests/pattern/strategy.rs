//! Random texts and patterns, from few enough pieces that they often meet.

use coverset::pattern::{CharGroup, CharSet, Class, Pattern, Repeat, Token, WordGroup};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

pub(crate) fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1997),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn character() -> impl Strategy<Value = char> {
    let among = |characters: &str| select(characters.chars().collect::<Vec<_>>());
    prop_oneof![
        6 => among("abA1./"),
        2 => among("\\*?[]{}<>,^!-\"$ \n\0~"),
        2 => among("éÉ\u{301}σςΣǅkK\u{212A}ⓐⒶ日🙂\u{202E}\u{D7FF}\u{E000}\u{10FFFF}"),
    ]
}

/// Up to `len` characters and stray bytes. Two of the bytes together spell `é`.
pub(crate) fn text(len: usize) -> impl Strategy<Value = Vec<u8>> {
    let piece = prop_oneof![
        9 => character().prop_map(|c| c.to_string().into_bytes()),
        1 => select(&[0xC3, 0xA9, 0xFF][..]).prop_map(|byte| vec![byte]),
    ];
    prop::collection::vec(piece, 0..=len).prop_map(|pieces| pieces.concat())
}

fn set() -> impl Strategy<Value = CharSet> {
    use Class::*;
    let classes = [
        Upper,
        Lower,
        Digit,
        Punctuation,
        Operator,
        Space,
        Special,
        Letter,
        Alphanumeric,
        Sign,
        Any,
    ];
    let range = prop_oneof![
        character().prop_map(|c| c..=c),
        (character(), character()).prop_map(|(a, b)| a..=b),
    ];
    let group =
        (prop::collection::vec(range, 0..4), any::<bool>()).prop_map(|(ranges, negated)| {
            let group = CharGroup::new(ranges);
            if negated { group.negated() } else { group }
        });
    prop_oneof![
        select(classes.to_vec()).prop_map_into(),
        group.prop_map_into()
    ]
}

fn token() -> impl Strategy<Value = Token> {
    let repeat = select(vec![Repeat::One, Repeat::ZeroOrMore, Repeat::OneOrMore]);
    let words = prop::collection::vec(text(2), 1..4);
    prop_oneof![
        4 => text(2).prop_map(Token::Literal),
        1 => prop::collection::vec(character(), 0..3).prop_map(|cs| Token::Folded(String::from_iter(cs))),
        4 => (set(), repeat).prop_map(|(set, repeat)| Token::Set(set, repeat)),
        2 => Just(Token::ANYTHING),
        1 => words.prop_map(|words| Token::Words(WordGroup::new(words).unwrap())),
        1 => Just(Token::Directories),
        1 => select(&["<1..>", "<..<11>", "<0.1<..1.1>", "<decimal>", "<and>"][..])
            .prop_map(|source| source.parse::<Pattern>().unwrap().tokens()[0].clone()),
    ]
}

/// A pattern, and a text built to match it. It mostly does.
pub(crate) fn pattern_with_match() -> impl Strategy<Value = (Pattern, Vec<u8>)> {
    let step = (token(), text(12), 0..4usize).prop_map(|(token, noise, count)| {
        let text = match &token {
            Token::Literal(text) => text.clone(),
            Token::Folded(text) if count == 0 => text.to_uppercase().into_bytes(),
            Token::Folded(text) => text.to_lowercase().into_bytes(),
            Token::Set(set, repeat) => {
                let one = Pattern::new([Token::Set(set.clone(), Repeat::One)]);
                let noise = String::from_utf8_lossy(&noise) + "aA1./ ~";
                let members = noise.chars().map(String::from).filter(|c| one.matches(c));
                let count = if *repeat == Repeat::One { 1 } else { count };
                members.take(count).collect::<String>().into_bytes()
            }
            Token::Words(group) => group.words().cycle().nth(count).unwrap().to_vec(),
            Token::Number(_) => ["1", "1.1", "011", "-1"][count].into(),
            _ if count == 0 => Vec::new(),
            _ => [&noise[..], b"/"].concat(),
        };
        (token, text)
    });
    prop::collection::vec(step, 0..6).prop_map(|steps| {
        let (tokens, texts): (Vec<_>, Vec<_>) = steps.into_iter().unzip();
        (Pattern::new(tokens), texts.concat())
    })
}
