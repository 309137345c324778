//! From explanations, which are made of classes, to rules and the rows that they select.
//!
//! Rules are drawn from the explanations evenly, not at random, and weighed by the whole prior.

use std::cmp::Reverse;

use fixedbitset::FixedBitSet;
use hashbrown::HashMap;

use super::prior::{Draft, Placed};
use super::search::{Classes, Explanation, Label, Search};
use super::terms::{TermId, Terms};
use crate::learner::weights::{Feature, Weights, ln};

/// How many rules are drawn, and the most terms that they may have between them.
const DRAWS: usize = 384;
const DRAWN_TERMS: usize = 4096;
const EXPLANATIONS: usize = 96;
/// So few answers of yes say little for a rule that starts from everything.
const FEW_YESES: usize = 5;

/// Terms that a rule has whatever the labels say, in the order of their layers.
pub(crate) struct Base {
    pub(crate) terms: Vec<Placed>,
    /// The logarithm of the odds of starting from these.
    pub(crate) log_odds: f32,
    /// The deepest layer that terms may be added to.
    pub(crate) last_layer: usize,
}

impl Base {
    /// Two more layers can always mend what these terms get wrong.
    pub(crate) fn new(terms: Vec<Placed>, log_odds: f32) -> Self {
        let last_layer = terms.last().map_or(0, |placed| placed.layer) + 2;
        Self {
            terms,
            log_odds,
            last_layer,
        }
    }
}

/// The rules that select one set of rows.
pub(crate) struct Rival {
    pub(crate) selected: FixedBitSet,
    pub(crate) chance: f64,
    /// The sum of the merits of the distinct rules drawn. It ranks more steadily than the chance.
    pub(crate) merit: f64,
    /// The one that a person would soonest write, in the order of its layers.
    pub(crate) rule: Vec<Placed>,
    rule_merit: f64,
}

/// The selections that give the labels. Their chances sum to 1.
pub(crate) fn rivals(
    terms: &Terms,
    labels: &[Label],
    bases: &[Base],
    weights: &Weights,
) -> Vec<Rival> {
    let classes = Classes::new(terms, labels, weights);
    let mut explanations = Vec::new();
    for base in bases {
        let found = Search::new(&classes, &base.terms, base.last_layer).explanations();
        explanations.extend(
            found
                .into_iter()
                .map(|found| (base.log_odds - found.cost, base, found)),
        );
    }
    explanations.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (top, base, best) = explanations
        .first()
        .expect("naming each label explains them");
    let draws = (DRAWN_TERMS / (base.terms.len() + best.choices.len()).max(1)).clamp(1, DRAWS);
    let explanations = &explanations[..explanations.len().min(EXPLANATIONS).min(draws)];
    let total: f32 = explanations
        .iter()
        .map(|(odds, ..)| libm::expf(odds - top))
        .sum();

    let mut labelled = terms.no_rows();
    labelled.extend(labels.iter().map(|&(row, _)| row as usize));
    let mut scale = Scale {
        terms,
        weights,
        yeses: labels.iter().filter(|label| label.1).count(),
        labelled,
        draft: Draft::new(terms),
        row_sets: HashMap::new(),
    };
    let (mut rivals, mut places) = (Vec::<Rival>::new(), HashMap::<Vec<_>, _>::new());
    let mut origin = None;
    for (odds, base, explanation) in explanations {
        let count = 1 + (libm::expf(odds - top) / total * draws as f32) as usize;
        let mut drawn: Vec<_> = (0..count)
            .map(|draw| rule(&classes, terms, explanation, draw))
            .collect();
        drawn.sort_by(|a, b| a.0.cmp(&b.0));
        for same in drawn.chunk_by(|a, b| a.0 == b.0) {
            let (learned, log_share) = &same[0];
            let weighed = scale.weigh(base, learned);
            // Long rules are too unlikely for a float, so odds are relative to the first.
            let origin = *origin.get_or_insert(weighed.log_prior - log_share);
            let odds = |log: f32| libm::exp(f64::from(log - origin).clamp(-700.0, 600.0));
            let merit = odds(weighed.log_prior + weighed.log_appeal);
            let place = *places
                .entry_ref(scale.draft.selected.as_slice())
                .or_insert(rivals.len());
            if place == rivals.len() {
                let selected = scale.draft.selected.clone();
                rivals.push(Rival {
                    selected,
                    chance: 0.0,
                    merit: 0.0,
                    rule: Vec::new(),
                    rule_merit: 0.0,
                });
            }
            let rival = &mut rivals[place];
            rival.chance += odds(weighed.log_prior - log_share) * same.len() as f64 / count as f64;
            rival.merit += merit;
            if merit > rival.rule_merit {
                (rival.rule, rival.rule_merit) = (weighed.rule, merit);
            }
        }
    }
    let total: f64 = rivals.iter().map(|rival| rival.chance).sum();
    rivals.iter_mut().for_each(|rival| rival.chance /= total);
    rivals
}

/// A term of each class, and the logarithm of the chance of drawing those. Draw 0 is the heaviest.
fn rule(
    classes: &Classes<'_>,
    terms: &Terms,
    explanation: &Explanation,
    draw: usize,
) -> (Vec<Placed>, f32) {
    let mut log_share = 0.0;
    let choices = explanation.choices.iter().enumerate();
    let mut rule: Vec<_> = choices
        .map(|(place, choice)| {
            let (term, share) =
                classes.classes[choice.class].draw((draw > 0).then(|| spread(draw, place)));
            log_share += libm::logf(share.max(f32::MIN_POSITIVE));
            Placed {
                layer: choice.layer,
                term,
            }
        })
        .collect();
    if let [_, rest @ ..] = &mut *rule {
        rest.sort_by_key(|placed| {
            (
                placed.layer,
                Reverse(terms[placed.term].size()),
                placed.term,
            )
        });
    }
    (rule, log_share)
}

/// A sequence over `draw` that fills the unit interval evenly, and differently for each `place`.
fn spread(draw: usize, place: usize) -> f32 {
    const PRIMES: [f64; 8] = [5.0, 2.0, 3.0, 7.0, 11.0, 13.0, 17.0, 19.0];
    ((draw + place) as f64 * libm::sqrt(PRIMES[place % PRIMES.len()])).fract() as f32
}

/// Weighs rules. After each, its draft holds the selection.
struct Scale<'t> {
    terms: &'t Terms,
    weights: &'t Weights,
    yeses: usize,
    labelled: FixedBitSet,
    draft: Draft<'t>,
    row_sets: HashMap<TermId, FixedBitSet>,
}

struct Weighed {
    rule: Vec<Placed>,
    log_prior: f32,
    /// What counts only towards showing it: plain spellings, and small steps.
    log_appeal: f32,
}

impl Scale<'_> {
    fn weigh(&mut self, base: &Base, learned: &[Placed]) -> Weighed {
        let Self {
            terms,
            weights,
            yeses,
            labelled,
            draft,
            row_sets,
        } = self;
        let given = base.terms.iter().map(|&placed| (placed, false));
        let mut rule: Vec<_> = given
            .chain(learned.iter().map(|&placed| (placed, true)))
            .collect();
        rule.sort_by_key(|(placed, _)| placed.layer);
        let (mut log_prior, mut log_appeal) = (base.log_odds, 0.0);
        draft.clear();
        for &(placed, is_learned) in &rule {
            let rows = row_sets
                .entry(placed.term)
                .or_insert_with(|| terms.row_set(placed.term));
            if is_learned {
                let (term, step) = (&terms[placed.term], draft.step_to(placed, rows));
                log_prior += libm::logf(term.weight) + step.log_factor(weights);
                log_appeal += weights[Feature::RuleBlemish] * f32::from(term.blemishes);
                if placed.term == TermId::EVERYTHING && *yeses < FEW_YESES {
                    log_appeal += weights[Feature::ShownEverything];
                }
                if !step.is_first() && rows.intersection_count(labelled) == 1 {
                    log_appeal += weights[Feature::Leap] * ln(step.flipped);
                }
            }
            draft.write(placed, rows);
        }
        log_prior += draft.log_end(weights);
        log_appeal += weights[Feature::ShownBare] * f32::from(draft.selected.is_full());
        Weighed {
            rule: rule.into_iter().map(|(placed, _)| placed).collect(),
            log_prior,
            log_appeal,
        }
    }
}
