//! The places where a fragment of a text may start or end.

use super::view::{END, START, unmarked};
use crate::learner::words::words;
use crate::pattern::{Character, Class, characters};

/// How much of a long text's start and end is cut into fragments. All of it is matched.
pub(super) const HEAD_BYTES: usize = 512;
pub(super) const TAIL_BYTES: usize = 64;

/// People pick names by their ends, and sentences by their words.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Style {
    Name,
    Sentence,
}

impl Style {
    pub(super) fn of(text: &[u8]) -> Self {
        match memchr::memchr_iter(b' ', text).take(3).count() {
            0 => Self::Name,
            1 | 2 if memchr::memchr2(b'/', b'.', text).is_some() => Self::Name,
            _ => Self::Sentence,
        }
    }
}

/// How one end of a fragment lies in its text, from the most natural way to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum End {
    /// At the edge of the text, or with a sign that parts it from the next word.
    Closed,
    Slash,
    /// With a sign that has words on both sides, in a sentence.
    InCompound,
    /// At the end of a word, which the pattern lets go on.
    Open,
    /// The same, between the numbers of an address or a version.
    AmidNumbers,
    Seam,
    InWord,
}

/// A word of a view, or a part of one between seams.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub(super) start: usize,
    pub(super) end: usize,
    pub(super) has_digit: bool,
}

/// Fills `pieces` with those of the view `seen`, in order. Seams part only the words of names.
pub(super) fn pieces(seen: &[u8], style: Style, pieces: &mut Vec<Piece>) {
    pieces.clear();
    let text = unmarked(seen);
    let is_cut = |at: usize| at < HEAD_BYTES || at + TAIL_BYTES >= text.len();
    for word in words(text).filter(|word| is_cut(word.start) || is_cut(word.end)) {
        let mut push = |start: usize, end: usize| {
            let has_digit = text[start..end].iter().any(u8::is_ascii_digit);
            pieces.push(Piece {
                start: START.len() + start,
                end: START.len() + end,
                has_digit,
            });
        };
        let mut start = word.start;
        for at in
            (word.start + 1..word.end).filter(|_| style == Style::Name && word.len() <= TAIL_BYTES)
        {
            if is_seam(text[at - 1], text[at]) {
                push(std::mem::replace(&mut start, at), at);
            }
        }
        push(start, word.end);
    }
}

fn is_seam(before: u8, after: u8) -> bool {
    let is_ascii = before.is_ascii() && after.is_ascii();
    is_ascii
        && (before.is_ascii_digit() != after.is_ascii_digit()
            || before.is_ascii_lowercase() && after.is_ascii_uppercase())
}

/// The end of a fragment that holds `inner` and stops short of `outer`, which is `None` at an edge.
fn end(inner: Character, outer: Option<Character>, beyond: Option<Character>, style: Style) -> End {
    let is_word = |c: Character| Class::Alphanumeric.includes(c.class());
    match (inner, outer) {
        (_, Some(outer)) if is_word(inner) && is_word(outer) => End::InWord,
        _ if is_word(inner) => End::Open,
        (Character::Valid('/'), _) if style == Style::Name => End::Slash,
        (Character::Valid('/' | '.' | '-' | '_'), Some(outer))
            if style == Style::Sentence && is_word(outer) && beyond.is_some_and(is_word) =>
        {
            End::InCompound
        }
        _ => End::Closed,
    }
}

/// How a fragment lies that starts `at` a character of the view `seen`.
pub(super) fn start_at(seen: &[u8], at: usize, style: Style) -> End {
    if at < START.len() {
        return End::Closed;
    }
    let mut after = characters(&seen[at..]);
    let inner = after.next().expect("the end is marked");
    match end(
        inner,
        Character::last(&seen[START.len()..at]),
        after.next(),
        style,
    ) {
        End::InWord if is_seam(seen[at - 1], seen[at]) => End::Seam,
        End::Open if is_dotted(&seen[at - 2..=at]) => End::AmidNumbers,
        end => end,
    }
}

fn is_dotted(bytes: &[u8]) -> bool {
    matches!(bytes, [b'0'..=b'9', b'.', b'0'..=b'9', ..])
}

/// How a fragment lies that ends `at` a character of the view `seen`.
pub(super) fn end_at(seen: &[u8], at: usize, style: Style) -> End {
    if at + END.len() > seen.len() {
        return End::Closed;
    }
    let inner = Character::last(&seen[..at]).expect("the start is marked");
    let outer = Character::first(&seen[at..seen.len() - END.len()]);
    match end(
        inner,
        outer,
        Character::last(&seen[..at - inner.len()]),
        style,
    ) {
        End::InWord if is_seam(seen[at - 1], seen[at]) => End::Seam,
        End::Open if is_dotted(&seen[at - 1..]) => End::AmidNumbers,
        end => end,
    }
}
