//! How the rows of one file give the cells that are wanted of them, whatever its format.

use std::ops::Range;

use super::delimited::{Extent, Splitter};
use super::error::{Fault, MAX_ROW_LEN, Note, ReadError, count_lines};
use super::format::Format;
use super::header::{DELIMITERS, Trial};
use super::json::{self, Flattener};
use crate::table::name::Name;
use crate::table::row;

/// Up to this many cells are found more quickly one by one than by splitting their row.
const FEW_COLUMNS: usize = 3;
const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

#[derive(Clone, Debug)]
pub(super) struct Layout {
    parser: Parser,
    /// The header with its line end. The rows follow it. JSON has an empty one.
    pub(super) header: Range<usize>,
    /// Each wanted column with its field in the parser. `None` is every field, as it is met.
    wanted: Option<Vec<(Name, usize)>>,
    pub(super) notes: Vec<Note>,
}

#[derive(Clone, Debug)]
enum Parser {
    Delimited {
        splitter: Box<Splitter>,
        names: Vec<Name>,
    },
    Json(Flattener),
}

/// A row that has just been parsed.
#[derive(Clone, Copy)]
pub(super) struct Parsed<'p> {
    layout: &'p Layout,
    /// Where it starts in the input.
    pub(super) start: usize,
    /// With its line end, if it has one.
    pub(super) bytes: &'p [u8],
}

impl Layout {
    /// That of the file that starts with `input`, for the `wanted` columns or else for all.
    pub(super) fn new(
        format: Format,
        input: &[u8],
        is_last: bool,
        wanted: Option<&[Name]>,
    ) -> Result<Self, ReadError> {
        let text = input.strip_prefix(BYTE_ORDER_MARK).unwrap_or(input);
        let start = input.len() - text.len();
        let delimiters = match format {
            Format::Csv => DELIMITERS,
            Format::Tsv => b"\t",
            Format::JsonLines => return Ok(Self::json(start, wanted)),
        };
        let header = Trial::best(text, is_last, delimiters).header(text)?;
        let find = |name: &Name| Ok((name.clone(), name.find_in(header.names.iter())?));
        let mut splitter = Box::new(Splitter::new(header.delimiter));
        splitter.lazy_len = wanted
            .filter(|wanted| wanted.len() <= FEW_COLUMNS)
            .map(|_| header.names.len());
        let wanted = match wanted {
            Some(wanted) => wanted.iter().map(find).collect::<Result<_, ReadError>>()?,
            None => header.names.iter().cloned().zip(0..).collect(),
        };
        Ok(Self {
            parser: Parser::Delimited {
                splitter,
                names: header.names,
            },
            header: start + header.bytes.start..start + header.bytes.end,
            wanted: Some(wanted),
            notes: header.notes,
        })
    }

    fn json(start: usize, wanted: Option<&[Name]>) -> Self {
        let mut flattener = wanted.map_or_else(Flattener::open, Flattener::new);
        let field = |name: &Name| (name.clone(), flattener.field(name));
        Self {
            wanted: wanted.map(|wanted| wanted.iter().map(field).collect()),
            parser: Parser::Json(flattener),
            header: start..start,
            notes: Vec::new(),
        }
    }

    /// Calls the wanted columns what the header does, and drops any that is then there twice.
    pub(super) fn use_own_names(&mut self) {
        let (Some(wanted), mut seen) = (&mut self.wanted, hashbrown::HashSet::new()) else {
            return;
        };
        wanted.retain(|&(_, field)| seen.insert(field));
        if let Parser::Delimited { names, .. } = &self.parser {
            wanted
                .iter_mut()
                .for_each(|(name, field)| *name = names[*field].clone());
        }
    }

    /// Makes columns of the JSON keys that would otherwise wait to be met.
    pub(super) fn expect(&mut self, names: &[Name]) {
        if let (None, Parser::Json(flattener)) = (&self.wanted, &mut self.parser) {
            names.iter().for_each(|name| _ = flattener.field(name));
        }
    }

    /// The same, with all of the header's columns after the wanted ones.
    pub(super) fn widened(&self) -> Self {
        let mut layout = self.clone();
        if let (Some(wanted), Parser::Delimited { names, .. }) = (&mut layout.wanted, &self.parser)
        {
            wanted.extend(names.iter().cloned().zip(0..));
        }
        layout
    }

    pub(super) fn delimiter(&self) -> Option<u8> {
        match &self.parser {
            Parser::Delimited { splitter, .. } => Some(splitter.delimiter),
            Parser::Json(_) => None,
        }
    }

    /// Each wanted column with its field.
    fn fields(&self) -> Vec<(Name, usize)> {
        match (&self.wanted, &self.parser) {
            (Some(wanted), _) => wanted.clone(),
            (None, Parser::Json(flattener)) => flattener.names().zip(1..).collect(),
            (None, Parser::Delimited { names, .. }) => names.iter().cloned().zip(0..).collect(),
        }
    }

    /// The wanted columns, and whether each has been met in a JSON array.
    pub(super) fn columns(&self) -> impl Iterator<Item = (Name, bool)> {
        self.fields()
            .into_iter()
            .map(|(name, field)| match &self.parser {
                Parser::Json(flattener) => (name, flattener.is_list(field)),
                Parser::Delimited { .. } => (name, false),
            })
    }

    /// Checks, once all rows are read, that they had the wanted keys. Any one row may lack any key,
    /// so it is an error only if none was met. `input` holds some rows, to name their keys.
    pub(super) fn check_keys(&mut self, input: &[u8]) -> Result<(), ReadError> {
        let (fields, Parser::Json(flattener)) = (self.fields(), &self.parser) else {
            return Ok(());
        };
        if flattener.is_full {
            self.notes.push(Note::KeysLeftOut(json::MAX_FOUND));
        }
        let absent = fields
            .iter()
            .filter(|(_, field)| !flattener.has_met(*field));
        let absent: Vec<_> = absent.map(|(name, _)| name.clone()).collect();
        if let Some(name) = absent.first().filter(|_| absent.len() == fields.len()) {
            let mut all = Self::json(0, None);
            // A fault in these rows has been reported already, unless it lies in an unwanted key.
            let _ = all.for_each_row(input, false, 1, |_| Ok(()));
            let known: Vec<_> = all.columns().map(|(name, _)| name).collect();
            return Err(name.unknown_among(known.iter()).into());
        }
        self.notes.extend(absent.into_iter().map(Note::Absent));
        Ok(())
    }

    /// Notes a last row that starts as a sheet's row of sums does.
    pub(super) fn check_last_row(&mut self, row: &[u8]) {
        let cells = self
            .delimiter()
            .map(|delimiter| row.split(move |&byte| byte == delimiter));
        let mut cells = cells.into_iter().flatten().map(|cell| {
            let letters = cell.iter().filter(|byte| byte.is_ascii_alphanumeric());
            letters.map(u8::to_ascii_lowercase).collect::<Vec<_>>()
        });
        if let Some(b"total" | b"totals" | b"grandtotal" | b"sum") =
            cells.find(|cell| !cell.is_empty()).as_deref()
        {
            self.notes.push(Note::Total);
        }
    }

    pub(super) fn check_encoding(&mut self, head: &[u8]) {
        if str::from_utf8(head).is_err_and(|error| error.error_len().is_some()) {
            self.notes.push(Note::NotUtf8);
        }
    }

    /// The [text](row) of one row that is not part of the file.
    pub(super) fn text_of(&mut self, bytes: &[u8]) -> Result<Vec<u8>, Fault> {
        let mut text = Vec::new();
        self.parse(bytes, true)?;
        Parsed {
            layout: self,
            start: 0,
            bytes,
        }
        .write_text(&mut text);
        Ok(text)
    }

    /// Hands `take` each whole row of `input` that is not blank, and says how many bytes they fill.
    /// The input starts on line `first_line`.
    #[inline]
    pub(super) fn for_each_row(
        &mut self,
        input: &[u8],
        is_last: bool,
        first_line: u64,
        mut take: impl FnMut(Parsed<'_>) -> Result<(), ReadError>,
    ) -> Result<usize, ReadError> {
        let mut start = 0;
        while start < input.len() {
            let rest = &input[start..];
            let parsed = self.parse(rest, is_last).map_err(|fault| {
                let line = first_line + count_lines(&input[..start]);
                ReadError::Row { line, fault }
            });
            let Some((extent, is_blank)) = parsed? else {
                break;
            };
            if !is_blank {
                let bytes = &rest[..extent.whole];
                take(Parsed {
                    layout: self,
                    start,
                    bytes,
                })?;
            }
            start += extent.whole;
        }
        Ok(start)
    }

    /// The row at the start of `input`, and whether it is blank.
    #[inline]
    fn parse(&mut self, input: &[u8], is_last: bool) -> Result<Option<(Extent, bool)>, Fault> {
        let is_cut = input.len() > MAX_ROW_LEN;
        let (input, is_last) = (&input[..input.len().min(MAX_ROW_LEN)], is_last && !is_cut);
        let row = match &mut self.parser {
            Parser::Json(flattener) => {
                let extent = flattener.flatten(input, is_last)?;
                extent.map(|extent| (extent, input[..extent.text].trim_ascii().is_empty()))
            }
            Parser::Delimited { splitter, names } => {
                let extent = splitter.split(input, is_last)?;
                let (cells, columns) = (splitter.len(), names.len());
                let is_empty = |field| splitter.cell(input, field).is_empty();
                match extent {
                    Some(_) if !(columns..cells).all(is_empty) => {
                        return Err(Fault::ExtraCells { cells, columns });
                    }
                    _ => extent.map(|extent| (extent, (0..cells).all(is_empty))),
                }
            }
        };
        match row {
            None if is_cut => Err(Fault::TooLong),
            _ => Ok(row),
        }
    }
}

impl<'p> Parsed<'p> {
    /// The cell in one of the wanted columns.
    #[inline]
    pub(super) fn cell(self, column: usize) -> &'p [u8] {
        let field = self
            .layout
            .wanted
            .as_ref()
            .map_or(column + 1, |wanted| wanted[column].1);
        match &self.layout.parser {
            Parser::Delimited { splitter, .. } => splitter.cell(self.bytes, field),
            Parser::Json(flattener) => flattener.cell(field),
        }
    }

    /// Adds the [text of the row](row) to `out`.
    pub(super) fn write_text(self, out: &mut Vec<u8>) {
        match (&self.layout.wanted, &self.layout.parser) {
            (None, Parser::Json(flattener)) => row::write(out, flattener.cells()),
            (wanted, _) => {
                let columns = 0..wanted.as_ref().map_or(0, Vec::len);
                row::write(out, columns.map(|column| self.cell(column)));
            }
        }
    }
}

/// A row less its line end.
pub(super) fn without_line_end(row: &[u8]) -> &[u8] {
    let row = row.strip_suffix(b"\n").unwrap_or(row);
    row.strip_suffix(b"\r").unwrap_or(row)
}

/// Adds a row to `out` in its own bytes, with a line end even if it had none.
#[inline]
pub(super) fn write_row(mut out: impl std::io::Write, row: &[u8]) -> std::io::Result<()> {
    out.write_all(row)?;
    match row.last() {
        None | Some(b'\n' | b'\r') => Ok(()),
        Some(_) => out.write_all(b"\n"),
    }
}
