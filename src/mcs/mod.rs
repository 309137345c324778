//! The maximal common subsequence (MCS), better known as the longest common subsequence.
//!
//! ```
//! use coverset::mcs;
//!
//! let (a, b) = ("test1.ss", "test2.c");
//! assert_eq!(mcs::length(a, b), 5);
//!
//! let shared: Vec<_> = mcs::align(a, b).iter().map(|run| &a[run.a..][..run.len]).collect();
//! assert_eq!(shared, ["test", "."]);
//! ```
//!
//! | To compare | Use |
//! |---|---|
//! | One pair | [`length`], [`length_at_least`], [`ratio`], [`align`], [`align_leftmost`] |
//! | Two lists of lines, or of anything `Hash + Eq` | [`diff()`] |
//! | One query with many items, once | [`lengths`] |
//! | Many queries with the same items | [`Collection`] |
//!
//! The others take strings, which they compare by character, or slices of bytes, characters or unsigned
//! integers. Results are exact and the same on every CPU. There is no limit on length: space is
//! linear, and time is about the length times the number of differences, divided by the width of a
//! vector.
//!
//! # The recurrence
//!
//! Along a row of the textbook table, the length for `a[..i]` and `b[..j]` either stays or steps up
//! by one as `j` grows. So a row is one bit for each symbol of `b`, set where it steps, and the
//! answer is the number of steps in the last row. The next symbol of `a` moves each step down to
//! the first match since the step before, and a match after the last step adds one. A subtraction
//! does that for a whole word:
//!
//! ```text
//! steps = (steps - (matches & !steps) - borrow) & (steps | matches)
//! ```
//!
//! The borrow out of a word says that the length up to there has just grown. Machine words have a
//! flag for it, and vector lanes keep their top bit spare to catch it.
//!
//! An alignment is a walk back through the rows. In each, it finds the last *stop*, a step or a
//! match, in the part of `b` that is still unused, and pairs it if it is a match. That gives the
//! rightmost alignment.
//!
//! # The paths
//!
//! The SIMD level is chosen at run time, and the path follows from the input: match masks from
//! vector comparisons for short pairs, from small tables for medium ones, Myers's O(ND) search for nearly
//! equal ones, a band of skewed strips for long ones, and one item in each lane for batches.
//! `docs/mcs.md` says when each is taken and what it costs.

mod alphabet;
mod band;
mod batch;
mod blocks;
mod coded;
mod collection;
mod diff;
mod greedy;
mod items;
mod kernel;
mod lanes;
mod level;
mod nearest;
mod pair;
mod replay;
mod row;
mod search;
mod sequence;
mod strip;
mod symbol;
mod text;
mod tiles;
mod trace;
mod words;

use sequence::Slice;

pub use collection::Collection;
pub use diff::{Edit, diff};
#[doc(hidden)]
pub use kernel::{Kernel, Path};
pub use nearest::Neighbor;
pub use sequence::Sequence;
pub use symbol::Symbol;
pub use trace::Run;

/// The length of a longest common subsequence.
///
/// ```
/// use coverset::mcs;
///
/// assert_eq!(mcs::length(b"kitten", b"sitting"), 4);
/// assert_eq!(mcs::length(&[7_u32, 1 << 20, 9], &[1 << 20, 9, 7]), 2);
///
/// // These two letters share their first byte.
/// assert_eq!(mcs::length("é", "è"), 0);
/// assert_eq!(mcs::length("é".as_bytes(), "è".as_bytes()), 1);
/// ```
#[inline]
pub fn length<A, B>(a: &A, b: &B) -> usize
where
    A: Sequence + ?Sized,
    B: Sequence<Slice = A::Slice> + ?Sized,
{
    Kernel::best().length(a.contents(), b.contents())
}

/// The [`length`], if it is at least `least`. A high cutoff rejects long pairs early.
///
/// ```
/// use coverset::mcs;
///
/// assert_eq!(mcs::length_at_least("core", "core.1", 4), Some(4));
/// assert_eq!(mcs::length_at_least("core", "cord.1", 4), None);
/// ```
#[inline]
pub fn length_at_least<A, B>(a: &A, b: &B, least: usize) -> Option<usize>
where
    A: Sequence + ?Sized,
    B: Sequence<Slice = A::Slice> + ?Sized,
{
    Kernel::best().length_at_least(a.contents(), b.contents(), least)
}

/// How alike two sequences are, from 0 to 1: twice the [`length`], over both their lengths together.
///
/// Only equal sequences give 1, and two empty ones are equal. Strings count characters.
///
/// ```
/// use coverset::mcs;
///
/// assert_eq!(mcs::ratio("año", "ano"), 4.0 / 6.0);
/// assert_eq!(mcs::ratio("cat", "dog"), 0.0);
/// assert_eq!(mcs::ratio("", ""), 1.0);
/// ```
#[inline]
pub fn ratio<A, B>(a: &A, b: &B) -> f64
where
    A: Sequence + ?Sized,
    B: Sequence<Slice = A::Slice> + ?Sized,
{
    nearest::ratio(length(a, b), a.contents().count() + b.contents().count())
}

/// The [`length`] of `query` against each of `items`, in order.
///
/// For many queries against the same items, a [`Collection`] is faster.
///
/// ```
/// use coverset::mcs;
///
/// assert_eq!(mcs::lengths("mail.c", ["main.c", "main.o", "notes.txt"]), [5, 4, 1]);
/// ```
pub fn lengths<'a, Q, S>(query: &Q, items: impl IntoIterator<Item = &'a S>) -> Vec<usize>
where
    Q: Sequence + ?Sized,
    S: Sequence<Slice = Q::Slice> + ?Sized + 'a,
{
    Kernel::best().lengths(query.contents(), items.into_iter().map(S::contents))
}

/// A longest common subsequence, as runs in order. No run is empty or continues the one before.
///
/// Where there are several, the choice depends on `a` and `b` alone, but may change between
/// versions of this crate. [`align_leftmost`] promises one.
///
/// ```
/// use coverset::mcs::{self, Run};
///
/// // Runs count bytes, so they can slice the strings.
/// let runs = mcs::align("año.txt", "mañana.txt");
/// assert_eq!(runs, [Run { a: 0, b: 1, len: 3 }, Run { a: 4, b: 7, len: 4 }]);
/// ```
#[inline]
pub fn align<A, B>(a: &A, b: &B) -> Vec<Run>
where
    A: Sequence + ?Sized,
    B: Sequence<Slice = A::Slice> + ?Sized,
{
    Kernel::best().align(a.contents(), b.contents())
}

/// Like [`align`], with each pair in turn as early as possible in `a`, then in `b`.
///
/// It is somewhat slower, as it copies its input and cannot set a common suffix aside.
///
/// ```
/// use coverset::mcs::{self, Run};
///
/// assert_eq!(mcs::align_leftmost("xaa", "a"), [Run { a: 1, b: 0, len: 1 }]);
/// ```
pub fn align_leftmost<A, B>(a: &A, b: &B) -> Vec<Run>
where
    A: Sequence + ?Sized,
    B: Sequence<Slice = A::Slice> + ?Sized,
{
    Kernel::best().align_leftmost(a.contents(), b.contents())
}
