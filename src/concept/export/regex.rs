//! Choosing how a concept is written as regexes.

use super::frame::{Frame, Regexes};
use super::{Dialect, ExportError};
use crate::concept::part::Part;
use crate::concept::rule::Concept;

impl Concept {
    /// Regexes that select exactly what this concept does, among the dialect's stated inputs.
    ///
    /// ```
    /// use coverset::{Concept, concept::Dialect};
    ///
    /// let sources: Concept = "*.c or *.h, except vendor/*".parse()?;
    /// let two = sources.to_regex(Dialect::Rust)?;
    /// assert_eq!(two.include, r"\.(c|h)$");
    /// assert_eq!(two.exclude.as_deref(), Some("^vendor/"));
    ///
    /// let one = sources.to_regex(Dialect::Pcre)?;
    /// assert_eq!(one.include, r"(?s)^(?!vendor/).*\.(c|h)\z");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the dialect cannot say the concept. The error names the nearest one that can.
    pub fn to_regex(&self, dialect: Dialect) -> Result<Regexes, ExportError> {
        self.regexes(dialect)
            .map_err(|error| self.suggest(error, dialect.neighbours()))
    }

    pub(super) fn suggest(&self, mut error: ExportError, dialects: &[Dialect]) -> ExportError {
        error.nearest = dialects
            .iter()
            .copied()
            .find(|&dialect| self.regexes(dialect).is_ok());
        error
    }

    fn regexes(&self, dialect: Dialect) -> Result<Regexes, ExportError> {
        self.check_export_size()?;
        if self.is_flat() {
            return self.flat_regexes(dialect);
        }
        let plain = match dialect.has_look_ahead() {
            true => self.looking_ahead(dialect),
            false => self.flattened(dialect.step(), |flat| flat.flat_regexes(dialect)),
        };
        plain.or_else(|error| self.through_automata(dialect).map_err(|_| error))
    }

    fn flat_regexes(&self, dialect: Dialect) -> Result<Regexes, ExportError> {
        if self.part() == Part::Path {
            return self.past_dot_slash(dialect.step())?.regexes(dialect);
        }
        let frame = Frame::new(dialect, self.part())?;
        frame.regexes(
            &frame.branches(self.include())?,
            &frame.branches(self.exclude())?,
        )
    }
}
