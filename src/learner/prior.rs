//! How likely a rule is to have one more term, given the terms that it has.

use fixedbitset::FixedBitSet;

use super::candidate::Kind;

/// Kinds follow a Chinese restaurant process: each use of a kind makes it likelier, and this many
/// uses are shared out beforehand.
const NOVELTY: f32 = 1.5;

/// Whether a term takes items in or makes an exception.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Side {
    Include,
    Exclude,
}

impl Side {
    /// Adds what a term has `matched` to the selection, or takes it out.
    pub(super) fn apply(self, matched: &FixedBitSet, selected: &mut FixedBitSet) {
        match self {
            Self::Include => selected.union_with(matched),
            Self::Exclude => selected.difference_with(matched),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Prior {
    /// How much likelier a candidate becomes once its kind is in use.
    familiarity: [f32; Kind::COUNT],
    /// For each side, the terms so far of each kind.
    used: [[f32; Kind::COUNT]; 2],
    /// The share of the rows that the include terms match.
    share: f32,
}

impl Prior {
    pub(super) fn new(kind_weights: [f32; Kind::COUNT]) -> Self {
        let mut familiarity = kind_weights.map(|weight| 1.0 / (weight + 0.12));
        // These have too little in common for one to foretell the next.
        familiarity[Kind::Other as usize] *= 0.2;
        Self {
            familiarity,
            used: [[0.0; Kind::COUNT]; 2],
            share: 0.0,
        }
    }

    pub(super) fn add(&mut self, side: Side, kind: Kind, share: f32) {
        self.used[side as usize][kind as usize] += 1.0;
        if side == Side::Include {
            self.share = (self.share + share).min(1.0);
        }
    }

    /// For each kind, the factor on a candidate's weight for being the next term.
    pub(super) fn rates(&self, side: Side) -> [f32; Kind::COUNT] {
        let used = &self.used[side as usize];
        let terms: f32 = used.iter().sum();
        let indirect = self.used[Side::Include as usize][Kind::Anything as usize] > 0.0;
        let another = match (side, terms > 0.0) {
            (Side::Include, false) => 1.0,
            (Side::Include, true) => 0.4,
            // "Everything" is hardly ever meant without an exception.
            (Side::Exclude, false) if indirect => 1.0,
            (Side::Exclude, true) if indirect => 0.8,
            // An exception comes from within the selection, where there are fewer to choose from.
            (Side::Exclude, _) => 0.15 / libm::sqrtf(self.share),
        };
        // A list tends to go on.
        let momentum = 1.0 + 0.4 * (terms - 1.0).clamp(0.0, 3.0);
        let scale = another * momentum / (NOVELTY + terms);
        std::array::from_fn(|kind| scale * (NOVELTY + used[kind] * self.familiarity[kind]))
    }
}
