//! Reading bytes as characters, and folding their case.

use std::sync::LazyLock;

use regex_syntax::hir::{ClassUnicode, ClassUnicodeRange};

use super::class;

/// The smallest piece of text that a pattern can match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Character {
    Valid(char),
    /// A byte that is not part of any valid UTF-8 sequence.
    Invalid(u8),
}

impl Character {
    #[inline]
    pub(crate) fn first(text: &[u8]) -> Option<Self> {
        Some(match *text.first()? {
            byte if byte.is_ascii() => Self::Valid(byte.into()),
            byte => bstr::decode_utf8(text)
                .0
                .map_or(Self::Invalid(byte), Self::Valid),
        })
    }

    #[inline]
    pub(crate) fn last(text: &[u8]) -> Option<Self> {
        Some(match *text.last()? {
            byte if byte.is_ascii() => Self::Valid(byte.into()),
            byte => bstr::decode_last_utf8(text)
                .0
                .map_or(Self::Invalid(byte), Self::Valid),
        })
    }

    /// The length in bytes.
    #[inline]
    pub(crate) fn len(self) -> usize {
        match self {
            Self::Valid(c) => c.len_utf8(),
            Self::Invalid(_) => 1,
        }
    }

    /// The first code that belongs to no character.
    pub(crate) const CODES: u32 = char::MAX as u32 + 1 + 256;

    /// A number of its own, to compare in the MCS kernel.
    #[inline]
    pub(crate) fn code(self) -> u32 {
        match self {
            Self::Valid(c) => c.into(),
            Self::Invalid(byte) => Self::CODES - 1 - u32::from(byte),
        }
    }

    pub(crate) fn push_to(self, text: &mut Vec<u8>) {
        match self {
            Self::Valid(c) => text.extend(c.encode_utf8(&mut [0; 4]).as_bytes()),
            Self::Invalid(byte) => text.push(byte),
        }
    }

    /// Whether this is `other` in some case.
    #[inline]
    pub(crate) fn folds_to(self, other: char) -> bool {
        match self {
            Self::Valid(c) if c.is_ascii() => c.eq_ignore_ascii_case(&other),
            Self::Valid(c) => case_variants(other).any(|variant| variant == c),
            Self::Invalid(_) => false,
        }
    }
}

#[inline]
pub(crate) fn characters(mut text: &[u8]) -> impl Iterator<Item = Character> + Clone {
    std::iter::from_fn(move || {
        let character = Character::first(text)?;
        text = &text[character.len()..];
        Some(character)
    })
}

/// Whether `at` lies between two characters of `text`, or at one of its ends.
#[inline]
pub(super) fn is_boundary(text: &[u8], at: usize) -> bool {
    let continues = text.get(at).is_some_and(|byte| byte & 0xC0 == 0x80);
    let spans =
        |start: usize| Character::first(&text[start..]).is_some_and(|c| start + c.len() > at);
    !(continues && (at.saturating_sub(3)..at).any(spans))
}

/// `c` itself, then its other cases.
pub(crate) fn case_variants(c: char) -> impl Iterator<Item = char> {
    let swapped = c
        .is_ascii_alphabetic()
        .then_some(char::from(c as u8 ^ 0x20));
    let pairs: &[_] = if c.is_ascii() { &[] } else { &CASE_PAIRS };
    let others = pairs[pairs.partition_point(|pair| pair.0 < c)..]
        .iter()
        .map_while(move |&(letter, other)| (letter == c).then_some(other));
    std::iter::once(c).chain(swapped).chain(others)
}

/// Every ordered pair of non-ASCII characters that differ only in case, sorted.
static CASE_PAIRS: LazyLock<Vec<(char, char)>> = LazyLock::new(|| {
    let beyond_ascii = |set: &ClassUnicode| -> Vec<char> {
        let members = set.iter().flat_map(|range| range.start()..=range.end());
        members.filter(|c| !c.is_ascii()).collect()
    };
    let mut pairs = Vec::new();
    // Roman numerals and circled letters have cases too, and some pairs are both lower case.
    let cased = class::unicode(r"[\p{Lu}\p{Lt}\p{Ll}\p{Nl}Ⓐ-Ⓩ]");
    for c in beyond_ascii(&cased) {
        let mut cases = ClassUnicode::new([ClassUnicodeRange::new(c, c)]);
        cases.case_fold_simple();
        let cases = beyond_ascii(&cases);
        for &a in &cases {
            pairs.extend(cases.iter().filter(|&&b| a != b).map(|&b| (a, b)));
        }
    }
    pairs.sort_unstable();
    pairs.dedup();
    pairs
});
