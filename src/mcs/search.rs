//! One query against the parts of a collection.

use fearless_simd::prelude::*;
use fearless_simd::{Level, u32x16};

use super::items::{Items, Part};
use super::lanes::LANES;
use super::level::dispatch;
use super::nearest::Nearest;
use super::{Symbol, pair};

/// The most items of a tile that are sooner compared one by one.
const MAX_SINGLES: u32 = 4;
/// The fewest cells of the table that take long enough to repay waking another thread.
#[cfg(feature = "rayon")]
const MIN_CELLS: usize = 1 << 25;

#[derive(Clone, Copy)]
pub(super) struct Search<'a, T> {
    pub(super) items: &'a Items<T>,
    pub(super) query: &'a [T],
}

impl<T: Symbol> Search<'_, T> {
    /// Two halves of `parts`, if they are work enough for two threads.
    #[cfg(feature = "rayon")]
    fn halves(self, parts: &[Part]) -> Option<(&[Part], &[Part])> {
        let [first, .., last] = parts else {
            return None;
        };
        let symbols = self.items.span(first.items.start..last.items.end).len();
        let repays = symbols.saturating_mul(self.query.len()) >= MIN_CELLS;
        (repays && rayon::current_num_threads() > 1).then(|| parts.split_at(parts.len() / 2))
    }

    /// Writes the length against each item of `parts`, and then of `last`, until `lengths` is full.
    pub(super) fn lengths(self, parts: &[Part], last: Option<&Part>, mut lengths: &mut [usize]) {
        #[cfg(feature = "rayon")]
        if let Some((left, right)) = self.halves(parts) {
            let (first, rest) = lengths.split_at_mut(right[0].items.start - left[0].items.start);
            rayon::join(
                || self.lengths(left, None, first),
                || self.lengths(right, last, rest),
            );
            return;
        }
        let Self { items, query } = self;
        let mut coded = items.query(query);
        for part in parts.iter().chain(last) {
            let own;
            (own, lengths) = lengths.split_at_mut(part.items.len().min(lengths.len()));
            let loose =
                |index| pair::length(items.level, query, items.get(part.items.start + index), 0);
            part.shelf.write(&mut coded, own, &loose);
        }
    }

    /// Offers `nearest` each item of `parts` that could interest it.
    pub(super) fn nearest(self, parts: &[Part], nearest: &mut Nearest) {
        #[cfg(feature = "rayon")]
        if self.halves(parts).is_some() {
            return self.share(parts, rayon::current_num_threads(), nearest);
        }
        self.scan(parts, nearest);
    }

    /// Each share must find a cutoff of its own, so there is only one for each of the `threads`.
    #[cfg(feature = "rayon")]
    fn share(self, parts: &[Part], threads: usize, nearest: &mut Nearest) {
        if threads == 1 {
            return self.scan(parts, nearest);
        }
        let (some, mut other) = (threads / 2, nearest.clone());
        let (left, right) = parts.split_at(parts.len() * some / threads);
        rayon::join(
            || self.share(left, some, nearest),
            || self.share(right, threads - some, &mut other),
        );
        nearest.merge(other);
    }

    fn scan(self, parts: &[Part], nearest: &mut Nearest) {
        let Self { items, query } = self;
        let (mut coded, parity, mut lengths) =
            (items.query(query), items.parity(query), [[0; LANES]]);
        for part in parts {
            for (tile, (indices, sketch)) in
                part.shelf.tiles().zip(items.sketches(part)).enumerate()
            {
                let index = |lane: usize| part.items.start + usize::from(indices[lane]);
                let len = |lane| items.get(index(lane)).len();
                let (shortest, longest) = (sketch.shortest, sketch.longest);
                let most = nearest.max_distance(query.len() + longest);
                if query.len().clamp(shortest, longest).abs_diff(query.len()) > most {
                    continue;
                }
                if let Some(mut hopeful) = few_near(items.level, &sketch.parities, parity, most) {
                    hopeful &= u128::MAX >> (LANES - indices.len());
                    while hopeful != 0 {
                        self.compare(index(hopeful.trailing_zeros() as usize), nearest);
                        hopeful &= hopeful - 1;
                    }
                    continue;
                }
                part.shelf.run(&mut coded, tile, &mut lengths);
                let least = nearest.least_length(query.len() + shortest);
                if usize::from(lengths[0].iter().copied().fold(0, u16::max)) < least {
                    continue;
                }
                for (lane, &length) in lengths[0][..indices.len()].iter().enumerate() {
                    if usize::from(length) >= least {
                        nearest.offer(index(lane), query.len() + len(lane), length.into());
                    }
                }
            }
            for index in part.shelf.loose() {
                self.compare(part.items.start + index, nearest);
            }
        }
    }

    fn compare(self, index: usize, nearest: &mut Nearest) {
        let (Self { items, query }, item) = (self, self.items.get(index));
        let total = query.len() + item.len();
        let least = nearest.least_length(total);
        if least <= query.len().min(item.len()) {
            nearest.offer(index, total, pair::length(items.level, query, item, least));
        }
    }
}

/// One bit for each of `parities` that differs from `parity` in at most `most` bits, if few do.
fn few_near(level: Level, parities: &[u32; LANES], parity: u32, most: usize) -> Option<u128> {
    dispatch!(level, [as_avx512, as_avx2] or as_sse2, simd => {
        let mut bits = 0;
        for (part, parities) in parities.as_chunks().0.iter().enumerate() {
            let differences = (u32x16::load_array_ref(simd, parities) ^ parity).count_ones();
            bits |= u128::from(differences.simd_le(most.min(32) as u32).to_bitmask()) << (16 * part);
        }
        (bits.count_ones() <= MAX_SINGLES).then_some(bits)
    })
}
