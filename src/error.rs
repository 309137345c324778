//! Why a learner refused a call.

use crate::{Answer, Escaped};

/// A call that a learner refused. The learner is as it was before the call.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An item's text is over the limit.
    #[error("an item of {len} bytes is over the limit of {limit}")]
    ItemTooLong {
        /// The length of the text, in bytes.
        len: usize,
        /// The longest text allowed, in bytes.
        limit: usize,
    },
    /// The pool would hold more items than the limit.
    #[error("there are more than {limit} items")]
    TooManyItems {
        /// The most items allowed.
        limit: usize,
    },
    /// The learner would hold more answers than the limit.
    #[error("there are more than {limit} answers")]
    TooManyAnswers {
        /// The most answers allowed.
        limit: usize,
    },
    /// An index is past the end of the pool.
    #[error("there is no item {index} in a pool of {len}")]
    NoSuchItem {
        /// The index given.
        index: usize,
        /// The number of items.
        len: usize,
    },
    /// The item already has the opposite answer.
    #[error("`{item}` was already answered {recorded}")]
    Contradiction {
        /// The item, escaped for display.
        item: String,
        /// The answer on record.
        recorded: Answer,
    },
    /// The concept has no such term.
    #[error("the rule has no term `{term}`")]
    NoSuchTerm {
        /// The term, as it prints.
        term: String,
    },
    /// A rule cannot be tried on the learner's items.
    #[error("the rule does not fit these items: {reason}")]
    UnfitRule {
        /// What stands in the way.
        reason: String,
    },
    /// A text that was given to a learner of rows is not a row of its columns.
    #[error("`{item}` is not a row of these columns")]
    NotARow {
        /// The text, escaped for display.
        item: String,
    },
    /// A cover was allowed no terms.
    #[error("a cover needs room for at least one term")]
    ZeroTerms,
}

impl Error {
    pub(crate) fn contradiction(text: &[u8], recorded: Answer) -> Self {
        let item = Escaped(text).to_string();
        Self::Contradiction { item, recorded }
    }

    pub(crate) fn check_len(text: &[u8], limit: usize) -> Result<(), Self> {
        match text.len() {
            len if len > limit => Err(Self::ItemTooLong { len, limit }),
            _ => Ok(()),
        }
    }
}

/// Why driving an [`Oracle`](crate::Oracle) stopped early. Every answer given so far is kept.
///
/// `E` is the oracle's error, and `L` the learner's.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RunError<E, L = Error> {
    /// The oracle failed. Asking again puts the same question.
    #[error("the oracle could not answer for `{item}`")]
    Oracle {
        /// What was being asked about, escaped for display.
        item: String,
        /// The oracle's own error.
        source: E,
    },
    /// The learner refused the item or the answer.
    #[error(transparent)]
    Learner(#[from] L),
}
