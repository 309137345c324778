//! The version space: the ways to explain the labels with a few terms, found by beam search.
//!
//! The labels cannot tell apart terms that match the same labelled rows, so the search picks
//! *classes* of terms. Layer by layer, it takes the first label that is wrong and tries each class
//! that would mend it. A class may spoil labels of the other side, for the next layer to mend.

use std::ops::Range;

use fixedbitset::FixedBitSet;
use hashbrown::{HashMap, HashSet};
use smallvec::SmallVec;

use super::prior::{Bond, Placed, Role, Step};
use super::terms::{Row, TermId, Terms, key};
use crate::layers::takes_in;
use crate::learner::weights::{Feature, Weights, ln};

/// Explanations this much costlier than the best have no say.
const HOPELESS: f32 = 9.0;
const BEAM: usize = 32;
/// The beam narrows each time that this many labels have been looked at, which bounds the work.
const WORK: usize = 150_000;

/// A row, and whether it belongs. The first that does is the example.
pub(crate) type Label = (Row, bool);

/// The terms of one family that match the same labels.
pub(crate) struct Class {
    family: u32,
    /// Its stretch of [`Classes::matched`].
    matched: Range<usize>,
    /// How many of those labels say no, and yes.
    counts: [usize; 2],
    /// Each term, with the sum of the weights up to and including its own.
    members: SmallVec<[(TermId, f32); 2]>,
    heaviest: usize,
    /// The rows of a member, on average.
    size: f32,
    log_weight: f32,
}

impl Class {
    fn weight(&self) -> f32 {
        self.members.last().map_or(0.0, |&(_, total)| total)
    }

    fn weight_of(&self, member: usize) -> f32 {
        let before = member
            .checked_sub(1)
            .map_or(0.0, |earlier| self.members[earlier].1);
        self.members[member].1 - before
    }

    /// The member at a fraction of the way through the weight, or else the heaviest, with its
    /// share of the weight.
    pub(crate) fn draw(&self, fraction: Option<f32>) -> (TermId, f32) {
        let member = fraction.map_or(self.heaviest, |fraction| {
            self.members
                .partition_point(|&(_, total)| total < fraction * self.weight())
        });
        (
            self.members[member].0,
            self.weight_of(member) / self.weight(),
        )
    }
}

pub(crate) struct Classes<'t> {
    terms: &'t Terms,
    labels: &'t [Label],
    weights: &'t Weights,
    pub(crate) classes: Vec<Class>,
    /// Places among the labels.
    matched: Vec<u32>,
    /// For each label, the classes that match it.
    remedies: Vec<Vec<u32>>,
    /// For each label, its share of the cost of the class that mends it most cheaply: of those
    /// that spoil no label, and of all.
    estimates: [Vec<f32>; 2],
}

/// Classes in their layers that give every label, none of them to spare.
pub(crate) struct Explanation {
    /// The example's class comes first.
    pub(crate) choices: Vec<Choice>,
    /// The negative logarithm of its probability, roughly.
    pub(crate) cost: f32,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Choice {
    pub(crate) layer: usize,
    pub(crate) class: usize,
}

/// What the cost of a class depends on, of the classes before it.
#[derive(Clone, Default)]
struct Context {
    lengths: [usize; 2],
    from_everything: bool,
    selected: f32,
    /// The families in use, with how often on each side.
    families: SmallVec<[(u32, [usize; 2]); 4]>,
}

#[derive(Clone)]
struct Partial {
    choices: SmallVec<[Choice; 6]>,
    context: Context,
    layer: usize,
    /// The labels that it has wrong.
    wrong: FixedBitSet,
    cost: f32,
    /// An estimate of the cost still to come.
    remaining: f32,
}

impl<'t> Classes<'t> {
    pub(crate) fn new(terms: &'t Terms, labels: &'t [Label], weights: &'t Weights) -> Self {
        let (mut places, mut keys) = (vec![None; terms.row_count()], vec![0; terms.row_count()]);
        for (place, &(row, _)) in (0..).zip(labels) {
            (places[row as usize], keys[row as usize]) = (Some(place), key(row));
        }
        let example = (0..)
            .zip(labels)
            .find(|(_, label)| label.1)
            .map(|(place, _)| place);
        let (mut classes, mut matched) = (Vec::<Class>::new(), Vec::new());
        let (mut known, mut has_example) = (HashMap::new(), Vec::new());
        for (id, sum) in terms.ids().zip(terms.gather(&keys)) {
            let term = &terms[id];
            if sum == 0 || term.weight == 0.0 {
                continue;
            }
            let place = *known.entry((term.ties.family, sum)).or_insert_with(|| {
                let start = matched.len();
                matched.extend(
                    terms
                        .rows(id)
                        .iter()
                        .filter_map(|&row| places[row as usize]),
                );
                let own = &matched[start..];
                let yes = own
                    .iter()
                    .filter(|&&place| labels[place as usize].1)
                    .count();
                has_example.push(example.is_some_and(|example| own.contains(&example)));
                classes.push(Class {
                    family: term.ties.family,
                    matched: start..matched.len(),
                    counts: [own.len() - yes, yes],
                    members: SmallVec::new(),
                    heaviest: 0,
                    size: 0.0,
                    log_weight: 0.0,
                });
                classes.len() - 1
            });
            let mut weight = term.weight;
            if has_example[place] {
                // Draw as the prior will weigh the first term.
                let share = ln(term.size()) - ln(terms.row_count());
                weight *= libm::expf(weights[Feature::FirstShare] * share);
            }
            let class = &mut classes[place];
            class.members.push((id, class.weight() + weight));
            class.size += weight * term.size() as f32;
            if weight > class.weight_of(class.heaviest) {
                class.heaviest = class.members.len() - 1;
            }
        }
        for class in &mut classes {
            class.size /= class.weight();
            class.log_weight = libm::logf(class.weight());
        }
        let mut this = Self {
            terms,
            labels,
            weights,
            classes,
            matched,
            remedies: vec![Vec::new(); labels.len()],
            estimates: [vec![f32::INFINITY; labels.len()], Vec::new()],
        };
        this.estimate();
        this
    }

    fn estimate(&mut self) {
        let [clean, any] = &mut self.estimates;
        let matched = |class: &Class| {
            self.matched[class.matched.clone()]
                .iter()
                .map(|&place| place as usize)
        };
        let cost = |class: &Class| 1.0 - class.log_weight.min(0.0);
        for (index, class) in (0..).zip(&self.classes) {
            let each = cost(class) / class.matched.len() as f32;
            for place in matched(class) {
                self.remedies[place].push(index);
                if class.counts.contains(&0) {
                    clean[place] = clean[place].min(each);
                }
            }
        }
        any.clone_from(clean);
        for class in self
            .classes
            .iter()
            .filter(|class| !class.counts.contains(&0))
        {
            let noes = matched(class).filter(|&place| !self.labels[place].1);
            let total = cost(class) + noes.map(|place| clean[place]).sum::<f32>();
            for place in matched(class).filter(|&place| self.labels[place].1) {
                any[place] = any[place].min(total / class.counts[1] as f32);
            }
        }
    }

    fn matched(&self, class: usize) -> impl Iterator<Item = usize> {
        let places = &self.matched[self.classes[class].matched.clone()];
        places.iter().map(|&place| place as usize)
    }

    fn cost(&self, context: &Context, Choice { layer, class }: Choice) -> f32 {
        let (class, role, rows) = (
            &self.classes[class],
            Role::at(layer),
            self.terms.row_count(),
        );
        let uses = context
            .families
            .iter()
            .find(|(family, _)| *family == class.family);
        let uses = uses.map_or([0; 2], |&(_, uses)| uses);
        let selected = (context.selected as usize).min(rows);
        let exposed = if takes_in(layer) {
            rows - selected
        } else {
            selected
        };
        let step = Step {
            role,
            lengths: context.lengths,
            from_everything: context.from_everything,
            rows,
            size: class.size as usize,
            exposed,
            flipped: exposed.min(class.size as usize),
            family: Bond {
                on_side: uses[role.side()],
                across: uses[1 - role.side()],
                rarity: self.terms.rarities[class.family as usize],
            },
            place: Bond::default(),
            word: Bond::default(),
            alternative: self.terms[class.members[class.heaviest].0].alternative,
            kinship: 0.0,
            likeness: 0.0,
        };
        -class.log_weight
            - match (step.is_first(), class.members[0].0 == TermId::EVERYTHING) {
                (true, true) => self.weights[Feature::Everything],
                (true, false) => 0.0,
                (false, true) => -HOPELESS - HOPELESS,
                (false, false) => step.log_factor(self.weights),
            }
    }

    fn extend(&self, context: &mut Context, layer: usize, family: u32, size: f32) {
        let side = Role::at(layer).side();
        context.from_everything |=
            context.lengths == [0; 2] && size as usize >= self.terms.row_count();
        context.lengths[side] += 1;
        context.selected += if takes_in(layer) { size } else { 0.0 };
        let place = context
            .families
            .iter()
            .position(|&(known, _)| known == family);
        let place = place.unwrap_or_else(|| {
            context.families.push((family, [0; 2]));
            context.families.len() - 1
        });
        context.families[place].1[side] += 1;
    }

    fn choose(&self, context: &mut Context, Choice { layer, class }: Choice) {
        self.extend(
            context,
            layer,
            self.classes[class].family,
            self.classes[class].size,
        );
    }
}

/// A search for what to add to a base of given terms.
pub(crate) struct Search<'s> {
    classes: &'s Classes<'s>,
    start: Context,
    /// For each label, the deepest layer of the base that matches it.
    floors: Vec<Option<usize>>,
    /// The layer in which no label may be spoilt.
    last_layer: usize,
}

impl<'s> Search<'s> {
    pub(crate) fn new(classes: &'s Classes<'s>, base: &[Placed], last_layer: usize) -> Self {
        let (mut start, terms) = (Context::default(), classes.terms);
        let mut floors = vec![None; terms.row_count()];
        for &Placed { layer, term } in base {
            classes.extend(
                &mut start,
                layer,
                terms[term].ties.family,
                terms[term].size() as f32,
            );
            terms
                .rows(term)
                .iter()
                .for_each(|&row| floors[row as usize] = Some(layer));
        }
        Self {
            classes,
            start,
            floors: classes
                .labels
                .iter()
                .map(|&(row, _)| floors[row as usize])
                .collect(),
            last_layer,
        }
    }

    /// The likeliest explanations, best first. There is one if each labelled row has a term to itself.
    pub(crate) fn explanations(&self) -> Vec<Explanation> {
        let classes = self.classes;
        let mut wrong = FixedBitSet::with_capacity(self.floors.len());
        wrong.extend(
            (0..self.floors.len()).filter(|&place| {
                self.floors[place].is_some_and(takes_in) != classes.labels[place].1
            }),
        );
        let mut beam = vec![Partial {
            choices: SmallVec::new(),
            context: self.start.clone(),
            layer: 0,
            remaining: self.remaining(&wrong, 0),
            wrong,
            cost: 0.0,
        }];
        let (mut found, mut seen) = (Vec::new(), HashSet::new());
        let (mut best, mut work) = (f32::INFINITY, 0);

        while !beam.is_empty() {
            let mut steps = Vec::new();
            for (parent, partial) in beam.iter_mut().enumerate() {
                let Some(label) = self.next_to_mend(partial) else {
                    let explanation = self.minimal(&partial.choices);
                    best = best.min(explanation.cost);
                    let mut set = explanation.choices.clone();
                    set.sort_unstable();
                    found.extend(seen.insert(set).then_some(explanation));
                    continue;
                };
                let layer = partial.layer;
                for class in classes.remedies[label].iter().map(|&class| class as usize) {
                    let (choice, counts) = (Choice { layer, class }, classes.classes[class].counts);
                    let spoils = counts[usize::from(!takes_in(layer))] > 0;
                    let cost = partial.cost + classes.cost(&partial.context, choice);
                    if cost < best + HOPELESS && !(spoils && layer == self.last_layer) {
                        work += counts[0] + counts[1];
                        steps.push((cost, self.remaining_after(partial, choice), parent, choice));
                    }
                }
            }
            steps.retain(|&(cost, remaining, ..)| cost + remaining < best + HOPELESS);
            steps.sort_by(|a, b| (a.0 + a.1).total_cmp(&(b.0 + b.1)));
            steps.truncate((BEAM / (1 + work / WORK)).max(1));
            let take = |(cost, remaining, parent, choice): (f32, f32, usize, Choice)| {
                let mut next = Partial {
                    cost,
                    remaining,
                    ..beam[parent].clone()
                };
                for place in self.reached(choice) {
                    next.wrong
                        .set(place, classes.labels[place].1 != takes_in(choice.layer));
                }
                classes.choose(&mut next.context, choice);
                next.choices.push(choice);
                next
            };
            beam = steps.into_iter().map(take).collect();
        }
        found.retain(|explanation| explanation.cost < best + HOPELESS);
        found.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        found
    }

    /// The first wrong label that a term could mend, after moving on to a layer that has one.
    fn next_to_mend(&self, partial: &mut Partial) -> Option<usize> {
        while !partial.wrong.is_clear() {
            let layer = partial.layer;
            let mendable = |&place: &usize| {
                self.classes.labels[place].1 == takes_in(layer) && self.floors[place] < Some(layer)
            };
            if let Some(place) = partial.wrong.ones().find(mendable) {
                return Some(place);
            }
            partial.layer += 1;
            partial.remaining = self.remaining(&partial.wrong, partial.layer);
        }
        None
    }

    /// The labels that a choice matches, and that no deeper layer of the base decides.
    fn reached(&self, Choice { layer, class }: Choice) -> impl Iterator<Item = usize> {
        self.classes
            .matched(class)
            .filter(move |&place| self.floors[place] <= Some(layer))
    }

    fn estimates(&self, layer: usize) -> &[f32] {
        &self.classes.estimates[usize::from(layer == 0)]
    }

    fn remaining(&self, wrong: &FixedBitSet, layer: usize) -> f32 {
        wrong.ones().map(|place| self.estimates(layer)[place]).sum()
    }

    fn remaining_after(&self, partial: &Partial, choice: Choice) -> f32 {
        let estimates = self.estimates(choice.layer);
        let change = |place: usize| {
            let ends_wrong = self.classes.labels[place].1 != takes_in(choice.layer);
            (f32::from(ends_wrong) - f32::from(partial.wrong[place])) * estimates[place]
        };
        partial.remaining + self.reached(choice).map(change).sum::<f32>()
    }

    /// Drops the choices that later ones made needless.
    fn minimal(&self, choices: &[Choice]) -> Explanation {
        // For each label, the layers of the choices that match it, in order.
        let mut layers = vec![SmallVec::<[usize; 3]>::new(); self.floors.len()];
        for &choice in choices {
            self.reached(choice)
                .for_each(|place| layers[place].push(choice.layer));
        }
        let mut choices = choices.to_vec();
        let mut drop_needless = |&choice: &Choice| {
            let is_needed = self.reached(choice).any(|place| match *layers[place] {
                [.., below, top] => top == choice.layer && takes_in(below) != takes_in(top),
                [top] => self.floors[place].is_some_and(takes_in) != takes_in(top),
                [] => false,
            });
            for place in self.reached(choice).filter(|_| !is_needed) {
                let own = layers[place].partition_point(|&layer| layer < choice.layer);
                layers[place].remove(own);
            }
            is_needed
        };
        // Dropping an alternative can free its exceptions, and the other way round.
        choices.retain(&mut drop_needless);
        choices.retain(&mut drop_needless);
        // With no exception left to undo, a term that takes rows back is a plain alternative.
        if self.start.lengths[1] == 0 && choices.iter().all(|choice| takes_in(choice.layer)) {
            choices.iter_mut().for_each(|choice| choice.layer = 0);
        }

        let (mut context, mut cost) = (self.start.clone(), 0.0);
        for &choice in &choices {
            cost += self.classes.cost(&context, choice);
            self.classes.choose(&mut context, choice);
        }
        Explanation { choices, cost }
    }
}
