//! What to ask next, and whether to stop.

use super::pool::{ItemId, Pool};
use super::report::{Question, Reason};
use super::state::State;
use super::survey::Survey;
use super::transcript::{Caution, Transcript};
use crate::learner::source::rule::{Rule, Source};
use crate::learner::weights::{Feature, Weights};

/// With this few texts left, asking about them all is the quickest way to be sure.
const FEW: usize = 12;

#[derive(Clone, Copy)]
pub(super) struct Plan {
    /// The best item to ask about, if any is unanswered.
    pub(super) next: Option<Question>,
    pub(super) is_settled: bool,
}

impl Plan {
    pub(super) fn new<R: Rule>(
        state: &State<R>,
        pool: Pool<'_>,
        transcript: &Transcript<R>,
        survey: &Survey<R>,
        weights: &Weights,
    ) -> Self {
        let caution = match transcript.caution {
            Caution::Low => -weights[Feature::Caution],
            Caution::Normal => 0.0,
            Caution::High => weights[Feature::Caution],
        };
        let best = state.belief.question(&state.open, caution, weights);
        let left = state.open.count_ones(..) + pool.distinct() - state.space.members.len();
        let is_curious = state.placed.is_empty()
            || left <= FEW
            || best.is_some_and(|(_, is_worthwhile)| is_worthwhile);

        let probe = |item: ItemId| match transcript
            .source
            .explain(&state.rule, pool.text(item))
            .is_selected()
        {
            true => (item, Reason::MightBeException),
            false if state.placed.is_empty() => (item, Reason::FirstExample),
            false => (item, Reason::MightBelong),
        };
        let pressing = || {
            let untried = survey.untried(pool, state, transcript).map(probe);
            untried.or_else(|| {
                Some((
                    survey.disputed(pool, state, transcript)?,
                    Reason::RulesDisagree,
                ))
            })
        };
        let pressing = if is_curious { None } else { pressing() };
        let best =
            best.map(
                |(row, _)| match (state.space.members[row], state.belief.doubts[row]) {
                    (item, doubt) if doubt.rival > doubt.further => (item, Reason::RulesDisagree),
                    (item, _) => probe(item),
                },
            );
        let is_new = |&item: &ItemId| transcript.answer(pool.text(item)).is_none();
        let next = pressing
            .or(best)
            .or_else(|| pool.firsts().find(is_new).map(probe));
        Self {
            next: next.map(|(item, reason)| Question {
                index: item as usize,
                reason,
            }),
            is_settled: !is_curious && pressing.is_none() && next.is_some(),
        }
    }
}
