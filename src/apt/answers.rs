//! The record of answers.

use hashbrown::HashMap;

use super::example::Leaves;
use super::{Error, MAX_ANSWERS};
use crate::Answer;
use crate::taxonomy::Node;

/// At most one answer for each example, in the order in which the examples were first answered.
#[derive(Clone, Debug, Default)]
pub(super) struct Answers {
    list: Vec<(Leaves, Answer)>,
    indices: HashMap<Leaves, usize>,
}

impl Answers {
    pub(super) fn all(&self) -> &[(Leaves, Answer)] {
        &self.list
    }

    pub(super) fn get(&self, example: &[Node]) -> Option<Answer> {
        self.indices.get(example).map(|&index| self.list[index].1)
    }

    /// The examples that were given `answer`.
    pub(super) fn with(&self, answer: Answer) -> impl Iterator<Item = &Leaves> {
        let matching = self.list.iter().filter(move |entry| entry.1 == answer);
        matching.map(|(example, _)| example)
    }

    /// Refuses if no further example can be answered.
    pub(super) fn check_room(&self) -> Result<(), Error> {
        match self.list.len() {
            MAX_ANSWERS => Err(Error::TooManyAnswers { limit: MAX_ANSWERS }),
            _ => Ok(()),
        }
    }

    /// Records `answer`, in place of any earlier one.
    pub(super) fn set(&mut self, example: Leaves, answer: Answer) -> Result<(), Error> {
        if let Some(&index) = self.indices.get(&example) {
            self.list[index].1 = answer;
        } else {
            self.check_room()?;
            self.indices.insert(example.clone(), self.list.len());
            self.list.push((example, answer));
        }
        Ok(())
    }
}
