//! The one definition of a word: a run of letters, digits and combining marks, in any script.

use std::ops::Range;

use crate::pattern::{Character, Class};

/// Only this much of a text's start gives marks.
const MARKED_BYTES: usize = 512;
/// Longer words with digits are identifiers, which mark no group.
const LONGEST_NUMBER: usize = 3;
const LONGEST_CODE: usize = 6;

/// Where the words of `text` are, in order.
#[inline]
pub(crate) fn words(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let start = skip(text, at, false);
        at = skip(text, start, true);
        (start < at).then_some(start..at)
    })
}

/// The end of the run of words' characters, or else of others, that starts `at`.
#[inline]
fn skip(text: &[u8], mut at: usize, in_word: bool) -> usize {
    while let Some(byte) = text.get(at) {
        let (is_word, len) = match byte.is_ascii() {
            true => (byte.is_ascii_alphanumeric(), 1),
            false => beyond_ascii(&text[at..]),
        };
        if is_word != in_word {
            break;
        }
        at += len;
    }
    at
}

fn beyond_ascii(text: &[u8]) -> (bool, usize) {
    let first = Character::first(text).expect("there is a byte");
    (Class::Alphanumeric.includes(first.class()), first.len())
}

pub(crate) fn is_number(word: &[u8]) -> bool {
    word.iter().all(u8::is_ascii_digit)
}

/// Something that a group of texts has in common, found without mining them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Mark {
    hash: u64,
}

impl Mark {
    /// A group that a person would name, such as a directory.
    pub(crate) fn natural(hash: u64) -> Self {
        Self { hash: hash | 1 }
    }

    /// A group that is more often chance, such as the lines with one small number.
    pub(crate) fn incidental(hash: u64) -> Self {
        Self { hash: hash & !1 }
    }

    pub(crate) fn is_natural(self) -> bool {
        self.hash & 1 == 1
    }
}

/// Each word with the signs beside it, each directory, and each small number with the word before.
#[inline]
pub(crate) fn marks(text: &[u8], mut found: impl FnMut(Mark)) {
    let head = &text[..text.len().min(MARKED_BYTES)];
    let (mut previous, mut path) = (0, Some(0));
    for word in words(head) {
        let framed = hash(&head[word.start.saturating_sub(1)..head.len().min(word.end + 1)]);
        let has_digit = head[word.clone()].iter().any(u8::is_ascii_digit);
        match has_digit && is_number(&head[word.clone()]) {
            true if word.len() <= LONGEST_NUMBER && previous != 0 => {
                found(Mark::incidental(join(previous, framed)))
            }
            true => {}
            false if !has_digit => found(Mark::natural(framed)),
            false if word.len() <= LONGEST_CODE => found(Mark::natural(framed)),
            false => {}
        }
        previous = if has_digit { 0 } else { framed };
        path = path.map(|path| join(path, framed));
        match (head.get(word.end), path) {
            (Some(b'/'), Some(path)) => found(Mark::natural(path)),
            (Some(b' '), _) => path = None,
            _ => {}
        }
    }
}

/// The same on every machine, and in every release: saved group answers hold these.
#[inline]
pub(crate) fn hash(text: &[u8]) -> u64 {
    xxhash_rust::xxh3::xxh3_64(text)
}

#[inline]
pub(crate) fn join(first: u64, second: u64) -> u64 {
    (first.rotate_left(23) ^ second).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}
