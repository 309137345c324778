//! One query against tiles of items, with one item in each 16-bit lane.
//!
//! The items are cut into *limbs* of 15 symbols, so a row of the table is a few lanes for each. A
//! limb of a tile is stored as masks: where each value of each half of a byte occurs in each item.
//! The match mask of a symbol is the AND of one of them for each of its halves.

use std::hint::black_box;

use fearless_simd::prelude::*;
use fearless_simd::{Level, u16x32};

use super::level::dispatch;

/// How many items a tile holds. It takes several vectors, which hides their latency.
pub(super) const LANES: usize = 128;
/// The symbols of a limb. The top bit catches the borrow, or in the last limb holds one more.
pub(super) const LIMB: usize = 15;
/// How many symbols of the query pass over a limb at a time, so that their borrows stay in the cache.
const STRETCH: usize = 64;

/// One number for each item of a tile.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Lanes(pub(super) [u16; LANES]);

impl Lanes {
    pub(super) const ZERO: Self = Self([0; LANES]);
}

/// The greatest code that a query can hold, which says how many masks a limb needs.
#[derive(Clone, Copy)]
pub(super) struct Codes(pub(super) u16);

impl Codes {
    /// How many bytes a code takes.
    pub(super) fn width(self) -> usize {
        if self.0 < 256 { 1 } else { 2 }
    }

    /// Sixteen for each half of a byte, less the fours of the highest that no code has.
    pub(super) fn masks(self) -> usize {
        let lower = 2 * self.width() - 1;
        16 * lower + (usize::from(self.0 >> (4 * lower)) + 1).next_multiple_of(4)
    }
}

/// A query, ready to meet tiles.
pub(super) struct Query {
    pub(super) level: Level,
    pub(super) codes: Codes,
    /// For each symbol, the mask of each of its halves.
    halves: Vec<[u8; 4]>,
    /// What passes from one limb to the next for each symbol, then the steps of each limb.
    scratch: Vec<Lanes>,
}

impl Query {
    pub(super) fn new(level: Level, codes: Codes, query: impl Iterator<Item = u16>) -> Self {
        let mut halves = Vec::with_capacity(query.size_hint().1.unwrap_or(0));
        halves.extend(query.map(|code| {
            let [low, high] = code.to_le_bytes();
            [
                low & 15,
                16 + (low >> 4),
                32 + (high & 15),
                48 + (high >> 4),
            ]
        }));
        Self {
            level,
            codes,
            halves,
            scratch: Vec::new(),
        }
    }

    /// Writes the length against each item of some tiles, whose limbs lie between `bounds`.
    #[inline]
    pub(super) fn run(&mut self, masks: &[Lanes], bounds: &[usize], lengths: &mut [[u16; LANES]]) {
        let (query, codes) = (&self.halves[..], self.codes);
        let (per_limb, stretch) = (codes.masks(), STRETCH.min(query.len()));
        let scratch = &mut self.scratch;
        dispatch!(self.level, [as_avx512, as_avx2] or as_sse2, simd => {
            for (ends, lengths) in bounds.windows(2).zip(lengths) {
                let limbs = ends[1] - ends[0];
                let masks = &masks[ends[0] * per_limb..];
                *lengths = [0; LANES];
                if limbs == 1 && codes.width() == 1 {
                    let mut steps = [u16x32::splat(simd, 0); VECTORS];
                    sweep::<_, 2, false, false>(simd, masks, query, &mut steps, &mut []);
                    count(simd, steps, lengths);
                    continue;
                }
                if query.len() > STRETCH / 2 {
                    // A sweep would meet its misses of the cache one by one. In order, they overlap.
                    let lines = masks[..limbs * per_limb].iter().flat_map(|mask| [0, 32, 64, 96].map(|at| mask.0[at]));
                    black_box(lines.fold(0, u16::wrapping_add));
                }
                if scratch.len() < stretch + limbs {
                    scratch.resize(stretch + limbs, Lanes::ZERO);
                }
                let (borrows, saved) = scratch.split_at_mut(stretch);
                for (number, symbols) in query.chunks(STRETCH).enumerate() {
                    for (limb, saved) in saved[..limbs].iter_mut().enumerate() {
                        let masks = &masks[limb * per_limb..];
                        let mut steps = load(simd, if number == 0 { &Lanes::ZERO } else { saved });
                        match (codes.width(), limb) {
                            (1, 0) => sweep::<_, 2, false, true>(simd, masks, symbols, &mut steps, borrows),
                            (1, _) => sweep::<_, 2, true, true>(simd, masks, symbols, &mut steps, borrows),
                            (_, 0) => sweep::<_, 4, false, true>(simd, masks, symbols, &mut steps, borrows),
                            (_, _) => sweep::<_, 4, true, true>(simd, masks, symbols, &mut steps, borrows),
                        }
                        if (number + 1) * STRETCH < query.len() {
                            store(steps, saved);
                        } else {
                            count(simd, steps, lengths);
                        }
                    }
                }
            }
        });
    }
}

const VECTORS: usize = LANES / 32;

type Vectors<S> = [u16x32<S>; VECTORS];

#[inline(always)]
fn load<S: Simd>(simd: S, lanes: &Lanes) -> Vectors<S> {
    let (mut vectors, parts) = ([u16x32::splat(simd, 0); VECTORS], lanes.0.as_chunks().0);
    for vector in 0..VECTORS {
        vectors[vector] = u16x32::load_array_ref(simd, &parts[vector]);
    }
    vectors
}

#[inline(always)]
fn store<S: Simd>(vectors: Vectors<S>, lanes: &mut Lanes) {
    let parts = lanes.0.as_chunks_mut().0;
    for vector in 0..VECTORS {
        vectors[vector].store_array(&mut parts[vector]);
    }
}

/// Adds the steps in each lane to `lengths`.
#[inline(always)]
fn count<S: Simd>(simd: S, steps: Vectors<S>, lengths: &mut [u16; LANES]) {
    let parts = lengths.as_chunks_mut().0;
    for vector in 0..VECTORS {
        let sums = u16x32::load_array_ref(simd, &parts[vector]) + steps[vector].count_ones();
        sums.store_array(&mut parts[vector]);
    }
}

/// Runs `symbols` over one limb, which `TAKES` `borrows` from the one before and `GIVES` its own.
#[inline(always)]
fn sweep<S: Simd, const HALVES: usize, const TAKES: bool, const GIVES: bool>(
    simd: S,
    masks: &[Lanes],
    symbols: &[[u8; 4]],
    steps: &mut Vectors<S>,
    borrows: &mut [Lanes],
) {
    for (index, halves) in symbols.iter().enumerate() {
        let mut parts = [&Lanes::ZERO; HALVES];
        for half in 0..HALVES {
            parts[half] = &masks[usize::from(halves[half])];
        }
        for (vector, steps) in steps.iter_mut().enumerate() {
            let mut matches = !*steps;
            for part in parts {
                matches &= u16x32::load_array_ref(simd, &part.0.as_chunks().0[vector]);
            }
            let mut difference = *steps;
            if TAKES {
                difference -= u16x32::load_array_ref(simd, &borrows[index].0.as_chunks().0[vector])
                    >> LIMB as u32;
            }
            difference -= matches;
            *steps = difference & (*steps | matches);
            if GIVES {
                difference.store_array(&mut borrows[index].0.as_chunks_mut().0[vector]);
            }
        }
    }
}
