//! Why an export was refused.

use std::fmt;

use super::Dialect;
use crate::Escaped;
use crate::pattern::Pattern;

/// A concept that cannot be written exactly in the language asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ExportError {
    obstacle: Obstacle,
    pattern: Option<Pattern>,
    pub(super) nearest: Option<Dialect>,
}

/// What stands in the way of an export.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Obstacle {
    /// The pattern holds bytes that are not UTF-8.
    #[error("it holds bytes that are not UTF-8")]
    InvalidUtf8,
    /// The pattern holds a newline or a NUL, and the target is read line by line.
    #[error("it holds a newline or a NUL")]
    LineBreak,
    /// The pattern counts or classes characters beyond ASCII, and the target reads bytes.
    #[error("it reads characters beyond ASCII, where the target reads bytes")]
    Characters,
    /// The pattern repeats a class, which no glob can.
    #[error("a glob cannot repeat a class")]
    RepeatedClass,
    /// The pattern holds a range of numbers, which no glob can.
    #[error("a glob cannot compare numbers")]
    Number,
    /// The target cannot find the concept's [`Part`](crate::concept::Part) for this pattern.
    #[error("the target cannot keep it to the chosen part of each item")]
    Part,
    /// The target has no conjunction and no exception to an exception, and these need one.
    #[error("the target has no `and` and no exception to an exception")]
    Layers,
    /// The pattern [tests each directory](crate::pattern::Token::Inside) above a path.
    #[error("the target cannot test each directory above a path")]
    DirectoryTest,
    /// The target has no exceptions.
    #[error("the target has no exceptions")]
    Exceptions,
    /// The pattern joins two with `and`, which no glob can.
    #[error("a glob cannot say `and`")]
    Conjunction,
    /// The pattern has a wildcard that stops at `/`, and the target's do not.
    #[error("the target's `*` cannot stop at `/` there")]
    Slash,
    /// The pattern holds a sign that the target cannot make plain.
    #[error("the target cannot write `{}`", Escaped(.0.to_string()))]
    Sign(char),
    /// The pattern is for files, and the target would take directories by it too.
    #[error("the target would also take the directories of that name")]
    Directories,
    /// The pattern matches only texts such as `/etc/hosts` or `build/`.
    #[error("it matches no file's path from the top of a tree")]
    NoFile,
    /// The export would be over the engine's limit, or over this crate's.
    #[error("the result would be too large")]
    TooLarge,
    /// This item is not a path inside a tree.
    #[error("`{}` is not a path inside a work tree", Escaped(.0))]
    NotAPath(Vec<u8>),
    /// This item is not selected, and is or lies below one that is.
    #[error("the target cannot keep `{}` while it ignores a directory that holds it", Escaped(.0))]
    BelowIgnored(Vec<u8>),
}

impl ExportError {
    /// The reason.
    pub fn obstacle(&self) -> &Obstacle {
        &self.obstacle
    }

    /// The pattern at fault, if it is one pattern.
    pub fn pattern(&self) -> Option<&Pattern> {
        self.pattern.as_ref()
    }

    /// The nearest regex dialect that can say the whole concept, if one can.
    pub fn nearest(&self) -> Option<Dialect> {
        self.nearest
    }
}

impl Obstacle {
    pub(super) fn at(self, pattern: &Pattern) -> ExportError {
        let pattern = (self != Self::TooLarge).then(|| pattern.clone());
        ExportError {
            pattern,
            ..self.into()
        }
    }
}

impl From<Obstacle> for ExportError {
    fn from(obstacle: Obstacle) -> Self {
        Self {
            obstacle,
            pattern: None,
            nearest: None,
        }
    }
}

impl fmt::Display for ExportError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.pattern {
            Some(pattern) => write!(f, "cannot export `{pattern}`: {}", self.obstacle)?,
            None => write!(f, "cannot export the concept: {}", self.obstacle)?,
        }
        match self.nearest {
            Some(dialect) => write!(f, "; the `{dialect}` regex dialect can say it"),
            None => Ok(()),
        }
    }
}
