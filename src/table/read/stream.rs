//! Filtering a table in constant memory.

use std::io::{ErrorKind, Read, Write};

use hashbrown::HashSet;

use super::error::{Ambiguity, Note, ReadError, count_lines};
use super::layout::{self, Layout, Parsed};
use super::reader::{Reader, Texts};
use crate::concept::Keep;
use crate::table::cell::Unread;
use crate::table::columns::{Columns, Kind};
use crate::table::name::Name;
use crate::table::rule::{Filter, Matcher};

/// Large enough to make a read cheap, and small enough to stay in cache.
const BUFFER_LEN: usize = 128 << 10;
/// How far to read ahead for a header, or for a cell that tells how to read the ones before it.
const LOOK_AHEAD: usize = 16 << 20;

/// What came of [`Reader::filter`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Filtered {
    /// The number of rows passed on, not counting the header.
    pub count: u64,
    /// What the user should be told about how the table was read.
    pub notes: Vec<Note>,
}

impl Reader {
    /// Copies the header and the rows to `keep` from `input` to `output`, in their own bytes.
    ///
    /// Neither side needs a buffer. Output is flushed after each read, so a live log flows on at
    /// once. Memory grows only with the longest row.
    ///
    /// # Errors
    ///
    /// If either side fails, a row is malformed, a column is not there, or a cell that is compared
    /// has two readings.
    pub fn filter(
        &self,
        filter: &Filter,
        input: impl Read,
        mut output: impl Write,
        keep: Keep,
    ) -> Result<Filtered, ReadError> {
        let mut input = Buffer {
            input,
            bytes: Vec::new(),
            filled: 0,
            is_last: false,
        };
        input.read_past(0)?;
        let (mut layout, mut sieve) = loop {
            match self.start(filter, input.text(), input.is_last, keep) {
                Err(_) if !input.is_last && input.filled < LOOK_AHEAD => {
                    input.read_past(2 * input.filled)?
                }
                started => break started?,
            }
        };
        let first_rows = input.text()[layout.header.end..].to_vec();
        let header = &input.text()[layout.header.clone()];
        layout::write_row(&mut sieve.kept, header).map_err(ReadError::Write)?;

        let (mut line, mut last_row) = (1 + input.discard(layout.header.end), Vec::new());
        loop {
            let (text, mut last) = (input.text(), None);
            let sifted = layout.for_each_row(text, input.is_last, line, |row| {
                last = Some(row.start..row.start + row.bytes.len());
                sieve.sift(row, || line + count_lines(&text[..row.start]))
            });
            let written = output.write_all(&sieve.kept).and_then(|()| output.flush());
            sieve.kept.clear();
            let used = written.map_err(ReadError::Write).and(sifted)?;
            if let Some(last) = last {
                text[last].clone_into(&mut last_row);
            }
            if input.is_last {
                break;
            }
            // A long row is parsed afresh after each read, so wait for twice as much of it.
            line += input.discard(used);
            input.read_past(input.filled << u32::from(input.filled > BUFFER_LEN))?;
        }
        if !last_row.is_empty() {
            layout.check_keys(&first_rows)?;
            layout.check_last_row(&last_row);
        }
        layout.notes.extend(sieve.unread.into_iter().flatten());
        Ok(Filtered {
            count: sieve.count,
            notes: layout.notes,
        })
    }

    /// Prepares from the `head` of the input. After an error, more of it may do.
    fn start(
        &self,
        filter: &Filter,
        head: &[u8],
        is_last: bool,
        keep: Keep,
    ) -> Result<(Layout, Sieve), ReadError> {
        let wanted: Vec<Name> = filter.columns().into_iter().cloned().collect();
        let mut layout = Layout::new(self.format, head, is_last, Some(&wanted))?;
        layout.check_encoding(head);

        // Other columns can show how these are spelt.
        let (mut whole, mut texts) = (layout.widened(), Texts::default());
        // A malformed row is reported when its turn comes.
        let _ = whole.for_each_row(&head[layout.header.end..], is_last, 1, |row| {
            texts.push(|out| row.write_text(out));
            Ok(())
        });
        let (columns, notes) = self.columns(&whole, texts.iter());
        let columns = Columns::new(columns[..wanted.len()].iter().cloned());
        let compared: HashSet<_> = filter
            .conditions()
            .map(|it| (&it.column, it.test.kind()))
            .collect();
        for note in notes {
            if let Note::Ambiguous(ambiguity) = note
                && compared.contains(&(&ambiguity.column, ambiguity.kind))
            {
                return Err(ReadError::Ambiguous(ambiguity));
            }
        }
        let sieve = Sieve {
            matcher: filter.compile(&columns)?,
            unread: vec![None; wanted.len()],
            columns,
            keep,
            kept: Vec::new(),
            count: 0,
        };
        Ok((layout, sieve))
    }
}

struct Sieve {
    matcher: Matcher,
    columns: Columns,
    keep: Keep,
    kept: Vec<u8>,
    count: u64,
    /// For each column, a [`Note::Unread`].
    unread: Vec<Option<Note>>,
}

impl Sieve {
    #[inline]
    fn sift(&mut self, row: Parsed<'_>, line: impl Fn() -> u64) -> Result<(), ReadError> {
        let mut unread = None;
        let is_selected = self.matcher.selects(
            |column| row.cell(column),
            |column, wanted, why| {
                if unread.is_none() || why == Unread::Ambiguous {
                    unread = Some((column, wanted, why));
                }
            },
        );
        if let Some((column, wanted, why)) = unread {
            self.report(column, row.cell(column), wanted, why, line)?;
        }
        if is_selected == (self.keep == Keep::Selected) {
            self.count += 1;
            layout::write_row(&mut self.kept, row.bytes).map_err(ReadError::Write)?;
        }
        Ok(())
    }

    #[cold]
    fn report(
        &mut self,
        place: usize,
        cell: &[u8],
        kind: Kind,
        why: Unread,
        line: impl Fn() -> u64,
    ) -> Result<(), ReadError> {
        let column = self.columns[place].name.clone();
        match (why, &mut self.unread[place]) {
            (Unread::Ambiguous, _) => {
                let cell = cell.into();
                return Err(ReadError::Ambiguous(Ambiguity { column, cell, kind }));
            }
            (_, Some(Note::Unread { count, .. })) => *count += 1,
            (_, first) => {
                let (example, line) = (cell.into(), line());
                *first = Some(Note::Unread {
                    column,
                    wanted: kind,
                    count: 1,
                    example,
                    line,
                });
            }
        }
        Ok(())
    }
}

struct Buffer<R> {
    input: R,
    bytes: Vec<u8>,
    filled: usize,
    is_last: bool,
}

impl<R: Read> Buffer<R> {
    fn text(&self) -> &[u8] {
        &self.bytes[..self.filled]
    }

    /// Reads until it holds more than `len` bytes, or the input ends.
    fn read_past(&mut self, len: usize) -> Result<(), ReadError> {
        if self.bytes.len() < len + BUFFER_LEN {
            self.bytes.resize(len + BUFFER_LEN, 0);
        }
        while self.filled <= len && !self.is_last {
            match self
                .input
                .read(&mut self.bytes[self.filled..len + BUFFER_LEN])
            {
                Ok(0) => self.is_last = true,
                Ok(read) => self.filled += read,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(ReadError::Read(error)),
            }
        }
        Ok(())
    }

    /// Drops the first `len` bytes, and counts their lines.
    fn discard(&mut self, len: usize) -> u64 {
        let lines = count_lines(&self.bytes[..len]);
        self.bytes.copy_within(len..self.filled, 0);
        self.filled -= len;
        lines
    }
}
