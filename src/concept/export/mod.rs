//! Writing a concept in the languages of other tools.

mod body;
mod dialect;
mod error;
mod fit;
mod gitignore;
mod glob;
mod narrow;
mod regex;
mod spell;

pub use dialect::{Dialect, UnknownDialect};
pub use error::{ExportError, Obstacle};
pub use fit::Fitted;
pub use glob::Globs;
pub use regex::Regexes;

use super::Concept;
use crate::pattern::{Pattern, Token};

impl Concept {
    /// The most bytes that the include patterns, or the exclude patterns, are exported as.
    pub const MAX_EXPORT_LEN: usize = 16 << 20;

    /// The most character sets in a concept that is exported. Each letter in any case counts as
    /// one, and `*` does not count.
    pub const MAX_EXPORT_SETS: usize = 1 << 14;

    /// Refuses what is plainly too large before anything is spelt: a set can take kilobytes.
    fn check_export_size(&self) -> Result<(), Obstacle> {
        let (mut sets, mut len) = (0, 0);
        for token in self
            .include
            .iter()
            .chain(&self.exclude)
            .flat_map(Pattern::tokens)
        {
            match token {
                Token::Literal(text) => len += text.len(),
                Token::Folded(text) => sets += text.chars().count(),
                Token::Set(..) if !token.is_anything() => sets += 1,
                _ => {}
            }
        }
        let fits = sets <= Self::MAX_EXPORT_SETS && len <= Self::MAX_EXPORT_LEN;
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
