//! `coverset explain` of a filter.

use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Result, ensure};
use coverset::Item;
use coverset::concept::Framing;
use unicode_width::UnicodeWidthStr;

use super::grid::Grid;
use super::read;
use super::saved::SavedFilter;
use crate::input::Source;
use crate::{Outcome, args, output};

pub(crate) fn run(saved: &SavedFilter, args: &args::Explain) -> Result<Outcome> {
    let filter = &saved.filter;
    if args.items.is_empty() && args.from.is_none() {
        output::print_lines([format!("rule   {filter}")])?;
        return Ok(Outcome::Success);
    }
    let path = args.from.as_deref().unwrap_or(Path::new("the rows"));
    let text = match &args.from {
        Some(path) => Source::open(path, Framing::Lines)?.read_text()?,
        None => {
            let rows: Vec<_> = args.items.iter().map(Item::text).collect();
            let is_json = rows.iter().all(|row| row.starts_with(b"{"));
            ensure!(
                is_json,
                "a row needs its header; name its table with --from FILE"
            );
            rows.join(&b'\n')
        }
    };
    let table = read::reader(&args.spelling, path, &text)
        .also(filter.columns().into_iter().cloned())
        .read(text);
    let table = table.map_err(|error| read::failure(error, path))?;
    read::tell(table.notes());
    let given = args.items.iter().map(|row| table.text_of(row));
    let given = given
        .collect::<Result<Vec<_>, _>>()
        .map_err(|fault| anyhow::anyhow!("a row {fault}"))?;
    let records: Vec<_> = table.records().filter(|_| given.is_empty()).collect();
    let rows: Vec<_> = given
        .iter()
        .map(Item::text)
        .chain(records.iter().map(Item::text))
        .collect();

    let matcher = filter.compile(table.columns())?;
    let reasons: Vec<_> = rows.iter().map(|row| matcher.explain(row)).collect();
    let sides = ["no   ", "yes  "];
    let widest = reasons
        .iter()
        .map(|reason| reason.to_string().width())
        .max();
    let screen = crossterm::terminal::size()
        .ok()
        .filter(|_| io::stdout().is_terminal());
    let room = screen.map_or(usize::MAX, |(columns, _)| {
        let columns = usize::from(columns);
        columns
            .saturating_sub(sides[0].len() + 2 + widest.unwrap_or(0))
            .max(columns / 2)
    });
    let grid = Grid::new(
        table.columns(),
        filter.columns(),
        rows.iter().copied(),
        room,
    );
    let header = format!("     {}", grid.header().concat().trim_end());
    let lines = rows.iter().zip(&reasons).map(|(row, reason)| {
        let side = sides[usize::from(reason.is_selected())];
        format!("{side}{}  {reason}", grid.row(row).concat())
    });
    output::print_lines([header].into_iter().chain(lines))?;
    Ok(Outcome::of(
        reasons.iter().any(|reason| reason.is_selected()),
    ))
}
