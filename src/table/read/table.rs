//! A table in memory.

use std::borrow::Cow;
use std::fmt;
use std::io::{self, Write};
use std::ops::Range;

use super::error::{Fault, Note, ReadError, count_lines};
use super::layout::{self, Layout};
use super::reader::{Reader, Texts, Wanted};
use crate::table::cell::{DecimalMark, Notation, number, time};
use crate::table::columns::{Column, Columns, Kind};
use crate::table::name::Name;
use crate::table::row;
use crate::{Escaped, Item};

/// A file that has been read whole. It takes about twice the file's size.
///
/// ```
/// use coverset::table::{Filter, Format, Kind, Reader};
///
/// let log = r#"{"at": "2024-03-01T09:30:00Z", "reply": {"status": 503}}"#;
/// let table = Reader::new(Format::JsonLines).read(log)?;
/// assert_eq!(table.columns()[0].kind(), Kind::Time);
///
/// let faults = "reply.status >= 500".parse::<Filter>()?.compile(table.columns())?;
/// assert!(table.records().all(|record| faults.matches(record)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Table {
    input: Vec<u8>,
    layout: Layout,
    /// Where each row is in the input, with its line end.
    rows: Vec<Range<usize>>,
    texts: Texts,
    /// The columns as the file spells them.
    own_columns: Columns,
    columns: Columns,
}

/// A row of a [`Table`], as an [`Item`]. An oracle is handed its bytes in the file.
#[derive(Clone, Copy)]
pub struct Record<'t> {
    table: &'t Table,
    index: usize,
}

impl Reader {
    /// Reads a whole file.
    ///
    /// # Errors
    ///
    /// If a row is malformed, or a column that was asked for is not there.
    pub fn read(&self, input: impl Into<Vec<u8>>) -> Result<Table, ReadError> {
        let input = input.into();
        let wanted: Option<Vec<_>> = match &self.wanted {
            Wanted::All => None,
            Wanted::Named(names) => Some(names.clone()),
            Wanted::Like(columns) => Some(columns.iter().map(Column::name).cloned().collect()),
        };
        let mut layout = Layout::new(self.format, &input, true, wanted.as_deref())?;
        if let Wanted::Named(_) = self.wanted {
            layout.use_own_names();
        }
        layout.expect(&self.needed);
        let (head, body) = input.split_at(layout.header.end);
        let (mut rows, mut texts) = (Vec::new(), Texts::default());
        texts.bytes.reserve(body.len());
        layout.for_each_row(body, true, count_lines(head) + 1, |row| {
            let start = head.len() + row.start;
            rows.push(start..start + row.bytes.len());
            texts.push(|out| row.write_text(out));
            Ok(())
        })?;
        // An allocator may shrink by copying, which is worth it only to save much, as of JSON's keys.
        if 4 * texts.bytes.len() < 3 * body.len() {
            texts.bytes.shrink_to_fit();
        }
        rows.shrink_to_fit();
        if let Some(last) = rows.last() {
            layout.check_keys(body)?;
            layout.check_last_row(&input[last.clone()]);
        }
        layout.check_encoding(&input);

        let (own_columns, notes) = self.columns(&layout, texts.iter());
        let columns = match &self.wanted {
            Wanted::Like(columns) => {
                notes
                    .into_iter()
                    .try_for_each(|note| settle(note, columns))?;
                columns.clone()
            }
            _ => {
                layout.notes.extend(notes);
                own_columns.clone()
            }
        };
        let mut table = Table {
            input,
            layout,
            rows,
            texts,
            own_columns,
            columns,
        };
        if table
            .spellings()
            .any(|(own, wanted)| own.notation != wanted.notation)
        {
            let mut texts = Texts::default();
            table
                .texts
                .iter()
                .for_each(|text| texts.push(|out| table.respell(text, out)));
            table.texts = texts;
        }
        Ok(table)
    }
}

impl Table {
    /// The columns that were read.
    pub fn columns(&self) -> &Columns {
        &self.columns
    }

    /// The rows, less blank ones.
    pub fn records(
        &self,
    ) -> impl ExactSizeIterator<Item = Record<'_>> + DoubleEndedIterator + Clone {
        (0..self.rows.len()).map(|index| Record { table: self, index })
    }

    /// The header as the file has it, without its line end. JSON lines have an empty one.
    pub fn header(&self) -> &[u8] {
        layout::without_line_end(&self.input[self.layout.header.clone()])
    }

    /// What the user should be told about how it was read.
    pub fn notes(&self) -> &[Note] {
        &self.layout.notes
    }

    /// The text that `row` would have as an item, were it written so in this file.
    ///
    /// # Errors
    ///
    /// If it is malformed.
    pub fn text_of(&self, row: impl Item) -> Result<Vec<u8>, Fault> {
        let mut layout = self.layout.clone();
        let (own, mut text) = (layout.text_of(row.text())?, Vec::new());
        self.respell(&own, &mut text);
        Ok(text)
    }

    /// Writes the header, if the format has one, and then `records`, all in the file's own bytes.
    ///
    /// # Errors
    ///
    /// If `out` fails.
    pub fn write<'t>(
        &'t self,
        records: impl IntoIterator<Item = Record<'t>>,
        mut out: impl Write,
    ) -> io::Result<()> {
        let header = &self.input[self.layout.header.clone()];
        let mut rows = [header]
            .into_iter()
            .chain(records.into_iter().map(Record::with_line_end));
        rows.try_for_each(|row| layout::write_row(&mut out, row))
    }

    fn spellings(&self) -> impl Iterator<Item = (&Column, &Column)> {
        self.own_columns.iter().zip(self.columns.iter())
    }

    /// Writes the row `text` with the numbers and dates that the wanted columns would misread put
    /// as they read them.
    fn respell(&self, text: &[u8], out: &mut Vec<u8>) {
        let cells = row::cells(text).zip(self.spellings());
        row::write(
            out,
            cells.map(|(cell, (own, wanted))| {
                respell(&cell, wanted.kind, own.notation, wanted.notation).map_or(cell, Cow::Owned)
            }),
        );
    }
}

/// What a file leaves ambiguous is read as in the `earlier` table, unless that did not show it either.
fn settle(note: Note, earlier: &Columns) -> Result<(), ReadError> {
    let Note::Ambiguous(ambiguity) = note else {
        return Ok(());
    };
    let column = &earlier[earlier.position(&ambiguity.column)?];
    let is_open = match column.kind {
        Kind::Number => column.notation.decimal.is_none(),
        Kind::Time => column.notation.dates.is_none(),
        _ => false,
    };
    if is_open {
        Err(ReadError::Ambiguous(ambiguity))
    } else {
        Ok(())
    }
}

fn respell(cell: &[u8], kind: Kind, own: Notation, wanted: Notation) -> Option<Vec<u8>> {
    match kind {
        Kind::Number => {
            let number = number::read(cell, own.decimal).ok()?;
            let is_misread = number::read(cell, wanted.decimal).as_ref() != Ok(&number);
            is_misread.then(|| match wanted.decimal {
                Some(DecimalMark::Point) => number.to_string().into(),
                _ => number.to_string().replace('.', ",").into(),
            })
        }
        Kind::Time => {
            let time = time::read(cell, own.dates).ok()?;
            let is_misread = time::read(cell, wanted.dates) != Ok(time);
            let text = is_misread.then(|| time.to_string())?;
            Some(text.strip_suffix("T00:00:00").unwrap_or(&text).into())
        }
        _ => None,
    }
}

impl<'t> Record<'t> {
    /// The row as the file has it, without its line end.
    pub fn as_bytes(self) -> &'t [u8] {
        layout::without_line_end(self.with_line_end())
    }

    fn with_line_end(self) -> &'t [u8] {
        &self.table.input[self.table.rows[self.index].clone()]
    }
}

impl Item for Record<'_> {
    type Target = [u8];

    #[inline]
    fn text(&self) -> &[u8] {
        self.table.texts.get(self.index)
    }

    fn target(&self) -> &[u8] {
        self.as_bytes()
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<&Name> = self.columns.iter().map(Column::name).collect();
        f.debug_struct("Table")
            .field("columns", &names)
            .field("rows", &self.rows.len())
            .finish_non_exhaustive()
    }
}

impl fmt::Debug for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Record({})", Escaped(self.as_bytes()))
    }
}
