//! The work of Baltes's extra covers: further terms that no answer calls for, and none rules out.

use fixedbitset::FixedBitSet;

use super::candidate::{Candidate, Kind, Wording};
use super::prior::{Prior, Side};
use super::space::Space;

/// How much likelier a term is for having the words of a known one: `*_lua.*` after `*.lua`.
const ECHO: f32 = 15.0;
/// Only the latest answers count towards how near a row is to each side.
const COMPARED_ANSWERS: usize = 256;

/// The chance that a row is labelled wrongly for one kind of reason.
#[derive(Clone, Copy, Default)]
pub(super) struct Risk {
    pub(super) chance: f32,
    /// The chance again, with each part weighted by the number of rows that would flip with it.
    pub(super) stake: f32,
}

impl Risk {
    pub(super) fn new(chance: f32, rows: usize) -> Self {
        let stake = chance * libm::powf(rows as f32, 0.3);
        Self { chance, stake }
    }

    pub(super) fn add(&mut self, other: Self) {
        self.chance += other.chance;
        self.stake += other.stake;
    }

    fn scale(&mut self, factor: f32) {
        self.chance *= factor;
        self.stake *= factor;
    }
}

/// For each row, the expected number of further terms that would flip it.
pub(super) fn risks(
    space: &Space,
    candidates: &[&Candidate],
    answers: &[(usize, bool)],
    terms: &[(Side, Candidate)],
    selected: &FixedBitSet,
) -> Vec<Risk> {
    let mut prior = Prior::new(space.kind_weights);
    let mut excepted = space.no_rows();
    for (side, term) in terms {
        prior.add(*side, term.kind, term.size as f32 / space.len() as f32);
        if *side == Side::Exclude {
            excepted.union_with(&term.rows);
        }
    }
    let [mut no, mut yes] = [space.no_rows(), space.no_rows()];
    for &(row, answer) in answers {
        if answer { &mut yes } else { &mut no }.insert(row);
    }
    let mut rejected = selected.clone();
    rejected.toggle_range(..);

    let wordings = |wanted| {
        let terms = terms.iter().filter(|(side, _)| *side == wanted);
        terms
            .map(|(_, term)| term.wording)
            .filter(|wording| !wording.is_empty())
            .collect()
    };

    let inclusion = Extension {
        rates: prior.rates(Side::Include).map(|rate| 0.55 * rate),
        large_parts: 0.0,
        wordings: wordings(Side::Include),
        exposed: &rejected,
        opposed: &no,
        precedent: selected,
    };
    let exception = Extension {
        rates: prior.rates(Side::Exclude).map(|rate| 1.8 * rate),
        // A plain division of the selection is worth a question, however alike its sides look.
        large_parts: 8.0,
        wordings: wordings(Side::Exclude),
        exposed: selected,
        opposed: &yes,
        precedent: match excepted.is_clear() {
            true => &rejected,
            false => &excepted,
        },
    };
    let mut risks = vec![Risk::default(); space.len()];
    inclusion.weigh(candidates, &mut risks);
    exception.weigh(candidates, &mut risks);
    if !yes.is_clear() && !no.is_clear() {
        lean(space, answers, selected, &mut risks);
    }
    risks
}

/// One more term on one side of the rule.
struct Extension<'r> {
    rates: [f32; Kind::COUNT],
    /// How much likelier a term is for flipping all that it could, over flipping hardly any.
    large_parts: f32,
    /// Those of the terms that the side has already.
    wordings: Vec<Wording>,
    /// The rows that it could flip.
    exposed: &'r FixedBitSet,
    /// The answered rows that it must not match.
    opposed: &'r FixedBitSet,
    /// The rows that the side has already. Rows akin to them are the likeliest to follow.
    precedent: &'r FixedBitSet,
}

impl Extension<'_> {
    fn weigh(&self, candidates: &[&Candidate], risks: &mut [Risk]) {
        let mut kinship = vec![0.0; risks.len()];
        // The weight of the terms to choose from.
        let mut choice = 0.0;
        let exposed = self.exposed.count_ones(..) as f32;
        let mut flipped = FixedBitSet::new();
        for candidate in candidates {
            let count = candidate.rows.intersection_count(self.exposed);
            if count == 0 {
                continue;
            }
            let weight = candidate.weight * count as f32 / candidate.size as f32;
            // One that takes every row is hardly a choice.
            let is_choice = (count as f32) < exposed;
            choice += if is_choice { weight } else { 0.2 * weight };
            let risk = self.risk(candidate, weight, count, exposed);
            let walk = self.walk(candidate, count);
            if risk.chance > 0.0 || walk > 0.0 {
                flipped.clone_from(self.exposed);
                flipped.intersect_with(&candidate.rows);
                for row in flipped.ones() {
                    risks[row].add(risk);
                    kinship[row] += walk;
                }
            }
        }

        let mean = kinship.iter().sum::<f32>() / exposed;
        for row in self.exposed.ones() {
            let akin = if mean > 0.0 { kinship[row] / mean } else { 1.0 };
            risks[row].scale((2.0 + akin.min(30.0)) / 3.0 / libm::sqrtf(choice));
        }
    }

    /// The risk that `candidate`, which would flip `count` of the `exposed` rows, is the next term.
    fn risk(&self, candidate: &Candidate, weight: f32, count: usize, exposed: f32) -> Risk {
        if !candidate.rows.is_disjoint(self.opposed) {
            return Risk::default();
        }
        let rate = self.rates[candidate.kind as usize];
        let part = 1.0 + self.large_parts * count as f32 / exposed;
        let is_echo = self.wordings.contains(&candidate.wording);
        let echo = if is_echo { ECHO } else { 1.0 };
        Risk::new(weight * rate * part * echo, count)
    }

    /// One step of a random walk: from a precedent, through `candidate`, to each of its `count`
    /// exposed rows.
    fn walk(&self, candidate: &Candidate, count: usize) -> f32 {
        if count == candidate.size {
            return 0.0;
        }
        let (shared, size) = (
            candidate.rows.intersection_count(self.precedent),
            candidate.size as f32,
        );
        shared as f32 * candidate.weight / (size * size)
    }
}

/// Baltes's "could the other cover match better?": raises the risk of the rows that are nearer to an
/// answer of the other side than to one of their own, and lowers the rest.
fn lean(space: &Space, answers: &[(usize, bool)], selected: &FixedBitSet, risks: &mut [Risk]) {
    let mut nearest = [vec![100; space.len()], vec![100; space.len()]];
    for &(row, answer) in answers.iter().rev().take(COMPARED_ANSWERS) {
        let side = nearest[usize::from(answer)].iter_mut();
        for (least, &difference) in side.zip(space.differences(row)) {
            *least = difference.min(*least);
        }
    }
    for (row, risk) in risks.iter_mut().enumerate() {
        let own = f32::from(nearest[usize::from(selected[row])][row]);
        let other = f32::from(nearest[usize::from(!selected[row])][row]);
        let lean = (own - other) / (4.0 + 0.1 * (own + other));
        risk.scale(0.1 + libm::expf(lean).min(8.0));
    }
}
