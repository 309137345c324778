//! What the answers imply: the likeliest rule, and how much each row is in doubt.

use fixedbitset::FixedBitSet;
use hashbrown::{HashMap, HashSet};

use super::candidate::{Candidate, Kind};

use super::prior::{Prior, Side};
use super::search::{self, Explanation, Family};
use super::space::Space;

/// Only the first few answers of yes suggest candidates, which bounds the work for each question.
const COMPOSED: usize = 24;
const MERGED: usize = 6;

/// How one row's label might be wrong.
#[derive(Clone, Copy, Default)]
pub(super) struct Doubt {
    /// The probability of the other explanations of the answers that label it otherwise.
    pub(super) rival: f32,
    /// The expected number of terms, not ruled out by any answer, that would flip it.
    pub(super) untested: f32,
    /// How much an answer is worth: the doubt, weighted by the number of rows at stake.
    pub(super) value: f32,
}

impl Doubt {
    /// The probability that the label is right.
    pub(super) fn confidence(self) -> f32 {
        (1.0 - self.rival).max(0.0) * libm::expf(-self.untested)
    }
}

pub(super) struct Belief {
    /// The terms of the likeliest rule.
    pub(super) terms: Vec<(Side, Candidate)>,
    pub(super) selected: FixedBitSet,
    pub(super) doubts: Vec<Doubt>,
}

/// A rule: for each term, its side and candidate.
type Rule = Vec<(Side, usize)>;

/// The rules that select one set of rows.
struct Outcome {
    selected: FixedBitSet,
    /// The share of the draws that gave it.
    drawn: f32,
    /// The summed weight of the distinct rules met, which is steadier than `drawn`.
    weight: f32,
    best: (f32, Rule),
}

impl Belief {
    /// `answers` holds distinct rows, in the order of their answers.
    pub(super) fn new(space: &Space, answers: &[(usize, bool)]) -> Self {
        let positives: Vec<_> = answers
            .iter()
            .filter(|answer| answer.1)
            .map(|answer| answer.0)
            .collect();
        let merged: Vec<_> = positives
            .windows(2)
            .take(MERGED)
            .map(|pair| space.merges(pair[0], pair[1]))
            .collect();
        let mut seen = HashSet::new();
        let composed = positives
            .iter()
            .take(COMPOSED)
            .flat_map(|&row| space.composites(row))
            .chain(merged.iter().flat_map(|merged| merged.iter()));
        let composed = composed.filter(|candidate| {
            (candidate.kind != Kind::Other || !space.candidates.has(&candidate.rows))
                && seen.insert(&candidate.rows)
        });
        let candidates: Vec<_> = space.candidates.as_slice().iter().chain(composed).collect();

        // The first example was drawn from the concept, which is likelier if the concept is small.
        let weigh = |candidate: &&Candidate| match positives.first() {
            Some(&row) if candidate.rows.contains(row) => {
                candidate.weight
                    * libm::powf(space.len() as f32 / candidate.size as f32, k!(STRONG, 0.38))
            }
            _ => candidate.weight,
        };
        let weights: Vec<_> = candidates.iter().map(weigh).collect();
        let answered: Vec<_> = answers.iter().map(|answer| answer.0).collect();
        let families = search::families(&candidates, &weights, &answered, space.len());
        let mut yes = FixedBitSet::with_capacity(answers.len());
        yes.extend((0..answers.len()).filter(|&place| answers[place].1));
        let prior = Prior::new(space.kind_weights);
        let explanations = search::explanations(&families, &yes, prior);

        let outcomes = draw(space, &candidates, &weights, &families, &explanations);
        let best = outcomes
            .iter()
            .reduce(|a, b| if b.weight > a.weight { b } else { a })
            .expect("naming each answer always explains them");
        let mut belief = Self {
            terms: best
                .best
                .1
                .iter()
                .map(|&(side, index)| (side, candidates[index].clone()))
                .collect(),
            selected: best.selected.clone(),
            doubts: vec![Doubt::default(); space.len()],
        };
        belief.weigh_rivals(&outcomes);
        belief.weigh_untested(space, &candidates, answers, prior);
        belief
    }

    fn weigh_rivals(&mut self, outcomes: &[Outcome]) {
        for outcome in outcomes {
            let mut disputed = outcome.selected.clone();
            disputed.symmetric_difference_with(&self.selected);
            let value =
                outcome.drawn * libm::powf(disputed.count_ones(..) as f32, k!(RSTAKE, 0.35));
            for row in disputed.ones() {
                self.doubts[row].rival += outcome.drawn;
                self.doubts[row].value += value;
            }
        }
    }

    /// The work of Baltes's extra covers: terms that no answer calls for, and none rules out.
    fn weigh_untested(
        &mut self,
        space: &Space,
        candidates: &[&Candidate],
        answers: &[(usize, bool)],
        mut prior: Prior,
    ) {
        for (side, term) in &self.terms {
            prior.add(*side, term.kind, term.size as f32 / space.len() as f32);
        }
        let (mut yes, mut no) = (space.no_rows(), space.no_rows());
        for &(row, answer) in answers {
            if answer {
                yes.insert(row)
            } else {
                no.insert(row)
            }
        }
        let mut rejected = self.selected.clone();
        rejected.toggle_range(..);
        let mut stakes = vec![(0.0, 0.0); space.len()];
        let mut kin = vec![0.0f32; space.len()];
        let mut flipped = space.no_rows();
        for (side, opposed, exposed) in [
            (Side::Include, &no, &rejected),
            (Side::Exclude, &yes, &self.selected),
        ] {
            // Kinship: one step of a walk from the other side, through a candidate, to this one.
            let mut source = exposed.clone();
            source.toggle_range(..);
            if side == Side::Exclude && self.terms.iter().any(|term| term.0 == Side::Exclude) {
                source.clear();
                self.terms
                    .iter()
                    .filter(|term| term.0 == Side::Exclude)
                    .for_each(|term| source.union_with(&term.1.rows));
            }
            let mut room = 0.0;
            let rates = prior.rates(side);
            for candidate in candidates {
                let count = candidate.rows.intersection_count(exposed) as f32;
                if count == 0.0 {
                    continue;
                }
                let size = candidate.size as f32;
                let inside = count / size;

                if candidate.kind != Kind::Anything {
                    room += candidate.weight * inside;
                }
                let open = candidate.rows.is_disjoint(opposed);
                let shared = if count < size {
                    candidate.rows.intersection_count(&source) as f32
                } else {
                    0.0
                };
                if !open && shared == 0.0 {
                    continue;
                }
                flipped.clone_from(exposed);
                flipped.intersect_with(&candidate.rows);
                let rate = if open {
                    candidate.weight * rates[candidate.kind as usize] * inside
                } else {
                    0.0
                };
                let value = if open {
                    rate * count.powf(k!(USTAKE, 0.26))
                } else {
                    0.0
                };
                let walk = if shared > 0.0 {
                    candidate.weight.powf(k!(KINW, 0.87)) * shared / size.powf(k!(KINSIZE, 1.9))
                } else {
                    0.0
                };
                for row in flipped.ones() {
                    stakes[row] = (stakes[row].0 + rate, stakes[row].1 + value);
                    kin[row] += walk;
                }
            }
            let scale = if side == Side::Include {
                k!(UINC, 0.59) / libm::powf(room, k!(ROOMI, 0.58))
            } else {
                k!(UEXC, 1.9) / libm::powf(room, k!(ROOM, 0.47))
            };
            let rho = if side == Side::Include {
                k!(KIN, 0.5)
            } else {
                k!(KINE, 0.41)
            };
            exposed
                .ones()
                .for_each(|row| kin[row] = libm::powf(kin[row], k!(KINPOW, 1.2)));
            let mean =
                exposed.ones().map(|row| kin[row]).sum::<f32>() / exposed.count_ones(..) as f32;
            for row in exposed.ones() {
                let factor = scale
                    * if mean > 0.0 {
                        (1.0 + rho * (kin[row] / mean).min(k!(KINCAP, 30.0))) / (1.0 + rho)
                    } else {
                        1.0
                    };
                stakes[row] = (stakes[row].0 * factor, stakes[row].1 * factor);
            }
        }

        // Baltes's "could the other cover match better?": suspect the rows nearer the other side.
        let mut nearest = [vec![100; space.len()], vec![100; space.len()]];
        for &(row, answer) in answers.iter().rev().take(256) {
            let pairs = nearest[usize::from(answer)]
                .iter_mut()
                .zip(space.differences(row));
            pairs.for_each(|(least, &difference)| *least = difference.min(*least));
        }
        let both_sides = !yes.is_clear() && !no.is_clear();
        for (row, (doubt, (rate, value))) in self.doubts.iter_mut().zip(stakes).enumerate() {
            let own = usize::from(self.selected[row]);
            let (near, far) = (
                f32::from(nearest[own][row]),
                f32::from(nearest[1 - own][row]),
            );
            let lean = (near - far) / (k!(LEANA, 30.0) + k!(LEANB, 0.7) * (near + far));
            let suspicion = if both_sides {
                k!(FLOOR, 0.05) + libm::expf(k!(LEAN, 6.9) * lean).min(k!(LEANCAP, 8.0))
            } else {
                k!(ONESIDE, 1.0)
            };
            doubt.untested = rate * suspicion;
            let wrong = 1.0 - doubt.confidence();
            let stake =
                (doubt.value + value * suspicion) / (doubt.rival + doubt.untested).max(1e-20);
            // An answer that is easy to foresee teaches little, even if the best rule has it wrong.
            doubt.value = (wrong * (1.0 - wrong).max(0.03))
                * stake.powf(1.0 / (1.0 + k!(FADE, 0.77) * wrong));
        }
    }
}

/// Draws rules from the explanations, evenly rather than at random, and groups them by outcome.
fn draw(
    space: &Space,
    candidates: &[&Candidate],
    weights: &[f32],
    families: &[Family],
    explanations: &[Explanation],
) -> Vec<Outcome> {
    let odds = |explanation: &Explanation| libm::expf(explanations[0].cost - explanation.cost);
    let total: f32 = explanations.iter().map(odds).sum();
    let budget = (k!(DRAWS, 512.0) as usize)
        .min(16384 / explanations[0].terms.len().max(1))
        .max(1);
    let mut outcomes: Vec<Outcome> = Vec::new();
    let mut places = HashMap::new();
    for explanation in explanations {
        let probability = odds(explanation) / total;
        let draws = (probability * budget as f32) as usize;
        let rule = |pick: &dyn Fn(usize, &Family) -> usize| -> Rule {
            let terms = explanation.terms.iter().enumerate();
            terms
                .map(|(place, term)| (term.side, pick(place, &families[term.family])))
                .collect()
        };
        let mut rules: Vec<_> = (0..draws)
            .map(|draw| rule(&|place, family| family.member_at(spread(draw, place))))
            .collect();
        rules.push(rule(&|_, family| family.heaviest));
        rules.sort_unstable();

        for same in rules.chunk_by(|a, b| a == b) {
            let mut selected = space.no_rows();
            let mut weight = probability;
            for (&(side, index), term) in same[0].iter().zip(&explanation.terms) {
                match side {
                    Side::Include => selected.union_with(&candidates[index].rows),
                    Side::Exclude => selected.difference_with(&candidates[index].rows),
                }
                weight *= weights[index] / families[term.family].weight();
            }
            let place = *places.entry(selected).or_insert_with_key(|selected| {
                outcomes.push(Outcome {
                    selected: selected.clone(),
                    drawn: 0.0,
                    weight: 0.0,
                    best: (-1.0, Rule::new()),
                });
                outcomes.len() - 1
            });
            let outcome = &mut outcomes[place];
            outcome.drawn += probability * same.len() as f32 / rules.len() as f32;
            outcome.weight += if outcome.selected.is_full() {
                weight * k!(FULL, 0.05)
            } else {
                weight
            };
            if weight > outcome.best.0 {
                outcome.best = (weight, same[0].clone());
            }
        }
    }
    outcomes
}

/// A sequence over `draw` that fills the unit interval evenly, and differently for each `place`.
fn spread(draw: usize, place: usize) -> f32 {
    const PRIMES: [f64; 8] = [5.0, 2.0, 3.0, 7.0, 11.0, 13.0, 17.0, 19.0];
    ((draw + 1 + place) as f64 * PRIMES[place % PRIMES.len()].sqrt()).fract() as f32
}
