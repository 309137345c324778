//! The regex dialects.

use std::fmt;
use std::str::FromStr;

use crate::Escaped;

/// A family of regex engines, with the inputs and flags for which an export is exact.
///
/// Every regex is searched for, not matched against the whole item, and brings its own anchors.
/// A letter class is spelt out, which makes it long but the same under every version of Unicode.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dialect {
    /// `rust`: `regex::Regex`, ripgrep and DuckDB, with default flags, on valid UTF-8.
    Rust,
    /// `rust-bytes`: `regex::bytes::Regex` and ripgrep, with default flags, on any bytes.
    RustBytes,
    /// `posix`: `LC_ALL=C grep -E`, on any bytes but newline and NUL.
    Posix,
    /// `posix-ascii`: as `posix`, on ASCII only. It can say `?` and `<letter>`.
    PosixAscii,
    /// `pcre`: one regex for `grep -P` in a UTF-8 locale and for Java, on valid UTF-8.
    Pcre,
    /// `portable`: one regex for Python's `re`, Java (so Spark) and PCRE, on valid UTF-8.
    Portable,
}

use Dialect::*;

/// Text that names no [`Dialect`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{}` is not one of the dialects {}", Escaped(.0), Dialect::ALL.iter().map(|d| d.name()).collect::<Vec<_>>().join(", "))]
pub struct UnknownDialect(String);

impl Dialect {
    /// Every dialect.
    pub const ALL: &[Self] = &[Rust, RustBytes, Posix, PosixAscii, Pcre, Portable];

    /// The name that it prints as and parses from.
    pub fn name(self) -> &'static str {
        match self {
            Rust => "rust",
            RustBytes => "rust-bytes",
            Posix => "posix",
            PosixAscii => "posix-ascii",
            Pcre => "pcre",
            Portable => "portable",
        }
    }

    /// Whether exceptions are part of the one regex, so that there is never an exclude regex.
    pub fn has_look_ahead(self) -> bool {
        matches!(self, Pcre | Portable)
    }

    pub(super) fn is_posix(self) -> bool {
        matches!(self, Posix | PosixAscii)
    }

    /// Whether wildcards take one byte at a time, on text where that is not one character.
    pub(super) fn reads_bytes(self) -> bool {
        matches!(self, RustBytes | Posix)
    }

    /// Where to turn when this dialect refuses, nearest first.
    pub(super) fn neighbours(self) -> &'static [Self] {
        match self {
            Rust => &[RustBytes, Pcre, Portable],
            RustBytes => &[Rust, Pcre, Portable],
            Posix | PosixAscii => &[Pcre, Rust, RustBytes, Portable],
            Pcre | Portable => &[Rust, RustBytes, Portable],
        }
    }
}

impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Dialect {
    type Err = UnknownDialect;

    fn from_str(name: &str) -> Result<Self, UnknownDialect> {
        let found = Self::ALL.iter().find(|dialect| dialect.name() == name);
        found.copied().ok_or_else(|| UnknownDialect(name.into()))
    }
}
