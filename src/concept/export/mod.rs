//! Writing a concept in the languages of other tools.

mod body;
mod dialect;
mod eliminate;
mod error;
mod frame;
mod glob;
mod layered;
mod prefix;
mod quoted;
mod regex;
mod size;
mod spell;

pub use dialect::{Dialect, UnknownDialect};
pub use error::{ExportError, Obstacle};
pub use frame::Regexes;
pub use glob::{Fitted, Globs, PathFormat, PathRules};

use super::narrow;
use super::rule::Concept;
use crate::pattern::{Pattern, Token};

impl Concept {
    /// The most bytes of text in a concept that is exported, and the most that its include patterns,
    /// or its exclude patterns, are exported as.
    pub const MAX_EXPORT_LEN: usize = 16 << 20;

    /// The most character sets in a concept that is exported. Each letter in any case counts as
    /// one, and `*` does not count.
    pub const MAX_EXPORT_SETS: usize = 1 << 14;

    /// Refuses what is plainly too large before anything is spelt: a set can take kilobytes.
    fn check_export_size(&self) -> Result<(), Obstacle> {
        let tokens = self.patterns().flat_map(Pattern::tokens);
        let sets = tokens.clone().map(|token| match token {
            Token::Folded(text) => text.chars().count(),
            Token::Set(..) => usize::from(!token.is_anything()),
            _ => 0,
        });
        let fits = sets.sum::<usize>() <= Self::MAX_EXPORT_SETS
            && tokens.map(Token::text_len).sum::<usize>() <= Self::MAX_EXPORT_LEN;
        fits.then_some(()).ok_or(Obstacle::TooLarge)
    }
}

/// What is left of [`Concept::MAX_EXPORT_LEN`].
struct Budget(usize);

impl Budget {
    fn new() -> Self {
        Self(Concept::MAX_EXPORT_LEN)
    }

    fn spend(&mut self, text: &str) -> Result<(), Obstacle> {
        self.0 = self.0.checked_sub(text.len()).ok_or(Obstacle::TooLarge)?;
        Ok(())
    }
}
