//! The automaton for a combination of patterns.

use super::alphabet::{Alphabet, Label};
use super::directories::Runs;
use super::states::{Reading, StateId, States, Table};
use super::work::{AlgebraError, Work};
use crate::pattern::{Character, DirectoryTest, Pattern};

/// The texts that some patterns all match, and that none of the others does.
///
/// It runs by guessing one state for each wanted conjunct, and following all the states of the
/// unwanted ones.
pub(super) struct Machine<'p> {
    table: Table<'p>,
    pub(super) alphabet: Alphabet<'p>,
    /// The first states of each wanted conjunct.
    wanted: Vec<States>,
    unwanted: Vec<StateId>,
    /// For each conjunct, which pattern it is in and how many conjuncts that has.
    owners: Vec<(usize, usize)>,
}

impl<'p> Machine<'p> {
    /// A test of directories can only be read forward.
    pub(super) fn new(
        all: &[&'p Pattern],
        none: &[&'p Pattern],
        reading: Reading,
        work: &mut Work,
    ) -> Result<Self, AlgebraError> {
        let (mut table, mut tests) = (Table::default(), Vec::new());
        let (mut wanted, mut owners) = (Vec::new(), Vec::new());
        for (index, pattern) in all.iter().chain(none).enumerate() {
            let count = pattern.conjuncts().count();
            for tokens in pattern.conjuncts() {
                wanted.push(match DirectoryTest::of(tokens) {
                    None => table.add_run(tokens, owners.len(), reading, work)?,
                    Some(test) => {
                        tests.push((owners.len(), Runs::new(test, work)?));
                        States::new()
                    }
                });
                owners.push((index, count));
            }
        }
        let in_tests = tests.iter().flat_map(|(_, runs)| runs.labels());
        let alphabet = Alphabet::new(table.labels().chain(in_tests), work)?;
        for (conjunct, runs) in tests {
            wanted[conjunct] = runs.add_to(&mut table, conjunct, &alphabet.characters, work)?;
        }

        let unwanted = wanted.split_off(owners.partition_point(|&(index, _)| index < all.len()));
        let mut unwanted = Vec::from_iter(unwanted.into_iter().flatten());
        unwanted.sort_unstable();
        Ok(Self {
            table,
            alphabet,
            wanted,
            unwanted,
            owners,
        })
    }

    /// The first guesses, and the first unwanted states.
    pub(super) fn start(
        &self,
        work: &mut Work,
    ) -> Result<(Vec<States>, Vec<StateId>), AlgebraError> {
        let choices = self.wanted.iter().map(|first| first.iter().copied());
        Ok((guesses(choices, work)?, self.unwanted.clone()))
    }

    /// The guesses that can follow `guess`.
    pub(super) fn guess(
        &self,
        guess: &[StateId],
        character: Character,
        work: &mut Work,
    ) -> Result<Vec<States>, AlgebraError> {
        work.spend(self.table.cost(guess))?;
        if guess
            .iter()
            .any(|&id| self.table.targets(id, character).next().is_none())
        {
            return Ok(Vec::new());
        }
        guesses(
            guess.iter().map(|&id| self.table.targets(id, character)),
            work,
        )
    }

    /// The states that follow the `unwanted` ones, in order. It is `None` if an unwanted pattern
    /// matches whatever comes next.
    pub(super) fn follow(
        &self,
        unwanted: &[StateId],
        character: Character,
        work: &mut Work,
    ) -> Result<Option<Vec<StateId>>, AlgebraError> {
        let next = self.table.follow(unwanted, character, work)?;
        let is_final = |&id: &StateId| {
            let state = &self.table[id];
            state
                .accepts
                .is_some_and(|conjunct| self.owners[conjunct].1 == 1)
                && state.moves.contains(&(Label::Any, id))
        };
        Ok((!next.iter().any(is_final)).then_some(next))
    }

    /// Whether a text that leads here is one of the machine's.
    pub(super) fn accepts(&self, guess: &[StateId], unwanted: &[StateId]) -> bool {
        if guess.iter().any(|&id| self.table[id].accepts.is_none()) {
            return false;
        }
        let mut matched = Vec::from_iter(unwanted.iter().filter_map(|&id| self.table[id].accepts));
        matched.sort_unstable();
        matched.dedup();
        let mut patterns = matched.chunk_by(|&a, &b| self.owners[a] == self.owners[b]);
        patterns.all(|conjuncts| conjuncts.len() < self.owners[conjuncts[0]].1)
    }
}

/// Every way to take one state from each of `choices`.
fn guesses(
    choices: impl Iterator<Item: Iterator<Item = StateId> + Clone>,
    work: &mut Work,
) -> Result<Vec<States>, AlgebraError> {
    let mut guesses = vec![States::new()];
    for choice in choices {
        let mut longer = Vec::new();
        for guess in &guesses {
            for id in choice.clone() {
                work.spend(Work::STORE / 4 + guess.len())?;
                longer.push(guess.iter().copied().chain([id]).collect());
            }
        }
        guesses = longer;
    }
    Ok(guesses)
}
