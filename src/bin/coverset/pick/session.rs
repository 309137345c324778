//! A selection in the making: the learner, and the file that follows its every step.

use anyhow::Result;
use coverset::{Answer, Error, Learner};

use super::save_file::SaveFile;
use super::subject::{Entry, Subject};
use crate::interrupt;
use crate::output::counted;
use crate::terminal::text::number;

/// What to tell a user whose rule only lists their examples.
pub(super) const NO_PATTERN: &str = "no pattern was found: the rule only names the examples";

pub(super) struct Session<'a, S: Subject> {
    pub(super) subject: &'a S,
    pub(super) learner: Learner<Entry<'a>, S::Rule>,
    pub(super) file: Option<SaveFile<'a>>,
    /// The questions of earlier runs.
    asked_before: usize,
}

impl<'a, S: Subject> Session<'a, S> {
    pub(super) fn new(
        subject: &'a S,
        learner: Learner<Entry<'a>, S::Rule>,
        file: Option<SaveFile<'a>>,
    ) -> Self {
        Self {
            subject,
            asked_before: learner.transcript().questions(),
            learner,
            file,
        }
    }

    /// The questions answered in this run.
    pub(super) fn asked(&self) -> usize {
        self.learner.transcript().questions() - self.asked_before
    }

    pub(super) fn steps(&self) -> usize {
        self.learner.transcript().steps()
    }

    pub(super) fn text(&self, index: usize) -> &'a [u8] {
        self.learner.items()[index].text
    }

    pub(super) fn has_example(&self) -> bool {
        let mut answers = self.learner.answers();
        answers.any(|(_, answer)| answer == Answer::Yes)
    }

    /// Whether an example, a group or a rule has given the learner something to select.
    pub(super) fn has_start(&self) -> bool {
        self.has_example() || self.learner.selected().next().is_some()
    }

    /// Whether the rule merely names its examples, though other items might belong.
    pub(super) fn lacks_pattern(&self) -> bool {
        let transcript = self.learner.transcript();
        let mut entries = self.learner.items().iter();
        self.has_example()
            && !self.learner.has_pattern()
            && entries.any(|entry| transcript.label(entry.text).is_none())
    }

    /// The indices of the selected items, in order.
    pub(super) fn selected(&self) -> Vec<usize> {
        self.learner.selected().map(|(index, _)| index).collect()
    }

    /// Teaches an answer, in place of the opposite one if need be.
    pub(super) fn overrule(&mut self, text: &[u8], answer: Answer) -> Result<(), Error> {
        match self.learner.teach(text, answer) {
            Err(Error::Contradiction { .. }) => self.learner.change_answer(text, answer),
            result => result,
        }
    }

    /// Takes back all but the first `steps`.
    pub(super) fn rewind(&mut self, steps: usize) {
        while self.steps() > steps {
            self.learner.undo();
        }
    }

    /// Writes the answers together with their rule. An interrupt waits, so that it loses no answer.
    pub(super) fn save(&mut self) -> Result<()> {
        match &mut self.file {
            Some(file) => interrupt::deferred(|| file.write(&self.subject.saved(&self.learner))),
            None => Ok(()),
        }
    }

    /// Shows at once whether a new file can be written. An old one waits for something new.
    pub(super) fn try_file(&mut self) -> Result<()> {
        match self.file.as_ref().is_some_and(SaveFile::is_empty) {
            true => self.save(),
            false => Ok(()),
        }
    }

    /// How the selection stands.
    pub(super) fn tally(&self) -> Tally {
        Tally {
            selected: self.learner.selected().count(),
            total: self.learner.items().len(),
            questions: self.learner.transcript().questions(),
            chance_exact: self.learner.chance_exact(),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Tally {
    pub(super) selected: usize,
    pub(super) total: usize,
    pub(super) questions: usize,
    pub(super) chance_exact: f32,
}

impl Tally {
    pub(super) fn counts(&self) -> String {
        let (selected, total) = (number(self.selected), number(self.total));
        format!("{selected} of {total} selected")
    }

    pub(super) fn effort(&self) -> String {
        match self.questions {
            0 => String::new(),
            questions => format!(" after {}", counted(questions, "question")),
        }
    }

    pub(super) fn chance(&self) -> String {
        match (self.chance_exact * 100.0).floor() {
            ..1.0 => "under 1% chance of no mistake".into(),
            percent => format!("{percent}% chance of no mistake"),
        }
    }
}
