//! What follows from one transcript on one sample: the rule, and the doubt about each row.

use std::cmp::Reverse;
use std::sync::Arc;

use fixedbitset::FixedBitSet;

use super::bases::{bases, owed_to};
use super::space::Space;
use super::transcript::{Steering, Transcript};
use crate::layers::takes_in;
use crate::learner::inference::belief::Belief;
use crate::learner::inference::prior::Placed;

use crate::learner::inference::search::Label;
use crate::learner::inference::terms::{Row, TermId, Terms};
use crate::learner::source::rule::{Rule, Source};
use crate::learner::weights::{Feature, Weights};

/// A term lighter than this is less likely than a slip of the finger.
const FAR_FETCHED: f32 = 0.002;
/// The logarithm of odds that are as good as none.
const NEVER: f32 = -30.0;

pub(crate) struct State<R: Rule> {
    pub(super) space: Arc<Space<R>>,
    /// Those of the space, less the banned ones, and then the given ones.
    pub(super) terms: Arc<Terms>,
    given: Vec<R::Term>,
    banned: Vec<R::Term>,
    /// Whether the caller wrote some of the rule, which then keeps its form.
    is_steered: bool,
    /// The rows of the pool that have no yes or no, and those of them that may be asked about.
    pub(super) unanswered: FixedBitSet,
    pub(crate) open: FixedBitSet,
    pub(crate) belief: Belief,
    /// The terms of the rule, in the order of its layers.
    pub(super) placed: Vec<Placed>,
    pub(super) rule: R,
}

impl<R: Rule> State<R> {
    pub(super) fn new(space: Arc<Space<R>>, transcript: &Transcript<R>, weights: &Weights) -> Self {
        let (labels, unanswered, open) = labels(&space, transcript);
        let Steering {
            start,
            kept,
            banned,
        } = transcript.steering();
        let moved = transcript
            .groups()
            .filter(|group| group.is_moved && group.texts.len() > 1);
        let moved: Vec<_> = moved
            .map(|group| &group.term)
            .filter(|term| !banned.contains(term))
            .collect();
        let steered = start
            .iter()
            .chain(kept.iter().filter(|kept| !start.contains(kept)));
        let given: Vec<_> = steered
            .clone()
            .map(|&(_, term)| term)
            .chain(moved)
            .collect();

        let mut terms = space.terms.clone();
        let banned: Vec<_> = banned.into_iter().flat_map(R::Source::pieces).collect();
        for rows in space.matching(&banned.iter().collect::<Vec<_>>()) {
            // A row's own term must stay, to explain any answer for it.
            if let Some(term) = space.spellings.find(&rows).filter(|_| rows.len() > 1) {
                Arc::make_mut(&mut terms)[term].weight = 0.0;
            }
        }
        let (mut ids, base_len) = (Vec::new(), steered.clone().count());
        for rows in space.matching(&given) {
            let (terms, twin) = (Arc::make_mut(&mut terms), space.spellings.find(&rows));
            terms.push_list(&rows);
            let id = terms.push_run(0..rows.len());
            terms[id].ties = terms[twin.unwrap_or(TermId::EVERYTHING)].ties;
            // The terms of a base are in a rule already, and must not come again to cancel themselves.
            if ids.len() >= base_len {
                terms[id].weight = weights.odds(Feature::Given);
            }
            ids.push(id);
        }

        let (mut all, mut firm) = (Vec::new(), Vec::new());
        for (entry, &term) in steered.zip(&ids) {
            let placed = Placed {
                layer: entry.0,
                term,
            };
            all.push(placed);
            firm.extend(kept.contains(entry).then_some(placed));
        }
        all.sort_by_key(|placed| placed.layer);
        let mut bases = bases(&terms, &labels, &all, &firm, weights);

        let mut weights = weights.clone();
        if !space.source.has_exceptions() {
            weights[Feature::Except] = NEVER;
            bases
                .iter_mut()
                .filter(|base| base.terms.is_empty())
                .for_each(|base| base.last_layer = 0);
        }
        let belief = Belief::new(&terms, &labels, &bases, &weights);
        let mut placed = belief.rule.clone();
        placed.sort_by_key(|placed| {
            let size =
                (!bases[0].terms.contains(placed)).then(|| Reverse(terms[placed.term].size()));
            (placed.layer, size)
        });
        let is_steered = placed.iter().any(|placed| bases[0].terms.contains(placed));
        let mut state = Self {
            rule: space.source.rule(Vec::new()),
            given: given.into_iter().cloned().collect(),
            banned,
            is_steered,
            space,
            terms,
            unanswered,
            open,
            belief,
            placed,
        };
        state.rule = state.rule_with(|_, term| state.spell(term));
        // Rows are only what a source believes that a term matches, so the answers have the last word.
        let selects = state.space.source.selector(&state.rule, labels.len());
        let labelled = labels
            .iter()
            .map(|&(row, yes)| (state.space.text(row), yes));
        let wrong: Vec<_> = labelled
            .filter(|&(text, yes)| selects(text) != yes)
            .collect();
        drop(selects);
        state.rule = state.naming(wrong.into_iter());
        // Each learned term is needed for some answer, but it can outdate one of the start.
        if !start.is_empty() && kept.is_empty() && state.placed != bases[0].terms {
            state.rule = R::Source::simplify(state.rule);
        }
        state
    }

    /// The rule, with each term spelt as `spell` says from its place and its rows.
    pub(super) fn rule_with(&self, mut spell: impl FnMut(usize, TermId) -> R::Term) -> R {
        let mut layers = vec![Vec::new(); self.placed.last().map_or(0, |last| last.layer + 1)];
        for (place, placed) in self.placed.iter().enumerate() {
            layers[placed.layer].push(spell(place, placed.term));
        }
        match self.is_steered {
            true => self.space.source.rule(layers),
            false => self.space.source.tidy(layers, &self.space.texts),
        }
    }

    /// The rule, with a last word on each of some texts.
    pub(super) fn naming<'t>(&self, texts: impl Iterator<Item = (&'t [u8], bool)>) -> R {
        let mut layers = R::Source::layers(&self.rule).to_vec();
        let last = layers.len().saturating_sub(1);
        layers.resize(last + 2, Vec::new());
        for (text, yes) in texts {
            layers[last + usize::from(takes_in(last) != yes)].push(self.space.source.name(text));
        }
        self.space.source.rule(layers)
    }

    /// The term of the caller's that `term` stands for, if it is not one of the source's.
    pub(super) fn given(&self, term: TermId) -> Option<&R::Term> {
        self.given
            .get(term.index().checked_sub(self.space.terms.ids().len())?)
    }

    pub(super) fn spell(&self, term: TermId) -> R::Term {
        if let Some(given) = self.given(term) {
            return given.clone();
        }
        let best = self.space.spell_best(term);
        match self.terms.rows(term) {
            &[row] if self.banned.contains(&best) || self.given.contains(&best) => {
                self.space.source.name(self.space.text(row))
            }
            _ => best,
        }
    }

    /// Whether some term that takes items in says more than a name does.
    pub(super) fn has_pattern(&self) -> bool {
        let mut takers = self.placed.iter().filter(|placed| takes_in(placed.layer));
        takers.any(|placed| self.terms[placed.term].size() > 1 || self.given(placed.term).is_some())
    }

    /// The chance that the rule is right about `text`. One that is no row has the doubt of the rows
    /// most like it.
    pub(super) fn confidence(&self, text: &[u8], is_selected: bool) -> f32 {
        let is_on_side = |row: Row| self.belief.selected[row as usize] == is_selected;
        let of = |row: Row| self.belief.doubts[row as usize].confidence();
        if let Some(row) = self.space.row(text) {
            return if is_on_side(row) {
                of(row)
            } else {
                1.0 - of(row)
            };
        }
        let is_like = |row: Row| is_on_side(row) && self.open[row as usize];
        let mut like = self.space.rows_like(text, is_like);
        if like.is_empty() {
            like.extend(
                (0..self.space.len() as Row)
                    .filter(|&row| is_like(row))
                    .take(64),
            );
        }
        match like.len() {
            0 => 0.5,
            count => like.into_iter().map(of).sum::<f32>() / count as f32,
        }
    }

    /// The answered rows for whose sake alone the rule has a term, where that term is far-fetched
    /// or decides no other row.
    pub(super) fn suspects(&self) -> impl Iterator<Item = Row> {
        let owed = self.placed.iter().zip(owed_to(&self.terms, &self.placed));
        owed.filter(|(placed, _)| self.placed.len() > 1 && self.given(placed.term).is_none())
            .filter_map(|(placed, rows)| {
                let mut answered = rows.iter().filter(|&&row| !self.unanswered[row as usize]);
                let only = answered.next().filter(|_| answered.next().is_none());
                only.copied()
                    .filter(|_| rows.len() == 1 || self.terms[placed.term].weight < FAR_FETCHED)
            })
    }
}

/// The labels, single answers first, then the unanswered rows of the pool, and the open ones.
fn labels<R: Rule>(
    space: &Space<R>,
    transcript: &Transcript<R>,
) -> (Vec<Label>, FixedBitSet, FixedBitSet) {
    let (mut labels, mut labelled) = (Vec::new(), space.terms.no_rows());
    let mut open = space.terms.no_rows();
    open.insert_range(..space.members.len());
    let mut unanswered = open.clone();
    let singles = transcript.answers().filter_map(|(text, _)| space.row(text));
    let grouped = 0..transcript.groups().next().map_or(0, |_| space.len() as Row);
    for row in singles.chain(grouped) {
        let Some(answer) = transcript.answer(space.text(row)) else {
            continue;
        };
        open.remove(row as usize);
        if let Some(yes) = answer.as_bool().filter(|_| !labelled.put(row as usize)) {
            labels.push((row, yes));
            unanswered.remove(row as usize);
        }
    }
    for (text, yes) in transcript.glances() {
        if let Some(row) = space
            .row(text)
            .filter(|&row| unanswered[row as usize] && open[row as usize])
        {
            labels.push((row, yes));
            open.remove(row as usize);
        }
    }
    (labels, unanswered, open)
}
