//! Pairs with a short side: `b` sits in vector registers and the row in machine words.
//!
//! There is no table of match masks to build. Each mask comes from one broadcast comparison.

use std::hint::select_unpredictable;

use fearless_simd::{Level, Simd, dispatch};
use smallvec::{SmallVec, smallvec};

use super::symbol::{Symbol, Window};
use super::trace::{Run, Trace};

/// The most symbols that the `tiny` functions take in a sequence.
pub(super) const TINY: usize = 32;

/// The most words of a row that are held in registers.
const BLOCK_WORDS: usize = 4;
pub(super) const BLOCK: usize = 64 * BLOCK_WORDS;

/// A word with its lowest `count` bits set.
#[inline(always)]
fn low_bits(count: usize) -> u64 {
    if count < 64 {
        (1 << count) - 1
    } else {
        u64::MAX
    }
}

/// The recurrence on one word of the complemented row. Returns the carry out.
#[inline(always)]
fn advance(flat: &mut u64, matches: u64, carry: bool) -> bool {
    let (sum, first) = flat.overflowing_add(*flat & matches);
    let (sum, second) = sum.overflowing_add(u64::from(carry));
    *flat = sum | (*flat & !matches);
    first | second
}

/// The length, where `b` is at most [`TINY`].
#[inline(always)]
pub(super) fn tiny_length<S: Simd, T: Symbol>(simd: S, a: &[T], b: &[T]) -> usize {
    let window = Window::<S, T, 1, TINY>::new(simd, b);
    let mut flat = u64::MAX;
    for &symbol in a {
        advance(&mut flat, window.matches(symbol)[0], false);
    }
    (!flat & low_bits(b.len())).count_ones() as usize
}

/// The rightmost alignment, in order, where both are at most [`TINY`].
///
/// Whether a symbol is paired is unpredictable, so the walk back has no branches.
#[inline(always)]
pub(super) fn tiny_align<S: Simd, T: Symbol>(simd: S, a: &[T], b: &[T]) -> Vec<Run> {
    let window = Window::<S, T, 1, TINY>::new(simd, b);
    let mut rows = [(0, 0); TINY];
    let mut flat = u64::MAX;
    for (row, &symbol) in rows.iter_mut().zip(a) {
        let [matches] = window.matches(symbol);
        advance(&mut flat, matches, false);
        *row = (matches as u32, !flat as u32);
    }

    let mut unused = low_bits(b.len()) as u32;
    let (mut in_a, mut in_b) = (0_u64, 0_u64);
    for &(matches, steps) in rows[..a.len()].iter().rev() {
        let (matches, steps) = (matches & unused, steps & unused);
        // The last match is taken unless a step comes after it.
        let is_paired = matches > steps & !matches;
        let before = (u32::MAX >> 1).wrapping_shr(matches.leading_zeros());
        unused = select_unpredictable(is_paired, before, unused);
        in_a = in_a << 1 | u64::from(is_paired);
        in_b |= u64::from(is_paired) * (u64::from(unused) + 1);
    }

    let mut runs = Vec::with_capacity(in_a.count_ones() as usize);
    while in_a != 0 {
        let (a, b) = (in_a.trailing_zeros(), in_b.trailing_zeros());
        let len = (in_a >> a & in_b >> b).trailing_ones();
        in_a &= u64::MAX << (a + len);
        in_b &= u64::MAX << (b + len);
        runs.push(Run {
            a: a as usize,
            b: b as usize,
            len: len as usize,
        });
    }
    runs
}

/// Runs all of `a` over one block of `b`, and returns the steps in its last row.
///
/// `stops` gets the steps and matches of each row, `WORDS` words to a row, as far as it reaches.
#[inline(always)]
fn sweep_words<S: Simd, T: Symbol, const WORDS: usize, const RECORD: bool>(
    simd: S,
    a: &[T],
    block: &[T],
    carries: &mut [bool],
    stops: &mut [u64],
) -> usize {
    let window = Window::<S, T, WORDS, 64>::new(simd, block);
    let mut flat = [u64::MAX; WORDS];
    let stops = stops.as_chunks_mut::<WORDS>().0;
    for (i, (&symbol, carry)) in a.iter().zip(carries).enumerate() {
        let matches = window.matches(symbol);
        let mut carried = *carry;
        for word in 0..WORDS {
            carried = advance(&mut flat[word], matches[word], carried);
            if RECORD {
                stops[i][word] = !flat[word] | matches[word];
            }
        }
        *carry = carried;
    }
    flat[WORDS - 1] |= !low_bits(block.len() - 64 * (WORDS - 1));
    flat.iter().map(|word| word.count_zeros() as usize).sum()
}

#[inline(always)]
fn sweep<S: Simd, T: Symbol, const RECORD: bool>(
    simd: S,
    a: &[T],
    block: &[T],
    carries: &mut [bool],
    stops: &mut [u64],
) -> usize {
    match block.len().div_ceil(64) {
        1 => sweep_words::<S, T, 1, RECORD>(simd, a, block, carries, stops),
        2 => sweep_words::<S, T, 2, RECORD>(simd, a, block, carries, stops),
        3 => sweep_words::<S, T, 3, RECORD>(simd, a, block, carries, stops),
        _ => sweep_words::<S, T, BLOCK_WORDS, RECORD>(simd, a, block, carries, stops),
    }
}

/// The length. It is quickest when `a` is the shorter.
pub(super) fn length<T: Symbol>(level: Level, a: &[T], b: &[T]) -> usize {
    let mut carries = SmallVec::<[bool; 512]>::from_buf_and_len([false; 512], a.len().min(512));
    carries.resize(a.len(), false);
    dispatch!(level, simd => {
        let mut length = 0;
        for block in b.chunks(BLOCK) {
            length += sweep::<_, T, false>(simd, a, block, &mut carries, &mut []);
            if length == a.len() {
                break;
            }
        }
        length
    })
}

/// Traces the rightmost alignment, keeping one bit for each cell of the table.
pub(super) fn align<T: Symbol>(level: Level, a: &[T], b: &[T], trace: &mut Trace) {
    if a.is_empty() {
        return;
    }
    let words = b.len().div_ceil(64);
    let mut carries: SmallVec<[bool; BLOCK]> = smallvec![false; a.len()];
    let mut stops: SmallVec<[u64; BLOCK]> = smallvec![0; a.len() * words];
    let stops = stops.as_mut_slice();
    dispatch!(level, simd => {
        for (block, stops) in b.chunks(BLOCK).zip(stops.chunks_mut(a.len() * BLOCK_WORDS)) {
            sweep::<_, T, true>(simd, a, block, &mut carries, stops);
        }
        let last_stop = |i: usize, end: usize| {
            let mut word = end.checked_sub(1)? / 64;
            let mut wanted = low_bits(end - 64 * word);
            loop {
                let first = word - word % BLOCK_WORDS;
                let row = first * a.len() + i * BLOCK_WORDS.min(words - first);
                if let Some(bit) = (stops[row + word - first] & wanted).checked_ilog2() {
                    return Some(64 * word + bit as usize);
                }
                (word, wanted) = (word.checked_sub(1)?, u64::MAX);
            }
        };
        let mut end = b.len();
        for i in (0..a.len()).rev() {
            let Some(j) = last_stop(i, end) else { break };
            if a[i] == b[j] {
                trace.push(i, j, 1);
                end = j;
            }
        }
    });
}
