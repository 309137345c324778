//! Everything that follows from one list of answers, worked out for the whole pool.

use std::cmp::Reverse;
use std::sync::{Arc, OnceLock};

use fixedbitset::FixedBitSet;

use super::belief::Belief;
use super::pool::{Pool, TextId};
use super::prior::Side;
use super::report::{Reason, SURE};
use super::sample::Sample;
use super::space::Space;
use super::transcript::{Caution, Transcript};
use crate::pattern::Pattern;
use crate::{Answer, Concept};

/// How many other spellings of the terms are tried on a sampled pool before settling.
const AUDITS: usize = 3;
/// A term lighter than this is less likely than a slip of the finger.
const FAR_FETCHED: f32 = 0.002;

pub(super) struct Model {
    space: Arc<Space>,
    belief: Belief,
    pub(super) concept: Concept,
    /// The best text to ask about next, if any is unanswered.
    pub(super) next: Option<(TextId, Reason)>,
    pub(super) is_settled: bool,
    selection: OnceLock<FixedBitSet>,
}

impl Model {
    pub(super) fn new(
        pool: &Pool,
        sample: &Sample,
        space: Arc<Space>,
        transcript: &Transcript,
    ) -> Self {
        let row = |text| {
            space
                .row(text)
                .expect("every answered text is in the sample")
        };
        let answers: Vec<_> = transcript
            .answers()
            .filter_map(|(text, answer)| Some((row(text), answer.as_bool()?)))
            .collect();
        let mut open = space.no_rows();
        open.insert_range(..sample.members().len());
        transcript
            .answers()
            .for_each(|(text, _)| open.remove(row(text)));

        let mut belief = Belief::new(&space, &answers);
        belief.terms.sort_by_key(|(_, term)| Reverse(term.size));
        let concept = concept(
            belief
                .terms
                .iter()
                .map(|(side, term)| (*side, term.pattern())),
        );
        let mut model = Self {
            space,
            belief,
            concept,
            next: None,
            is_settled: false,
            selection: OnceLock::new(),
        };

        let values = open
            .ones()
            .map(|row| (row, model.belief.doubts[row].value()));
        let best = values.reduce(|best, next| if next.1 > best.1 { next } else { best });
        let worth_asking = best.is_some_and(|(_, value)| value >= threshold(transcript.caution));
        let has_example = !model.concept.include().is_empty();
        let audited = if worth_asking {
            None
        } else {
            model.audit(pool, sample)
        };
        model.next = audited
            .map(|id| (id, Reason::RulesDisagree))
            .or_else(|| best.map(|(row, _)| (sample.members()[row], model.reason(row))))
            .or_else(|| {
                pool.ids()
                    .find(|&id| !sample.contains(id))
                    .map(|id| (id, model.probe(model.concept.matches(pool.text(id)))))
            });
        model.is_settled =
            has_example && !worth_asking && audited.is_none() && model.next.is_some();
        model
    }

    fn reason(&self, row: usize) -> Reason {
        match self.belief.doubts[row] {
            doubt if doubt.rival.chance > doubt.untested.chance => Reason::RulesDisagree,
            _ => self.probe(self.belief.selected[row]),
        }
    }

    fn probe(&self, selected: bool) -> Reason {
        match selected {
            true => Reason::MightBeException,
            false if self.concept.include().is_empty() => Reason::FirstExample,
            false => Reason::MightBelong,
        }
    }

    /// A text outside the sample that tells two likely spellings of a term apart.
    fn audit(&self, pool: &Pool, sample: &Sample) -> Option<TextId> {
        if sample.members().len() == pool.len() {
            return None;
        }
        let terms = &self.belief.terms;
        let mut rivals: Vec<_> = (terms.iter().enumerate())
            .flat_map(|(place, (_, term))| {
                term.spellings[1..].iter().map(move |rival| {
                    (
                        rival.weight / term.spellings[0].weight,
                        place,
                        &rival.pattern,
                    )
                })
            })
            .filter(|&(odds, ..)| odds >= 0.1)
            .collect();
        rivals.sort_by(|a, b| b.0.total_cmp(&a.0));
        rivals
            .into_iter()
            .take(AUDITS)
            .find_map(|(_, respelt, rival)| {
                let patterns = terms.iter().enumerate().map(|(place, (side, term))| {
                    (
                        *side,
                        if place == respelt {
                            rival
                        } else {
                            term.pattern()
                        },
                    )
                });
                let other = pool.selection(&concept(patterns));
                other
                    .symmetric_difference(self.selection(pool))
                    .map(TextId::new)
                    .find(|&id| !sample.contains(id))
            })
    }

    /// The texts of the pool that the concept selects.
    pub(super) fn selection(&self, pool: &Pool) -> &FixedBitSet {
        self.selection.get_or_init(|| pool.selection(&self.concept))
    }

    /// The probability that the concept is right about `text`. A text outside the sample takes that
    /// of the nearest unanswered row on its side, lessened by how far away that row is.
    pub(super) fn confidence(&self, text: &[u8], transcript: &Transcript) -> f32 {
        if let Some(row) = self.space.row(text) {
            return self.row_confidence(row);
        }
        let selected = self.concept.matches(text);
        let differences = self.space.differences_from(text);
        let unanswered = |row| transcript.answer(self.space.text(row)).is_none();
        let side = (0..self.space.len()).filter(|&row| self.belief.selected[row] == selected);
        let nearest = side.fold(None, |best: Option<usize>, row| {
            let nearer = best.is_none_or(|best| differences[row] < differences[best]);
            if nearer && unanswered(row) {
                Some(row)
            } else {
                best
            }
        });
        nearest.map_or(0.5, |row| {
            let distance = f32::from(differences[row]) / 100.0;
            self.row_confidence(row) * (1.0 - 0.1 * distance * distance)
        })
    }

    pub(super) fn row_confidence(&self, row: usize) -> f32 {
        self.belief.doubts[row].confidence()
    }

    /// The number of items whose verdicts are doubtful, scaled up from the even draw where sampled.
    pub(super) fn doubtful(&self, pool: &Pool, sample: &Sample, transcript: &Transcript) -> usize {
        let mut doubtful = FixedBitSet::with_capacity(pool.len());
        let mut in_draw = 0;
        for (row, &id) in sample.members().iter().enumerate() {
            if self.row_confidence(row) < SURE && transcript.label(pool.text(id)).is_none() {
                doubtful.insert(id.index());
                in_draw += usize::from(row < sample.drawn());
            }
        }
        let seen = pool
            .item_texts()
            .iter()
            .filter(|id| doubtful[id.index()])
            .count();
        let unseen = (pool.len() - sample.members().len()) as f64 * in_draw as f64
            / sample.drawn().max(1) as f64;
        seen + unseen as usize
    }

    /// The answered texts for whose sake alone the rule has a term, where that term is far-fetched or
    /// decides no other row.
    pub(super) fn suspects<'m>(
        &'m self,
        transcript: &'m Transcript,
    ) -> impl Iterator<Item = (&'m [u8], Answer)> {
        let terms = &self.belief.terms;
        // For each row, how many terms of each side match it.
        let mut counts = vec![[0u32; 2]; self.space.len()];
        for (side, term) in terms {
            term.rows
                .ones()
                .for_each(|row| counts[row][*side as usize] += 1);
        }
        terms
            .iter()
            .filter(|_| terms.len() > 1)
            .filter_map(move |(side, term)| {
                let decides = |&row: &usize| match (side, counts[row]) {
                    (Side::Include, counts) => counts == [1, 0],
                    (Side::Exclude, [includes, excludes]) => includes > 0 && excludes == 1,
                };
                let decided: Vec<_> = term.rows.ones().filter(decides).collect();
                let mut answers = decided.iter().filter_map(|&row| {
                    let text = self.space.text(row);
                    Some((text, transcript.label(text)?.into()))
                });
                let only = answers.next().filter(|_| answers.next().is_none());
                only.filter(|_| decided.len() == 1 || term.weight < FAR_FETCHED)
            })
    }
}

/// The least value for which a question is asked.
fn threshold(caution: Caution) -> f32 {
    match caution {
        Caution::Low => 0.05,
        Caution::Normal => 0.016,
        Caution::High => 0.005,
    }
}

fn concept<'p>(terms: impl Iterator<Item = (Side, &'p Pattern)> + Clone) -> Concept {
    let on = |wanted| {
        terms
            .clone()
            .filter(move |&(side, _)| side == wanted)
            .map(|(_, pattern)| pattern.clone())
    };
    Concept::new(on(Side::Include), on(Side::Exclude))
}
