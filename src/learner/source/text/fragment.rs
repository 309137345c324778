//! The stretches of one text that a person might put in a rule. None depends on a particular word.

use std::ops::Range;

use super::cut::{self, End, HEAD_BYTES, Piece, Style, TAIL_BYTES};
use super::view::{END, INVALID, START, View, unmarked};
use crate::learner::weights::Feature;
use crate::pattern::{Character, characters};

const INFIX_BYTES: usize = 48;
const INFIX_WORDS: usize = 3;

/// A stretch of a text's view, and how it lies there.
#[derive(Clone, Copy)]
pub(super) struct Fragment<'t> {
    pub(super) text: &'t [u8],
    pub(super) kind: Feature,
    pub(super) ends: [End; 2],
    pub(super) words: usize,
}

/// A text in one view, to be cut.
pub(super) struct Cutter<'t, 'p> {
    seen: &'t [u8],
    view: View,
    style: Style,
    pieces: &'p [Piece],
    has_invalid: bool,
}

impl<'t, 'p> Cutter<'t, 'p> {
    /// `pieces` is scratch memory.
    pub(super) fn new(seen: &'t [u8], view: View, pieces: &'p mut Vec<Piece>) -> Self {
        let style = Style::of(unmarked(seen));
        cut::pieces(seen, style, pieces);
        Self {
            seen,
            view,
            style,
            pieces,
            has_invalid: seen.contains(&INVALID),
        }
    }

    /// The prefixes that the text before this one in sorted order lacks and, but for one, that the
    /// text after it has. `shared` is how many bytes it has in common with each.
    pub(super) fn prefixes(&self, shared: [usize; 2], found: &mut impl FnMut(Fragment<'t>)) {
        let (seen, longest) = (self.seen, shared[0].max(shared[1]));
        let kind = self.kind(Feature::Prefix, Feature::Opening);
        let mut offer = |end: usize| {
            let words = self.pieces.partition_point(|piece| piece.start < end);
            let is_character = Character::first(&seen[end..]).is_some_and(|next| !next.is_mark())
                && seen[end] & 0xC0 != 0x80;
            if end > START.len() && end > shared[0] && end < HEAD_BYTES && is_character {
                self.offer(0..end, kind, 0..words, found);
            }
        };
        if shared[1] < seen.len() {
            offer(shared[1]);
        }
        for piece in self.pieces {
            offer(piece.start);
            offer(piece.end);
            let next = self.after_sign(piece.end).filter(|&next| next < seen.len());
            next.into_iter().for_each(&mut offer);
            if piece.end > longest {
                break;
            }
        }
        if self.view == View::Words && seen.len() < HEAD_BYTES {
            let kind = self.kind(Feature::Name, Feature::Sentence);
            self.offer(0..seen.len(), kind, 0..self.pieces.len(), found);
        }
    }

    pub(super) fn suffixes(&self, found: &mut impl FnMut(Fragment<'t>)) {
        let (seen, count) = (self.seen, self.pieces.len());
        let text_end = seen.len() - END.len();
        let ends_in_word = self.pieces.last().is_some_and(|last| last.end == text_end);
        let plain = self.kind(Feature::Suffix, Feature::Ending);
        if let Some(sign) = Character::last(unmarked(seen)).filter(|_| !ends_in_word) {
            self.offer(
                text_end - sign.len()..seen.len(),
                plain,
                count..count,
                found,
            );
        }
        for (place, piece) in self.pieces.iter().enumerate().rev() {
            let is_far = self.style == Style::Sentence && count - place > INFIX_WORDS;
            if is_far || piece.start + TAIL_BYTES < seen.len() {
                break;
            }
            let sign = self.before_sign(piece.start);
            let is_one_word = || {
                seen[piece.start..text_end]
                    .iter()
                    .all(u8::is_ascii_alphanumeric)
            };
            let kind = match (self.style, sign.map(|sign| seen[sign])) {
                (Style::Name, Some(b'.')) if is_one_word() && seen[piece.start - 2] != b'/' => {
                    Feature::Extension
                }
                (Style::Name, Some(b'/')) => Feature::FileName,
                _ => plain,
            };
            if let Some(sign) = sign {
                self.offer(sign..seen.len(), kind, place..count, found);
                if let Some(slash) = self.before_sign(sign).filter(|&at| seen[at] == b'/') {
                    self.offer(slash..seen.len(), Feature::FileName, place..count, found);
                }
            }
            // Nobody writes `*c` for `*.c`.
            if kind != Feature::Extension && count - place <= INFIX_WORDS {
                self.offer(piece.start..seen.len(), plain, place..count, found);
            }
            if kind == Feature::FileName {
                break;
            }
        }
    }

    /// Runs of whole words, with or without the sign on either side.
    pub(super) fn infixes(&self, found: &mut impl FnMut(Fragment<'t>)) {
        let (seen, kind) = (self.seen, self.kind(Feature::Infix, Feature::Phrase));
        let head = &self.pieces[..self.pieces.partition_point(|piece| piece.end < HEAD_BYTES)];
        for (from, first) in head.iter().enumerate() {
            let before = self.before_sign(first.start);
            // A directory's name may start with a dot.
            let slash = before.and_then(|at| {
                if seen[at] == b'.' {
                    self.before_sign(at)
                } else {
                    Some(at)
                }
            });
            let slash = slash.filter(|&at| seen[at] == b'/' && self.style == Style::Name);
            let mut is_compound =
                before.is_none_or(|at| cut::start_at(seen, at, self.style) == End::Closed);
            for (to, last) in head.iter().enumerate().skip(from) {
                let (words, after) = (from..to + 1, self.after_sign(last.end));
                if last.end - first.start > INFIX_BYTES || self.view == View::Folded && to > from {
                    break;
                }
                let next = seen[last.end];
                let ends_compound =
                    after.is_none_or(|at| cut::end_at(seen, at, self.style) != End::InCompound);
                let is_few = words.len()
                    <= if self.style == Style::Name {
                        2
                    } else {
                        INFIX_WORDS
                    };
                if let Some(slash) = slash.filter(|_| next == b'/') {
                    self.offer(
                        slash..last.end + 1,
                        Feature::Component,
                        words.clone(),
                        found,
                    );
                } else if let (Some(before), Some(after)) = (before, after)
                    && (is_few || is_compound && ends_compound && self.style == Style::Sentence)
                {
                    self.offer(before..after, kind, words.clone(), found);
                }
                if to == from
                    || self.style == Style::Sentence
                        && (words.len() == 2 || is_compound && ends_compound)
                {
                    self.offer(first.start..last.end, kind, words.clone(), found);
                }
                if let Some(slash) = slash.filter(|_| to == from) {
                    self.offer(slash..last.end, kind, words, found);
                }
                is_compound &= !ends_compound;
                let goes_on = match self.style {
                    Style::Name => next != b'/' && (slash.is_some() || to == from),
                    Style::Sentence => is_compound || to + 1 - from < INFIX_WORDS,
                };
                if !goes_on {
                    break;
                }
            }
        }
    }

    /// Single characters of a short name, as in `*e*`.
    pub(super) fn characters(&self, found: &mut impl FnMut(Fragment<'t>)) {
        let text = unmarked(self.seen);
        if self.style == Style::Name
            && text.len() < TAIL_BYTES
            && !text.contains(&b'/')
            && !self.has_invalid
        {
            let mut at = START.len();
            for character in characters(text) {
                let text = &self.seen[at..at + character.len()];
                found(Fragment {
                    text,
                    kind: Feature::Character,
                    ends: [End::Closed; 2],
                    words: 1,
                });
                at += character.len();
            }
        }
    }

    fn kind(&self, in_name: Feature, in_sentence: Feature) -> Feature {
        if self.style == Style::Name {
            in_name
        } else {
            in_sentence
        }
    }

    /// Where the sign before `at` starts. The mark at the start ends in a slash, which counts in names.
    fn before_sign(&self, at: usize) -> Option<usize> {
        let is_start = at < START.len() || at == START.len() && self.style == Style::Sentence;
        let before = Character::last(&self.seen[..at]).filter(|_| !is_start)?;
        (!self.seen[at - 1].is_ascii_alphanumeric()).then(|| at - before.len())
    }

    /// Where the sign that starts `at` ends.
    fn after_sign(&self, at: usize) -> Option<usize> {
        let next = Character::first(&self.seen[at..self.seen.len() - END.len()])?;
        (!self.seen[at].is_ascii_alphanumeric()).then(|| at + next.len())
    }

    #[inline]
    fn offer(
        &self,
        stretch: Range<usize>,
        kind: Feature,
        words: Range<usize>,
        found: &mut impl FnMut(Fragment<'t>),
    ) {
        let has_digit = || {
            self.pieces[words.clone()]
                .iter()
                .any(|piece| piece.has_digit)
        };
        let is_wanted = match self.view {
            View::Words if matches!(kind, Feature::Name | Feature::Sentence) => has_digit(),
            View::Words => true,
            View::Verbatim => has_digit(),
            View::Folded => words.len() == 1 && !has_digit(),
            View::Shape => self.style == Style::Sentence && words.len() <= 2,
        };
        let text = &self.seen[stretch.clone()];
        if is_wanted && !(self.has_invalid && text.contains(&INVALID)) {
            let ends = [
                match stretch.start {
                    1 => End::Slash,
                    start => cut::start_at(self.seen, start, self.style),
                },
                cut::end_at(self.seen, stretch.end, self.style),
            ];
            found(Fragment {
                text,
                kind,
                ends,
                words: words.len(),
            });
        }
    }
}
