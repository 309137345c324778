//! What the labels imply: the rule to show, how much each row is in doubt, and where to look.

use fixedbitset::FixedBitSet;

use super::further;
use super::prior::{Draft, Placed, Role};
use super::rivals::{self, Base};
use super::search::Label;
use super::terms::{Row, TermId, Terms};
use crate::learner::weights::{Feature, Weights, ln};

/// How one row might be on the wrong side.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Doubt {
    /// The chance of the rivals that put it on the other side.
    pub(crate) rival: f32,
    /// The sum of the odds of the further terms that would flip it.
    pub(crate) further: f32,
    /// The sum of both, with each part times a power of the rows that would flip with this one.
    stake: f32,
}

impl Doubt {
    /// The chance that the row is on the right side.
    pub(crate) fn confidence(self) -> f32 {
        (1.0 - self.rival).max(0.0) * libm::expf(-self.further)
    }

    /// How hard an answer is to foresee, with the odds of further terms times `explore`.
    fn surprise(self, explore: f32) -> f32 {
        let right = Self {
            further: self.further * explore,
            ..self
        }
        .confidence();
        (1.0 - right) * right.max(0.03)
    }

    /// The same, times how much hangs on the answer.
    fn worth(self) -> f32 {
        self.surprise(1.0) * self.stake / (self.rival + self.further).max(f32::MIN_POSITIVE)
    }
}

/// The rows that a rival would flip.
struct Dispute {
    rows: FixedBitSet,
    chance: f32,
}

pub(crate) struct Belief {
    /// In the order of its layers.
    pub(crate) rule: Vec<Placed>,
    pub(crate) selected: FixedBitSet,
    pub(crate) doubts: Vec<Doubt>,
    /// The chance, among the rivals, of those that select these rows.
    pub(crate) agreement: f32,
    /// The sum of the odds of all further terms.
    pub(crate) untested: f32,
    disputes: Vec<Dispute>,
    /// For each row, the role of a further term that flips it.
    roles: Vec<Role>,
    /// For each term, its odds as a further term in each role.
    odds: Vec<[f32; 3]>,
}

impl Belief {
    /// The first of the `bases` is shown as it is, if it has terms and gives every label.
    pub(crate) fn new(terms: &Terms, labels: &[Label], bases: &[Base], weights: &Weights) -> Self {
        let rivals = rivals::rivals(terms, labels, bases, weights);
        let start = &bases[0].terms;
        let best = rivals
            .iter()
            .reduce(|a, b| if b.merit > a.merit { b } else { a });
        let mut rule = &best.expect("there is a rival").rule;
        let mut draft = Draft::of(terms, start);
        match !start.is_empty()
            && labels
                .iter()
                .all(|&(row, yes)| draft.selected[row as usize] == yes)
        {
            true => rule = start,
            false => draft = Draft::of(terms, rule),
        }
        let scale = weights[Feature::StakeSelected] * ln(draft.selected.count_ones(..))
            + weights[Feature::StakeRows] * ln(terms.row_count());
        let stakes: Vec<_> = (0..=terms.row_count())
            .map(|rows| libm::expf(scale + weights[Feature::Stake] * ln(rows)))
            .collect();
        let stake = |rows: usize| stakes[rows];

        let mut labelled = terms.no_rows();
        labelled.extend(labels.iter().map(|&(row, _)| row as usize));
        let log_end = draft.log_end(weights);
        let mut odds = vec![[0.0; 3]; terms.ids().len()];
        let (mut risks, mut untested) = (vec![[0.0; 8]; odds.len()], 0.0);
        further::each_step(terms, &draft, &labelled, |term, step| {
            let factor = libm::expf(step.log_factor(weights) - log_end);
            let (own, lane) = (terms[term].weight * factor, step.role as usize);
            odds[term.index()][lane] = own;
            (risks[term.index()][lane], risks[term.index()][4 + lane]) =
                (own, own * stake(step.flipped));
            untested += own;
        });
        // The terms compete to be the one that the rule lacks, if it lacks any.
        let scale =
            weights.odds(Feature::Untested) / (1.0 + untested * weights.odds(Feature::Inexact));
        odds.as_flattened_mut()
            .iter_mut()
            .for_each(|odds| *odds *= scale);
        let roles: Vec<_> = (0..terms.row_count())
            .map(|row| draft.role_to_flip(row))
            .collect();
        let risks = terms.spread(&risks).into_iter().zip(&roles);
        let mut doubts: Vec<_> = risks
            .map(|(risk, &role)| Doubt {
                rival: 0.0,
                further: scale * risk[role as usize].max(0.0),
                stake: scale * risk[4 + role as usize],
            })
            .collect();

        let (mut disputes, mut agreement) = (Vec::new(), 0.0);
        for rival in &rivals {
            let (mut rows, chance) = (rival.selected.clone(), rival.chance as f32);
            rows.symmetric_difference_with(&draft.selected);
            let at_stake = chance * stake(rows.count_ones(..));
            for row in rows.ones() {
                doubts[row].rival += chance;
                doubts[row].stake += at_stake;
            }
            match rows.is_clear() {
                true => agreement += chance,
                false => disputes.push(Dispute { rows, chance }),
            }
        }
        Self {
            rule: rule.clone(),
            selected: draft.selected,
            doubts,
            agreement,
            untested,
            disputes,
            roles,
            odds,
        }
    }

    /// The best of the `open` rows to ask about, and whether that is worth doing. `caution` is the
    /// logarithm of how much less it then needs to be worth.
    ///
    /// An even chance is worth taking anyway, and a long shot if many rows hang on it.
    pub(crate) fn question(
        &self,
        open: &FixedBitSet,
        caution: f32,
        weights: &Weights,
    ) -> Option<(usize, bool)> {
        let best = |merit: &dyn Fn(Doubt) -> f32, least: Feature| {
            let merits = open.ones().map(|row| (row, merit(self.doubts[row])));
            let (row, merit) =
                merits.reduce(|best, next| if next.1 > best.1 { next } else { best })?;
            Some((row, merit >= libm::expf(weights[least] - caution)))
        };
        let explore = weights.odds(Feature::Explore);
        let urgent = best(&|doubt| doubt.surprise(explore), Feature::Urgent);
        urgent
            .filter(|&(_, is_urgent)| is_urgent)
            .or_else(|| best(&Doubt::worth, Feature::Worthwhile))
    }

    /// The chance that no row is on the wrong side.
    pub(crate) fn chance_exact(&self, weights: &Weights) -> f32 {
        chance_exact(self.agreement, self.untested, weights)
    }

    /// The `open` rows that are likeliest to be wrong, each supposing that those before are right,
    /// with the terms that match it and the odds that each is the cause.
    pub(crate) fn suspects<'b>(
        &'b self,
        terms: &'b Terms,
        mut open: FixedBitSet,
    ) -> impl Iterator<Item = (Row, Vec<(TermId, f32)>)> {
        let mut left: Vec<_> = self
            .doubts
            .iter()
            .map(|doubt| doubt.rival + doubt.further)
            .collect();
        let (mut odds, mut disputes) =
            (self.odds.clone(), self.disputes.iter().collect::<Vec<_>>());
        let mut cleared = vec![0.0; odds.len()];
        std::iter::from_fn(move || {
            let row = open
                .ones()
                .reduce(|a, b| if left[b] > left[a] { b } else { a })?;
            open.remove(row);
            for dispute in disputes.extract_if(.., |dispute| dispute.rows[row]) {
                dispute
                    .rows
                    .ones()
                    .for_each(|other| left[other] -= dispute.chance);
            }
            let role = self.roles[row];
            let clear =
                |term: TermId| (term, std::mem::take(&mut odds[term.index()][role as usize]));
            let matching: Vec<_> = terms.matching(row as Row).map(clear).collect();
            cleared.fill(0.0);
            matching
                .iter()
                .for_each(|&(term, odds)| cleared[term.index()] = odds);
            for (other, cleared) in terms.spread(&cleared).into_iter().enumerate() {
                left[other] -= if self.roles[other] == role {
                    cleared
                } else {
                    0.0
                };
            }
            Some((row as Row, matching))
        })
    }
}

pub(crate) fn chance_exact(agreement: f32, untested: f32, weights: &Weights) -> f32 {
    let odds = untested * weights.odds(Feature::Inexact);
    agreement.min(1.0) * libm::powf(1.0 + odds, -weights[Feature::InexactPower])
}
