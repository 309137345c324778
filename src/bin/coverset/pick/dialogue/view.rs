//! What passes between the dialogue and the screen.

use std::sync::Arc;

use coverset::Answer;
use coverset::learner::{Question, Rule, Transcript};
use fixedbitset::FixedBitSet;

use super::page::{Page, Row};
use crate::pick::examples::Offer;
use crate::pick::session::Tally;
use crate::pick::subject::NearMiss;

/// Something that the user asks for.
pub(in crate::pick) enum Action<T> {
    /// Fit the outline to a window with this many rows for it.
    Resize(usize),
    /// The reply to whatever the stage asks.
    Answer(Answer),
    Undo,
    EndQuestions,
    MoreQuestions,
    /// Take a row to the other side, drop a term, or use a spelling.
    Move(Row<T>),
    /// Hold a row to its side, or a term in the rule.
    Pin(Row<T>),
    Open(Row<T>),
    Back,
    /// The outline looks right; show another.
    NextScreen,
    ListAnswers,
    Search(String),
    /// Start from an item, or from the term of a group.
    Choose(Row<T>),
    Preview(String),
    Apply(String),
    /// Accept, unless something should be looked at first.
    Proceed,
    Accept,
}

#[derive(Clone, Copy)]
pub(in crate::pick) enum Ending {
    Accepted,
    /// The oracle is to answer until this run has asked so many questions.
    AskOracle {
        until: usize,
    },
}

/// What the user is being asked.
#[derive(Clone)]
pub(in crate::pick) enum Stage<R> {
    /// For a first example.
    Choose,
    /// Whether their examples are a rule, which selects so many items.
    Offer(Offer<R>, usize),
    Question(Question),
    /// Whether a typed rule overrules the answers that it contradicts.
    Conflict(R, Arc<[(Vec<u8>, Answer)]>),
    Outline,
    NearMiss(NearMiss<R>),
    Ended(Ending),
}

/// All that there is to draw, so that drawing never waits for the learner.
pub(in crate::pick) struct View<R: Rule> {
    pub(in crate::pick) stage: Stage<R>,
    /// The outline or just the rule, and then what has been opened from it.
    pub(in crate::pick) pages: Vec<Page<R::Term>>,
    pub(in crate::pick) rule: R,
    pub(in crate::pick) selection: Arc<FixedBitSet>,
    pub(in crate::pick) transcript: Transcript<R>,
    pub(in crate::pick) tally: Tally,
    /// The result of the last action.
    pub(in crate::pick) notice: Option<String>,
    /// Whether the outline on show was made before the latest correction.
    pub(in crate::pick) is_stale: bool,
    /// The steps that quitting would lose.
    pub(in crate::pick) unsaved: usize,
}

impl<R: Rule> View<R> {
    pub(in crate::pick) fn page(&self) -> &Page<R::Term> {
        self.pages.last().expect("the first page is never closed")
    }
}
