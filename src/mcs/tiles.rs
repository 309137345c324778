//! Gathering items into tiles.

use std::mem;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64, u64x8};

use super::lanes::{Column, LANES};
use super::symbol::word_at;

/// The longest item that goes in a tile. Longer ones gain nothing over strips.
const MAX_ITEM: usize = 1024;
/// The fewest items for which a tile beats comparing them one by one.
pub(super) const MIN_ITEMS: usize = 10;

/// Which items share each tile. Those of one length go together, so that tiles hold little padding.
#[derive(Clone)]
pub(super) struct Tiling {
    /// The indices of the items: those in tiles by length, then the loose ones.
    order: Vec<usize>,
    tiled: usize,
}

impl Tiling {
    pub(super) fn new(lens: impl ExactSizeIterator<Item = usize> + Clone) -> Self {
        // A counting sort, with all that are too long in the last class.
        let classes = lens.map(|len| len.min(MAX_ITEM + 1));
        let mut starts = vec![0; classes.clone().max().unwrap_or(0) + 1];
        classes.clone().for_each(|class| starts[class] += 1);
        starts
            .iter_mut()
            .fold(0, |start, count| start + mem::replace(count, start));
        let mut order = vec![0; classes.len()];
        // A place in a tile is numbered in 32 bits.
        let fitting = starts
            .get(MAX_ITEM + 1)
            .map_or(order.len(), |&start| start)
            .min(u32::MAX as usize);
        for (index, class) in classes.enumerate() {
            order[starts[class]] = index;
            starts[class] += 1;
        }

        let in_last = fitting % LANES;
        let tiled = if in_last < MIN_ITEMS {
            fitting - in_last
        } else {
            fitting
        };
        Self { order, tiled }
    }

    /// The indices of each tile's items, the shortest first.
    pub(super) fn tiles(&self) -> impl Iterator<Item = &[usize]> {
        self.order[..self.tiled].chunks(LANES)
    }

    /// The indices of the items that are in no tile.
    pub(super) fn loose(&self) -> &[usize] {
        &self.order[self.tiled..]
    }
}

/// Appends the tile of the items at `indices` to `cells`, with each byte XORed with `key`.
#[inline]
pub(super) fn transpose<'a>(
    level: Level,
    indices: &[usize],
    item: impl Fn(usize) -> &'a [u8],
    key: u8,
    cells: &mut Vec<Column>,
) {
    let mut items = [&[][..]; LANES];
    items
        .iter_mut()
        .zip(indices)
        .for_each(|(slot, &index)| *slot = item(index));
    transpose_items(level, &items[..indices.len()], key, cells);
}

fn transpose_items(level: Level, items: &[&[u8]], key: u8, cells: &mut Vec<Column>) {
    dispatch!(level, simd => {
        let longest = items.last().map_or(0, |item| item.len());
        let (mut words, end) = ([0; LANES], cells.len() + longest);
        for start in (0..longest).step_by(8) {
            for (word, item) in words.iter_mut().zip(items) {
                *word = word_at(item, start, key);
            }
            cells.extend(columns(simd, &words).map(|column| Column(column.to_array()))); }
        cells.truncate(end);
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
