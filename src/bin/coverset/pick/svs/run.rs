//! Baltes's learner, kept in step with the answers on record.

use anyhow::{Context, Result};
use coverset::Answer;

use super::stream::Stream;
use crate::pick::lines::Lines;
use crate::pick::session::Session;

pub(super) struct Run<'a> {
    pub(super) session: Session<'a, Lines<'a>>,
    pub(super) stream: Stream<'a>,
    /// For each step that can be undone, its item and the learner's steps before it.
    history: Vec<(usize, usize)>,
}

impl<'a> Run<'a> {
    pub(super) fn new(session: Session<'a, Lines<'a>>) -> Result<Self> {
        let texts = session.learner.items().iter().map(|entry| entry.text);
        let stream = Stream::new(texts.collect(), session.learner.transcript())?;
        Ok(Self {
            stream: stream.context("--svs needs an example to start from")?,
            session,
            history: Vec::new(),
        })
    }

    pub(super) fn answer(&mut self, index: usize, answer: Answer) -> Result<()> {
        self.history.push((index, self.session.steps()));
        self.session.learner.answer(index, answer)?;
        self.stream.answer(index, answer)?;
        self.session.save()
    }

    /// Moves one item to the other side.
    pub(super) fn flip(&mut self, index: usize) -> Result<()> {
        self.history.push((index, self.session.steps()));
        let answer = (!self.stream.decision(index).is_positive()).into();
        self.session.overrule(self.session.text(index), answer)?;
        self.revise(index)
    }

    /// Says whether what it took back was the answer to a question.
    pub(super) fn undo(&mut self) -> Result<bool> {
        let asked = self.session.asked();
        if let Some((index, steps)) = self.history.pop() {
            self.session.rewind(steps);
            self.revise(index)?;
        }
        Ok(self.session.asked() < asked)
    }

    pub(super) fn forget_steps(&mut self) {
        self.history.clear();
    }

    /// The steps that quitting would lose.
    pub(super) fn unsaved(&self) -> usize {
        match self.session.file {
            Some(_) => 0,
            None => self.history.len().max(self.session.asked()),
        }
    }

    fn revise(&mut self, index: usize) -> Result<()> {
        self.stream
            .revise(index, self.session.learner.transcript())?;
        self.session.save()
    }
}
