//! Doing a task: plan every command, show them all, and run them if the user agrees.

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use coverset::Escaped;

use crate::journal::Journal;
use crate::plan::{Planned, plan};
use crate::step::quoted;
use crate::task::Library;
use crate::{prompt, writes};

/// Does the task in the current directory. Unless `afresh`, it goes on with an unfinished run.
pub(crate) fn run(library: &Library, name: &str, afresh: bool) -> Result<()> {
    library.check(name)?;
    let (task, mut out) = (library.path(name)?, io::stdout());
    let mut unfinished = Journal::find(&task)?;
    let resumed = unfinished.as_ref().filter(|_| !afresh);
    let files = match resumed {
        Some(journal) => files_left(journal),
        None => list_files().context("cannot list the directory")?,
    };
    let plans = plan(library, name, &files)?;
    let idle = plans.iter().filter(|plan| plan.is_empty()).count();
    let mut commands: Vec<_> = plans.into_iter().flatten().collect();
    if let Some(journal) = resumed {
        drop_done(&mut commands, journal);
        writeln!(
            out,
            "Going on from where the last run stopped. To start again, give --afresh."
        )?;
    }
    writes::check(&commands)?;

    commands.iter().try_for_each(show)?;
    let (total, listed) = (commands.len(), files.len());
    writeln!(
        out,
        "Commands: {total}. Files left alone: {idle} of {listed}."
    )?;
    if total == 0 {
        return unfinished.map_or(Ok(()), Journal::end);
    }
    if !prompt::confirm("Run them?")? {
        let hint = format!("To move a file: shell_clerk correct {name} FILE yes|no");
        return Ok(writeln!(out, "Nothing was run. {hint}")?);
    }

    unfinished
        .take_if(|_| afresh)
        .map_or(Ok(()), Journal::end)?;
    let mut journal = unfinished.map_or_else(|| Journal::begin(&task, files), Ok)?;
    execute_all(&commands, &mut journal)?;
    journal.end()?;
    Ok(writeln!(out, "I completed the task.")?)
}

fn list_files() -> io::Result<Vec<OsString>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(".")? {
        let entry = entry?;
        if !entry.path().is_dir() {
            files.push(entry.file_name());
        }
    }
    files.sort();
    Ok(files)
}

/// The files of an unfinished run, less those that went away before it reached them.
fn files_left(journal: &Journal) -> Vec<OsString> {
    let begun: HashSet<_> = journal.done.iter().map(|done| &done.file).collect();
    let is_left = |file: &&OsString| {
        Path::new(file).symlink_metadata().is_ok() || begun.contains(&Escaped(file).to_string())
    };
    journal.files.iter().filter(is_left).cloned().collect()
}

fn drop_done(commands: &mut Vec<Planned>, journal: &Journal) {
    // A task may give the same command twice.
    let mut times = HashMap::<_, usize>::new();
    for done in &journal.done {
        *times
            .entry((done.file.clone(), done.command.clone()))
            .or_default() += 1;
    }
    commands.retain(|command| {
        let key = (Escaped(&command.file).to_string(), command.to_string());
        let left = times.get_mut(&key).filter(|left| **left > 0);
        left.map(|left| *left -= 1).is_none()
    });
}

fn show(command: &Planned) -> io::Result<()> {
    let basis = if command.is_inferred {
        "inferred"
    } else {
        "answered"
    };
    let note = writes::replaced(command).map(|path| format!("  # replaces {}", quoted(path)));
    writeln!(
        io::stdout(),
        "  {basis}  {command}{}",
        note.unwrap_or_default()
    )
}

/// What a program writes shows only as it runs, so this asks before a second file may write it.
fn execute_all(commands: &[Planned], journal: &mut Journal) -> Result<()> {
    let mut writers: HashMap<_, _> = (journal.done.iter())
        .flat_map(|done| {
            done.wrote
                .iter()
                .map(|path| (path.clone(), done.file.clone()))
        })
        .collect();
    let mut shared = HashSet::new();
    for (done, command) in commands.iter().enumerate() {
        let total = commands.len();
        let stopped = || format!("stopped with {done} of {total} commands done, as listed above");
        let (file, before) = (Escaped(&command.file).to_string(), writes::stamps(command));
        for path in before.keys().map(|path| Escaped(path).to_string()) {
            if let Some(writer) = writers.get(&path).filter(|&writer| *writer != file)
                && shared.insert(path.clone())
            {
                let question = format!(
                    "{path} was written for {writer}, and `{command}` may write it again. Let every file share it?"
                );
                ensure!(prompt::confirm(&question).with_context(stopped)?, stopped());
            }
        }
        execute(command).with_context(|| format!("{}: `{command}` failed", stopped()))?;

        let after = writes::stamps(command).into_iter();
        let changed = after.filter(|(path, stamp)| before.get(path) != Some(stamp));
        let wrote: Vec<_> = changed.map(|(path, _)| Escaped(path).to_string()).collect();
        writers.extend(wrote.iter().map(|path| (path.clone(), file.clone())));
        journal.record(command, wrote)?;
        writeln!(io::stdout(), "done  {command}")?;
    }
    Ok(())
}

fn execute(command: &Planned) -> Result<()> {
    let arguments = command.arguments.iter().map(|word| &word.text);
    let status = Command::new(&command.program).args(arguments).status()?;
    ensure!(status.success(), "{status}");
    Ok(())
}
