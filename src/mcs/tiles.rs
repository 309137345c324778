//! Gathering items into tiles, a shelf at a time.

use std::mem;
use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, u8x64, u64x8};

use super::lanes::{Column, LANES, Query, Tiles};
use super::level::{dispatch, shuffles};
use super::symbol::word_at;

/// The most items on a shelf. Their lengths stay in the cache while they are put back in order.
pub(super) const SHELF: usize = 1024;
/// The fewest items for which a tile beats comparing them one by one.
pub(super) const MIN_ITEMS: usize = 10;
/// The most bytes of an item that goes in a tile. Longer ones gain nothing over strips.
const MAX_ITEM: usize = 1024;

/// Stands for an item that must stay loose.
pub(super) const LOOSE: &[u8] = &[0; MAX_ITEM + 1];

/// The length for each lane of each tile of a shelf.
pub(super) type Lengths = [[u16; LANES]; SHELF / LANES];

/// Some consecutive items. Those of like length share a tile, so that it holds little padding.
#[derive(Clone, Default)]
pub(super) struct Shelf {
    /// The indices of the items: those in tiles by length, then the loose ones.
    order: Vec<u16>,
    /// Where each item comes in that order.
    slots: Vec<u16>,
    tiled: usize,
    columns: Vec<Column>,
    /// Where each tile starts among the columns, and where the last one ends.
    bounds: Vec<usize>,
}

impl Shelf {
    /// Replaces the items, XORing each byte with `key`.
    pub(super) fn fill(&mut self, level: Level, items: &[&[u8]], key: u8) {
        self.sort(items);
        if !shuffles(level) {
            self.tiled = 0;
        }
        self.columns.clear();
        self.bounds.clear();
        self.bounds.push(0);
        let mut tile = [&[][..]; LANES];
        for indices in self.order[..self.tiled].chunks(LANES) {
            for (item, &index) in tile.iter_mut().zip(indices) {
                *item = items[usize::from(index)];
            }
            transpose(level, &tile[..indices.len()], key, &mut self.columns);
            self.bounds.push(self.columns.len());
        }
    }

    /// A counting sort by length, with all that fit no tile in the last class.
    fn sort(&mut self, items: &[&[u8]]) {
        const UNFIT: usize = LOOSE.len();
        let class = |item: &&[u8]| item.len().min(UNFIT);
        let (mut starts, mut top) = ([0_u16; UNFIT + 1], 0);
        // For now, a slot counts the earlier items of its class.
        self.slots.clear();
        self.slots.extend(items.iter().map(class).map(|class| {
            top = class.max(top);
            starts[class] += 1;
            starts[class] - 1
        }));
        let fitting = items.len() - usize::from(starts[UNFIT]);
        (starts[..=top].iter_mut()).fold(0, |start, count| start + mem::replace(count, start));
        self.order.resize(items.len(), 0);
        for (index, (slot, item)) in self.slots.iter_mut().zip(items).enumerate() {
            *slot += starts[class(item)];
            self.order[usize::from(*slot)] = index as u16;
        }

        // The longest item sets the height of its tile, so a few outliers are left loose.
        let len = |&index: &u16| class(&items[usize::from(index)]);
        let usual = fitting
            .checked_sub(MIN_ITEMS)
            .map_or(0, |slot| len(&self.order[slot]));
        self.tiled = self.order[..fitting].partition_point(|index| len(index) <= 2 * usual);
        if self.tiled % LANES < MIN_ITEMS {
            self.tiled -= self.tiled % LANES;
        }
    }

    /// The indices of each tile's items, the shortest first.
    pub(super) fn tiles(&self) -> impl Iterator<Item = &[u16]> {
        self.order[..self.tiled].chunks(LANES)
    }

    /// The indices of the items that are in no tile.
    pub(super) fn loose(&self) -> impl Iterator<Item = usize> {
        self.order[self.tiled..].iter().map(|&index| index.into())
    }

    /// Runs the tiles with these `numbers`.
    pub(super) fn run(&self, query: &mut Query, numbers: Range<usize>, lengths: &mut Lengths) {
        let tiles = Tiles {
            columns: &self.columns,
            bounds: &self.bounds[numbers.start..=numbers.end],
        };
        query.run(tiles, &mut lengths[numbers]);
    }

    /// Appends the length for each of the first `count` items. `loose` gives those outside tiles.
    pub(super) fn extend(
        &self,
        lengths: &mut Vec<usize>,
        query: &mut Query,
        count: usize,
        loose: impl Fn(usize) -> usize,
    ) {
        let start = lengths.len();
        self.extend_tiled(lengths, query, count);
        for index in self.loose().filter(|&index| index < count) {
            lengths[start + index] = loose(index);
        }
    }

    fn extend_tiled(&self, lengths: &mut Vec<usize>, query: &mut Query, count: usize) {
        let mut by_slot = [[0; LANES]; SHELF / LANES];
        if self.tiled > 0 {
            self.run(query, 0..self.bounds.len() - 1, &mut by_slot);
        }
        // The remainder changes no slot. It is cheaper than a bounds check, in this hot loop.
        let length = |&slot| usize::from(by_slot.as_flattened()[usize::from(slot) % SHELF]);
        lengths.extend(self.slots[..count].iter().map(length));
    }
}

/// Appends the tile of `items`, which come by length, with each byte XORed with `key`.
fn transpose(level: Level, items: &[&[u8]], key: u8, tiles: &mut Vec<Column>) {
    dispatch!(level, [as_avx512, as_avx2] or as_sse4_2, simd => {
        let (shortest, longest) = (items[0].len(), items[items.len() - 1].len());
        let (mut words, end) = ([0; LANES], tiles.len() + longest);
        for start in (0..longest).step_by(8) {
            let pairs = words.iter_mut().zip(items);
            if start + 8 <= shortest {
                // With its end known, the load needs no shift.
                pairs.for_each(|(word, item)| *word = word_at(&item[start..start + 8], 0, key));
            } else {
                pairs.for_each(|(word, item)| *word = word_at(item, start, key));
            }
            tiles.extend(columns(simd, &words).map(|column| Column(column.to_array())));
        }
        tiles.truncate(end);
    });
}

/// The first byte of each lane's word, then the second, and so on.
#[inline(always)]
fn columns<S: Simd>(simd: S, words: &[u64; LANES]) -> [u8x64<S>; 8] {
    let mut vectors = [u8x64::splat(simd, 0); 8];
    for (vector, words) in vectors.iter_mut().zip(words.chunks_exact(8)) {
        *vector = u64x8::from_slice(simd, words).to_bytes();
    }
    // Parting even from odd three times sorts bytes by their place in a word.
    for _ in 0..3 {
        let mixed = vectors;
        for k in 0..4 {
            (vectors[k], vectors[k + 4]) = mixed[2 * k].deinterleave(mixed[2 * k + 1]);
        }
    }
    vectors
}
