//! A learned rule: matching, explanation and export.
//!
//! | To | Use |
//! |---|---|
//! | Test or explain a few items | [`Concept::matches`], [`Concept::explain`] |
//! | Filter many items, or a stream | [`Concept::compile`], then [`Matcher`] |
//! | Run the rule in another tool | [`Concept::to_regex`], [`Concept::to_globs`] |
//! | Get globs or `.gitignore` lines for known items | [`Concept::fit_globs`], [`Concept::fit_gitignore`] |

mod export;
mod matcher;
mod part;
mod records;
#[cfg(feature = "serde")]
mod stored;
mod syntax;

pub use export::{Dialect, ExportError, Fitted, Globs, Obstacle, Regexes, UnknownDialect};
pub use matcher::{Keep, Matcher, StreamError};
pub use part::{Fields, FieldsError, Part};
pub use records::{Framing, Record};

use crate::Item;
use crate::pattern::Pattern;

/// A rule: the items that match an include pattern and no exclude pattern.
///
/// It prints as a person would write it, and parses back. In its [patterns](crate::pattern),
/// `*` crosses `/`.
///
/// ```
/// use coverset::Concept;
///
/// let sources: Concept = "*.c or *.h, except vendor/*".parse()?;
/// assert!(sources.matches("src/net/tcp.c"));
/// assert!(!sources.matches("vendor/zlib.h"));
/// assert_eq!(sources.explain("vendor/zlib.h").to_string(), "excepted by vendor/*");
/// # Ok::<(), coverset::pattern::ParseError>(())
/// ```
///
/// A pattern goes in double quotes if it is empty, holds white space, ends in a comma or is one of
/// the words `or`, `except` and `nothing`. A concept with no include pattern is `nothing`. One that
/// looks at a [`Part`] of each item starts with it: `base name: test_*`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Concept {
    part: Part,
    include: Vec<Pattern>,
    exclude: Vec<Pattern>,
}

/// Which pattern of a [`Concept`] decided an item. Where several could, it is the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Explanation<'c> {
    /// This include pattern matches, and no exclude pattern does.
    IncludedBy(&'c Pattern),
    /// An include pattern matches, but so does this exclude pattern.
    ExceptedBy(&'c Pattern),
    /// No include pattern matches.
    NoPattern,
}

impl Concept {
    /// The most patterns in a concept that is parsed, saved or loaded.
    pub const MAX_PATTERNS: usize = 1 << 20;

    /// The longest text that parses as a concept, in bytes.
    pub const MAX_SOURCE_LEN: usize = 64 << 20;

    /// The concept of these patterns, on the whole of each item.
    pub fn new(
        include: impl IntoIterator<Item = Pattern>,
        exclude: impl IntoIterator<Item = Pattern>,
    ) -> Self {
        Self {
            part: Part::Whole,
            include: include.into_iter().collect(),
            exclude: exclude.into_iter().collect(),
        }
    }

    /// The same patterns, tried on `part` of each item.
    ///
    /// To learn on a part, give a learner what [`Part::of`] returns, and call this on its concept.
    #[must_use]
    pub fn with_part(self, part: Part) -> Self {
        Self { part, ..self }
    }

    /// What the patterns are tried on.
    pub fn part(&self) -> Part {
        self.part
    }

    /// The patterns that take items in.
    pub fn include(&self) -> &[Pattern] {
        &self.include
    }

    /// The patterns that make exceptions.
    pub fn exclude(&self) -> &[Pattern] {
        &self.exclude
    }

    /// Whether the concept selects `item`.
    pub fn matches(&self, item: impl Item) -> bool {
        self.explain(item).is_selected()
    }

    /// Which pattern decides `item`.
    pub fn explain<'c>(&'c self, item: impl Item) -> Explanation<'c> {
        let text = self.part.of(item.text());
        let first = |patterns: &'c [Pattern]| patterns.iter().find(|pattern| pattern.matches(text));
        let Some(included) = first(&self.include) else {
            return Explanation::NoPattern;
        };
        first(&self.exclude).map_or(Explanation::IncludedBy(included), Explanation::ExceptedBy)
    }
}

impl<'c> Explanation<'c> {
    /// Whether the concept selects the item.
    pub fn is_selected(self) -> bool {
        matches!(self, Self::IncludedBy(_))
    }

    /// The pattern that decided, if one did.
    pub fn pattern(self) -> Option<&'c Pattern> {
        match self {
            Self::IncludedBy(pattern) | Self::ExceptedBy(pattern) => Some(pattern),
            Self::NoPattern => None,
        }
    }
}
