//! Whoever answers a learner's questions.

use std::convert::Infallible;
use std::fmt;

/// The reply to "does this item belong?".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Answer {
    /// The item belongs.
    Yes,
    /// The item does not belong.
    No,
    /// No opinion. The learner learns nothing, and does not ask about the item again.
    Skip,
}

impl Answer {
    /// `Some(true)` for yes, `Some(false)` for no and `None` for a skip.
    pub fn as_bool(self) -> Option<bool> {
        match self {
            Self::Yes => Some(true),
            Self::No => Some(false),
            Self::Skip => None,
        }
    }
}

impl From<bool> for Answer {
    fn from(belongs: bool) -> Self {
        if belongs { Self::Yes } else { Self::No }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Yes => "yes",
            Self::No => "no",
            Self::Skip => "skip",
        })
    }
}

/// Answers a learner's questions: a person at a prompt, a slow test, a lookup.
///
/// Any `FnMut(&T) -> bool` is an oracle. Wrap a closure that can fail or skip in [`Fallible`].
///
/// ```
/// use coverset::{Answer, Oracle};
///
/// struct Sources;
///
/// impl Oracle<str> for Sources {
///     type Error = std::convert::Infallible;
///
///     fn classify(&mut self, name: &str) -> Result<Answer, Self::Error> {
///         Ok(name.ends_with(".c").into())
///     }
/// }
///
/// assert_eq!(Sources.classify("main.c"), Ok(Answer::Yes));
/// ```
pub trait Oracle<T: ?Sized> {
    /// Why the oracle could not answer.
    type Error;

    /// Says whether `item` belongs.
    ///
    /// # Errors
    ///
    /// The learner hands an error back in a [`RunError`](crate::RunError), and stays ready to go on.
    fn classify(&mut self, item: &T) -> Result<Answer, Self::Error>;
}

impl<T: ?Sized, F: FnMut(&T) -> bool> Oracle<T> for F {
    type Error = Infallible;

    fn classify(&mut self, item: &T) -> Result<Answer, Infallible> {
        Ok(self(item).into())
    }
}

/// Makes an [`Oracle`] of a closure that returns a `Result` of a `bool` or of an [`Answer`].
///
/// ```
/// use coverset::{Answer, Fallible, Oracle};
///
/// let mut even = Fallible(|text: &str| text.parse::<u32>().map(|n| n % 2 == 0));
/// assert_eq!(even.classify("42"), Ok(Answer::Yes));
/// assert!(even.classify("many").is_err());
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Fallible<F>(pub F);

impl<T, F, A, E> Oracle<T> for Fallible<F>
where
    T: ?Sized,
    F: FnMut(&T) -> Result<A, E>,
    A: Into<Answer>,
{
    type Error = E;

    fn classify(&mut self, item: &T) -> Result<Answer, E> {
        (self.0)(item).map(Into::into)
    }
}
