//! One query against a tile of items, with one item in each byte lane.
//!
//! The query is cut into *limbs* of seven symbols, so a row of the table is a few bytes in each
//! lane. A tile is stored by column: the first byte of every item, then the second. The match mask
//! of a byte is the AND of two shuffles, one by each of its halves.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16, u8x64, u16x32};
use smallvec::SmallVec;

/// How many items a tile holds. Narrower vectors take it in parts, which hides their latency.
pub(super) const LANES: usize = 64;
/// The bit of a limb that catches the borrow.
const SPARE: u8 = 1 << 7;
/// The most limbs that are held in registers.
const GROUP: usize = 5;

/// One byte of each item of a tile.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Column(pub(super) [u8; LANES]);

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
    borrows: Vec<Column>,
}

impl Query {
    /// `codes` must not hold 0, which pads the items of a tile.
    pub(super) fn new(level: Level, codes: impl Iterator<Item = u8>) -> Self {
        let mut limbs = SmallVec::<[Limb; GROUP]>::new();
        let (mut codes, mut bit) = (codes.peekable(), 0_u8);
        while let Some(code) = codes.next() {
            bit <<= 1;
            // No borrow leaves the last limb, so the last symbol can have its spare bit.
            if bit == 0 || bit == SPARE && codes.peek().is_some() {
                limbs.push(Limb::default());
                bit = 1;
            }
            let limb = limbs.last_mut().expect("the first symbol starts a limb");
            limb.low[usize::from(code & 15)] |= bit;
            limb.high[usize::from(code >> 4)] |= bit;
        }
        Self {
            level,
            limbs,
            borrows: Vec::new(),
        }
    }

    /// Writes the length against each item of `tile`.
    pub(super) fn run(&mut self, tile: &[Column], lengths: &mut [u16; LANES]) {
        dispatch!(self.level, simd => {
            let mut sums = (u16x32::splat(simd, 0), u16x32::splat(simd, 0));
            if self.limbs.len() <= GROUP {
                sums = sweep(simd, &self.limbs, tile, None).widen();
            } else {
                self.borrows.clear();
                self.borrows.resize(tile.len(), Column([0; LANES]));
                // Even groups, since a small last one would wait on its own latency.
                let size = self.limbs.len().div_ceil(self.limbs.len().div_ceil(GROUP));
                for group in self.limbs.chunks(size) {
                    let (low, high) = sweep(simd, group, tile, Some(&mut self.borrows)).widen();
                    sums = (sums.0 + low, sums.1 + high);
                }
            }
            sums.0.store_slice(&mut lengths[..LANES / 2]);
            sums.1.store_slice(&mut lengths[LANES / 2..]);
        });
    }
}

#[inline(always)]
fn sweep<S: Simd>(
    simd: S,
    limbs: &[Limb],
    tile: &[Column],
    borrows: Option<&mut [Column]>,
) -> u8x64<S> {
    match limbs.len() {
        0 => u8x64::splat(simd, 0),
        1 => sweep_limbs::<S, 1>(simd, limbs, tile, borrows),
        2 => sweep_limbs::<S, 2>(simd, limbs, tile, borrows),
        3 => sweep_limbs::<S, 3>(simd, limbs, tile, borrows),
        4 => sweep_limbs::<S, 4>(simd, limbs, tile, borrows),
        _ => sweep_limbs::<S, GROUP>(simd, limbs, tile, borrows),
    }
}

/// Runs `tile` over one group of limbs, and counts the steps in each lane's last row.
#[inline(always)]
fn sweep_limbs<S: Simd, const LIMBS: usize>(
    simd: S,
    limbs: &[Limb],
    tile: &[Column],
    borrows: Option<&mut [Column]>,
) -> u8x64<S> {
    let zero = u8x64::splat(simd, 0);
    let mut tables = [(zero, zero); LIMBS];
    for (tables, limb) in tables.iter_mut().zip(&limbs[..LIMBS]) {
        tables.0 = u8x64::block_splat(u8x16::simd_from(simd, limb.low));
        tables.1 = u8x64::block_splat(u8x16::simd_from(simd, limb.high));
    }
    let mut borrows = borrows.map(|borrows| &mut borrows[..tile.len()]);
    let mut steps = [zero; LIMBS];
    for (index, column) in tile.iter().enumerate() {
        let column = u8x64::from_slice(simd, &column.0);
        let (low, high) = (column & 15, column >> 4);
        // The top bit of one limb's difference is the next one's borrow.
        let mut difference = zero;
        if let Some(borrows) = &borrows {
            difference = u8x64::from_slice(simd, &borrows[index].0);
        }
        for (steps, tables) in steps.iter_mut().zip(tables) {
            let matches =
                tables.0.swizzle_dyn_within_blocks(low) & tables.1.swizzle_dyn_within_blocks(high);
            let fresh = matches & !*steps;
            let minus_borrow = difference
                .cast_signed()
                .simd_lt(0)
                .to_vector()
                .cast_unsigned();
            difference = *steps - fresh + minus_borrow;
            *steps = difference & (*steps | fresh);
        }
        if let Some(borrows) = &mut borrows {
            difference.store_slice(&mut borrows[index].0);
        }
    }
    let mut count = zero;
    for steps in steps {
        count += steps.count_ones();
    }
    count
}
