//! What a learner tells its caller.

use std::fmt;

use crate::layers::Explanation;
use crate::pattern::Pattern;

/// An item that the learner would like an answer for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Question {
    pub(super) index: usize,
    pub(super) reason: Reason,
}

impl Question {
    /// The item's place in the pool: the first place, if several items have its text.
    pub fn index(&self) -> usize {
        self.index
    }

    /// Why this item was chosen.
    pub fn reason(&self) -> Reason {
        self.reason
    }
}

/// Why a [`Question`] is asked. It displays as a short phrase for a prompt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// Nothing has been answered yes so far.
    FirstExample,
    /// Rules that fit every answer disagree about the item.
    RulesDisagree,
    /// The item is not selected, but no answer rules out a further term that takes it in.
    MightBelong,
    /// The item is selected, but no answer rules out an exception for it.
    MightBeException,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::FirstExample => "looking for a first example",
            Self::RulesDisagree => "likely rules disagree about it",
            Self::MightBelong => "items like it might belong too",
            Self::MightBeException => "items like it might be an exception",
        })
    }
}

/// Whether a learner wants to go on and, if not, why not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// A question is worth asking.
    Asking,
    /// Unanswered items remain, but none is in enough doubt to be worth a question.
    Settled,
    /// The budget is spent, and the learner is not settled.
    OutOfBudget,
    /// Every item has been answered or skipped.
    OutOfQuestions,
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Asking => "still asking",
            Self::Settled => "settled",
            Self::OutOfBudget => "out of budget",
            Self::OutOfQuestions => "nothing left to ask",
        })
    }
}

/// What a learner says of one item.
#[derive(Debug, PartialEq)]
pub struct Verdict<'l, T = Pattern> {
    pub(super) explanation: Explanation<'l, T>,
    pub(super) basis: Basis,
}

impl<T> Clone for Verdict<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Verdict<'_, T> {}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Basis {
    Answered,
    Inferred { confidence: f32 },
}

/// An inferred verdict less sure than this is doubtful.
pub(super) const SURE: f32 = 0.95;

impl<'l, T> Verdict<'l, T> {
    /// Whether the item belongs.
    pub fn is_positive(&self) -> bool {
        self.explanation.is_selected()
    }

    /// Whether the item was answered yes or no, alone or in a group. If not, the verdict is inferred and can be wrong.
    pub fn is_answered(&self) -> bool {
        self.basis == Basis::Answered
    }

    /// The estimated probability that the verdict is right, which is 1 for an answered item.
    pub fn confidence(&self) -> f32 {
        match self.basis {
            Basis::Answered => 1.0,
            Basis::Inferred { confidence } => confidence,
        }
    }

    /// Whether the confidence is under 95%.
    pub fn is_doubtful(&self) -> bool {
        self.confidence() < SURE
    }

    /// The term that takes the item in or makes an exception of it, if there is one.
    pub fn pattern(&self) -> Option<&'l T> {
        self.explanation.pattern()
    }
}

impl<'l, T> fmt::Display for Verdict<'l, T>
where
    Explanation<'l, T>: fmt::Display,
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.explanation)?;
        match self.basis {
            Basis::Answered => f.write_str(" (answered)"),
            Basis::Inferred { confidence } => write!(
                f,
                " (inferred, {}% sure)",
                (confidence * 100.0).floor().min(99.0)
            ),
        }
    }
}

/// How many items are on each side. Items with equal texts each count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Counts {
    /// The items that the concept selects.
    pub selected: usize,
    /// All the other items.
    pub rejected: usize,
    /// The items, on either side, whose verdicts are [doubtful](Verdict::is_doubtful). In a pool
    /// large enough to be sampled, this is an estimate.
    pub doubtful: usize,
}

/// One term of a rule, and what it does to the pool.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TermCount<T = Pattern> {
    /// The term.
    pub term: T,
    /// Whether it takes items in, or else makes an exception.
    pub takes_in: bool,
    /// The items that it decides. Each item counts for one term at most, so those that take in add
    /// up to the selection.
    pub items: usize,
    /// Whether it was [kept](crate::Learner::keep).
    pub is_kept: bool,
}
