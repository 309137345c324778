//! Many sequences, prepared for repeated queries.

use std::collections::BinaryHeap;
use std::fmt;

use fearless_simd::Level;

use super::lanes::LANES;
use super::pair;
use super::prepared::Prepared;
use super::sequence::{Sequence, Slice};

/// Sequences prepared for many queries: `Collection<[u8]>`, `Collection<str>` and so on.
///
/// It holds two copies of the items. Preparing them costs as much as about five calls of
/// [`lengths`](super::lengths).
///
/// ```
/// use coverset::mcs::Collection;
///
/// let names = Collection::new(["main.c", "main.o", "notes.txt"]);
/// assert_eq!(names.lengths("mail.c"), [5, 4, 1]);
/// ```
pub struct Collection<S: Slice + ?Sized = [u8]> {
    /// The items, one after another.
    symbols: Vec<S::Symbol>,
    prepared: Prepared,
    /// Where each item comes when the tiles are run in order. It is 0 for a loose item.
    slots: Vec<u32>,
}

/// An item found by [`Collection::nearest`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Neighbor {
    /// The item's position in the collection.
    pub index: usize,
    /// The length of its longest common subsequence with the query.
    pub length: usize,
    /// How many symbols must be inserted or deleted to turn it into the query.
    pub distance: usize,
}

impl<S: Slice + ?Sized> Collection<S> {
    /// Prepares a copy of `items`.
    pub fn new(items: impl IntoIterator<Item: Sequence<Slice = S>>) -> Self {
        Self::at_level(Level::new(), items)
    }

    pub(super) fn at_level(
        level: Level,
        items: impl IntoIterator<Item: Sequence<Slice = S>>,
    ) -> Self {
        let items = items.into_iter();
        let (mut symbols, mut bounds) = (Vec::new(), Vec::with_capacity(items.size_hint().0 + 1));
        bounds.push(0);
        for item in items {
            symbols.extend_from_slice(&item.contents().symbols());
            bounds.push(symbols.len());
        }
        let mut slots = vec![0; bounds.len() - 1];
        let prepared = Prepared::new(level, &symbols, bounds);
        for (&index, slot) in prepared.tiling.tiles().flatten().zip(0..=u32::MAX) {
            slots[index] = slot;
        }
        Self {
            symbols,
            prepared,
            slots,
        }
    }

    /// How many items it holds.
    pub fn len(&self) -> usize {
        self.slots.len()
    }

    /// Whether it holds no items.
    pub fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    /// The [`length`](super::length) of `query` against each item, in input order.
    pub fn lengths(&self, query: &(impl Sequence<Slice = S> + ?Sized)) -> Vec<usize> {
        self.lengths_before(self.len(), &query.contents().symbols())
    }

    /// For each item in turn, its lengths against the items before it.
    ///
    /// Rows are computed as they are asked for.
    ///
    /// ```
    /// use coverset::mcs::Collection;
    ///
    /// let names = Collection::new(["main.c", "main.o", "util.c"]);
    /// let rows: Vec<_> = names.all_pairs().collect();
    /// assert_eq!(rows, [vec![], vec![5], vec![3, 2]]);
    /// ```
    pub fn all_pairs(&self) -> impl ExactSizeIterator<Item = Vec<usize>> {
        (0..self.len()).map(|index| self.lengths_before(index, self.item(index)))
    }

    /// The `count` items nearest to `query` within `max_distance`, by distance and then by index.
    ///
    /// The distance is the number of symbols, on both sides, outside a longest common subsequence.
    /// Pass `usize::MAX` to lift either limit.
    ///
    /// ```
    /// use coverset::mcs::{Collection, Neighbor};
    ///
    /// let commands = Collection::new(["commit", "checkout", "config"]);
    /// let found = commands.nearest("comit", 5, 2);
    /// assert_eq!(found, [Neighbor { index: 0, length: 5, distance: 1 }]);
    /// ```
    pub fn nearest(
        &self,
        query: &(impl Sequence<Slice = S> + ?Sized),
        count: usize,
        max_distance: usize,
    ) -> Vec<Neighbor> {
        let query = &*query.contents().symbols();
        let mut nearest = Nearest {
            found: BinaryHeap::new(),
            count,
            max_distance,
        };
        let mut scan = self.prepared.scan(query);
        let mut lengths = [0; LANES];
        for (number, indices) in self.prepared.tiling.tiles().enumerate() {
            let [shortest, longest] =
                [0, indices.len() - 1].map(|lane| self.item(indices[lane]).len());
            if query.len().clamp(shortest, longest).abs_diff(query.len()) > nearest.max_distance {
                continue;
            }
            let Some(scan) = &mut scan else {
                self.offer_each(query, indices, &mut nearest);
                continue;
            };
            scan.run(number, indices, &mut lengths);
            let least = nearest.least_length(query.len() + shortest);
            for (&index, &length) in indices.iter().zip(&lengths) {
                if usize::from(length) >= least {
                    nearest.offer(index, query.len() + self.item(index).len(), length.into());
                }
            }
        }
        self.offer_each(query, self.prepared.tiling.loose(), &mut nearest);
        let found = nearest.found.into_sorted_vec().into_iter();
        found
            .map(|(distance, index, length)| Neighbor {
                index,
                length,
                distance,
            })
            .collect()
    }

    fn offer_each(&self, query: &[S::Symbol], indices: &[usize], nearest: &mut Nearest) {
        for &index in indices {
            let item = self.item(index);
            let total = query.len() + item.len();
            let length = pair::length(
                self.prepared.level,
                query,
                item,
                nearest.least_length(total),
            );
            nearest.offer(index, total, length);
        }
    }

    fn item(&self, index: usize) -> &[S::Symbol] {
        &self.symbols[self.prepared.span(index)]
    }

    /// The lengths against the items before index `end`.
    fn lengths_before(&self, end: usize, query: &[S::Symbol]) -> Vec<usize> {
        let Prepared { level, tiling, .. } = &self.prepared;
        let one_by_one = |index| pair::length(*level, query, self.item(index), 0);
        let Some(mut scan) = self.prepared.scan(query) else {
            return (0..end).map(one_by_one).collect();
        };
        let (mut by_slot, mut slot) = (vec![0; self.len() + LANES], 0);
        for (number, indices) in tiling.tiles().enumerate() {
            // Among items of one length, indices ascend.
            let is_uniform =
                || self.item(indices[0]).len() == self.item(indices[indices.len() - 1]).len();
            if indices[0] < end || !is_uniform() {
                let lengths = by_slot[slot..]
                    .first_chunk_mut()
                    .expect("room for a whole tile");
                scan.run(number, indices, lengths);
            }
            slot += indices.len();
        }
        // The `min` changes no slot. It is cheaper than a bounds check, in the hottest loop here.
        let (slots, last) = (self.slots[..end].iter(), self.len());
        let by_slot = &by_slot[..=last];
        let mut lengths: Vec<usize> = slots
            .map(|&slot| by_slot[last.min(slot as usize)].into())
            .collect();
        for &index in tiling.loose().iter().filter(|&&index| index < end) {
            lengths[index] = one_by_one(index);
        }
        lengths
    }
}

impl<S: Slice + ?Sized> Clone for Collection<S> {
    fn clone(&self) -> Self {
        Self {
            symbols: self.symbols.clone(),
            prepared: self.prepared.clone(),
            slots: self.slots.clone(),
        }
    }
}

impl<S: Slice + ?Sized> fmt::Debug for Collection<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Collection")
            .field("len", &self.len())
            .finish_non_exhaustive()
    }
}

/// The best items so far.
struct Nearest {
    /// Their distance, index and length, with the worst on top.
    found: BinaryHeap<(usize, usize, usize)>,
    count: usize,
    /// Shrinks to that of the worst once `count` are found.
    max_distance: usize,
}

impl Nearest {
    /// The length that an item needs, if it and the query hold `total` symbols together.
    fn least_length(&self, total: usize) -> usize {
        total.saturating_sub(self.max_distance).div_ceil(2)
    }

    fn offer(&mut self, index: usize, total: usize, length: usize) {
        let distance = total - 2 * length;
        if distance > self.max_distance {
            return;
        }
        self.found.push((distance, index, length));
        if self.found.len() > self.count {
            self.found.pop();
            self.max_distance = self.found.peek().map_or(0, |worst| worst.0);
        }
    }
}
