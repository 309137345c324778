//! `coverset pick`: from an example, through questions and a review, to a selection.

mod choose;
mod examples;
mod oracle;
mod questions;
mod review;
mod selection;
mod stream;

use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use coverset::concept::{Framing, Part};
use coverset::pattern::Vocabulary;
use crossterm::style::Stylize;

use crate::args::{Format, Pick, Print};
use crate::saved::SavedPick;
use crate::terminal::{Line, Terminal};
use crate::{Outcome, export, files, input, output};
use review::Request;
use selection::{Quota, Selection};

pub(crate) fn run(args: &Pick) -> Result<Outcome> {
    // Whatever can be refused is refused before the user has waited or answered.
    ensure!(
        !args.svs || args.print == Print::Items,
        "--svs yields no rule, so it can only print items"
    );
    let resumed = args.resume.as_deref().map(SavedPick::load).transpose()?;
    let part = match (args.part()?, &resumed) {
        (Some(part), Some(saved)) if part != saved.part => {
            bail!(
                "the saved answers are about the {}, not the {part}",
                saved.part
            )
        }
        (_, Some(saved)) => saved.part,
        (part, None) => part.unwrap_or_default(),
    };
    let parse = |path| files::read(path, |text| Ok(text.parse::<Vocabulary>()?));
    let vocabulary = args.vocabulary.as_deref().map(parse).transpose()?;
    if let Some(path) = &args.save {
        files::check_ours::<SavedPick>(path)?;
    }
    let terminal = (!args.batch).then(Terminal::open).transpose()?;

    let framing = args.separator.framing();
    let list = match &args.from {
        Some(path) => input::read_list(path, framing)?,
        None if io::stdin().is_terminal() => input::list_directory(framing)?,
        None => input::read_list(Path::new(input::STDIN), framing)?,
    };
    let items: Vec<_> = framing.split(&list).collect();
    if items.is_empty() {
        output::note("there are no items");
        return Ok(Outcome::NoneSelected);
    }

    // With nothing to tell the items apart, one yes would select them all.
    ensure!(
        items
            .iter()
            .any(|item| !part.of(item.as_bytes()).is_empty())
            || part == Part::Whole,
        "no item has anything in its {part}; check --fields and --delimiter"
    );

    let transcript = resumed.map(|saved| saved.transcript).unwrap_or_default();
    let mut selection = Selection::new(&items, part, transcript, vocabulary, args)?;
    match terminal {
        Some(mut terminal) => converse(&mut selection, &mut terminal, args)?,
        None => run_batch(&mut selection, args)?,
    }
    selection.save()?;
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
    let export = |format| {
        let concept = selection.concept().context("there is no rule")?;
        export::print(&concept, format, Some(items))
    };
    match what {
        Print::Items => output::print_items(selected.iter().map(|&index| items[index]), framing)?,
        Print::Rule => export(Format::Rule)?,
        Print::Regex => export(Format::Regex)?,
        Print::Glob => export(Format::Glob)?,
        Print::Gitignore => export(Format::Gitignore)?,
        Print::Json => export(Format::Json)?,
        Print::Vocabulary => {
            let groups = format!("{}{}", selection.vocabulary(), selection.proposed_groups());
            output::print_lines(groups.lines())?;
        }
    }
    Ok(Outcome::of(!selected.is_empty()))
}
