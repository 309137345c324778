//! One query against tiles of items, with one item in each byte lane.
//!
//! The query is cut into *limbs* of seven symbols, so a row of the table is a few bytes in each
//! lane. A tile is stored by column: the first byte of every item, then the second. The match mask
//! of a symbol is the AND of some shuffles, one by each half of each of its bytes.

use std::ops::Range;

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
        Self {
            level,
            width,
            limbs,
            borrows: Vec::new(),
        }
    }

    /// Writes the length against each item of each tile.
    pub(super) fn run(&mut self, tiles: Tiles<'_>, lengths: &mut [[u16; LANES]]) {
        if self.limbs.len() <= GROUP {
            return self.sweep(0..self.limbs.len(), tiles, lengths);
        }
        // Even groups, since a small last one would wait on its own latency.
        let size = self.limbs.len().div_ceil(self.limbs.len().div_ceil(GROUP));
        for (bounds, lengths) in tiles.bounds.windows(2).zip(lengths.chunks_mut(1)) {
            self.borrows.clear();
            self.borrows
                .resize(bounds[1] - bounds[0], Column([0; LANES]));
            for start in (0..self.limbs.len()).step_by(size) {
                let group = start..self.limbs.len().min(start + size);
                self.sweep(group, Tiles { bounds, ..tiles }, lengths);
            }
        }
    }

    /// Runs `tiles` over a `group` of limbs. Each group after the first adds to `lengths`.
    fn sweep(&mut self, group: Range<usize>, tiles: Tiles<'_>, lengths: &mut [[u16; LANES]]) {
        let pass = Pass {
            adds: group.start > 0,
            limbs: &self.limbs[group],
            tiles,
            lengths,
        };
        let borrows = &mut self.borrows[..];
        dispatch!(self.level, simd => match (self.width, self.limbs.len() > GROUP) {
            (Width::One, false) => pass.run::<_, 1>(simd, None),
            (Width::One, true) => pass.run::<_, 1>(simd, Some(borrows)),
            (Width::Two, false) => pass.run::<_, 2>(simd, None),
            (Width::Two, true) => pass.run::<_, 2>(simd, Some(borrows)),
        });
    }
}

/// One group of limbs on its way through some tiles.
struct Pass<'a> {
    limbs: &'a [Limb],
    tiles: Tiles<'a>,
    lengths: &'a mut [[u16; LANES]],
    adds: bool,
}

impl Pass<'_> {
    #[inline(always)]
    fn run<S: Simd, const WIDTH: usize>(self, simd: S, borrows: Option<&mut [Column]>) {
        match self.limbs.len() {
            0 => self.lengths.fill([0; LANES]),
            1 => self.run_limbs::<S, WIDTH, 1>(simd, borrows),
            2 => self.run_limbs::<S, WIDTH, 2>(simd, borrows),
            3 => self.run_limbs::<S, WIDTH, 3>(simd, borrows),
            4 => self.run_limbs::<S, WIDTH, 4>(simd, borrows),
            _ => self.run_limbs::<S, WIDTH, GROUP>(simd, borrows),
        }
    }

    #[inline(always)]
    fn run_limbs<S: Simd, const WIDTH: usize, const LIMBS: usize>(
        self,
        simd: S,
        mut borrows: Option<&mut [Column]>,
    ) {
        let mut tables = [[[u8x64::splat(simd, 0); 2]; WIDTH]; LIMBS];
        for (tables, limb) in tables.iter_mut().zip(&self.limbs[..LIMBS]) {
            for (table, &masks) in tables
                .as_flattened_mut()
                .iter_mut()
                .zip(limb.as_flattened())
            {
                *table = u8x64::block_splat(u8x16::simd_from(simd, masks));
            }
        }
        for (bounds, lengths) in self.tiles.bounds.windows(2).zip(self.lengths) {
            let tile = self.tiles.columns[bounds[0]..bounds[1]].as_chunks().0;
            let (low, high) = sweep_tile(simd, &tables, tile, borrows.as_deref_mut()).widen();
            for (mut sums, lengths) in [low, high].into_iter().zip(lengths.chunks_mut(LANES / 2)) {
                if self.adds {
                    sums += u16x32::from_slice(simd, lengths);
                }
                sums.store_slice(lengths);
            }
        }
    }
}

/// Runs `tile` over one group of limbs, and counts the steps in each lane's last row.
#[inline(always)]
fn sweep_tile<S: Simd, const WIDTH: usize, const LIMBS: usize>(
    simd: S,
    tables: &[[[u8x64<S>; 2]; WIDTH]; LIMBS],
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
