//! One query against many plain byte slices, which are gathered into tiles on the way.

use fearless_simd::Level;

use super::lanes::{LANES, Query};
use super::pair;
use super::tiles::{self, MIN_ITEMS, Tiling};

/// How many items are sorted into tiles at a time, so that they stay in the cache.
const CHUNK: usize = 1024;

/// The length of `query` against each item.
pub(super) fn lengths(level: Level, query: &[u8], items: &[&[u8]]) -> Vec<usize> {
    let one_by_one = |item: &&[u8]| pair::length(level, query, item, 0);
    // XOR with a byte that the query lacks frees 0 to be the padding.
    let key = (0..=u8::MAX).find(|byte| !query.contains(byte));
    let Some(key) = key.filter(|_| items.len() >= MIN_ITEMS) else {
        return items.iter().map(one_by_one).collect();
    };

    let mut query = Query::new(level, query.iter().map(|byte| byte ^ key));
    let mut lengths = vec![0; items.len()];
    let (mut tile, mut by_lane) = (Vec::new(), [0; LANES]);
    for (items, lengths) in items.chunks(CHUNK).zip(lengths.chunks_mut(CHUNK)) {
        let tiling = Tiling::new(items.iter().map(|item| item.len()));
        for indices in tiling.tiles() {
            tile.clear();
            tiles::transpose(level, indices, |index| items[index], key, &mut tile);
            query.run(&tile, &mut by_lane);
            for (&index, &length) in indices.iter().zip(&by_lane) {
                lengths[index] = length.into();
            }
        }
        for &index in tiling.loose() {
            lengths[index] = one_by_one(&items[index]);
        }
    }
    lengths
}
