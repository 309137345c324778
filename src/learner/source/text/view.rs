//! Views: ways of blurring a text, so that a plain substring of the view stands for a pattern.

use crate::pattern::{
    CharSet, Character, Class, Pattern, Repeat, Token, case_variants, characters,
};

/// Marks that no UTF-8 text holds. The start is followed by a slash, so that a fragment such as
/// `/Makefile` finds the name at any depth, the top one included.
pub(super) const START: &[u8] = b"\xFD/";
pub(super) const END: &[u8] = b"\xFE";
/// Stands for every invalid byte. No fragment includes it.
pub(super) const INVALID: u8 = 0xFF;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum View {
    /// Each run of digits is `0`.
    Words,
    /// The text as it is, for the fragments that name digits.
    Verbatim,
    /// Letters are in lower case.
    Folded,
    /// Each run of letters is `a` and each run of digits is `0`.
    Shape,
}

impl View {
    pub(super) const ALL: [Self; 4] = [Self::Words, Self::Verbatim, Self::Folded, Self::Shape];

    /// The text in this view, between the marks.
    pub(super) fn of(self, text: &[u8]) -> Vec<u8> {
        let mut seen = Vec::with_capacity(text.len() + START.len() + END.len());
        seen.extend(START);
        match self {
            Self::Verbatim | Self::Folded if text.is_ascii() => {
                seen.extend(text);
                if self == Self::Folded {
                    seen.make_ascii_lowercase();
                }
            }
            _ => characters(text).for_each(|character| self.push(character, &mut seen)),
        }
        seen.extend(END);
        seen
    }

    #[inline]
    fn push(self, character: Character, seen: &mut Vec<u8>) {
        match (self.stand_in(character), character) {
            (Some(run), _) if seen.last() == Some(&run) => {}
            (Some(run), _) => seen.push(run),
            (None, Character::Invalid(_)) => seen.push(INVALID),
            (None, Character::Valid(c)) if self == Self::Folded => {
                Character::Valid(lower(c)).push_to(seen)
            }
            (None, Character::Valid(c)) if c.is_ascii() => seen.push(c as u8),
            (None, _) => character.push_to(seen),
        }
    }

    /// The pattern that matches exactly the texts whose view contains `fragment`.
    pub(super) fn pattern(self, fragment: &[u8]) -> Pattern {
        let (head, body) = match (fragment.strip_prefix(START), fragment.strip_prefix(b"/")) {
            (Some(body), _) => (None, body),
            (None, Some(body)) => (Some(Token::Directories), body),
            (None, None) => (Some(Token::ANYTHING), fragment),
        };
        let (body, tail) = body
            .strip_suffix(END)
            .map_or((body, Some(Token::ANYTHING)), |body| (body, None));
        Pattern::new(head.into_iter().chain(self.tokens(body)).chain(tail))
    }

    /// The tokens for a stretch of a view that has no marks.
    pub(super) fn tokens(self, body: &[u8]) -> impl Iterator<Item = Token> {
        let is_run = move |byte: u8| {
            byte.is_ascii() && self.stand_in(Character::Valid(byte.into())).is_some()
        };
        let run = |class| Token::Set(CharSet::Class(class), Repeat::OneOrMore);
        body.chunk_by(move |&a, &b| !is_run(a) && !is_run(b))
            .map(move |piece| match piece {
                b"0" if is_run(b'0') => run(Class::Digit),
                b"a" if is_run(b'a') => run(Class::Letter),
                _ if self == Self::Folded
                    && !piece
                        .iter()
                        .all(|b| b.is_ascii() && !b.is_ascii_alphabetic()) =>
                {
                    Token::Folded(String::from_utf8_lossy(piece).into_owned())
                }
                _ => Token::Literal(piece.to_vec()),
            })
    }

    /// The byte that stands for a whole run of characters like this one.
    fn stand_in(self, character: Character) -> Option<u8> {
        match self {
            Self::Verbatim | Self::Folded => None,
            _ => match character.class() {
                Class::Digit => Some(b'0'),
                Class::Upper | Class::Lower if self == Self::Shape => Some(b'a'),
                _ => None,
            },
        }
    }
}

/// A view without its marks.
pub(super) fn unmarked(seen: &[u8]) -> &[u8] {
    &seen[START.len()..seen.len() - END.len()]
}

/// The same character for every case of a letter.
fn lower(c: char) -> char {
    if c.is_ascii() {
        return c.to_ascii_lowercase();
    }
    case_variants(c)
        .min_by_key(|&c| (Class::of(c) != Class::Lower, c))
        .unwrap_or(c)
}
