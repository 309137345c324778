//! The part of an item that a concept looks at.

use std::fmt;
use std::str::FromStr;

use memchr::{memchr, memchr_iter, memrchr};

use crate::Escaped;
use crate::pattern::Pattern;

/// The part of each item that a [`Concept`](super::Concept)'s patterns are tried on.
///
/// ```
/// use coverset::concept::{Fields, Part};
///
/// assert_eq!(Part::BaseName.of(b"src/net/tcp.c"), b"tcp.c");
/// assert_eq!(Part::Fields("3-".parse()?).of(b"12:00  WARN  disk full"), b"disk full");
///
/// let second = Fields::new(2, Some(2))?.split_at(',')?;
/// assert_eq!(Part::Fields(second).of(b"7,Oslo,NO"), b"Oslo");
/// # Ok::<(), coverset::concept::FieldsError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Part {
    /// The whole text.
    #[default]
    Whole,
    /// What follows the last `/`. One `/` at the very end, as on a directory, is dropped first.
    BaseName,
    /// A run of fields, with whatever separates them.
    Fields(Fields),
}

/// A run of neighbouring fields, counted from 1. It parses from `2`, `2-4`, `-4` or `2-`.
///
/// Fields are separated by runs of ASCII white space, as in `awk`, unless
/// [`split_at`](Self::split_at) names a delimiter, as in `cut`. Quotes mean nothing. An item with
/// too few fields gives those that it has, which may be none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fields {
    pub(super) first: usize,
    pub(super) last: Option<usize>,
    pub(super) delimiter: Option<u8>,
}

/// A choice of [`Fields`] that makes no sense.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FieldsError {
    /// The run is malformed, starts at 0 or ends before it starts.
    #[error("`{}` is not a run of fields, such as `2`, `2-4` or `2-` (the first is 1)", Escaped(.0))]
    BadRun(String),
    /// The delimiter is not ASCII.
    #[error("the delimiter {0:?} is not ASCII")]
    BadDelimiter(char),
}

impl Part {
    /// This part of `text`.
    #[inline]
    pub fn of(self, text: &[u8]) -> &[u8] {
        match self {
            Self::Whole => text,
            Self::BaseName => base_name(text),
            Self::Fields(fields) => fields.of(text),
        }
    }
}

fn base_name(path: &[u8]) -> &[u8] {
    let path = path.strip_suffix(b"/").unwrap_or(path);
    memrchr(b'/', path).map_or(path, |slash| &path[slash + 1..])
}

impl Fields {
    /// Fields `first` to `last`, or from `first` to the end of the item.
    ///
    /// # Errors
    ///
    /// If `first` is 0 or is past `last`.
    pub fn new(first: usize, last: Option<usize>) -> Result<Self, FieldsError> {
        let fields = Self {
            first,
            last,
            delimiter: None,
        };
        if first == 0 || last.is_some_and(|last| last < first) {
            return Err(FieldsError::BadRun(fields.run()));
        }
        Ok(fields)
    }

    /// The same run, with each `delimiter` ending a field.
    ///
    /// # Errors
    ///
    /// If `delimiter` is not ASCII.
    pub fn split_at(self, delimiter: char) -> Result<Self, FieldsError> {
        let ascii = u8::try_from(delimiter).ok().filter(u8::is_ascii);
        let delimiter = Some(ascii.ok_or(FieldsError::BadDelimiter(delimiter))?);
        Ok(Self { delimiter, ..self })
    }

    pub(super) fn is_single(self) -> bool {
        self.last == Some(self.first)
    }

    fn run(self) -> String {
        match self.last {
            Some(last) if self.is_single() => last.to_string(),
            Some(last) => format!("{}-{last}", self.first),
            None => format!("{}-", self.first),
        }
    }

    fn of(self, text: &[u8]) -> &[u8] {
        let more = self.last.map(|last| last - self.first);
        let (rest, end) = match self.delimiter {
            Some(delimiter) => {
                let next = |text: &[u8]| memchr(delimiter, text).map(|at| at + 1);
                let rest = (1..self.first).try_fold(text, |text, _| Some(&text[next(text)?..]));
                let rest = rest.unwrap_or_default();
                (rest, more.and_then(|n| memchr_iter(delimiter, rest).nth(n)))
            }
            None => {
                let word = words(text).nth(self.first - 1);
                let rest = word.map_or(&[][..], |(start, _)| &text[start..]);
                let last = more.and_then(|n| words(rest).take(n + 1).last());
                (rest, last.map(|(_, end)| end))
            }
        };
        &rest[..end.unwrap_or(rest.len())]
    }
}

/// The bytes that separate fields when no delimiter is named.
pub(super) const SPACES: &[u8] = b"\t\n\x0B\x0C\r ";

/// Where each run of bytes other than white space starts and ends.
fn words(text: &[u8]) -> impl Iterator<Item = (usize, usize)> {
    let mut next = 0;
    let pieces = text.split(|byte| SPACES.contains(byte));
    pieces.filter_map(move |piece| {
        let start = next;
        next += piece.len() + 1;
        (!piece.is_empty()).then_some((start, start + piece.len()))
    })
}

impl FromStr for Fields {
    type Err = FieldsError;

    fn from_str(run: &str) -> Result<Self, FieldsError> {
        let bad = || FieldsError::BadRun(run.into());
        let number = |digits: &str| digits.parse().map_err(|_| bad());
        match run.split_once('-').unwrap_or((run, run)) {
            (first, "") => Self::new(number(first)?, None),
            ("", last) => Self::new(1, Some(number(last)?)),
            (first, last) => Self::new(number(first)?, Some(number(last)?)),
        }
    }
}

/// As it stands before the colon in a printed concept: `base name`, `fields 2-4 split at ","`.
impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole => f.write_str("whole item"),
            Self::BaseName => f.write_str("base name"),
            Self::Fields(fields) => {
                let noun = if fields.is_single() {
                    "field"
                } else {
                    "fields"
                };
                write!(f, "{noun} {}", fields.run())?;
                fields.delimiter.map_or(Ok(()), |delimiter| {
                    let delimiter = Pattern::literal([delimiter]);
                    write!(f, " split at \"{delimiter}\"")
                })
            }
        }
    }
}
