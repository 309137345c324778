//! One unit's list of terms, and its update (UCS).

use crate::Error;
use crate::pattern::{Pattern, Token, Vocabulary};
use crate::similarity::{Difference, Metric};

/// How the lists of one cover grow.
pub(super) struct Rules<M> {
    max_terms: usize,
    metric: M,
    vocabulary: Vocabulary,
}

impl<M: Metric> Rules<M> {
    pub(super) fn new(max_terms: usize, metric: M, vocabulary: Vocabulary) -> Result<Self, Error> {
        if max_terms == 0 {
            return Err(Error::ZeroTerms);
        }
        Ok(Self {
            max_terms,
            metric,
            vocabulary,
        })
    }

    /// What merging two terms would lose. The caller vouches for a word group, so it loses nothing.
    fn merge_cost(&self, a: &Pattern, b: &Pattern) -> Difference {
        match self.vocabulary.shared_word_group(a, b) {
            Some(_) => Difference::ZERO,
            None => self.metric.difference(a, b).rounded_down(),
        }
    }

    #[inline]
    fn fit(&self, term: &Pattern, unit: &[u8]) -> Difference {
        self.metric.fit(term, unit).rounded_down()
    }

    fn merge(&self, older: &Pattern, newer: &Pattern) -> Pattern {
        older.generalize_with(newer, &self.vocabulary)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Disjunction {
    terms: Vec<Pattern>,
    /// In a full list, the cost and places of the cheapest pair to merge. Classifying needs it far
    /// more often than the list changes.
    closest: Option<(Difference, usize, usize)>,
}

/// How a list makes room for a new term.
enum Update {
    Append,
    /// Merges the new term with the one at this place.
    MergeNew(usize),
    /// Merges the terms at these places, and appends the new one.
    MergeOld(usize, usize),
}

impl Disjunction {
    pub(super) fn everything() -> Self {
        Self {
            terms: vec![Pattern::new([Token::ANYTHING])],
            closest: None,
        }
    }

    pub(super) fn terms(&self) -> &[Pattern] {
        &self.terms
    }

    pub(super) fn matches(&self, unit: &[u8]) -> bool {
        self.terms.iter().any(|term| term.matches(unit))
    }

    /// The matching term that differs least from `unit`.
    #[inline]
    pub(super) fn best_fit(
        &self,
        unit: &[u8],
        rules: &Rules<impl Metric>,
    ) -> Option<(Difference, &Pattern)> {
        let mut best: Option<(Difference, &Pattern)> = None;
        for term in self.terms.iter().filter(|term| term.matches(unit)) {
            let difference = rules.fit(term, unit);
            if best.is_none_or(|(least, _)| difference < least) {
                best = Some((difference, term));
            }
        }
        best
    }

    /// The best fit after [`add`](Self::add), without building the new list.
    pub(super) fn fit_if_added(&self, unit: &[u8], rules: &Rules<impl Metric>) -> Difference {
        if let Some((difference, _)) = self.best_fit(unit, rules) {
            return difference;
        }
        let new = Pattern::literal(unit);
        let term = match self.plan(&new, rules) {
            Update::Append | Update::MergeOld(..) => new,
            Update::MergeNew(at) => rules.merge(&self.terms[at], &new),
        };
        rules.fit(&term, unit)
    }

    pub(super) fn add(&mut self, unit: &[u8], rules: &Rules<impl Metric>) {
        if self.matches(unit) {
            return;
        }
        let new = Pattern::literal(unit);
        // The paper's trace drops older terms that a merge subsumes, but never the new one.
        let (merged, new) = match self.plan(&new, rules) {
            Update::Append => (None, Some(new)),
            Update::MergeNew(at) => (Some(rules.merge(&self.terms.remove(at), &new)), None),
            Update::MergeOld(first, second) => {
                let newer = self.terms.remove(second);
                let older = self.terms.remove(first);
                (Some(rules.merge(&older, &newer)), Some(new))
            }
        };
        if let Some(merged) = &merged {
            self.terms.retain(|term| !merged.subsumes(term));
        }
        self.terms.extend(new.into_iter().chain(merged));
        self.closest = self.closest_pair(rules);
    }

    fn plan(&self, new: &Pattern, rules: &Rules<impl Metric>) -> Update {
        if self.terms.len() < rules.max_terms {
            return Update::Append;
        }
        let costs = self.terms.iter().map(|term| rules.merge_cost(term, new));
        let (cost, nearest) = costs.zip(0..).min().expect("a full list has a term");
        match self.closest {
            Some((old_cost, first, second)) if old_cost < cost => Update::MergeOld(first, second),
            _ => Update::MergeNew(nearest),
        }
    }

    fn closest_pair(&self, rules: &Rules<impl Metric>) -> Option<(Difference, usize, usize)> {
        let len = self.terms.len();
        if len < rules.max_terms {
            return None;
        }
        (0..len)
            .flat_map(|a| (a + 1..len).map(move |b| (a, b)))
            .map(|(a, b)| (rules.merge_cost(&self.terms[a], &self.terms[b]), a, b))
            .min()
    }
}
