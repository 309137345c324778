//! What a rule on text means.

#[cfg(feature = "serde")]
mod stored;
mod syntax;

use std::ops::Range;

use super::part::Part;
use crate::Item;
use crate::layers::{self, Explanation, Layers};
use crate::pattern::{Cursor, Pattern};

/// A rule: patterns that take items in, with exceptions, and perhaps exceptions to those.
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
///
/// // The last layer with a matching pattern decides, as in `.gitignore`.
/// let logs: Concept = "*.log, except build/*, plus build/keep.log".parse()?;
/// assert!(logs.matches("build/keep.log") && !logs.matches("build/make.log"));
/// # Ok::<(), coverset::pattern::ParseError>(())
/// ```
///
/// A pattern goes in double quotes if it is empty, holds white space, ends in a comma or is one of
/// the words `or`, `except` and `nothing`. A concept with no include pattern is `nothing`. One that
/// looks at a [`Part`] of each item starts with it: `base name: test_*`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Concept {
    part: Part,
    layers: Layers<Pattern>,
}

impl Concept {
    /// The most patterns in a concept that is parsed, saved or loaded.
    pub const MAX_PATTERNS: usize = 1 << 20;

    /// The longest text that parses as a concept, in bytes.
    pub const MAX_SOURCE_LEN: usize = Cursor::MAX_SOURCE_LEN;

    /// The concept of these patterns, on the whole of each item.
    pub fn new(
        include: impl IntoIterator<Item = Pattern>,
        exclude: impl IntoIterator<Item = Pattern>,
    ) -> Self {
        Self::from_layers([include.into_iter().collect(), exclude.into_iter().collect()])
    }

    /// The concept of these [layers](Self::layers), on the whole of each item. An empty layer after
    /// the first is dropped, which joins the two around it.
    pub fn from_layers(layers: impl IntoIterator<Item = Vec<Pattern>>) -> Self {
        Self {
            part: Part::Whole,
            layers: layers.into_iter().collect(),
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

    /// All the patterns. Layer 0 takes items in, layer 1 leaves them out, layer 2 takes them in
    /// again, and so on. The last layer with a matching pattern decides.
    pub fn layers(&self) -> &[Vec<Pattern>] {
        self.layers.as_slice()
    }

    /// The first of the [layers](Self::layers): the patterns that take items in.
    pub fn include(&self) -> &[Pattern] {
        self.layers.layer(0)
    }

    /// The second of the [layers](Self::layers): the exceptions, which later layers may overrule.
    pub fn exclude(&self) -> &[Pattern] {
        self.layers.layer(1)
    }

    /// Whether the concept selects `item`.
    pub fn matches(&self, item: impl Item) -> bool {
        let text = self.part.of(item.text());
        layers::selects(self.layers(), |layer| {
            layer.iter().any(|pattern| pattern.matches(text))
        })
    }

    /// Which pattern decides `item`.
    pub fn explain(&self, item: impl Item) -> Explanation<'_> {
        let text = self.part.of(item.text());
        self.layers.explain(|pattern| pattern.matches(text))
    }

    /// The byte ranges of `item`'s whole text that the pattern which [decides](Self::explain) it
    /// [matched](Pattern::matched_ranges), to highlight. There are none if no pattern decides it.
    ///
    /// ```
    /// # use coverset::Concept;
    /// let tests: Concept = "base name: test_*.py".parse()?;
    /// assert_eq!(tests.matched_ranges("src/test_io.py"), [4..9, 11..14]);
    /// # Ok::<(), coverset::pattern::ParseError>(())
    /// ```
    pub fn matched_ranges(&self, item: impl Item) -> Vec<Range<usize>> {
        let (text, span) = (item.text(), self.part.span(item.text()));
        let pattern = self.explain(text).pattern();
        let ranges = pattern.and_then(|pattern| pattern.matched_ranges(&text[span.clone()]));
        let shift = |at| span.start + at;
        let ranges = ranges.into_iter().flatten();
        ranges
            .map(|range| shift(range.start)..shift(range.end))
            .collect()
    }

    /// The patterns of every layer.
    pub(super) fn patterns(&self) -> impl Iterator<Item = &Pattern> + Clone {
        self.layers().iter().flatten()
    }

    /// The patterns that take items in. Each selected item matches one.
    pub(super) fn takers(&self) -> impl Iterator<Item = &Pattern> + Clone {
        self.layers().iter().step_by(2).flatten()
    }
}

impl From<Pattern> for Concept {
    fn from(pattern: Pattern) -> Self {
        Self::new([pattern], [])
    }
}
