//! The bound on work, and the errors of the algebra.

use crate::concept::part::Part;

/// Why rules were not combined or compared. No answer is ever guessed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AlgebraError {
    /// It would take over [`MAX_STEPS`](Self::MAX_STEPS).
    #[error(
        "the rules are too intricate: it would take over {} steps",
        Self::MAX_STEPS
    )]
    TooIntricate,
    /// The rules look at different parts of an item, and one of them at fields.
    #[error("a rule on `{0}` cannot be set beside one on `{1}`")]
    DifferentParts(Part, Part),
    /// The patterns differ, but on a text that these fields cannot hold, and perhaps on no other.
    #[error("cannot tell whether the rules differ on a text that `{0}` can hold")]
    Fields(Part),
}

impl AlgebraError {
    /// The most steps in one call. A step is about one move of an automaton, a few nanoseconds.
    pub const MAX_STEPS: usize = 1 << 26;
}

/// The steps that are left.
pub(in crate::concept) struct Work(pub(super) usize);

impl Work {
    /// What it costs to keep one more small thing, so that steps bound memory too.
    pub(super) const STORE: usize = 32;

    /// The share of one attempt to write a rule another way, of which an export makes several.
    pub(in crate::concept) fn attempt() -> Self {
        Self(AlgebraError::MAX_STEPS / 4)
    }

    pub(super) fn new() -> Self {
        Self(AlgebraError::MAX_STEPS)
    }

    pub(in crate::concept) fn spend(&mut self, steps: usize) -> Result<(), AlgebraError> {
        self.0 = self.0.saturating_sub(steps);
        match self.0 {
            0 => Err(AlgebraError::TooIntricate),
            _ => Ok(()),
        }
    }
}
