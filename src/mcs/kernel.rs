//! The public operations at a given SIMD level.

use std::fmt;
use std::hash::Hash;

use fearless_simd::Level;

use super::band::{self, Guess};
use super::coded::{self, Buffer, Coded};
use super::diff::{Edit, diff_at};
use super::replay::{self, CELLS_PER_SYMBOL};
use super::sequence::{Sequence, Slice};
use super::trace::{Goal, Run, Trace};
use super::{Collection, Symbol, batch, blocks, greedy, pair, text};

/// The operations of this module at one SIMD level.
///
/// It lets this crate's tests and benchmarks reach every level and path. It is not a stable API.
#[derive(Clone, Copy, Debug)]
pub struct Kernel(Level);

/// A path that [`Kernel`] can be made to take, whatever the input and without trimming.
#[derive(Clone, Copy, Debug)]
pub enum Path {
    /// Rows in machine words, wherever the symbols fit bytes.
    Blocks,
    /// The O(ND) search.
    Greedy,
    /// Strips, with a replay for alignment.
    Strips,
    /// Strips, with Hirschberg's split even on small inputs.
    Splits,
}

/// The cheapest way to read a pair.
enum View<'a> {
    /// Comparing these bytes gives the same result.
    Bytes(&'a [u8], &'a [u8]),
    /// Short strings, with wide characters on both sides.
    Text(&'a [u8], &'a [u8]),
    Symbols,
}

impl<'a> View<'a> {
    #[inline]
    fn of<S: Slice + ?Sized>(a: &'a S, b: &'a S) -> Self {
        match a.raw().zip(b.raw()) {
            Some((x, y)) if a.compares_raw() || b.compares_raw() => Self::Bytes(x, y),
            Some((x, y)) if x.len().max(y.len()) <= text::MAX_BYTES => Self::Text(x, y),
            _ => Self::Symbols,
        }
    }
}

impl Kernel {
    /// The best level that this CPU has.
    #[inline]
    pub fn best() -> Self {
        Self(Level::new())
    }

    /// Every level that this CPU has, the best first.
    pub fn all() -> Vec<Self> {
        let best = Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let lower = [
            best.as_avx2().map(Level::Avx2),
            best.as_sse4_2().map(Level::Sse4_2),
            best.as_sse2().map(Level::Sse2),
        ];
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let lower: [Option<Level>; 0] = [];
        let mut levels = vec![best];
        levels.extend(lower.into_iter().flatten());
        levels.dedup_by_key(|level| std::mem::discriminant(level));
        levels.into_iter().map(Self).collect()
    }

    /// See [`length`](super::length).
    #[inline]
    pub fn length<S: Slice + ?Sized>(self, a: &S, b: &S) -> usize {
        self.length_or_less(a, b, 0)
    }

    /// See [`length_at_least`](super::length_at_least).
    #[inline]
    pub fn length_at_least<S: Slice + ?Sized>(self, a: &S, b: &S, least: usize) -> Option<usize> {
        Some(self.length_or_less(a, b, least)).filter(|&length| length >= least)
    }

    #[inline]
    fn length_or_less<S: Slice + ?Sized>(self, a: &S, b: &S, least: usize) -> usize {
        match View::of(a, b) {
            View::Bytes(a, b) if S::IS_RAW => pair::length(self.0, a, b, least),
            View::Text(a, b) if S::IS_RAW => text::length(self.0, a, b),
            _ => pair::length(self.0, &a.symbols(), &b.symbols(), least),
        }
    }

    /// See [`lengths`](super::lengths).
    pub fn lengths<'a, S>(self, query: &S, items: impl Iterator<Item = &'a S>) -> Vec<usize>
    where
        S: Slice + ?Sized,
    {
        if let Some(query) = query.raw().filter(|_| query.compares_raw()) {
            let items = items.map(|item| item.raw().unwrap_or_default());
            return batch::lengths(self.0, query, items);
        }
        items.map(|item| self.length(query, item)).collect()
    }

    /// See [`align`](super::align).
    #[inline]
    pub fn align<S: Slice + ?Sized>(self, a: &S, b: &S) -> Vec<Run> {
        match View::of(a, b) {
            View::Bytes(a, b) if S::IS_RAW => pair::align(self.0, a, b),
            View::Text(a, b) if S::IS_RAW => text::align(self.0, a, b),
            _ => S::locate(a, b, pair::align(self.0, &a.symbols(), &b.symbols())),
        }
    }

    /// See [`align_leftmost`](super::align_leftmost).
    pub fn align_leftmost<S: Slice + ?Sized>(self, a: &S, b: &S) -> Vec<Run> {
        if S::IS_RAW
            && let View::Bytes(a, b) = View::of(a, b)
        {
            return pair::align_leftmost(self.0, a, b);
        }
        let runs = pair::align_leftmost(self.0, &a.symbols(), &b.symbols());
        S::locate(a, b, runs)
    }

    /// See [`diff`](super::diff()).
    pub fn diff<T: Hash + Eq>(self, old: &[T], new: &[T]) -> Vec<Edit> {
        diff_at(self.0, old, new)
    }

    /// See [`Collection::new`].
    pub fn collection<S: Slice + ?Sized>(
        self,
        items: impl IntoIterator<Item: Sequence<Slice = S>>,
    ) -> Collection<S> {
        Collection::at_level(self.0, items)
    }

    /// The length by `path`, if it is at least `least`.
    pub fn length_by<T: Symbol>(self, path: Path, a: &[T], b: &[T], least: usize) -> Option<usize> {
        let length = match (path, coded::bytes(self.0, a, b, &mut Buffer::new())) {
            _ if least > a.len().min(b.len()) => None,
            (Path::Blocks, Some((a, b))) => Some(blocks::length(self.0, a, b, least)),
            (Path::Greedy, _) if a.len().min(b.len()) >= T::LANES => greedy::search(
                self.0,
                a,
                b,
                usize::MAX,
                Goal::Length,
                &mut Trace::default(),
            )
            .ok(),
            _ => band::length(self.0, &Coded::new(a, b), least, Guess::default()),
        };
        length.filter(|&length| length >= least)
    }

    /// The rightmost alignment by `path`, the last run first.
    pub fn align_by<T: Symbol>(self, path: Path, a: &[T], b: &[T]) -> Vec<Run> {
        let mut trace = Trace::default();
        let mut by_strips = |cells| {
            replay::align(
                self.0,
                &Coded::new(a, b),
                Guess::default(),
                cells,
                &mut trace,
            )
        };
        match (path, coded::bytes(self.0, a, b, &mut Buffer::new())) {
            (Path::Blocks, Some((a, b))) => blocks::align(self.0, a, b, &mut trace),
            (Path::Greedy, _) if a.len().min(b.len()) >= T::LANES => {
                _ = greedy::search(self.0, a, b, usize::MAX, Goal::Rightmost, &mut trace)
            }
            (Path::Splits, _) => by_strips(32),
            _ => by_strips(CELLS_PER_SYMBOL),
        }
        trace.postponed(b).into_runs()
    }
}

impl fmt::Display for Kernel {
    /// Writes the name of the level, such as `Avx2`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let debug = format!("{:?}", self.0);
        f.pad(debug.split('(').next().unwrap_or_default())
    }
}
