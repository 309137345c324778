//! One query against many plain byte slices, which are gathered into tiles on the way.

use fearless_simd::Level;

use super::lanes::{Query, Width};
use super::pair;
use super::tiles::{MIN_ITEMS, SHELF, Shelf};

/// The length of `query` against each item.
pub(super) fn lengths<'a>(
    level: Level,
    query: &[u8],
    mut items: impl Iterator<Item = &'a [u8]>,
) -> Vec<usize> {
    let one_by_one = |item| pair::length(level, query, item, 0);
    let is_few = items.size_hint().1.is_some_and(|most| most < MIN_ITEMS);
    // XOR with a byte that the query lacks frees 0 to be the padding.
    let key = (0..=u8::MAX).find(|byte| !query.contains(byte));
    let Some(key) = key.filter(|_| !is_few) else {
        return items.map(one_by_one).collect();
    };

    let mut query = Query::new(
        level,
        Width::One,
        query.iter().map(|byte| (byte ^ key).into()),
    );
    let mut lengths = Vec::with_capacity(items.size_hint().0);
    let (mut shelf, mut taken) = (Shelf::default(), Vec::new());
    loop {
        taken.clear();
        taken.extend(items.by_ref().take(SHELF));
        shelf.fill(level, &taken, key);
        let loose = |index: usize| one_by_one(taken[index]);
        shelf.extend(&mut lengths, &mut query, taken.len(), loose);
        if taken.len() < SHELF {
            return lengths;
        }
    }
}
