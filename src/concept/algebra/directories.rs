//! The automaton of a test of the directories above a path.
//!
//! A later run overrules an earlier one, so the states of all runs must be followed together.

use hashbrown::HashMap;

use super::alphabet::Label;
use super::states::{Reading, State, StateId, States, Table};
use super::work::{AlgebraError, Work};
use crate::pattern::{Character, DirectoryTest};

const SLASH: Character = Character::Valid('/');

/// The runs of one test, in a table of their own. Each accepts with its index.
pub(super) struct Runs<'p> {
    table: Table<'p>,
    first: Vec<StateId>,
    is_inside: Vec<bool>,
}

impl<'p> Runs<'p> {
    pub(super) fn new(test: DirectoryTest<'p>, work: &mut Work) -> Result<Self, AlgebraError> {
        let (mut table, mut first) = (Table::default(), Vec::new());
        for (index, (_, run)) in test.runs().enumerate() {
            first.extend(table.add_run(run, index, Reading::Forward, work)?);
        }
        let is_inside = test.runs().map(|(is_inside, _)| is_inside).collect();
        Ok(Self {
            table,
            first,
            is_inside,
        })
    }

    pub(super) fn labels(&self) -> impl Iterator<Item = Label<'p>> {
        self.table.labels().chain([Label::One(SLASH)])
    }

    /// Adds states that read only `characters` and accept as `conjunct`, and gives the first.
    pub(super) fn add_to(
        self,
        table: &mut Table<'_>,
        conjunct: usize,
        characters: &[Character],
        work: &mut Work,
    ) -> Result<States, AlgebraError> {
        let inside = table.next_id();
        let moves = [(Label::Any, inside)].into_iter().collect();
        table.add(
            State {
                moves,
                accepts: Some(conjunct),
            },
            work,
        )?;

        let first = table.next_id();
        let (mut subsets, mut ids) = (vec![self.first], HashMap::new());
        while let Some(subset) = subsets.get((table.next_id() - first) as usize).cloned() {
            let last = subset.iter().filter_map(|&id| self.table[id].accepts).max();
            let mut state = State::default();
            for &character in characters {
                let target = if character == SLASH && last.is_some_and(|run| self.is_inside[run]) {
                    inside
                } else {
                    let next = self.table.follow(&subset, character, work)?;
                    *ids.entry(next).or_insert_with_key(|next| {
                        subsets.push(next.clone());
                        first + subsets.len() as StateId - 1
                    })
                };
                state.moves.push((Label::One(character), target));
            }
            table.add(state, work)?;
        }
        Ok([first].into_iter().collect())
    }
}
