//! One query against tiles of items, with one item in each byte lane.
//!
//! The query is cut into *limbs* of seven symbols, so a row of the table is a few bytes in each
//! lane. A tile is stored by column: the first byte of every item, then the second. The match mask
//! of a symbol is the AND of some shuffles, one by each half of each of its bytes.

use fearless_simd::prelude::*;
use fearless_simd::{Level, u8x16, u8x64, u16x32};
use smallvec::SmallVec;

use super::level::dispatch;

/// How many items a tile holds. Narrower vectors take it in parts, which hides their latency.
pub(super) const LANES: usize = 64;
/// The bit of a limb that catches the borrow.
const SPARE: u8 = 1 << 7;
/// The most limbs that are held in registers.
const GROUP: usize = 4;

/// One byte of each item of a tile.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Column(pub(super) [u8; LANES]);

/// How many bytes, and so columns, a symbol takes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Width {
    One = 1,
    Two = 2,
}

/// Consecutive tiles.
#[derive(Clone, Copy)]
pub(super) struct Tiles<'a> {
    pub(super) columns: &'a [Column],
    /// Where each tile starts among the columns, and where the last one ends.
    pub(super) bounds: &'a [usize],
}

/// Where each value of each half of each byte occurs among seven symbols.
type Limb = [[[u8; 16]; 2]; 2];

/// A query, ready to meet tiles.
pub(super) struct Query {
    level: Level,
    width: Width,
    limbs: SmallVec<[Limb; GROUP]>,
    /// How many limbs run together. A small last group would wait on its own latency.
    group: usize,
    /// What passes from one group of limbs to the next, laid out like a tile.
    borrows: Vec<Column>,
}

impl Query {
    /// `codes` must fit `width` and not hold 0, which pads the items of a tile.
    pub(super) fn new(level: Level, width: Width, codes: impl Iterator<Item = u16>) -> Self {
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
            for ([low, high], byte) in limb.iter_mut().zip(code.to_le_bytes()) {
                low[usize::from(byte & 15)] |= bit;
                high[usize::from(byte >> 4)] |= bit;
            }
        }
        let group = match width {
            Width::One => limbs
                .len()
                .div_ceil(limbs.len().div_ceil(GROUP).max(1))
                .max(1),
            Width::Two => GROUP / 2,
        };
        limbs.resize(limbs.len().max(1).next_multiple_of(group), Limb::default());
        Self {
            level,
            width,
            limbs,
            group,
            borrows: Vec::new(),
        }
    }

    /// Writes the length against each item of each tile.
    pub(super) fn run(&mut self, tiles: Tiles<'_>, lengths: &mut [[u16; LANES]]) {
        let (limbs, borrows) = (&self.limbs[..], &mut self.borrows);
        dispatch!(self.level, [as_avx512, as_avx2] or as_sse4_2, simd => {
            match (self.width, self.group, limbs.len()) {
                (Width::One, _, 1) => run_short::<_, 1>(simd, limbs, tiles, lengths),
                (Width::One, _, 2) => run_short::<_, 2>(simd, limbs, tiles, lengths),
                (Width::One, _, 3) => run_short::<_, 3>(simd, limbs, tiles, lengths),
                (Width::One, 3, _) => run_long::<_, 1, 3>(simd, limbs, tiles, lengths, borrows),
                (Width::One, ..) => run_long::<_, 1, GROUP>(simd, limbs, tiles, lengths, borrows),
                (Width::Two, ..) => run_long::<_, 2, { GROUP / 2 }>(simd, limbs, tiles, lengths, borrows),
            }
        });
    }
}

/// The tables of some limbs, in vectors.
type Tables<S, const WIDTH: usize, const LIMBS: usize> = [[[u8x64<S>; 2]; WIDTH]; LIMBS];

#[inline(always)]
fn load<S: Simd, const WIDTH: usize, const LIMBS: usize>(
    simd: S,
    limbs: &[Limb],
) -> Tables<S, WIDTH, LIMBS> {
    let mut tables = [[[u8x64::splat(simd, 0); 2]; WIDTH]; LIMBS];
    for (tables, limb) in tables.iter_mut().zip(&limbs[..LIMBS]) {
        for (table, &masks) in tables
            .as_flattened_mut()
            .iter_mut()
            .zip(limb.as_flattened())
        {
            *table = u8x64::block_splat(u8x16::simd_from(simd, masks));
        }
    }
    tables
}

/// Runs a query that is one group.
#[inline(always)]
fn run_short<S: Simd, const LIMBS: usize>(
    simd: S,
    limbs: &[Limb],
    tiles: Tiles<'_>,
    lengths: &mut [[u16; LANES]],
) {
    let tables = load::<S, 1, LIMBS>(simd, limbs);
    for (bounds, lengths) in tiles.bounds.windows(2).zip(lengths) {
        let tile = tiles.columns[bounds[0]..bounds[1]].as_chunks().0;
        let (low, high) = sweep_tile(simd, &tables, tile, None).widen();
        low.store_slice(&mut lengths[..LANES / 2]);
        high.store_slice(&mut lengths[LANES / 2..]);
    }
}

/// Runs each tile over one group after another, while it is in the cache.
#[inline(always)]
fn run_long<S: Simd, const WIDTH: usize, const LIMBS: usize>(
    simd: S,
    limbs: &[Limb],
    tiles: Tiles<'_>,
    lengths: &mut [[u16; LANES]],
    borrows: &mut Vec<Column>,
) {
    for (bounds, lengths) in tiles.bounds.windows(2).zip(lengths) {
        let tile = tiles.columns[bounds[0]..bounds[1]].as_chunks().0;
        borrows.clear();
        borrows.resize(tile.len(), Column([0; LANES]));
        let mut sums = [u16x32::splat(simd, 0); 2];
        for group in limbs.chunks_exact(LIMBS) {
            let tables = load::<S, WIDTH, LIMBS>(simd, group);
            let (low, high) = sweep_tile(simd, &tables, tile, Some(borrows)).widen();
            sums = [sums[0] + low, sums[1] + high];
        }
        sums[0].store_slice(&mut lengths[..LANES / 2]);
        sums[1].store_slice(&mut lengths[LANES / 2..]);
    }
}

/// Runs `tile` over one group of limbs, and counts the steps in each lane's last row.
#[inline(always)]
fn sweep_tile<S: Simd, const WIDTH: usize, const LIMBS: usize>(
    simd: S,
    tables: &Tables<S, WIDTH, LIMBS>,
    tile: &[[Column; WIDTH]],
    borrows: Option<&mut [Column]>,
) -> u8x64<S> {
    let zero = u8x64::splat(simd, 0);
    let mut borrows = borrows.map(|borrows| &mut borrows[..tile.len()]);
    let mut steps = [zero; LIMBS];
    for (index, symbol) in tile.iter().enumerate() {
        // The top bit of one limb's difference is the next one's borrow.
        let mut difference = zero;
        if let Some(borrows) = &borrows {
            difference = u8x64::from_slice(simd, &borrows[index].0);
        }
        for (steps, tables) in steps.iter_mut().zip(tables) {
            let mut matches = !zero;
            for ([low, high], column) in tables.iter().zip(symbol) {
                let bytes = u8x64::from_slice(simd, &column.0);
                matches &= low.swizzle_dyn_within_blocks(bytes & 15)
                    & high.swizzle_dyn_within_blocks(bytes >> 4);
            }
            let fresh = matches & !*steps;
            let minus_borrow = difference.cast_signed().simd_lt(0).to_vector();
            difference = *steps + minus_borrow.cast_unsigned() - fresh;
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
