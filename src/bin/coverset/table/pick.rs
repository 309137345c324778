//! What `coverset pick` does differently on a table.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use coverset::Item;
use coverset::concept::Framing;
use coverset::mcs::Collection;
use coverset::table::{Columns, Format, Name, Record, Table};

use super::read;
use crate::args::{InputFormat, Pick};
use crate::input::{STDIN, Source};
use crate::output::{self, brief};

/// Whether the input is to be read as a table. `resumed` says whether the saved answers, if any, are
/// about one.
pub(crate) fn is_wanted(args: &Pick, resumed: Option<bool>) -> Result<bool> {
    let for_lines = args.part()?.is_some()
        || args.svs
        || args.vocabulary.is_some()
        || args.separator.framing() == Framing::Nul
        || args.spelling.format == Some(InputFormat::Lines);
    let for_table = args.spelling.is_for_table() || !args.columns.is_empty();
    ensure!(
        !(for_lines && (for_table || resumed == Some(true))),
        "--format lines, --fields, --base-name, --vocabulary, --svs and -0 are not for tables"
    );
    ensure!(
        !(for_table && resumed == Some(false)),
        "the saved answers are about lines of text, not a table"
    );
    let is_named = args.from.as_ref().and_then(Format::of_path).is_some();
    Ok(resumed.unwrap_or(for_table || is_named && !for_lines))
}

/// Points to `--format`, if a list that is about to be read as lines is plainly a table.
pub(crate) fn hint(list: &[u8], args: &Pick) {
    let is_meant = args.spelling.format.is_some() || args.resume.is_some() || args.svs;
    if let (false, Ok(None), Some(format)) = (is_meant, args.part(), Format::of_text(list)) {
        output::note(format_args!(
            "this looks like a table; to select by its columns, add --format {format}"
        ));
    }
}

/// Reads the table, with the columns of the `resumed` answers if there are any.
pub(crate) fn open(args: &Pick, resumed: Option<&Columns>) -> Result<Table> {
    ensure!(
        args.from.is_some() || !io::stdin().is_terminal(),
        "name the table with --from FILE, or pipe it in"
    );
    let path = args.from.as_deref().unwrap_or(Path::new(STDIN));
    let text = Source::open(path, Framing::Lines)?.read_text()?;
    let reader = read::reader(&args.spelling, path, &text);
    // A heading with spaces needs no second pair of quotes.
    let name = |name: &String| name.parse().unwrap_or_else(|_| Name::new(name));
    let names: Vec<_> = args.columns.iter().map(name).collect();
    let reader = match resumed {
        Some(columns) => {
            let is_saved = |name| columns.position(name).is_ok();
            ensure!(
                names.is_empty() || names.len() == columns.len() && names.iter().all(is_saved),
                "the saved answers are about other columns; leave out --columns"
            );
            reader.like(columns)
        }
        None if names.is_empty() => reader,
        None => reader.only(names),
    };
    let table = crate::progress::during("Reading the rows", || reader.read(text));
    let table = table.map_err(|error| read::failure(error, path))?;
    read::tell(table.notes());
    Ok(table)
}

/// The text to learn from for an example: a row as the file has it, or some text that only one row has.
pub(crate) fn example(table: &Table, example: &[u8]) -> Result<Vec<u8>> {
    let text = table.text_of(example);
    if let Ok(text) = &text
        && table.records().any(|record| record.text() == text)
    {
        return Ok(text.clone());
    }
    let finder = memchr::memmem::Finder::new(example);
    let mut holders = table
        .records()
        .filter(|record| finder.find(record.as_bytes()).is_some());
    let shown = brief(example);
    if let Some(first) = holders.next() {
        let others = holders.filter(|other| other.text() != first.text()).count();
        ensure!(
            others == 0,
            "`{shown}` is part of {} rows; give a whole row, or a filter with --rule",
            others + 1
        );
        return Ok(first.text().into());
    }
    let text = text.map_err(|fault| anyhow!("the row `{shown}` {fault}"))?;
    let rows: Vec<_> = table.records().map(Record::as_bytes).collect();
    let nearest = Collection::<[u8]>::new(&rows).nearest(example, 1, example.len().max(2));
    let hint = nearest
        .first()
        .map(|near| format!("; did you mean `{}`?", brief(rows[near.index])));
    output::note(format_args!(
        "learning from `{shown}`, which is not among the rows{}",
        hint.unwrap_or_default()
    ));
    Ok(text)
}

/// Prints the header and then `records`, in the file's own bytes.
pub(crate) fn print<'t>(
    table: &'t Table,
    records: impl IntoIterator<Item = Record<'t>>,
) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(64 << 10, output::stdout(Framing::Lines));
    table.write(records, &mut out)?;
    out.flush()
}
