//! Short pairs and narrow bands, with no table to build.
//!
//! A [`BLOCK`] of `b` sits in vector registers, and each match mask comes from a comparison.

use fearless_simd::{Level, Simd, dispatch};
use smallvec::SmallVec;

use super::row::sweep;
use super::symbol::Symbol;
use super::trace::{Trace, Word};
use super::window::Window;

/// The most symbols of `b` that the `tiny` functions take.
pub(super) const TINY: usize = 32;
/// The most symbols of `b` that are compared at once.
pub(super) const BLOCK: usize = 128;

/// One for each row, which passes from one block to the next.
type Carries = SmallVec<[u8; BLOCK]>;

#[inline(always)]
fn sweep_window<S: Simd, T: Symbol, const WORDS: usize, const BITS: usize>(
    simd: S,
    a: &[T],
    b: &[T],
    carries: Option<&mut [u8]>,
    rows: Option<&mut [Word]>,
) -> usize {
    let mut rows = rows.map(|rows| &mut rows.as_chunks_mut::<WORDS>().0[..a.len()]);
    let keep = |i: usize, index: usize, word| {
        if let Some(rows) = &mut rows {
            rows[i][index] = word;
        }
    };
    let window = Window::<S, T, WORDS, BITS>::new(simd, b);
    sweep(
        a,
        b.len(),
        carries,
        #[inline(always)]
        |symbol| window.matches(symbol),
        keep,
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

/// The length, where `b` is at most [`TINY`].
#[inline(always)]
pub(super) fn tiny_length<S: Simd, T: Symbol>(simd: S, a: &[T], b: &[T]) -> usize {
    sweep_window::<S, T, 1, TINY>(simd, a, b, None, None)
}

/// The length, where `b` is at most a [`BLOCK`].
#[inline(always)]
pub(super) fn block_length<S: Simd, T: Symbol>(simd: S, a: &[T], b: &[T]) -> usize {
    if b.len() <= TINY {
        tiny_length(simd, a, b)
    } else {
        sweep_block(simd, a, b, None, None)
    }
}

/// The length if it is at least `least`, and otherwise that of some common subsequence.
///
/// Each block meets only the rows in which so long a subsequence could pair one of its symbols.
/// Neither sequence may be shorter than `least`.
pub(super) fn length<T: Symbol>(level: Level, a: &[T], b: &[T], least: usize) -> usize {
    length_added(level, a, b, least, &mut Carries::from_elem(0, a.len()))
}

/// The same, as what `b` adds to earlier symbols. `carries` has a 1 for each row that they lengthen.
pub(super) fn length_added<T: Symbol>(
    level: Level,
    a: &[T],
    b: &[T],
    least: usize,
    carries: &mut [u8],
) -> usize {
    let mut length = 0;
    dispatch!(level, simd => {
        for (start, block) in (0_usize..).step_by(BLOCK).zip(b.chunks(BLOCK)) {
            let end = a.len().min(start + BLOCK + a.len() - least);
            let rows = start.saturating_sub(b.len() - least)..end;
            length += sweep_block(simd, &a[rows.clone()], block, Some(&mut carries[rows]), None);
            // A near miss runs on, since its length tells the caller how wide a band to try.
            let unpaired = start + block.len() - length;
            if length == a.len() || unpaired > 2 * (b.len() - least) {
                break;
            }
        }
    });
    length
}

/// Traces the rightmost alignment, where both sequences are at most [`TINY`].
#[inline(always)]
pub(super) fn tiny_align<S: Simd, T: Symbol>(simd: S, a: &[T], b: &[T], trace: &mut Trace) {
    let mut rows = [Word::default(); TINY];
    sweep_window::<S, T, 1, TINY>(simd, a, b, None, Some(&mut rows));
    trace.walk_back(&mut (0..a.len()), &mut (0..b.len()), |i| rows[i % TINY]);
}

/// Traces an alignment that is rightmost in `a`, keeping two bits for each cell.
pub(super) fn align<T: Symbol>(level: Level, a: &[T], b: &[T], trace: &mut Trace) {
    if a.is_empty() || b.is_empty() {
        return;
    }
    let block_size = a.len() * BLOCK / 64;
    dispatch!(level, simd => {
        let mut rows = SmallVec::<[Word; BLOCK * BLOCK / 64]>::new();
        rows.resize(a.len() * b.len().div_ceil(64), Word::default());
        if b.len() <= BLOCK {
            sweep_block(simd, a, b, None, Some(&mut rows));
        } else {
            let mut carries = Carries::from_elem(0, a.len());
            for (block, rows) in b.chunks(BLOCK).zip(rows.chunks_mut(block_size)) {
                sweep_block(simd, a, block, Some(&mut carries), Some(rows));
            }
        }
        let mut in_a = 0..a.len();
        for start in (0..b.len()).step_by(64).rev() {
            let words = (b.len() - start / BLOCK * BLOCK).min(BLOCK).div_ceil(64);
            let rows = &rows[start / BLOCK * block_size + start % BLOCK / 64..];
            trace.walk_back(&mut in_a, &mut (start..b.len().min(start + 64)), |i| rows[i * words]);
        }
    });
}
