//! `coverset pick`: from an example, through questions and a review, to a selection.

mod choose;
mod examples;
mod items;
mod oracle;
mod questions;
mod review;
mod save_file;
mod selection;
mod stream;

use std::io::{self, IsTerminal};

use anyhow::{Context, Result, ensure};
use coverset::concept::Framing;
use coverset::pattern::Vocabulary;
use crossterm::style::Stylize;

use crate::args::{Format, Pick, Print};
use crate::saved::SavedPick;
use crate::terminal::{Line, Terminal};
use crate::{Outcome, export, files, interrupt, output};
use review::Request;
use save_file::SaveFile;
use selection::{Quota, Selection};

pub(crate) fn run(args: &Pick) -> Result<Outcome> {
    // Whatever can be refused is refused before the user has waited or answered.
    ensure!(
        !args.svs || args.print == Print::Items,
        "--svs yields no rule, so it can only print items"
    );
    let resumed = args.resume.as_deref().map(SavedPick::load).transpose()?;
    let part = items::named_part(args, resumed.as_ref().map(|saved| saved.part))?;
    let parse = |path| files::read(path, |text| Ok(text.parse::<Vocabulary>()?));
    let vocabulary = args.vocabulary.as_deref().map(parse).transpose()?;
    let file = args
        .save
        .as_deref()
        .map(|path| SaveFile::open(path, args))
        .transpose()?;
    let terminal = (!args.batch).then(Terminal::open).transpose()?;
    if terminal.is_none() && file.is_some() {
        interrupt::watch(|| ())?;
    }

    let framing = args.separator.framing();
    let list = items::read(args)?;
    let items = list.items();
    if items.is_empty() {
        output::note("there are no items");
        return Ok(Outcome::NoneSelected);
    }
    let part = part.unwrap_or_else(|| items::default_part(&items, framing));
    let start = resumed.unwrap_or_else(|| SavedPick::new(part));
    items::check(&list, &items, &start, args)?;

    let mut selection = Selection::new(&items, start, vocabulary, file, args)?;
    match terminal {
        Some(mut terminal) => converse(&mut selection, &mut terminal, args)?,
        None => run_batch(&mut selection, args)?,
    }
    selection.save()?;
    if let Some(advice) = selection.file().map(SaveFile::advice)
        && io::stderr().is_terminal()
    {
        output::note(advice);
    }
    if list.was_marked && framing == Framing::Lines && args.print == Print::Regex {
        output::note("the list has a byte-order mark; give grep a copy in plain UTF-8");
    }
    print(&selection, args.print, framing)
}

fn run_batch(selection: &mut Selection, args: &Pick) -> Result<()> {
    match &args.oracle {
        Some(command) => oracle::ask(selection, command, Quota::up_to(args.max_questions))?,
        None => ensure!(
            selection.has_example(),
            "--batch needs an example, --resume or --oracle"
        ),
    }
    output::to_stderr(&selection.conclude()?);
    Ok(())
}

/// Returns once the user has accepted the selection.
fn converse(selection: &mut Selection, terminal: &mut Terminal, args: &Pick) -> Result<()> {
    let limit = Quota::up_to(args.max_questions);
    let mut quota = limit;
    loop {
        match &args.oracle {
            Some(command) => {
                terminal.release();
                oracle::ask(selection, command, quota)?;
            }
            None => questions::ask(selection, terminal, quota)?,
        }
        match review::show(selection, terminal)? {
            Request::Accept => return Ok(sum_up(selection, terminal)?),
            Request::Questions(more) => quota = limit.at_least(selection.asked() + more),
        }
    }
}

/// Leaves the result on the terminal, since standard output may go elsewhere.
fn sum_up(selection: &Selection, terminal: &mut Terminal) -> io::Result<()> {
    let summary = selection.summary();
    terminal.say(&Line::new(summary.rule.bold()))?;
    terminal.say(&Line::new(summary.counts.dim()))?;
    let groups = selection.proposed_groups().to_string();
    if !groups.is_empty() {
        let advice = "# For a --vocabulary file, to save questions next time:";
        terminal.say(&Line::new(advice.to_owned().dim()))?;
    }
    groups
        .lines()
        .try_for_each(|group| terminal.say(&Line::new(group.to_owned().stylize())))
}

fn print(selection: &Selection, what: Print, framing: Framing) -> Result<Outcome> {
    let (items, selected) = (selection.items(), selection.selected());
    let export = |format: Format| {
        let concept = selection.concept().context("there is no rule")?;
        let restated = format
            .paths()
            .map(|paths| concept.restated_for(paths, items));
        export::print(restated.as_ref().unwrap_or(&concept), format, Some(items))
    };
    match what {
        Print::Items => output::print_items(selected.iter().map(|&index| items[index]), framing)?,
        Print::Rule => export(Format::Rule)?,
        Print::Regex => export(Format::Regex)?,
        Print::Glob => export(Format::Glob)?,
        Print::Gitignore => export(Format::Gitignore)?,
        Print::Dockerignore => export(Format::Dockerignore)?,
        Print::Codeowners => export(Format::Codeowners)?,
        Print::Rsync => export(Format::Rsync)?,
        Print::Tar => export(Format::Tar)?,
        Print::Find => export(Format::Find)?,
        Print::Json => export(Format::Json)?,
        Print::Duckdb => export(Format::Duckdb)?,
        Print::Sqlite => export(Format::Sqlite)?,
        Print::Postgres => export(Format::Postgres)?,
        Print::Spark => export(Format::Spark)?,
        Print::Jq => export(Format::Jq)?,
        Print::Vocabulary => {
            let groups = format!("{}{}", selection.vocabulary(), selection.proposed_groups());
            output::print_lines(groups.lines())?;
        }
    }
    Ok(Outcome::of(!selected.is_empty()))
}
