//! Keeps a search in step with its task.

use std::sync::OnceLock;

use super::example::Leaves;
use super::search::Search;
use super::task::Task;
use super::{Error, Example};
use crate::{Answer, Oracle, RunError};

#[derive(Clone, Debug)]
pub(super) struct Engine {
    task: Task,
    /// Emptied when `task` changes other than by an answer to the question, and replayed on demand,
    /// so that a batch of changes costs one replay.
    search: OnceLock<Search>,
}

impl Engine {
    pub(super) fn new(task: Task) -> Self {
        let search = OnceLock::new();
        Self { task, search }
    }

    pub(super) fn task(&self) -> &Task {
        &self.task
    }

    pub(super) fn task_mut(&mut self) -> &mut Task {
        self.search.take();
        &mut self.task
    }

    pub(super) fn search(&self) -> &Search {
        self.search.get_or_init(|| Search::replay(&self.task))
    }

    pub(super) fn record(&mut self, example: Leaves, answer: Answer) -> Result<(), Error> {
        match self.task.answers.get(&example) {
            Some(recorded) if recorded == answer || answer == Answer::Skip => return Ok(()),
            None | Some(Answer::Skip) => {}
            Some(recorded) => {
                let example = self.task.theory.example(&example).to_string();
                return Err(Error::Contradiction { example, recorded });
            }
        }
        match self.search.get_mut().filter(|s| s.expects(&example)) {
            Some(search) => {
                self.task.answers.set(example, answer)?;
                search.advance(&self.task);
                Ok(())
            }
            None => self.task_mut().answers.set(example, answer),
        }
    }

    /// Puts an example that has no answer yet to `oracle`.
    pub(super) fn ask<O: Oracle<Example> + ?Sized>(
        &mut self,
        example: Leaves,
        oracle: &mut O,
    ) -> Result<(), RunError<O::Error, Error>> {
        self.task.answers.check_room()?;
        let shown = self.task.theory.example(&example);
        let answer = oracle.classify(&shown).map_err(|source| {
            let item = shown.to_string();
            RunError::Oracle { item, source }
        })?;
        Ok(self.record(example, answer)?)
    }
}
