//! The maximal common subsequence (MCS), better known as the longest common subsequence.

mod collection;
mod sequence;
mod words;

pub use collection::{Collection, Neighbor};
pub use sequence::{Sequence, Symbol};

use sequence::Slice;

/// A stretch that two sequences share: `a[run.a..][..run.len] == b[run.b..][..run.len]`.
///
/// For strings all three fields count bytes, and a run never splits a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Run {
    /// Where the run starts in the first sequence.
    pub a: usize,
    /// Where the run starts in the second sequence.
    pub b: usize,
    /// How long it is.
    pub len: usize,
}

/// The length of a longest common subsequence.
pub fn length<A, B>(a: &A, b: &B) -> usize
where
    A: Sequence + ?Sized,
    B: Sequence<Slice = A::Slice> + ?Sized,
{
    words::length(&a.contents().symbols(), &b.contents().symbols())
}

/// The [`length`], if it is at least `least`.
pub fn length_at_least<A, B>(a: &A, b: &B, least: usize) -> Option<usize>
where
    A: Sequence + ?Sized,
    B: Sequence<Slice = A::Slice> + ?Sized,
{
    Some(length(a, b)).filter(|&length| length >= least)
}

/// The [`length`] of `query` against each of `items`, in order.
pub fn lengths<'a, Q, S>(query: &Q, items: impl IntoIterator<Item = &'a S>) -> Vec<usize>
where
    Q: Sequence + ?Sized,
    S: Sequence<Slice = Q::Slice> + ?Sized + 'a,
{
    items.into_iter().map(|item| length(query, item)).collect()
}

/// A longest common subsequence, as runs in order.
pub fn align<A, B>(a: &A, b: &B) -> Vec<Run>
where
    A: Sequence + ?Sized,
    B: Sequence<Slice = A::Slice> + ?Sized,
{
    align_leftmost(a, b)
}

/// Like [`align`], with each pair as early as possible in `a`, then in `b`.
pub fn align_leftmost<A, B>(a: &A, b: &B) -> Vec<Run>
where
    A: Sequence + ?Sized,
    B: Sequence<Slice = A::Slice> + ?Sized,
{
    let (a, b) = (a.contents(), b.contents());
    let mut runs = words::align_leftmost(&a.symbols(), &b.symbols());
    Slice::locate(a, b, &mut runs);
    runs
}
