//! What the algorithm needs to know about the things that it learns over.

use std::borrow::Borrow;
use std::fmt::Debug;
use std::hash::Hash;

use super::Side;
use crate::Error;

/// A language of covers, ordered from specific to general, that an [`Svs`](super::Svs) learns in.
///
/// [`Strings`](super::Strings), [`Disjunctive`](super::Disjunctive) and [`Lattice`](super::Lattice)
/// are the paper's three. To add another, implement this and [`Accepts`].
pub trait VersionSpace {
    /// An item's identity: equal keys are one question.
    type Key: ?Sized + Eq + Hash + ToOwned<Owned = Self::OwnedKey>;
    /// A key as the record of answers keeps it.
    type OwnedKey: Borrow<Self::Key> + Clone + Debug;
    /// An item made ready to be compared with covers.
    type Example<'k>
    where
        Self::Key: 'k;
    /// A description of a set of items.
    type Cover: Clone + Debug;

    /// Sees the first example, before any other call, and returns an empty cover and an empty
    /// extra cover.
    ///
    /// # Errors
    ///
    /// If the space cannot work with this first example, or with its own settings.
    fn start(&mut self, prototype: &Self::Key) -> Result<Covers<Self::Cover>, Error>;

    /// Makes an item ready.
    ///
    /// # Errors
    ///
    /// If the item is outside the space's limits.
    fn prepare<'k>(&self, key: &'k Self::Key) -> Result<Self::Example<'k>, Error>;

    /// Names an item in an error message.
    fn describe(key: &Self::Key) -> String;

    /// Widens `cover` as little as possible to match `example` too.
    fn add(&self, cover: &mut Self::Cover, example: &Self::Example<'_>);

    /// Widens `cover` to match everything.
    fn add_everything(&self, cover: &mut Self::Cover);

    /// Whether `outer` matches everything that `inner` does. It may miss some such pairs.
    fn includes(&self, outer: &Self::Cover, inner: &Self::Cover) -> bool;

    /// How loosely `cover` fits `example`, lower being closer, or `None` if it does not match.
    fn match_value(&self, cover: &Self::Cover, example: &Self::Example<'_>) -> Option<u32>;

    /// Whether `cover` matches `example`. Override it only to be faster.
    fn matches(&self, cover: &Self::Cover, example: &Self::Example<'_>) -> bool {
        self.match_value(cover, example).is_some()
    }

    /// The match value that `example` would have once added. Override it only to be faster.
    fn value_if_added(&self, cover: &Self::Cover, example: &Self::Example<'_>) -> Option<u32> {
        let mut cover = cover.clone();
        self.add(&mut cover, example);
        self.match_value(&cover, example)
    }
}

/// A [`VersionSpace`] that takes values of type `I` as items.
pub trait Accepts<I>: VersionSpace {
    /// What an [`Oracle`](crate::Oracle) is handed.
    type Target: ?Sized;

    /// The item's identity.
    fn key(item: &I) -> &Self::Key;

    /// The value to show to the oracle.
    fn target(item: &I) -> &Self::Target;
}

/// The two covers of one [`Side`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Covers<C> {
    /// Describes the items that were answered for this side.
    pub main: C,
    /// Describes items that were asked about although a main cover matched them. Whatever both of
    /// a side's covers match is not asked about.
    pub extra: C,
}

/// Something of which each side has one.
#[derive(Clone, Debug)]
pub(super) struct BySide<T>([T; 2]);

impl<T: Clone> BySide<T> {
    pub(super) fn both(value: T) -> Self {
        Self([value.clone(), value])
    }
}

impl<T> std::ops::Index<Side> for BySide<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        &self.0[side as usize]
    }
}

impl<T> std::ops::IndexMut<Side> for BySide<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self.0[side as usize]
    }
}
