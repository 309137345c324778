//! One query against many plain byte slices, which are gathered into tiles on the way.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::lanes::{self, MAX_ITEM, MAX_LANES, Query};
use super::pair;
use super::symbol::leading_words;

/// Items share a tile only if they need the same number of slabs of this many columns.
const SLAB: usize = 32;

/// The length of `query` against each item.
pub(super) fn lengths<'a>(
    level: Level,
    query: &[u8],
    items: impl Iterator<Item = &'a [u8]>,
) -> Vec<usize> {
    let one_by_one = |item| pair::length(level, query, item, 0);
    // XOR with a byte that the query lacks frees 0 to be the padding.
    let key = (0..=u8::MAX).find(|byte| !query.contains(byte));
    let Some(key) = key.filter(|_| items.size_hint().1.is_none_or(lanes::pays)) else {
        return items.map(one_by_one).collect();
    };

    let mut batch = Batch {
        level,
        query: Query::new(level, query.iter().map(|byte| byte ^ key)),
        key,
        tile: Vec::new(),
        lengths: Vec::with_capacity(items.size_hint().0),
    };
    let lanes = lanes::count(level);
    let mut waiting = [const { Vec::new() }; MAX_ITEM / SLAB];
    for (index, item) in items.enumerate() {
        let Some(peers) = waiting.get_mut(item.len().saturating_sub(1) / SLAB) else {
            batch.lengths.push(one_by_one(item));
            continue;
        };
        batch.lengths.push(0);
        peers.push((index, item));
        if peers.len() == lanes {
            batch.run(peers);
            peers.clear();
        }
    }
    for peers in waiting {
        if lanes::pays(peers.len()) {
            batch.run(&peers);
        } else {
            peers
                .into_iter()
                .for_each(|(index, item)| batch.lengths[index] = one_by_one(item));
        }
    }
    batch.lengths
}

struct Batch {
    level: Level,
    query: Query,
    key: u8,
    tile: Vec<u8>,
    lengths: Vec<usize>,
}

impl Batch {
    /// Fills in the lengths of at most one tile's worth of items, given with their indices.
    fn run(&mut self, items: &[(usize, &[u8])]) {
        let len = dispatch!(self.level, simd => transpose(simd, items, self.key, &mut self.tile));
        let mut lengths = [0; MAX_LANES];
        self.query.run(&self.tile[..len], &mut lengths);
        for (&(index, _), length) in items.iter().zip(lengths) {
            self.lengths[index] = length.into();
        }
    }
}

/// Writes `items` to the start of `tile` by column, and returns how many bytes they take.
#[inline(always)]
fn transpose<S: Simd>(simd: S, items: &[(usize, &[u8])], key: u8, tile: &mut Vec<u8>) -> usize {
    let lanes = S::u8s::LEN;
    let columns = items.iter().map(|(_, item)| item.len()).max().unwrap_or(0);
    let len = columns.next_multiple_of(SLAB) * lanes;
    if tile.len() < len {
        tile.resize(len, 0);
    }
    let mut words = [[0; MAX_LANES]; SLAB / 8];
    for (index, slab) in tile[..len].chunks_exact_mut(SLAB * lanes).enumerate() {
        for (lane, (_, item)) in (0..lanes).zip(items) {
            let loaded: [u64; SLAB / 8] = leading_words(item, index * SLAB, key);
            for (words, word) in words.iter_mut().zip(loaded) {
                words[lane] = word;
            }
        }
        for (words, columns) in words.iter().zip(slab.chunks_exact_mut(8 * lanes)) {
            let mut vectors = [S::u8s::splat(simd, 0); 8];
            for (vector, words) in vectors.iter_mut().zip(words.chunks_exact(lanes / 8)) {
                *vector = S::u64s::from_slice(simd, words).to_bytes();
            }
            // Parting even from odd three times sorts bytes by their place in a word.
            for _ in 0..3 {
                let mixed = vectors;
                for k in 0..4 {
                    (vectors[k], vectors[k + 4]) = mixed[2 * k].deinterleave(mixed[2 * k + 1]);
                }
            }
            for (vector, column) in vectors.iter().zip(columns.chunks_exact_mut(lanes)) {
                vector.store_slice(column);
            }
        }
    }
    columns * lanes
}
