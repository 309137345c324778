//! What can be wrong or doubtful in a file.

use std::fmt::{self, Display, Formatter};
use std::io;

use crate::Escaped;
use crate::table::columns::{Columns, Kind};
use crate::table::name::{Name, UnknownColumn};

/// The longest row, in bytes.
pub(super) const MAX_ROW_LEN: usize = 64 << 20;
/// The most objects and arrays around a value that is read.
pub(super) const MAX_DEPTH: usize = 32;

/// Why a table was not read to its end. In a stream, the rows before the fault were passed on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The input failed.
    #[error("cannot read the input")]
    Read(#[source] io::Error),
    /// The output failed.
    #[error("cannot write the output")]
    Write(#[source] io::Error),
    /// There is nothing in a file that needs a header.
    #[error("the table is empty: it has not even a header")]
    Empty,
    /// A row is malformed.
    #[error("line {line} {fault}")]
    Row {
        /// Where the row starts, counted from 1.
        line: u64,
        /// What is wrong with it.
        fault: Fault,
    },
    /// A column that is needed is not there.
    #[error(transparent)]
    Column(#[from] UnknownColumn),
    /// A cell that is needed has two readings.
    #[error(transparent)]
    Ambiguous(Ambiguity),
}

/// What is wrong with a row.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// It has a value beyond the last column, so its cells may be out of step.
    #[error("has {cells} cells where the header has {columns}; is a separator not in quotes?")]
    ExtraCells {
        /// The number of its cells.
        cells: usize,
        /// The number of the header's.
        columns: usize,
    },
    /// A quoted cell runs to the end of the input.
    #[error("opens a quote that is never closed")]
    UnclosedQuote,
    /// It is over 64 MiB.
    #[error("starts a row that is over the limit of {MAX_ROW_LEN} bytes")]
    TooLong,
    /// It is a header of more than [`Columns::MAX`] names.
    #[error("has more than {} columns", Columns::MAX)]
    TooManyColumns,
    /// It is not one JSON object, for this reason.
    #[error("is not one JSON object: {0}")]
    NotAnObject(String),
    /// It nests more than 32 objects and arrays.
    #[error("nests more than {MAX_DEPTH} objects and arrays")]
    TooDeep,
}

/// A number such as `1.234`, or a date such as `01/02/2024`, in a table that does not show how to
/// read it. [`Reader::decimal_mark`](super::Reader::decimal_mark) and
/// [`Reader::date_order`](super::Reader::date_order) settle it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Ambiguity {
    pub(super) column: Name,
    pub(super) cell: Vec<u8>,
    pub(super) kind: Kind,
}

impl Ambiguity {
    /// Whether it is a [`Kind::Number`] or a [`Kind::Time`].
    pub fn kind(&self) -> Kind {
        self.kind
    }
}

impl Display for Ambiguity {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (column, cell) = (&self.column, Escaped(&self.cell));
        let doubt = match self.kind {
            Kind::Number => "a decimal mark from a thousands separator",
            _ => "the day from the month",
        };
        write!(
            f,
            "nothing in the column `{column}` tells {doubt} in `{cell}`"
        )
    }
}

/// Something that the user should be told about a table that was read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Note {
    /// What stands above this line was taken for a title, and passed over.
    HeaderAt(u64),
    /// The header is mostly numbers or dates, so the file may lack one.
    HeaderLikeData,
    /// The last row may be a sum of the others. It is read as any row is.
    Total,
    /// The text is not UTF-8, so letters beyond ASCII do not match those of a filter.
    NotUtf8,
    /// This column was read as text.
    Ambiguous(Ambiguity),
    /// No JSON object has this key.
    Absent(Name),
    /// JSON keys after this many were left out.
    KeysLeftOut(usize),
    /// Cells could not be read as a condition needed, and so failed it as empty ones do.
    Unread {
        /// Their column.
        column: Name,
        /// What they had to be.
        wanted: Kind,
        /// How many there were.
        count: u64,
        /// The first of them.
        example: Vec<u8>,
        /// Its line, counted from 1.
        line: u64,
    },
}

impl Display for Note {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::HeaderAt(line) => write!(f, "line {line} is taken for the header"),
            Self::HeaderLikeData => {
                f.write_str("the first row is taken for the header, though it looks like data")
            }
            Self::Total => {
                f.write_str("the last row looks like a total, and is read as any other row")
            }
            Self::NotUtf8 => {
                f.write_str("the table is not UTF-8, so letters beyond ASCII are read as bytes")
            }
            Self::Ambiguous(ambiguity) => write!(f, "{ambiguity}, so it is read as text"),
            Self::Absent(name) => write!(f, "no row has the key `{name}`"),
            Self::KeysLeftOut(kept) => write!(f, "only the first {kept} different keys are read"),
            Self::Unread {
                column,
                wanted,
                count,
                example,
                line,
            } => {
                let wanted = match wanted {
                    Kind::Number => "a number",
                    Kind::Time => "a date",
                    Kind::Version => "a version",
                    _ => "true or false",
                };
                let example = Escaped(example);
                write!(
                    f,
                    "`{example}` in the column `{column}` on line {line} is not {wanted}, and is compared as an empty cell"
                )?;
                match count - 1 {
                    0 => Ok(()),
                    more => write!(f, " (and {more} more like it)"),
                }
            }
        }
    }
}

/// The number of lines that end in `text`.
pub(super) fn count_lines(text: &[u8]) -> u64 {
    match memchr::memchr_iter(b'\n', text).count() {
        0 => memchr::memchr_iter(b'\r', text).count() as u64,
        lines => lines as u64,
    }
}
