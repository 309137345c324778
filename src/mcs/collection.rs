//! Many sequences, prepared for repeated queries.

use std::fmt;

use super::{Sequence, Slice, words};

/// Sequences prepared for many queries: `Collection<[u8]>`, `Collection<str>` and so on.
pub struct Collection<S: Slice + ?Sized = [u8]> {
    items: Vec<Vec<S::Symbol>>,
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
        let items = items.into_iter();
        let items = items
            .map(|item| item.contents().symbols().into_owned())
            .collect();
        Self { items }
    }

    /// How many items it holds.
    pub fn len(&self) -> usize {
        self.items.len()
    }

    /// Whether it holds no items.
    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    /// The [`length`](super::length) of `query` against each item, in input order.
    pub fn lengths(&self, query: &(impl Sequence<Slice = S> + ?Sized)) -> Vec<usize> {
        super::lengths(&*query.contents().symbols(), &self.items)
    }

    /// For each item in turn, its lengths against the items before it.
    pub fn all_pairs(&self) -> impl ExactSizeIterator<Item = Vec<usize>> {
        (0..self.len()).map(|index| super::lengths(&self.items[index], &self.items[..index]))
    }

    /// The `count` items nearest to `query` within `max_distance`, by distance and then index.
    pub fn nearest(
        &self,
        query: &(impl Sequence<Slice = S> + ?Sized),
        count: usize,
        max_distance: usize,
    ) -> Vec<Neighbor> {
        let query = query.contents().symbols();
        let neighbors = self.items.iter().enumerate().map(|(index, item)| {
            let length = words::length(&query, item);
            let distance = query.len() + item.len() - 2 * length;
            Neighbor {
                index,
                length,
                distance,
            }
        });
        let mut near: Vec<_> = neighbors.filter(|n| n.distance <= max_distance).collect();
        near.sort_by_key(|neighbor| neighbor.distance);
        near.truncate(count);
        near
    }
}

impl<S: Slice + ?Sized> Clone for Collection<S> {
    fn clone(&self) -> Self {
        Self {
            items: self.items.clone(),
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
