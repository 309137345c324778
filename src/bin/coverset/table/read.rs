//! From the options to a reader, and from its doubts to messages.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;

use anyhow::{Error, Result};
use coverset::concept::Keep;
use coverset::table::{Ambiguity, Filter, Filtered, Format, Kind, Note, ReadError, Reader};

use crate::args::{self, Spelling};
use crate::input::{Source, cannot_read};
use crate::output;

/// A reader for `text`, which is known to be a table. Failing `--format` and the extension of its
/// `path`, its first character says of what kind.
pub(crate) fn reader(options: &Spelling, path: &Path, text: &[u8]) -> Reader {
    let by_text = match text.trim_ascii_start() {
        [b'{' | b'[', ..] => Format::JsonLines,
        _ => Format::Csv,
    };
    let mut reader = Reader::new(options.table_format(path).unwrap_or(by_text));
    if let Some(mark) = options.decimal {
        reader = reader.decimal_mark(mark.into());
    }
    match options.dates {
        Some(order) => reader.date_order(order.into()),
        None => reader,
    }
}

/// Passes the header and the rows to `keep` to `out`.
pub(crate) fn filter(
    filter: &Filter,
    args: &args::Filter,
    source: Source,
    keep: Keep,
    out: impl Write,
) -> Result<Filtered> {
    let mut input = BufReader::with_capacity(128 << 10, source.into_text());
    let reader = input
        .fill_buf()
        .map(|start| reader(&args.spelling, &args.from, start));
    let filtered = reader
        .map_err(ReadError::Read)
        .and_then(|reader| reader.filter(filter, input, out, keep));
    filtered.map_err(|error| failure(error, &args.from))
}

pub(crate) fn failure(error: ReadError, path: &Path) -> Error {
    let cause = match error {
        ReadError::Write(_) => return error.into(),
        ReadError::Read(cause) => cause.into(),
        ReadError::Ambiguous(it) => anyhow::anyhow!("{it}; {}", remedy(&it)),
        _ => Error::from(error),
    };
    cause.context(cannot_read(path))
}

pub(crate) fn tell(notes: &[Note]) {
    for note in notes {
        match note {
            Note::Ambiguous(it) => output::note(format_args!("{note}; {}", remedy(it))),
            Note::KeysLeftOut(_) => output::note(format_args!("{note}; choose with --columns")),
            _ => output::note(note),
        }
    }
}

fn remedy(ambiguity: &Ambiguity) -> &'static str {
    match ambiguity.kind() {
        Kind::Number => "add --decimal point or --decimal comma",
        _ => "add --dates day-first or --dates month-first",
    }
}
