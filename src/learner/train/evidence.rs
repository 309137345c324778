//! What one true selection says about the weights.
//!
//! The first term is a choice among those that match the example. Each later one is an event of a
//! Poisson process, and the end of the rule is the lack of one. The odds that maximise that
//! likelihood sum to the chance that the rule goes on, so inference needs no normalising.

use std::iter::Sum;

use hashbrown::HashMap;

use crate::Item;
use crate::learner::inference::further::each_step;
use crate::learner::inference::prior::{Draft, Role, Step};
use crate::learner::inference::rivals::{Base, rivals};
use crate::learner::inference::terms::{Row, TermId};
use crate::learner::source::offers::Spelling;
use crate::learner::weights::{Feature, Features, Heritage};
use crate::learner::{Learner, Rule};

const SIZE: usize = Feature::ALL.len();
/// Long lists would drown the rest, so only this many terms of a rule count.
const TERMS: usize = 10;
/// How many of the terms that were passed over are drawn for each step.
const DRAWS: usize = 96;

type Vector = [f32; SIZE];

/// The slope and curvature of the likelihood of some tasks. Evidence adds up with [`Iterator::sum`].
#[derive(Clone, Debug)]
pub struct Evidence {
    pub(super) slope: Vec<f64>,
    pub(super) curvature: Vec<Vector>,
    log_likelihood: f64,
    tasks: usize,
}

impl Evidence {
    fn none() -> Self {
        Self {
            slope: vec![0.0; SIZE],
            curvature: vec![[0.0; SIZE]; SIZE],
            log_likelihood: 0.0,
            tasks: 0,
        }
    }

    /// The evidence of one task. `learner` comes from [`Model::learner`](super::Model::learner) and
    /// has no answers, `truth` says of each of its items whether it belongs, and `example` is the
    /// index of one that does.
    pub fn of<T: Item, R: Rule>(learner: &Learner<T, R>, truth: &[bool], example: usize) -> Self {
        let (space, weights) = (learner.space(), &*learner.weights);
        let (terms, spellings) = (&*space.terms, &space.spellings);
        let mut labels: Vec<_> = (0..)
            .zip(&space.members)
            .map(|(row, &item)| (row, truth[item as usize]))
            .collect();
        labels.sort_by_key(|&(row, yes): &(Row, bool)| {
            (space.members[row as usize] as usize != example, !yes)
        });
        let found = rivals(terms, &labels, &[Base::new(Vec::new(), 0.0)], weights);
        let rule = &found[0].rule;

        // Weights are shares of a total, so only a term's features over the mean ones count.
        let all = &spellings.all;
        let is_own = |&place: &usize| matches!(features_of(&all[place]).heritage, Heritage::Fixed);
        let basis = mean(all, (1..all.len()).filter(is_own), &[0.0; SIZE]);
        let (usual, mut means) = (mean(all, 1..all.len(), &basis), HashMap::new());
        let mut features = |term: TermId, step: &Step| {
            let mut vector = *means.entry(term).or_insert_with(|| match term {
                TermId::EVERYTHING => [0.0; SIZE],
                _ => minus(
                    mean(all, spellings.ranked(term).into_iter(), &basis),
                    &usual,
                ),
            });
            step.features(|feature, value| vector[feature as usize] += value);
            vector
        };

        let mut evidence = Self {
            tasks: 1,
            ..Self::none()
        };
        let (mut draft, mut layer) = (Draft::new(terms), 0);
        for written in 0..=rule.len().min(TERMS - 1) {
            let (next, mut options, mut chosen) = (rule.get(written), Vec::new(), None);
            each_step(terms, &draft, &terms.no_rows(), |term, step| {
                let is_open = match written {
                    0 => terms.rows(term).contains(&labels[0].0),
                    _ => step.role != Role::Or || layer == 0,
                };
                let odds = f64::from(terms[term].weight * libm::expf(step.log_factor(weights)));
                if next.is_some_and(|next| next.term == term && Role::at(next.layer) == step.role) {
                    chosen = Some((odds, term, step));
                }
                options.extend(is_open.then_some((odds, term, step)));
            });
            let total: f64 = options.iter().map(|option| option.0).sum();
            let (mut drawn, mut reached, mut passed) = (Vec::new(), 0.5, 0);
            for (odds, term, step) in &options {
                reached += odds / total * DRAWS as f64;
                let count = reached as usize - std::mem::replace(&mut passed, reached as usize);
                drawn.extend(
                    (count > 0).then(|| (count as f32 / DRAWS as f32, features(*term, step))),
                );
            }
            match (chosen, written) {
                (None, _) if next.is_some() => {}
                (Some((odds, term, step)), 0) => {
                    evidence.add_choice(libm::log(odds / total), features(term, &step), &drawn)
                }
                _ => evidence.add_events(
                    chosen.map(|(odds, term, step)| (odds, features(term, &step))),
                    total,
                    &drawn,
                ),
            }
            if let Some(&next) = next {
                draft.write(next, &terms.row_set(next.term));
                layer = next.layer;
            }
        }
        evidence
    }

    /// How surprising a task's rule is, on average, in bits.
    pub fn bits(&self) -> f64 {
        -self.log_likelihood / std::f64::consts::LN_2 / self.tasks as f64
    }

    fn add_choice(&mut self, log_chance: f64, chosen: Vector, drawn: &[(f32, Vector)]) {
        let mean =
            std::array::from_fn(|at| drawn.iter().map(|(share, vector)| share * vector[at]).sum());
        self.log_likelihood += log_chance;
        self.add_slope(1.0, &minus(chosen, &mean));
        drawn
            .iter()
            .for_each(|&(share, vector)| self.add_curvature(share, &minus(vector, &mean)));
    }

    fn add_events(&mut self, event: Option<(f64, Vector)>, total: f64, drawn: &[(f32, Vector)]) {
        if let Some((odds, vector)) = event {
            self.log_likelihood += libm::log(odds);
            self.add_slope(1.0, &vector);
        }
        self.log_likelihood -= total;
        for (share, vector) in drawn {
            self.add_slope(-share * total as f32, vector);
            self.add_curvature(share * total as f32, vector);
        }
    }

    fn add_slope(&mut self, scale: f32, vector: &Vector) {
        self.slope
            .iter_mut()
            .zip(vector)
            .for_each(|(sum, value)| *sum += f64::from(scale * value));
    }

    fn add_curvature(&mut self, scale: f32, vector: &Vector) {
        for (row, first) in self
            .curvature
            .iter_mut()
            .zip(vector)
            .filter(|(_, first)| **first != 0.0)
        {
            row.iter_mut()
                .zip(vector)
                .for_each(|(sum, second)| *sum += scale * first * second);
        }
    }
}

fn features_of(spelling: &Spelling) -> &Features {
    spelling
        .features
        .as_deref()
        .expect("the learner is a model's")
}

/// The slope of the logarithm of the total weight of some spellings. `basis` is that of all those
/// that inherit nothing from the others.
fn mean(all: &[Spelling], places: impl Iterator<Item = usize>, basis: &Vector) -> Vector {
    let (mut sum, mut total, mut bases) = ([0.0; SIZE], 0.0, 0.0);
    for own in places
        .map(|place| &all[place])
        .filter(|own| own.term != TermId::EVERYTHING)
    {
        let (parents, power) = match &features_of(own).heritage {
            Heritage::Fixed => (&[][..], 0.0),
            Heritage::Share => (&[][..], 1.0),
            Heritage::Product(parents) => (&parents[..], -1.0),
        };
        for spelling in parents.iter().map(|&parent| &all[parent]).chain([own]) {
            let values = features_of(spelling).values.iter();
            values.for_each(|&(feature, value)| sum[feature as usize] += own.weight * value);
        }
        bases += power * own.weight;
        total += own.weight;
    }
    std::array::from_fn(|at| (sum[at] + bases * basis[at]) / total)
}

fn minus(vector: Vector, other: &Vector) -> Vector {
    std::array::from_fn(|at| vector[at] - other[at])
}

impl<'e> Sum<&'e Self> for Evidence {
    fn sum<I: Iterator<Item = &'e Self>>(parts: I) -> Self {
        parts.fold(Self::none(), |mut sum, part| {
            sum.slope
                .iter_mut()
                .zip(&part.slope)
                .for_each(|(sum, part)| *sum += part);
            let cells = sum
                .curvature
                .iter_mut()
                .flatten()
                .zip(part.curvature.iter().flatten());
            cells.for_each(|(sum, part)| *sum += part);
            sum.log_likelihood += part.log_likelihood;
            sum.tasks += part.tasks;
            sum
        })
    }
}
