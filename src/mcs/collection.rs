//! Many sequences, prepared for repeated queries.

use std::fmt;

use fearless_simd::Level;
#[cfg(feature = "rayon")]
use rayon::prelude::*;

use super::items::{Items, Part};
use super::nearest::{Nearest, Neighbor};
use super::search::Search;
use super::sequence::{Sequence, Slice};

/// How many rows of all pairs share one tiling of the items just before them.
const ROWS: usize = 128;

/// Sequences prepared for many queries: `Collection<[u8]>`, `Collection<str>` and so on.
///
/// It holds a copy of the items, and tables of about three bytes for each symbol. Preparing them
/// costs less than two calls of [`lengths`](super::lengths). With the `rayon` feature, a query
/// against a large collection uses every thread, and gives the same result.
///
/// ```
/// use coverset::mcs::Collection;
///
/// let names = Collection::new(["main.c", "main.o", "notes.txt"]);
/// assert_eq!(names.lengths("mail.c"), [5, 4, 1]);
/// ```
pub struct Collection<S: Slice + ?Sized = [u8]> {
    items: Items<S::Symbol>,
    parts: Vec<Part>,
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
        let (items, mut parts, mut done) = (Items::new(level, symbols, bounds), Vec::new(), 0);
        while done < items.len() {
            let part = items.part(done..items.len());
            done = part.items.end;
            parts.push(part);
        }
        Self { items, parts }
    }

    /// How many items it holds.
    pub fn len(&self) -> usize {
        self.items.len()
    }

    /// Whether it holds no items.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The [`length`](super::length) of `query` against each item, in input order.
    pub fn lengths(&self, query: &(impl Sequence<Slice = S> + ?Sized)) -> Vec<usize> {
        let (query, mut lengths) = (&*query.contents().symbols(), vec![0; self.len()]);
        self.search(query).lengths(&self.parts, None, &mut lengths);
        lengths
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
        let mut recent = None;
        (0..self.len()).map(move |index| self.row(index, &mut recent))
    }

    /// The rows of [`all_pairs`](Self::all_pairs), each computed on the thread that takes it.
    ///
    /// ```
    /// use coverset::mcs::Collection;
    /// use rayon::prelude::*;
    ///
    /// let names = Collection::new(["main.c", "main.o", "util.c"]);
    /// assert_eq!(names.par_all_pairs().flatten_iter().max(), Some(5));
    /// ```
    #[cfg(feature = "rayon")]
    pub fn par_all_pairs(&self) -> impl IndexedParallelIterator<Item = Vec<usize>> {
        // Later rows are longer, so rayon's first, even split would leave threads idle.
        let indices = (0..self.len()).into_par_iter().with_max_len(ROWS);
        indices.map_init(|| None, |recent, index| self.row(index, recent))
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
        self.find(query.contents(), Nearest::by_distance(count, max_distance))
    }

    /// The `count` items with the highest [`ratio`](super::ratio) to `query`, if it is `min_ratio`
    /// or more. Ties go by index.
    ///
    /// Where items differ much in length it ranks better than distance, which favours short ones.
    ///
    /// ```
    /// use coverset::mcs::Collection;
    ///
    /// let files = Collection::new(["x", "docs/learner.md"]);
    /// assert_eq!(files.nearest("learner", 1, usize::MAX)[0].index, 0);
    ///
    /// let best = files.nearest_by_ratio("learner", 1, 0.5)[0];
    /// assert_eq!((best.index, best.ratio()), (1, 14.0 / 22.0));
    /// ```
    pub fn nearest_by_ratio(
        &self,
        query: &(impl Sequence<Slice = S> + ?Sized),
        count: usize,
        min_ratio: f64,
    ) -> Vec<Neighbor> {
        self.find(query.contents(), Nearest::by_ratio(count, min_ratio))
    }

    fn find(&self, query: &S, mut nearest: Nearest) -> Vec<Neighbor> {
        self.search(&query.symbols())
            .nearest(&self.parts, &mut nearest);
        nearest.into_neighbors()
    }

    fn search<'a>(&'a self, query: &'a [S::Symbol]) -> Search<'a, S::Symbol> {
        Search {
            items: &self.items,
            query,
        }
    }

    /// The lengths of one item against those before it.
    ///
    /// Tiles mix the items of a part, so running the item's own part would waste half of it. The
    /// items of that part up to a few rows ahead are tiled anew, and kept in `recent`.
    fn row(&self, index: usize, recent: &mut Option<Part>) -> Vec<usize> {
        let own = self.parts.partition_point(|part| part.items.end <= index);
        let items = &self.parts[own].items;
        recent.take_if(|part| !part.items.contains(&index));
        let recent =
            recent.get_or_insert_with(|| self.items.part(items.start..items.end.min(index + ROWS)));
        let mut lengths = vec![0; index];
        self.search(self.items.get(index))
            .lengths(&self.parts[..own], Some(recent), &mut lengths);
        lengths
    }
}

impl<S: Slice + ?Sized> Clone for Collection<S> {
    fn clone(&self) -> Self {
        Self {
            items: self.items.clone(),
            parts: self.parts.clone(),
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
