//! The pieces of one text that a person might put in a rule, and how natural each one is.

use super::candidate::Kind;
use super::view::{END, INVALID, START, View};
use crate::pattern::{Character, Class, characters};
use crate::unit;

/// Fragments lighter than this are not worth counting.
fn negligible() -> f32 {
    k!(NEG, 0.0005)
}
/// How much of a long text's start and end is cut into fragments. All of it is matched.
const HEAD_BYTES: usize = 512;
const TAIL_BYTES: usize = 64;
const INFIX_BYTES: usize = 48;

/// A substring of a text's view.
pub(super) struct Fragment<'t> {
    pub(super) text: &'t [u8],
    pub(super) kind: Kind,
    pub(super) weight: f32,
}

/// A place between two characters where a fragment may start or end.
#[derive(Clone, Copy)]
struct Cut {
    at: usize,
    before: Neighbour,
    after: Neighbour,
    /// How many words start before this cut.
    words: i32,
    /// How many runs of digits start before this cut.
    numbers: i32,
    inside_word: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Neighbour {
    Edge,
    Word,
    Sign(u8),
}

impl Neighbour {
    /// How strongly this parts one word from the next.
    fn separation(self) -> f32 {
        match self {
            Self::Edge => 1.0,
            Self::Sign(b'/') => 1.0,
            Self::Sign(b'.') => k!(DOT, 0.53),
            Self::Sign(b'_' | b'-') => k!(DASH, 0.31),
            Self::Sign(b' ') => k!(SPACE, 0.32),
            Self::Sign(b'j') => k!(JOINER, 0.26),
            Self::Sign(_) => k!(SIGN, 0.55),
            Self::Word => 0.0,
        }
    }
}

impl Cut {
    /// How natural an end this is for a fragment that has `inner` within it and leaves out `outer`.
    fn strength(&self, inner: Neighbour, outer: Neighbour) -> f32 {
        match (inner, outer) {
            _ if self.inside_word => k!(INWORD, 0.046),
            (Neighbour::Word, Neighbour::Word) => k!(CAMEL, 0.053),
            (Neighbour::Word, _) => k!(OUTSIDE, 0.25) * outer.separation(),
            _ => inner.separation(),
        }
    }

    fn as_start(&self) -> f32 {
        self.strength(self.after, self.before)
    }

    fn as_end(&self) -> f32 {
        self.strength(self.before, self.after)
    }

    fn words_up_to(&self, end: &Self) -> i32 {
        end.words - self.words + i32::from(self.inside_word)
    }
}

/// Cuts texts into fragments, reusing its memory.
pub(super) struct Cutter {
    view: View,
    cuts: Vec<Cut>,
}

impl Cutter {
    pub(super) fn new(view: View) -> Self {
        Self {
            view,
            cuts: Vec::new(),
        }
    }

    /// Hands over each fragment of `seen`, a text in this cutter's view.
    pub(super) fn fragments<'t>(&mut self, seen: &'t [u8], mut found: impl FnMut(Fragment<'t>)) {
        let prose = memchr::memchr_iter(b' ', seen).count() >= 3
            || (seen.contains(&b' ') && !seen[2..].contains(&b'/') && !seen.contains(&b'.'));
        self.find_cuts(seen, prose);
        let (view, cuts) = (self.view, &self.cuts);
        let has_invalid = seen.contains(&INVALID);
        let mut offer = |range: std::ops::Range<usize>, from: &Cut, to: &Cut, kind, weight: f32| {
            let weight =
                weight * view_weight(view, kind, from.words_up_to(to), to.numbers - from.numbers);
            let text = &seen[range];
            if weight >= negligible() && !(has_invalid && text.contains(&INVALID)) {
                found(Fragment { text, kind, weight });
            }
        };
        let decay = |rate: f32, words: i32| (1..words.min(48)).fold(1.0, |weight, _| weight * rate);
        let (first, last) = (&cuts[0], &cuts[cuts.len() - 1]);

        for cut in cuts[1..].iter().take_while(|cut| cut.at < HEAD_BYTES) {
            let (kind, weight) = match cut.before {
                Neighbour::Sign(b'/') => (Kind::Directory, k!(DIR, 0.95)),
                _ if prose => (Kind::Prefix, k!(PPREFIX, 1.8)),
                _ => (Kind::Prefix, k!(PREFIX, 1.1)),
            };
            offer(
                0..cut.at,
                first,
                cut,
                kind,
                weight * cut.as_end() * decay(k!(PDECAY, 0.82), cut.words),
            );
        }
        if last.at < HEAD_BYTES {
            offer(
                0..seen.len(),
                first,
                last,
                Kind::Other,
                k!(WHOLE, 0.25) * decay(0.85, last.words),
            );
        }
        for cut in cuts[..cuts.len() - 1]
            .iter()
            .filter(|cut| cut.at + TAIL_BYTES >= seen.len())
        {
            let words = cut.words_up_to(last);
            let (kind, weight) = match cut.after {
                Neighbour::Sign(b'.')
                    if seen[cut.at + 1..seen.len() - END.len()]
                        .iter()
                        .all(u8::is_ascii_alphanumeric) =>
                {
                    (Kind::Extension, k!(EXT, 2.0))
                }
                Neighbour::Sign(b'/') => (Kind::Suffix, k!(BASE, 0.55)),
                _ if prose => (
                    Kind::Suffix,
                    if words == 0 { 0.01 } else { k!(PSUFFIX, 0.076) },
                ),
                _ => (Kind::Suffix, k!(SUFFIX, 0.6)),
            };
            offer(
                cut.at..seen.len(),
                cut,
                last,
                kind,
                weight * cut.as_start() * decay(k!(SDECAY, 0.74), words),
            );
        }

        for (index, from) in cuts
            .iter()
            .enumerate()
            .take_while(|(_, cut)| cut.at < HEAD_BYTES)
        {
            let later = &cuts[index + 1..];
            let later = &later[..later.partition_point(|to| to.at - from.at <= INFIX_BYTES)];
            if let (Some(to), View::Words) = (later.first(), view) {
                offer(from.at..to.at, from, to, Kind::Infix, k!(SINGLE, 0.004));
            }
            // An infix starts with a word, or with the one sign before a word.
            if from.inside_word
                || !(from.after == Neighbour::Word
                    || later
                        .first()
                        .is_some_and(|cut| cut.after == Neighbour::Word))
            {
                continue;
            }
            let start = if prose {
                k!(PINFIX, 0.55)
            } else {
                k!(INFIX, 0.17)
            } * from.as_start();
            let mut previous = from;
            for to in later.iter().take_while(|to| to.words - from.words <= 3) {
                let ends_word = |cut: &Cut| cut.before == Neighbour::Word && !cut.inside_word;
                if to.words > from.words
                    && (ends_word(to) || (to.before != Neighbour::Word && ends_word(previous)))
                {
                    let weight = start
                        * to.as_end()
                        * decay(
                            if prose {
                                k!(PIDECAY, 0.82)
                            } else {
                                k!(IDECAY, 0.56)
                            },
                            to.words - from.words,
                        );
                    offer(
                        from.at..to.at,
                        from,
                        to,
                        Kind::Infix,
                        weight
                            * (((to.at - from.at) as f32).min(k!(LENCAP, 12.0)) / 9.0)
                                .powf(k!(LEN, 0.6)),
                    );
                }
                previous = to;
            }
        }
    }

    fn find_cuts(&mut self, seen: &[u8], prose: bool) {
        let body = &seen[START.len()..seen.len() - END.len()];
        let mut cut = Cut {
            at: START.len(),
            before: Neighbour::Edge,
            after: Neighbour::Edge,
            words: 0,
            numbers: 0,
            inside_word: false,
        };
        let mut previous = Class::Space;
        self.cuts.clear();
        for unit in unit::split(body) {
            let class = Character::first(unit).map_or(Class::Special, Character::class);
            // A capital belongs to the lower-case letters after it.
            let mut inside_word = previous == Class::Upper && class == Class::Lower;
            let is_word = Class::Alphanumeric.includes(class);
            for character in characters(unit) {
                if !character.is_mark() || self.cuts.is_empty() {
                    cut.after = if is_word {
                        Neighbour::Word
                    } else {
                        Neighbour::Sign(if prose && matches!(seen[cut.at], b'/' | b'.') {
                            b'j'
                        } else {
                            seen[cut.at]
                        })
                    };
                    cut.inside_word = inside_word;
                    if cut.at < HEAD_BYTES || cut.at + TAIL_BYTES >= seen.len() {
                        self.cuts.push(cut);
                    }
                    cut.words += i32::from(is_word && !inside_word);
                    cut.numbers += i32::from(class == Class::Digit && !inside_word);
                    (cut.before, inside_word) = (cut.after, is_word);
                }
                cut.at += character.len();
            }
            previous = class;
        }
        self.cuts.push(Cut {
            after: Neighbour::Edge,
            inside_word: false,
            ..cut
        });
    }
}

/// People write plain words far more often than numbers, classes or case-blind text.
fn view_weight(view: View, kind: Kind, words: i32, numbers: i32) -> f32 {
    match view {
        View::Words if numbers == 0 => 1.0,
        View::Words => {
            (1..numbers.min(16)).fold(k!(DIGITS, 0.28), |weight, _| weight * k!(DIGITS2, 0.59))
        }
        View::Verbatim if numbers == 0 => 0.0,
        View::Verbatim if matches!(kind, Kind::Directory | Kind::Extension) => 1.0,
        View::Verbatim => (0..numbers.min(8)).fold(1.0, |weight, _| weight * k!(NUMBER, 0.23)),
        View::Folded if words == 1 && numbers == 0 => k!(FOLD, 0.066),
        View::Shape if words <= 3 && matches!(kind, Kind::Prefix | Kind::Other) => k!(SHAPE, 0.022),
        View::Folded | View::Shape => 0.0,
    }
}
