//! Cover sets: a short description of every item added so far, kept up by Baltes's UCS algorithm.
//!
//! ```
//! use coverset::cover::Cover;
//! use coverset::unit::Prototype;
//!
//! let mut cover = Cover::new(Prototype::new("main.c"), 2)?;
//! for name in ["main.c", "test1.c", "test2.h"] {
//!     cover.add(name)?;
//! }
//! assert_eq!(cover.to_string(), "(main test$d) (.) (c h)");
//! assert_eq!(cover.match_value("main.c"), Some(0));
//! assert_eq!(cover.match_value("test7.h"), Some(7));
//! assert_eq!(cover.match_value("test7.o"), None);
//! # Ok::<(), coverset::Error>(())
//! ```

mod disjunction;

use std::fmt;
use std::sync::Arc;

use disjunction::{Disjunction, Rules};

use crate::pattern::{Pattern, Vocabulary};
use crate::similarity::{Difference, Metric, Subsequence};
use crate::unit::{Adjusted, Prototype};
use crate::{Error, Item};

/// The longest item that a cover takes, in bytes. Merging two terms takes time in proportion to the
/// product of their lengths.
pub const MAX_ITEM_LEN: usize = 16 << 10;

/// For each unit of a [`Prototype`], a list of a few patterns, called terms.
///
/// A cover matches an item when each of its adjusted units matches a term in its own list, and it
/// never stops matching an item that was added. It displays as in the appendix of Baltes's paper.
#[derive(Clone)]
pub struct Cover<M = Subsequence> {
    // These two are shared, since a learner tries answers out on copies.
    prototype: Arc<Prototype>,
    rules: Arc<Rules<M>>,
    lists: Vec<Disjunction>,
}

impl Cover {
    /// An empty cover, with room for `max_terms` terms in each list.
    ///
    /// # Errors
    ///
    /// If `max_terms` is zero, or the prototype is over [`MAX_ITEM_LEN`].
    pub fn new(prototype: Prototype, max_terms: usize) -> Result<Self, Error> {
        Self::with_metric(prototype, max_terms, Subsequence, Vocabulary::new())
    }
}

impl<M: Metric> Cover<M> {
    /// As [`new`](Cover::new), with the caller's own metric and groups.
    ///
    /// A full list merges two words of one group before any other pair of terms.
    ///
    /// # Errors
    ///
    /// If `max_terms` is zero, or the prototype is over [`MAX_ITEM_LEN`].
    pub fn with_metric(
        prototype: Prototype,
        max_terms: usize,
        metric: M,
        vocabulary: Vocabulary,
    ) -> Result<Self, Error> {
        Error::check_len(prototype.text(), MAX_ITEM_LEN)?;
        Ok(Self {
            rules: Rules::new(max_terms, metric, vocabulary)?.into(),
            lists: vec![Disjunction::default(); prototype.unit_count()],
            prototype: prototype.into(),
        })
    }

    /// Widens the cover until it matches `item`.
    ///
    /// A unit that no term matches becomes a term. If its list is then over the limit, the two
    /// terms that differ least are [generalised](Pattern::generalize) into one.
    ///
    /// # Errors
    ///
    /// If the item is over [`MAX_ITEM_LEN`].
    pub fn add(&mut self, item: impl Item) -> Result<(), Error> {
        Error::check_len(item.text(), MAX_ITEM_LEN)?;
        self.add_units(&self.prototype.adjust(item.text()));
        Ok(())
    }

    /// How loosely the cover fits `item`, from 0 to 100, or `None` if it does not match.
    ///
    /// This is the mean, rounded down, of each unit's least difference to a term that matches it.
    pub fn match_value(&self, item: impl Item) -> Option<u32> {
        self.value_of_units(&self.prototype.adjust(item.text()))
    }

    /// The term that best fits each unit of `item`, or `None` if the cover does not match.
    pub fn matching_terms(&self, item: impl Item) -> Option<Vec<&Pattern>> {
        let units = self.prototype.adjust(item.text());
        self.beside(&units)
            .map(|(list, unit)| Some(list.best_fit(unit, &self.rules)?.1))
            .collect()
    }

    pub(crate) fn add_units(&mut self, units: &Adjusted<'_>) {
        for (list, unit) in self.lists.iter_mut().zip(units.iter()) {
            list.add(unit, &self.rules);
        }
    }

    pub(crate) fn matches_units(&self, units: &Adjusted<'_>) -> bool {
        self.beside(units).all(|(list, unit)| list.matches(unit))
    }

    pub(crate) fn value_of_units(&self, units: &Adjusted<'_>) -> Option<u32> {
        self.mean(units, |list, unit| {
            Some(list.best_fit(unit, &self.rules)?.0)
        })
    }

    /// The match value that `units` would have once added.
    pub(crate) fn value_if_added(&self, units: &Adjusted<'_>) -> Option<u32> {
        self.mean(units, |list, unit| {
            Some(list.fit_if_added(unit, &self.rules))
        })
    }

    fn mean(
        &self,
        units: &Adjusted<'_>,
        fit: impl Fn(&Disjunction, &[u8]) -> Option<Difference>,
    ) -> Option<u32> {
        let mut sum = 0;
        for (list, unit) in self.beside(units) {
            sum += u32::from(fit(list, unit)?.percent());
        }
        Some(sum / self.lists.len() as u32)
    }
}

impl<M> Cover<M> {
    /// The terms of each unit's list, oldest first.
    pub fn terms(&self) -> impl ExactSizeIterator<Item = &[Pattern]> {
        self.lists.iter().map(Disjunction::terms)
    }

    /// Whether nothing has been added.
    pub fn is_empty(&self) -> bool {
        self.terms().all(<[_]>::is_empty)
    }

    /// Whether, unit by unit, each term of `other` is [subsumed](Pattern::subsumes) by one of these.
    pub(crate) fn subsumes(&self, other: &Self) -> bool {
        self.terms().zip(other.terms()).all(|(ours, theirs)| {
            let subsumed = |their| ours.iter().any(|our| our.subsumes(their));
            theirs.iter().all(subsumed)
        })
    }

    pub(crate) fn match_everything(&mut self) {
        self.lists.fill(Disjunction::everything());
    }

    fn beside<'t>(&self, units: &Adjusted<'t>) -> impl Iterator<Item = (&Disjunction, &'t [u8])> {
        self.lists.iter().zip(units.iter().copied())
    }
}

impl<M> fmt::Display for Cover<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_empty() {
            return f.pad("()");
        }
        let list = |terms: &[Pattern]| {
            let terms: Vec<_> = terms.iter().map(|term| term.baltes().to_string()).collect();
            format!("({})", terms.join(" "))
        };
        f.pad(&self.terms().map(list).collect::<Vec<_>>().join(" "))
    }
}

impl<M> fmt::Debug for Cover<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Cover({self})")
    }
}
