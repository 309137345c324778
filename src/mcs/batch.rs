//! One query against many plain byte slices, which are gathered into tiles on the way.

use fearless_simd::Level;

use super::lanes::{Codes, Query};
use super::pair;
use super::tiles::{MIN_ITEMS, SHELF, Shelf};

/// The length of `query` against each item.
pub(super) fn lengths<'a>(
    level: Level,
    query: &[u8],
    mut items: impl Iterator<Item = &'a [u8]>,
) -> Vec<usize> {
    let one_by_one = |item| pair::length(level, query, item, 0);
    if items.size_hint().1.is_some_and(|most| most < MIN_ITEMS) {
        return items.map(one_by_one).collect();
    }

    let coded = query.iter().map(|byte| u16::from(*byte));
    let codes = Codes(coded.clone().fold(0, u16::max));
    let mut limbs = Query::new(level, codes, coded);
    let mut lengths = Vec::with_capacity(items.size_hint().0);
    let (mut shelf, mut taken) = (Shelf::default(), Vec::new());
    loop {
        taken.clear();
        taken.extend(items.by_ref().take(SHELF));
        let loose = |index: usize| one_by_one(taken[index]);
        let done = lengths.len();
        lengths.resize(done + taken.len(), 0);
        shelf.stream(&mut limbs, &taken, &mut lengths[done..], &loose);
        if taken.len() < SHELF {
            return lengths;
        }
    }
}
