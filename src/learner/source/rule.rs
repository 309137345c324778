//! What the dialogue needs of a kind of item and its rules.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::sync::Arc;

use super::offers::Offers;
use crate::layers::Explanation;
use crate::learner::weights::Weights;
use crate::learner::words::Mark;

/// What a [`Learner`](crate::Learner) learns, such as a [`Concept`](crate::Concept): layers of
/// terms that take items in and leave them out by turns. It cannot be implemented elsewhere.
pub trait Rule: Clone + Debug + Display + Eq + Send + Sync + 'static {
    /// One test of an item, such as a [`Pattern`](crate::pattern::Pattern).
    type Term: Clone + Debug + Display + Eq + Hash + Send + Sync;

    #[doc(hidden)]
    #[expect(private_bounds, reason = "it seals the trait")]
    type Source: Source<Self>;
}

/// Where the terms of `R` come from. A value holds the settings that they depend on.
pub(crate) trait Source<R: Rule>: Clone + Debug + Eq + Send + Sync {
    /// A term in a form that is cheap to make, as few are ever spelt out.
    type Form: Send + Sync;

    /// Its column of the table of weights.
    fn weights() -> Arc<Weights>;

    /// Offers terms for `rows`: first the one for all, and then, among others, each row's name.
    fn offer<'w>(&self, rows: &[&[u8]], weights: &'w Weights) -> Offers<'w, Self::Form>;

    /// The term that one of the offered `forms` stands for.
    fn spell(&self, forms: &[Self::Form], place: usize, rows: &[Box<[u8]>]) -> R::Term;

    /// A term that matches `text`, and no text that is another item.
    fn name(&self, text: &[u8]) -> R::Term;

    /// Hands over what `text` may share with a group of others.
    fn marks(&self, text: &[u8], found: impl FnMut(Mark));

    /// A function that hands over the place of each of `terms` that matches a text, in order.
    fn tests<'t>(
        &'t self,
        terms: &'t [&'t R::Term],
    ) -> impl Fn(&[u8], &mut dyn FnMut(usize)) + Sync + 't;

    /// A function that says whether `rule` selects a text, made for about `calls` calls.
    fn selector<'r>(&'r self, rule: &'r R, calls: usize) -> impl Fn(&[u8]) -> bool + Sync + 'r;

    fn explain<'r>(&self, rule: &'r R, text: &[u8]) -> Explanation<'r, R::Term>;

    /// Refuses a rule from the caller that cannot be tried on these items.
    fn accept(&self, rule: &R) -> Result<(), crate::Error>;

    /// Refuses a text that cannot be an item, and so could not be named.
    fn accept_text(&self, _: &[u8]) -> Result<(), crate::Error> {
        Ok(())
    }

    fn rule(&self, layers: Vec<Vec<R::Term>>) -> R;

    /// The rule that is best shown for learned `layers`. It selects the same of `rows`.
    fn tidy(&self, layers: Vec<Vec<R::Term>>, _rows: &[Box<[u8]>]) -> R {
        self.rule(layers)
    }

    /// The terms that [`tidy`](Self::tidy) could have made `term` of, itself included.
    fn pieces(term: &R::Term) -> Vec<R::Term> {
        vec![term.clone()]
    }

    /// Whether a learned rule may have exceptions.
    fn has_exceptions(&self) -> bool {
        true
    }

    /// `rule`, less the terms that decide no item of any list.
    fn simplify(rule: R) -> R {
        rule
    }

    fn layers(rule: &R) -> &[Vec<R::Term>];
}
