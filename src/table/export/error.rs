//! Why an export was refused.

use std::fmt;

use crate::concept;
use crate::table::rule::Clause;

/// A filter that cannot be written exactly in the language asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ExportError {
    pub(super) obstacle: Obstacle,
    pub(super) condition: Option<Clause>,
}

/// What stands in the way of exporting a filter.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Obstacle {
    /// A text is not UTF-8, or holds a NUL.
    #[error("it holds a NUL, or bytes that are not UTF-8")]
    NotText,
    /// The target has no such name for a column.
    #[error("the target cannot name this column")]
    Name,
    /// The column is nested, and the target's columns are flat.
    #[error("the target has no nested columns")]
    Nested,
    /// A number or a time has more digits than the target compares.
    #[error("the target would round it")]
    Precision,
    /// The target cannot compare versions.
    #[error("the target has no order of versions")]
    Version,
    /// The target's wildcards or regexes cannot say the pattern.
    #[error("the target's patterns cannot say it")]
    Pattern,
    /// The pattern cannot be written as a regex, for this reason.
    #[error("{0}")]
    Regex(concept::Obstacle),
    /// The export would be over the engine's limit.
    #[error("the result would be too large")]
    TooLarge,
}

impl ExportError {
    /// The reason.
    pub fn obstacle(&self) -> &Obstacle {
        &self.obstacle
    }

    /// The condition at fault, if it is one condition.
    pub fn condition(&self) -> Option<&Clause> {
        self.condition.as_ref()
    }
}

impl fmt::Display for ExportError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.condition {
            Some(condition) => write!(f, "cannot export `{condition}`: {}", self.obstacle),
            None => write!(f, "cannot export the filter: {}", self.obstacle),
        }
    }
}
