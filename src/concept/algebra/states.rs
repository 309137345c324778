//! Runs of tokens as automata over characters, with no empty moves.
//!
//! They stay nondeterministic, since one DFA for `k` patterns like `**/a/*.b` has `2^k` states.

use std::ops::Index;

use smallvec::{SmallVec, smallvec};

use super::alphabet::Label;
use super::work::{AlgebraError, Work};
use crate::pattern::{Character, Pattern, Repeat, Token, case_variants, characters};

pub(super) type StateId = u32;
pub(super) type States = SmallVec<[StateId; 4]>;

/// Which end of a text is read first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reading {
    Forward,
    Backward,
}

#[derive(Default)]
pub(super) struct State<'p> {
    pub(super) moves: SmallVec<[(Label<'p>, StateId); 2]>,
    /// The number of the run that has matched, if the text ends here.
    pub(super) accepts: Option<usize>,
}

#[derive(Default)]
pub(super) struct Table<'p>(Vec<State<'p>>);

impl<'p> Table<'p> {
    /// Adds states that accept the matches of `tokens` as `number`, and gives the first ones.
    pub(super) fn add_run(
        &mut self,
        tokens: &'p [Token],
        number: usize,
        reading: Reading,
        work: &mut Work,
    ) -> Built {
        let mut builder = Builder {
            table: self,
            reading,
            work,
        };
        let end = builder.add(State {
            accepts: Some(number),
            ..State::default()
        })?;
        builder.tokens(tokens, end)
    }

    pub(super) fn add(
        &mut self,
        state: State<'p>,
        work: &mut Work,
    ) -> Result<StateId, AlgebraError> {
        work.spend(Work::STORE + Work::STORE / 4 * state.moves.len())?;
        self.0.push(state);
        Ok(self.next_id() - 1)
    }

    pub(super) fn next_id(&self) -> StateId {
        self.0.len() as StateId
    }

    pub(super) fn labels(&self) -> impl Iterator<Item = Label<'p>> {
        self.0
            .iter()
            .flat_map(|state| &state.moves)
            .map(|&(label, _)| label)
    }

    /// The steps that it takes to try each move of these states.
    pub(super) fn cost(&self, ids: &[StateId]) -> usize {
        ids.iter().map(|&id| self[id].moves.len() + 1).sum()
    }

    pub(super) fn targets(
        &self,
        id: StateId,
        character: Character,
    ) -> impl Iterator<Item = StateId> + Clone {
        let moves = self[id].moves.iter();
        moves.filter_map(move |&(label, target)| label.holds(character).then_some(target))
    }

    /// The states that `character` leads to from any of `ids`, in order.
    pub(super) fn follow(
        &self,
        ids: &[StateId],
        character: Character,
        work: &mut Work,
    ) -> Result<Vec<StateId>, AlgebraError> {
        work.spend(Work::STORE + 2 * self.cost(ids))?;
        let mut next = Vec::with_capacity(ids.len() + 2);
        for &id in ids {
            next.extend(self.targets(id, character));
        }
        next.sort_unstable();
        next.dedup();
        Ok(next)
    }
}

impl<'p> Index<StateId> for Table<'p> {
    type Output = State<'p>;

    fn index(&self, id: StateId) -> &State<'p> {
        &self.0[id as usize]
    }
}

/// Each method takes the states from which the rest is read, and gives those that come before.
struct Builder<'p, 'b> {
    table: &'b mut Table<'p>,
    reading: Reading,
    work: &'b mut Work,
}

type Built = Result<States, AlgebraError>;

impl<'p> Builder<'p, '_> {
    fn tokens(&mut self, tokens: &'p [Token], rest: States) -> Built {
        self.sequence(tokens, rest, Self::token)
    }

    fn token(&mut self, token: &'p Token, rest: States) -> Built {
        let slash = Label::One(Character::Valid('/'));
        match token {
            Token::Literal(text) => self.literal(text, rest),
            Token::Folded(text) => self.sequence(text.chars(), rest, |this, c, rest| {
                this.one(
                    case_variants(c).map(|c| Label::One(Character::Valid(c))),
                    &rest,
                )
            }),
            _ if token.is_anything() => self.any_number(Label::Any, &rest),
            Token::Set(set, Repeat::One) => self.one([Label::Set(set)], &rest),
            Token::Set(set, Repeat::ZeroOrMore) => self.any_number(Label::Set(set), &rest),
            Token::Set(set, Repeat::OneOrMore) => {
                let more = self.any_number(Label::Set(set), &rest)?;
                self.one([Label::Set(set)], &more)
            }
            Token::Words(group) => self.choice(group.words(), &rest, Self::literal),
            Token::Number(range) => self.choice(
                range.spellings().iter().map(Pattern::tokens),
                &rest,
                Self::tokens,
            ),
            Token::Directories => {
                let deeper = self.sequence(
                    [Label::Any, slash],
                    rest.clone(),
                    |this, label, rest| match label {
                        Label::Any => this.any_number(label, &rest),
                        _ => this.one([label], &rest),
                    },
                )?;
                Ok(rest.into_iter().chain(deeper).collect())
            }
            Token::And | Token::Inside | Token::Outside => unreachable!("each run is built alone"),
        }
    }

    fn literal(&mut self, text: &'p [u8], rest: States) -> Built {
        self.sequence(characters(text), rest, |this, c, rest| {
            this.one([Label::One(c)], &rest)
        })
    }

    fn sequence<T>(
        &mut self,
        steps: impl IntoIterator<Item = T>,
        rest: States,
        build: impl Fn(&mut Self, T, States) -> Built,
    ) -> Built {
        let mut steps = SmallVec::<[T; 16]>::from_iter(steps);
        if self.reading == Reading::Forward {
            steps.reverse();
        }
        steps
            .into_iter()
            .try_fold(rest, |rest, step| build(self, step, rest))
    }

    fn choice<T>(
        &mut self,
        choices: impl Iterator<Item = T>,
        rest: &States,
        build: impl Fn(&mut Self, T, States) -> Built,
    ) -> Built {
        let mut first = States::new();
        for choice in choices {
            first.extend(build(self, choice, rest.clone())?);
        }
        Ok(first)
    }

    fn one(&mut self, labels: impl IntoIterator<Item = Label<'p>>, rest: &[StateId]) -> Built {
        let moves = |label| rest.iter().map(move |&id| (label, id));
        let moves = labels.into_iter().flat_map(moves).collect();
        self.add(State {
            moves,
            accepts: None,
        })
    }

    fn any_number(&mut self, label: Label<'p>, rest: &[StateId]) -> Built {
        let mut state = State::default();
        state.moves.push((label, self.table.next_id()));
        for &id in rest {
            let next = &self.table[id];
            self.work.spend(Work::STORE / 4 * next.moves.len())?;
            state.moves.extend_from_slice(&next.moves);
            state.accepts = state.accepts.or(next.accepts);
        }
        self.add(state)
    }

    fn add(&mut self, state: State<'p>) -> Built {
        Ok(smallvec![self.table.add(state, self.work)?])
    }
}
