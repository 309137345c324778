//! Splitting a row of CSV or TSV into cells. `csv_core` reads the quoted ones.

use csv_core::{ReadFieldResult, ReaderBuilder};
use memchr::{memchr_iter, memchr3};

use super::error::Fault;
use crate::table::row;

/// The length of a row, without its line end and with it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Extent {
    pub(super) text: usize,
    pub(super) whole: usize,
}

impl Extent {
    /// That of the row whose text ends at `text`, unless more input could change it.
    #[inline]
    pub(super) fn new(input: &[u8], text: usize, is_last: bool) -> Option<Self> {
        let line_end = match input[text..] {
            [] | [b'\r'] if !is_last => return None,
            [] => 0,
            [b'\r', b'\n', ..] => 2,
            _ => 1,
        };
        let whole = text + line_end;
        Some(Self { text, whole })
    }
}

/// Where the cells of a row are.
#[derive(Clone, Copy, Debug)]
enum Cells {
    /// In this many bytes of the input, yet to be found.
    Unsplit(usize),
    /// In the input, by their ends.
    InInput,
    /// In a copy that has no quotes, by their ends.
    Unquoted,
}

/// Holds the cells of the row that it split last.
#[derive(Debug)]
pub(super) struct Splitter {
    pub(super) delimiter: u8,
    /// Where each cell ends, for the first `len`. The next starts one byte on.
    ends: Vec<u32>,
    len: usize,
    /// A plain row of this many cells is left whole, since few of them will be asked for.
    pub(super) lazy_len: Option<usize>,
    cells: Cells,
    unquoted: Vec<u8>,
    csv: csv_core::Reader,
    field: Vec<u8>,
}

/// A clone holds no row. A clone of the `csv_core` reader would lose some of its tables.
impl Clone for Splitter {
    fn clone(&self) -> Self {
        Self::new(self.delimiter)
    }
}

impl Splitter {
    pub(super) fn new(delimiter: u8) -> Self {
        Self {
            delimiter,
            ends: Vec::new(),
            len: 0,
            unquoted: Vec::new(),
            lazy_len: None,
            cells: Cells::InInput,
            csv: ReaderBuilder::new().delimiter(delimiter).build(),
            field: vec![0; 4 << 10],
        }
    }

    /// Splits the row at the start of `input`, unless it may go on past the end.
    #[inline]
    pub(super) fn split(&mut self, input: &[u8], is_last: bool) -> Result<Option<Extent>, Fault> {
        let end = memchr3(b'\n', b'\r', b'"', input).unwrap_or(input.len());
        if input.get(end) == Some(&b'"') {
            self.cells = Cells::Unquoted;
            return self.split_quoted(input, is_last);
        }
        if let Some(len) = self.lazy_len
            && memchr_iter(self.delimiter, &input[..end]).count() + 1 == len
        {
            (self.cells, self.len) = (Cells::Unsplit(end), len);
            return Ok(Extent::new(input, end, is_last));
        }
        self.cells = Cells::InInput;
        if self.ends.len() <= end {
            self.ends.resize(end + 1, 0);
        }
        // Cells are short and uneven, so a branch on each delimiter would be mispredicted.
        let (ends, delimiter, mut len) = (&mut self.ends[..=end], self.delimiter, 0);
        for (at, &byte) in input[..end].iter().enumerate() {
            ends[len] = at as u32;
            len += usize::from(byte == delimiter);
        }
        ends[len] = end as u32;
        self.len = len + 1;
        Ok(Extent::new(input, end, is_last))
    }

    fn split_quoted(&mut self, input: &[u8], is_last: bool) -> Result<Option<Extent>, Fault> {
        self.ends.clear();
        self.unquoted.clear();
        let mut at = 0;
        loop {
            at += input[at..].iter().take_while(|&&byte| byte == b' ').count();
            let (rest, start) = (&input[at..], self.unquoted.len());
            let quoted = match rest.first() {
                Some(b'"') => Some(self.unquote(rest)),
                _ => None,
            };
            at += match quoted {
                Some(len) if len == rest.len() && !is_last => return Ok(None),
                Some(len) if is_well_quoted(&rest[..len]) => len,
                Some(len) if self.delimiter != b'\t' && is_paired(&rest[1..len]) => {
                    return Err(Fault::UnclosedQuote);
                }
                // Its quotes are part of its text, as in `"Weird Al" Yankovic`.
                _ => {
                    let ends = |&byte: &u8| matches!(byte, b'\n' | b'\r') || byte == self.delimiter;
                    let len = rest.iter().position(ends).unwrap_or(rest.len());
                    self.unquoted.truncate(start);
                    self.unquoted.extend_from_slice(&rest[..len]);
                    len
                }
            };
            self.ends.push(self.unquoted.len() as u32);
            self.unquoted.push(self.delimiter);
            if input.get(at) != Some(&self.delimiter) {
                self.len = self.ends.len();
                return Ok(Extent::new(input, at, is_last));
            }
            at += 1;
        }
    }

    /// Adds the cell at the start of `input` to the row, and gives its length in the input.
    fn unquote(&mut self, input: &[u8]) -> usize {
        self.csv.reset();
        let mut at = 0;
        loop {
            let (result, read, written) = self.csv.read_field(&input[at..], &mut self.field);
            self.unquoted.extend_from_slice(&self.field[..written]);
            at += read;
            match result {
                ReadFieldResult::Field { .. } => return at - 1,
                _ if at == input.len() => return at,
                _ => {}
            }
        }
    }

    /// The number of cells in the row.
    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// A cell of `row`, less the white space around it. One past the end is empty.
    #[inline]
    pub(super) fn cell<'a>(&'a self, row: &'a [u8], field: usize) -> &'a [u8] {
        let cells = match self.cells {
            _ if field >= self.len => return &[],
            Cells::Unsplit(end) => {
                return row::nth(&row[..end], self.delimiter, field).trim_ascii();
            }
            Cells::InInput => row,
            Cells::Unquoted => &self.unquoted,
        };
        let start = field
            .checked_sub(1)
            .map_or(0, |before| self.ends[before] + 1);
        cells[start as usize..self.ends[field] as usize].trim_ascii()
    }

    pub(super) fn cells<'a>(&'a self, row: &'a [u8]) -> impl DoubleEndedIterator<Item = &'a [u8]> {
        (0..self.len).map(move |field| self.cell(row, field))
    }
}

/// Whether the cell that opens with a quote closes with one, and has those between in pairs.
fn is_well_quoted(cell: &[u8]) -> bool {
    matches!(cell.trim_ascii_end(), [_, inside @ .., b'"'] if is_paired(inside))
}

fn is_paired(text: &[u8]) -> bool {
    let runs = || text.split(|&byte| byte != b'"');
    !text.contains(&b'"') || runs().all(|quotes| quotes.len() % 2 == 0)
}
