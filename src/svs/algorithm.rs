//! The symmetric version space algorithm: Figure 7 of the paper, with the extra covers of its
//! section 5.4 and the extensions of its section 6.1.

use std::borrow::Borrow;

use super::Side::{Negative, Positive};
use super::{Decision, ExtraRule, Reason, Side, Svs, Verdict, VersionSpace};
use crate::Answer;

/// The answered items that widened one side's main cover: the paper's ground list.
#[derive(Clone, Debug, Default)]
pub(super) struct Ground {
    /// Their places in the record.
    places: Vec<usize>,
    /// The other side's main cover is known to match one of them. Covers only grow, so this spares
    /// every later splitting test.
    is_split: bool,
}

impl<S: VersionSpace> Svs<S> {
    pub(super) fn judge(&self, key: &S::Key, example: &S::Example<'_>) -> Decision {
        let [positive, negative] =
            [Positive, Negative].map(|side| self.space.match_value(self.main(side), example));
        let recorded = self.recall(key);
        let reason = match (positive, negative) {
            _ if recorded.is_some() => Reason::Recorded,
            (None, None) => Reason::NeitherMatches,
            (Some(positive), Some(negative)) => Reason::BothMatch {
                side: winner(positive, negative),
            },
            (Some(value), None) => self.one_sided(Positive, value, example),
            (None, Some(value)) => self.one_sided(Negative, value, example),
        };
        Decision {
            verdict: recorded.map_or(reason.verdict(), Verdict::Answered),
            reason,
            positive,
            negative,
        }
    }

    /// Only `side` matches, but perhaps only because the other has seen too little.
    fn one_sided(&self, side: Side, value: u32, example: &S::Example<'_>) -> Reason {
        if self.space.matches(&self.covers[side].extra, example) {
            return Reason::ExtraCoverMatches { side };
        }
        let other = self.main(side.opposite());
        let rival = self
            .space
            .value_if_added(other, example)
            .unwrap_or(u32::MAX);
        let would_win = match side {
            Positive => winner(value, rival),
            Negative => winner(rival, value),
        };
        if would_win == side {
            Reason::Unrivalled { side, rival }
        } else if self.settings.prevent_splitting && self.would_split(side, example) {
            Reason::WouldSplit { side, rival }
        } else {
            Reason::Contested { side, rival }
        }
    }

    /// Whether giving `example` to the other side would also give it an item that built `side`.
    ///
    /// The paper further requires the widened cover to lie inside `side`'s. With that condition,
    /// labels still change on its own Figure 8.
    fn would_split(&self, side: Side, example: &S::Example<'_>) -> bool {
        self.ground[side].is_split || {
            let mut widened = self.main(side.opposite()).clone();
            self.space.add(&mut widened, example);
            self.matches_ground(&widened, side)
        }
    }

    fn matches_ground(&self, cover: &S::Cover, side: Side) -> bool {
        self.ground[side].places.iter().any(|&at| {
            let ground = self.space.prepare(self.record.entries()[at].0.borrow());
            ground.is_ok_and(|ground| self.space.matches(cover, &ground))
        })
    }

    pub(super) fn learn(&mut self, key: &S::Key, example: &S::Example<'_>, answer: Answer) {
        let place = self.record.push(key, answer);
        let Some(side) = Side::of(answer) else {
            return;
        };
        let [own_matches, other_matches] =
            [side, side.opposite()].map(|side| self.space.matches(self.main(side), example));
        let extra = match (self.settings.extra_rule, own_matches, other_matches) {
            (ExtraRule::Answer, true, _) | (ExtraRule::MatchedSide, true, false) => Some(side),
            (ExtraRule::MatchedSide, false, true) => Some(side.opposite()),
            _ => None,
        };
        if let Some(side) = extra {
            self.space.add(&mut self.covers[side].extra, example);
        }
        if own_matches {
            return;
        }
        self.space.add(&mut self.covers[side].main, example);
        self.ground[side].places.push(place);
        if self.settings.prevent_swapping
            && let Some(side) = self.wider_side()
        {
            self.space.add_everything(&mut self.covers[side].main);
        }
        if self.settings.prevent_splitting {
            self.ground[side].is_split |= other_matches;
            let other = side.opposite();
            self.ground[other].is_split =
                self.ground[other].is_split || self.matches_ground(self.main(side), other);
        }
    }

    /// The side whose main cover strictly includes the other's, if neither is empty.
    pub(super) fn wider_side(&self) -> Option<Side> {
        if self.ground[Positive].places.is_empty() || self.ground[Negative].places.is_empty() {
            return None;
        }
        let includes = |side: Side| {
            self.space
                .includes(self.main(side), self.main(side.opposite()))
        };
        match (includes(Positive), includes(Negative)) {
            (true, false) => Some(Positive),
            (false, true) => Some(Negative),
            _ => None,
        }
    }

    fn main(&self, side: Side) -> &S::Cover {
        &self.covers[side].main
    }
}

/// The side with the closer match value. Figure 7 gives every tie to the positive side.
fn winner(positive: u32, negative: u32) -> Side {
    if positive <= negative {
        Positive
    } else {
        Negative
    }
}
