//! Short pairs, with the row in machine words.
//!
//! If one side is at most a [`BLOCK`], `b` sits in vector registers and each match mask comes from
//! a broadcast comparison. Past that size, a table of the masks repays its making.

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};

use super::symbol::{Symbol, Window, fit_bytes, low_byte};
use super::trace::{Trace, Word, low_bits};

/// The most symbols of `b` that the `tiny` functions take.
pub(super) const TINY: usize = 32;
/// The most symbols of `b` that are compared at once.
pub(super) const BLOCK: usize = 128;
/// The most symbols of `b` that the `tabled` functions take.
pub(super) const TABLED: usize = 512;

/// Runs all of `a` over `len` symbols of `b` in `WORDS` words, and counts the last row's steps.
///
/// `carries`, one for each row, link these words to their neighbours. `rows` gets every row.
#[inline(always)]
fn sweep<T: Copy, const WORDS: usize>(
    a: &[T],
    len: usize,
    carries: Option<&mut [u8]>,
    rows: Option<&mut [Word]>,
    matches: impl Fn(T) -> [u64; WORDS],
) -> usize {
    let mut carries = carries.map(|carries| &mut carries[..a.len()]);
    let mut rows = rows.map(|rows| &mut rows.as_chunks_mut::<WORDS>().0[..a.len()]);
    let mut flat = [u64::MAX; WORDS];
    for (i, &symbol) in a.iter().enumerate() {
        let matches = matches(symbol);
        let mut carry = carries.as_ref().is_some_and(|carries| carries[i] != 0);
        for word in 0..WORDS {
            let (sum, first) = flat[word].overflowing_add(flat[word] & matches[word]);
            let (sum, second) = sum.overflowing_add(u64::from(carry));
            (flat[word], carry) = (sum | (flat[word] & !matches[word]), first | second);
            if let Some(rows) = &mut rows {
                rows[i][word] = Word {
                    matches: matches[word],
                    steps: !flat[word],
                };
            }
        }
        if let Some(carries) = &mut carries {
            carries[i] = carry.into();
        }
    }
    flat[WORDS - 1] |= !low_bits(len - 64 * (WORDS - 1));
    flat.iter().map(|word| word.count_zeros() as usize).sum()
}

#[inline(always)]
fn sweep_window<S: Simd, T: Symbol, const WORDS: usize, const BITS: usize>(
    simd: S,
    a: &[T],
    b: &[T],
    carries: Option<&mut [u8]>,
    rows: Option<&mut [Word]>,
) -> usize {
    // Wide symbols take several times the comparisons, so they are narrowed if that loses nothing.
    if size_of::<T>() > 1 && BITS > TINY && fit_bytes(a, b) {
        let window =
            Window::<S, u8, WORDS, BITS>::new(simd, b.iter().map(|&symbol| low_byte(symbol)));
        return sweep(
            a,
            b.len(),
            carries,
            rows,
            #[inline(always)]
            |symbol| window.matches(low_byte(symbol)),
        );
    }
    let window = Window::<S, T, WORDS, BITS>::of(simd, b);
    sweep(
        a,
        b.len(),
        carries,
        rows,
        #[inline(always)]
        |symbol| window.matches(symbol),
    )
}

#[inline(always)]
fn sweep_block<S: Simd, T: Symbol>(
    simd: S,
    a: &[T],
    block: &[T],
    carries: Option<&mut [u8]>,
    rows: Option<&mut [Word]>,
) -> usize {
    if block.len() <= 64 {
        sweep_window::<S, T, 1, 64>(simd, a, block, carries, rows)
    } else {
        sweep_window::<S, T, 2, 64>(simd, a, block, carries, rows)
    }
}

#[inline(always)]
fn sweep_table(a: &[u8], b: &[u8], rows: Option<&mut [Word]>) -> usize {
    #[inline(always)]
    fn with<const WORDS: usize>(a: &[u8], b: &[u8], rows: Option<&mut [Word]>) -> usize {
        let mut masks = [[0; WORDS]; 256];
        for (word, symbols) in (0..WORDS).zip(b.chunks(64)) {
            let mut bit = 1;
            for &symbol in symbols {
                masks[usize::from(symbol)][word] |= bit;
                bit <<= 1;
            }
        }
        sweep(a, b.len(), None, rows, |symbol| masks[usize::from(symbol)])
    }

    match b.len().div_ceil(64) {
        3 => with::<3>(a, b, rows),
        4 => with::<4>(a, b, rows),
        5 => with::<5>(a, b, rows),
        6 => with::<6>(a, b, rows),
        7 => with::<7>(a, b, rows),
        _ => with::<8>(a, b, rows),
    }
}

/// The length, where `b` is at most [`TINY`].
#[inline(always)]
pub(super) fn tiny_length<S: Simd, T: Symbol>(simd: S, a: &[T], b: &[T]) -> usize {
    sweep_window::<S, T, 1, TINY>(simd, a, b, None, None)
}

/// The length. It is quickest when `a` is the shorter.
#[inline(always)]
pub(super) fn length<S: Simd, T: Symbol>(simd: S, a: &[T], b: &[T]) -> usize {
    if b.len() <= TINY {
        return tiny_length(simd, a, b);
    } else if b.len() <= BLOCK {
        return sweep_block(simd, a, b, None, None);
    }
    let (mut carries, mut length) = (vec![0; a.len()], 0);
    for block in b.chunks(BLOCK) {
        length += sweep_block(simd, a, block, Some(&mut carries), None);
        if length == a.len() {
            break;
        }
    }
    length
}

/// The length, where `b` is over a [`BLOCK`] and at most [`TABLED`].
pub(super) fn tabled_length(level: Level, a: &[u8], b: &[u8]) -> usize {
    dispatch!(level, _ => sweep_table(a, b, None))
}

/// Traces the rightmost alignment, where both sequences are at most [`TINY`].
#[inline(always)]
pub(super) fn tiny_align<S: Simd, T: Symbol>(simd: S, a: &[T], b: &[T], trace: &mut Trace) {
    let mut rows = [Word::default(); TINY];
    let length = sweep_window::<S, T, 1, TINY>(simd, a, b, None, Some(&mut rows));
    if 2 * length == a.len() + b.len() {
        trace.push(0, 0, length);
    } else {
        trace.walk_back(&mut (0..a.len()), &mut (0..b.len()), |i| rows[i % TINY]);
    }
}

/// Traces an alignment that is rightmost in `a`, keeping two bits for each cell.
pub(super) fn align<T: Symbol>(level: Level, a: &[T], b: &[T], trace: &mut Trace) {
    if a.is_empty() {
        return;
    }
    let mut rows = vec![Word::default(); a.len() * b.len().div_ceil(64)];
    let block_size = a.len() * BLOCK / 64;
    dispatch!(level, simd => {
        let mut carries = vec![0; if b.len() > BLOCK { a.len() } else { 0 }];
        for (block, rows) in b.chunks(BLOCK).zip(rows.chunks_mut(block_size)) {
            if carries.is_empty() {
                sweep_block(simd, a, block, None, Some(rows));
            } else {
                sweep_block(simd, a, block, Some(&mut carries), Some(rows));
            }
        }
        let mut in_a = 0..a.len();
        for (index, rows) in rows.chunks(block_size).enumerate().rev() {
            walk_block(rows, &mut in_a, index * BLOCK..b.len().min((index + 1) * BLOCK), trace);
        }
    });
}

/// The same, where `b` is over a [`BLOCK`] and at most [`TABLED`].
pub(super) fn tabled_align(level: Level, a: &[u8], b: &[u8], trace: &mut Trace) {
    let mut rows = vec![Word::default(); a.len() * b.len().div_ceil(64)];
    // Outside the dispatch, where the compiler would vectorise the carry chain and slow it.
    sweep_table(a, b, Some(&mut rows));
    dispatch!(level, _ => walk_block(&rows, &mut (0..a.len()), 0..b.len(), trace));
}

/// Walks back through the `rows` that one sweep left for the positions `in_b`.
#[inline(always)]
fn walk_block(rows: &[Word], in_a: &mut Range<usize>, in_b: Range<usize>, trace: &mut Trace) {
    let words = in_b.len().div_ceil(64);
    for word in (0..words).rev() {
        let start = in_b.start + 64 * word;
        trace.walk_back(in_a, &mut (start..in_b.end.min(start + 64)), |i| {
            rows[i * words + word]
        });
    }
}
