//! How likely a rule is to have one more term, given the terms that it has.

use super::candidate::Kind;

/// Whether a term takes items in or makes an exception.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Side {
    Include,
    Exclude,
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
        let mut familiarity = kind_weights.map(|weight| 1.0 / (weight + k!(FAMILIAR, 0.12)));
        familiarity[Kind::Name as usize] *= k!(NAMEFAM, 0.66);
        familiarity[Kind::Other as usize] *= k!(OTHERFAM, 0.2);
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
            (Side::Include, true) => k!(MORE, 0.41),
            (Side::Exclude, false) if indirect => 1.0,
            (Side::Exclude, false) => k!(EXCEPT, 0.14) / libm::powf(self.share, k!(GAMMA, 0.55)),
            (Side::Exclude, true) if indirect => k!(MOREEX, 0.83),
            (Side::Exclude, true) => k!(EXCEPT2, 0.17) / libm::powf(self.share, k!(GAMMA, 0.55)),
        };
        // Kinds follow a Chinese restaurant process: each use of a kind makes it likelier.
        let novelty = k!(NOVELTY, 1.5);
        let scale =
            another * (1.0 + k!(GROW, 0.39) * (terms - 1.0).clamp(0.0, 3.0)) / (novelty + terms);
        std::array::from_fn(|kind| scale * (novelty + used[kind] * self.familiarity[kind]))
    }
}
