//! Medium pairs and narrow bands: all of `a` over a few words of `b`, then over the next few.
//!
//! A match mask is the AND of two look-ups, one by each half of a byte. Such a table takes a few
//! vector operations to make, where one by whole bytes takes longer to clear than most pairs to run.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, u64x4};
use smallvec::SmallVec;

use super::level::dispatch;
use super::row::sweep;
use super::trace::{Trace, Word};
use super::words::{WORD, Window};

/// The most words of a row that stay in registers.
const WORDS: usize = 4;
/// The symbols of `b` that they cover.
pub(super) const BLOCK: usize = WORDS * WORD;

/// Where each value of each half of a byte occurs in one word of `b`.
#[derive(Clone, Copy, Default)]
struct Masks([[u64; 16]; 2]);

impl Masks {
    /// Fills each of `masks` from the next word of `b`.
    #[inline(never)]
    fn fill(level: Level, masks: &mut [Self], b: &[u8], start: usize) {
        dispatch!(level, simd => for (index, masks) in masks.iter_mut().enumerate() {
            // A short last word takes in earlier symbols, to be shifted out, and so loads whole.
            let (start, end) = (start + index * WORD, b.len().min(start + (index + 1) * WORD));
            let from = end.saturating_sub(WORD);
            masks.load(simd, &Window::new(simd, &b[from..end]), start - from);
        });
    }

    #[inline(always)]
    fn load<S: Simd>(&mut self, simd: S, window: &Window<S, u8, WORD>, skipped: usize) {
        for (half, masks) in self.0.iter_mut().enumerate() {
            let mut planes = [u64x4::splat(simd, 0); 4];
            for (bit, plane) in planes.iter_mut().enumerate() {
                let bits = window.positions(
                    #[inline(always)]
                    |bytes| {
                        let raised = bytes.bitcast::<u64x4<S>>() << (7 - 4 * half - bit) as u32;
                        raised.to_bytes().cast_signed().simd_lt(0).to_bitmask()
                    },
                );
                *plane = u64x4::splat(simd, bits >> skipped);
            }
            let [ones, twos, fours, eights] = planes;
            let low = (ones ^ u64x4::simd_from(simd, [!0, 0, !0, 0]))
                & (twos ^ u64x4::simd_from(simd, [!0, !0, 0, 0]));
            let high = [
                !fours & !eights,
                fours & !eights,
                !fours & eights,
                fours & eights,
            ];
            for (masks, high) in masks.chunks_exact_mut(4).zip(high) {
                (low & high).store_slice(masks);
            }
        }
    }

    /// The positions that hold `byte`. Bits past the symbols mean nothing.
    #[inline(always)]
    fn matches(&self, byte: u8) -> u64 {
        self.0[0][usize::from(byte) & 15] & self.0[1][usize::from(byte) >> 4]
    }
}

/// The words of each block, in even shares, since a small last one would wait on its own latency.
fn blocks(len: usize) -> impl DoubleEndedIterator<Item = Range<usize>> {
    let words = len.div_ceil(WORD);
    let count = words.div_ceil(WORDS);
    let start = move |block: usize| block * words / count;
    (0..count).map(move |block| start(block)..start(block + 1))
}

/// The length if it is at least `least`, and otherwise that of some common subsequence.
///
/// Each block meets only the rows in which so long a subsequence could pair one of its symbols.
/// Neither sequence may be shorter than `least`. It is quickest when `a` is the shorter.
pub(super) fn length(level: Level, a: &[u8], b: &[u8], least: usize) -> usize {
    let mut masks = [Masks::default(); WORDS];
    if b.len() <= BLOCK {
        let masks = &mut masks[..b.len().div_ceil(WORD)];
        Masks::fill(level, masks, b, 0);
        return run(level, a, b.len(), masks, Keep::Nothing);
    }
    let (mut carries, mut length) = (SmallVec::<[u8; 2 * BLOCK]>::from_elem(0, a.len()), 0);
    for words in blocks(b.len()) {
        let (start, end) = (words.start * WORD, b.len().min(words.end * WORD));
        let rows = start.saturating_sub(b.len() - least)..a.len().min(end + a.len() - least);
        let masks = &mut masks[..words.len()];
        Masks::fill(level, masks, b, start);
        let keep = Keep::Carries(&mut carries[rows.clone()]);
        length += run(level, &a[rows], end - start, masks, keep);
        // A near miss runs on, since its length tells the caller how wide a band to try.
        if length == a.len() || end - length > 2 * (b.len() - least) {
            break;
        }
    }
    length
}

/// Traces an alignment that is rightmost in `a`, keeping one bit for each cell.
pub(super) fn align(level: Level, a: &[u8], b: &[u8], trace: &mut Trace) {
    let mut masks = SmallVec::<[Masks; WORDS]>::from_elem(Masks::default(), b.len().div_ceil(WORD));
    let mut flats = SmallVec::<[u64; BLOCK]>::from_elem(0, masks.len() * a.len());
    let mut carries = SmallVec::<[u8; BLOCK]>::from_elem(0, a.len());
    Masks::fill(level, &mut masks, b, 0);
    for words in blocks(b.len()) {
        let keep = Keep::Rows(&mut carries, &mut flats[words.start * a.len()..]);
        run(level, a, words.len() * WORD, &masks[words], keep);
    }
    dispatch!(level, _ => {
        let mut in_a = 0..a.len();
        for words in blocks(b.len()).rev() {
            for word in words.clone().rev() {
                let (masks, flats) = (&masks[word], &flats[..]);
                let first = words.start * a.len() + word - words.start;
                let mut in_b = word * WORD..b.len().min((word + 1) * WORD);
                trace.walk_back(&mut in_a, &mut in_b, |i| Word {
                    matches: masks.matches(a[i]),
                    steps: !flats[first + i * (words.end - words.start)],
                });
            }
        }
    });
}

/// What a block leaves behind.
enum Keep<'a> {
    Nothing,
    /// The carry of each row, which it also takes from the block before.
    Carries(&'a mut [u8]),
    /// Those, and its words of each row, complemented.
    Rows(&'a mut [u8], &'a mut [u64]),
}

/// Runs all of `a` over a block of `len` symbols, and counts the last row's steps.
#[inline(always)]
fn run(level: Level, a: &[u8], len: usize, masks: &[Masks], keep: Keep<'_>) -> usize {
    match masks.len() {
        0 => 0,
        1 => run_words::<1>(level, a, len, masks, keep),
        2 => run_words::<2>(level, a, len, masks, keep),
        3 => run_words::<3>(level, a, len, masks, keep),
        _ => run_words::<WORDS>(level, a, len, masks, keep),
    }
}

#[inline(never)]
fn run_words<const USED: usize>(
    _level: Level,
    a: &[u8],
    len: usize,
    masks: &[Masks],
    keep: Keep<'_>,
) -> usize {
    let masks = &masks[..USED];
    let matches = |byte| std::array::from_fn::<_, USED, _>(|word| masks[word].matches(byte));
    match keep {
        Keep::Nothing => sweep(a, len, None, matches, |_, _, _| {}),
        Keep::Carries(carries) => sweep(a, len, Some(carries), matches, |_, _, _| {}),
        Keep::Rows(carries, flats) => {
            let flats = &mut flats.as_chunks_mut::<USED>().0[..a.len()];
            let keep = |i: usize, index: usize, word: Word| flats[i][index] = !word.steps;
            sweep(a, len, Some(carries), matches, keep)
        }
    }
}
