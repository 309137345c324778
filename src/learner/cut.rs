//! The places where a fragment of a text may start or end, and how natural each one is.

use super::view::{START, unmarked};
use crate::pattern::{Character, Class, characters};
use crate::unit;

/// How much of a long text's start and end is cut into fragments. All of it is matched.
pub(super) const HEAD_BYTES: usize = 512;
pub(super) const TAIL_BYTES: usize = 64;

/// People pick names by their ends, and sentences by their words.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Style {
    Name,
    Prose,
}

impl Style {
    pub(super) fn of(text: &[u8]) -> Self {
        match memchr::memchr_iter(b' ', text).take(3).count() {
            0 => Self::Name,
            1 | 2 if memchr::memchr2(b'/', b'.', text).is_some() => Self::Name,
            _ => Self::Prose,
        }
    }
}

/// What stands on one side of a cut.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Neighbour {
    Edge,
    Word,
    /// The slash of a path.
    Slash,
    /// The dot of a file name.
    Dot,
    /// A sign that joins words into one phrase, or opens one.
    Joiner,
    Sign,
}

impl Neighbour {
    fn sign(byte: u8, style: Style) -> Self {
        match (byte, style) {
            (b'/', Style::Name) => Self::Slash,
            (b'.', Style::Name) => Self::Dot,
            (b'/' | b'.' | b'_' | b'-' | b' ' | b'(' | b'[', _) => Self::Joiner,
            _ => Self::Sign,
        }
    }

    /// How strongly this parts one word from the next.
    fn separation(self) -> f32 {
        match self {
            Self::Edge | Self::Slash => 1.0,
            Self::Dot | Self::Sign => 0.5,
            Self::Joiner => 0.3,
            Self::Word => 0.05,
        }
    }
}

/// A place between two characters of a view.
#[derive(Clone, Copy)]
pub(super) struct Cut {
    pub(super) at: usize,
    pub(super) before: Neighbour,
    pub(super) after: Neighbour,
    pub(super) inside_word: bool,
    /// How many words, and how many runs of digits, start before this cut.
    words: usize,
    numbers: usize,
}

impl Cut {
    pub(super) fn as_start(&self) -> f32 {
        strength(self.after, self.before)
    }

    pub(super) fn as_end(&self) -> f32 {
        strength(self.before, self.after)
    }

    pub(super) fn starts_word(&self) -> bool {
        self.after == Neighbour::Word && !self.inside_word
    }

    pub(super) fn ends_word(&self) -> bool {
        self.before == Neighbour::Word && !self.inside_word
    }

    /// The words, whole or not, between this cut and `end`.
    pub(super) fn words_up_to(&self, end: &Self) -> usize {
        end.words - self.words + usize::from(self.inside_word)
    }

    pub(super) fn numbers_up_to(&self, end: &Self) -> usize {
        end.numbers - self.numbers
    }
}

/// How natural an end is for a fragment that has `inner` within it and leaves out `outer`.
fn strength(inner: Neighbour, outer: Neighbour) -> f32 {
    match (inner, outer) {
        (Neighbour::Word, Neighbour::Word) => inner.separation(),
        // `*.c` is written more often than `*c`.
        (Neighbour::Word, _) => 0.25 * outer.separation(),
        _ => inner.separation(),
    }
}

/// Fills `cuts` with those of the view `seen`, in order. There is one at each end of the text.
pub(super) fn find(seen: &[u8], style: Style, cuts: &mut Vec<Cut>) {
    let mut cut = Cut {
        at: START.len(),
        before: Neighbour::Edge,
        after: Neighbour::Edge,
        inside_word: false,
        words: 0,
        numbers: 0,
    };
    let mut previous = Class::Space;
    cuts.clear();
    for unit in unit::split(unmarked(seen)) {
        let class = Character::first(unit).map_or(Class::Special, Character::class);
        let is_word = Class::Alphanumeric.includes(class);
        // A capital belongs to the lower-case letters after it.
        cut.inside_word = previous == Class::Upper && class == Class::Lower;
        for character in characters(unit) {
            if !character.is_mark() || cuts.is_empty() {
                cut.after = match is_word {
                    true => Neighbour::Word,
                    false => Neighbour::sign(seen[cut.at], style),
                };
                if cut.at < HEAD_BYTES || cut.at + TAIL_BYTES >= seen.len() {
                    cuts.push(cut);
                }
                cut.words += usize::from(cut.starts_word());
                cut.numbers += usize::from(cut.starts_word() && class == Class::Digit);
                (cut.before, cut.inside_word) = (cut.after, is_word);
            }
            cut.at += character.len();
        }
        previous = class;
    }
    (cut.after, cut.inside_word) = (Neighbour::Edge, false);
    cuts.push(cut);
}
