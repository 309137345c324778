//! A learned rule.

use std::fmt;

use crate::Item;
use crate::pattern::Pattern;

/// A rule: the items that match an include pattern and no exclude pattern.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Concept {
    include: Vec<Pattern>,
    exclude: Vec<Pattern>,
}

impl Concept {
    /// The concept of these patterns.
    pub fn new(
        include: impl IntoIterator<Item = Pattern>,
        exclude: impl IntoIterator<Item = Pattern>,
    ) -> Self {
        Self {
            include: include.into_iter().collect(),
            exclude: exclude.into_iter().collect(),
        }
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
        let any = |patterns: &[Pattern]| patterns.iter().any(|p| p.matches(item.text()));
        any(&self.include) && !any(&self.exclude)
    }
}

impl fmt::Display for Concept {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |patterns: &[Pattern]| {
            patterns
                .iter()
                .map(Pattern::to_string)
                .collect::<Vec<_>>()
                .join(" or ")
        };
        write!(f, "{}", list(&self.include))?;
        if !self.exclude.is_empty() {
            write!(f, ", except {}", list(&self.exclude))?;
        }
        Ok(())
    }
}
