//! Writing a concept in the languages of other tools.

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

impl Concept {
    /// The most bytes that the include patterns, or the exclude patterns, are exported as.
    pub const MAX_EXPORT_LEN: usize = 16 << 20;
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
