//! Finds where another rule for the same seed could begin.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use hashbrown::HashSet;

use super::MAX_CANDIDATES;
use super::answers::Answers;
use super::space::{Rank, Space, State, Step, is_within, rank};

/// A best-first walk over the cells, up from the seed, to those that no finished rule covers.
#[derive(Clone, Debug, Default)]
pub(super) struct Restarts {
    finished: Vec<State>,
    frontier: BTreeSet<Rank>,
    seen: HashSet<State>,
    was_cut_short: bool,
}

impl Restarts {
    /// The number of rules that the seed has had.
    pub(super) fn rules(&self) -> usize {
        self.finished.len()
    }

    pub(super) fn was_cut_short(&self) -> bool {
        self.was_cut_short
    }

    pub(super) fn finish(&mut self, space: &Space, state: State) {
        if self.finished.is_empty() {
            self.frontier.insert(rank(space.seed_step().state));
        }
        self.finished.push(state);
    }

    /// The lowest step from the seed whose example no finished rule covers.
    pub(super) fn first_step(&mut self, space: &Space, answers: &Answers) -> Option<Step> {
        let seed = space.seed_step().state;
        loop {
            let (_, Reverse(state)) = self.frontier.first()?.clone();
            let covering = self.finished.iter().position(|top| is_within(&state, top));
            if covering.is_none()
                && !space.forbids(&seed, &state)
                && let Some(example) = space.witness(&seed, &state, answers)
            {
                return Some(Step { state, example });
            }
            self.frontier.pop_first();
            if let Some(rule) = covering {
                self.escape(space, &state, rule);
            }
        }
    }

    /// Queues each way to leave a finished rule from `state` by changing one factor.
    fn escape(&mut self, space: &Space, state: &[u32], rule: usize) {
        // Tested once, so that the cells of a large pool, which are queued all at once, do not count.
        let is_full = self.seen.len() >= MAX_CANDIDATES;
        for factor in space.factors() {
            // Unless the factor is a chain, all of its cells were queued when it first climbed.
            if factor.is_chain() || !factor.has_climbed(state) {
                for cell in factor.cells_outside(&self.finished[rule], 1) {
                    let next = factor.join(cell, state);
                    if !self.seen.insert(next.clone()) {
                        continue;
                    }
                    if is_full {
                        self.was_cut_short = true;
                        return self.frontier.clear();
                    }
                    self.frontier.insert(rank(next));
                }
            }
        }
    }
}
