//! Medium pairs and narrow bands: all of `a` over one block of `b`, then over the next.
//!
//! A block is one or two vectors of words. Each lane owns consecutive words, and runs [`LAG`] rows
//! behind the lane below, which leaves a borrow time to cross. A match mask is the AND of two
//! look-ups, one by each half of a byte. Such a table takes a few vector operations to make, where
//! one by whole bytes takes longer to fill than many pairs take to run.

use std::mem;

use fearless_simd::prelude::*;
use fearless_simd::{Level, mask64x4, u64x4};

use super::level::dispatch;
use super::trace::{Trace, Word, low_bits};
use super::words::{WORD, Window};

/// The cells in a word. The borrow enters at a spare bit below them, and leaves at one above.
const BITS: usize = 62;
const LANES: usize = 4;
const LAG: usize = 4;
/// The rows that a borrow takes to pass through every lane.
const SKEW: usize = LAG * LANES;
/// The most symbols of a block.
pub(super) const BLOCK: usize = 2 * LANES * BITS;

/// One word for each lane.
type Words = [u64; LANES];

/// The masks of one block.
#[derive(Default)]
#[repr(align(32))]
struct Table {
    /// Where each value of each half of a byte occurs, in the first vector and in the second.
    masks: [[[Words; 2]; 16]; 2],
    is_double: bool,
}

impl Table {
    /// Takes the block of `b` from `start`.
    fn fill(&mut self, level: Level, b: &[u8], start: usize) {
        let end = b.len().min(start + BLOCK);
        self.is_double = end - start > BLOCK / 2;
        let vectors = 1 + usize::from(self.is_double);
        dispatch!(level, simd => for vector in 0..vectors {
            let (mut planes, mut used) = ([[0; LANES]; 8], [0; LANES]);
            for lane in 0..LANES {
                // A short word takes in earlier symbols, to be shifted out, and so loads whole.
                let first = end.min(start + (lane * vectors + vector) * BITS);
                let last = end.min(first + BITS);
                let from = last.saturating_sub(WORD);
                let window = Window::<_, u8, WORD>::new(simd, &b[from..last]);
                for (bit, plane) in planes.iter_mut().enumerate() {
                    plane[lane] = window.plane(bit).wrapping_shr((first - from) as u32) << 1;
                }
                used[lane] = low_bits(last - first) << 1;
            }
            for (planes, masks) in planes.as_chunks::<4>().0.iter().zip(&mut self.masks) {
                let load = |words| u64x4::simd_from(simd, words);
                let low = quarters(load(planes[0]), load(planes[1]));
                let high = quarters(load(planes[2]), load(planes[3]));
                for (value, mask) in masks.iter_mut().enumerate() {
                    (low[value % 4] & (high[value / 4] & load(used))).store_array(&mut mask[vector]);
                }
            }
        });
    }

    #[inline(always)]
    fn halves(&self, byte: u8) -> (&[Words; 2], &[Words; 2]) {
        let ([low, high], byte) = (&self.masks, usize::from(byte));
        (&low[byte % 16], &high[byte / 16])
    }

    /// Runs all of `a` over the block, and counts the last row's steps.
    ///
    /// `borrows`, unless it is empty, has what enters at each row, and gets what leaves [`SKEW`]
    /// places on. `rows`, if given, gets the steps by the first lane's row, then by vector.
    fn run(
        &self,
        level: Level,
        a: &[u8],
        borrows: &mut [u64],
        rows: Option<&mut Vec<Words>>,
    ) -> usize {
        dispatch!(level, simd => match (self.is_double, borrows.is_empty() && rows.is_none()) {
            (false, true) => self.sweep::<_, 1>(simd, a, &mut [], None),
            (false, false) => self.sweep::<_, 1>(simd, a, borrows, rows),
            (true, true) => self.sweep::<_, 2>(simd, a, &mut [], None),
            (true, false) => self.sweep::<_, 2>(simd, a, borrows, rows),
        })
    }

    #[inline(always)]
    fn sweep<S: Simd, const VECTORS: usize>(
        &self,
        simd: S,
        a: &[u8],
        borrows: &mut [u64],
        mut rows: Option<&mut Vec<Words>>,
    ) -> usize {
        let (zero, vector) = (u64x4::splat(simd, 0), |words| u64x4::simd_from(simd, words));
        let lanes = |bits| mask64x4::from_bitmask(simd, bits);
        let (is_odd, is_upper) = (lanes(0b1010), lanes(0b1100));
        // The masks of the odd lanes wait one lag, and then those of the upper lanes wait two.
        let (mut odd, mut upper) = ([[zero; VECTORS]; LAG], [[zero; VECTORS]; 2 * LAG]);
        let (mut steps, mut crossing) = ([zero; VECTORS], [zero; LAG]);
        let spared = LAG * usize::from(borrows.is_empty() && rows.is_none());
        for row in 0..a.len() + SKEW - spared {
            let mut masks = [zero; VECTORS];
            if let Some(&byte) = a.get(row) {
                let (low, high) = self.halves(byte);
                for index in 0..VECTORS {
                    masks[index] = vector(low[index]) & vector(high[index]);
                }
            }
            let crossed = crossing[0];
            let entering = borrows
                .get_mut(row)
                .map_or(0, |borrow| mem::replace(borrow, crossed[LANES - 1]));
            let mut borrow = u64x4::splat(simd, entering).slide::<{ LANES - 1 }>(crossed);
            for index in 0..VECTORS {
                let mask = is_odd.select(
                    mem::replace(&mut odd[row % LAG][index], masks[index]),
                    masks[index],
                );
                let matches =
                    is_upper.select(mem::replace(&mut upper[row % (2 * LAG)][index], mask), mask);
                let difference = steps[index] - ((matches | borrow) & !steps[index]);
                (steps[index], borrow) = (difference & (steps[index] | matches), difference >> 63);
            }
            crossing = [crossing[1], crossing[2], crossing[3], borrow];
            if let Some(rows) = &mut rows {
                rows.extend_from_slice(&[*steps[0], *steps[VECTORS - 1]][..VECTORS]);
            }
        }
        let mut counts = zero;
        for steps in steps {
            counts += steps.count_ones();
        }
        counts.reduce_sum() as usize
    }
}

/// Where two bits are 0, 1, 2 and 3, given where each is set.
#[inline(always)]
pub(super) fn quarters<S: Simd, V: SimdInt<S>>(low: V, high: V) -> [V; 4] {
    [!low & !high, low & !high, !low & high, low & high]
}

/// Room for the borrows, if `b` takes several blocks.
fn borrows(a: &[u8], b: &[u8]) -> Vec<u64> {
    let len = a.len() + SKEW * b.len().div_ceil(BLOCK);
    vec![0; if b.len() > BLOCK { len } else { 0 }]
}

/// The length if it is at least `least`, and otherwise that of some common subsequence.
///
/// Each block meets only the rows in which so long a subsequence could pair one of its symbols.
/// Neither sequence may be shorter than `least`. It is quickest when `a` is the shorter.
pub(super) fn length(level: Level, a: &[u8], b: &[u8], least: usize) -> usize {
    let (mut table, mut borrows, mut length) = (Table::default(), borrows(a, b), 0);
    for start in (0..b.len()).step_by(BLOCK) {
        let end = b.len().min(start + BLOCK);
        let rows = start.saturating_sub(b.len() - least)..a.len().min(end + a.len() - least);
        table.fill(level, b, start);
        let borrows = borrows.get_mut(start / BLOCK * SKEW + rows.start..);
        length += table.run(level, &a[rows], borrows.unwrap_or_default(), None);
        // A near miss runs on, since its length tells the caller how wide a band to try.
        if length == a.len() || end - length > 2 * (b.len() - least) {
            break;
        }
    }
    length
}

/// Traces an alignment that is rightmost in `a`, keeping one bit for each cell.
pub(super) fn align(level: Level, a: &[u8], b: &[u8], trace: &mut Trace) {
    let (mut borrows, height) = (borrows(a, b), a.len() + SKEW);
    let (mut table, blocks) = (Table::default(), 0..b.len().div_ceil(BLOCK));
    let mut rows = Vec::with_capacity(b.len().div_ceil(BLOCK / 2) * height);
    for block in blocks.clone() {
        table.fill(level, b, block * BLOCK);
        table.run(level, a, &mut borrows[block * SKEW..], Some(&mut rows));
    }
    let mut in_a = 0..a.len();
    for block in blocks.rev() {
        let (first, end) = (block * BLOCK, b.len().min((block + 1) * BLOCK));
        if end < b.len() {
            table.fill(level, b, first);
        }
        let vectors = 1 + usize::from(table.is_double);
        dispatch!(level, _ => for word in (0..(end - first).div_ceil(BITS)).rev() {
            let (start, lane, vector) = (first + word * BITS, word / vectors % LANES, word % vectors % 2);
            let rows = &rows[2 * block * height + LAG * lane * vectors + vector..];
            trace.walk_back(&mut in_a, &mut (start..end.min(start + BITS)), |i| {
                let (low, high) = table.halves(a[i]);
                let (matches, steps) = (low[vector][lane] & high[vector][lane], rows[i * vectors][lane]);
                Word { matches: matches >> 1, steps: steps >> 1 }
            });
        });
    }
}
