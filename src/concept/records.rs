//! Splitting bytes into records.

use std::io::{self, ErrorKind, Read, Write};

use memchr::{memchr, memrchr};

use crate::Item;

/// Large enough to make a read cheap, and small enough to stay in cache. Threads need more to share.
const BUFFER_LEN: usize = if cfg!(feature = "rayon") {
    1 << 20
} else {
    128 << 10
};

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

/// Why a stream was not read to its end. The records before the fault were passed on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StreamError {
    /// The input failed.
    #[error("cannot read the input")]
    Read(#[source] io::Error),
    /// The output failed.
    #[error("cannot write the output")]
    Write(#[source] io::Error),
    /// A record is over [`Framing::MAX_RECORD_LEN`].
    #[error("a record is over the limit of {} bytes", Framing::MAX_RECORD_LEN)]
    RecordTooLong,
}

impl Framing {
    /// The longest record that a stream may hold, in bytes.
    pub const MAX_RECORD_LEN: usize = 256 << 20;

    /// The records of a whole input.
    pub fn split(self, input: &[u8]) -> impl Iterator<Item = Record<'_>> + Clone {
        self.records(self.skip_mark(input))
    }

    /// Hands `take` all of `input` but a leading byte-order mark, in batches of whole records, as
    /// soon as they are read. Only the last batch can lack a terminator, and none is empty.
    ///
    /// # Errors
    ///
    /// If `input` or `take` fails, or a record is over [`MAX_RECORD_LEN`](Self::MAX_RECORD_LEN).
    pub fn read<E: From<StreamError>>(
        self,
        mut input: impl Read,
        mut take: impl FnMut(&[u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut is_first = true;
        let mut take = |batch: &[u8]| {
            let first = std::mem::take(&mut is_first);
            match if first { self.skip_mark(batch) } else { batch } {
                [] => Ok(()),
                batch => take(batch),
            }
        };
        let (mut buffer, mut filled) = (vec![0; BUFFER_LEN], 0);
        loop {
            if filled > Self::MAX_RECORD_LEN {
                return Err(StreamError::RecordTooLong.into());
            } else if filled == buffer.len() {
                buffer.resize((2 * filled).min(Self::MAX_RECORD_LEN + 1), 0);
            }
            let fresh = match input.read(&mut buffer[filled..]) {
                Ok(0) => return take(&buffer[..filled]),
                Ok(len) => filled..filled + len,
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Err(error) => return Err(StreamError::Read(error).into()),
            };
            filled = fresh.end;
            if let Some(last) = memrchr(self.terminator(), &buffer[fresh.clone()]) {
                let end = fresh.start + last + 1;
                take(&buffer[..end])?;
                buffer.copy_within(end..filled, 0);
                filled -= end;
            }
        }
    }

    /// The byte that ends a record.
    #[inline]
    pub fn terminator(self) -> u8 {
        match self {
            Self::Lines => b'\n',
            Self::Nul => b'\0',
        }
    }

    fn skip_mark(self, input: &[u8]) -> &[u8] {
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

    /// All of the record but its terminator, as `grep` sees it.
    pub fn as_written(self) -> &'b [u8] {
        self.bytes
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
