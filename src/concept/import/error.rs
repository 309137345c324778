//! Why an import was refused.

/// A file that cannot be read exactly as a concept.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {kind}")]
pub struct ImportError {
    pub(super) kind: ImportErrorKind,
    pub(super) line: usize,
}

impl ImportError {
    /// What is wrong.
    pub fn kind(&self) -> &ImportErrorKind {
        &self.kind
    }

    /// The number of the line, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }
}

/// What an [`ImportError`] found.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ImportErrorKind {
    /// The text holds a NUL, as UTF-16 does, or its lines end in a lone CR.
    #[error("it holds a NUL or ends in a lone CR; save the file as UTF-8, with LF or CRLF")]
    NotLines,
    /// A glob breaks the syntax, in this way.
    #[error("{0}")]
    Malformed(&'static str),
    /// Brackets hold a character of several bytes, of which git would match only one.
    #[error("git reads brackets byte by byte, so they cannot hold a character beyond ASCII")]
    BeyondAscii,
    /// The line or the file is over a limit.
    #[error("the line is too long or has too many alternatives, or the file is too large")]
    TooLarge,
}
