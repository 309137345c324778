//! The part of an item that a concept looks at.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use memchr::{memchr, memrchr};

use crate::Escaped;
use crate::pattern::Pattern;

/// The part of each item that a [`Concept`](super::Concept)'s patterns are tried on.
///
/// ```
/// use coverset::concept::{Fields, Part};
///
/// assert_eq!(Part::Path.of(b"./src/net/tcp.c"), b"src/net/tcp.c");
/// assert_eq!(Part::BaseName.of(b"src/net/tcp.c"), b"tcp.c");
/// assert_eq!(Part::Fields("3-".parse()?).of(b"12:00  WARN  disk full"), b"disk full");
///
/// let second = Fields::new(2, Some(2))?.split_at(',')?;
/// assert_eq!(Part::Fields(second).of(b"7,Oslo,NO"), b"Oslo");
/// assert_eq!(Part::Fields(second.quoted()).of(br#""7,1","Oslo",NO"#), b"Oslo");
/// # Ok::<(), coverset::concept::FieldsError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Part {
    /// The whole text.
    #[default]
    Whole,
    /// All but a leading `./`, so that a path is the same from `find .` as from `git ls-files`.
    Path,
    /// What follows the last `/`. One `/` at the very end, as on a directory, is dropped first.
    BaseName,
    /// A run of fields, with whatever separates them.
    Fields(Fields),
}

/// A run of neighbouring fields, counted from 1. It parses from `2`, `2-4`, `-4` or `2-`.
///
/// Fields are separated by runs of ASCII white space, as in `awk`, unless
/// [`split_at`](Self::split_at) names a delimiter, as in `cut`. Quotes mean nothing unless the
/// fields are [`quoted`](Self::quoted). An item with too few gives those that it has, if any.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fields {
    pub(super) first: usize,
    pub(super) last: Option<usize>,
    pub(super) delimiter: Option<u8>,
    pub(super) is_quoted: bool,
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
            Self::Path => text.strip_prefix(b"./").unwrap_or(text),
            Self::BaseName => base_name(text),
            Self::Fields(fields) => fields.of(text),
        }
    }

    /// Where this part of `text` lies.
    pub(super) fn span(self, text: &[u8]) -> Range<usize> {
        match self.of(text) {
            [] => 0..0,
            part => {
                let start = part.as_ptr().addr() - text.as_ptr().addr();
                start..start + part.len()
            }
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
            is_quoted: false,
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
        Ok(Self {
            delimiter,
            is_quoted: false,
            ..self
        })
    }

    /// The same run, read as in CSV: a field that starts with `"` holds all up to the closing quote,
    /// delimiters included. A single field is taken without its quotes; a doubled quote inside it
    /// stays doubled.
    ///
    /// It changes nothing unless [`split_at`](Self::split_at) has named a delimiter other than `"`.
    #[must_use]
    pub fn quoted(self) -> Self {
        let is_quoted = self.delimiter.is_some_and(|delimiter| delimiter != QUOTE);
        Self { is_quoted, ..self }
    }

    /// The number of the first field in the run.
    pub fn first(self) -> usize {
        self.first
    }

    /// What ends a field, unless that is white space.
    pub fn delimiter(self) -> Option<char> {
        self.delimiter.map(char::from)
    }

    /// Whether a field may be in [quotes](Self::quoted).
    pub fn is_quoted(self) -> bool {
        self.is_quoted
    }

    /// Every field of `text`, in the run or not, as it is written.
    pub fn split(self, text: &[u8]) -> impl Iterator<Item = &[u8]> {
        self.spans(text).map(|span| &text[span])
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
        let mut spans = self.spans(text);
        let Some(first) = spans.nth(self.first - 1) else {
            return &[];
        };
        let end = self.last.map_or(text.len(), |last| {
            let others = spans.take(last - self.first);
            others.last().map_or(first.end, |span| span.end)
        });
        match &text[first.start..end] {
            [QUOTE, inside @ ..] if self.is_quoted && self.is_single() => {
                &inside[..quoted_len(inside)]
            }
            run => run,
        }
    }

    /// Where each field lies.
    #[inline]
    fn spans(self, text: &[u8]) -> impl Iterator<Item = Range<usize>> {
        let mut next = 0;
        std::iter::from_fn(move || {
            let rest = text.get(next..)?;
            let (start, len) = match self.delimiter {
                Some(delimiter) => {
                    let shielded = match rest {
                        [QUOTE, inside @ ..] if self.is_quoted => 1 + quoted_len(inside),
                        _ => 0,
                    };
                    let end = memchr(delimiter, &rest[shielded..]);
                    (0, end.map_or(rest.len(), |end| shielded + end))
                }
                None => {
                    let start = rest.iter().position(|byte| !SPACES.contains(byte))?;
                    let word = rest[start..]
                        .iter()
                        .take_while(|byte| !SPACES.contains(byte));
                    (start, word.count())
                }
            };
            let span = next + start..next + start + len;
            next = span.end + 1;
            Some(span)
        })
    }
}

/// The bytes that separate fields when no delimiter is named.
pub(super) const SPACES: &[u8] = b"\t\n\x0B\x0C\r ";
const QUOTE: u8 = b'"';

/// How much of `text`, which follows an opening quote, comes before the closing one.
fn quoted_len(text: &[u8]) -> usize {
    let mut len = 0;
    while let Some(quote) = memchr(QUOTE, &text[len..]) {
        len += quote;
        if text.get(len + 1) != Some(&QUOTE) {
            return len;
        }
        len += 2;
    }
    text.len()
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
            Self::Path => f.write_str("relative path"),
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
                    let quotes = if fields.is_quoted {
                        " outside quotes"
                    } else {
                        ""
                    };
                    write!(f, " split at \"{delimiter}\"{quotes}")
                })
            }
        }
    }
}
