//! The version space of string patterns.

use super::{Accepts, Covers, VersionSpace};
use crate::cover::{Cover, MAX_ITEM_LEN};
use crate::pattern::Vocabulary;
use crate::similarity::{Metric, Subsequence};
use crate::unit::{Adjusted, Prototype};
use crate::{Error, Escaped, Item};

/// The space of string patterns, whose covers are [`Cover`]s. It takes any [`Item`].
///
/// ```
/// use coverset::svs::{Settings, Strings, Svs};
///
/// let space = Strings::new().max_terms(4).vocabulary("hex = [0-9a-f]".parse()?);
/// let svs = Svs::over(space, "3f2a.pack", Settings::default())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Strings<M = Subsequence> {
    pub(super) prototype: Prototype,
    pub(super) terms: usize,
    pub(super) extra_terms: usize,
    pub(super) vocabulary: Vocabulary,
    metric: M,
}

impl Strings {
    /// The paper's space: three terms in every list, its classes and its metric.
    pub fn new() -> Self {
        Self {
            prototype: Prototype::new(""),
            terms: 3,
            extra_terms: 3,
            vocabulary: Vocabulary::new(),
            metric: Subsequence,
        }
    }
}

impl Default for Strings {
    fn default() -> Self {
        Self::new()
    }
}

impl<M> Strings<M> {
    /// Sets the most terms for each unit of a main cover.
    pub fn max_terms(self, terms: usize) -> Self {
        Self { terms, ..self }
    }

    /// Sets the most terms for each unit of an extra cover. With more, the learner asks for longer
    /// and makes fewer errors.
    pub fn max_extra_terms(self, extra_terms: usize) -> Self {
        Self {
            extra_terms,
            ..self
        }
    }

    /// Lets terms merge into the caller's groups of characters and words. A group is one term.
    pub fn vocabulary(self, vocabulary: Vocabulary) -> Self {
        Self { vocabulary, ..self }
    }

    /// Replaces the metric. A learner with a metric of its own cannot be saved.
    pub fn metric<N: Metric + Clone>(self, metric: N) -> Strings<N> {
        Strings {
            prototype: self.prototype,
            terms: self.terms,
            extra_terms: self.extra_terms,
            vocabulary: self.vocabulary,
            metric,
        }
    }
}

impl<M: Metric + Clone> VersionSpace for Strings<M> {
    type Key = [u8];
    type OwnedKey = Vec<u8>;
    type Example<'k> = Adjusted<'k>;
    type Cover = Cover<M>;

    fn start(&mut self, prototype: &[u8]) -> Result<Covers<Cover<M>>, Error> {
        Error::check_len(prototype, MAX_ITEM_LEN)?;
        self.prototype = Prototype::new(prototype);
        let cover = |terms| {
            let (metric, vocabulary) = (self.metric.clone(), self.vocabulary.clone());
            Cover::with_metric(self.prototype.clone(), terms, metric, vocabulary)
        };
        Ok(Covers {
            main: cover(self.terms)?,
            extra: cover(self.extra_terms)?,
        })
    }

    fn prepare<'k>(&self, text: &'k [u8]) -> Result<Adjusted<'k>, Error> {
        Error::check_len(text, MAX_ITEM_LEN)?;
        Ok(self.prototype.adjust(text))
    }

    fn describe(text: &[u8]) -> String {
        Escaped(text).to_string()
    }

    fn add(&self, cover: &mut Cover<M>, units: &Adjusted<'_>) {
        cover.add_units(units);
    }

    fn add_everything(&self, cover: &mut Cover<M>) {
        cover.match_everything();
    }

    fn includes(&self, outer: &Cover<M>, inner: &Cover<M>) -> bool {
        outer.subsumes(inner)
    }

    fn match_value(&self, cover: &Cover<M>, units: &Adjusted<'_>) -> Option<u32> {
        cover.value_of_units(units)
    }

    fn matches(&self, cover: &Cover<M>, units: &Adjusted<'_>) -> bool {
        cover.matches_units(units)
    }

    fn value_if_added(&self, cover: &Cover<M>, units: &Adjusted<'_>) -> Option<u32> {
        cover.value_if_added(units)
    }
}

impl<M: Metric + Clone, I: Item> Accepts<I> for Strings<M> {
    type Target = I::Target;

    fn key(item: &I) -> &[u8] {
        item.text()
    }

    fn target(item: &I) -> &I::Target {
        item.target()
    }
}
