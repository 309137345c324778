//! From explanations, whose terms are families, to concrete rules and the rows that they select.

use fixedbitset::FixedBitSet;
use hashbrown::HashMap;

use super::candidate::{Candidate, Kind};
use super::prior::Side;
use super::search::{Explanation, Family};

/// How many rules are drawn, and the most terms that they may have between them.
const DRAWS: usize = 512;
const DRAWN_TERMS: usize = 16_384;
/// It is safer to select too little than too much, so the rules that start from `*` must be far
/// likelier than the rest to be shown. They count in full towards doubt.
const EVERYTHING: f32 = 0.05;
const ALL_BUT_SOME: f32 = 0.4;

/// For each term, its side and the index of its candidate.
pub(super) type Rule = Vec<(Side, usize)>;

/// The rules that select one set of rows.
pub(super) struct Outcome {
    pub(super) selected: FixedBitSet,
    /// The share of the draws that gave it.
    pub(super) probability: f32,
    /// The summed weight of the distinct rules met, which ranks outcomes more steadily.
    pub(super) weight: f32,
    /// The heaviest of the rules.
    pub(super) rule: Rule,
    rule_weight: f32,
}

/// Draws rules from the explanations, evenly rather than at random, and groups them by outcome.
pub(super) fn outcomes(
    rows: usize,
    candidates: &[&Candidate],
    weights: &[f32],
    families: &[Family],
    explanations: &[Explanation],
) -> Vec<Outcome> {
    let odds = |explanation: &Explanation| libm::expf(explanations[0].cost - explanation.cost);
    let total: f32 = explanations.iter().map(odds).sum();
    let budget = (DRAWN_TERMS / explanations[0].terms.len().max(1)).clamp(1, DRAWS);
    let mut outcomes: Vec<Outcome> = Vec::new();
    let mut places = HashMap::new();
    for explanation in explanations {
        let probability = odds(explanation) / total;
        let rules = draw(
            explanation,
            families,
            (probability * budget as f32) as usize,
        );
        for same in rules.chunk_by(|a, b| a == b) {
            let mut selected = FixedBitSet::with_capacity(rows);
            let mut weight = probability;
            for (&(side, index), term) in same[0].iter().zip(&explanation.terms) {
                side.apply(&candidates[index].rows, &mut selected);
                weight *= weights[index] / families[term.family].weight();
            }
            let starts_from_all =
                |&(_, index): &(Side, usize)| candidates[index].kind == Kind::Anything;
            if selected.is_full() {
                weight *= EVERYTHING;
            } else if same[0].iter().any(starts_from_all) {
                weight *= ALL_BUT_SOME;
            }
            let place = *places.entry(selected).or_insert_with_key(|selected| {
                outcomes.push(Outcome {
                    selected: selected.clone(),
                    probability: 0.0,
                    weight: 0.0,
                    rule: same[0].clone(),
                    rule_weight: weight,
                });
                outcomes.len() - 1
            });
            let outcome = &mut outcomes[place];
            outcome.probability += probability * same.len() as f32 / rules.len() as f32;
            outcome.weight += weight;
            if weight > outcome.rule_weight {
                (outcome.rule, outcome.rule_weight) = (same[0].clone(), weight);
            }
        }
    }
    outcomes
}

/// The heaviest rule of `explanation` and `count` more, with equal ones side by side.
fn draw(explanation: &Explanation, families: &[Family], count: usize) -> Vec<Rule> {
    let rule = |pick: &dyn Fn(usize, &Family) -> usize| -> Rule {
        let terms = explanation.terms.iter().enumerate();
        terms
            .map(|(place, term)| (term.side, pick(place, &families[term.family])))
            .collect()
    };
    let mut rules: Vec<_> = (0..count)
        .map(|draw| rule(&|place, family| family.member_at(spread(draw, place))))
        .collect();
    rules.push(rule(&|_, family| family.heaviest));
    rules.sort_unstable();
    rules
}

/// A sequence over `draw` that fills the unit interval evenly, and differently for each `place`.
fn spread(draw: usize, place: usize) -> f32 {
    const PRIMES: [f64; 8] = [5.0, 2.0, 3.0, 7.0, 11.0, 13.0, 17.0, 19.0];
    ((draw + 1 + place) as f64 * libm::sqrt(PRIMES[place % PRIMES.len()])).fract() as f32
}
