//! The prior: the odds that a rule goes on with a term, given the terms that it has.

use fixedbitset::FixedBitSet;

use super::terms::{TermId, Terms, Ties};
use crate::layers::takes_in;
use crate::learner::weights::{Feature, Weights, ln};

/// A term in a rule. The deepest layer that matches a row decides it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Placed {
    pub(crate) layer: usize,
    pub(crate) term: TermId,
}

/// What a term does in a rule. Each row can be flipped by just one of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// Takes in rows that no term matches.
    Or,
    /// Leaves out selected rows.
    Except,
    /// Takes in rows that an exception matches.
    Plus,
}

impl Role {
    pub(crate) const ALL: [Self; 3] = [Self::Or, Self::Except, Self::Plus];

    pub(crate) fn at(layer: usize) -> Self {
        match layer {
            0 => Self::Or,
            _ if takes_in(layer) => Self::Plus,
            _ => Self::Except,
        }
    }

    /// 0 for the side that takes in, and 1 for the other.
    pub(crate) fn side(self) -> usize {
        usize::from(self == Self::Except)
    }
}

/// How often the terms so far have one of a term's ties.
#[derive(Clone, Copy, Default)]
pub(crate) struct Bond {
    pub(crate) on_side: usize,
    pub(crate) across: usize,
    pub(crate) rarity: f32,
}

/// Adding one term to a rule: all that the prior knows of it, besides the term's own weight.
#[derive(Clone, Copy)]
pub(crate) struct Step {
    pub(crate) role: Role,
    /// The terms before it that take in, and that leave out.
    pub(crate) lengths: [usize; 2],
    /// Whether the first term, which may be this one, is `*`.
    pub(crate) from_everything: bool,
    pub(crate) rows: usize,
    /// The rows that it matches.
    pub(crate) size: usize,
    /// The rows that a term in its role could flip, and those that it does.
    pub(crate) exposed: usize,
    pub(crate) flipped: usize,
    pub(crate) family: Bond,
    pub(crate) place: Bond,
    pub(crate) word: Bond,
    pub(crate) alternative: Option<Feature>,
    /// These take passes over all rows, so rivals are compared at their usual value of 0.
    pub(crate) kinship: f32,
    pub(crate) likeness: f32,
}

impl Step {
    pub(crate) fn is_first(&self) -> bool {
        self.role == Role::Or && self.lengths[0] == 0
    }

    #[inline]
    pub(crate) fn features(&self, mut emit: impl FnMut(Feature, f32)) {
        use Feature::*;

        let length = self.lengths[self.role.side()];
        let fresh = ln(self.flipped) - ln(self.size);
        let share = ln(self.flipped) - ln(self.exposed);
        match self.role {
            _ if self.is_first() && self.from_everything => return emit(Everything, 1.0),
            _ if self.is_first() => return emit(FirstShare, share),
            Role::Or => {
                emit(Or, 1.0);
                emit(OrLength, ln(length));
                emit(OrFresh, fresh);
                emit(OrShare, share);
                emit(OrKinship, self.kinship);
                emit(OrRoom, ln(self.rows - self.exposed) - ln(self.rows));
                emit(
                    OrGrowth,
                    ln(self.rows - self.exposed + self.flipped) - ln(self.rows - self.exposed),
                );
                emit(OrLone, (self.flipped == 1).into());
                self.alternative
                    .into_iter()
                    .for_each(|feature| emit(feature, 1.0));
            }
            Role::Except => {
                emit(Except, 1.0);
                emit(ExceptAll, self.from_everything.into());
                emit(ExceptAllFirst, (self.from_everything && length == 0).into());
                emit(ExceptLength, ln(1 + length));
                emit(ExceptFresh, fresh);
                emit(ExceptShare, share);
                emit(ExceptRoom, ln(self.exposed) - ln(self.rows));
                emit(ExceptKinship, self.kinship);
                emit(
                    ExceptRest,
                    ln(self.exposed - self.flipped) - ln(self.exposed),
                );
                emit(ExceptLone, (self.flipped == 1).into());
            }
            Role::Plus => {
                emit(Plus, 1.0);
                emit(PlusFresh, fresh);
                emit(PlusRoom, ln(self.exposed) - ln(self.rows));
                emit(PlusLone, (self.flipped == 1).into());
                self.alternative
                    .into_iter()
                    .for_each(|feature| emit(feature, 1.0));
            }
        }
        emit(Likeness, self.likeness);
        if self.family.on_side > 0 {
            emit(Family, 1.0);
            emit(FamilyRarity, self.family.rarity);
            emit(FamilyShare, ln(self.family.on_side) - ln(length));
        } else if self.family.across > 0 {
            emit(FamilyAcross, 1.0);
        }
        if self.place.on_side > 0 {
            emit(Place, 1.0);
            emit(PlaceRarity, self.place.rarity);
            emit(PlaceShare, ln(self.place.on_side) - ln(length));
        } else if self.place.across > 0 {
            emit(PlaceAcross, 1.0);
            emit(PlaceAcrossRarity, self.place.rarity);
        }
        if self.word.on_side > 0 {
            emit(Word, 1.0);
            emit(WordRarity, self.word.rarity);
            emit(WordLone, (self.flipped == 1).into());
        }
    }

    /// The logarithm of the factor on the term's own weight.
    #[inline]
    pub(crate) fn log_factor(&self, weights: &Weights) -> f32 {
        let mut sum = 0.0;
        self.features(|feature, value| sum += weights[feature] * value);
        sum
    }
}

/// A rule that is being written, in the order of its layers.
pub(crate) struct Draft<'t> {
    terms: &'t Terms,
    pub(crate) selected: FixedBitSet,
    /// The rows that some exception matches.
    excepted: FixedBitSet,
    written: Vec<TermId>,
    lengths: [usize; 2],
    /// For each tie, the terms of each side that have it.
    uses: Vec<[u32; 2]>,
}

impl<'t> Draft<'t> {
    pub(crate) fn new(terms: &'t Terms) -> Self {
        Self {
            terms,
            selected: terms.no_rows(),
            excepted: terms.no_rows(),
            written: Vec::new(),
            lengths: [0; 2],
            uses: vec![[0; 2]; terms.rarities.len()],
        }
    }

    pub(crate) fn of(terms: &'t Terms, rule: &[Placed]) -> Self {
        let mut draft = Self::new(terms);
        rule.iter()
            .for_each(|&placed| draft.write(placed, &terms.row_set(placed.term)));
        draft
    }

    pub(crate) fn clear(&mut self) {
        for term in self.written.drain(..) {
            self.terms[term]
                .ties
                .iter()
                .for_each(|tie| self.uses[tie as usize] = [0; 2]);
        }
        self.selected.clear();
        self.excepted.clear();
        self.lengths = [0; 2];
    }

    /// Adds a term, which matches `rows`.
    pub(crate) fn write(&mut self, Placed { layer, term }: Placed, rows: &FixedBitSet) {
        let side = Role::at(layer).side();
        if takes_in(layer) {
            self.selected.union_with(rows);
        } else {
            self.selected.difference_with(rows);
            self.excepted.union_with(rows);
        }
        self.written.push(term);
        self.lengths[side] += 1;
        self.terms[term]
            .ties
            .iter()
            .for_each(|tie| self.uses[tie as usize][side] += 1);
    }

    /// The logarithm of the odds that the rule ends here.
    pub(crate) fn log_end(&self, weights: &Weights) -> f32 {
        let selected = self.selected.count_ones(..);
        weights[Feature::Bare] * f32::from(selected == self.terms.row_count())
            + weights[Feature::Scant] * f32::from(selected < 3)
            + weights[Feature::Length] * ln(self.written.len())
    }

    /// The role in which a further term could flip `row`.
    pub(crate) fn role_to_flip(&self, row: usize) -> Role {
        match (self.selected[row], self.excepted[row]) {
            (true, _) => Role::Except,
            (false, true) => Role::Plus,
            (false, false) => Role::Or,
        }
    }

    /// The step of adding `term`, which would flip `flipped` of the `exposed` rows.
    #[inline]
    pub(crate) fn step(&self, term: TermId, role: Role, flipped: usize, exposed: usize) -> Step {
        let bond = |tie: Option<u32>| {
            tie.map_or_else(Bond::default, |tie| Bond {
                on_side: self.uses[tie as usize][role.side()] as usize,
                across: self.uses[tie as usize][1 - role.side()] as usize,
                rarity: self.terms.rarities[tie as usize],
            })
        };
        let Ties {
            family,
            place,
            words,
        } = self.terms[term].ties;
        let [first, last] = words.map(bond);
        Step {
            role,
            lengths: self.lengths,
            from_everything: *self.written.first().unwrap_or(&term) == TermId::EVERYTHING,
            rows: self.terms.row_count(),
            size: self.terms[term].size(),
            exposed,
            flipped,
            family: bond(Some(family)),
            place: bond(place),
            word: if first.on_side > 0 { first } else { last },
            alternative: self.terms[term].alternative,
            kinship: 0.0,
            likeness: 0.0,
        }
    }

    /// The step of adding a term, which matches `rows`, as the next in its layer.
    pub(crate) fn step_to(&self, Placed { layer, term }: Placed, rows: &FixedBitSet) -> Step {
        let selected = self.selected.count_ones(..);
        let overlap = rows.intersection_count(&self.selected);
        let (flipped, exposed) = match takes_in(layer) {
            true if layer > 0 => (
                self.terms[term].size() - overlap,
                self.excepted.difference_count(&self.selected),
            ),
            true => (
                self.terms[term].size() - overlap,
                self.terms.row_count() - selected,
            ),
            false => (overlap, selected),
        };
        self.step(term, Role::at(layer), flipped, exposed)
    }
}
