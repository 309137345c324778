//! What the answers imply: the likeliest rule, and how much each row is in doubt.

use fixedbitset::FixedBitSet;
use hashbrown::HashSet;

use super::candidate::{Candidate, Kind};
use super::mixture::{self, Outcome};
use super::prior::{Prior, Side};
use super::search;
use super::space::Space;
use super::untested::{self, Risk};

/// Only the first answers of yes suggest candidates, which bounds the work for each question.
const COMPOSED: usize = 24;
const MERGED: usize = 6;

/// How one row's label might be wrong.
#[derive(Clone, Copy)]
pub(super) struct Doubt {
    /// From the other rules that give the answers.
    pub(super) rival: Risk,
    /// From the further terms that no answer rules out.
    pub(super) untested: Risk,
}

impl Doubt {
    /// The probability that the label is right.
    pub(super) fn confidence(self) -> f32 {
        (1.0 - self.rival.chance).max(0.0) * libm::expf(-self.untested.chance)
    }

    /// How much an answer is worth.
    pub(super) fn value(self) -> f32 {
        let Self { rival, untested } = self;
        let wrong = 1.0 - self.confidence();
        // An answer that is easy to foresee teaches little, even if the best rule has it wrong.
        let surprise = wrong * (1.0 - wrong).max(0.03);
        let stake = (rival.stake + untested.stake) / (rival.chance + untested.chance).max(1e-20);
        // A long shot is worth taking for many rows; an even chance is worth taking anyway.
        surprise * libm::powf(stake, 1.0 / (1.0 + 0.8 * wrong))
    }
}

pub(super) struct Belief {
    /// The terms of the likeliest rule.
    pub(super) terms: Vec<(Side, Candidate)>,
    pub(super) selected: FixedBitSet,
    pub(super) doubts: Vec<Doubt>,
}

impl Belief {
    /// `answers` holds distinct rows, in the order of their answers.
    pub(super) fn new(space: &Space, answers: &[(usize, bool)]) -> Self {
        let positives: Vec<_> = answers
            .iter()
            .filter_map(|&(row, answer)| answer.then_some(row))
            .collect();
        let merged: Vec<_> = positives
            .windows(2)
            .take(MERGED)
            .map(|pair| space.merges(pair[0], pair[1]))
            .collect();
        let mut seen = HashSet::new();
        let suggested = (positives.iter().take(COMPOSED))
            .flat_map(|&row| space.composites(row))
            .chain(merged.iter().flat_map(|merged| merged.iter()))
            .filter(|candidate| {
                // A term with one of the caller's groups counts even where a mined one has its rows.
                let is_new =
                    candidate.kind != Kind::Other || !space.candidates.has(&candidate.rows);
                is_new && seen.insert(&candidate.rows)
            });
        let mined = space.candidates.as_slice().iter();
        let candidates: Vec<_> = mined.chain(suggested).collect();

        let outcomes = explain(space, &candidates, answers, positives.first().copied());
        let best = outcomes
            .iter()
            .reduce(|a, b| if b.weight > a.weight { b } else { a })
            .expect("naming each answer always explains them");
        let terms: Vec<_> = (best.rule.iter())
            .map(|&(side, index)| (side, candidates[index].clone()))
            .collect();
        let untested = untested::risks(space, &candidates, answers, &terms, &best.selected);
        let risks = rival_risks(&outcomes, &best.selected).into_iter();
        Self {
            terms,
            selected: best.selected.clone(),
            doubts: (risks.zip(untested))
                .map(|(rival, untested)| Doubt { rival, untested })
                .collect(),
        }
    }
}

/// The selections of the rules that give the answers.
fn explain(
    space: &Space,
    candidates: &[&Candidate],
    answers: &[(usize, bool)],
    example: Option<usize>,
) -> Vec<Outcome> {
    // The first example was drawn from the concept, which is likelier if the concept is small.
    let weigh = |candidate: &&Candidate| match example {
        Some(row) if candidate.rows.contains(row) => {
            candidate.weight * libm::powf(space.len() as f32 / candidate.size as f32, 0.4)
        }
        _ => candidate.weight,
    };
    let weights: Vec<_> = candidates.iter().map(weigh).collect();
    let answered: Vec<_> = answers.iter().map(|&(row, _)| row).collect();
    let families = search::families(candidates, &weights, &answered, space.len());
    let mut yes = FixedBitSet::with_capacity(answers.len());
    yes.extend((0..answers.len()).filter(|&place| answers[place].1));
    let explanations = search::explanations(&families, &yes, Prior::new(space.kind_weights));
    mixture::outcomes(space.len(), candidates, &weights, &families, &explanations)
}

/// For each row, the probability of the outcomes that label it otherwise than `selected` does.
fn rival_risks(outcomes: &[Outcome], selected: &FixedBitSet) -> Vec<Risk> {
    let mut risks = vec![Risk::default(); selected.len()];
    for outcome in outcomes {
        let mut disputed = outcome.selected.clone();
        disputed.symmetric_difference_with(selected);
        let risk = Risk::new(outcome.probability, disputed.count_ones(..));
        disputed.ones().for_each(|row| risks[row].add(risk));
    }
    risks
}
