//! Splitting bytes into records.

use std::io::{self, Write};

use memchr::memchr;

use crate::Item;

/// How records are laid end to end. The last one needs no terminator.
///
/// ```
/// use coverset::{Item, concept::Framing};
///
/// let lines: Vec<_> = Framing::Lines.split(b"\xEF\xBB\xBFa.log\r\n\r\nb.txt").collect();
/// assert_eq!(lines.iter().map(Item::text).collect::<Vec<_>>(), [b"a.log", b"b.txt"]);
///
/// let mut out = Vec::new();
/// lines.iter().try_for_each(|line| line.write_to(&mut out))?;
/// assert_eq!(out, b"a.log\r\nb.txt\n");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Framing {
    /// Each ends in `\n`. ASCII white space before that, such as the `\r` of a `\r\n`, belongs to
    /// the line end. Blank lines and a leading UTF-8 byte-order mark are passed over.
    #[default]
    Lines,
    /// Each ends in NUL, and every other byte is data. An empty record is passed over.
    Nul,
}

/// An [`Item`] that remembers how its line ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Record<'b> {
    /// All but the terminator.
    bytes: &'b [u8],
    framing: Framing,
}

impl Framing {
    /// The longest record that a stream may hold, in bytes.
    pub const MAX_RECORD_LEN: usize = 256 << 20;

    /// The records of a whole input.
    pub fn split(self, input: &[u8]) -> impl Iterator<Item = Record<'_>> + Clone {
        self.records(self.skip_mark(input))
    }

    /// The byte that ends a record.
    #[inline]
    pub fn terminator(self) -> u8 {
        match self {
            Self::Lines => b'\n',
            Self::Nul => b'\0',
        }
    }

    pub(super) fn skip_mark(self, input: &[u8]) -> &[u8] {
        match (self, input) {
            (Self::Lines, [0xEF, 0xBB, 0xBF, rest @ ..]) => rest,
            _ => input,
        }
    }

    /// The records of a piece of input that starts where one does.
    #[inline]
    pub(super) fn records(self, mut rest: &[u8]) -> impl Iterator<Item = Record<'_>> + Clone {
        let pieces = std::iter::from_fn(move || {
            let bytes;
            (bytes, rest) = match memchr(self.terminator(), rest) {
                Some(end) => (&rest[..end], &rest[end + 1..]),
                None if rest.is_empty() => return None,
                None => (rest, &[][..]),
            };
            Some(bytes)
        });
        pieces.filter_map(move |bytes| self.record(bytes))
    }

    /// The record of the bytes between two terminators, unless it is blank.
    #[inline]
    pub(super) fn record(self, bytes: &[u8]) -> Option<Record<'_>> {
        let record = Record {
            bytes,
            framing: self,
        };
        (!record.as_bytes().is_empty()).then_some(record)
    }

    /// The bytes that can come right after a record's text.
    pub(super) fn ends(self) -> &'static [u8] {
        match self {
            Self::Lines => b"\t\n\x0C\r ",
            Self::Nul => b"\0",
        }
    }
}

impl<'b> Record<'b> {
    /// The record's text, without its line end.
    #[inline]
    pub fn as_bytes(self) -> &'b [u8] {
        match self.framing {
            Framing::Lines => self.bytes.trim_ascii_end(),
            Framing::Nul => self.bytes,
        }
    }

    /// Writes the record in the input's own bytes, with a terminator even if it had none.
    ///
    /// # Errors
    ///
    /// If `out` fails.
    #[inline]
    pub fn write_to(self, mut out: impl Write) -> io::Result<()> {
        out.write_all(self.bytes)?;
        out.write_all(&[self.framing.terminator()])
    }
}

impl Item for Record<'_> {
    type Target = [u8];

    #[inline]
    fn text(&self) -> &[u8] {
        self.as_bytes()
    }

    fn target(&self) -> &[u8] {
        self.as_bytes()
    }
}
