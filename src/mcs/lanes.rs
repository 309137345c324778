//! One query against a tile of items, with one item in each byte lane.
//!
//! The query is cut into *limbs* of seven symbols, so a row of the table is a few bytes in each
//! lane. A tile is stored by column: the first byte of every item, then the second. The match mask
//! of a byte is the AND of two shuffles, one by each of its halves.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16};
use smallvec::SmallVec;

/// The longest item that goes in a tile. Longer ones gain nothing over strips.
pub(super) const MAX_ITEM: usize = 1024;
pub(super) const MAX_LANES: usize = 64;
/// The cells in a limb. Its top bit is spare, to catch the borrow.
const BITS: usize = 7;
/// The most limbs that are held in registers.
const GROUP: usize = 5;

/// How many items a tile holds.
pub(super) fn count(level: Level) -> usize {
    fn count<S: Simd>(_: S) -> usize {
        S::u8s::LEN
    }
    dispatch!(level, simd => count(simd))
}

/// Whether a tile of this many items beats comparing them one by one.
pub(super) fn pays(items: usize) -> bool {
    items >= 8
}

/// Where each value of a byte's low and high half occurs among seven symbols.
#[derive(Default)]
struct Limb {
    low: [u8; 16],
    high: [u8; 16],
}

/// A query, ready to meet tiles.
pub(super) struct Query {
    level: Level,
    limbs: SmallVec<[Limb; GROUP]>,
    /// What passes from one group of limbs to the next, laid out like the tile.
    borrows: Vec<u8>,
}

impl Query {
    /// `codes` must not hold 0, which pads the items of a tile.
    pub(super) fn new(level: Level, codes: impl Iterator<Item = u8>) -> Self {
        let mut limbs = SmallVec::<[Limb; GROUP]>::new();
        for (position, code) in codes.enumerate() {
            if position % BITS == 0 {
                limbs.push(Limb::default());
            }
            let (limb, bit) = (&mut limbs[position / BITS], 1 << (position % BITS));
            limb.low[usize::from(code & 15)] |= bit;
            limb.high[usize::from(code >> 4)] |= bit;
        }
        Self {
            level,
            limbs,
            borrows: Vec::new(),
        }
    }

    /// Writes the length against each item of `tile` to `lengths`, which has one entry a lane.
    pub(super) fn run(&mut self, tile: &[u8], lengths: &mut [u16]) {
        dispatch!(self.level, simd => self.run_with(simd, tile, lengths));
    }

    #[inline(always)]
    fn run_with<S: Simd>(&mut self, simd: S, tile: &[u8], lengths: &mut [u16]) {
        let mut sums = [S::u16s::splat(simd, 0); 2];
        if self.limbs.len() <= GROUP {
            sums = sweep::<S, false>(simd, &self.limbs, tile, &mut [])
                .widen()
                .into();
        } else {
            self.borrows.clear();
            self.borrows.resize(tile.len(), 0);
            // Even groups, since a small last one would wait on its own latency.
            let size = self.limbs.len().div_ceil(self.limbs.len().div_ceil(GROUP));
            for group in self.limbs.chunks(size) {
                let (low, high) = sweep::<S, true>(simd, group, tile, &mut self.borrows).widen();
                sums = [sums[0] + low, sums[1] + high];
            }
        }
        for (sum, lengths) in sums.iter().zip(lengths.chunks_exact_mut(S::u16s::LEN)) {
            sum.store_slice(lengths);
        }
    }
}

#[inline(always)]
fn sweep<S: Simd, const CHAINED: bool>(
    simd: S,
    limbs: &[Limb],
    tile: &[u8],
    borrows: &mut [u8],
) -> S::u8s {
    match limbs.len() {
        0 => S::u8s::splat(simd, 0),
        1 => sweep_limbs::<S, 1, CHAINED>(simd, limbs, tile, borrows),
        2 => sweep_limbs::<S, 2, CHAINED>(simd, limbs, tile, borrows),
        3 => sweep_limbs::<S, 3, CHAINED>(simd, limbs, tile, borrows),
        4 => sweep_limbs::<S, 4, CHAINED>(simd, limbs, tile, borrows),
        _ => sweep_limbs::<S, GROUP, CHAINED>(simd, limbs, tile, borrows),
    }
}

/// Runs `tile` over one group of limbs, and counts the steps in each lane's last row.
#[inline(always)]
fn sweep_limbs<S: Simd, const LIMBS: usize, const CHAINED: bool>(
    simd: S,
    limbs: &[Limb],
    tile: &[u8],
    borrows: &mut [u8],
) -> S::u8s {
    let (lanes, zero) = (S::u8s::LEN, S::u8s::splat(simd, 0));
    let mut tables = [(zero, zero); LIMBS];
    for (tables, limb) in tables.iter_mut().zip(&limbs[..LIMBS]) {
        tables.0 = S::u8s::block_splat(u8x16::simd_from(simd, limb.low));
        tables.1 = S::u8s::block_splat(u8x16::simd_from(simd, limb.high));
    }
    let mut steps = [zero; LIMBS];
    let mut borrows = borrows.chunks_exact_mut(lanes);
    for column in tile.chunks_exact(lanes) {
        let column = S::u8s::from_slice(simd, column);
        let (low, high) = (column & 15, column >> 4);
        let chained = if CHAINED { borrows.next() } else { None };
        // A borrow is -1, as a comparison gives it.
        let mut borrow = zero;
        if let Some(chained) = &chained {
            borrow = S::u8s::from_slice(simd, chained);
        }
        for (steps, tables) in steps.iter_mut().zip(tables) {
            let matches =
                tables.0.swizzle_dyn_within_blocks(low) & tables.1.swizzle_dyn_within_blocks(high);
            let fresh = matches & !*steps;
            let difference = *steps - fresh + borrow;
            borrow = (difference.cast_signed() >> BITS as u32).cast_unsigned();
            *steps = difference & (*steps | fresh);
        }
        if let Some(chained) = chained {
            borrow.store_slice(chained);
        }
    }
    let mut count = zero;
    for steps in steps {
        count += steps.count_ones();
    }
    count
}
