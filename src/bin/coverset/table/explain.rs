//! `coverset explain` of a filter.

use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use coverset::Item;
use coverset::concept::Framing;
use coverset::table::{Columns, Filter, Table};
use unicode_width::UnicodeWidthStr;

use super::grid::Grid;
use super::read;
use super::saved::SavedFilter;
use crate::input::Source;
use crate::{Outcome, args, output};

/// A row's text, with what to say before it and after it.
struct Line<'t> {
    lead: String,
    row: &'t [u8],
    remark: String,
}

pub(crate) fn run(saved: &SavedFilter, args: &args::Explain) -> Result<Outcome> {
    if args.items.is_empty() && args.from.is_none() {
        describe(saved)?;
        return Ok(Outcome::Success);
    }
    let table = read_table(saved, args)?;
    let given = args.items.iter().map(|row| table.text_of(row));
    let given = given
        .collect::<Result<Vec<_>, _>>()
        .map_err(|fault| anyhow!("a row {fault}"))?;
    let records: Vec<_> = table.records().filter(|_| given.is_empty()).collect();
    let rows = given
        .iter()
        .map(Item::text)
        .chain(records.iter().map(Item::text));

    let matcher = saved.filter.compile(table.columns())?;
    let transcript = saved.pick.as_ref().map(|(_, transcript)| transcript);
    let line = |row| {
        let reason = matcher.explain(row);
        let basis = match transcript
            .filter(|it| it.columns() == table.columns())
            .map(|it| it.label(row))
        {
            Some(Some(_)) => " (answered)",
            Some(None) => " (inferred)",
            None => "",
        };
        let lead = if reason.is_selected() {
            "yes  "
        } else {
            "no   "
        }
        .into();
        Line {
            lead,
            row,
            remark: format!("  {reason}{basis}"),
        }
    };
    let lines: Vec<_> = rows.map(line).collect();
    print(&saved.filter, table.columns(), &lines)?;
    Ok(Outcome::of(
        lines.iter().any(|line| matcher.matches(line.row)),
    ))
}

fn describe(saved: &SavedFilter) -> io::Result<()> {
    output::print_lines([format!("rule   {}", saved.filter)])?;
    let Some((_, transcript)) = &saved.pick else {
        return Ok(());
    };
    let groups = transcript.group_answers();
    output::print_lines(groups.map(|(term, count, answer)| {
        format!("{answer:<7}{term} ({})", output::counted(count, "row"))
    }))?;
    let line = |(row, answer)| Line {
        lead: format!("{answer:<7}"),
        row,
        remark: String::new(),
    };
    print(
        &saved.filter,
        transcript.columns(),
        &transcript.answers().map(line).collect::<Vec<_>>(),
    )
}

/// The table of `--from`, or else that of the given rows.
fn read_table(saved: &SavedFilter, args: &args::Explain) -> Result<Table> {
    let path = args.from.as_deref().unwrap_or(Path::new("the rows"));
    let text = match &args.from {
        Some(path) => Source::open(path, Framing::Lines)?.read_text()?,
        None => {
            let mut rows: Vec<_> = args.items.iter().map(Item::text).collect();
            if !rows.iter().all(|row| row.starts_with(b"{")) {
                let header = saved
                    .pick
                    .as_ref()
                    .map(|(header, _)| header)
                    .filter(|it| !it.is_empty());
                rows.insert(
                    0,
                    header
                        .context("a row needs its header; name its table with --from FILE")?
                        .as_bytes(),
                );
            }
            rows.join(&b'\n')
        }
    };
    let reader = read::reader(&args.spelling, path, &text);
    // With the columns of the answers, a row can be known among them. Only the filter's are needed.
    let like = saved
        .pick
        .as_ref()
        .and_then(|(_, it)| reader.clone().like(it.columns()).read(&*text).ok());
    let reader = reader.also(saved.filter.columns().into_iter().cloned());
    let table = like
        .map_or_else(|| reader.read(text), Ok)
        .map_err(|error| read::failure(error, path))?;
    read::tell(table.notes());
    Ok(table)
}

fn print(filter: &Filter, columns: &Columns, lines: &[Line]) -> io::Result<()> {
    let Some(first) = lines.first() else {
        return Ok(());
    };
    let around = lines
        .iter()
        .map(|line| line.lead.len() + line.remark.width())
        .max();
    let screen = crossterm::terminal::size()
        .ok()
        .filter(|_| io::stdout().is_terminal());
    let room = screen.map_or(usize::MAX, |(width, _)| {
        let width = usize::from(width);
        width.saturating_sub(around.unwrap_or(0)).max(width / 2)
    });
    let grid = Grid::new(
        columns,
        filter.columns(),
        lines.iter().map(|line| line.row),
        room,
    );
    let header = " ".repeat(first.lead.len()) + &grid.header().concat();
    let rows = lines
        .iter()
        .map(|line| [&*line.lead, &grid.row(line.row).concat(), &line.remark].concat());
    output::print_lines(
        [header]
            .into_iter()
            .chain(rows)
            .map(|line| line.trim_end().to_owned()),
    )
}
