//! The version space: the ways to explain the answers with a few terms, found by beam search.
//!
//! The answers cannot tell apart candidates that match the same answered rows, so the search picks
//! *families* of candidates. It covers the first uncovered yes with a family until none is left,
//! and then each wrongly covered no with an exception that matches no yes.

use fixedbitset::FixedBitSet;
use hashbrown::{HashMap, HashSet};
use smallvec::SmallVec;

use super::candidate::{Candidate, Kind};
use super::prior::{Prior, Side};

/// The candidates of one kind that match the same answers.
pub(super) struct Family {
    pub(super) kind: Kind,
    /// The answers matched, by their places among the answers.
    answers: FixedBitSet,
    /// Each candidate's index, with the sum of the weights up to and including its own.
    members: Vec<(usize, f32)>,
    pub(super) heaviest: usize,
    /// The share of the rows that a member matches, on average.
    pub(super) share: f32,
}

impl Family {
    pub(super) fn weight(&self) -> f32 {
        self.members.last().map_or(0.0, |&(_, total)| total)
    }

    fn cost(&self, rates: &[f32; Kind::COUNT]) -> f32 {
        -libm::logf(self.weight() * rates[self.kind as usize])
    }

    /// The member at `fraction` of the way through the family's weight.
    pub(super) fn member_at(&self, fraction: f32) -> usize {
        let place = self
            .members
            .partition_point(|&(_, total)| total < fraction * self.weight());
        self.members[place].0
    }
}

/// Sorts the candidates that match some answered row into families.
pub(super) fn families(
    candidates: &[&Candidate],
    weights: &[f32],
    answered: &[usize],
    rows: usize,
) -> Vec<Family> {
    let mut places = vec![0; rows];
    let mut mask = FixedBitSet::with_capacity(rows);
    for (place, &row) in answered.iter().enumerate() {
        places[row] = place;
        mask.insert(row);
    }
    let mut families: Vec<Family> = Vec::new();
    let mut known = HashMap::new();
    for (index, (candidate, &weight)) in candidates.iter().zip(weights).enumerate() {
        if candidate.rows.is_disjoint(&mask) {
            continue;
        }
        let (mut answers, mut hits) = (FixedBitSet::with_capacity(answered.len()), mask.clone());
        hits.intersect_with(&candidate.rows);
        hits.ones().for_each(|row| answers.insert(places[row]));
        let place =
            *known
                .entry((candidate.kind, answers))
                .or_insert_with_key(|(kind, answers)| {
                    families.push(Family {
                        kind: *kind,
                        answers: answers.clone(),
                        members: Vec::new(),
                        heaviest: index,
                        share: 0.0,
                    });
                    families.len() - 1
                });
        let family = &mut families[place];
        family.members.push((index, family.weight() + weight));
        family.share += weight * candidate.size as f32 / rows as f32;
        if weight > weights[family.heaviest] {
            family.heaviest = index;
        }
    }
    for family in &mut families {
        family.share /= family.weight();
    }
    families
}

/// A family in a role.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Term {
    pub(super) side: Side,
    pub(super) family: usize,
}

/// Terms that give every answer, none of them to spare.
pub(super) struct Explanation {
    pub(super) terms: Vec<Term>,
    /// The negative logarithm of the prior probability.
    pub(super) cost: f32,
}

#[derive(Clone)]
struct Partial {
    terms: SmallVec<[Term; 8]>,
    prior: Prior,
    /// The answers that the terms so far select.
    selected: FixedBitSet,
    cost: f32,
    /// An estimate of the cost still to come.
    remaining: f32,
}

/// Explanations this much costlier than the best have no say.
const HOPELESS: f32 = 8.0;

struct Search<'s> {
    families: &'s [Family],
    yes: &'s FixedBitSet,
    /// For each answer, the families that could put it right.
    remedies: Vec<Vec<usize>>,
    /// For each answer, its share of the cost of the remedy that is cheapest per answer.
    estimates: Vec<f32>,
}

/// The likeliest explanations, best first. `yes` says which answers are yes.
pub(super) fn explanations(
    families: &[Family],
    yes: &FixedBitSet,
    prior: Prior,
) -> Vec<Explanation> {
    let search = Search::new(families, yes);
    // Many answers leave few explanations, and make each step dear.
    let width = (2048 / yes.len().max(1)).clamp(2, 32);
    let remaining = yes.ones().map(|answer| search.estimates[answer]).sum();
    let selected = FixedBitSet::with_capacity(yes.len());
    let mut beam = vec![Partial {
        terms: SmallVec::new(),
        prior,
        selected,
        cost: 0.0,
        remaining,
    }];
    let (mut found, mut seen) = (Vec::new(), HashSet::new());
    let mut best = f32::INFINITY;

    while !beam.is_empty() {
        let mut steps = Vec::new();
        for partial in &beam {
            let missed = yes
                .difference(&partial.selected)
                .next()
                .map(|answer| (Side::Include, answer));
            match missed.or_else(|| {
                partial
                    .selected
                    .difference(yes)
                    .next()
                    .map(|answer| (Side::Exclude, answer))
            }) {
                Some((side, answer)) => {
                    let rates = partial.prior.rates(side);
                    for &family in &search.remedies[answer] {
                        let term = Term { side, family };
                        let cost = partial.cost + families[family].cost(&rates);
                        if cost < best + HOPELESS {
                            steps.push((
                                cost,
                                search.remaining_after(partial, term),
                                partial,
                                term,
                            ));
                        }
                    }
                }
                None => {
                    let explanation = search.minimal(&partial.terms, prior);
                    best = best.min(explanation.cost);
                    if seen.insert(explanation.terms.clone()) {
                        found.push(explanation);
                    }
                }
            }
        }
        steps.retain(|&(cost, remaining, ..)| cost + remaining < best + HOPELESS);
        steps.sort_by(|a, b| (a.0 + a.1).total_cmp(&(b.0 + b.1)));
        let take = |&(cost, remaining, partial, term): &(f32, f32, &Partial, Term)| {
            let mut next = Partial {
                cost,
                remaining,
                ..partial.clone()
            };
            let family = &families[term.family];
            term.side.apply(&family.answers, &mut next.selected);
            next.prior.add(term.side, family.kind, family.share);
            next.terms.push(term);
            next
        };
        beam = steps.iter().take(width).map(take).collect();
    }
    found.retain(|explanation| explanation.cost < best + HOPELESS);
    found.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    found
}

impl<'s> Search<'s> {
    fn new(families: &'s [Family], yes: &'s FixedBitSet) -> Self {
        let mut remedies = vec![Vec::new(); yes.len()];
        let mut estimates = vec![f32::INFINITY; yes.len()];
        let (exceptions, inclusions): (Vec<_>, Vec<_>) =
            (0..families.len()).partition(|&index| families[index].answers.is_disjoint(yes));
        // Exceptions first, since an inclusion also pays for each no that it takes in.
        for index in exceptions.into_iter().chain(inclusions) {
            let family = &families[index];
            let mut mended: Vec<_> = family.answers.intersection(yes).collect();
            let mut cost = -libm::logf(family.weight().min(1.0));
            if mended.is_empty() {
                mended.extend(family.answers.ones());
            } else {
                cost += family
                    .answers
                    .difference(yes)
                    .map(|answer| estimates[answer])
                    .sum::<f32>();
            }
            for &answer in &mended {
                remedies[answer].push(index);
                estimates[answer] = estimates[answer].min(cost / mended.len() as f32);
            }
        }
        Self {
            families,
            yes,
            remedies,
            estimates,
        }
    }

    /// The estimate of the cost still to come, once `term` is added.
    fn remaining_after(&self, partial: &Partial, term: Term) -> f32 {
        let answers = &self.families[term.family].answers;
        let flipped = answers
            .ones()
            .filter(|&answer| partial.selected[answer] == (term.side == Side::Exclude));
        let change = |answer: usize| {
            let spoilt = term.side == Side::Include && !self.yes[answer];
            if spoilt {
                self.estimates[answer]
            } else {
                -self.estimates[answer]
            }
        };
        partial.remaining + flipped.map(change).sum::<f32>()
    }

    /// Drops the terms that later ones made needless.
    fn minimal(&self, terms: &[Term], mut prior: Prior) -> Explanation {
        let answers = |term: &Term| self.families[term.family].answers.ones();
        // How many terms of each side match each answer.
        let mut counts = vec![[0u32; 2]; self.yes.len()];
        for term in terms {
            answers(term).for_each(|answer| counts[answer][term.side as usize] += 1);
        }
        let mut terms = terms.to_vec();
        terms.retain(|term| {
            let needed = answers(term).any(|answer| match (term.side, counts[answer]) {
                (Side::Include, [includes, _]) => self.yes[answer] && includes == 1,
                (Side::Exclude, [includes, excludes]) => includes > 0 && excludes == 1,
            });
            if !needed {
                answers(term).for_each(|answer| counts[answer][term.side as usize] -= 1);
            }
            needed
        });
        terms.sort_unstable();
        let mut cost = 0.0;
        for &term in &terms {
            let family = &self.families[term.family];
            cost += family.cost(&prior.rates(term.side));
            prior.add(term.side, family.kind, family.share);
        }
        Explanation { terms, cost }
    }
}
