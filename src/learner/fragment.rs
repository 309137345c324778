//! The pieces of one text that a person might put in a rule, and how natural each one is.
//!
//! A fragment's weight is a product: of its kind, the strength of its cuts, a decay for each
//! further word, and its view. No factor knows any particular word or extension.

use super::candidate::Kind;
use super::cut::{self, Cut, HEAD_BYTES, Neighbour, Style, TAIL_BYTES};
use super::view::{END, INVALID, View, unmarked};

/// Fragments lighter than this are not worth counting.
const NEGLIGIBLE: f32 = 0.0005;
const INFIX_BYTES: usize = 48;
const INFIX_WORDS: usize = 3;

/// A substring of a text's view.
pub(super) struct Fragment<'t> {
    pub(super) text: &'t [u8],
    pub(super) kind: Kind,
    pub(super) weight: f32,
}

/// Hands over each fragment of `seen`, a text in `view`. `cuts` is scratch memory.
pub(super) fn each<'t>(
    seen: &'t [u8],
    view: View,
    cuts: &mut Vec<Cut>,
    found: impl FnMut(Fragment<'t>),
) {
    let style = Style::of(unmarked(seen));
    cut::find(seen, style, cuts);
    let mut cutter = Cutter {
        seen,
        view,
        style,
        cuts,
        has_invalid: seen.contains(&INVALID),
        found,
    };
    cutter.prefixes();
    if view != View::Shape {
        cutter.suffixes();
        cutter.infixes();
    }
    if view == View::Words {
        cutter.characters();
    }
}

struct Cutter<'t, 'c, F> {
    seen: &'t [u8],
    view: View,
    style: Style,
    cuts: &'c [Cut],
    has_invalid: bool,
    found: F,
}

impl<'t, F: FnMut(Fragment<'t>)> Cutter<'t, '_, F> {
    /// The prefixes, and the whole text.
    fn prefixes(&mut self) {
        let (first, last) = (&self.cuts[0], &self.cuts[self.cuts.len() - 1]);
        for cut in self.cuts[1..].iter().take_while(|cut| cut.at < HEAD_BYTES) {
            let words = first.words_up_to(cut);
            let (kind, weight) = match (cut.before, self.style) {
                (Neighbour::Slash, _) => (Kind::Directory, 1.0),
                (_, Style::Name) => (Kind::Prefix, 1.0),
                (_, Style::Prose) if words > 0 => (Kind::Prefix, 2.0),
                (_, Style::Prose) => (Kind::Prefix, 0.2),
            };
            let weight = weight * cut.as_end() * decay(0.8, words);
            self.offer(&self.seen[..cut.at], [first, cut], kind, weight);
        }
        if last.at < HEAD_BYTES {
            let weight = 0.25 * decay(0.85, first.words_up_to(last));
            self.offer(self.seen, [first, last], Kind::Other, weight);
        }
    }

    fn suffixes(&mut self) {
        let (last, cuts) = self.cuts.split_last().expect("the end is a cut");
        let tail = cuts.partition_point(|cut| cut.at + TAIL_BYTES < self.seen.len());
        for cut in &cuts[tail..] {
            let (text, words) = (&self.seen[cut.at..], cut.words_up_to(last));
            let is_one_word = || {
                let rest = &text[1..text.len() - END.len()];
                rest.iter().all(u8::is_ascii_alphanumeric)
            };
            let (kind, weight) = match (cut.after, self.style) {
                (Neighbour::Dot, _) if is_one_word() => (Kind::Extension, 2.0),
                (_, Style::Name) => (Kind::Suffix, 0.6),
                (_, Style::Prose) if words > 0 => (Kind::Suffix, 0.3),
                (_, Style::Prose) => (Kind::Suffix, 0.01),
            };
            let weight = weight * cut.as_start() * decay(0.8, words);
            self.offer(text, [cut, last], kind, weight);
        }
    }

    /// Runs of whole words, with or without the one sign on either side.
    fn infixes(&mut self) {
        let (weight, rate) = match self.style {
            Style::Name => (0.2, 0.6),
            Style::Prose => (0.5, 0.8),
        };
        let head = self.cuts.partition_point(|cut| cut.at < HEAD_BYTES);
        for (index, pair) in self.cuts[..head].windows(2).enumerate() {
            let from = &pair[0];
            if from.inside_word || !(from.starts_word() || pair[1].starts_word()) {
                continue;
            }
            for pair in self.cuts[index..].windows(2) {
                let to = &pair[1];
                let (len, words) = (to.at - from.at, from.words_up_to(to));
                if len > INFIX_BYTES || words > INFIX_WORDS {
                    break;
                }
                let after_sign = to.before != Neighbour::Word && pair[0].ends_word();
                if words > 0 && (to.ends_word() || after_sign) {
                    // Short words say little.
                    let substance = libm::sqrtf(len.min(12) as f32 / 9.0);
                    let ends = from.as_start() * to.as_end();
                    let weight = weight * ends * decay(rate, words) * substance;
                    self.offer(&self.seen[from.at..to.at], [from, to], Kind::Infix, weight);
                }
            }
        }
    }

    /// Single characters, as in `*e*`.
    fn characters(&mut self) {
        let head = self.cuts.partition_point(|cut| cut.at < HEAD_BYTES);
        for pair in self.cuts[..head].windows(2) {
            let (from, to) = (&pair[0], &pair[1]);
            self.offer(&self.seen[from.at..to.at], [from, to], Kind::Infix, 0.004);
        }
    }

    fn offer(&mut self, text: &'t [u8], [from, to]: [&Cut; 2], kind: Kind, weight: f32) {
        let (words, numbers) = (from.words_up_to(to), from.numbers_up_to(to));
        // People write plain words far more often than numbers, classes or case-blind text.
        let plainness = match (self.view, numbers) {
            (View::Words, 0) => 1.0,
            (View::Words, _) => 0.3 * decay(0.6, numbers),
            (View::Verbatim, 1..) if matches!(kind, Kind::Directory | Kind::Extension) => 1.0,
            (View::Verbatim, 1..) => 0.25 * decay(0.25, numbers),
            (View::Folded, 0) if words == 1 => 0.07,
            (View::Shape, _) if words <= 3 && kind != Kind::Directory => 0.02,
            _ => return,
        };
        let weight = weight * plainness;
        if weight >= NEGLIGIBLE && !(self.has_invalid && text.contains(&INVALID)) {
            (self.found)(Fragment { text, kind, weight });
        }
    }
}

/// A factor of `rate` for each of `count` things but the first.
fn decay(rate: f32, count: usize) -> f32 {
    (1..count.min(48)).fold(1.0, |weight, _| weight * rate)
}
