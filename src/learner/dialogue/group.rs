//! One line of an outline.

use std::fmt;
use std::sync::Arc;

use super::pool::ItemId;
use crate::pattern::Pattern;

/// The unanswered items on one side that one term matches. It prints as that term.
///
/// A group is a record of the moment at which it was made, and can be answered at any later one.
#[derive(Clone, PartialEq, Eq)]
pub struct Group<T = Pattern> {
    pub(super) term: T,
    pub(super) is_selected: bool,
    pub(super) example: ItemId,
    /// In order, and never empty.
    pub(super) items: Arc<[ItemId]>,
}

impl<T> Group<T> {
    /// What its items have in common.
    pub fn term(&self) -> &T {
        &self.term
    }

    /// Whether its items are selected, or else left out.
    pub fn is_selected(&self) -> bool {
        self.is_selected
    }

    /// The index of one of its items, to show beside it. In an outline it is the likeliest to be on
    /// the wrong side.
    pub fn example(&self) -> usize {
        self.example as usize
    }

    /// The indices of its items, in order. There is at least one.
    pub fn items(&self) -> impl ExactSizeIterator<Item = usize> + DoubleEndedIterator + Clone {
        self.items.iter().map(|&item| item as usize)
    }
}

impl<T: fmt::Display> fmt::Display for Group<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.term.fmt(f)
    }
}

impl<T: fmt::Debug> fmt::Debug for Group<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Group")
            .field("term", &self.term)
            .field("is_selected", &self.is_selected)
            .field("example", &self.example)
            .field("items", &self.items.len())
            .finish()
    }
}
