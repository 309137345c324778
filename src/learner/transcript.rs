//! The answers and settings: all the state that a learner has besides its items.

use std::fmt;
use std::sync::Arc;

use bstr::ByteSlice;
use hashbrown::HashMap;

use super::{MAX_ANSWERS, MAX_ITEM_LEN};
use crate::pattern::Vocabulary;
use crate::{Answer, Error};

/// How much doubt a [`Learner`](super::Learner) puts up with before it is settled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Caution {
    /// Settles soon, for when a person will look over the selection anyway.
    Low,
    /// Checks each sizeable group of items that a further term might cover.
    #[default]
    Normal,
    /// Goes on to check small groups, at the cost of many more questions.
    High,
}

/// A learner's answers and settings, without its items.
///
/// [`Learner::resume`](super::Learner::resume) makes the same learner from it again, or applies it
/// to other items. With the feature `serde` it can be saved.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Transcript {
    pub(super) caution: Caution,
    pub(super) budget: Option<usize>,
    pub(super) vocabulary: Vocabulary,
    pub(super) steps: Vec<Step>,
    /// The current answer for each text, in the order in which the texts were first answered.
    pub(super) answers: Vec<(Arc<[u8]>, Answer)>,
    places: HashMap<Arc<[u8]>, usize>,
    questions: usize,
}

/// One call that changed the answers.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Step {
    pub(super) place: usize,
    pub(super) answer: Answer,
    pub(super) origin: Origin,
    pub(super) replaced: Option<Answer>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub(super) enum Origin {
    Asked,
    Taught,
    Changed,
}

impl Transcript {
    /// Each answered text with its current answer, in the order of first answering.
    pub fn answers(&self) -> impl ExactSizeIterator<Item = (&[u8], Answer)> + DoubleEndedIterator {
        self.answers.iter().map(|(text, answer)| (&**text, *answer))
    }

    /// How many questions have been answered. Taught and changed answers do not count.
    pub fn questions(&self) -> usize {
        self.questions
    }

    /// The setting of [`Learner::set_caution`](super::Learner::set_caution).
    pub fn caution(&self) -> Caution {
        self.caution
    }

    /// The setting of [`Learner::set_budget`](super::Learner::set_budget).
    pub fn budget(&self) -> Option<usize> {
        self.budget
    }

    /// The setting of [`Learner::set_vocabulary`](super::Learner::set_vocabulary).
    pub fn vocabulary(&self) -> &Vocabulary {
        &self.vocabulary
    }

    pub(super) fn answer(&self, text: &[u8]) -> Option<Answer> {
        self.places.get(text).map(|&place| self.answers[place].1)
    }

    /// The recorded yes or no for `text`.
    pub(super) fn label(&self, text: &[u8]) -> Option<bool> {
        self.answer(text)?.as_bool()
    }

    /// Refuses if no further text can be answered.
    pub(super) fn check_room(&self) -> Result<(), Error> {
        match self.answers.len() {
            MAX_ANSWERS => Err(Error::TooManyAnswers { limit: MAX_ANSWERS }),
            _ => Ok(()),
        }
    }

    /// Records an answer, unless it adds nothing to the record.
    pub(super) fn record(
        &mut self,
        text: &[u8],
        answer: Answer,
        origin: Origin,
    ) -> Result<Option<Step>, Error> {
        Error::check_len(text, MAX_ITEM_LEN)?;
        let replaced = self.answer(text);
        match replaced {
            Some(recorded) if recorded == answer => return Ok(None),
            Some(Answer::Skip) => {}
            Some(_) if origin == Origin::Changed => {}
            Some(_) if answer == Answer::Skip => return Ok(None),
            Some(recorded) => return Err(Error::contradiction(text, recorded)),
            None => {
                self.check_room()?;
                let text = Arc::<[u8]>::from(text);
                self.places.insert(text.clone(), self.answers.len());
                self.answers.push((text, answer));
            }
        }
        let step = Step {
            place: self.places[text],
            answer,
            origin,
            replaced,
        };
        self.answers[step.place].1 = answer;
        self.questions += usize::from(origin == Origin::Asked);
        self.steps.push(step.clone());
        Ok(Some(step))
    }

    /// Takes back the latest step, and returns it with its text.
    pub(super) fn undo(&mut self) -> Option<(Step, Arc<[u8]>)> {
        let step = self.steps.pop()?;
        let text = self.answers[step.place].0.clone();
        self.questions -= usize::from(step.origin == Origin::Asked);
        match step.replaced {
            Some(earlier) => self.answers[step.place].1 = earlier,
            None => {
                self.answers.pop();
                self.places.remove(&text);
            }
        }
        Some((step, text))
    }
}

impl fmt::Debug for Transcript {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let answers: Vec<_> = self
            .answers()
            .map(|(text, answer)| (text.as_bstr(), answer))
            .collect();
        f.debug_struct("Transcript")
            .field("answers", &answers)
            .field("caution", &self.caution)
            .field("budget", &self.budget)
            .field("vocabulary", &self.vocabulary)
            .finish_non_exhaustive()
    }
}
