//! Many sequences, prepared for repeated queries.

use std::collections::BinaryHeap;
use std::fmt;

use fearless_simd::Level;

use super::lanes::LANES;
use super::pair;
use super::prepared::Prepared;
use super::sequence::{Sequence, Slice};
use super::tiles::SHELF;

/// Sequences prepared for many queries: `Collection<[u8]>`, `Collection<str>` and so on.
///
/// It holds two copies of the items. Preparing them costs as much as about three calls of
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
    /// Where each item starts among the symbols, and where the last one ends.
    bounds: Vec<usize>,
    prepared: Prepared,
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
        let prepared = Prepared::new(level, &symbols, &bounds);
        Self {
            symbols,
            bounds,
            prepared,
        }
    }

    /// How many items it holds.
    pub fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    /// Whether it holds no items.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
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
        let mut limbs = self.prepared.query(query);
        let mut lengths = [[0; LANES]; SHELF / LANES];
        for (first, shelf) in (0..).step_by(SHELF).zip(&self.prepared.shelves) {
            let len = |index: u16| self.item(first + usize::from(index)).len();
            for (number, indices) in shelf.tiles().enumerate() {
                let (shortest, longest) = (len(indices[0]), len(indices[indices.len() - 1]));
                let gap = query.len().clamp(shortest, longest).abs_diff(query.len());
                if gap > nearest.max_distance {
                    continue;
                }
                shelf.run(&mut limbs, number..number + 1, &mut lengths);
                let least = nearest.least_length(query.len() + shortest);
                if usize::from(lengths[number].into_iter().fold(0, u16::max)) < least {
                    continue;
                }
                for (&index, length) in indices.iter().zip(lengths[number].map(usize::from)) {
                    if length >= least {
                        nearest.offer(first + usize::from(index), query.len() + len(index), length);
                    }
                }
            }
            for index in shelf.loose().map(|index| first + index) {
                let (item, level) = (self.item(index), self.prepared.level);
                let total = query.len() + item.len();
                let length = pair::length(level, query, item, nearest.least_length(total));
                nearest.offer(index, total, length);
            }
        }
        let found = nearest.found.into_sorted_vec().into_iter();
        found
            .map(|(distance, index, length)| Neighbor {
                index,
                length,
                distance,
            })
            .collect()
    }

    fn item(&self, index: usize) -> &[S::Symbol] {
        &self.symbols[self.bounds[index]..self.bounds[index + 1]]
    }

    /// The lengths against the items before index `end`.
    fn lengths_before(&self, end: usize, query: &[S::Symbol]) -> Vec<usize> {
        let (mut lengths, mut limbs) = (Vec::with_capacity(end), self.prepared.query(query));
        for (first, shelf) in (0..end).step_by(SHELF).zip(&self.prepared.shelves) {
            let loose =
                |index| pair::length(self.prepared.level, query, self.item(first + index), 0);
            shelf.extend(&mut lengths, &mut limbs, SHELF.min(end - first), loose);
        }
        lengths
    }
}

impl<S: Slice + ?Sized> Clone for Collection<S> {
    fn clone(&self) -> Self {
        Self {
            symbols: self.symbols.clone(),
            bounds: self.bounds.clone(),
            prepared: self.prepared.clone(),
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
